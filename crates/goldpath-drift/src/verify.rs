//! Runs a contract's examples, and holds each answer to the stream rules and its schema.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::{fs, io};

use jsonschema::Validator;
use regex::Regex;
use serde_json::Value;
use tempfile::TempDir;

use crate::contract::{Contract, Example, Outcome, Stream};
use crate::invocation;
use crate::process::{Output, RunError, Runner};

pub struct Trial {
    pub args: Vec<String>,
    pub faults: Vec<Fault>,
}

pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// It hung or flooded, or the contract lacks a command or flag of the example.
    Run,
    Exit,
    Stream,
    Json,
    Schema,
    Escape,
    StackTrace,
}

#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    #[error("the contract has no examples to run")]
    NoExamples,
    #[error("the schema `{0}` cannot be used: {1}")]
    Schema(String, String),
    #[error("the files of the examples cannot be written: {0}")]
    Files(#[from] io::Error),
    #[error(transparent)]
    Run(RunError),
}

/// The frames and headings that Node, Java, .NET, Python, Rust and Go print.
static STACK_TRACE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\s+at \S.*(:\d+\)?|\))\r?$|^Traceback \(most recent call last\)|^thread '.*' .*panicked at|^goroutine \d+ \[")
        .expect("a valid regular expression")
});

/// `program` takes the place of the contract's own.
pub fn verify(
    contract: &Contract,
    program: &[String],
    runner: Runner<'_>,
) -> Result<Vec<Trial>, VerifyError> {
    if contract.examples.is_empty() {
        return Err(VerifyError::NoExamples);
    }
    let compile = |(name, schema): (&String, _)| match jsonschema::validator_for(schema) {
        Ok(validator) => Ok((name.clone(), validator)),
        Err(error) => Err(VerifyError::Schema(name.clone(), error.to_string())),
    };
    let judge = Judge {
        contract,
        validators: contract.schemas.iter().map(compile).collect::<Result<_, _>>()?,
    };
    let folder = (!contract.files.is_empty()).then(|| folder_with(&contract.files)).transpose()?;
    let trial = |example: &Example| {
        let faults = match runner
            .run(&[program, &example.args].concat(), folder.as_ref().map(TempDir::path))
        {
            Ok(output) => judge.faults(example, &output),
            Err(error @ (RunError::TimedOut(_) | RunError::Flooded)) => {
                vec![fault(FaultKind::Run, error)]
            }
            Err(error) => return Err(VerifyError::Run(error)),
        };
        Ok(Trial { args: example.args.clone(), faults })
    };
    contract.examples.iter().map(trial).collect()
}

fn folder_with(files: &BTreeMap<String, String>) -> io::Result<TempDir> {
    let folder = TempDir::new()?;
    for (path, content) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, content)?;
    }
    Ok(folder)
}

fn fault(kind: FaultKind, message: impl ToString) -> Fault {
    Fault { kind, message: message.to_string() }
}

struct Judge<'c> {
    contract: &'c Contract,
    validators: BTreeMap<String, Validator>,
}

impl Judge<'_> {
    fn faults(&self, example: &Example, output: &Output) -> Vec<Fault> {
        let (streams, mut faults) = (self.contract.streams, Vec::new());
        if output.exit != Some(example.exit) {
            let exit = output.exit.map_or("a signal".into(), |code| code.to_string());
            faults.push(fault(
                FaultKind::Exit,
                format!("it ended with {exit}, not {}", example.exit),
            ));
        }
        let speaker =
            if example.outcome() == Outcome::Result { streams.result } else { streams.error };
        for (stream, bytes) in [(Stream::Stdout, &output.stdout), (Stream::Stderr, &output.stderr)]
        {
            let (name, text) = (stream.name(), String::from_utf8_lossy(bytes));
            let mut texts = vec![text.to_string()];
            match (stream == speaker, bytes.is_empty()) {
                (true, true) => faults.push(fault(
                    FaultKind::Stream,
                    format!("{name} is empty, but must have the answer"),
                )),
                (true, false) => match one_value(bytes) {
                    Ok(value) => {
                        faults.extend(self.faults_of_value(example, &value, output.exit));
                        texts.extend(strings_in(&value).into_iter().map(String::from));
                    }
                    Err(cause) => faults.push(fault(FaultKind::Json, format!("{name} {cause}"))),
                },
                (false, false) if stream == Stream::Stdout || !streams.logs_on_stderr => {
                    faults.push(fault(
                        FaultKind::Stream,
                        format!("{name} must be empty, but has `{}`", start_of(&text)),
                    ));
                }
                (false, _) => {}
            }
            if texts.iter().any(|text| text.contains(['\u{1b}', '\u{9b}'])) {
                faults.push(fault(FaultKind::Escape, format!("{name} has a terminal escape")));
            }
            if let Some(frame) = texts.iter().find_map(|text| STACK_TRACE.find(text)) {
                faults.push(fault(
                    FaultKind::StackTrace,
                    format!("{name} has a stack trace: `{}`", start_of(frame.as_str())),
                ));
            }
        }
        faults
    }

    fn faults_of_value(&self, example: &Example, value: &Value, exit: Option<i32>) -> Vec<Fault> {
        let (contract, mut faults) = (self.contract, Vec::new());
        let names = match example.outcome() {
            Outcome::Error => contract.error.as_slice(),
            Outcome::Result => {
                let reading =
                    invocation::read(&contract.program.join(" "), &contract.root, &example.args);
                faults.extend(
                    reading
                        .faults
                        .iter()
                        .map(|it| fault(FaultKind::Run, format!("by the contract, {it}"))),
                );
                &reading.command.output[..]
            }
        };
        const MOST_SHOWN: usize = 5;
        let mismatches = |name: &String| {
            let errors = self.validators[name].iter_errors(value).take(MOST_SHOWN);
            let described =
                errors.map(|it| format!("{name} at `{}`: {}", it.instance_path(), it.masked()));
            described.map(|message| fault(FaultKind::Schema, message)).collect::<Vec<_>>()
        };
        faults.extend(names.iter().map(mismatches).min_by_key(Vec::len).unwrap_or_default());
        let code =
            contract.error_code_at.as_ref().and_then(|pointer| value.pointer(pointer)?.as_str());
        match code.map(|code| (code, contract.error_codes.get(code))) {
            Some((code, None)) => faults.push(fault(
                FaultKind::Exit,
                format!("the error code `{code}` is not in the contract"),
            )),
            Some((code, Some(&promised))) if exit != Some(promised) => {
                faults.push(fault(
                    FaultKind::Exit,
                    format!("the error code `{code}` goes with exit {promised}"),
                ));
            }
            _ => {}
        }
        faults
    }
}

fn one_value(bytes: &[u8]) -> Result<Value, String> {
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>();
    let first = values
        .next()
        .ok_or("has only white space")?
        .map_err(|error| format!("is not JSON: {error}"))?;
    let rest = String::from_utf8_lossy(&bytes[values.byte_offset()..]);
    match values.map_while(Result::ok).count() {
        _ if rest.trim().is_empty() => Ok(first),
        0 => Err(format!("has text after its JSON value: `{}`", start_of(&rest))),
        more => Err(format!("has {} JSON values, not one", more + 1)),
    }
}

fn strings_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings_in).collect(),
        Value::Object(entries) => entries.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

fn start_of(text: &str) -> String {
    text.trim().lines().next().unwrap_or_default().chars().take(80).collect()
}
