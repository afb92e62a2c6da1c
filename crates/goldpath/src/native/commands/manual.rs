//! `completion` and `manual`: the command tree, written out for shells and for `man`.

use std::path::Path;
use std::{fs, io};

use clap::Command;
use clap::builder::Resettable;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use goldpath_contract::native::{Completion, ErrorCode, Manual};

use super::{Data, Failure};
use crate::files;
use crate::version::VERSION;

pub fn completion(mut definition: Command, shell: Shell) -> Completion {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition, "goldpath", &mut script);
    Completion { shell: shell.to_string(), script: String::from_utf8_lossy(&script).into_owned() }
}

pub fn manual(definition: Command, folder: &Path) -> Result<Manual, Failure> {
    let mut definition = definition.disable_help_subcommand(true);
    definition.build();
    let written = fs::create_dir_all(folder).and_then(|()| write_pages(&definition, folder));
    let folder = folder.display().to_string();
    let mut pages = written.map_err(|error| {
        Failure::new(
            ErrorCode::Failure,
            format!("the pages cannot be written to {folder}: {error}"),
            "Name a folder that you can write to.",
        )
    })?;
    pages.sort();
    Ok(Manual { folder, pages })
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<Vec<String>> {
    let page = Man::new(command.clone().after_help(Resettable::Reset))
        .source(format!("goldpath {VERSION}"))
        // An empty argument would shift the version into the date's place.
        .date("\"\"");
    let mut text = Vec::new();
    page.render(&mut text)?;
    text.extend(examples(command).to_roff().bytes());
    let mut names = vec![page.get_filename()];
    files::replace(&folder.join(&names[0]), &text)?;
    for inner in command.get_subcommands().filter(|it| !it.is_hide_set()) {
        names.extend(write_pages(inner, folder)?);
    }
    Ok(names)
}

/// clap_mangen would run them together as one paragraph.
fn examples(command: &Command) -> Roff {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut section = Roff::new();
    section.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in help.lines().filter(|line| !line.starts_with("Example")) {
        section.text([roman(line.trim_start())]);
    }
    section.control("fi", []);
    section
}

impl Data for Completion {}
impl Data for Manual {}
