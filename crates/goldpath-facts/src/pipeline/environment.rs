//! The variables that a command inherits.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::parses::fingerprint;

/// Nearly every script copies it to set a variable, so copies share their entries.
/// It is part of many keys, so its hash is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Environment {
    digest: u64,
    /// Sorted by name.
    variables: Arc<Vec<Arc<(String, String)>>>,
}

impl Environment {
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(&self.variables[self.position(name).ok()?].1)
    }

    pub fn set(&mut self, name: &str, value: String) {
        let variable = Arc::new((name.to_owned(), value));
        self.digest ^= fingerprint(&variable);
        match (self.position(name), Arc::make_mut(&mut self.variables)) {
            (Ok(at), all) => self.digest ^= fingerprint(std::mem::replace(&mut all[at], variable)),
            (Err(at), all) => all.insert(at, variable),
        }
    }

    pub fn unset(&mut self, name: &str) {
        if let Ok(at) = self.position(name) {
            self.digest ^= fingerprint(Arc::make_mut(&mut self.variables).remove(at));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variables.iter().map(|it| (&*it.0, &*it.1))
    }

    pub fn len(&self) -> usize {
        self.variables.len()
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.variables.binary_search_by(|it| it.0.as_str().cmp(name))
    }
}

impl Hash for Environment {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::Environment;

    #[test]
    fn the_same_values_are_equal_however_they_came_about() {
        let [mut direct, mut winding] = [Environment::default(), Environment::default()];
        [("A", "1"), ("B", "2")].iter().for_each(|it| direct.set(it.0, it.1.into()));
        [("C", "3"), ("B", "1"), ("A", "1")].iter().for_each(|it| winding.set(it.0, it.1.into()));
        winding.unset("C");
        assert_ne!(direct.digest, winding.digest);
        winding.set("B", "2".into());
        assert_eq!(direct, winding);
    }
}
