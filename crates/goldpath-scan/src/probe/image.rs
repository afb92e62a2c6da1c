//! `base-image`: the images that a Dockerfile pulls, with stages and `ARG` defaults resolved.

use std::collections::{BTreeSet, HashMap};

use goldpath_tree::{Problem, paths};

use super::{Inspection, Sighting};
use crate::Finding;
use crate::program::{Expression, Flaw};

pub struct BaseImages {
    pub matches: Expression,
    pub unless: Option<Expression>,
}

pub fn is_dockerfile(path: &str) -> bool {
    let is_the_word =
        |part: &str| ["dockerfile", "containerfile"].iter().any(|it| part.eq_ignore_ascii_case(it));
    let name = paths::name(path);
    let is_about_one = paths::has_extension(
        name,
        &["dockerignore", "md", "txt", "json", "yml", "yaml", "j2", "in", "template", "tmpl"],
    );
    (name.split(['.', '-', '_']).next().is_some_and(is_the_word)
        || is_the_word(paths::extension(name)))
        && !is_about_one
}

impl BaseImages {
    pub fn verify(&self) -> Result<(), Flaw> {
        self.unless.iter().chain([&self.matches]).try_for_each(Expression::verify)
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let path = inspection.path();
        let mut sighting = Sighting::default();
        for (line, image) in
            inspection.scan.inventory.parse(inspection.file, |text| Ok(images(text)))?
        {
            let is_excused = self.unless.as_ref().is_some_and(|unless| unless.is_match(&image));
            if image.contains('$') && !is_excused {
                let reason =
                    format!("takes its image {image} from a build argument with no default");
                sighting.doubts.push(Problem::new(path, reason).on_line(line));
            } else if self.matches.is_match(&image)
                && !is_excused
                && sighting.found.len() < inspection.wanted
            {
                sighting.found.push(Finding::new(path, line, &format!("pulls {image}")));
            }
        }
        Ok(sighting)
    }
}

fn images(text: &str) -> Vec<(u32, String)> {
    let (mut images, mut stages, mut defaults) =
        (Vec::new(), BTreeSet::<String>::new(), HashMap::new());
    let mut is_in_a_stage = false;
    for (line, instruction) in instructions(text) {
        let words: Vec<&str> = instruction.split_whitespace().collect();
        let Some((keyword, arguments)) = words.split_first() else { continue };
        let mut plain = arguments.iter().filter(|word| !word.starts_with("--"));
        let (image, stage) = match keyword.to_ascii_uppercase().as_str() {
            // Only an ARG before the first FROM can be used in one.
            "ARG" if !is_in_a_stage => {
                for (name, value) in arguments.iter().filter_map(|word| word.split_once('=')) {
                    let value = substitute(value.trim_matches(['"', '\'']), &defaults);
                    defaults.insert(name.to_owned(), value);
                }
                continue;
            }
            "FROM" => {
                is_in_a_stage = true;
                (plain.next().copied(), plain.nth(1))
            }
            "COPY" => (
                arguments
                    .iter()
                    .find_map(|word| word.strip_prefix("--from="))
                    .filter(|it| it.contains([':', '/'])),
                None,
            ),
            _ => continue,
        };
        let image = image.map(|image| substitute(image.trim_matches('"'), &defaults));
        let is_stage = |image: &String| {
            // `FROM base-$TARGETARCH` picks among stages at build time.
            let image = image.to_ascii_lowercase();
            let (known, _) = image.split_once('$').filter(|(known, _)| !known.is_empty()).unzip();
            let starts_one = |start: &str| {
                stages.range(start.to_owned()..).next().is_some_and(|it| it.starts_with(start))
            };
            stages.contains(&image) || known.is_some_and(starts_one)
        };
        images.extend(image.filter(|it| it != "scratch" && !is_stage(it)).map(|it| (line, it)));
        stages.extend(stage.map(|name| name.to_ascii_lowercase()));
    }
    images
}

/// Joins continued lines, and leaves out comments and here-documents.
fn instructions(text: &str) -> Vec<(u32, String)> {
    let escape = if text.lines().take(3).any(|line| line.replace(' ', "") == "#escape=`") {
        '`'
    } else {
        '\\'
    };
    let (mut instructions, mut is_continued) = (Vec::<(u32, String)>::new(), false);
    let mut terminator: Option<&str> = None;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(end) = terminator {
            terminator = (line != end).then_some(end);
            continue;
        } else if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let content = line.trim_end_matches(escape);
        match instructions.last_mut().filter(|_| is_continued) {
            Some((_, instruction)) => instruction.push_str(content),
            None => instructions.push((number, content.to_owned())),
        }
        is_continued = line.ends_with(escape);
        let opener = line.split_whitespace().find_map(|word| word.strip_prefix("<<"));
        terminator = opener
            .map(|it| it.trim_matches(['-', '"', '\'']))
            .filter(|it| it.starts_with(char::is_alphabetic));
    }
    instructions
}

/// `$NAME`, `${NAME}` and `${NAME:-fallback}`. An unknown name stays as written.
fn substitute(text: &str, defaults: &HashMap<String, String>) -> String {
    const LONGEST_NAME: usize = 500;
    let mut pieces = text.split('$');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let bare = || {
            piece.split_at(
                piece.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(piece.len()),
            )
        };
        let (reference, rest) =
            piece.strip_prefix('{').and_then(|it| it.split_once('}')).unwrap_or_else(bare);
        let (name, fallback) =
            reference.split_once(":-").map_or((reference, None), |(n, f)| (n, Some(f)));
        let default = defaults
            .get(name)
            .map(String::as_str)
            .filter(|it| result.len() + it.len() < LONGEST_NAME);
        let value = default.filter(|value| !value.is_empty()).or(fallback).or(default);
        result.extend(value.map_or(["$", piece], |value| [value, rest]));
    }
    result
}
