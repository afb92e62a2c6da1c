//! The images in the settings of Terraform, Nomad, Quadlet, Fly, cross and Docker actions.

use std::sync::LazyLock;

use goldpath_document::{Lines, Site};
use goldpath_tree::paths;
use regex::Regex;

use super::image::{Image, ImageSource};
use crate::lexing::fixed_regex;

pub(super) fn may_be(path: &str) -> bool {
    paths::has_extension(path, &["tf", "nomad", "container"])
        || matches!(paths::name(path), "Cross.toml" | "fly.toml" | "action.yml" | "action.yaml")
}

/// Only those with a tag or a scheme, since the disks of virtual machines are images too.
pub(super) fn read(text: &str) -> Vec<Image> {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        let (name, tag) = ("[a-z0-9][a-z0-9._/-]*", "[0-9A-Za-z._:@-]+");
        let value = format!(r#"(?:= *["']?({name}[:@]{tag})|: *["']?docker://({name}(?:{tag})?))"#);
        fixed_regex(&format!(r#"(?m)^[ \t]*[Ii]mage *{value}(?:["' \r]|$)"#))
    });
    if !["mage =", "mage  ", "mage=", "docker://"].iter().any(|mark| text.contains(mark)) {
        return Vec::new();
    }
    let lines = Lines::of(text);
    let values = SETTING.captures_iter(text).filter_map(|it| it.get(1).or(it.get(2)));
    let image = |value: regex::Match<'_>| {
        Image::pulled(value.as_str(), ImageSource::Platform, Site::in_text(&lines, value.range()))
    };
    values.map(image).collect()
}
