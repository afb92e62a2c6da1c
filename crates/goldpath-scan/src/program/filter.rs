//! Which files a detector sees.

use std::sync::Arc;

use goldpath_facts::{File, FileId, Inventory, LANGUAGES, Language};
use goldpath_tree::{Role, paths};

use super::{DetectorError, Expression, Flaw, Origin};
use crate::{Detector, probe};

/// The filters of a detector and of all those around it.
#[derive(Clone, Default)]
pub struct Scope(Vec<Arc<Filter>>);

impl Scope {
    pub(super) fn narrow(&mut self, filter: Arc<Filter>) {
        self.0.push(filter);
    }

    pub(super) fn is_unfiltered(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn verify(&self) -> Result<(), DetectorError> {
        self.0.iter().try_for_each(|filter| filter.verify())
    }

    pub fn names_a_language(&self) -> bool {
        self.0.iter().any(|filter| !filter.languages.is_empty())
    }

    pub fn names_a_path(&self) -> bool {
        self.0.iter().any(|filter| !filter.globs.is_empty())
    }

    pub fn languages(&self) -> impl Iterator<Item = &'static Language> {
        LANGUAGES.iter().copied().filter(|&l| self.0.iter().all(|f| f.has_language(Some(l))))
    }

    pub fn has_role(&self, role: Role) -> bool {
        let mut named = self.0.iter().filter(|filter| !filter.roles.is_empty()).peekable();
        match named.peek() {
            Some(_) => named.all(|filter| filter.roles.contains(&role)),
            None => role <= Role::Test,
        }
    }

    /// The part of [`admitter`](Self::admitter) that is cheap and does not depend on the area.
    pub fn may_admit(&self, file: &File) -> bool {
        self.0.iter().all(|filter| filter.has_language(file.language)) && self.has_role(file.role)
    }

    /// A test of files, fastest when those of one folder come together. Globs with a `/` start at
    /// `base`, the folder of the area that is being judged.
    pub fn admitter(&self, inventory: &Inventory<'_>, base: &str) -> impl FnMut(FileId) -> bool {
        let (ignores_names, mut last) =
            (self.0.iter().all(|filter| filter.ignores_names()), None::<(FileId, bool)>);
        move |id| match last {
            _ if !self.may_admit(&inventory.files()[id]) => false,
            Some((other, answer)) if ignores_names && inventory.differ_only_in_name(id, other) => {
                answer
            }
            _ => last.insert((id, self.admits_place(inventory, id, base))).1,
        }
    }

    /// Whether the file is in the right place, whatever its role and language.
    pub fn admits_place(&self, inventory: &Inventory<'_>, id: FileId, base: &str) -> bool {
        self.0.iter().all(|filter| filter.admits_place(inventory, id, base))
    }

    /// Whether a folder that could not be listed may hold a file of this scope.
    pub fn may_reach_into(&self, folder: &str) -> bool {
        let may_reach = |filter: &Arc<Filter>| {
            filter.globs.is_empty() || filter.globs.iter().any(|glob| glob.may_reach_into(folder))
        };
        Role::of_folder(folder) <= Role::Test && self.0.iter().all(may_reach)
    }
}

pub(super) struct Filter {
    globs: Vec<Glob>,
    roles: Vec<Role>,
    languages: Vec<&'static Language>,
    segments: Vec<String>,
    folder: Option<Expression>,
    packages: Vec<String>,
    exceptions: Vec<Filter>,
    origin: Origin,
}

impl Filter {
    /// `None` when the detector has no filter.
    pub fn compile(detector: &Detector, origin: &Origin) -> Result<Option<Self>, DetectorError> {
        let lists = [&detector.path, &detector.language, &detector.segment, &detector.package];
        let has_none = lists.iter().all(|list| list.is_empty())
            && detector.role.is_empty()
            && detector.folder.is_none()
            && detector.except.is_empty();
        if has_none {
            return Ok(None);
        }
        let language = |name: &String| {
            let unknown = || Flaw::unknown("language", name, LANGUAGES.iter().map(|l| l.name));
            Language::named(name)
                .map(|_| LANGUAGES.into_iter().filter(|dialect| dialect.name == name).collect())
                .ok_or_else(unknown)
        };
        let exception = |(index, except): (usize, &Detector)| {
            let origin = origin.below("except").below(index);
            let filter = Self::compile(except, &origin)?;
            let filter = filter.filter(|_| matches!(probe::test_key(except), Ok(None)));
            filter.ok_or_else(|| origin.invalid(Flaw::whole("`except` takes filters and no test")))
        };
        let invalid = |flaw| origin.invalid(flaw);
        Ok(Some(Self {
            globs: detector
                .path
                .iter()
                .map(|g| Glob::new(g))
                .collect::<Result<_, _>>()
                .map_err(invalid)?,
            roles: detector.role.to_vec(),
            languages: detector
                .language
                .iter()
                .map(language)
                .collect::<Result<Vec<Vec<_>>, _>>()
                .map_err(invalid)?
                .concat(),
            segments: detector.segment.to_vec(),
            folder: detector.folder.as_ref().map(|text| Expression::ignoring_case("folder", text)),
            packages: detector.package.iter().map(|glob| glob.to_lowercase()).collect(),
            exceptions: detector
                .except
                .iter()
                .enumerate()
                .map(exception)
                .collect::<Result<_, _>>()?,
            origin: origin.clone(),
        }))
    }

    fn verify(&self) -> Result<(), DetectorError> {
        let folder = self.folder.as_ref().map_or(Ok(()), Expression::verify);
        folder.map_err(|flaw| self.origin.invalid(flaw))?;
        self.exceptions.iter().try_for_each(Self::verify)
    }

    fn ignores_names(&self) -> bool {
        self.globs.is_empty() && self.exceptions.iter().all(Self::ignores_names)
    }

    fn has_language(&self, language: Option<&Language>) -> bool {
        self.languages.is_empty()
            || language.is_some_and(|l| self.languages.iter().any(|it| std::ptr::eq(*it, l)))
    }

    fn admits_place(&self, inventory: &Inventory<'_>, id: FileId, base: &str) -> bool {
        let file = &inventory.files()[id];
        let relative = paths::below(base, &file.path).unwrap_or(&file.path);
        if !self.globs.is_empty() && !self.globs.iter().any(|glob| glob.matches(relative)) {
            return false;
        }
        let folder = paths::parent(&file.path);
        let package = inventory.package_of(id).map(|(_, package)| package);
        // A web app's `package.json` at the root does not name the C# code below it.
        let builder =
            package.filter(|p| file.language.is_none_or(|language| p.kind().builds(language)));
        let project = builder.map(|package| package.name.as_str());
        let has_segment = |segment: &String| {
            folder.split('/').chain(project).any(|name| paths::has_segment(name, segment))
        };
        let is_in_folder = |expression: &Expression| {
            [folder]
                .into_iter()
                .chain(project)
                .any(|name| expression.is_match(&["/", name, "/"].concat()))
        };
        let is_in_package = |glob: &String| {
            let names = package.into_iter().flat_map(|package| [&package.name, &package.folder]);
            names.into_iter().any(|name| goldpath_tree::glob_matches(glob, &name.to_lowercase()))
        };
        let is_excepted = |exception: &Self| {
            (exception.roles.is_empty() || exception.roles.contains(&file.role))
                && exception.has_language(file.language)
                && exception.admits_place(inventory, id, base)
        };
        (self.segments.is_empty() || self.segments.iter().any(has_segment))
            && self.folder.as_ref().is_none_or(is_in_folder)
            && (self.packages.is_empty() || self.packages.iter().any(is_in_package))
            && !self.exceptions.iter().any(is_excepted)
    }
}

/// A glob in lower case, with the literal ends that reject most paths at once.
struct Glob {
    pattern: String,
    is_for_names: bool,
    head: usize,
    /// A match ends with one of these.
    tails: Vec<String>,
}

impl Glob {
    const SPECIAL: [char; 8] = ['*', '?', '[', ']', '{', '}', '\\', '!'];

    fn new(written: &str) -> Result<Self, Flaw> {
        let mut pattern =
            written.trim_start_matches("./").trim_start_matches('/').to_ascii_lowercase();
        if pattern.ends_with('/') {
            pattern += "**";
        }
        let invalid =
            |error| Flaw::at("path", format!("the glob `{written}` does not parse: {error}"));
        fast_glob::validate(&pattern).map_err(invalid)?;
        if !goldpath_tree::is_affordable(&pattern) {
            return Err(Flaw::at(
                "path",
                "this glob has too many `{a,b}` combinations; write a list",
            ));
        }
        let head = pattern.find(Self::SPECIAL).unwrap_or(pattern.len());
        // `**/x` also matches `x`, so a slash is no part of the literal end.
        let literal_end = |text: &str| {
            text.rsplit(|c| c == '/' || Self::SPECIAL.contains(&c)).next().map(String::from)
        };
        let last_group = pattern.strip_suffix('}').and_then(|it| it.rsplit_once('{'));
        let tails = match last_group.filter(|_| !pattern.contains(['\\', '['])) {
            Some((_, choices)) if !choices.contains('}') => {
                choices.split(',').filter_map(literal_end).collect()
            }
            _ => Vec::from_iter(literal_end(&pattern)),
        };
        Ok(Self { is_for_names: !written.contains('/'), head, tails, pattern })
    }

    fn matches(&self, path: &str) -> bool {
        let ends_so = |tail: &String| {
            path.as_bytes()[path.len().saturating_sub(tail.len())..]
                .eq_ignore_ascii_case(tail.as_bytes())
        };
        self.tails.iter().any(ends_so) && {
            let subject = if self.is_for_names { paths::name(path) } else { path }.as_bytes();
            subject.get(..self.head).is_some_and(|head| {
                head.eq_ignore_ascii_case(&self.pattern.as_bytes()[..self.head])
            }) && fast_glob::glob_match(&self.pattern, subject.to_ascii_lowercase())
        }
    }

    fn may_reach_into(&self, folder: &str) -> bool {
        let (folder, head) = (folder.to_ascii_lowercase() + "/", &self.pattern[..self.head]);
        let is_deep_enough = self.pattern.contains("**")
            || self.pattern.matches('/').count() >= folder.matches('/').count();
        self.is_for_names
            || is_deep_enough && (folder.starts_with(head) || head.starts_with(&folder))
    }
}
