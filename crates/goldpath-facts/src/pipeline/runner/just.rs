//! Recipes in a justfile. No library offers its parser, and its headings are one line each.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use goldpath_tree::paths;

use super::just_values::{Inherited, Values, Variables, first_expression};
use super::script::run_in_with;
use crate::FileId;
use crate::parses::fingerprint;
use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::os::Os;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source};
use crate::pipeline::shell::{self, Options};
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::is_known;

#[derive(Default)]
struct Justfile {
    home: String,
    /// The folder of the file that has `set working-directory`, and its expression.
    working_directory: Option<(String, String)>,
    /// Each variable with its expression.
    assignments: Vec<(String, String)>,
    /// What those expressions, and that of the working directory, take from the environment.
    inherited: Inherited,
    /// Those of `set shell`.
    options: Options,
    exported: Vec<String>,
    /// Recipes get their arguments as `$1` and `$@` too.
    is_positional: bool,
    aliases: HashMap<String, String>,
    modules: HashMap<String, FileId>,
    recipes: Vec<Recipe>,
    names: HashSet<String>,
}

/// One call of just.
struct Invocation<'i> {
    justfile: &'i Justfile,
    variables: &'i Variables,
    /// Where recipes run.
    folder: &'i str,
    /// The recipes that it has run, with their arguments.
    done: HashSet<u64>,
    skips_needs: bool,
}

struct Recipe {
    name: String,
    /// Each with its default. `*name` and `+name` take all the rest.
    parameters: Vec<(String, Option<String>)>,
    /// Each a name and its arguments.
    dependencies: Vec<Vec<String>>,
    attributes: String,
    source: Arc<Source>,
    heading: Range<usize>,
    lines: Vec<Range<usize>>,
}

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let named = call.arguments.values(&["-f", "--justfile"]);
    let file = reader.find_any(&call.frame.folder, &named);
    let Some(file) = file.or_else(|| {
        reader.find_upwards(&call.frame.folder, &["justfile", "Justfile", ".justfile"])
    }) else {
        return;
    };
    let mut words: &[&str] = &Vec::from_iter(call.rest.iter().map(String::as_str));
    let mut settings = Vec::new();
    // `--set NAME VALUE` ends just's own options at the name, so the rest of them come first here.
    let mut awaits_a_pair = call.arguments.words().last().is_some_and(|it| it == "--set");
    loop {
        words = match words {
            [name, value, rest @ ..] if std::mem::take(&mut awaits_a_pair) => {
                settings.push((*name, *value));
                rest
            }
            [option, rest @ ..] if option.starts_with('-') => {
                awaits_a_pair = *option == "--set";
                rest
            }
            [word, rest @ ..] if let Some(setting) = word.split_once('=') => {
                settings.push(setting);
                rest
            }
            _ => return run_words(reader, call, file, &settings, words),
        };
    }
}

fn run_words(
    reader: &mut Reader<'_>,
    call: &Call<'_>,
    file: FileId,
    settings: &[(&str, &str)],
    mut words: &[&str],
) {
    let Some(source) = reader.open_tasks(file, None, &call.frame) else { return };
    // Only an import can raise a doubt, which each kind of frame must have.
    let imports = *reader.once(("just imports", file), |_| source.text.contains("import"));
    let justfile = reader.once((file, imports.then(|| call.frame.bearing_on_doubts())), |reader| {
        let home = paths::parent(reader.path(file)).into();
        let mut justfile = Justfile { home, ..Justfile::default() };
        justfile.read(reader, file, call.spot, &call.frame);
        justfile
    });
    let inherited = justfile.inherited.values_in(&call.frame);
    let (variables, folder) = &*reader.once((file, settings, inherited), |reader| {
        let size = justfile.assignments.iter().map(|(_, expression)| expression.len() + 64).sum();
        let may_go_on = reader.spend(size, call.spot, &call.frame);
        let variables = if may_go_on {
            justfile.variables(settings, &call.frame)
        } else {
            Variables::default()
        };
        let folder = justfile.folder(reader, &variables, &call.frame);
        (variables, folder)
    });
    let (done, skips_needs) = (HashSet::new(), call.arguments.has("--no-deps"));
    let mut invocation = Invocation { justfile: &justfile, variables, folder, done, skips_needs };
    if words.is_empty() {
        let default = justfile
            .recipes
            .iter()
            .find(|it| it.attributes.contains("default"))
            .or(justfile.recipes.first());
        default.into_iter().for_each(|recipe| invocation.run(reader, recipe, &[], &call.frame));
    }
    while let [wanted, rest @ ..] = words {
        let (module, inner) = wanted
            .split_once("::")
            .map_or((*wanted, None), |(module, inner)| (module, Some(inner)));
        if let Some(&file) = justfile.modules.get(module) {
            let words: Vec<&str> = inner.into_iter().chain(rest.iter().copied()).collect();
            return reader.nested(call.spot, &call.frame, |reader| {
                run_words(reader, call, file, &[], &words)
            });
        }
        let wanted = justfile.aliases.get(*wanted).map_or(*wanted, String::as_str);
        words = rest;
        for (recipe, frame) in
            justfile.recipes.iter().filter_map(|it| Some((it, call.frame_for(wanted, &it.name)?)))
        {
            let takes_all = recipe.parameters.iter().any(|(name, _)| name.starts_with(['*', '+']));
            let count =
                if takes_all { rest.len() } else { recipe.parameters.len().min(rest.len()) };
            invocation.run(reader, recipe, &rest[..count], &frame);
            words = if is_known(wanted) { &rest[count..] } else { rest };
        }
    }
}

impl Justfile {
    fn read(&mut self, reader: &mut Reader<'_>, file: FileId, from: &Spot, frame: &Frame) {
        let Some(source) = reader.open_tasks(file, None, frame) else { return };
        if !reader.spend(source.text.len(), from, frame) {
            return;
        }
        let (folder, mut end, mut attributes, mut is_in_recipe) =
            (paths::parent(&source.path), 0, String::new(), false);
        for line in source.text.split_inclusive('\n') {
            let bytes = end..end + line.len();
            end = bytes.end;
            if line.starts_with([' ', '\t', '\n', '#']) {
                let recipe = self
                    .recipes
                    .last_mut()
                    .filter(|_| is_in_recipe && line.starts_with([' ', '\t']));
                recipe.into_iter().for_each(|it| it.lines.push(bytes.clone()));
                continue;
            }
            is_in_recipe = false;
            let words: Vec<&str> = line.split_whitespace().collect();
            match (&words[..], line.split_once(":=")) {
                _ if line.starts_with('[') => attributes += line,
                (["alias", name, ":=", target], _) => {
                    drop(self.aliases.insert((*name).into(), (*target).into()))
                }
                (["set", "working-directory", ..], Some((_, value))) => {
                    self.inherited.add_those_of(value);
                    self.working_directory = Some((folder.into(), first_expression(value).into()));
                }
                (["set", "shell", ..], Some((_, value))) => {
                    let words = value.split(['[', ']', ',', '"', '\'', ' ']);
                    self.options = Options::PLAIN.after(&Vec::from_iter(words));
                }
                (["set", "positional-arguments", rest @ ..], _) => {
                    self.is_positional = !rest.contains(&"false")
                }
                (["set", ..], _) if !line.trim_end().ends_with(':') => {}
                (["import" | "import?", path], _) => {
                    let spot = Spot::at(&source, bytes.clone());
                    let Some(imported) = reader.find(folder, path.trim_matches(['"', '\''])) else {
                        continue;
                    };
                    reader.call(("import", imported), &spot, frame, |reader| {
                        self.read(reader, imported, &spot, frame)
                    });
                }
                (["mod" | "mod?", name, path @ ..], _) => {
                    let base = path.first().map_or(*name, |it| it.trim_matches(['"', '\'']));
                    let places = ["", ".just", "/mod.just", "/justfile", "/Justfile"]
                        .map(|end| format!("{base}{end}"));
                    self.modules.extend(
                        places
                            .iter()
                            .find_map(|it| reader.find(folder, it))
                            .map(|id| ((*name).into(), id)),
                    );
                }
                (_, Some((name, value))) => {
                    let own = name.trim().trim_start_matches("export ").trim();
                    self.exported.extend(name.starts_with("export ").then(|| own.into()));
                    let value = first_expression(&source.text[bytes.end - value.len()..]);
                    self.inherited.add_those_of(value);
                    self.assignments.push((own.into(), value.into()));
                }
                _ => {
                    let recipe = Recipe::of(line, &source, bytes, std::mem::take(&mut attributes));
                    is_in_recipe = recipe.is_some();
                    // With `allow-duplicate-recipes` the later one counts.
                    if let Some(new) = recipe.as_ref().filter(|it| !it.is_for_some_systems()) {
                        let is_replaced =
                            |it: &Recipe| it.name == new.name && !it.is_for_some_systems();
                        if !self.names.insert(new.name.clone()) {
                            self.recipes.retain(|it| !is_replaced(it));
                        }
                    }
                    self.recipes.extend(recipe);
                }
            }
        }
    }

    fn folder(&self, reader: &Reader<'_>, variables: &Variables, frame: &Frame) -> String {
        let Some((base, expression)) = &self.working_directory else { return self.home.clone() };
        let values = Values { variables, parameters: &[], folder: &self.home, frame };
        reader.folder(base, &values.of(expression))
    }

    /// `settings`, from the command line, replace the file's values.
    fn variables(&self, settings: &[(&str, &str)], frame: &Frame) -> Variables {
        let mut variables = Variables::default();
        for (name, expression) in &self.assignments {
            let values =
                Values { variables: &variables, parameters: &[], folder: &self.home, frame };
            let given = settings.iter().rfind(|it| it.0 == name).map(|it| it.1.into());
            let value = given.unwrap_or_else(|| values.of(expression));
            variables.insert(name.clone(), value);
        }
        variables
    }
}

impl Invocation<'_> {
    fn evaluate(&self, expression: &str, parameters: &[(&str, String)], frame: &Frame) -> String {
        Values { variables: self.variables, parameters, folder: &self.justfile.home, frame }
            .of(expression)
    }

    fn run(&mut self, reader: &mut Reader<'_>, recipe: &Recipe, arguments: &[&str], frame: &Frame) {
        let Justfile { options, exported, is_positional, recipes, .. } = self.justfile;
        let spot = Spot::at(&recipe.source, recipe.heading.clone());
        if recipe.is_for_some_systems() && !reader.may_run_on(|os| recipe.is_for(os))
            || !self.done.insert(fingerprint((recipe.source.id, &recipe.heading, arguments)))
            || !reader.spend(64 * recipes.len(), &spot, frame)
        {
            return;
        }
        let mut frame = frame.through(format!("recipe {}", recipe.name), spot.clone());
        let mut parameters = Vec::new();
        for (index, (name, default)) in recipe.parameters.iter().enumerate() {
            let given = arguments.get(index..).unwrap_or_default();
            let given =
                if name.starts_with(['*', '+']) { given } else { &given[..given.len().min(1)] };
            let default = default
                .as_ref()
                .filter(|_| given.is_empty())
                .map(|it| self.evaluate(it, &[], &frame));
            parameters.push((
                name.trim_start_matches(['*', '+', '$']),
                default.unwrap_or_else(|| given.join(" ")),
            ));
        }
        let needs = if self.skips_needs { &[] } else { &recipe.dependencies[..] };
        for (name, given) in needs.iter().filter_map(|it| it.split_first()) {
            let given: Vec<String> =
                given.iter().map(|it| self.evaluate(it, &parameters, &frame)).collect();
            let given: Vec<&str> = given.iter().map(String::as_str).collect();
            for needed in recipes.iter().filter(|it| it.name == *name) {
                reader.nested(&spot, &frame, |reader| self.run(reader, needed, &given, &frame));
            }
        }
        let own_folder = recipe
            .attributes
            .split_once("working-directory")
            .and_then(|(_, it)| it.split(['"', '\'']).nth(1));
        if !recipe.attributes.contains("no-cd") {
            frame.folder = reader.folder(self.folder, own_folder.unwrap_or("."));
        }
        for (name, value) in exported.iter().filter_map(|it| self.variables.get_key_value(it)) {
            frame.set(name, value);
        }
        for ((written, _), (name, value)) in recipe.parameters.iter().zip(&parameters) {
            if written.contains('$') {
                frame.set(name, value);
            }
        }
        let script = |bytes| {
            Script::verbatim(&recipe.source, bytes)
                .filled_between(["{{", "}}"], |it| Some(self.evaluate(it, &parameters, &frame)))
        };
        let (Some(first), Some(last)) = (recipe.lines.first(), recipe.lines.last()) else { return };
        let is_positional = *is_positional || recipe.attributes.contains("positional-arguments");
        let words = parameters.iter().filter(|_| is_positional).flat_map(|it| it.1.split(' '));
        let words: Vec<String> = words.filter(|it| !it.is_empty()).map(String::from).collect();
        let shebang = recipe.source.text[first.clone()].trim().strip_prefix("#!");
        if let Some(shell) = shebang.or(recipe.attributes.contains("script").then_some("sh -eu")) {
            return run_in_with(reader, shell, script(first.start..last.end), &words, &frame);
        }
        for lines in
            recipe.lines.split_inclusive(|line| !recipe.source.text[line.clone()].ends_with("\\\n"))
        {
            let bytes = lines[0].start..lines[lines.len() - 1].end;
            let written = &recipe.source.text[bytes.clone()];
            let prefix = written.len() - written.trim_start_matches([' ', '\t', '@', '-']).len();
            let mut frame = frame.clone();
            if written[..prefix].contains('-') {
                frame.forgive(
                    "a `-` tells just to ignore its failure",
                    &Spot::at(&recipe.source, bytes.clone()),
                );
            }
            let line = script(bytes.start + prefix..bytes.end);
            shell::run_with(reader, line, &words, *options, &frame);
        }
    }
}

impl Recipe {
    /// The names of its attributes that take no argument.
    fn marks(&self) -> impl Iterator<Item = &str> {
        self.attributes.split(['[', ']', ',']).map(str::trim)
    }

    fn is_for_some_systems(&self) -> bool {
        self.marks().any(|it| Os::named(it).is_some() || it == "unix" || it.ends_with("bsd"))
    }

    fn is_for(&self, os: Os) -> bool {
        self.marks().any(|it| Os::named(it) == Some(os) || it == "unix" && os != Os::Windows)
    }

    /// `@name a b='x': other (third a) && last`
    fn of(
        line: &str,
        source: &Arc<Source>,
        heading: Range<usize>,
        attributes: String,
    ) -> Option<Self> {
        let mut quote = None;
        let mut pieces = line.split_inclusive(|c: char| {
            quote = if quote == Some(c) {
                None
            } else {
                quote.or(matches!(c, '"' | '\'').then_some(c))
            };
            quote.is_none() && (c.is_whitespace() || ":()".contains(c))
        });
        let mut head = Vec::new();
        while !head.last().is_some_and(|it: &&str| it.ends_with(':')) {
            head.push(pieces.next()?);
        }
        let mut head = head
            .into_iter()
            .map(|it| it.trim_end_matches([':', ' ', '\t']))
            .filter(|it| !it.is_empty());
        let name = head.next()?.trim_start_matches('@').to_owned();
        let parameter = |word: &str| {
            word.split_once('=')
                .map_or((word.into(), None), |(name, default)| (name.into(), Some(default.into())))
        };
        let (mut dependencies, mut is_in_brackets) = (Vec::<Vec<String>>::new(), false);
        for piece in pieces.take_while(|it| !it.starts_with('#')) {
            let word = piece.trim_end_matches(|c: char| c.is_whitespace() || "()".contains(c));
            match dependencies.last_mut().filter(|_| is_in_brackets) {
                _ if word.is_empty() || word == "&&" => {}
                Some(open) => open.push(word.into()),
                None => dependencies.push(vec![word.into()]),
            }
            dependencies.extend(piece.ends_with('(').then(Vec::new));
            is_in_brackets = piece.ends_with('(') || is_in_brackets && !piece.ends_with(')');
        }
        Some(Self {
            name,
            parameters: head.map(parameter).collect(),
            dependencies,
            attributes,
            source: source.clone(),
            heading,
            lines: Vec::new(),
        })
    }
}
