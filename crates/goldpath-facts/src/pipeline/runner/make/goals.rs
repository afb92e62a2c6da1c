//! Makes the goals of one `make` command: their prerequisites, then their recipes.

use std::collections::HashSet;
use std::sync::Arc;

use goldpath_tree::{paths, wildcard_matches};

use super::expand::{Variables, stem};
use super::read::{Makefile, Rule};
use crate::pipeline::call::Call;
use crate::pipeline::frame::{Frame, Job};
use crate::pipeline::model::{Clues, Reach};
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::script::Script;
use crate::pipeline::shell::{self, Options};
use crate::pipeline::trigger::Triggers;
use crate::pipeline::unknown::is_known;

const IGNORED: &str = "make is told to ignore errors";

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let (settings, goals): (Vec<&str>, Vec<&str>) =
        call.operands.iter().partition(|it| it.contains('='));
    // The count after `-j` is no goal.
    let counts_jobs = call.arguments.has("-j|--jobs");
    let mut goals: Vec<String> = goals
        .into_iter()
        .filter(|it| !counts_jobs || it.parse::<u32>().is_err() && is_known(it))
        .map(String::from)
        .collect();
    let mut frame = call.frame.clone();
    let named = call.arguments.values(&["-f", "--file", "--makefile"]);
    let names =
        if named.is_empty() { &["GNUmakefile", "makefile", "Makefile"] } else { &named[..] };
    // A kernel's module is built by the Makefile of the system's own sources.
    let is_the_systems = call.arguments.has("-C=/lib/*|-C=/usr/src/linux*");
    let Some(file) = reader.find_any(&frame.folder, names).filter(|_| !is_the_systems) else {
        let clues = Clues {
            may_be_tests: goals.iter().any(|it| it.contains("test") || it.contains("check")),
            ..Clues::default()
        };
        return reader.doubt(
            call.spot,
            "runs a Makefile that is not in this repository",
            Reach::Program(Arc::new(clues)),
            &frame,
        );
    };
    let flags = call.arguments.words().join(" ");
    let overrides = has_flag(&flags, 'e', "--environment-overrides");
    let makefile = reader.once((file, &settings, &goals, overrides, &frame), |reader| {
        let mut makefile = Makefile::default();
        let here = format!("{ROOT}/{}", frame.folder);
        let own = [
            ("MAKE", "make"),
            ("SHELL", "/bin/sh"),
            ("CI", "true"),
            ("CURDIR", &here),
            ("PWD", &here),
            ("MAKECMDGOALS", &goals.join(" ")),
        ];
        let inherited = frame.environment.iter();
        own.into_iter().for_each(|(name, value)| makefile.variables.preset(name, value, false));
        inherited.for_each(|(name, value)| makefile.variables.preset(name, value, overrides));
        for (name, value) in settings.iter().filter_map(|it| it.split_once('=')) {
            makefile.variables.preset(name.trim_end_matches(':'), value, true);
        }
        makefile.read(reader, file, call.spot, &frame);
        makefile
    });
    if goals.is_empty() {
        let chosen =
            Some(makefile.variables.expand("$(.DEFAULT_GOAL)", &[])).filter(|it| !it.is_empty());
        goals.extend(chosen.or(makefile.first_target.clone()));
    }
    let standing = makefile.variables.expand("$(MAKEFLAGS)", &[]);
    // The first word of `MAKEFLAGS` needs no dash.
    let flags =
        format!("{flags} -{}", standing.trim().strip_prefix('-').unwrap_or(standing.trim()));
    if has_flag(&flags, 'i', "--ignore-errors") {
        frame.forgive(IGNORED, call.spot);
    }
    let old = call.arguments.values(&["-o", "--old-file", "--assume-old"]);
    let mut making = Making {
        makefile: &makefile,
        made: old.into_iter().map(String::from).collect(),
        remakes_all: has_flag(&flags, 'B', "--always-make"),
    };
    for goal in &goals {
        let mut targets: Vec<&String> =
            makefile.by_target.keys().filter(|_| !is_known(goal)).collect();
        targets.sort();
        for (target, guessed) in
            targets.into_iter().filter_map(|it| Some((it, call.frame_for(goal, it)?)))
        {
            making.make(reader, target, &makefile.variables, &Frame::clone(&guessed));
        }
        if is_known(goal) && !making.make(reader, goal, &makefile.variables, &frame) {
            makefile
                .is_open
                .iter()
                .for_each(|(spot, reason)| reader.doubt(spot, reason, Reach::Commands, &frame));
        }
    }
    reader.spend(makefile.variables.work.take(), call.spot, &frame);
}

/// Letters that take no value may stand together, as in `-ski`.
fn has_flag(flags: &str, letter: char, long: &str) -> bool {
    let has_the_letter = |word: &str| {
        let letters = word.strip_prefix('-').unwrap_or_default().chars();
        letters.take_while(|it| "BLRSbdeikmprsw".contains(*it)).any(|it| it == letter)
    };
    flags.split_whitespace().any(|it| it == long || has_the_letter(it))
}

struct Making<'m> {
    makefile: &'m Makefile,
    made: HashSet<String>,
    remakes_all: bool,
}

impl<'m> Making<'m> {
    /// The rules for a target, each with the stem that its `%` stands for.
    fn rules_for<'t>(
        &self,
        reader: &Reader<'_>,
        target: &'t str,
        folder: &str,
    ) -> Vec<(&'m Rule, &'t str)> {
        let makefile = self.makefile;
        let named =
            makefile.by_target.get(target).into_iter().flatten().map(|&at| &makefile.rules[at]);
        let own_stem =
            |rule: &Rule| rule.pattern.as_ref().and_then(|it| stem(it, target)).unwrap_or_default();
        let mut rules: Vec<_> = named.map(|rule| (rule, own_stem(rule))).collect();
        if rules.iter().all(|(rule, _)| rule.recipe.is_empty()) {
            let can_be_made = |name: String| {
                makefile.by_target.contains_key(&name) || reader.find(folder, &name).is_some()
            };
            let fitting = makefile
                .patterns
                .iter()
                .filter_map(|(pattern, at)| Some((&makefile.rules[*at], stem(pattern, target)?)));
            let usable = fitting.filter(|(rule, stem)| {
                rule.prerequisites.iter().all(|it| can_be_made(it.replace('%', stem)))
            });
            rules.extend(usable.min_by_key(|(_, stem)| stem.len()));
        }
        rules
    }

    /// Says whether there is a rule for it.
    fn make(
        &mut self,
        reader: &mut Reader<'_>,
        target: &str,
        variables: &Variables,
        frame: &Frame,
    ) -> bool {
        if !self.made.insert(target.to_owned()) {
            return true;
        }
        let rules = self.rules_for(reader, target, &frame.folder);
        let Some((last, _)) =
            rules.iter().rfind(|(rule, _)| !rule.recipe.is_empty()).or(rules.last())
        else {
            return false;
        };
        let mut frame = frame.through(format!("target {target}"), last.spot.clone());
        let own = self
            .makefile
            .target_variables
            .iter()
            .filter(|(pattern, _)| stem(pattern, target).is_some());
        let own = own.fold(None, |own: Option<Variables>, (_, variable)| {
            let mut own = own.unwrap_or_else(|| variables.clone());
            own.assign(variable);
            Some(own)
        });
        let variables = own.as_ref().unwrap_or(variables);
        let with_stem = |(rule, stem): &(&Rule, &str)| {
            rule.prerequisites.iter().map(|it| it.replace('%', stem)).collect::<Vec<_>>()
        };
        let prerequisites: Vec<String> = rules.iter().flat_map(with_stem).collect();
        if !reader.spend(
            64 * (prerequisites.len()
                + self.makefile.patterns.len()
                + self.makefile.target_variables.len()),
            &last.spot,
            &frame,
        ) {
            return true;
        }
        for prerequisite in &prerequisites {
            reader.nested(&last.spot, &frame, |reader| {
                self.make(reader, prerequisite, variables, &frame)
            });
        }
        let is_listed = |it: &Rule| it.prerequisites.is_empty() || it.lists(target);
        if let Some(rule) = self.makefile.special(".IGNORE").find(|it| is_listed(it)) {
            frame.forgive(IGNORED, &rule.spot);
        }
        if prerequisites.is_empty()
            && !last.is_one_of_several
            && self.is_there(reader, target, &frame)
        {
            frame.narrow(Triggers::NEVER, last.spot.clone());
        }
        // A later recipe replaces an earlier one, unless the rules have `::`.
        let runs =
            |rule: &Rule| rule.is_one_of_several || !last.is_certain || std::ptr::eq(rule, *last);
        for (rule, stem) in rules.iter().filter(|(rule, _)| !rule.recipe.is_empty() && runs(rule)) {
            let first = prerequisites.first().map_or("", String::as_str);
            let locals =
                [("@", target), ("*", stem), ("<", first), ("^", &prerequisites.join(" "))];
            self.run_recipe(reader, rule, variables, &locals, frame.clone());
        }
        true
    }

    /// A committed file or folder of a target's name is up to date, unless the target is phony.
    fn is_there(&self, reader: &Reader<'_>, target: &str, frame: &Frame) -> bool {
        let exists = |it: &String| reader.inventory.find(it).is_some() || reader.has_folder(it);
        !self.remakes_all
            && self.makefile.is_open.is_none()
            && paths::resolve(&frame.folder, target).filter(exists).is_some_and(|path| {
                !self.makefile.special(".PHONY").any(|it| it.lists(target))
                    && !may_be_removed(reader, &path, frame)
            })
    }

    fn run_recipe(
        &self,
        reader: &mut Reader<'_>,
        rule: &Rule,
        variables: &Variables,
        locals: &[(&str, &str)],
        mut frame: Frame,
    ) {
        let exported = variables.exported(|name| frame.variable(name).is_some());
        exported.into_iter().for_each(|(name, value)| frame.set(name, value));
        let flags = variables.expand("$(SHELL) $(.SHELLFLAGS)", &[]);
        let is_posix = self.makefile.by_target.contains_key(".POSIX");
        let options = if is_posix { Options::ERREXIT } else { Options::PLAIN };
        let options = options.after(&flags.split_whitespace().collect::<Vec<_>>());
        let has_one_shell = self.makefile.by_target.contains_key(".ONESHELL");
        let mut lines = rule.recipe.clone();
        if let (true, Some((_, last))) = (has_one_shell, rule.recipe.last()) {
            lines.truncate(1);
            lines[0].1.end = lines[0].1.end.max(last.end);
        }
        for (source, bytes) in lines {
            let line = source.script(&bytes);
            let written = line.text.clone();
            let script = line.filled(variables.references(&written, locals, 0));
            if !reader.spend(variables.work.take(), &rule.spot, &frame) {
                continue;
            }
            let is_canned = !has_one_shell && script.text.lines().count() > written.lines().count();
            let is_lenient = blank_prefixes(&mut written.clone());
            for mut script in if is_canned { commands_of(&script) } else { vec![script] } {
                let mut frame = frame.clone();
                if blank_prefixes(&mut script.text) || is_lenient {
                    frame.forgive("a `-` tells make to ignore its failure", &source.spot(&bytes));
                }
                shell::run(reader, script, options, &frame);
            }
        }
    }
}

/// Whether one of the job's latest commands may have taken it away.
fn may_be_removed(reader: &Reader<'_>, path: &str, frame: &Frame) -> bool {
    const LATEST: usize = 500;
    let job = frame.job.as_deref().map(Job::id);
    let runs = reader.found.runs.iter().rev().take(LATEST);
    runs.take_while(|it| it.job_id() == job).any(|run| {
        let covers = |it: String| wildcard_matches(&it, path) || paths::below(&it, path).is_some();
        matches!(&*run.name, "rm" | "mv")
            && run
                .arguments
                .operands()
                .filter_map(|it| paths::resolve(run.folder(), it))
                .any(covers)
    })
}

/// Each line of a canned recipe gets a shell of its own.
fn commands_of(canned: &Script) -> Vec<Script> {
    let lines: Vec<_> = canned.text.split_inclusive('\n').collect();
    let commands = lines.split_inclusive(|it| !it.ends_with("\\\n")).map(<[_]>::concat);
    let commands = commands.filter(|it| !it.trim().is_empty());
    commands.map(|it| Script::derived(&canned.source, canned.written.clone(), &it)).collect()
}

/// Takes make's `@`, `+` and `-` off each line, keeping every offset. Says whether the first had a `-`.
fn blank_prefixes(text: &mut String) -> bool {
    let (mut blanked, mut is_continued) = (String::with_capacity(text.len()), false);
    let prefix_of =
        |line: &str| line.len() - line.trim_start_matches(['@', '+', '-', ';', ' ', '\t']).len();
    for line in text.split_inclusive('\n') {
        let prefix = if is_continued { 0 } else { prefix_of(line) };
        blanked.extend([&" ".repeat(prefix), &line[prefix..]]);
        is_continued = line.ends_with("\\\n");
    }
    let ignores_failure = text[..prefix_of(text)].contains('-');
    *text = blanked;
    ignores_failure
}
