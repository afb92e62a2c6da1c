//! What can be told from a command line before it is parsed, and even when it does not parse.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// The global options whose value could be mistaken for a command.
const OPTIONS_WITH_VALUE: [&str; 4] = ["--root", "--catalog", "--today", "--project-root"];

/// The folder that `--catalog` names, or else the environment. An empty variable counts as unset.
pub fn chosen_catalog(flag: Option<PathBuf>) -> Option<PathBuf> {
    flag.or_else(|| {
        env::var_os("GOLDPATH_CATALOG").filter(|value| !value.is_empty()).map(PathBuf::from)
    })
}

#[derive(Clone)]
pub struct Invocation {
    /// What to call the program in help and hints, such as `goldpath provider`.
    pub name: String,
    pub arguments: Vec<OsString>,
    program: OsString,
}

impl Invocation {
    pub fn of_process() -> Self {
        let mut arguments = env::args_os();
        let program = arguments.next().unwrap_or_default();
        Self { name: env!("CARGO_BIN_NAME").into(), arguments: arguments.collect(), program }
    }

    /// The invocation as another front sees it, if that front was asked for by command word or by link name.
    pub fn for_front(&self, word: &str, link: &str) -> Option<Self> {
        self.for_link(link).or_else(|| self.for_word(word))
    }

    pub fn for_link(&self, link: &str) -> Option<Self> {
        let file = Path::new(&self.program)
            .file_name()
            .and_then(OsStr::to_str)
            .unwrap_or_default()
            .to_lowercase();
        (file.strip_suffix(".exe").unwrap_or(&file) == link)
            .then(|| Self { name: link.into(), ..self.clone() })
    }

    pub fn for_word(&self, word: &str) -> Option<Self> {
        let at = self.command_index().filter(|at| self.arguments[*at] == word)?;
        let mut front = Self { name: format!("{} {word}", self.name), ..self.clone() };
        front.arguments.remove(at);
        Some(front)
    }

    /// The first word that is neither an option nor an option's value.
    pub fn command(&self) -> Option<&str> {
        self.arguments[self.command_index()?].to_str()
    }

    pub fn wants_json(&self) -> bool {
        self.arguments
            .iter()
            .take_while(|argument| *argument != "--")
            .any(|argument| argument == "--json")
    }

    fn command_index(&self) -> Option<usize> {
        let mut is_value = false;
        self.arguments.iter().position(|argument| {
            let is_command = !is_value && !argument.as_encoded_bytes().starts_with(b"-");
            is_value = OPTIONS_WITH_VALUE.iter().any(|option| argument == option);
            is_command
        })
    }
}
