//! What a step's script hands on to later steps, and what those values are made of.

use super::origins::{Bindings, expressions_in};
use crate::lexing::outermost;
use crate::pipeline::flow::{Named, Origins, variables_in};

/// Programs whose output still holds the quotes and `$(` of their input.
const PASSING: [&str; 17] = [
    "echo", "printf", "basename", "cat", "tee", "tr", "sed", "cut", "awk", "grep", "head", "tail",
    "sort", "uniq", "paste", "xargs", "rev",
];
/// With one of these, a value keeps only chosen characters.
const CLEANING: [&str; 7] = ["[^", "[!", "[0-9", "%q", "tr -c", "tr -dc", "tr -sc"];
/// JavaScript's methods whose result still holds the quotes of their string.
const PASSING_METHODS: [&str; 7] =
    [".replace(", ".replaceAll(", ".split(", ".slice(", ".substring(", ".toLowerCase(", ".join("];
/// Forgejo and Gitea have their own names for the runner's files.
const FILES: [(&str, Target); 6] = [
    ("GITHUB_ENV", Target::Variables),
    ("GITHUB_OUTPUT", Target::Outputs),
    ("FORGEJO_ENV", Target::Variables),
    ("FORGEJO_OUTPUT", Target::Outputs),
    ("GITEA_ENV", Target::Variables),
    ("GITEA_OUTPUT", Target::Outputs),
];

#[derive(Default)]
pub struct Written {
    pub variables: Named,
    pub outputs: Named,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Variables,
    Outputs,
}

/// A script, as far as it was read.
struct Reading<'b> {
    bindings: &'b Bindings,
    /// Its own variables.
    own: Named,
    /// The files that it writes.
    files: Named,
    written: Written,
}

pub fn by_shell(script: &str, bindings: &Bindings) -> Written {
    if !FILES.iter().any(|(it, _)| script.contains(it)) && !script.contains("::set-") {
        return Written::default();
    }
    let mut reading = Reading::new(bindings);
    let script = script.replace("\\\n", " ").replace("|\n", "| ");
    // After `name<<END`, the lines up to `END` are the value.
    let mut open: Option<(&str, &str)> = None;
    for (text, target) in lines_with_targets(&script) {
        let Some(target) = target else {
            reading.take_unredirected(text);
            continue;
        };
        let opening = text.split_once("<<").filter(|(before, _)| !before.contains('='));
        match (open, opening, text.split_once('=')) {
            (Some((_, end)), ..) if last_word(text) == end => open = None,
            (Some((name, _)), ..) => reading.write(target, name, reading.printed_by(text)),
            // `printf 'name<<END\n%s\nEND\n' "$value"` is all in one.
            (None, Some((name, rest)), _) if rest.matches("\\n").count() > 1 => {
                reading.write(target, last_word(name), reading.shell_value(rest));
            }
            (None, Some((name, end)), _) => open = Some((last_word(name), last_word(end))),
            // `printf '%s=%s\n' name "$value"`
            (None, _, Some((format, rest))) if format.ends_with("%s") => {
                let name = rest.split_whitespace().nth(1).unwrap_or_default();
                reading.write(target, last_word(name), reading.shell_value(rest));
            }
            (None, _, Some((name, value))) => {
                reading.write(target, last_word(name), reading.shell_value(value));
            }
            _ => {}
        }
    }
    reading.written
}

/// The script of `actions/github-script`, whose `return` is the output `result`.
pub fn by_javascript(script: &str, bindings: &Bindings) -> Written {
    let mut reading = Reading::new(bindings);
    for line in script.lines().map(|it| it.trim().trim_end_matches(';')) {
        let call = |function: &str| {
            let (name, value) = line.split_once(function)?.1.split_once(',')?;
            Some((last_word(name), value.strip_suffix(')').unwrap_or(value)))
        };
        if let Some((name, value)) = call("setOutput(") {
            reading.write(Target::Outputs, name, reading.javascript_value(value));
        } else if let Some((name, value)) = call("exportVariable(") {
            reading.write(Target::Variables, name, reading.javascript_value(value));
        } else if let Some(value) = line.strip_prefix("return ") {
            reading.write(Target::Outputs, "result", reading.javascript_value(value));
        } else if let Some((name, value)) = line.split_once(" = ") {
            let origins = reading.javascript_value(value);
            add(&mut reading.own, last_word(name).to_lowercase(), origins);
        }
    }
    reading.written
}

/// Adds to what the name may already hold.
pub fn add(all: &mut Named, name: String, origins: Origins) {
    let earlier = all.remove(&name);
    all.insert(name, earlier.into_iter().chain([origins]).collect());
}

impl<'b> Reading<'b> {
    fn new(bindings: &'b Bindings) -> Self {
        Self { bindings, own: Named::new(), files: Named::new(), written: Written::default() }
    }

    fn write(&mut self, target: Target, name: &str, origins: Origins) {
        let all = match target {
            Target::Variables => &mut self.written.variables,
            Target::Outputs => &mut self.written.outputs,
        };
        add(all, name.to_lowercase(), origins);
    }

    /// One of the runner's older commands, a command that writes a file, a loop or an assignment.
    fn take_unredirected(&mut self, line: &str) {
        let commands =
            [("::set-output name=", Target::Outputs), ("::set-env name=", Target::Variables)];
        for (command, target) in commands {
            if let Some((name, value)) =
                line.split_once(command).and_then(|it| it.1.split_once("::"))
            {
                return self.write(target, name, self.shell_value(value));
            }
        }
        if let Some((text, pattern)) = line.split_once(" =~ ") {
            let takes_any = ["(.", "([^"].iter().any(|it| pattern.contains(it));
            let origins = if takes_any { self.filled(text) } else { Origins::default() };
            return add(&mut self.own, "bash_rematch".into(), origins);
        } else if let Some((command, text)) = line.split_once("<<<")
            && let Some((_, names)) = command.split_once("read ")
        {
            let origins = self.shell_value(text);
            let names = names.split_whitespace().filter(|it| !it.starts_with('-'));
            return names.for_each(|it| add(&mut self.own, it.to_lowercase(), origins.clone()));
        }
        let redirection = line.rsplit_once(" >").map(|(pipe, file)| (pipe, last_word(file)));
        if let Some((pipe, file)) = redirection.filter(|it| !it.1.contains([')', '&'])) {
            let origins = self.printed_by(pipe);
            return add(&mut self.files, file.trim_start_matches('>').into(), origins);
        }
        let looped = line.strip_prefix("for ").and_then(|it| it.split_once(" in "));
        let Some((name, value)) = looped.or_else(|| line.split_once('=')) else { return };
        let name = last_word(name.trim_end_matches('+')).to_lowercase();
        let origins = self.shell_value(value);
        // A variable that is worked out from itself holds nothing else, so cleaning it lasts.
        if variables_in(value).any(|it| it == name) {
            self.own.remove(&name);
        }
        add(&mut self.own, name, origins);
    }

    fn variable(&self, name: &str) -> Option<Origins> {
        let of_the_runner = || {
            name.starts_with("github_").then(|| Origins::code(&format!("${}", name.to_uppercase())))
        };
        self.own.get(name).or(self.bindings.variables.get(name)).cloned().or_else(of_the_runner)
    }

    fn filled(&self, text: &str) -> Origins {
        let expressions = expressions_in(text).filter_map(|it| self.bindings.origins(&text[it]));
        let variables = variables_in(text).filter_map(|name| self.variable(&name));
        expressions.chain(variables).chain([Origins::text(text)]).collect()
    }

    fn shell_value(&self, mut value: &str) -> Origins {
        let mut parts = Vec::new();
        while let Some((before, command, after)) = substitution_in(value) {
            parts.extend([self.filled(before), self.printed_by(command)]);
            value = after;
        }
        let is_clean = parts.is_empty() && is_cleaned(value);
        parts.push(if is_clean { Origins::text(value) } else { self.filled(value) });
        parts.into_iter().collect()
    }

    /// Any command of a list may be the one that prints.
    fn printed_by(&self, list: &str) -> Origins {
        let commands = commands_in(list, &["||"]).into_iter();
        commands.map(|pipe| self.printed_by_pipe(pipe)).collect()
    }

    /// The output of a pipe is what its first program prints, if the others pass that on.
    fn printed_by_pipe(&self, pipe: &str) -> Origins {
        let programs = pipe.split("| ").filter_map(|it| it.split_whitespace().next());
        let programs: Vec<&str> = programs.collect();
        let passes = |program: &&str| {
            PASSING.contains(program) || *program == "jq" && pipe.contains("jq -R")
        };
        if pipe.split("| ").any(cleans)
            || !programs.iter().skip(1).all(|it| passes(it) || *it == "jq")
        {
            return Origins::default();
        }
        let read = pipe.split(' ').filter_map(|it| self.files.get(last_word(it))).cloned();
        let given = read.chain([self.filled(pipe)]).filter(|_| programs.iter().all(passes));
        given.chain([Origins::code(pipe)]).collect()
    }

    /// Those of the names and paths that stand in an expression as they are.
    fn javascript_value(&self, value: &str) -> Origins {
        let value = value.replace("??", "|").replace("?.", ".").replace(".trim()", "");
        let is_a_test =
            ["==", ".length", ".includes(", "With("].iter().any(|it| value.contains(it));
        let method = PASSING_METHODS.iter().filter_map(|it| value.find(it)).min();
        let value =
            method.filter(|_| !is_a_test && !is_cleaned(&value)).map_or(&*value, |at| &value[..at]);
        let is_a_path = |term: &&str| {
            !term.is_empty() && term.chars().all(|c| c.is_alphanumeric() || "_.".contains(c))
        };
        let terms = value.split(['|', '+', '{', '}']).map(str::trim).filter(is_a_path);
        let origins = |path: &str| match path.strip_prefix("process.env.") {
            Some(name) => self.variable(&name.to_lowercase()).unwrap_or_default(),
            None => self.own.get(&path.to_lowercase()).cloned().unwrap_or(Origins::code(path)),
        };
        terms.map(origins).collect()
    }
}

/// The first command in `$( … )` or backticks, with the text before and after it.
fn substitution_in(value: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = ["$(", "`"].iter().find_map(|it| Some(value.split_at(value.find(it)?)))?;
    let (start, end) = match rest.strip_prefix('`') {
        _ if before.ends_with('\\') => return None,
        Some(inside) => (1, inside.find('`').map(|at| at + 1)),
        None => (2, outermost(rest).find(|it| it.1 == b')').map(|it| it.0)),
    };
    Some(
        end.map_or((before, &rest[start..], ""), |end| {
            (before, &rest[start..end], &rest[end + 1..])
        }),
    )
}

fn is_cleaned(text: &str) -> bool {
    CLEANING.iter().any(|it| text.contains(it))
}

/// Whatever its pattern, `grep` passes whole lines on unless it is told otherwise. A match may hold any text too.
fn cleans(command: &str) -> bool {
    let Some(arguments) = command.trim_start().strip_prefix("grep ") else {
        return is_cleaned(command);
    };
    let printed = arguments.rsplit_once("\\K").map_or(arguments, |it| it.1);
    let takes_any = [".*", ".+"].iter().any(|it| printed.contains(it));
    let drops_text = |letter| matches!(letter, 'c' | 'q') || letter == 'o' && !takes_any;
    let mut options = arguments.split(' ').take_while(|it| it.starts_with('-'));
    options.any(|it| !it.starts_with("--") && it.contains(drops_text))
}

/// The commands that `;`, `&&` and any other `joints` part on a line, outside quotes and brackets.
fn commands_in<'l>(line: &'l str, joints: &[&str]) -> Vec<&'l str> {
    let (mut commands, mut start) = (Vec::new(), 0);
    for (at, _) in outermost(line).filter(|it| it.1.is_ascii_punctuation()) {
        let joint = [";", "&&"].iter().chain(joints).find(|it| line[at..].starts_with(**it));
        if let Some(joint) = joint.filter(|_| at >= start) {
            commands.push(&line[start..at]);
            start = at + joint.len();
        }
    }
    commands.push(&line[start..]);
    let bare = commands.into_iter().map(str::trim).map(|command| {
        let keywords = ["if ", "elif ", "then ", "else ", "do "];
        keywords.iter().find_map(|it| command.strip_prefix(it)).unwrap_or(command)
    });
    bare.collect()
}

/// Without its quotes and sigil.
fn last_word(text: &str) -> &str {
    let mut words = text.rsplit([' ', '"', '\'', '`']).filter(|it| !it.is_empty());
    words.next().unwrap_or_default().trim_start_matches('$')
}

/// Each command without its redirection, and the runner's file that it goes to: by itself, in a group
/// or in a here-document.
fn lines_with_targets(script: &str) -> Vec<(&str, Option<Target>)> {
    let (mut lines, mut group) = (Vec::<(&str, Option<Target>)>::new(), 0);
    let mut document: Option<(&str, Target)> = None;
    for line in script.lines().flat_map(|it| commands_in(it, &[])) {
        if let Some((end, target)) = document {
            lines.push((line, Some(target)));
            document = document.filter(|_| line != end);
            continue;
        }
        let Some((text, target)) = redirected(line) else {
            group = if matches!(line, "{" | "(") { lines.len() } else { group };
            lines.push((line, None));
            continue;
        };
        if let Some((_, end)) = line.split_once("<<").filter(|_| line.starts_with("cat ")) {
            let end = end.trim_start_matches(['-', ' ']).split([' ', '>']).next();
            document = Some((last_word(end.unwrap_or_default()), target));
        } else if matches!(text, "}" | ")") {
            let prints = |text: &str| !text.split(' ').next().is_some_and(|it| it.contains('='));
            let inside = lines.iter_mut().skip(group).filter(|it| prints(it.0));
            inside.for_each(|it| it.1 = it.1.or(Some(target)));
            group = lines.len();
        } else {
            lines.push((text, Some(target)));
        }
    }
    lines
}

fn redirected(line: &str) -> Option<(&str, Target)> {
    let (at, target) = FILES.into_iter().find_map(|(file, it)| Some((line.rfind(file)?, it)))?;
    let end = line[..at].rfind(['>', '|'])?;
    Some((line[..end].trim_end_matches(['>', ' ']), target))
}
