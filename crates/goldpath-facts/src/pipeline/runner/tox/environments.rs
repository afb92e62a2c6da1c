//! Which of tox's environments a command picks, and what each runs.

use std::ops::Range;

use super::config::{Config, Section};
use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::limits;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::script::{Script, quoted};
use crate::pipeline::shell::{self, Options};
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::{UNKNOWN, is_known};

const DEEPEST_REFERENCE: usize = 8;

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let named = call.arguments.values(&["-c", "--conf"]);
    let found = reader.once((&named, &call.frame.folder), |reader| {
        Config::find(reader, &named, &call.frame).map(|config| (defined(&config), config))
    });
    let Some((all, config)) = &*found else { return };
    for wanted in picked(config, call, all).iter().take(limits::MATRIX) {
        // `py${{ … }}` is one of the Pythons, whichever it is.
        let is_some_python =
            wanted.starts_with("py") && wanted.len() > "py".len() && !is_known(wanted);
        if is_known(wanted) || is_some_python {
            Environment::new(config, wanted, call).run(reader, call.spot, call.frame.clone());
            continue;
        }
        for (name, frame) in
            all.iter().filter_map(|name| Some((name, call.frame_for(wanted, name)?)))
        {
            Environment::new(config, name, call).run(reader, call.spot, frame);
        }
    }
}

fn lines<'c>(section: Option<&'c Section>, key: &str) -> impl Iterator<Item = &'c str> + use<'c> {
    section
        .and_then(|it| it.get(key))
        .into_iter()
        .flatten()
        .map(|line| line.text.trim_matches('\''))
}

fn listed(config: &Config) -> Vec<String> {
    lines(config.section("tox"), "envlist").flat_map(names).collect()
}

fn defined(config: &Config) -> Vec<String> {
    let own = config
        .sections
        .iter()
        .filter_map(|(name, _)| name.strip_prefix("testenv:"))
        .flat_map(names);
    let mut all: Vec<String> =
        listed(config).into_iter().chain(own).chain(["py".to_owned()]).collect();
    all.sort();
    all.dedup();
    all
}

fn picked(config: &Config, call: &Call<'_>, all: &[String]) -> Vec<String> {
    let given = call.arguments.values(&["--skip-env"]).pop();
    let skipped = given.or(call.frame.variable("TOX_SKIP_ENV")).filter(|it| !it.is_empty());
    let skipped = skipped.and_then(|it| regex::Regex::new(&format!("^(?:{it})")).ok());
    let mut names = asked_for(config, call, all);
    names.retain(|name| !skipped.as_ref().is_some_and(|it| it.is_match(name)));
    names
}

fn asked_for(config: &Config, call: &Call<'_>, all: &[String]) -> Vec<String> {
    // `-eNAME` needs no blank.
    let joined = call
        .arguments
        .words()
        .iter()
        .filter_map(|it| it.strip_prefix("-e"))
        .filter(|it| !it.is_empty() && !it.starts_with('='));
    let mut given: Vec<&str> = call.arguments.values(&["-e"]).into_iter().chain(joined).collect();
    let (labels, factors) = (call.arguments.values(&["-m"]), call.arguments.values(&["-f"]));
    given.extend(call.frame.variable("TOXENV").filter(|it| given.is_empty() && !it.is_empty()));
    if given == ["ALL"] {
        all.to_vec()
    } else if !given.is_empty() {
        given.into_iter().flat_map(names).collect()
    } else if !labels.is_empty() {
        let central = lines(config.section("tox"), "labels")
            .filter_map(|it| it.split_once('='))
            .filter(|(label, _)| labels.contains(&label.trim()));
        let has_label = |name: &&String| {
            lines(Environment::new(config, name, call).own, "labels")
                .flat_map(names)
                .any(|it| labels.contains(&&*it))
        };
        central
            .flat_map(|(_, list)| names(list))
            .chain(all.iter().filter(has_label).cloned())
            .collect()
    } else if !factors.is_empty() {
        let has_all = |name: &str, factors: &str| {
            factors
                .split('-')
                .all(|factor| !is_known(factor) || name.split('-').any(|it| it == factor))
        };
        all.iter().filter(|name| factors.iter().any(|it| has_all(name, it))).cloned().collect()
    } else {
        let defaults = mapped_to_pythons(config).unwrap_or_else(|| listed(config));
        Some(defaults).filter(|it| !it.is_empty()).unwrap_or_else(|| vec!["py".into()])
    }
}

/// What the plugins for GitHub pick under any Python: tox-gh by name, tox-gh-actions by factor.
fn mapped_to_pythons(config: &Config) -> Option<Vec<String>> {
    let mapped = |section| {
        let rows = lines(config.section(section), "python");
        let lists = rows.filter_map(|row| row.split_once([':', '='])).map(|(_, list)| list);
        Some(lists.flat_map(names).collect::<Vec<_>>()).filter(|it| !it.is_empty())
    };
    mapped("gh").or_else(|| {
        let wanted = mapped("gh-actions")?;
        let has_all = |name: &str, factors: &str| {
            factors.split('-').all(|factor| name.split('-').any(|it| it == factor))
        };
        let is_wanted = |name: &String| wanted.iter().any(|it| has_all(name, it));
        Some(listed(config).into_iter().filter(is_wanted).collect())
    })
}

/// `py3{11,12}-a, lint` as its names.
fn names(list: &str) -> Vec<String> {
    let mut depth = 0usize;
    let items = list.split(" #").next().unwrap_or_default().split(|c| {
        depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        c == ',' && depth == 0
    });
    let (mut pending, mut names): (Vec<String>, _) =
        (items.map(|it| it.trim().to_owned()).collect(), Vec::new());
    pending.reverse();
    while let Some(name) =
        pending.pop().filter(|_| names.len() + pending.len() < 16 * limits::MATRIX)
    {
        match name.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?))) {
            Some((start, (choices, end))) => {
                pending.extend(choices.rsplit(',').map(|it| [start, it.trim(), end].concat()))
            }
            None => names.extend((!name.is_empty()).then_some(name)),
        }
    }
    names
}

struct Environment<'e> {
    config: &'e Config,
    name: &'e str,
    own: Option<&'e Section>,
    arguments: &'e [String],
}

impl<'e> Environment<'e> {
    fn new(config: &'e Config, name: &'e str, call: &'e Call<'_>) -> Self {
        let is_own = |title: &str| {
            title.strip_prefix("testenv:").is_some_and(|list| {
                let mut pieces = list.split(['{', '}', ',', '#']).map(str::trim);
                let may_have_it = pieces.any(|it| !it.is_empty() && name.starts_with(it));
                may_have_it && names(list).iter().any(|it| it == name)
            })
        };
        let own =
            config.sections.iter().rfind(|(title, _)| is_own(title)).map(|(_, section)| section);
        Self { config, name, own, arguments: call.arguments.passed_on() }
    }

    fn setting(&self, key: &str) -> Vec<Script> {
        let bases = lines(self.own, "base").flat_map(names).filter_map(|name| {
            self.config.section(&name).or(self.config.section(&format!("testenv:{name}")))
        });
        let mut sections = self.own.into_iter().chain(bases).chain(self.config.section("testenv"));
        self.applying(sections.find_map(|section| section.get(key)), 0)
    }

    /// The lines whose factors hold, with those that they refer to in their place.
    fn applying(&self, lines: Option<&Vec<Script>>, depth: usize) -> Vec<Script> {
        let mut applying = Vec::new();
        for line in
            lines.into_iter().flatten().filter(|_| depth < DEEPEST_REFERENCE).take(limits::MATRIX)
        {
            let is_condition = |text: &str| {
                text.replace(", ", ",")
                    .chars()
                    .all(|c| c.is_alphanumeric() || "{},!-._".contains(c))
            };
            let condition =
                line.text.split_once(": ").filter(|(it, _)| is_condition(it)).map(|(it, _)| it);
            let has = |factor: &str| {
                self.name.split('-').any(|it| it == factor.trim_start_matches('!'))
                    != factor.starts_with('!')
            };
            if condition
                .is_some_and(|it| !names(it).iter().any(|choice| choice.split('-').all(has)))
                || applying.len() > limits::MATRIX
            {
                continue;
            }
            let line = line.part(condition.map_or(0, |it| it.len() + ": ".len())..line.text.len());
            match line
                .text
                .trim()
                .strip_prefix('{')
                .and_then(|it| self.referred(it.strip_suffix('}')?))
            {
                Some(lines) => applying.extend(self.applying(Some(lines), depth + 1)),
                None => applying.push(line),
            }
        }
        applying
    }

    /// `[testenv]commands`
    fn referred(&self, reference: &str) -> Option<&'e Vec<Script>> {
        let (section, key) = reference.strip_prefix('[')?.split_once(']')?;
        self.config.section(section)?.get(&key.replace('_', ""))
    }

    fn run(&self, reader: &mut Reader<'_>, from: &Spot, frame: Frame) {
        let commands =
            ["commandspre", "commands", "commandspost"].map(|key| self.setting(key)).concat();
        let Some(first) = commands
            .first()
            .filter(|_| reader.spend(256 * self.config.sections.len(), from, &frame))
        else {
            return;
        };
        let spot = Spot::at(&first.source, first.written.clone());
        let mut frame =
            frame.through(format!("environment {}", self.name.replace(UNKNOWN, "…")), spot.clone());
        for line in self.setting("setenv") {
            let text = self.filled(line, &frame, 0).text;
            text.split_once('=')
                .into_iter()
                .for_each(|(name, value)| frame.set(name.trim(), value.trim()));
        }
        let folder = self
            .setting("changedir")
            .pop()
            .map_or(".".into(), |it| self.filled(it, &frame, 0).text);
        frame.folder = reader.folder(&self.config.folder, folder.trim_matches('\''));
        if self
            .setting("ignoreoutcome")
            .iter()
            .any(|it| it.text.trim().eq_ignore_ascii_case("true"))
        {
            frame.forgive("`ignore_outcome` is set", &spot);
        }
        for line in commands {
            let mut frame = frame.clone();
            let prefix = line.text.len() - line.text.trim_start_matches(['-', '!', ' ']).len();
            if line.text[..prefix].contains('-') {
                frame.forgive(
                    "a `-` tells tox to ignore its failure",
                    &Spot::at(&line.source, line.written.clone()),
                );
            }
            let script = self.filled(line.part(prefix..line.text.len()), &frame, 0);
            shell::run(reader, script, Options::ERREXIT, &frame);
        }
    }

    fn filled(&self, line: Script, frame: &Frame, depth: usize) -> Script {
        let text = line.text.clone();
        let values = outer_braces(&text).into_iter().map(|range| {
            let inner = line.part(range.start + 1..range.end - 1);
            let value = (depth < DEEPEST_REFERENCE)
                .then(|| self.value(&self.filled(inner, frame, depth + 1).text, frame));
            (range, value.unwrap_or_else(|| UNKNOWN.into()))
        });
        let values: Vec<_> = values.collect();
        line.filled(values)
    }

    fn value(&self, reference: &str, frame: &Frame) -> String {
        let (name, default) = reference.split_once(':').unwrap_or((reference, ""));
        if let Some(lines) = self.referred(reference) {
            let lines = self
                .applying(Some(lines), 0)
                .into_iter()
                .map(|it| it.text.replace(['{', '}'], UNKNOWN));
            return lines.collect::<Vec<_>>().join(" ");
        }
        match name.replace('_', "").as_str() {
            "posargs" if self.arguments.is_empty() => default.into(),
            "posargs" => quoted(self.arguments),
            "env" => {
                let (name, default) = default.split_once(':').unwrap_or((default, ""));
                frame.variable(name).unwrap_or(default).into()
            }
            "envpython" | "basepython" => "python".into(),
            "envname" => self.name.into(),
            "toxinidir" | "toxroot" => format!("{ROOT}/{}", self.config.folder),
            "/" => "/".into(),
            _ => UNKNOWN.into(),
        }
    }
}

fn outer_braces(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut open) = (Vec::new(), Vec::new());
    for (at, brace) in text.match_indices(['{', '}']).filter(|(at, _)| !text[..*at].ends_with('\\'))
    {
        match brace {
            "{" => open.push(at),
            _ => ranges.extend(open.pop().filter(|_| open.is_empty()).map(|start| start..at + 1)),
        }
    }
    ranges
}
