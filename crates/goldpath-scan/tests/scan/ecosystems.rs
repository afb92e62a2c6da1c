//! What each kind of manifest declares, as `name@file:line`, with `~` before a development dependency.

use goldpath_scan::{DependencyKind, Inventory, MemoryTree};

use crate::support::{Files, judge};

#[track_caller]
fn assert_packages(files: Files, expected: &[&str]) {
    let as_saved_on_windows = files
        .iter()
        .map(|(path, text)| (*path, format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"))));
    for tree in [files.iter().copied().collect::<MemoryTree>(), as_saved_on_windows.collect()] {
        let inventory = Inventory::take(&tree);
        let described = inventory.packages().iter().map(|package| {
            let dependencies = package.dependencies.iter().map(|it| {
                let mark = if it.kind == DependencyKind::Development { "~" } else { "" };
                let file = if it.path == package.manifest { "" } else { &it.path };
                format!(" {mark}{}@{file}:{}", it.name, it.line)
            });
            let references = package.references.iter().map(|it| format!(" ->{}", it.target));
            format!("{}:{}", package.name, dependencies.chain(references).collect::<String>())
        });
        assert_eq!(described.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn cargo_members_inherit_from_a_workspace_that_is_no_package() {
    assert_packages(
        &[
            (
                "Cargo.toml",
                "[workspace.dependencies]\nunused = '1'\nweb = { package = 'axum' }\ncore = { path = 'core' }",
            ),
            (
                "api/Cargo.toml",
                "[package]\nname = 'api'\n[dependencies]\nweb.workspace = true\ncore.workspace = true\n[target.'cfg(unix)'.dev-dependencies]\nnix = '1'",
            ),
            ("core/Cargo.toml", "package.name = 'core'"),
        ],
        &["api: axum@:4 core@:5 ~nix@:7 ->core/Cargo.toml", "core:"],
    );
}

#[test]
fn npm_references_stay_inside_a_workspace() {
    let app =
        ("apps/web/package.json", r#"{"name": "web", "dependencies": {"ui": "1", "old": "1"}}"#);
    let others = [
        ("libs/old/package.json", r#"{"name": "old"}"#),
        ("libs/ui/package.json", r#"{"name": "ui"}"#),
    ];
    let expected = ["web: ui@:1 old@:1 ->libs/ui/package.json", "old:", "ui:", ":"];
    let npm = [("package.json", r#"{"workspaces": ["apps/*", "libs/*", "!libs/old"]}"#)];
    let pnpm = [("package.json", "{}"), ("pnpm-workspace.yaml", "packages: [apps/*, ./libs/ui]")];
    let documents = [pnpm[0], (pnpm[1].0, "packages: [apps/*]\n---\npackages: [./libs/ui]")];
    for root in [&npm[..], &pnpm, &documents] {
        assert_packages(&[&[app], &others[..], root].concat(), &expected);
    }
}

#[test]
fn go_leaves_out_indirect_and_replaced_modules() {
    let text = "module a.io/shop\nrequire b.io/one v1\nrequire (\n\tb.io/two/v2 v2\n\tb.io/far v1 // indirect\n)\nreplace (\n\tb.io/x v1 => ./x\n)\ntool b.io/lint";
    assert_packages(&[("go.mod", text)], &["a.io/shop: b.io/one@:2 b.io/two/v2@:4 ~b.io/lint@:10"]);
}

#[test]
fn python_joins_the_manifests_of_one_folder() {
    let pyproject = "[project]\nname = 'shop'\ndependencies = [\n  'Flask[async]>=3',\n]\noptional-dependencies = { pg = ['psycopg'], tests = ['pytest'] }\n[dependency-groups]\nlint = ['ruff', { include-group = 'a' }]\n[tool.poetry.dependencies]\npython = '3'\nhttpx = '1'";
    assert_packages(
        &[
            ("pyproject.toml", pyproject),
            (
                "requirements.txt",
                "-r other.txt\n# django\nredis==5\n    # via -r requirements.in\nsix==1\n    # via redis\ngit+https://a.example/b#egg=tool",
            ),
            ("docs/requirements.txt", "sphinx"),
            (
                "old/setup.py",
                "from setuptools import setup\nneeds = [\n  'a[x]',  # 'b'\n]\nsetup(name='old', install_requires=needs)",
            ),
            ("older/setup.cfg", "[options]\ninstall_requires =\n  shop\nzip_safe = no"),
            ("shop/setup.py", "def setup(): pass"),
        ],
        &[
            "old: a@:3",
            "older: shop@:3 ->pyproject.toml",
            "shop: Flask@:4 psycopg@:6 ~pytest@:6 ~ruff@:8 httpx@:11 redis@requirements.txt:3 tool@requirements.txt:7 ~sphinx@docs/requirements.txt:1",
        ],
    );
    assert_packages(&[("docs/requirements.txt", "mkdocs"), ("setup.cfg", "[flake8]")], &[]);
}

#[test]
fn maven_inherits_from_its_parent_but_not_what_is_only_managed() {
    let parent = "<project><groupId>s</groupId><artifactId>all</artifactId><properties><g>org.log</g></properties>
<dependencyManagement><dependencies><dependency><groupId>x</groupId><artifactId>managed</artifactId></dependency></dependencies></dependencyManagement>
<dependencies><dependency><groupId>${g}</groupId><artifactId>api</artifactId></dependency></dependencies></project>";
    let child = "<project><parent><groupId>s</groupId><artifactId>all</artifactId></parent><artifactId>web</artifactId>
<dependencies><dependency><groupId>j</groupId><artifactId>unit</artifactId><scope>test</scope></dependency></dependencies></project>";
    assert_packages(
        &[("pom.xml", parent), ("web/pom.xml", child)],
        &["s:all: org.log:api@:3", "s:web: ~s:all@:1 ~j:unit@:2 org.log:api@pom.xml:3"],
    );
}

#[test]
fn gradle_resolves_catalogs_conventions_and_subprojects() {
    let catalog = "[libraries]\nspring-web = { module = 'o.s:web', version.ref = 's' }\njson = 'c.f:json:2'\n[bundles]\nall = ['json']\n[plugins]\nboot = { id = 'o.s.boot' }";
    let script = "plugins {\n  alias(libs.plugins.boot)\n  id(\"house\")\n}\ndependencies {\n  // implementation(\"a:b:1\")\n  implementation(libs.spring.web) { exclude(group = \"a\") }\n  api(\n    libs.bundles.all)\n  implementation(projects.coreLib)\n}";
    assert_packages(
        &[
            ("gradle/libs.versions.toml", catalog),
            (
                "build.gradle",
                "subprojects {\n  dependencies { testImplementation group: 'j', name: 'unit' }\n}",
            ),
            ("api/build.gradle.kts", script),
            ("core-lib/build.gradle", "apply plugin: 'java'"),
            ("buildSrc/src/main/groovy/house.gradle", "plugins { id 'jacoco' }"),
        ],
        &[
            "api: ~o.s.boot@:2 ~house@:3 o.s:web@:7 c.f:json@:8 coreLib@:10 ~j:unit@build.gradle:2 ~jacoco@buildSrc/src/main/groovy/house.gradle:1 ->core-lib/build.gradle",
            ":",
            "core-lib: ~j:unit@build.gradle:2 ~java@:1",
        ],
    );
}

#[test]
fn gradle_follows_applied_scripts_and_reads_lists() {
    assert_packages(
        &[
            ("build.gradle", "apply from: 'gradle/all.gradle'"),
            (
                "gradle/all.gradle",
                "dependencies { api 'a:root' }\nsubprojects { dependencies { api 'a:below' } }",
            ),
            ("gradle/web.gradle", "apply from: 'web.gradle'\ndependencies { api 'a:web' }"),
            (
                "shop/shop.gradle",
                "apply from: \"$rootDir/gradle/web.gradle\"\ndependencies {\n  api 'a:one',\n    'a:two:2'\n}",
            ),
        ],
        &[
            ": a:root@gradle/all.gradle:1",
            "shop: a:one@:3 a:two@:3 a:below@gradle/all.gradle:2 a:web@gradle/web.gradle:2",
        ],
    );
}

#[test]
fn gradle_blocks_reach_the_projects_that_they_choose() {
    let root = "def pair = [\n  project(':a'),\n  project(':b')\n]\nconfigure(pair) { dependencies { api 'x:pair' } }\nproject(':c') { dependencies { if (fast) { api 'x:c' } } }\nconfigure(subprojects.findAll { it.name != 'd' }) {\n  dependencies { api 'x:most' }\n}\nconfigure(allprojects) { dependencies { api 'x:all' } }\nproject(':bare') { dependencies { api 'x:bare' } }";
    assert_packages(
        &[
            ("build.gradle", root),
            ("a/build.gradle", ""),
            ("b/build.gradle", ""),
            ("c/build.gradle", ""),
        ],
        &[
            "a: x:pair@build.gradle:5 x:most@build.gradle:8 x:all@build.gradle:10",
            "b: x:pair@build.gradle:5 x:most@build.gradle:8 x:all@build.gradle:10",
            ": x:all@:10 x:bare@:11",
            "c: x:c@build.gradle:6 x:most@build.gradle:8 x:all@build.gradle:10",
        ],
    );
}

#[test]
fn gradle_finds_modules_in_variables_and_projects_that_settings_move() {
    let script = "dependencies {\n  api(libraries.json)\n  api deps['db-pool']\n  api Libs.Spring.web, project(':store')\n  api project(':shop-core')\n}";
    assert_packages(
        &[
            ("settings.gradle", "project(':store').projectDir = \"$rootDir/libs/data\" as File"),
            (
                "gradle/all.gradle",
                "libraries.json = 'c.f:json:2'\next.deps = [\n'db-pool': 'c.z:pool']",
            ),
            (
                "buildSrc/src/main/kotlin/Libs.kt",
                "object Ktor { val web = \"io.ktor:web\" }\nobject Spring { val web = \"o.spring:web\" }",
            ),
            ("api/build.gradle", script),
            ("libs/core/build.gradle", ""),
            ("libs/data/build.gradle", ""),
        ],
        &[
            "api: c.f:json@:2 c.z:pool@:3 o.spring:web@:4 :store@:4 :shop-core@:5 ->libs/data/build.gradle ->libs/core/build.gradle",
            "core:",
            "data:",
        ],
    );
}

#[test]
fn names_compare_as_their_ecosystem_compares_them() {
    let cases = [
        ("Zope.Interface", "requirements.txt", "zope_interface", true),
        ("serde-json", "Cargo.toml", "package.name = 'a'\ndependencies.serde_json = '1'", true),
        ("b.io/chi", "go.mod", "require b.io/chi/v5 v5", true),
        ("JSONStream", "package.json", r#"{"dependencies": {"jsonstream": "1"}}"#, false),
    ];
    for (name, path, text, expected) in cases {
        assert_eq!(
            judge(&format!("{{dependency: {name}}}"), &[(path, text)]).truth,
            Some(expected),
            "{name}"
        );
    }
}

#[test]
fn requirements_that_are_computed_are_unknown() {
    let files = [("setup.py", "import setuptools\nsetuptools.setup(install_requires=load())")];
    assert_eq!(judge("{dependency: flask}", &files).truth, None);
}
