//! The native front: interface 1.
//!
//! `commands` turns settings into wire data, `render` shows that data to people, and this module joins the two.

mod cli;
mod commands;
mod failure;
mod render;
mod settings;
mod usage;

use clap::FromArgMatches;
use clap::error::ErrorKind;
use goldpath_contract::native::{Envelope, Error, ErrorCode, INTERFACE, Version};
use serde::Serialize;

use crate::invocation::Invocation;
use crate::output::{PLAIN, Page, Reply, Stream};
use crate::{VERSION, catalog_folder, interrupt};
pub use cli::definition;
use cli::{Cli, Command};
use commands::{Data, catalog, check, project, setup};
use failure::Failure;
use settings::Settings;

pub fn run(invocation: &Invocation) -> u8 {
    let command = invocation.command().unwrap_or(&invocation.name).to_owned();
    let caller = Caller { json: invocation.wants_json(), command };
    let mut definition = cli::definition();
    // clap's `help` command would take --json for a command's name. Help is text either way.
    let arguments =
        invocation.arguments.iter().filter(|word| caller.command != "help" || *word != "--json");
    let parsed =
        definition.try_get_matches_from_mut(arguments).and_then(|it| Cli::from_arg_matches(&it));
    let reply = match parsed {
        Ok(Cli { version: true, .. }) => caller.version(),
        Ok(Cli { command: Some(command), root, catalog, .. }) => {
            let settings = Settings { root, catalog: catalog_folder::chosen(catalog) };
            let interrupted = caller.clone();
            interrupt::guard(
                move |_| interrupted.interrupted(),
                || dispatch(command, &settings, &caller),
            )
        }
        Ok(_) if caller.json => caller.fail(usage::no_command()),
        Ok(_) => Reply::exit(0).help(&definition.render_help()),
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            Reply::exit(0).help(&error.render())
        }
        Err(error) => caller.fail(usage::failure(&error, &definition, invocation)),
    };
    reply.send(ErrorCode::Failure.exit())
}

fn dispatch(command: Command, settings: &Settings, caller: &Caller) -> Reply {
    match command {
        Command::Check { profile } => {
            caller.answer(check::check(settings, profile.as_deref()), render::report)
        }
        Command::Plan { profile } => {
            caller.answer(check::plan(settings, profile.as_deref()), render::plan)
        }
        Command::Explain { rule, profile } => {
            caller.answer(check::explain(settings, &rule, profile.as_deref()), render::explanation)
        }
        Command::Recommend => caller.answer(project::recommend(settings), render::recommendation),
        Command::Inspect => caller.answer(project::inspect(settings), render::inspection),
        Command::Profiles => {
            caller.answer(catalog::profiles(settings), |page, list| render::profiles(page, list))
        }
        Command::Describe { profile } => {
            caller.answer(catalog::describe(settings, &profile), render::description)
        }
        Command::Validate => caller.answer(catalog::validate(settings), render::validation),
        Command::Context => caller.answer(setup::context(settings), render::context),
        // No check needs the network, so there is nothing for --offline to leave out.
        Command::Doctor { offline: _ } => caller.answer(setup::doctor(settings), render::diagnosis),
    }
}

#[derive(Clone)]
struct Caller {
    json: bool,
    command: String,
}

impl Caller {
    fn answer<T: Data + Serialize>(
        &self,
        result: Result<T, Failure>,
        render: fn(&mut Page, &T),
    ) -> Reply {
        let data = match result {
            Ok(data) => data,
            Err(failure) => return self.fail(failure),
        };
        let error = data.failure().map(Error::from);
        let reply = Reply::exit(error.as_ref().map_or(0, |error| error.code.exit()));
        if self.json {
            return reply.json(Stream::Out, &Envelope::new(&self.command, Some(data), error));
        }
        // The page itself says that checks failed, so nothing goes to stderr.
        let mut page = Page::default();
        render(&mut page, &data);
        reply.page(Stream::Out, page)
    }

    fn fail(&self, failure: Failure) -> Reply {
        let error = Error::from(failure);
        let reply = Reply::exit(error.code.exit());
        if self.json {
            return reply.json(Stream::Out, &Envelope::<()>::new(&self.command, None, Some(error)));
        }
        let mut page = Page::default();
        render::error(&mut page, &error);
        reply.page(Stream::Err, page)
    }

    fn interrupted(&self) -> Reply {
        self.fail(Failure::new(ErrorCode::Interrupted, "interrupted", "Run the command again."))
    }

    fn version(&self) -> Reply {
        if self.json {
            return Reply::exit(0).json_line(
                Stream::Out,
                &Version { version: VERSION.into(), interface: INTERFACE },
            );
        }
        let mut page = Page::default();
        page.line(&[(PLAIN, VERSION)]);
        Reply::exit(0).page(Stream::Out, page)
    }
}
