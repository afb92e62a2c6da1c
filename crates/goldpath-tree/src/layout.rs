//! The file and folder names by which a walk knows each package ecosystem.

use crate::paths;

pub struct Layout {
    /// Judges a path, or a name alone.
    pub is_manifest: fn(&str) -> bool,
    /// Folder names that hold installed dependencies wherever they are.
    pub installed_folders: &'static [&'static str],
    /// Folder names that hold build output when they are beside a manifest.
    pub output_folders: &'static [&'static str],
}

static LAYOUTS: [&Layout; 7] = [&CARGO, &GO, &GRADLE, &MAVEN, &NPM, &NUGET, &PYPI];

pub static CARGO: Layout = Layout {
    is_manifest: |path| paths::name(path) == "Cargo.toml",
    installed_folders: &[],
    output_folders: &["target"],
};

pub static GO: Layout = Layout {
    is_manifest: |path| paths::name(path) == "go.mod",
    installed_folders: &[],
    output_folders: &[],
};

pub static GRADLE: Layout = Layout {
    is_manifest: is_gradle_project,
    installed_folders: &[],
    output_folders: &["build", ".gradle"],
};

pub static MAVEN: Layout = Layout {
    is_manifest: |path| paths::name(path) == "pom.xml",
    installed_folders: &[],
    output_folders: &["target"],
};

pub static NPM: Layout = Layout {
    is_manifest: |path| paths::name(path).eq_ignore_ascii_case("package.json"),
    installed_folders: &["node_modules", "bower_components", "jspm_packages", ".yarn"],
    output_folders: &["dist", "coverage", ".next", ".nuxt", ".output", ".svelte-kit", ".turbo"],
};

pub static NUGET: Layout = Layout {
    is_manifest: |name| paths::has_extension(name, &["csproj", "fsproj", "vbproj"]),
    installed_folders: &[],
    output_folders: &["bin", "obj"],
};

pub static PYPI: Layout = Layout {
    is_manifest: |path| {
        let name = paths::name(path);
        PYTHON_PROJECT_FILES.contains(&name) || name == "Pipfile" || is_requirements(path)
    },
    installed_folders: &["site-packages", ".venv", ".tox", ".nox"],
    output_folders: &["dist", ".eggs"],
};

/// The first that a folder has stands for its package.
pub const PYTHON_PROJECT_FILES: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];

/// Large builds name each project's script after its folder.
fn is_gradle_project(path: &str) -> bool {
    let script = path.strip_suffix(".gradle").or(path.strip_suffix(".gradle.kts"));
    script.map(paths::name).is_some_and(|stem| {
        let holds_helpers = |folder| ["", "config", "gradle", "scripts", "src"].contains(&folder);
        let folder = paths::parent(path);
        stem == "build" || stem == paths::name(folder) && !folder.split('/').any(holds_helpers)
    })
}

fn is_requirements(path: &str) -> bool {
    let is_named_so = || {
        let stem = paths::stem(path);
        stem.starts_with("requirements")
            || stem.ends_with("requirements")
            || paths::name(paths::parent(path)) == "requirements"
    };
    (path.ends_with(".txt") || path.ends_with(".in")) && is_named_so()
}

pub(crate) fn holds_installed_dependencies(folder_name: &str) -> bool {
    LAYOUTS.iter().any(|layout| layout.installed_folders.contains(&folder_name))
}

/// A folder such as `bin` is build output only beside a manifest whose tools write there.
pub(crate) fn holds_build_output<'n>(
    folder_name: &str,
    files_beside: impl Iterator<Item = &'n str> + Clone,
) -> bool {
    let writers = LAYOUTS.iter().filter(|it| it.output_folders.contains(&folder_name));
    writers.into_iter().any(|layout| files_beside.clone().any(layout.is_manifest))
}
