//! What the scan saw, as wire data.

use goldpath_contract::native::{Coverage, Evidence, Grounds, Problem};
use goldpath_scan::{Inventory, Verdict};

pub fn grounds(verdict: &Verdict) -> Grounds {
    let evidence = |path: &str, line: u32, detail: &str| Evidence {
        path: path.into(),
        line,
        detail: detail.into(),
    };
    let evidence = match verdict.truth {
        Some(_) => verdict.found.iter().map(|it| evidence(&it.path, it.line, &it.text)).collect(),
        None => verdict
            .doubts
            .iter()
            .map(|it| evidence(&it.path, it.line.unwrap_or(1), &it.reason))
            .collect(),
    };
    Grounds { evidence, searched: verdict.searched.clone() }
}

/// Call this after the scan, since a problem shows only when its file is read.
pub fn coverage(inventory: &Inventory<'_>) -> Coverage {
    let problems = inventory.problems().into_iter();
    Coverage {
        problems: problems
            .map(|it| Problem { path: it.path, line: it.line, reason: it.reason })
            .collect(),
        links: inventory.links().into_iter().map(String::from).collect(),
        submodules: inventory.submodules().to_vec(),
    }
}
