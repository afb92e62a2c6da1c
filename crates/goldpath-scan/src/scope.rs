//! Which files a detector sees.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use goldpath_facts::{File, FileId, Inventory, LANGUAGES, Language, Package, PathIndex};
use goldpath_tree::{Role, paths};

use crate::detector::{Exception, Filter};
use crate::fault::{DetectorError, Flaw, Origin};
use crate::matching::expression::Expression;
use crate::matching::glob::Glob;

/// The filters of a detector and of all those around it.
#[derive(Clone, Default)]
pub struct Scope {
    filters: Vec<Arc<Narrowing>>,
    /// Each leaf asks this of many files.
    kinds: OnceLock<Kinds>,
}

/// Which files all the filters let through, whatever their place.
#[derive(Clone, Copy)]
struct Kinds {
    /// By role, for a file that is no sample and for one that is.
    roles: [[bool; 2]; ROLES.len()],
    /// In the order of [`LANGUAGES`].
    languages: [bool; LANGUAGES.len()],
    names_a_language: bool,
}

const ROLES: [Role; 5] = [Role::Product, Role::Test, Role::Generated, Role::Vendored, Role::Sample];

struct Narrowing {
    written: Filter,
    compiled: Selection,
}

impl Deref for Narrowing {
    type Target = Selection;

    fn deref(&self) -> &Selection {
        &self.compiled
    }
}

impl Scope {
    pub fn narrow(&mut self, filter: Filter, origin: &Origin) -> Result<(), DetectorError> {
        let compiled = Selection::compile(&filter, origin)?;
        self.filters.push(Arc::new(Narrowing { written: filter, compiled }));
        self.kinds.take();
        Ok(())
    }

    /// As they were written, the outermost first.
    pub fn filters(&self) -> Vec<&Filter> {
        self.filters.iter().map(|it| &it.written).collect()
    }

    pub fn is_unfiltered(&self) -> bool {
        self.filters.is_empty()
    }

    pub fn verify(&self) -> Result<(), DetectorError> {
        self.filters.iter().try_for_each(|filter| filter.verify())
    }

    fn kinds(&self) -> &Kinds {
        let has_role = |role, is_sample| {
            let mut named = self.filters.iter().filter(|it| !it.roles.is_empty()).peekable();
            match named.peek() {
                Some(_) => named.all(|filter| filter.has_role(role, is_sample)),
                None => role <= Role::Test,
            }
        };
        self.kinds.get_or_init(|| Kinds {
            roles: ROLES.map(|role| [false, true].map(|is_sample| has_role(role, is_sample))),
            languages: LANGUAGES.map(|l| self.filters.iter().all(|it| it.has_language(Some(l)))),
            names_a_language: self.filters.iter().any(|filter| !filter.languages.is_empty()),
        })
    }

    pub fn names_a_language(&self) -> bool {
        self.kinds().names_a_language
    }

    pub fn names_a_path(&self) -> bool {
        self.filters.iter().any(|filter| !filter.globs.is_empty())
    }

    pub fn languages(&self) -> impl Iterator<Item = &'static Language> {
        LANGUAGES.into_iter().zip(self.kinds().languages).filter_map(|(it, has)| has.then_some(it))
    }

    pub fn has_role(&self, role: Role, is_sample: bool) -> bool {
        self.kinds().roles[role as usize][usize::from(is_sample)]
    }

    /// The part of [`admitter`](Self::admitter) that is cheap and does not depend on the area.
    pub fn may_admit(&self, file: &File) -> bool {
        self.has_language_of(file) && self.has_role(file.role, file.is_sample)
    }

    /// Whether it may admit some file of this one's language and role, sample or not.
    pub fn may_admit_the_like(&self, file: &File) -> bool {
        self.has_language_of(file) && self.has_role(file.role, true)
    }

    fn has_language_of(&self, file: &File) -> bool {
        let kinds = self.kinds();
        !kinds.names_a_language || file.language.is_some_and(|it| kinds.languages[it.index()])
    }

    /// Of a block of the index, the files that `path` may name. It rules out most others.
    pub fn named_in(&self, index: &PathIndex, block: usize) -> u64 {
        let by_filter = self.filters.iter().filter(|it| !it.globs.is_empty()).map(|filter| {
            filter.globs.iter().fold(0, |found, glob| found | glob.candidates(index, block))
        });
        by_filter.fold(!0, |left, named| left & named)
    }

    /// A test of files, fastest when those of one folder come together. Globs with a `/` start at
    /// `base`, the folder of the area that is being judged.
    pub fn admitter(&self, inventory: &Inventory<'_>, base: &str) -> impl FnMut(FileId) -> bool {
        let (ignores_names, mut last) =
            (self.filters.iter().all(|filter| filter.ignores_names()), None::<(FileId, bool)>);
        let folder_admits = move |id| match ignores_names {
            true => self.admits_place(inventory, id, base),
            false => self.filters.iter().all(|filter| filter.admits_folder(inventory, id)),
        };
        move |id| {
            let is_in_reach = match last {
                _ if !self.may_admit(&inventory.files()[id]) => false,
                Some((other, answer)) if inventory.differ_only_in_name(id, other) => answer,
                _ => last.insert((id, folder_admits(id))).1,
            };
            is_in_reach
                && (ignores_names
                    || self.filters.iter().all(|it| it.admits_name(inventory, id, base)))
        }
    }

    /// Whether the file is in the right place, whatever its role and language.
    pub fn admits_place(&self, inventory: &Inventory<'_>, id: FileId, base: &str) -> bool {
        self.filters.iter().all(|filter| filter.admits_place(inventory, id, base))
    }

    /// For a step of CI, by the files on the way to it: each `path` names one, and no exception does.
    pub fn admits_way(&self, inventory: &Inventory<'_>, files: &[FileId]) -> bool {
        let names_one = |filter: &Selection| {
            files.iter().any(|&id| {
                filter.globs.iter().any(|glob| {
                    glob.matches(inventory.path_index(), id, &inventory.files()[id].path)
                })
            })
        };
        self.filters.iter().all(|it| {
            (it.globs.is_empty() || names_one(it)) && !it.exceptions.iter().any(names_one)
        })
    }

    /// For a command, by the packages that it works on: each `package` names one, and an exception leaves one over.
    pub fn admits_packages(
        &self,
        inventory: &Inventory<'_>,
        works_on: impl Fn(&Package) -> bool,
    ) -> bool {
        let packages = || inventory.packages().iter();
        self.filters.iter().all(|filter| {
            let is_excepted =
                |package: &Package| filter.exceptions.iter().any(|it| it.names_package(package));
            if filter.packages.is_empty()
                && filter.exceptions.iter().all(|it| it.packages.is_empty())
            {
                return true;
            }
            let is_wanted = |it: &Package| {
                (filter.packages.is_empty() || filter.names_package(it)) && !is_excepted(it)
            };
            filter.packages.is_empty() && !packages().any(|it| is_excepted(it) && works_on(it))
                || packages().any(|it| is_wanted(it) && works_on(it))
        })
    }

    /// Whether a folder that could not be listed may hold a file of this scope.
    pub fn may_reach_into(&self, folder: &str) -> bool {
        let may_reach = |filter: &Arc<Narrowing>| {
            filter.globs.is_empty() || filter.globs.iter().any(|glob| glob.may_reach_into(folder))
        };
        Role::of_folder(folder) <= Role::Test && self.filters.iter().all(may_reach)
    }
}

/// One filter, compiled.
struct Selection {
    globs: Vec<Glob>,
    roles: Vec<Role>,
    languages: Vec<&'static Language>,
    segments: Vec<String>,
    folder: Option<Expression>,
    packages: Vec<String>,
    exceptions: Vec<Selection>,
    origin: Origin,
}

impl Selection {
    fn compile(filter: &Filter, origin: &Origin) -> Result<Self, DetectorError> {
        let language = |name: &String| {
            let unknown = || Flaw::unknown("language", name, LANGUAGES.iter().map(|l| l.name));
            Language::named(name)
                .map(|_| LANGUAGES.into_iter().filter(|dialect| dialect.name == name).collect())
                .ok_or_else(unknown)
        };
        let exception = |(index, it): (usize, &Exception)| {
            Self::compile(&it.filter, &origin.below("except").below(index))
        };
        let invalid = |flaw| origin.invalid(flaw);
        let globs: Result<_, _> = filter.paths.iter().map(|glob| Glob::new(glob)).collect();
        let languages: Result<Vec<Vec<_>>, _> = filter.languages.iter().map(language).collect();
        let exceptions = filter.exceptions.iter().enumerate().map(exception);
        Ok(Self {
            globs: globs.map_err(invalid)?,
            roles: filter.roles.clone(),
            languages: languages.map_err(invalid)?.concat(),
            segments: filter.segments.clone(),
            folder: filter.folder.as_ref().map(|text| Expression::ignoring_case("folder", text)),
            packages: filter.packages.iter().map(|glob| glob.to_lowercase()).collect(),
            exceptions: exceptions.collect::<Result<_, _>>()?,
            origin: origin.clone(),
        })
    }

    fn verify(&self) -> Result<(), DetectorError> {
        let folder = self.folder.as_ref().map_or(Ok(()), Expression::verify);
        folder.map_err(|flaw| self.origin.invalid(flaw))?;
        self.exceptions.iter().try_for_each(Self::verify)
    }

    fn names_package(&self, package: &Package) -> bool {
        let names = [&package.name, &package.folder];
        self.packages.iter().any(|glob| {
            names.iter().any(|name| goldpath_tree::glob_matches(glob, &name.to_lowercase()))
        })
    }

    fn ignores_names(&self) -> bool {
        self.globs.is_empty() && self.exceptions.iter().all(Self::ignores_names)
    }

    /// What was installed or generated in a sample's folder is no sample.
    fn has_role(&self, role: Role, is_sample: bool) -> bool {
        self.roles.is_empty()
            || self.roles.contains(&role)
            || is_sample && role <= Role::Test && self.roles.contains(&Role::Sample)
    }

    fn has_language(&self, language: Option<&Language>) -> bool {
        self.languages.is_empty()
            || language.is_some_and(|l| self.languages.iter().any(|it| std::ptr::eq(*it, l)))
    }

    fn admits_place(&self, inventory: &Inventory<'_>, id: FileId, base: &str) -> bool {
        self.admits_name(inventory, id, base) && self.admits_folder(inventory, id)
    }

    /// By its globs and its exceptions.
    fn admits_name(&self, inventory: &Inventory<'_>, id: FileId, base: &str) -> bool {
        let file = &inventory.files()[id];
        let relative = || paths::below(base, &file.path).unwrap_or(&file.path);
        let names_it = |glob: &Glob| glob.matches(inventory.path_index(), id, relative());
        let is_excepted = |exception: &Self| {
            exception.has_role(file.role, file.is_sample)
                && exception.has_language(file.language)
                && exception.admits_place(inventory, id, base)
        };
        (self.globs.is_empty() || self.globs.iter().any(names_it))
            && !self.exceptions.iter().any(is_excepted)
    }

    /// By what a file shares with its like in the same folder.
    fn admits_folder(&self, inventory: &Inventory<'_>, id: FileId) -> bool {
        if self.segments.is_empty() && self.folder.is_none() && self.packages.is_empty() {
            return true;
        }
        let file = &inventory.files()[id];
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
        (self.segments.is_empty() || self.segments.iter().any(has_segment))
            && self.folder.as_ref().is_none_or(is_in_folder)
            && (self.packages.is_empty() || package.is_some_and(|it| self.names_package(it)))
    }
}
