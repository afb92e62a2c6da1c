//! The commands that cibuildwheel runs before it builds each wheel, and to test it.

use std::sync::Arc;

use goldpath_document::{Format, Node};

use super::script::run_in;
use crate::pipeline::call::Call;
use crate::pipeline::os::Os;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source};
use crate::pipeline::shell::absolute;

/// Each with its shell.
const PLATFORMS: [(&str, &str); 3] = [("linux", "sh"), ("macos", "sh"), ("windows", "cmd")];

struct Settings<'s> {
    call: &'s Call<'s>,
    file: Option<Arc<Source>>,
    package: String,
}

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let package = reader.folder(&call.frame.folder, call.operands.first().unwrap_or(&"."));
    let file = match call.arguments.values(&["--config-file"]).pop().filter(|it| !it.is_empty()) {
        Some(path) => {
            reader.find(&call.frame.folder, &path.replace("{package}", &absolute(&package)))
        }
        None => reader.find(&package, "pyproject.toml"),
    };
    let file = file.and_then(|id| reader.open_tasks(id, Some(Format::Toml), &call.frame));
    let settings = Settings { call, file, package };
    let chosen = call.arguments.values(&["--platform"]).pop().and_then(Os::named);
    // Without the settings that pick the wheels, the cells of a matrix share one walk.
    let mut frame = call.frame.clone();
    let picks = |name: &&str| {
        ["CIBW_BUILD", "CIBW_SKIP", "CIBW_ARCHS"].iter().any(|it| name.starts_with(it))
    };
    call.frame
        .environment
        .iter()
        .map(|it| it.0)
        .filter(picks)
        .for_each(|it| frame.environment.unset(it));
    for (platform, shell) in PLATFORMS {
        let is_it = |os| Os::named(platform) == Some(os);
        if !chosen.map_or_else(|| reader.may_run_on(is_it), is_it) {
            continue;
        }
        let scripts = |option| settings.scripts(option, platform);
        let skips_all = scripts("test-skip").first().is_some_and(|it| it.text.trim() == "*");
        let tests = if skips_all { Vec::new() } else { scripts("test-command") };
        let before = ["before-all", "before-build"].into_iter();
        let before = before.chain((!tests.is_empty()).then_some("before-test"));
        for script in before.flat_map(scripts).chain(tests) {
            run_in(reader, shell, script, &frame);
        }
    }
}

impl Settings<'_> {
    /// A variable comes before the file, whose overrides each hold for some of the wheels.
    fn scripts(&self, option: &str, platform: &str) -> Vec<Script> {
        let name = format!("CIBW_{option}").replace('-', "_");
        let names = [format!("{name}_{platform}"), name].map(|it| it.to_uppercase());
        if let Some(text) = names.iter().find_map(|it| self.call.frame.variable(it)) {
            let script = self.call.spot.standing_for(&self.filled(text));
            return Vec::from_iter((!text.is_empty()).then_some(script));
        }
        let Some(source) = &self.file else { return Vec::new() };
        let Some(table) = source.root().and_then(|it| it.at(&["tool", "cibuildwheel"])) else {
            return Vec::new();
        };
        let usual = table.at(&[platform, option]).or(table.get(option));
        let overrides = table.each("overrides").filter_map(|it| it.get(option));
        let script = |node: Node<'_>| {
            let text = Vec::from_iter(node.items().filter_map(Node::text)).join(" && ");
            (!text.is_empty()).then(|| Script::derived(source, node.range(), &self.filled(&text)))
        };
        usual.into_iter().chain(overrides).filter_map(script).collect()
    }

    fn filled(&self, text: &str) -> String {
        text.replace("{project}", &absolute(&self.call.frame.folder))
            .replace("{package}", &absolute(&self.package))
    }
}
