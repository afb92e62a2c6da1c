//! Which package a setting in some folder is for.

use std::collections::{HashMap, HashSet};

use goldpath_tree::paths;

use super::definition::Runtime;
use super::model::{Place, Setting};
use crate::Inventory;

#[derive(Default)]
pub struct Homes {
    /// The folders of the packages that the runtime serves.
    packages: HashSet<String>,
    /// For the folder of a build's member, that of the build.
    builds: HashMap<String, String>,
    /// Each folder with builds in it or below, and the build's folder if there is only one.
    around_builds: HashMap<String, Option<String>>,
}

impl Homes {
    /// `settled` are the folders whose own files set a version.
    pub fn of(runtime: &Runtime, inventory: &Inventory<'_>, settled: &HashSet<&str>) -> Self {
        let served = inventory.packages().iter().filter(|it| runtime.serves(it.ecosystem()));
        let mut homes =
            Self { packages: served.map(|it| it.folder.clone()).collect(), ..Self::default() };
        for build in inventory.components().iter().filter(|it| runtime.serves(it.ecosystem.name)) {
            let members = build.members.iter().map(|&at| &inventory.packages()[at].folder);
            homes.builds.extend(members.map(|it| (it.clone(), build.folder.clone())));
            for folder in paths::upwards(&build.folder) {
                let only = homes.around_builds.entry(folder.to_owned());
                only.or_insert(Some(build.folder.clone())).take_if(|it| *it != build.folder);
            }
        }
        // Tooling that sets no version of its own goes with the build beside it.
        let is_home = |it: &String| homes.builds.contains_key(it) || settled.contains(it.as_str());
        homes.packages.retain(|it| homes.builds.is_empty() || is_home(it));
        // A manifest at the root that only brings tools does not keep the root's files from a build.
        if homes.only_build("").is_some_and(|it| !it.is_empty()) {
            homes.packages.remove("");
        }
        homes
    }

    fn package<'f>(&self, folder: &'f str) -> Option<&'f str> {
        paths::upwards(folder).find(|it| self.packages.contains(*it))
    }

    fn only_build(&self, folder: &str) -> Option<&str> {
        paths::upwards(folder).find_map(|it| self.around_builds.get(it))?.as_deref()
    }

    /// The folder of its package, or else of the only build nearby. Among several builds, a shipped
    /// image or a version file may be for any, and the rest serve them all.
    pub fn home<'f>(&'f self, setting: &'f Setting) -> &'f str {
        let folder = setting.folder.as_str();
        let serves_all = setting.place == Place::DevelopersImage || setting.place.is_job();
        let own = self.package(folder).or_else(|| self.only_build(folder));
        own.unwrap_or_else(|| if serves_all { self.reach(folder) } else { folder })
    }

    pub fn has_package(&self, folder: &str) -> bool {
        self.package(folder).or_else(|| self.only_build(folder)).is_some()
    }

    /// The nearest folder, from this one up, that holds code for it.
    pub fn reach<'f>(&self, folder: &'f str) -> &'f str {
        let has_builds = || paths::upwards(folder).find(|it| self.around_builds.contains_key(*it));
        self.package(folder).or_else(has_builds).unwrap_or(folder)
    }

    pub fn build_of(&self, package: &str) -> Option<&str> {
        self.builds.get(package).map(String::as_str)
    }
}
