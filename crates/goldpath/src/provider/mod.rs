//! The provider front: protocol 1.0.0, and nothing beyond what its schemas can express.

mod cli;
mod commands;
mod refusal;
mod render;

use clap::FromArgMatches;
use clap::error::ErrorKind;
use goldpath_contract::provider::{Envelope, Error, Handshake, Help, Outcome, Version};
use serde::Serialize;

use crate::invocation::{Invocation, chosen_catalog};
use crate::output::{BAD, PLAIN, Page, Reply, Stream};
use crate::version::VERSION;
use cli::{Cli, Command};
pub use cli::{LINK, WORD, definition};
use commands::Request;
use refusal::Refusal;

/// The protocol's only failing exit code.
const REFUSED: u8 = 2;

pub fn run(invocation: &Invocation) -> u8 {
    let command =
        invocation.command().filter(|word| refusal::can_repeat(word)).unwrap_or("unknown");
    let caller = Caller { json: invocation.wants_json(), command };
    let mut definition = definition(&invocation.name).no_binary_name(true);
    let parsed = definition
        .try_get_matches_from_mut(&invocation.arguments)
        .and_then(|it| Cli::from_arg_matches(&it));
    let reply = match parsed {
        Ok(cli) => dispatch(cli, caller, &mut definition),
        Err(error) if error.kind() == ErrorKind::DisplayHelp => caller.help(&error.render()),
        Err(error) => caller.refuse(Refusal::of_usage(&error, &invocation.name)),
    };
    reply.send(REFUSED)
}

fn dispatch(cli: Cli, caller: Caller, definition: &mut clap::Command) -> Reply {
    let request = Request {
        root: cli.root.unwrap_or_else(|| ".".into()),
        catalog: chosen_catalog(cli.catalog),
    };
    match if cli.version { Command::Version } else { cli.command.unwrap_or(Command::Help) } {
        Command::Help => caller.help(&definition.render_help()),
        Command::Version => Caller { command: "version", ..caller }
            .answer(Ok(Version { version: VERSION.into() }), render::version),
        Command::Handshake => caller.answer(Ok(Handshake::read_only(VERSION)), render::handshake),
        Command::Profiles => {
            caller.answer(request.profiles(), |page, entries| render::profiles(page, entries))
        }
        Command::Describe { profile } => {
            caller.answer(request.describe(&profile), render::manifest)
        }
        Command::Inspect => caller.answer(request.inspect(), render::inspection),
        Command::Recommend => caller.answer(request.recommend(), render::recommendation),
        Command::Check { profile } => caller.answer(request.check(&profile), render::report),
        Command::Plan { profile } => caller.answer(request.plan(&profile), render::plan),
        Command::Validate => caller.answer(request.validate(), render::validation),
    }
}

#[derive(Clone, Copy)]
struct Caller<'a> {
    json: bool,
    command: &'a str,
}

impl Caller<'_> {
    fn answer<T: Serialize>(self, result: Result<T, Refusal>, render: fn(&mut Page, &T)) -> Reply {
        match result {
            Ok(result) if self.json => {
                Reply::exit(0).json(Stream::Out, &self.envelope(Outcome::Success { result }))
            }
            Ok(result) => {
                let mut page = Page::default();
                render(&mut page, &result);
                Reply::exit(0).page(Stream::Out, page)
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn help(self, help: &clap::builder::StyledStr) -> Reply {
        if !self.json {
            return Reply::exit(0).help(help);
        }
        let result = Help { usage: help.to_string() };
        Reply::exit(0).json(
            Stream::Out,
            &Caller { command: "help", ..self }.envelope(Outcome::Success { result }),
        )
    }

    fn refuse(self, refusal: Refusal) -> Reply {
        if self.json {
            let error = Error::invalid_request(refusal.summary());
            return Reply::exit(REFUSED)
                .json(Stream::Err, &self.envelope::<()>(Outcome::Failure { error }));
        }
        let mut page = Page::default();
        page.line(&[(BAD.bold(), "error: "), (PLAIN, refusal.summary())]);
        Reply::exit(REFUSED).page(Stream::Err, page)
    }

    fn envelope<T>(self, outcome: Outcome<T>) -> Envelope<T> {
        Envelope::new(VERSION, self.command, outcome)
    }
}
