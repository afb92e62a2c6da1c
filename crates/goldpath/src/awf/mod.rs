//! The awf front: the commands, files and output contracts of awf 0.3.0.

mod caller;
mod catalog;
mod cli;
mod completion;
mod context;
mod failure;
mod installed;
mod list;
mod root;
mod show;
mod usage;
mod validate;

use clap::FromArgMatches;
use clap::error::ErrorKind;

use crate::invocation::Invocation;
use crate::output::Reply;
use crate::version::VERSION;
use caller::Caller;
use cli::{Cli, Command};
pub use cli::{WORD, definition};
use installed::lifecycle::Order;
use installed::{doctor, init, status};

pub fn run(invocation: &Invocation) -> u8 {
    let mut definition = definition(&invocation.name).no_binary_name(true);
    let command = invocation.command().filter(|word| definition.find_subcommand(word).is_some());
    let caller = Caller {
        program: invocation.name.clone(),
        command: command.map(String::from),
        json: invocation.wants_json(),
        project_root: None,
    };
    let parsed = definition
        .try_get_matches_from_mut(&invocation.arguments)
        .and_then(|it| Cli::from_arg_matches(&it));
    let reply = match parsed {
        Ok(Cli { version: true, .. }) => Reply::exit(0).document(&format!("{VERSION}\n")),
        Ok(Cli { command: Some(command), project_root, .. }) => {
            match usage::check(&command, caller.json) {
                Ok(()) => dispatch(&command, &Caller { project_root, ..caller }),
                Err(failure) => caller.fail(failure),
            }
        }
        Ok(_) => Reply::exit(0).help(&definition.render_help()),
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            Reply::exit(0).help(&error.render())
        }
        Err(error) => caller.fail(usage::failure(&error, &caller)),
    };
    reply.send(failure::FAILED)
}

fn dispatch(command: &Command, caller: &Caller) -> Reply {
    match command {
        Command::List(filters) => caller.reading(|| list::list(caller, filters)),
        Command::Show(arguments) => caller.reading(|| show::show(caller, arguments)),
        Command::Completion(arguments) => {
            caller.reading(|| Ok(completion::completion(caller, arguments)))
        }
        Command::Install(flags) => Order::install(flags).run(caller),
        Command::Update(flags) => Order::update(flags).run(caller),
        Command::Remove(flags) => Order::remove(flags).run(caller),
        Command::Status(flags) => {
            caller.reading(|| caller.in_project(|root| status::status(caller, root, flags)))
        }
        Command::Manifest(flags) => {
            caller.reading(|| caller.in_project(|root| status::manifest(caller, root, flags)))
        }
        Command::Doctor(flags) => {
            caller.reading(|| caller.in_project(|root| doctor::doctor(caller, root, flags)))
        }
        Command::Init(flags) => caller.writing(|cancelled| {
            caller.in_project(|root| init::init(caller, root, flags, cancelled))
        }),
        Command::Context => {
            caller.reading(|| caller.in_project(|root| Ok(context::context(caller, root))))
        }
        Command::Validate(arguments) => caller.reading(|| validate::validate(caller, arguments)),
    }
}
