//! Signals on their own, with no rule to judge them.

use std::collections::{BTreeMap, BTreeSet};

use goldpath_scan::{Area, DetectorError, Inventory, Verdict};

use crate::catalog::Catalog;
use crate::query::{Detail, Query, ask};

/// Decides every signal that a profile uses or an added catalog defines. Built-in helper signals are left out.
///
/// A profile's own signal is listed as `<profile>/<signal>` when its name also means something else.
pub fn inspect(
    catalog: &Catalog,
    inventory: &Inventory<'_>,
    detail: Detail,
) -> Result<BTreeMap<String, Verdict>, DetectorError> {
    let (profiles, shared_scope) = (catalog.profiles(), catalog.scope(None));
    let shared_names = shared_scope.names();
    let mut shared: BTreeSet<&str> = catalog.added_signal_names().collect();
    let mut queries = BTreeMap::new();
    for profile in catalog.every_version() {
        shared.extend(
            profile.signal_names().into_iter().filter(|name| !profile.signals.contains_key(*name)),
        );
    }
    for profile in &profiles {
        for signal in profile.signals.keys() {
            let owners = profiles.iter().filter(|other| other.signals.contains_key(signal)).count();
            let is_ambiguous = owners > 1 || shared_names.contains(signal.as_str());
            let key =
                if is_ambiguous { format!("{}/{signal}", profile.id) } else { signal.clone() };
            queries.insert(
                key,
                Query {
                    scope: catalog.scope(Some(profile)),
                    signal,
                    area: Area::Repository,
                    purpose: detail.expecting(true),
                },
            );
        }
    }
    for signal in shared {
        queries.insert(
            signal.into(),
            Query {
                scope: shared_scope,
                signal,
                area: Area::Repository,
                purpose: detail.expecting(true),
            },
        );
    }
    let (keys, queries): (Vec<_>, Vec<_>) = queries.into_iter().unzip();
    Ok(keys.into_iter().zip(ask(catalog, inventory, queries)?).collect())
}

/// Decides the shared signals with these names.
pub fn inspect_named(
    catalog: &Catalog,
    names: &[&str],
    inventory: &Inventory<'_>,
    detail: Detail,
) -> Result<BTreeMap<String, Verdict>, DetectorError> {
    let scope = catalog.scope(None);
    let verdicts = ask(
        catalog,
        inventory,
        names.iter().map(|signal| Query {
            scope,
            signal,
            area: Area::Repository,
            purpose: detail.expecting(true),
        }),
    )?;
    Ok(names.iter().map(ToString::to_string).zip(verdicts).collect())
}
