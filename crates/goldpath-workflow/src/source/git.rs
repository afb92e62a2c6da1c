//! Fetches one folder of one commit through the user's own `git`, with its credentials and proxies.
//!
//! Nothing is checked out, so no filter or line-ending setting touches a byte.

use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::listing::{Entry, admit, assemble};
use super::{Files, SourceError};

/// `scheme://…`, or `user@host:path` as scp writes it.
pub(super) fn is_url(word: &str) -> bool {
    word.contains("://")
        || word.split_once(':').is_some_and(|(host, _)| host.contains('@') && !host.contains('/'))
}

/// Over HTTP a user name alone is often a token.
pub(super) fn has_credentials(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once("://") else { return false };
    let user = rest.split('/').next().and_then(|authority| authority.rsplit_once('@'));
    user.is_some_and(|(user, _)| user.contains(':') || scheme.starts_with("http"))
}

/// The commit's id, and the files below `path`. A relative `url` starts at `root`.
pub(super) fn fetch(
    root: &Path,
    url: &str,
    reference: &str,
    path: &str,
    name: &str,
) -> Result<(String, Files), SourceError> {
    let scratch =
        TempDir::new().map_err(|error| SourceError::Io("a temporary folder".into(), error))?;
    let git = |arguments: &[&str], input: &str| run(root, scratch.path(), arguments, input);
    git(&["init", "--quiet", "--bare", "--template="], "")?;
    git(
        &[
            "-c",
            "protocol.ext.allow=never",
            "fetch",
            "--quiet",
            "--no-tags",
            "--depth=1",
            "--",
            url,
            reference,
        ],
        "",
    )?;
    let commit =
        String::from_utf8_lossy(&git(&["rev-parse", "FETCH_HEAD^{commit}"], "")?).trim().to_owned();
    let listed = git(&["ls-tree", "-r", "-z", "--long", &format!("{commit}:{path}")], "")
        .map_err(|_| SourceError::Missing(name.into()))?;

    let (mut entries, mut ids) = (BTreeMap::new(), BTreeMap::new());
    for record in listed.split(|&byte| byte == 0).filter(|record| !record.is_empty()) {
        let text = String::from_utf8_lossy(record);
        let (details, file) = text.split_once('\t').unwrap_or_default();
        let ([mode, "blob", id, size], Ok(_)) =
            (&details.split_whitespace().collect::<Vec<_>>()[..], str::from_utf8(record))
        else {
            return Err(SourceError::Escapes(file.into()));
        };
        entries.insert(
            file.to_owned(),
            Entry {
                size: size.parse().unwrap_or(u64::MAX),
                executable: *mode == "100755",
                is_link: *mode == "120000",
            },
        );
        ids.insert(file.to_owned(), format!("{id}\n"));
    }
    admit(&entries, name)?;
    // With an empty format, each content stands between two line breaks.
    let batch = git(&["cat-file", "--batch="], &ids.into_values().collect::<String>())?;
    let mut rest = &batch[..];
    let content = |entry: &Entry| {
        let (framed, later) = rest.split_at_checked(entry.size as usize + 2)?;
        rest = later;
        Some(framed[1..framed.len() - 1].to_vec())
    };
    let contents = entries
        .values()
        .map(content)
        .collect::<Option<_>>()
        .ok_or_else(|| SourceError::Git("it gave fewer bytes than it listed".into()))?;
    Ok((commit, assemble(&entries, contents)?))
}

fn run(
    root: &Path,
    repository: &Path,
    arguments: &[&str],
    input: &str,
) -> Result<Vec<u8>, SourceError> {
    let output = (|| {
        // A file cannot fill up and stall both sides, as a pipe can.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut git = Command::new("git");
        // Inside a git hook, these name the user's own repository.
        for variable in
            ["GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"]
        {
            git.env_remove(variable);
        }
        git.current_dir(root)
            .env("GIT_DIR", repository)
            .args(arguments)
            .stdin(Stdio::from(stdin))
            .output()
    })();
    let output = output.map_err(|error| SourceError::Git(format!("it cannot be run: {error}")))?;
    let complaint =
        || String::from_utf8_lossy(&output.stderr).lines().take(2).collect::<Vec<_>>().join(" ");
    if output.status.success() { Ok(output.stdout) } else { Err(SourceError::Git(complaint())) }
}
