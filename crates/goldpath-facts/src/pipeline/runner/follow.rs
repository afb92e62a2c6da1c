//! Which reader each kind of call goes to.

use super::{
    bake, build, cargo, cargo_make, cibuildwheel, compose, earthly, foreign, image, invoke, just,
    lefthook, make, nox, package_scripts, plugin_build, pre_commit, script, taskfile, toml_tasks,
    tox, trunk, workspace,
};
use crate::pipeline::call::Call;
use crate::pipeline::reader::Reader;
use crate::pipeline::shell::{self, Options};
use crate::tool::Follow;

pub fn follow(reader: &mut Reader<'_>, follow: Follow, call: &Call<'_>) {
    match follow {
        Follow::Command => package_scripts::launch_in_packages(reader, call),
        Follow::Commands => {
            for line in &call.operands {
                // `concurrently npm:lint` is short for `npm run lint`.
                let short = line
                    .split_once(':')
                    .filter(|(tool, _)| ["npm", "pnpm", "yarn", "bun"].contains(tool));
                let line = short.map_or(line.to_string(), |(_, scripts)| {
                    package_scripts::line_for(reader, call, scripts)
                });
                if shell::parses(reader, &line) {
                    shell::run(reader, call.spot.standing_for(&line), Options::PLAIN, &call.frame);
                }
            }
        }
        Follow::Shell => script::run_shell(reader, call),
        Follow::Script => script::run_interpreter(reader, call),
        Follow::Program => {
            let is_read = match call.tool {
                "invoke" => invoke::run(reader, call),
                "gulp" | "grunt" => plugin_build::run(reader, call),
                "rake" => foreign::run_own_file(reader, call, "Rakefile"),
                "tilt" => foreign::run_own_file(reader, call, "Tiltfile"),
                "fastlane" => foreign::run_own_file(reader, call, "fastlane/Fastfile"),
                _ => false,
            };
            if !is_read {
                build::run(reader, call);
            }
        }
        Follow::PackageScript => drop(package_scripts::run_first(reader, call)),
        Follow::PackageScriptOrCommand => {
            if !package_scripts::run_first(reader, call) {
                package_scripts::launch_in_packages(reader, call);
            }
        }
        Follow::PackageScripts => package_scripts::run_each(reader, call),
        Follow::WorkspaceTasks => workspace::run(reader, call),
        Follow::CargoAlias => cargo::run_alias(reader, call),
        Follow::CargoMake => cargo_make::run(reader, call),
        Follow::Make => make::run(reader, call),
        Follow::Just => just::run(reader, call),
        Follow::Taskfile => taskfile::run(reader, call),
        Follow::Tox => tox::run(reader, call),
        Follow::Nox => nox::run(reader, call),
        Follow::Cibuildwheel => cibuildwheel::run(reader, call),
        Follow::TomlTask => toml_tasks::run(reader, call),
        Follow::PreCommit => pre_commit::run(reader, call),
        Follow::Lefthook => lefthook::run(reader, call),
        Follow::Trunk => trunk::run(reader, call),
        Follow::Image => image::build(reader, call),
        Follow::Earthfile => earthly::run(reader, call),
        Follow::Bake => bake::run(reader, call),
        Follow::Container => image::run_container(reader, call),
        Follow::Compose => compose::run(reader, call),
    }
}
