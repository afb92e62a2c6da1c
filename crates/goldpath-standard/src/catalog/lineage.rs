//! Resolves `extends` across the added catalogs and the built-in one.

use std::collections::BTreeMap;

use goldpath_document::nearest;

use super::{Catalog, CatalogError, builtin};
use crate::profile::{Draft, Mistake, Profile};

const MOST_GENERATIONS: usize = 16;
/// Parents that share ancestors repeat them in the digest, which could otherwise grow without bound.
const MOST_ANCESTORS: usize = 256;

/// Every profile that is added, or that is built in and extends a replaced one.
pub(super) fn resolve(catalog: &Catalog) -> Result<BTreeMap<String, Profile>, CatalogError> {
    let mut resolver = Resolver { catalog, resolved: BTreeMap::new(), ancestors: BTreeMap::new() };
    let replaces_a_built_in = builtin::profile_ids().any(|id| catalog.drafts.contains_key(id));
    let built_in = builtin::profile_ids().filter(|_| replaces_a_built_in).map(String::from);
    for id in catalog.drafts.keys().cloned().chain(built_in) {
        resolver.resolve(&mut vec![id])?;
    }
    Ok(resolver.resolved)
}

struct Resolver<'c> {
    catalog: &'c Catalog,
    resolved: BTreeMap<String, Profile>,
    ancestors: BTreeMap<String, usize>,
}

impl Resolver<'_> {
    /// Resolves the last of `chain`, in which each profile extends the next.
    fn resolve(&mut self, chain: &mut Vec<String>) -> Result<(), CatalogError> {
        let id = chain.last().cloned().unwrap_or_default();
        let Some(draft) = self.draft(&id).filter(|_| !self.resolved.contains_key(&id)) else {
            return Ok(());
        };
        let mut ancestors = 0;
        for (index, parent) in draft.own.extends.iter().enumerate() {
            let at = |message| Mistake::at(format!("/extends/{index}"), message);
            if chain.contains(parent) {
                let message = format!(
                    "profiles extend each other in a cycle: {} → {parent}",
                    chain.join(" → ")
                );
                return Err(self.locate(chain, at(message)));
            } else if self.draft(parent).is_none() {
                let known = builtin::profile_ids()
                    .map(|id| id as &str)
                    .chain(self.catalog.drafts.keys().map(String::as_str));
                let suggestion = nearest(parent, known).map(String::from);
                return Err(self.locate(
                    chain,
                    Mistake { suggestion, ..at(format!("there is no profile `{parent}`")) },
                ));
            } else if chain.len() > MOST_GENERATIONS {
                return Err(self.locate(
                    chain,
                    at(format!("`extends` goes more than {MOST_GENERATIONS} profiles deep")),
                ));
            }
            chain.push(parent.clone());
            self.resolve(chain)?;
            chain.pop();
            ancestors += 1 + self.ancestors[parent];
            if ancestors > MOST_ANCESTORS {
                return Err(self.locate(
                    chain,
                    at(format!("a profile may have at most {MOST_ANCESTORS} ancestors")),
                ));
            }
        }
        let parents: Vec<_> =
            draft.own.extends.iter().map(|parent| &self.resolved[parent]).collect();
        let profile = draft.resolve(&parents).map_err(|mistake| self.locate(chain, mistake))?;
        self.ancestors.insert(id.clone(), ancestors);
        self.resolved.insert(id, profile);
        Ok(())
    }

    fn draft(&self, id: &str) -> Option<Draft> {
        self.catalog.drafts.get(id).map(|(draft, _)| draft.clone()).or_else(|| builtin::draft(id))
    }

    /// A built-in profile has no file, so the nearest added one in the chain takes the blame.
    fn locate(&self, chain: &[String], mistake: Mistake) -> CatalogError {
        let error = match chain.iter().rev().find_map(|id| self.catalog.drafts.get(id)) {
            Some((_, source)) => source.error(&mistake.pointer, mistake.message),
            None => {
                CatalogError::in_file(&format!("built-in {}", chain.join(" → ")), mistake.message)
            }
        };
        error.suggesting(mistake.suggestion.as_deref())
    }
}
