//! What the commands of a script need, with those of the scripts and tasks that it runs.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use goldpath_document::Node;
use goldpath_tree::paths;
use regex::Regex;

use super::ledger::{Given, Ledger, Reason};
use crate::lexing::fixed_regex;
use crate::pipeline::flow::variables_in;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::{Doubt, Reach, Run};
use crate::pipeline::reader::Reader;
use crate::pipeline::script::Source;
use crate::pipeline::system::github::{Scope, TOKEN};
use crate::pipeline::unknown::{UNKNOWN, is_known};
use crate::tool::{self, Access, Arguments, Need, Pattern, Through, TokenTable, program_name};

/// The entry for a use of a program that no other entry describes.
const ANY_OTHER: &str = "(other)";
const SCRIPTS: [&str; 9] = ["sh", "bash", "ps1", "py", "js", "mjs", "cjs", "ts", "rb"];

/// In shell, as a list of words, or through a library.
static PUSHES: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r"(?i)git([^h\n][^\n]{0,80})?[^.a-z]push(?-u:\b)|git[[:punct:][:space:]]{0,40}push|(remote|origin|repo)[a-z_]*(\([^\n]{0,40}\))?\.push|simple-git|isomorphic-git|gh-?pages",
    )
});
static PUBLISHES: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(r"(?i-u)publish|deploy|(nuget|docker|gem|helm)[[:punct:]\s]*push")
});
static INSTALLS: LazyLock<Regex> =
    LazyLock::new(|| fixed_regex(r"(?i-u)install|setup|rustup|\bget[.-]|download|\bactivate"));
/// A line that may put what it holds into a file.
static STORES: LazyLock<Regex> = LazyLock::new(|| {
    fixed_regex(
        r"(?i-u)>\s*[\w$.~\x22']|>\s*/(?:[a-ce-z])|\btee\b|\bsed\b|-file\b|-content\b|set-output|auth\s+login",
    )
});

pub fn is_in_environment(scope: &Scope) -> bool {
    scope.frame.environment.iter().any(|(_, value)| value.contains(TOKEN))
}

/// `run` walks the script in `node`.
pub fn add<T>(
    reader: &mut Reader<'_>,
    ledger: &mut Ledger,
    scope: &Scope,
    node: Node<'_>,
    run: impl FnOnce(&mut Reader<'_>, &Scope) -> T,
) -> Result<T, Reason> {
    let text = scope.text(node);
    let is_handed = ledger.is_loose || text.contains(TOKEN) || is_in_environment(scope);
    // A reader walks a script, and notes a doubt, only once. Each step's must be seen.
    reader.forget();
    let outcome = run(reader, scope);
    let found = std::mem::take(&mut reader.found);
    for (at, run) in found.runs.iter().enumerate() {
        add_run(reader, ledger, run, found.runs.get(at + 1), is_handed, &text)?;
    }
    found.doubts.iter().try_for_each(|doubt| add_doubt(ledger, doubt, is_handed))?;

    // What the walk cannot see, such as a trap or another language, still shows in the text.
    let is_code = |it: &&Arc<Source>| {
        it.document.is_none()
            && (it.text.starts_with("#!")
                || paths::has_extension(&it.path, &SCRIPTS)
                || reader.inventory.files()[it.id].language.is_some())
    };
    let is_a_program = |it: &&Arc<Source>| reader.inventory.files()[it.id].language.is_some();
    if let Some(program) =
        reader.opened().filter(is_a_program).map(|it| &it.path).min().filter(|_| is_handed)
    {
        return Err(format!("has the token, and runs {program}, whose steps are code"));
    }
    let files = reader.opened().filter(is_code).map(|it| (format!("runs {}", it.path), &it.text));
    let texts: BTreeSet<_> = files.chain([("has a script".to_owned(), &text)]).collect();
    for (what, text) in texts {
        let lines = text.lines().filter(|it| !it.trim_start().starts_with(['#', '/', '*']));
        let code = lines.collect::<Vec<_>>().join("\n");
        if PUSHES.is_match(&code) {
            ledger.suspect_a_push(&what);
        }
        if PUBLISHES.is_match(&code) && !found.doubts.is_empty() {
            ledger.suspect_an_upload(&what);
        }
        if code.contains("ACTIONS_ID_TOKEN_REQUEST") {
            ledger.grant(tool::Scope::IdToken, Access::Write);
        }
        ledger.is_loose |= is_handed && stores_the_token(&code, &scope.frame);
    }
    Ok(outcome)
}

fn stores_the_token(code: &str, frame: &Frame) -> bool {
    let holders = frame.environment.iter().filter(|(_, value)| value.contains(TOKEN));
    let mut holders: BTreeSet<_> = holders.map(|(name, _)| name.to_lowercase()).collect();
    let mut is_in_a_document = false;
    code.replace("\\\n", " ").lines().any(|line| {
        is_in_a_document |= line.replace("<<<", "").contains("<<") || line.trim() == "{";
        let has_it = line.contains(TOKEN) || variables_in(line).any(|it| holders.contains(&it));
        let assigned = line.split_once('=').and_then(|(it, _)| it.split([' ', '$']).next_back());
        holders.extend(assigned.filter(|_| has_it).map(str::to_lowercase));
        has_it && (is_in_a_document || STORES.is_match(line))
    })
}

/// A command in an image has neither the job's environment nor git's credentials.
fn is_in_an_image(frame: &Frame) -> bool {
    frame.variable("GITHUB_ACTIONS").is_none()
}

fn add_run(
    reader: &Reader<'_>,
    ledger: &mut Ledger,
    run: &Run,
    next: Option<&Run>,
    is_handed: bool,
    step: &str,
) -> Result<(), Reason> {
    let is_the_shells_own = run.name.is_empty() && is_known(&run.program);
    let is_sourced = matches!(run.program.as_str(), "source" | ".");
    if is_the_shells_own && !is_sourced || !is_handed && is_in_an_image(&run.frame) {
        return Ok(());
    }
    let words: Vec<_> = run.arguments.words().iter().map(|it| it.replace(UNKNOWN, "…")).collect();
    let arguments = Arguments::read(run.tool.as_deref(), &words);
    let as_input = run.arguments.words().iter().any(|it| it.contains(TOKEN));
    let given = Given { as_input, at_all: is_handed };
    let fitting = |name: &str| {
        let entry = TokenTable::entry(reader.tools.token_tables(), |it| &it.commands, name)?;
        let fits = |pattern: &Pattern| arguments.fit(pattern, |name| run.variable(name));
        let is_its = |need: &&Need| {
            (need.when.is_empty() || need.when.iter().any(fits))
                && !need.unless.iter().any(fits)
                && need.may_be_configured(reader.inventory)
        };
        Some((entry.iter().filter(is_its).collect::<Vec<_>>(), entry.is_empty()))
    };
    let shown: Vec<_> = [&*run.program].into_iter().chain(arguments.operands().take(2)).collect();
    let what = format!("runs `{}`", shown.join(" ").replace(UNKNOWN, "…").replace('\u{FFFA}', ""));
    let script = script_of(run);
    let is_own = script.is_some_and(|it| reader.find(run.folder(), it).is_some());
    let is_own_program = is_own && run.tool.is_none();
    let names = [program_name(&run.program), run.name.to_string()];
    let listed = names.iter().filter(|_| !is_own_program).find_map(|name| fitting(name));
    let (mut needs, is_plain) = listed.unwrap_or_default();
    let is_known_with_it =
        is_plain || needs.iter().any(|it| it.through.is_none_or(|it| it == Through::Login));
    // What it starts is judged in its place.
    let is_followed = is_own || next.is_some_and(|next| leads_to(run, next));
    if !is_known_with_it && !is_followed {
        if is_handed {
            return Err(format!("{what} with the token, and what that needs is not known"));
        }
        let is_a_shell = &*run.name == "sh";
        let is_unread = script.is_some_and(|it| paths::has_extension(it, &SCRIPTS) || is_a_shell)
            || is_a_shell && run.wiring.piped.is_some();
        let is_named_as_a_release = fitting(&names[0]).is_none()
            && ["release", "deploy", "publish"].iter().any(|it| names[0].contains(it));
        if is_unread
            && ![step, script.unwrap_or_default()].iter().any(|it| INSTALLS.is_match(it))
            && !run.program.contains("node_modules")
            || is_named_as_a_release
        {
            ledger.suspect_a_push(&what);
        }
        if needs.is_empty() {
            needs = fitting(ANY_OTHER).unwrap_or_default().0;
        }
    }
    let mut needs = needs.into_iter();
    needs.try_for_each(|it| ledger.add(it, it.through.unwrap_or(Through::Handed), given, &what))?;
    // git may be told the token in an address or a helper.
    ledger.git_has_it |= is_handed && matches!(&*run.name, "git" | "gh");
    Ok(())
}

/// The file that a command runs, if it is one.
fn script_of(run: &Run) -> Option<&str> {
    let takes_one = matches!(&*run.name, "sh" | "python" | "node" | "pwsh" | "");
    match takes_one {
        true if !run.arguments.has("-c|-e|-m") => run.wiring.handed_on.first().map(String::as_str),
        true => None,
        false => (run.tool.is_none() && run.program.contains(['/', '\\'])).then_some(&run.program),
    }
}

fn leads_to(run: &Run, next: &Run) -> bool {
    next.chain().iter().any(|link| link.spot.is(&run.spot))
        && next.chain().len() > run.chain().len()
}

fn add_doubt(ledger: &mut Ledger, doubt: &Doubt, is_handed: bool) -> Result<(), Reason> {
    let reason = &doubt.problem.reason;
    if is_handed {
        return Err(format!("has the token, and {reason}"));
    }
    // A program that was read is judged by its text.
    let is_read = matches!(doubt.reach, Reach::Program(_) | Reach::Tool(_))
        && !reason.starts_with("runs a program that");
    if !is_read && !is_in_an_image(&doubt.frame) {
        ledger.suspect_a_push(reason);
        ledger.suspect_an_upload(reason);
    }
    Ok(())
}
