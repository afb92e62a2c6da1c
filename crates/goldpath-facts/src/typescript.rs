//! Which tsconfig compiles a file, and the options that are in effect after its `extends`.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::fast::RandomState;
use goldpath_document::{Format, Lines, Node, Site};
use goldpath_tree::{Problem, glob_matches, paths};

use crate::files::FileId;
use crate::inventory::Inventory;

/// How many files one configuration may extend, or one folder may reference.
const MOST_FILES: usize = 64;

/// The options that follow `strict` unless they are set.
const STRICT_FAMILY: [&str; 9] = [
    "alwaysStrict",
    "noImplicitAny",
    "noImplicitThis",
    "strictBindCallApply",
    "strictBuiltinIteratorReturn",
    "strictFunctionTypes",
    "strictNullChecks",
    "strictPropertyInitialization",
    "useUnknownInCatchVariables",
];

/// A value, and where it is written.
#[derive(Clone, Debug)]
pub struct Setting {
    pub value: String,
    pub path: String,
    pub site: Site,
    /// The source line.
    pub line: String,
}

/// Where an option's value comes from.
#[derive(Clone, Copy, Debug)]
pub enum CompilerOption<'c> {
    Set(&'c Setting),
    /// No file of the repository sets it, but this preset from elsewhere may.
    Preset(&'c Setting),
    Default,
}

/// A configuration, with all that it extends laid under it.
#[derive(Debug, Default)]
pub struct TsConfig {
    pub path: String,
    options: BTreeMap<String, Setting>,
    preset: Option<Setting>,
    /// Each of these three is a list of globs from the root.
    files: Option<Vec<String>>,
    include: Option<Vec<String>>,
    exclude: Option<Vec<String>>,
    references: Vec<FileId>,
}

impl TsConfig {
    pub fn option(&self, name: &str) -> CompilerOption<'_> {
        let strict = || self.options.get("strict").filter(|_| STRICT_FAMILY.contains(&name));
        match (self.options.get(name).or_else(strict), &self.preset) {
            (Some(setting), _) => CompilerOption::Set(setting),
            (None, Some(preset)) => CompilerOption::Preset(preset),
            (None, None) => CompilerOption::Default,
        }
    }

    /// Whether the compiler, without `--build`, finds nothing in it to check: it does not follow references.
    pub(crate) fn checks_nothing(&self, inventory: &Inventory<'_>) -> bool {
        let lists = [&self.files, &self.include].map(|it| it.as_ref().map(Vec::is_empty));
        let only_refers = !self.references.is_empty()
            && lists.contains(&Some(true))
            && !lists.contains(&Some(false));
        only_refers
            || self.options.get("noCheck").is_some_and(|it| it.value == "true")
            || self.takes_only_configurations(inventory)
    }

    /// As Vite's `tsconfig.node.json` does.
    fn takes_only_configurations(&self, inventory: &Inventory<'_>) -> bool {
        let is_one = |path: &str| paths::name(path).contains(".config.");
        let mut lists = self.files.iter().chain(&self.include).flatten();
        // This spares most projects the search of all files.
        if !lists.any(|it| is_one(it)) {
            return false;
        }
        let is_read = |path: &&str| !paths::has_extension(path, &["json"]) && self.compiles(path);
        inventory.paths().filter(is_read).all(is_one)
    }

    fn compiles(&self, path: &str) -> bool {
        let covers = |glob: &String| {
            paths::below(glob, path).is_some()
                || glob == path
                || glob.contains(['*', '?', '[', '{'])
                    && (glob_matches(glob, path) || glob_matches(&[glob, "/**"].concat(), path))
        };
        let lists = |globs: &Option<Vec<String>>| globs.iter().flatten().any(covers);
        let takes_its_folder = self.files.is_none()
            && self.include.is_none()
            && paths::below(paths::parent(&self.path), path).is_some();
        lists(&self.files) || (takes_its_folder || lists(&self.include)) && !lists(&self.exclude)
    }

    pub(crate) fn read(inventory: &Inventory<'_>, file: FileId) -> Result<Self, Problem> {
        let mut config = Self { path: inventory.files()[file].path.clone(), ..Self::default() };
        let mut room = MOST_FILES;
        config.apply(inventory, file, &mut room)?;
        Ok(config)
    }

    /// Lays a file over the files that it extends.
    fn apply(
        &mut self,
        inventory: &Inventory<'_>,
        file: FileId,
        room: &mut usize,
    ) -> Result<(), Problem> {
        let path = &inventory.files()[file].path;
        *room = room.checked_sub(1).ok_or_else(|| {
            let reason = format!("extends itself, or more than the limit of {MOST_FILES} files");
            inventory.note(Problem::new(&self.path, reason))
        })?;
        let (text, document) = inventory.parse(file, |text| {
            let json = if text.trim().is_empty() { "{}" } else { text };
            let document = inventory.document_in(file, json, Format::Jsonc);
            Ok((json.to_owned(), document.map_err(|error| Problem::malformed(path, &error))?))
        })?;
        let (root, folder, lines) = (document.root(), paths::parent(path), Lines::of(&text));
        let setting = |node: Node<'_>| Setting {
            value: node.text().map_or_else(|| node.value.to_string(), String::from),
            path: path.clone(),
            site: document.site(node),
            line: lines.text(node.line()).to_owned(),
        };
        if paths::stem(path) == "deno" {
            let (value, line) = ("deno".into(), "Deno's defaults".into());
            self.preset = Some(Setting { value, path: path.clone(), site: Site::WHOLE_FILE, line });
        }
        for base in root.each("extends") {
            match base.text().and_then(|name| extended(inventory, folder, name)) {
                Some(base) => self.apply(inventory, base, room)?,
                None => self.preset = Some(setting(base)),
            }
        }
        for (name, node) in root.get("compilerOptions").into_iter().flat_map(Node::entries) {
            match node.value.is_null() {
                true => self.options.remove(name),
                false => self.options.insert(name.to_owned(), setting(node)),
            };
        }
        let own_folder = paths::parent(&self.path);
        let from_the_root = |glob: &str| match glob.strip_prefix("${configDir}") {
            Some(rest) => paths::resolve(own_folder, rest.trim_start_matches('/')),
            None => paths::resolve(folder, glob),
        };
        for (key, globs) in [
            ("files", &mut self.files),
            ("include", &mut self.include),
            ("exclude", &mut self.exclude),
        ] {
            if let Some(list) = root.get(key) {
                *globs =
                    Some(list.items().filter_map(Node::text).filter_map(from_the_root).collect());
            }
        }
        // References are not inherited, and the outermost file is applied last.
        let references = root.each("references").filter_map(|it| it.text_of("path"));
        self.references = references.filter_map(|it| config_at(inventory, folder, it)).collect();
        Ok(())
    }
}

fn config_at(inventory: &Inventory<'_>, folder: &str, name: &str) -> Option<FileId> {
    let path = paths::resolve(folder, name)?;
    let names = [path.clone(), format!("{path}.json"), paths::child(&path, "tsconfig.json")];
    names.iter().find_map(|name| inventory.find(name))
}

/// The file that `extends` names, by its path or through a package of the repository.
fn extended(inventory: &Inventory<'_>, folder: &str, name: &str) -> Option<FileId> {
    let name = name.rsplit("node_modules/").next()?;
    if name.starts_with('.') {
        return config_at(inventory, folder, name);
    }
    let named = inventory.packages().iter().filter(|it| it.ecosystem() == "npm");
    named.filter(|it| !it.name.is_empty()).find_map(|package| {
        let inside = if package.name == name { "" } else { paths::below(&package.name, name)? };
        let manifest = inventory.document(package.file(), Format::Json).ok()?;
        let key = if inside.is_empty() { ".".into() } else { format!("./{inside}") };
        let exported = manifest.root().at(&["exports", &key]).and_then(Node::text);
        config_at(inventory, &package.folder, exported.unwrap_or(inside))
    })
}

type Configs = Arc<Vec<Result<Arc<TsConfig>, Problem>>>;

/// A repository's configurations, each folder's read once.
#[derive(Default)]
pub struct TsConfigs(Mutex<HashMap<String, Configs, RandomState>>);

impl TsConfigs {
    /// As an editor finds it: in the nearest folder with a configuration, the first that takes the file in.
    pub fn compiling(
        &self,
        inventory: &Inventory<'_>,
        path: &str,
    ) -> Result<Option<Arc<TsConfig>>, Problem> {
        let folders = paths::upwards(paths::parent(path));
        let nearest = folders.map(|it| self.in_folder(inventory, it)).find(|it| !it.is_empty());
        let mut configs = nearest.iter().flat_map(|it| it.iter());
        configs.find(|it| it.as_ref().ok().is_none_or(|it| it.compiles(path))).cloned().transpose()
    }

    fn in_folder(&self, inventory: &Inventory<'_>, folder: &str) -> Configs {
        let mut folders = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = folders.get(folder) {
            return Arc::clone(known);
        }
        folders.entry(folder.to_owned()).or_insert_with(|| read_folder(inventory, folder)).clone()
    }
}

/// The main configuration, those that it references, and then the others beside it.
fn read_folder(inventory: &Inventory<'_>, folder: &str) -> Configs {
    let named = |name: &str| inventory.find(&paths::child(folder, name));
    let main = ["tsconfig.json", "deno.json", "deno.jsonc"].into_iter().find_map(named);
    let (prefix, files) = (paths::child(folder, "tsconfig"), inventory.files());
    let others = (files.partition_point(|file| file.path < prefix)..files.len())
        .take_while(|&id| files[id].path.starts_with(&prefix))
        .filter(|&id| paths::parent(&files[id].path) == folder)
        .filter(|&id| paths::has_extension(&files[id].path, &["json"]));
    let mut pending: Vec<FileId> = main.into_iter().chain(others).collect();
    pending.reverse();
    let (mut seen, mut configs) = (Vec::new(), Vec::new());
    while let Some(file) = pending.pop().filter(|_| seen.len() < MOST_FILES) {
        if !seen.contains(&file) {
            seen.push(file);
            let config = TsConfig::read(inventory, file);
            pending.extend(config.iter().flat_map(|it| it.references.iter().rev()));
            configs.push(config.map(Arc::new));
        }
    }
    Arc::new(configs)
}
