use crate::support::{Folder, Run, assert_has, by_id, text};

fn status(project: &Folder, words: &[&str], variable: &str, rule: &str) -> String {
    let mut command = project.command(&[&["check", "--json"], words].concat());
    let report = Run::of(command.env("GOLDPATH_TODAY", variable)).json();
    text(&by_id(&report["data"]["rules"], rule)["status"]).to_owned()
}

#[test]
fn the_flag_or_else_the_variable_fixes_the_day() {
    let waiver = "[[waivers]]\nrule = 'runtime.supported'\nreason = 'Soon'\nexpires = 2027-06-01";
    let project = Folder::of(&[(".nvmrc", "22"), ("goldpath.toml", waiver)]);
    let on = |words: &[&str], variable| status(&project, words, variable, "runtime.supported");
    assert_eq!(on(&[], "2027-04-30"), "pass");
    assert_eq!(on(&[], "2027-05-01"), "waived");
    assert_eq!(on(&["--today", "2027-06-02"], "2027-04-30"), "fail");
    let refused = Run::of(project.command(&["check", "--json"]).env("GOLDPATH_TODAY", "soon"));
    assert_has(text(&refused.envelope(2)["error"]["message"]), "GOLDPATH_TODAY");
}

#[test]
fn a_catalog_replaces_support_dates() {
    let dates = "format: 1\nsupport: {node: {compiled: 2026-01-01, sources: Ours, ends: {'16': 2030-01-01}}}";
    let (project, catalog) =
        (Folder::of(&[(".nvmrc", "16")]), Folder::of(&[("signals/a.yaml", dates)]));
    let with = |words: &[&str]| status(&project, words, "2026-12-26", "runtime.supported");
    assert_eq!([with(&[]), with(&["--catalog", catalog.path()])], ["fail", "pass"]);
}

#[test]
fn a_rule_means_the_same_in_every_profile_and_a_released_one_keeps_its_dates() {
    let api = r#"<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup></Project>"#;
    let project = Folder::of(&[("Api.csproj", api)]);
    let of = |profile, rule| status(&project, &[profile], "2026-12-26", rule);
    assert_eq!(of("repository-baseline", "runtime.supported"), "fail");
    assert_eq!(of("dotnet-service", "dotnet.runtime-version"), "fail");
    assert_eq!(of("dotnet-service", "runtime.supported"), "fail");
    assert_eq!(of("dotnet-service@1.0.0", "dotnet.runtime-version"), "pass");
}

#[test]
fn a_version_that_moves_is_the_release_of_the_day_while_that_is_known() {
    let on = |day, version, command: &str, image| {
        let set_up = format!("{{uses: actions/setup-node@v6, with: {{node-version: {version}}}}}");
        let workflow = format!("on: push\njobs: {{a: {{steps: [{set_up}, {{run: {command}}}]}}}}");
        let project = Folder::of(&[(".github/workflows/ci.yml", &workflow), ("Dockerfile", image)]);
        status(&project, &[], day, "runtime.consistent")
    };
    assert_eq!(on("2026-12-26", "lts/*", "vitest", "FROM node:26"), "pass");
    assert_eq!(on("2026-12-26", "lts/*", "vitest", "FROM node:22"), "fail");
    assert_eq!(on("2026-12-26", "lts/*", "eslint", "FROM node:22"), "pass");
    assert_eq!(on("2027-12-26", "lts/*", "vitest", "FROM node:26"), "unknown");
    assert_eq!(on("2027-12-26", "latest", "vitest", "FROM node:alpine"), "pass");
    assert_eq!(on("2027-12-26", "latest", "vitest", "FROM node:lts"), "unknown");
}
