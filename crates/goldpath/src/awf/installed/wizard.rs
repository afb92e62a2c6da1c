//! The two questions of `init`: menus on a terminal, and otherwise a line of stdin for each.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::thread;
use std::time::Duration;

use dialoguer::console::Term;
use dialoguer::{Input, Select};
use goldpath_contract::awf::AgentId;
use goldpath_transaction::Folder;

use super::checked_target;
use crate::awf::failure::{Code, Failure};
use crate::output::{PLAIN, Page, Reply, Stream};

const AGENT: &str = "Default agent";
const TARGET: &str = "Default target, relative to the project root";
const USE_FLAGS: &str = "Pass --agent and --target in place of --wizard.";

pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal()
}

pub fn ask(folder: &Folder, cancelled: &dyn Fn() -> bool) -> Result<(AgentId, String), Failure> {
    let (agent, target) = if has_terminal() {
        menus(folder).map_err(|dialoguer::Error::IO(error)| {
            // An abandoned menu leaves the cursor hidden.
            let _ = Term::stderr().show_cursor();
            unanswered(error)
        })?
    } else {
        lines(cancelled)?
    };
    Ok((agent, checked_target(folder, Path::new(target.trim()))?))
}

fn menus(folder: &Folder) -> dialoguer::Result<(AgentId, String)> {
    let agent = Select::new().with_prompt(AGENT).items(AgentId::ALL).default(0).interact_opt()?;
    let agent = agent.ok_or(io::Error::from(io::ErrorKind::Interrupted))?;
    let is_usable = |answer: &String| match checked_target(folder, Path::new(answer.trim())) {
        Ok(_) => Ok(()),
        Err(_) => Err("Name a real folder inside the project, or a new one."),
    };
    let target = Input::new().with_prompt(TARGET).default(".".to_owned()).validate_with(is_usable);
    Ok((AgentId::ALL[agent], target.interact_text()?))
}

fn lines(cancelled: &dyn Fn() -> bool) -> Result<(AgentId, String), Failure> {
    let names = AgentId::ALL.iter().map(|agent| agent.as_str()).collect::<Vec<_>>().join(", ");
    let agent = match line(&format!("{AGENT} ({names}) [generic]:"), cancelled)?.as_str() {
        "" => AgentId::Generic,
        name => AgentId::named(&name.to_lowercase()).ok_or_else(|| {
            let message = format!("`{name}` is not an agent.");
            Failure::new(
                Code::Syntax("commander.invalidArgument"),
                message,
                format!("Choose from {names}."),
            )
        })?,
    };
    Ok((agent, line(&format!("{TARGET} [.]:"), cancelled)?))
}

fn line(question: &str, cancelled: &dyn Fn() -> bool) -> Result<String, Failure> {
    let mut page = Page::default();
    page.line(&[(PLAIN, question)]);
    Reply::exit(0).page(Stream::Err, page).send(0);
    // A blocked read would not notice a signal.
    let reader = thread::spawn(|| io::stdin().lines().next());
    while !reader.is_finished() {
        if cancelled() {
            return Err(Failure::cancelled());
        }
        thread::sleep(Duration::from_millis(10));
    }
    let answer = reader.join().ok().flatten().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()));
    Ok(goldpath_document::text(answer.map_err(unanswered)?.as_bytes()).trim().into())
}

fn unanswered(error: io::Error) -> Failure {
    if error.kind() == io::ErrorKind::Interrupted {
        return Failure::cancelled();
    }
    Failure::new(Code::of_io(&error), format!("The wizard got no answer: {error}."), USE_FLAGS)
}
