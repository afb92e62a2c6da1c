//! `completion`: scripts that complete commands, flags and workflow ids.

use clap::builder::PossibleValuesParser;
use goldpath_workflow::recipe::is_valid_id;

use super::caller::Caller;
use super::cli::{self, Completion, Shell};
use super::{WORD, catalog};
use crate::output::Reply;

pub fn completion(caller: &Caller, arguments: &Completion) -> Reply {
    let text = if arguments.install_instructions {
        instructions(&caller.program, arguments.shell)
    } else {
        script(arguments.shell)
    };
    Reply::exit(0).document(&text)
}

fn script(shell: Shell) -> String {
    // This runs whenever a shell starts, so a broken catalog costs only the ids.
    let catalog = catalog::open().unwrap_or_default();
    // A folder's name may be anything, and a shell is going to run this.
    // clap wants static names, and the process ends right after.
    let ids: Vec<_> = catalog
        .ids()
        .into_iter()
        .filter(|id| is_valid_id(id))
        .map(|id| &*id.to_owned().leak())
        .collect();
    let mut definition = cli::definition(WORD).mut_subcommands(|command| {
        command.mut_args(|argument| match argument.get_id().as_str() {
            "id" => argument.value_parser(PossibleValuesParser::new(ids.clone())),
            _ => argument,
        })
    });
    let generator = match shell {
        Shell::Bash => clap_complete::Shell::Bash,
        Shell::Zsh => clap_complete::Shell::Zsh,
        Shell::Fish => clap_complete::Shell::Fish,
        Shell::Pwsh => clap_complete::Shell::PowerShell,
    };
    let mut script = Vec::new();
    clap_complete::generate(generator, &mut definition, WORD, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn instructions(program: &str, shell: Shell) -> String {
    let (place, line) = match shell {
        Shell::Bash => ("~/.bashrc", format!("eval \"$({program} completion bash)\"")),
        Shell::Zsh => ("~/.zshrc, after compinit", format!("source <({program} completion zsh)")),
        Shell::Fish => {
            ("~/.config/fish/config.fish", format!("{program} completion fish | source"))
        }
        Shell::Pwsh => {
            ("$PROFILE", format!("{program} completion pwsh | Out-String | Invoke-Expression"))
        }
    };
    format!(
        "To complete the `{WORD}` command, add this line to {place}, and open a new shell:\n\n  {line}\n"
    )
}
