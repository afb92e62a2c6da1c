//! Follows a command into the scripts and task files of the repository.

use std::collections::HashMap;

use goldpath_document::{Format, Node};
use goldpath_facts::{FileId, Package};
use goldpath_tree::{glob_matches, paths};

use super::{LONGEST_SCRIPT, Opened, Origin, Reader, all_entries};

const NODE_RUNNERS: [&str; 11] =
    ["npm", "pnpm", "yarn", "bun", "nr", "turbo", "nx", "lerna", "run-s", "run-p", "npm-run-all"];
/// With one of these, a script is run in other packages than the one at hand.
const ACROSS_PACKAGES: [&str; 10] = [
    "-r",
    "--recursive",
    "--filter",
    "-F",
    "--workspace",
    "-w",
    "workspace",
    "--prefix",
    "-C",
    "--cwd",
];

pub(super) fn follow(reader: &mut Reader<'_>, command: &str, folder: &str) {
    let words: Vec<&str> = command.split(' ').map(|word| word.trim_matches(['"', '\''])).collect();
    // A runner may come after a wrapper, as in `uv run tox`; in `pip install tox` it is not run.
    let runnable =
        words.iter().enumerate().take_while(|(_, word)| !matches!(**word, "install" | "add"));
    for (at, &word) in runnable {
        let arguments = &words[at + 1..];
        match word {
            "make" | "gmake" | "$(MAKE)" => {
                let inside = arguments.iter().skip_while(|word| **word != "-C").nth(1);
                let folder = paths::resolve(folder, inside.unwrap_or(&".")).unwrap_or_default();
                recipes(reader, &folder, &["Makefile", "makefile", "GNUmakefile"], arguments);
            }
            "just" => recipes(reader, folder, &["justfile", "Justfile", ".justfile"], arguments),
            "task" => arguments.iter().for_each(|name| task(reader, folder, name)),
            "pre-commit" | "prek" => hooks(reader),
            "tox" | "hatch" | "poe" | "pdm" | "pixi" | "mise" => python_tasks(reader, folder, word),
            "nox" => nox_sessions(reader, folder),
            _ if NODE_RUNNERS.contains(&word) => package_scripts(reader, folder, word, arguments),
            _ if at == 0
                || matches!(words[at - 1], "bash" | "sh" | "pwsh" | "source" | "." | "run") =>
            {
                shell_script(reader, folder, word);
            }
            _ => {}
        }
    }
}

/// Whether the command hands the build to a program of the repository, which may run anything.
pub(super) fn is_build_program(command: &str) -> bool {
    let starts =
        ["cargo xtask", "cargo make", "dotnet cake", "dotnet nuke", "nuke", "mage", "rake"];
    let is_started = |start: &&str| {
        command.strip_prefix(start).is_some_and(|it| it.is_empty() || it.starts_with(' '))
    };
    starts.iter().any(is_started)
        || command.starts_with("dotnet run ") && command.to_lowercase().contains("build.csproj")
}

pub(super) fn shell_script(reader: &mut Reader<'_>, folder: &str, path: &str) {
    let is_wrapper = ["gradlew", "mvnw"].contains(&paths::stem(path));
    let is_script =
        paths::has_extension(path, &["", "sh", "bash", "ps1", "cmd", "bat"]) && !is_wrapper;
    let Some(id) = reader.find(folder, path).or(reader.find("", path)).filter(|_| is_script) else {
        return;
    };
    reader.once(id, "", |reader| {
        if let Some(file) = reader.open(id, None) {
            reader.script(&file.text, Origin { file: &file, line: 1, folder });
        }
    });
}

fn package_scripts(reader: &mut Reader<'_>, folder: &str, runner: &str, arguments: &[&str]) {
    let is_across = matches!(runner, "turbo" | "nx" | "lerna")
        || arguments.iter().any(|word| ACROSS_PACKAGES.iter().any(|flag| word.starts_with(flag)));
    // Nx lists its targets as `--targets=a,b`.
    let arguments: Vec<&str> = arguments.iter().flat_map(|word| word.split(['=', ','])).collect();
    let filters = arguments
        .windows(2)
        .filter(|pair| matches!(pair[0], "--filter" | "-F" | "--workspace" | "workspace"));
    let filters: Vec<&str> =
        filters.map(|pair| pair[1].trim_matches(['"', '\'']).trim_start_matches("./")).collect();
    let is_named = |package: &&Package| {
        let names = [&package.name, &package.folder];
        filters.iter().any(|filter| names.iter().any(|name| glob_matches(filter, name)))
    };
    let packages =
        reader.inventory.packages().iter().filter(|package| package.ecosystem() == "npm");
    // A filter that names no package is one whose syntax is not known here.
    let is_filtered =
        packages.clone().any(|it| is_named(&it)) && filters.iter().all(|it| !it.starts_with('!'));
    for package in packages
        .filter(|it| if is_filtered { is_named(it) } else { is_across || it.folder == folder })
    {
        let Some(file) = reader.open(package.file(), Some(Format::Json)) else { continue };
        let scripts = file.root().and_then(|manifest| manifest.get("scripts"));
        for (name, script) in scripts.into_iter().flat_map(Node::entries) {
            let is_asked_for = |word: &&str| {
                let word = if *word == "t" { "test" } else { word };
                let hooked = name.strip_prefix("pre").or(name.strip_prefix("post"));
                hooked == Some(word) || glob_matches(word, name) && !word.starts_with(['*', '!'])
            };
            if !reader.spend(file.id, name.len() + 1) {
                return;
            }
            if arguments.iter().any(is_asked_for) {
                reader.once(file.id, name, |reader| reader.scripts(script, &file, &package.folder));
            }
        }
    }
}

/// Makefiles and justfiles: `target: prerequisites`, then indented lines.
fn recipes(reader: &mut Reader<'_>, folder: &str, names: &[&str], arguments: &[&str]) {
    let Some(id) = reader.find_any(folder, names) else { return };
    let mut files: Vec<_> = reader.open(id, None).into_iter().collect();
    files.retain(|file| reader.spend(id, file.text.len()));
    let included = files.iter().flat_map(|file| file.text.lines()).filter_map(|line| {
        line.trim_start_matches('-').strip_prefix("include ").or(line.strip_prefix("import "))
    });
    let included: Vec<FileId> =
        included.filter_map(|it| reader.find(folder, it.trim_matches([' ', '\'', '"']))).collect();
    files.extend(included.into_iter().filter_map(|id| reader.open(id, None)));

    let size = files.iter().map(|file| file.text.len()).sum();
    if !reader.spend(id, size) {
        return;
    }
    let lines = || {
        files
            .iter()
            .flat_map(|file| (1..).zip(file.text.lines()).map(move |(n, line)| (file, n, line)))
    };
    let variables: HashMap<&str, &str> = lines()
        .filter_map(|(_, _, line)| line.split_once('='))
        .map(|(name, value)| (name.trim_end_matches(['?', ':', ' ', '\t']).trim(), value.trim()))
        .filter(|(name, _)| !name.contains([' ', '\t']))
        .collect();
    let heading = |line| {
        let (targets, rest): (&str, &str) = str::split_once(line, ':')?;
        (!line.starts_with([' ', '\t', '#', '.'])
            && !rest.starts_with('=')
            && !targets.contains('$'))
        .then_some((targets, rest))
    };
    let is_target = |word: &&str| !word.starts_with('-') && !word.contains('=');
    let mut wanted: Vec<&str> = arguments.iter().copied().filter(is_target).collect();
    if wanted.is_empty() {
        wanted.extend(lines().find_map(|(_, _, line)| heading(line)?.0.split(' ').next()));
    }
    while let Some(target) = wanted.pop() {
        reader.once(id, target, |reader| {
            if !reader.spend(id, size) {
                return;
            }
            for (file, number, line) in lines() {
                let is_it = |(targets, _): &(&str, &str)| {
                    targets.trim_start_matches('@').split(' ').any(|it| it == target)
                };
                let Some((_, prerequisites)) = heading(line).filter(is_it) else { continue };
                if !reader.spend(id, size) {
                    return;
                }
                wanted
                    .extend(prerequisites.split('#').next().unwrap_or_default().split_whitespace());
                let body = file.text.lines().skip(number as usize);
                let is_inside = |line: &&str| {
                    line.is_empty()
                        || line.starts_with(['\t', ' ', '#'])
                        || line.starts_with("if")
                        || matches!(line.trim(), "else" | "endif")
                };
                let body = body.take_while(is_inside).collect::<Vec<_>>().join("\n");
                reader.script(
                    &substitute(&substitute(&body, &variables), &variables),
                    Origin { file, line: number + 1, folder },
                );
            }
        });
    }
}

fn substitute(text: &str, variables: &HashMap<&str, &str>) -> String {
    let mut pieces = text.split('$');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.strip_prefix(['(', '{']).and_then(|it| it.split_once([')', '}']));
        let known = known.and_then(|(name, rest)| {
            Some([
                *variables
                    .get(name)
                    .filter(|it| it.len() < 200 && result.len() <= LONGEST_SCRIPT)?,
                rest,
            ])
        });
        result.extend(known.unwrap_or(["$", piece]));
    }
    result
}

fn task(reader: &mut Reader<'_>, folder: &str, name: &str) {
    let names = ["Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"];
    let Some(file) =
        reader.find_any(folder, &names).and_then(|id| reader.open(id, Some(Format::Yaml)))
    else {
        return;
    };
    let Some(definition) = file.root().and_then(|root| root.at(&["tasks", name])) else { return };
    reader.once(file.id, name, |reader| {
        reader.scripts(definition, &file, folder);
        for (key, value) in all_entries(definition) {
            match key {
                "cmd" | "cmds" => reader.scripts(value, &file, folder),
                "task" | "deps" => {
                    value.items().filter_map(Node::text).for_each(|it| task(reader, folder, it))
                }
                _ => {}
            }
        }
    });
}

/// Each hook counts as a command of its id, and as the one that it names.
fn hooks(reader: &mut Reader<'_>) {
    let Some(id) = reader.find_any("", &[".pre-commit-config.yaml", ".pre-commit-config.yml"])
    else {
        return;
    };
    reader.once(id, "", |reader| {
        let Some(file) = reader.open(id, Some(Format::Yaml)) else { return };
        let hooks = file
            .root()
            .into_iter()
            .flat_map(|root| root.each("repos"))
            .flat_map(|it| it.each("hooks"));
        for part in hooks.flat_map(|hook| hook.each("id").chain(hook.each("entry"))) {
            reader.scripts(part, &file, "");
        }
    });
}

/// Which environments run depends on too much, so every command of the tool counts.
fn python_tasks(reader: &mut Reader<'_>, folder: &str, tool: &str) {
    for name in [
        "pyproject.toml".to_owned(),
        format!("{tool}.toml"),
        format!(".{tool}.toml"),
        format!("{tool}.ini"),
    ] {
        let Some(id) = reader.find(folder, &name).or(reader.find("", &name)) else { continue };
        reader.once(id, tool, |reader| {
            let is_ini = paths::has_extension(&name, &["ini"]);
            let Some(file) = reader.open(id, (!is_ini).then_some(Format::Toml)) else { return };
            let section = file.root().and_then(|root| {
                if name == "pyproject.toml" { root.at(&["tool", tool]) } else { Some(root) }
            });
            let tables = section.into_iter().flat_map(all_entries);
            for (_, table) in
                tables.filter(|(key, _)| ["commands", "scripts", "tasks"].contains(key))
            {
                let values = all_entries(table)
                    .into_iter()
                    .filter(|(key, _)| !["help", "description"].contains(key));
                for value in values.map(|(_, value)| value).chain([table]).flat_map(Node::items) {
                    let words: Vec<&str> = value.items().filter_map(Node::text).collect();
                    reader.script(
                        &words.join(" "),
                        Origin { file: &file, line: value.line(), folder },
                    );
                }
            }
            ini_commands(reader, &file, folder);
        });
    }
}

/// The values of `commands`, also in the INI text that a TOML file may embed.
fn ini_commands(reader: &mut Reader<'_>, file: &Opened, folder: &str) {
    let mut is_inside = false;
    for (line, text) in (1..).zip(file.text.lines()) {
        let key = text.split_once('=').filter(|(key, _)| {
            key.trim().starts_with("commands") || !text.starts_with([' ', '\t'])
        });
        if let Some((key, value)) = key {
            is_inside = key.trim().starts_with("commands") && !value.trim().starts_with('[');
        }
        is_inside &= !text.starts_with('[');
        if is_inside {
            let command = key.map_or(text, |(_, value)| value);
            // `lint: ruff check` runs only in some environments.
            let command = command
                .split_once(": ")
                .filter(|(factor, _)| !factor.trim().contains(' '))
                .map_or(command, |it| it.1);
            reader.script(command, Origin { file, line, folder });
        }
    }
}

/// The string arguments of each `session.run(…)`.
fn nox_sessions(reader: &mut Reader<'_>, folder: &str) {
    let Some(id) = reader.find(folder, "noxfile.py").or(reader.find("", "noxfile.py")) else {
        return;
    };
    reader.once(id, "", |reader| {
        let Some(file) = reader.open(id, None) else { return };
        let lines = goldpath_document::Lines::of(&file.text);
        for (at, call) in file.text.match_indices(".run(") {
            let line = lines.position(at).line;
            let arguments = file.text[at + call.len()..].split(')').next().unwrap_or_default();
            if !reader.spend(id, arguments.len() + lines.text(line).len()) {
                return;
            }
            let words: Vec<&str> = arguments.split(['"', '\'']).skip(1).step_by(2).collect();
            if !lines.text(line).trim_start().starts_with('#') {
                let command = words.join(" ").replace('\n', " ");
                reader.script(&command, Origin { file: &file, line, folder });
            }
        }
    });
}
