//! Finds a program's commands in Markdown, and holds them to its contract. Nothing is run.

mod shell;

use goldpath_document::Lines;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::contract::Contract;
use crate::invocation;
use shell::Style;

#[derive(Default)]
pub struct DocsReport {
    /// How many commands of the program were found.
    pub commands: usize,
    pub drifts: Vec<Drift>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Drift {
    pub line: u32,
    pub message: String,
}

const SHELLS: [&str; 10] =
    ["", "sh", "bash", "shell", "zsh", "console", "shell-session", "text", "powershell", "pwsh"];
/// Words that may stand before a program's name.
const LAUNCHERS: [&str; 19] = [
    "$", "if", "then", "elif", "else", "while", "until", "do", "!", "{", "time", "sudo", "env",
    "exec", "xargs", "npx", "pnpm", "uvx", "=",
];

pub fn check_docs(contract: &Contract, markdown: &str) -> DocsReport {
    let (mut report, name) = (DocsReport::default(), contract.program.join(" "));
    for (line, style, script) in snippets(markdown) {
        for (lines_down, words) in shell::commands(&script, style) {
            if let Some(arguments) = arguments_for(&contract.program, &words) {
                let faults = invocation::read(&name, &contract.root, arguments).faults.into_iter();
                report
                    .drifts
                    .extend(faults.map(|message| Drift { line: line + lines_down, message }));
                report.commands += 1;
            }
        }
    }
    report.drifts.sort_by_key(|drift| drift.line);
    report
}

fn arguments_for<'w>(program: &[String], words: &'w [String]) -> Option<&'w [String]> {
    let is_assignment = |word: &str| {
        word.split_once('=')
            .is_some_and(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
    };
    let is_preamble = |word: &String| {
        LAUNCHERS.contains(&word.as_str()) || is_assignment(word) || word.starts_with('$')
    };
    let (first, rest) = words[words.iter().position(|word| !is_preamble(word))?..].split_first()?;
    let file_name = |path: &'_ str| path.rsplit('/').next().map(String::from);
    (file_name(first) == file_name(&program[0])).then(|| rest.strip_prefix(&program[1..]))?
}

/// Inline code and shell blocks with their first lines, except under a heading that marks a plan.
fn snippets(markdown: &str) -> Vec<(u32, Style, String)> {
    let (lines, mut snippets) = (Lines::of(markdown), Vec::new());
    let (mut heading, mut is_in_heading, mut block) = (String::new(), false, None::<(u32, String)>);
    for (event, range) in
        Parser::new_ext(markdown, pulldown_cmark::Options::ENABLE_TABLES).into_offset_iter()
    {
        let line = lines.position(range.start).line;
        let is_plan = ["planned", "not available", "not implemented"]
            .iter()
            .any(|it| heading.replace("yet ", "").contains(it));
        match event {
            Event::Start(Tag::Heading { .. }) => (heading, is_in_heading) = (String::new(), true),
            Event::End(TagEnd::Heading(_)) => is_in_heading = false,
            Event::Text(text) if is_in_heading => heading += &text.to_lowercase(),
            _ if is_plan => {}
            Event::Code(code) => snippets.push((line, Style::Synopsis, code.to_string())),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                block = Some((line, String::new()))
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let language = info.split([' ', ',']).next().unwrap_or_default().to_lowercase();
                block = SHELLS.contains(&language.as_str()).then(|| (line + 1, String::new()));
            }
            Event::Text(text) => block.iter_mut().for_each(|(_, script)| *script += &text),
            Event::End(TagEnd::CodeBlock) => snippets
                .extend(block.take().map(|(line, text)| (line, Style::Script, typed_lines(&text)))),
            _ => {}
        }
    }
    snippets
}

/// In a transcript with prompts, the other lines are output and become empty.
fn typed_lines(block: &str) -> String {
    let has_prompt = |line: &str| line.trim_start().starts_with("$ ");
    let (is_transcript, mut continues) = (block.lines().any(has_prompt), false);
    let typed = block.lines().map(|line| {
        let is_typed = !is_transcript || continues || has_prompt(line);
        continues = is_typed && line.ends_with('\\');
        if is_typed { line } else { "" }
    });
    typed.collect::<Vec<_>>().join("\n")
}
