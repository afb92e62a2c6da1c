//! Looks a command's program up, records what it does, and follows where it leads.

use std::borrow::Cow;
use std::sync::Arc;

use goldpath_tree::{Role, paths};

use super::call::Call;
use super::frame::Frame;
use super::model::{Clues, Reach, Run, RunKind, Wiring};
use super::reader::{Command, Reader};
use super::runner;
use super::settings;
use super::unknown::{UNKNOWN, is_known};
use crate::tool::{Arguments, Pattern, Purpose, Tool, Tools, Use, program_name};

/// With one of these, a program prints something about itself and ends.
const QUERIES: &str = "--version|--help|-h";

pub fn start(reader: &mut Reader<'_>, mut command: Command) {
    while let Some((name, value)) = command.words.first().and_then(|word| assignment(word)) {
        command.frame.set(name, value);
        command.words.remove(0);
    }
    let Some(program) = command.words.first() else { return };
    // What stands before a name, as in `${PREFIX}pytest`, is a folder.
    let name = program_name(program.trim_start_matches(UNKNOWN));
    let listed = reader.tools.tool(&name);
    let file = program.contains(['/', '\\']).then(|| reader.find(&command.frame.folder, program));
    let file = file.flatten().filter(|&id| reader.inventory.files()[id].role != Role::Vendored);
    match (file, listed) {
        (_, Some((id, tool))) if file.is_none() || tool.committed => {
            run_tool(reader, id, tool, command)
        }
        (Some(file), _) => {
            let run = plain_run(&name, command.clone());
            if reader.record(run) {
                let frame = command.frame.through_command(&command.spot);
                runner::script::run_file(reader, file, &command.words[1..], &command.spot, &frame);
            }
        }
        // An earlier step has built it.
        (None, _) if name == "xtask" && program.contains("target/") => {
            command.words.splice(..1, ["cargo", "run", "-p", "xtask", "--"].map(String::from));
            reader.start(command);
        }
        (None, _) if name.is_empty() && !is_known(program) => guess_the_program(reader, command),
        (None, _) => {
            runner::script::doubt_if_elsewhere(reader, program, &command.spot, &command.frame);
            doubt_if_told_to_test(reader, &name, &command);
            let launched = after_assignments(reader, &command);
            reader.record(plain_run(&name, command));
            launched.into_iter().for_each(|it| reader.start(it));
        }
    }
}

/// A program that the table lacks, given variables and then a tool, starts that as `env` does.
fn after_assignments(reader: &Reader<'_>, command: &Command) -> Option<Command> {
    let words = &command.words[1..];
    let count = words.iter().take_while(|it| assignment(it).is_some()).count();
    reader.tools.tool(words.get(count).filter(|_| count > 0)?)?;
    let frame = command.frame.through_command(&command.spot);
    Some(Command { words: words.to_vec(), frame, ..command.clone() })
}

/// `acme-scripts test` in a package's script is most likely a test runner that the table lacks.
fn doubt_if_told_to_test(reader: &mut Reader<'_>, name: &str, command: &Command) {
    let Command { words, spot, frame, .. } = command;
    if words.get(1).is_some_and(|it| it == "test") && paths::name(spot.path()) == "package.json" {
        let reason = format!("runs `{name} test`, a program that is not in the tool table");
        let clues = Clues { may_be_tests: true, ..Clues::default() };
        reader.doubt(spot, reason, Reach::Program(Arc::new(clues)), frame);
    }
}

fn assignment(word: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    word.split_once('=').filter(|(name, value)| is_name(name) && !value.starts_with('='))
}

fn plain_run(name: &str, Command { mut words, spot, frame, .. }: Command) -> Run {
    let program = words.remove(0);
    Run {
        program,
        arguments: Arguments::of(None, words),
        ..Run::plain(RunKind::Command, "", name, &spot, &frame)
    }
}

/// `$RUNNER pytest` may be a wrapper, and `$CARGO clippy` any tool with such a subcommand.
fn guess_the_program(reader: &mut Reader<'_>, mut command: Command) {
    const REASON: &str = "runs a program that is known only when the pipeline runs";
    reader.record(plain_run("", command.clone()));
    if command.words[1..].iter().all(|word| word == UNKNOWN) {
        let mut clues = Clues { may_be_tests: true, ..Clues::default() };
        clues.add_words(&command.spot.text().replace('_', "-"));
        return reader.doubt(
            &command.spot,
            REASON,
            Reach::Program(Arc::new(clues)),
            &command.frame,
        );
    }
    command.frame.guess(REASON, &command.spot);
    let arguments = Arguments::read(None, &command.words[1..]);
    let written = command.spot.text().to_lowercase().replace('_', "-");
    let mut words = written.split(' ').map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
    let variable = words.find(|it| !it.is_empty()).unwrap_or_default();
    if let Some((id, tool)) = reader.tools.tool(variable) {
        return run_tool(reader, id, tool, command);
    }
    let (tools, key) = (reader.tools, ("tools that take", &command.words[1..]));
    for (id, tool) in reader.parses.of(key, || with_such_a_subcommand(tools, &arguments)).iter() {
        run_tool(reader, id, tool, command.clone());
    }
    if reader.tools.tool(&program_name(&command.words[1])).is_some() {
        command.words.remove(0);
        reader.start(command);
    }
}

fn with_such_a_subcommand(tools: &Tools, arguments: &Arguments) -> Vec<(Arc<str>, Arc<Tool>)> {
    if arguments.operands().next().is_none() {
        return Vec::new();
    }
    let fits = |when: &Pattern| when.subcommands() > 0 && arguments.fit(when, |_| None);
    let has_it = |it: &Use| !it.does.is_empty() && it.when.iter().any(fits);
    let all =
        tools.all().filter(|(name, id, tool)| *name == &***id && tool.uses.iter().any(has_it));
    all.map(|(_, id, tool)| (id.clone(), tool.clone())).collect()
}

/// The first of a use's patterns that the arguments fit, unless an exception fits too.
fn fitting<'u>(usage: &'u Use, arguments: &Arguments, frame: &Frame) -> Option<&'u Pattern> {
    static ALWAYS: Pattern = Pattern(String::new());
    let fits = |pattern: &&Pattern| arguments.fit(pattern, |name| frame.variable(name));
    let when = if usage.when.is_empty() { Some(&ALWAYS) } else { usage.when.iter().find(fits) };
    when.filter(|_| !usage.unless.iter().any(|it| fits(&it)))
}

fn run_tool(reader: &mut Reader<'_>, id: &Arc<str>, tool: &Arc<Tool>, command: Command) {
    let Command { mut words, spot, mut frame, input, judged_in } = command;
    let (program, all) = (words.remove(0), Arguments::of(Some(tool), tool.spelled_out(words)));
    let followed = tool.uses.iter().find_map(|usage| {
        let follow = usage.follows?;
        // The options of the command that a wrapper starts are not the wrapper's.
        let has_its_own = follow.hands_over()
            && usage.after.is_empty()
            && usage.unless.iter().all(|it| it.subcommands() == 0);
        let wrapper = has_its_own.then(|| {
            let subcommands = usage.when.iter().map(Pattern::subcommands).max().unwrap_or(0);
            all.first(all.split_at_operand(subcommands).0.len())
        });
        let pattern = fitting(usage, wrapper.as_ref().unwrap_or(&all), &frame)?;
        Some((follow, usage, pattern, pattern.subcommands() + usage.skip))
    });
    let (before, rest) = followed.map_or((all.words(), &[][..]), |(_, usage, _, first)| {
        let marked = all.words().iter().position(|word| usage.after.contains(word));
        marked.map_or(all.split_at_operand(first), |at| all.words().split_at(at + 1))
    });
    let hands_over = followed.is_some_and(|it| it.0.hands_over());
    let mut own = if hands_over { all.first(before.len()) } else { all.clone() };
    let from_variables = tool.options_from.iter().filter_map(|name| frame.variable(name));
    let more: Vec<_> = from_variables.flat_map(str::split_whitespace).map(String::from).collect();
    if !more.is_empty() {
        own = Arguments::of(Some(tool), [own.words(), &more].concat());
    }
    let leading = followed.filter(|it| it.1.passes_on).map(|_| all.first(before.len()));
    if let Some(path) = leading.as_ref().unwrap_or(&own).values(&tool.folder).last() {
        let manifest = reader.find(&frame.folder, path).map(|id| paths::parent(reader.path(id)));
        frame.folder = manifest.map_or_else(|| reader.folder(&frame.folder, path), String::from);
    }
    if let Some(settings) = tool.settings {
        let standing = settings::options(reader, settings, &frame.folder, own.words());
        own = Arguments::of(Some(tool), [own.words(), &standing].concat());
    }
    let named = followed.and_then(|(_, _, pattern, _)| all.package(pattern));
    let addressing = leading.as_ref().unwrap_or(&own);
    let selectors: Vec<String> =
        addressing.values(&tool.package).into_iter().chain(named).map(String::from).collect();
    let is_query = own.has(QUERIES);
    let is_idle = is_query || matches!(own.operands().next(), Some("help" | "version"));
    let has_purpose = |it: &&Use| !is_idle && (!it.does.is_empty() || !it.prints.is_empty());
    let with_purpose = tool.uses.iter().filter(has_purpose);
    let uses: Vec<_> = with_purpose.filter(|it| fitting(it, &own, &frame).is_some()).collect();
    let mut run = Run {
        kind: RunKind::Command,
        program,
        name: id.clone(),
        tool: Some(tool.clone()),
        arguments: own.clone(),
        purposes: uses.iter().flat_map(|it| it.does.iter().copied()).collect(),
        spot: spot.clone(),
        selectors: selectors.clone(),
        wiring: Wiring { handed_on: rest.to_vec(), ..Wiring::default() },
        frame: frame.clone(),
    };
    let printed: Vec<Purpose> = uses.iter().flat_map(|it| it.prints.iter().copied()).collect();
    if let Some(judge) = judged_in.as_ref().filter(|_| !printed.is_empty()) {
        run.purposes.extend(printed);
        run.frame.forgiven.clone_from(&judge.forgiven);
    }
    if frame.fails_on_change && run.purposes.contains(&Purpose::Format) {
        run.purposes.push(Purpose::CheckFormat);
    }
    let never_fails = (tool.never_fails.iter())
        .any(|it| [&own, &all].iter().any(|words| words.fit(it, |name| frame.variable(name))));
    if never_fails {
        run.frame.forgive("it is told to succeed whatever it finds", &spot);
    }
    tool.settings.into_iter().for_each(|it| settings::weaken(reader, it, &mut run));
    let names_a_subcommand =
        |it: &Use| !it.does.is_empty() && it.when.iter().any(|it| it.subcommands() > 0);
    if own.operands().next() == Some(UNKNOWN)
        && run.purposes.is_empty()
        && tool.uses.iter().any(names_a_subcommand)
    {
        let reason =
            format!("runs {id} with a subcommand that is known only when the pipeline runs");
        reader.doubt(&spot, reason, Reach::Tool(id.clone()), &frame);
    }
    let takes_every_package =
        tool.every_package.iter().any(|it| addressing.fit(it, |name| frame.variable(name)));
    let Some((follow, usage, _, first)) = reader.record(run).then_some(followed).flatten() else {
        return;
    };
    if is_query {
        return;
    }
    let operands = match (usage.tasks.is_empty(), usage.after.is_empty()) {
        (false, _) => usage.tasks.iter().map(String::as_str).collect(),
        (_, false) => rest.iter().map(String::as_str).collect(),
        _ => all.operands().skip(first).collect(),
    };
    let mut rest = Cow::from(if usage.tasks.is_empty() { rest } else { &[] });
    if let Some(program) = &usage.program {
        rest.to_mut().splice(..0, program.split(' ').map(String::from));
    }
    own.values(&tool.unsets).into_iter().for_each(|name| frame.environment.unset(name));
    if never_fails {
        frame.forgive(&format!("{id} succeeds whatever becomes of it"), &spot);
    }
    let call = Call {
        tool: id,
        arguments: &own,
        operands,
        rest: &rest,
        selectors: &selectors,
        takes_every_package,
        spot: &spot,
        frame: frame.through_command(&spot),
        input: input.as_ref(),
        judged_in: judged_in.as_ref(),
    };
    runner::follow(reader, follow, &call);
}
