//! Scratch folders, and ways to run the binary that check each front's stream rules on every call.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
pub const BINARY: &str = env!("CARGO_BIN_EXE_goldpath");

/// A temporary folder, which is also the working directory of the commands that run on it.
pub struct Folder {
    path: PathBuf,
    _guard: TempDir,
}

impl Folder {
    pub fn empty() -> Self {
        let guard = TempDir::new().unwrap();
        Self { path: guard.path().canonicalize().unwrap(), _guard: guard }
    }

    pub fn of(files: &[(&str, &str)]) -> Self {
        files.iter().fold(Self::empty(), |folder, (name, content)| folder.with(name, content))
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self) -> &str {
        self.path.to_str().unwrap()
    }

    pub fn join(&self, name: &str) -> String {
        format!("{}/{name}", self.path())
    }

    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn read(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
            match fs::read_dir(path) {
                Ok(entries) => entries.flat_map(|entry| read(&entry.unwrap().path())).collect(),
                Err(_) => vec![(path.into(), fs::read(path).unwrap())],
            }
        }
        read(&self.path).into_iter().collect()
    }

    pub fn program(&self, program: &str, words: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(words).current_dir(&self.path);
        command.env("GIT_CONFIG_GLOBAL", "").env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        for variable in [
            "GOLDPATH_CATALOG",
            "GOLDPATH_TODAY",
            "AWF_CATALOG_ROOT",
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
        ] {
            command.env_remove(variable);
        }
        command
    }

    pub fn git(&self, words: &[&str]) {
        let mut git =
            self.program("git", &["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
        let run = Run::of(git.args(words));
        assert_eq!(run.exit, 0, "{}", run.stderr);
    }

    /// Makes it a repository with everything committed on `main`.
    pub fn committed(self) -> Self {
        for words in [&["init", "-b", "main"][..], &["add", "."], &["commit", "-m", "Start"]] {
            self.git(words);
        }
        self
    }

    pub fn command(&self, words: &[&str]) -> Command {
        self.program(BINARY, words)
    }

    pub fn run(&self, words: &[&str]) -> Run {
        Run::of(&mut self.command(words))
    }

    /// The envelope of a native command that must end with `exit`.
    #[track_caller]
    pub fn native(&self, words: &[&str], exit: i32) -> Value {
        Run::of(self.command(words).arg("--json")).envelope(exit)
    }

    #[track_caller]
    pub fn data(&self, words: &[&str], exit: i32) -> Value {
        self.native(words, exit)["data"].take()
    }

    /// The message and hint of a native command that must fail with `code` and `exit`.
    #[track_caller]
    pub fn error(&self, words: &[&str], code: &str, exit: i32) -> (String, String) {
        let error = self.native(words, exit)["error"].take();
        assert_eq!(error["code"], code, "{error}");
        (text(&error["message"]).into(), text(&error["hint"]).into())
    }

    /// The result of a provider command that must succeed.
    #[track_caller]
    pub fn provider(&self, words: &[&str]) -> Value {
        let run = self.run(&[&["provider"], words, &["--json"]].concat());
        assert_eq!((run.exit, &*run.stderr), (0, ""));
        let mut envelope = run.json();
        assert_eq!(
            keys(&envelope),
            ["protocolVersion", "provider", "providerVersion", "command", "status", "result"]
        );
        assert_eq!((text(&envelope["command"]), text(&envelope["status"])), (words[0], "success"));
        envelope["result"].take()
    }

    /// The summary of a provider command that must fail, and reveal no local path in doing so.
    #[track_caller]
    pub fn refusal(&self, words: &[&str]) -> String {
        let run = self.run(&[&["provider"], words, &["--json"]].concat());
        assert_eq!((run.exit, &*run.stdout), (2, ""));
        assert!(
            !run.stderr.contains(self.path.file_name().unwrap().to_str().unwrap()),
            "{}",
            run.stderr
        );
        let envelope: Value = serde_json::from_str(&run.stderr).unwrap();
        assert_eq!(
            keys(&envelope),
            ["protocolVersion", "provider", "providerVersion", "command", "status", "error"]
        );
        assert_eq!(keys(&envelope["error"]), ["code", "summary"]);
        assert_eq!(
            (text(&envelope["status"]), text(&envelope["error"]["code"])),
            ("failure", "INVALID_REQUEST")
        );
        text(&envelope["error"]["summary"]).into()
    }
}

pub struct Run {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let (stdout, stderr) =
            (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        Self { exit: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn envelope(&self, exit: i32) -> Value {
        assert_eq!((self.exit, &*self.stderr), (exit, ""), "{}", self.stdout);
        let envelope = self.json();
        assert_eq!(
            (&envelope["ok"], envelope.get("error").is_some()),
            (&Value::Bool(exit == 0), exit != 0)
        );
        assert_eq!(envelope.get("interface").is_some(), text(&envelope["command"]) == "doctor");
        envelope
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
pub fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

/// One field of every object in a list.
#[track_caller]
pub fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

/// The object with this id in a list.
#[track_caller]
pub fn by_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|row| row["id"] == id).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
