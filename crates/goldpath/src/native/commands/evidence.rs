//! What the scan saw, as wire data.

use goldpath_contract::native::{Coverage, Evidence, Grounds, Problem, Scope, Shortfall, Status};
use goldpath_scan::{Inventory, Verdict};
use goldpath_standard::{self as standard, Extent, Outcome};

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

pub fn status(status: standard::Status) -> Status {
    match status {
        standard::Status::Pass => Status::Pass,
        standard::Status::Fail => Status::Fail,
        standard::Status::Unknown => Status::Unknown,
        standard::Status::NotApplicable => Status::NotApplicable,
    }
}

pub fn scope(extent: Extent) -> Scope {
    match extent {
        Extent::Repository => Scope::Repository,
        Extent::SomePackage => Scope::SomePackage,
        Extent::EveryPackage => Scope::EveryPackage,
    }
}

pub fn shortfalls(outcome: &Outcome<'_>) -> Vec<Shortfall> {
    let shortfall = |part: &standard::Part| {
        let package = part.package.clone()?;
        Some(Shortfall {
            name: package.name,
            manifest: package.manifest,
            status: status(outcome.rule.status_of(&part.verdict)),
        })
    };
    outcome.shortfalls.iter().filter_map(shortfall).collect()
}
