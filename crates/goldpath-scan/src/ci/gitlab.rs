//! GitLab CI.

use std::collections::BTreeSet;
use std::rc::Rc;

use goldpath_document::{Format, Node};
use goldpath_facts::FileId;
use goldpath_tree::is_affordable;

use super::{Opened, Reader, all_entries};

pub fn is_pipeline(path: &str) -> bool {
    matches!(path, ".gitlab-ci.yml" | ".gitlab-ci.yaml")
}

pub(super) fn read(reader: &mut Reader<'_>, id: FileId) {
    let mut files = Vec::new();
    include(reader, id, &mut files);
    let documents = || {
        files.iter().flat_map(|file| {
            file.root().into_iter().flat_map(Node::items).map(move |it| (file, it))
        })
    };
    // A job whose name starts with a dot runs only through `extends` or `!reference`.
    let values =
        documents().flat_map(|(_, root)| all_entries(root)).flat_map(|(_, value)| value.items());
    let named: BTreeSet<&str> = values.flat_map(Node::items).filter_map(Node::text).collect();
    for (file, root) in documents() {
        for (name, job) in
            root.entries().filter(|(name, _)| !name.starts_with('.') || named.contains(name))
        {
            let parts = job.entries().chain([(name, job)]);
            for (_, script) in
                parts.filter(|(key, _)| matches!(*key, "before_script" | "script" | "after_script"))
            {
                reader.scripts(script, file, "");
            }
        }
    }
}

fn include(reader: &mut Reader<'_>, id: FileId, files: &mut Vec<Rc<Opened>>) {
    reader.once(id, "", |reader| {
        let Some(file) = reader.open(id, Some(Format::Yaml)) else { return };
        files.push(file.clone());
        let includes =
            file.root().into_iter().flat_map(all_entries).filter(|(key, _)| *key == "include");
        for entry in includes.flat_map(|(_, entries)| entries.items()) {
            let local =
                entry.text().or(entry.text_of("local")).filter(|path| !path.contains("://"));
            let elsewhere =
                ["remote", "project", "component"].iter().find_map(|key| entry.text_of(key));
            if let Some(glob) = local.map(|path| path.trim_start_matches('/')) {
                if !is_affordable(glob) {
                    return reader.past_limit(
                        id,
                        format_args!("{} alternatives in a glob", crate::limits::GLOB_ALTERNATIVES),
                    );
                } else if !reader.spend(id, reader.inventory.files().len()) {
                    return;
                }
                let all = reader.inventory.files().iter().enumerate();
                for (id, _) in all.filter(|(_, file)| fast_glob::glob_match(glob, &file.path)) {
                    include(reader, id, files);
                }
            } else if let Some(template) = entry.text_of("template") {
                reader.uses(template, &file, entry.line());
            } else if let Some(name) = elsewhere.or(entry.text()) {
                reader.remote(name, &file, entry.line());
            }
        }
    });
}
