//! Who is asking, and the stream rules: a result goes to stdout, an error to stderr, never both.

use std::env;
use std::path::PathBuf;

use goldpath_contract::awf::{Error, RootSource};
use serde::Serialize;
use serde_json::Value;

use super::failure::{Code, Failure};
use super::{WORD, cli, root};
use crate::cache;
use crate::interrupt::{self, Interrupts};
use crate::output::{BAD, DIM, PLACE, PLAIN, Page, Reply, Stream, WARN};
use crate::root::Root;

pub type Outcome = Result<Reply, Failure>;

#[derive(Clone)]
pub struct Caller {
    /// `awf` or `goldpath awf`, for hints.
    pub program: String,
    /// None when the command line names no known command.
    pub command: Option<String>,
    pub json: bool,
    pub project_root: Option<PathBuf>,
}

impl Caller {
    /// Runs a command that a signal may end at any point.
    pub fn reading(&self, command: impl FnOnce() -> Outcome) -> Reply {
        let caller = self.clone();
        interrupt::guard(
            move |signal| caller.fail(Failure::interrupted(signal)),
            || command().unwrap_or_else(|failure| self.fail(failure)),
        )
    }

    /// Runs a command that polls `cancelled` and, if it has not committed yet, ends with [`Failure::cancelled`].
    pub fn writing(&self, command: impl FnOnce(&dyn Fn() -> bool) -> Outcome) -> Reply {
        let interrupts = Interrupts::watch();
        command(&|| interrupts.signal().is_some()).unwrap_or_else(|failure| {
            self.fail(match (failure.code, interrupts.signal()) {
                (Code::Interrupted(_), Some(signal)) => Failure::interrupted(signal),
                _ => failure,
            })
        })
    }

    /// Runs a command in the project root, and warns a person when that is only a guess.
    pub fn in_project(&self, command: impl FnOnce(&Root) -> Outcome) -> Outcome {
        let root = root::choose(self.project_root.as_deref())?;
        let reply = command(&root)?;
        if self.json || root.source != RootSource::Cwd {
            return Ok(reply);
        }
        let mut page = Page::default();
        let text = "No project was found, so the working directory is the root. --project-root names another.";
        page.paragraph(&[(WARN.bold(), "warning: ")], (PLAIN, text));
        Ok(reply.page(Stream::Err, page))
    }

    /// `value` for a script, or what `render` writes for a person.
    pub fn answer(
        &self,
        exit: u8,
        value: &impl Serialize,
        render: impl FnOnce(&mut Page),
    ) -> Reply {
        if self.json {
            return Reply::exit(exit).json(Stream::Out, value);
        }
        let mut page = Page::default();
        render(&mut page);
        Reply::exit(exit).page(Stream::Out, page)
    }

    pub fn fail(&self, failure: Failure) -> Reply {
        let reply = Reply::exit(failure.code.exit());
        if !self.json {
            return reply.page(Stream::Err, explained(&failure));
        }
        let failure = failure.detail("help_command", self.help_command());
        let error = Error {
            schema_version: 1,
            error: failure.code.class().into(),
            message: failure.message,
            code: failure.code.as_str().into(),
            command: self.command.as_deref().unwrap_or(WORD).into(),
            retryable: failure.retryable,
            help_url: self.help_url(),
            remediation: failure.remediation,
            details: *failure.details,
        };
        reply.json_line(Stream::Err, &error)
    }

    pub fn help_command(&self) -> String {
        match &self.command {
            Some(command) => format!("{} {command} --help", self.program),
            None => format!("{} --help", self.program),
        }
    }

    /// The command's help as a file. Where none can be written, the program that prints it.
    fn help_url(&self) -> String {
        let mut definition = cli::definition(&format!("goldpath {WORD}"));
        definition.build();
        let name = self.command.as_deref().unwrap_or(WORD);
        let help = definition.find_subcommand(name).unwrap_or(&definition).clone().render_help();
        let file = cache::store(&format!("awf-help/{name}.txt"), help.to_string().as_bytes());
        cache::file_url(&file.or_else(|_| env::current_exe()).unwrap_or_else(|_| "/".into()))
    }
}

fn explained(failure: &Failure) -> Page {
    let mut page = Page::default();
    let code = match failure.code {
        Code::Syntax(_) => String::new(),
        code => format!(" [{}]", code.as_str()),
    };
    page.line(&[(BAD.bold(), "error: "), (PLAIN, &failure.message), (DIM, &code)]);
    for (list, place, fault) in [("files", "file", "state"), ("issues", "path", "message")] {
        for item in failure.details.get(list).and_then(Value::as_array).into_iter().flatten() {
            if let (Some(place), Some(fault)) = (item[place].as_str(), item[fault].as_str()) {
                let line = item["line"].as_u64().map(|line| format!(":{line}")).unwrap_or_default();
                page.line(&[
                    (PLAIN, "  "),
                    (PLACE, place),
                    (PLACE, &line),
                    (PLAIN, "  "),
                    (PLAIN, fault),
                ]);
                if let Some(remediation) = item["remediation"].as_str() {
                    page.paragraph(&[(PLAIN, "    ")], (DIM, remediation));
                }
            }
        }
    }
    page.line(&[(WARN.bold(), "next: "), (PLAIN, &failure.remediation)]);
    page
}
