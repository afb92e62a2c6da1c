//! The steps of a declarative or scripted pipeline. The server's settings say what starts it, so it
//! is taken to run on every change.

use std::ops::Range;
use std::sync::Arc;

use super::groovy::{self, Call, Token};
use super::name::is_jenkinsfile;
use crate::FileId;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::runner::script::run_in;
use crate::pipeline::script::{Script, Source};
use crate::pipeline::spot::Spot;
use crate::pipeline::trigger::{Trigger, Triggers};
use crate::pipeline::unknown::UNKNOWN;
use crate::pipeline::{action, paste, provision};

const SYSTEM: &str = "Jenkins";

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    for &file in files {
        if !is_jenkinsfile(reader.path(file)) {
            continue;
        }
        let Some(source) = reader.open_pipeline(file, None) else { continue };
        let mut frame = Frame::pipeline(
            format!("pipeline {}", source.path),
            Triggers::ALL,
            Spot::at(&source, 0..0),
        );
        frame.set("WORKSPACE", ROOT);
        let calls = match groovy::parse(&source.text) {
            Ok(calls) => calls,
            Err(at) => {
                reader.doubt(
                    &Spot::at(&source, at..at),
                    "does not parse: something here is never closed",
                    Reach::Steps,
                    &frame,
                );
                continue;
            }
        };
        let mut aliases = paste::Aliases::default();
        add_aliases(&mut aliases, &calls, &source.text);
        let jenkinsfile = Jenkinsfile { source: &source, calls: &calls, aliases };
        // With no agent of its own, all that it does is in a library that the server loads.
        let prepares = |it: &&Call<'_>| {
            ["import", "def", "static", "@Library", "properties"].contains(&it.name)
        };
        if let Some(first) = calls.iter().find(|it| !prepares(it)).or(calls.first()).filter(|_| {
            !calls
                .iter()
                .any(|it| it.has_call("pipeline") || it.has_call("node") || it.has_call("sh"))
        }) {
            action::includes(
                reader,
                first.name,
                &action::no_inputs,
                &jenkinsfile.spot(first),
                &frame,
            );
        }
        jenkinsfile.run_block(reader, &calls, frame);
    }
}

struct Jenkinsfile<'j> {
    source: &'j Arc<Source>,
    calls: &'j [Call<'j>],
    aliases: paste::Aliases,
}

impl Jenkinsfile<'_> {
    fn spot(&self, call: &Call<'_>) -> Spot {
        Spot::at(self.source, call.start..call.start + call.name.len())
    }

    /// A Groovy string as the shell gets it.
    fn script(&self, bytes: &Range<usize>, interpolates: bool, frame: &Frame) -> Script {
        let (text, mut replacements, mut at) = (&self.source.text[bytes.clone()], Vec::new(), 0);
        while let Some(start) = text[at..].find(['\\', '$']).map(|it| at + it) {
            let rest = &text[start + 1..];
            let value = |name: &str| {
                frame.variable(name.trim_start_matches("env.")).unwrap_or(UNKNOWN).to_owned()
            };
            let name =
                rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
            let replacement = match (
                text.as_bytes()[start],
                rest.strip_prefix('{').and_then(|it| it.split_once('}')),
            ) {
                (b'\\', _) => rest
                    .chars()
                    .next()
                    .filter(|it| "\\$\"'\n".contains(*it))
                    .map(|it| (2, it.to_string().replace('\n', ""))),
                (_, Some((inside, _))) if interpolates => Some((inside.len() + 3, value(inside))),
                _ => (interpolates && !name.is_empty()).then(|| (name.len() + 1, value(name))),
            };
            at = start + replacement.as_ref().map_or(1, |it| it.0);
            replacements.extend(replacement.map(|(_, value)| (start..at, value)));
        }
        Script::verbatim(self.source, bytes.clone()).filled(replacements)
    }

    fn first_string(&self, call: &Call<'_>, frame: &Frame) -> Option<Script> {
        first_text(call).map(|(bytes, interpolates)| self.script(bytes, interpolates, frame))
    }

    fn run_block(&self, reader: &mut Reader<'_>, calls: &[Call<'_>], mut frame: Frame) {
        let settings =
            calls.iter().filter(|it| it.name == "environment").flat_map(|it| &it.body).chain(calls);
        for call in settings {
            let Some((name, value)) = call.assignment() else { continue };
            let is_plain = matches!(value, [Token::Text(..)]);
            frame.set(
                name,
                self.first_string(call, &frame)
                    .filter(|_| is_plain)
                    .map_or(UNKNOWN.into(), |it| it.text),
            );
        }
        for condition in calls.iter().filter(|it| it.name == "when").flat_map(|it| &it.body) {
            frame.narrow(self.admitted_by(condition), self.spot(condition));
        }
        for (index, call) in calls.iter().enumerate() {
            let spot = self.spot(call);
            if reader.spend(512, &spot, &frame) {
                reader.nested(&spot, &frame, |reader| {
                    self.run_call(reader, call, calls.get(index + 1), frame.clone())
                });
            }
        }
    }

    fn admitted_by(&self, condition: &Call<'_>) -> Triggers {
        let cause =
            self.first_string(condition, &Frame::default()).map(|it| it.text).unwrap_or_default();
        match (condition.name, &condition.body[..]) {
            ("buildingTag" | "tag", _) => Trigger::Tag.into(),
            ("changeRequest", _) => Trigger::PullRequest.into(),
            ("triggeredBy", _) if cause == "TimerTrigger" => Trigger::Schedule.into(),
            ("triggeredBy", _) if cause.starts_with("User") => Trigger::Manual.into(),
            ("expression", [only])
                if only.name == "false"
                    || only.name == "return" && only.arguments == [Token::Word("false")] =>
            {
                Triggers::NEVER
            }
            ("allOf", all) => {
                all.iter().fold(Triggers::ALL, |triggers, it| triggers.within(self.admitted_by(it)))
            }
            ("anyOf", any) => {
                any.iter().fold(Triggers::NEVER, |triggers, it| triggers.or(self.admitted_by(it)))
            }
            _ => Triggers::ALL,
        }
    }

    fn run_call(
        &self,
        reader: &mut Reader<'_>,
        call: &Call<'_>,
        next: Option<&Call<'_>>,
        mut frame: Frame,
    ) {
        let (spot, string) = (self.spot(call), self.first_string(call, &frame));
        let text = string.as_ref().map_or(UNKNOWN, |it| &it.text);
        let gives_up = |handler: &Call<'_>| {
            ["throw", "error", "currentBuild.result"].iter().any(|it| handler.has_call(it))
        };
        match call.name {
            "sh" | "bat" | "pwsh" | "powershell" => {
                if call.has_word("returnStatus") {
                    frame.guess("takes a script's status, and may or may not fail on it", &spot);
                }
                if let Some((bytes, true)) = first_text(call) {
                    let written = Script::verbatim(self.source, bytes.clone());
                    paste::record_with(reader, &written, &paste::GROOVY, &self.aliases, &frame);
                }
                let shell = match call.name {
                    "sh" if text.starts_with("#!") => {
                        text[2..].lines().next().unwrap_or_default().to_owned()
                    }
                    "sh" => "sh -e".into(),
                    "bat" => "cmd".into(),
                    other => other.into(),
                };
                let script = string.clone().unwrap_or_else(|| spot.standing_for(UNKNOWN));
                return run_in(reader, &shell, script, &frame);
            }
            "@Library" | "library" => {
                action::includes(reader, "a shared library", &action::no_inputs, &spot, &frame)
            }
            "image" | "docker" | "docker.image" if string.is_some() => {
                provision::service(reader, text, spot, &frame)
            }
            "stage" => frame = frame.in_job(SYSTEM, text, spot),
            "dir" => frame.folder = reader.folder(&frame.folder, text),
            "warnError" => frame.forgive("`warnError` catches its failure", &spot),
            "catchError" if call.has_word("buildResult") && !text.contains("FAILURE") => {
                frame.forgive("`catchError` catches its failure", &spot)
            }
            "try" if next.is_some_and(|it| it.name == "catch" && !gives_up(it)) => {
                frame.forgive("`catch` swallows its failure", &spot)
            }
            "if" if call.arguments.get(1..3)
                == Some(&[Token::Word("false"), Token::Sign(b')')]) =>
            {
                frame.narrow(Triggers::NEVER, spot)
            }
            "failure" | "aborted" | "unsuccessful" | "catch"
                if frame.triggers != Triggers::NEVER =>
            {
                frame.restart(Trigger::Other.into(), spot)
            }
            "when" | "environment" => return,
            _ if function_name(call).is_some() => return,
            name => {
                let words = call
                    .arguments
                    .iter()
                    .filter_map(|it| if let Token::Word(word) = it { Some(*word) } else { None });
                let names: Vec<&str> = words.chain([name]).collect();
                for function in self
                    .calls
                    .iter()
                    .filter(|it| function_name(it).is_some_and(|it| names.contains(&it)))
                {
                    reader.call((self.source.id, function.start), &spot, &frame, |reader| {
                        self.run_block(reader, &function.body, frame.clone())
                    });
                }
            }
        }
        self.run_block(reader, &call.body, frame);
    }
}

/// `NAME = "pr-${env.OTHER}"` and `def name = env.OTHER`, in any block.
fn add_aliases(aliases: &mut paste::Aliases, calls: &[Call<'_>], text: &str) {
    for call in calls {
        match call.assignment() {
            Some((name, [Token::Text(bytes, true)])) => {
                aliases.add_text(name, &text[bytes.clone()], &paste::GROOVY);
            }
            Some((name, [Token::Word(other)])) => {
                aliases.add(name, other.trim_start_matches("env."))
            }
            _ => add_aliases(aliases, &call.body, text),
        }
    }
}

/// The string that is named `script`, or else the first, and whether Groovy fills it in.
fn first_text<'c>(call: &'c Call<'_>) -> Option<(&'c Range<usize>, bool)> {
    let named = call.arguments.iter().position(|it| *it == Token::Word("script")).unwrap_or(0);
    call.arguments[named..].iter().find_map(|token| match token {
        Token::Text(bytes, interpolates) => Some((bytes, *interpolates)),
        _ => None,
    })
}

/// Of `def name(…) { … }`.
fn function_name<'t>(call: &Call<'t>) -> Option<&'t str> {
    match (call.name, &call.arguments[..]) {
        ("def" | "void", [Token::Word(name), Token::Sign(b'('), ..]) => Some(name),
        _ => None,
    }
}
