//! A file of the repository that is run as a program, by its path or through an interpreter.

use goldpath_tree::{Role, paths};

use super::{build, conduct, foreign};
use crate::FileId;
use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::Script;
use crate::pipeline::shell::{self, Options};
use crate::pipeline::spot::Spot;
use crate::tool::{Follow, program_name};

/// Runs a file in the language that its first line or its extension names.
pub fn run_file(
    reader: &mut Reader<'_>,
    file: FileId,
    arguments: &[String],
    spot: &Spot,
    frame: &Frame,
) {
    let Some(source) = reader.open_tasks(file, None, frame) else { return };
    let first_line = source.text.lines().next().and_then(|line| line.strip_prefix("#!"));
    let interpreter: Vec<&str> = first_line.unwrap_or_default().split_whitespace().collect();
    let is_shell = match first_line {
        Some(_) => interpreter.iter().any(|word| is_a_shell(reader, word)),
        None => {
            paths::has_extension(&source.path, &["", "sh", "bash"]) && !source.text.contains('\0')
        }
    };
    if is_shell {
        let flags: Vec<&str> = interpreter.into_iter().filter(|word| *word != "-S").collect();
        shell::run_with(
            reader,
            Script::whole(&source),
            arguments,
            Options::PLAIN.after(&flags),
            frame,
        );
    } else if !is_for_windows(&source.path)
        || shell::run_windows(reader, &Script::whole(&source), arguments, frame)
    {
        foreign::run_files(reader, vec![file], spot, frame);
    }
}

fn is_for_windows(path: &str) -> bool {
    paths::has_extension(path, &["ps1", "cmd", "bat"])
}

fn is_a_shell(reader: &Reader<'_>, word: &str) -> bool {
    let tool = reader.tools.tool(&program_name(word));
    tool.is_some_and(|(_, tool)| tool.uses.iter().any(|it| it.follows == Some(Follow::Shell)))
}

/// A step's script, for the shell that the step names: `bash -e {0}`, `pwsh`, `python`.
pub fn run_in(reader: &mut Reader<'_>, shell: &str, script: Script, frame: &Frame) {
    run_in_with(reader, shell, script, &[], frame);
}

pub fn run_in_with(
    reader: &mut Reader<'_>,
    shell: &str,
    script: Script,
    arguments: &[String],
    frame: &Frame,
) {
    // A wrapper may take the shell's line in quotes, as in `script -e -c "bash {0}"`.
    let words: Vec<&str> =
        shell.split([' ', '\t', '"', '\'']).filter(|it| !it.is_empty()).collect();
    let is_windows_shell = matches!(words.first(), Some(&("pwsh" | "powershell" | "cmd")));
    if words.iter().any(|word| is_a_shell(reader, word)) {
        shell::run_with(reader, script, arguments, Options::PLAIN.after(&words), frame);
    } else if !is_windows_shell || shell::run_windows(reader, &script, arguments, frame) {
        foreign::run_text(reader, &script, frame);
    }
}

/// A script that is not in the repository is unseen if a submodule holds it.
pub fn doubt_if_elsewhere(reader: &mut Reader<'_>, path: &str, spot: &Spot, frame: &Frame) {
    let Some(path) = path.contains('/').then(|| paths::resolve(&frame.folder, path)).flatten()
    else {
        return;
    };
    if reader.inventory.submodules().iter().any(|folder| paths::below(folder, &path).is_some()) {
        reader.doubt(spot, format!("runs {path}, which is in a submodule"), Reach::Commands, frame);
    }
}

/// `bash FILE`, `bash -c TEXT` or `bash <<EOF`.
pub fn run_shell(reader: &mut Reader<'_>, call: &Call<'_>) {
    let flags = call.arguments.words();
    // In `-euo pipefail` the option's name looks like the first operand.
    let names = call
        .rest
        .iter()
        .take_while(|it| matches!(it.as_str(), "pipefail" | "errexit") || it.starts_with('-'))
        .count();
    let flags: Vec<&String> = flags.iter().chain(&call.rest[..names]).collect();
    let has = |letter| {
        flags.iter().any(|it| it.starts_with('-') && !it.starts_with("--") && it.contains(letter))
    };
    let (options, frame) = (Options::PLAIN.after(&flags), &call.frame);
    match (&call.rest[names..], call.input) {
        _ if has('n') => {}
        ([text, rest @ ..], _) if has('c') => {
            shell::run_with(
                reader,
                call.spot.standing_for(text),
                rest.get(1..).unwrap_or_default(),
                options,
                frame,
            );
        }
        ([path, arguments @ ..], _) if !has('s') => match reader.find(&frame.folder, path) {
            Some(_) if is_committed_tool(reader, path) => {
                call.launch(reader, &call.rest[names..], frame.clone())
            }
            Some(file) => {
                let Some(source) = reader.open_tasks(file, None, frame) else { return };
                shell::run_with(reader, Script::whole(&source), arguments, options, frame);
            }
            None => doubt_if_elsewhere(reader, path, call.spot, frame),
        },
        (arguments, Some(input)) => {
            drop(shell::run_with(reader, input.clone(), arguments, options, frame))
        }
        _ => {}
    }
}

fn is_committed_tool(reader: &Reader<'_>, path: &str) -> bool {
    reader.tools.tool(&program_name(path)).is_some_and(|(_, tool)| tool.committed)
}

/// `python FILE`, `python -m MODULE`, `go run FOLDER`. What the repository lacks is an installed tool.
pub fn run_interpreter(reader: &mut Reader<'_>, call: &Call<'_>) {
    let inline = call
        .arguments
        .values(&["-c", "-e", "--eval", "-Command"])
        .into_iter()
        .map(|it| call.spot.standing_for(it));
    let inline: Vec<Script> = inline.chain(call.input.cloned()).collect();
    inline.iter().for_each(|text| foreign::run_text(reader, text, &call.frame));
    let Some(&target) = call.operands.first().filter(|_| inline.is_empty()) else { return };
    let folder = &call.frame.folder;
    let is_module = call.arguments.has("-m");
    let files = if is_module && reader.tools.tool(&program_name(target)).is_none() {
        let path = target.replace('.', "/");
        let names = ["", "src/"]
            .map(|base| [format!("{base}{path}.py"), format!("{base}{path}/__main__.py")]);
        names.iter().flatten().filter_map(|name| reader.find(folder, name)).collect()
    } else if is_module || is_committed_tool(reader, target) {
        Vec::new()
    } else {
        let endings = ["", ".js", ".ts", ".mjs"].map(|ending| format!("{target}{ending}"));
        let file = endings.iter().find_map(|name| reader.find(folder, name));
        file.map_or_else(|| code_in(reader, folder, target), |file| vec![file])
    };
    match files[..] {
        [file] if is_for_windows(reader.path(file)) => {
            run_file(reader, file, call.rest.get(1..).unwrap_or_default(), call.spot, &call.frame)
        }
        [file, ..] if reader.inventory.files()[file].role != Role::Vendored => {
            if !build::run_named_task(reader, &files, call) {
                foreign::run_files(reader, files, call.spot, &call.frame);
                let handed = call.rest.get(1..).unwrap_or_default();
                if handed.first().is_some_and(|it| reader.tools.tool(it).is_some()) {
                    let mut frame = call.frame.clone();
                    if !conduct::is_a_wrapper(reader, file) {
                        let reason = format!("hands a command to {target}, which may run it");
                        frame.guess(&reason, call.spot);
                    }
                    call.launch(reader, handed, frame);
                }
            }
        }
        _ => {
            call.launch(reader, call.rest, call.frame.clone());
            run_given_suite(reader, call, target);
        }
    }
}

/// `node dist/cli.js tests/index.ts`: a program that a step has built may run the tests that it is given.
fn run_given_suite(reader: &mut Reader<'_>, call: &Call<'_>, program: &str) {
    let given = call.rest.get(1).and_then(|it| reader.find(&call.frame.folder, it));
    if reader.tools.tool(&program_name(program)).is_none()
        && let Some(suite) = given.filter(|&it| conduct::is_a_test_suite(reader, it))
    {
        let mut frame = call.frame.clone();
        frame.guess(&format!("hands tests to {program}, which may run them"), call.spot);
        foreign::run_files(reader, vec![suite], call.spot, &frame);
    }
}

fn code_in(reader: &Reader<'_>, folder: &str, path: &str) -> Vec<FileId> {
    let Some(inside) = paths::resolve(folder, path) else { return Vec::new() };
    let files = reader.inventory.files();
    let is_code =
        |&id: &FileId| files[id].language.is_some() && paths::parent(&files[id].path) == inside;
    reader.inventory.files_below(&inside).filter(is_code).collect()
}
