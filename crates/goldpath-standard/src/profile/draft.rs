//! A profile before its parents are known, and how it takes after them.

use goldpath_document::nearest;

use super::entry::RuleEntry;
use super::resolved::Profile;
use super::rule::Rule;

#[derive(Clone)]
pub(crate) struct Draft {
    /// Everything but what `entries` and the parents add.
    pub own: Profile,
    pub drop: Vec<String>,
    /// The names under `per-component`.
    pub per_component: Vec<String>,
    pub entries: Vec<RuleEntry>,
}

/// A fault at a JSON pointer into the profile's file.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub pointer: String,
    pub message: String,
    pub suggestion: Option<String>,
}

impl Mistake {
    pub fn at(pointer: impl Into<String>, message: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), message: message.into(), suggestion: None }
    }

    fn suggesting(self, id: &str, rules: &[Rule]) -> Self {
        let suggestion = nearest(id, rules.iter().map(|rule| rule.id.as_str())).map(String::from);
        Self { suggestion, ..self }
    }
}

impl From<Profile> for Draft {
    fn from(own: Profile) -> Self {
        Self { own, drop: Vec::new(), per_component: Vec::new(), entries: Vec::new() }
    }
}

impl Draft {
    /// `parents` are the profiles that `own.extends` names, in that order.
    pub fn resolve(&self, parents: &[&Profile]) -> Result<Profile, Mistake> {
        let mut profile = self.own.clone();
        let ancestors: Vec<_> = parents.iter().map(|parent| parent.lineage.as_str()).collect();
        profile.lineage = format!("{}@{}({})", profile.id, profile.version, ancestors.join(","));
        for parent in parents {
            self.inherit(&mut profile, parent)?;
        }
        if !parents.is_empty() {
            profile.content.parents = parents.iter().map(|it| it.content.clone()).collect();
        }
        for (index, id) in self.drop.iter().enumerate() {
            if profile.rule(id).is_none() {
                let message = format!("no profile that this one extends has a rule `{id}`");
                return Err(
                    Mistake::at(format!("/drop/{index}"), message).suggesting(id, &profile.rules)
                );
            }
            profile.rules.retain(|rule| rule.id != *id);
        }
        for (index, entry) in self.entries.iter().enumerate() {
            let id = entry.id();
            let at = profile.rules.iter().position(|rule| rule.id == id);
            let rule = entry.rule(at.map(|at| &profile.rules[at]), self.own.origin).map_err(
                |message| {
                    let inherited = &profile.rules[..profile.rules.len().saturating_sub(index)];
                    Mistake::at(format!("/rules/{index}"), message).suggesting(id, inherited)
                },
            )?;
            match at {
                Some(at) => profile.rules[at] = rule,
                None => profile.rules.push(rule),
            }
        }
        let stated = self.own.rules.iter().map(|rule| rule.id.as_str());
        let ids: Vec<&str> = stated.chain(self.entries.iter().map(RuleEntry::id)).collect();
        match (0..ids.len()).find(|&at| ids[..at].contains(&ids[at])) {
            Some(at) => Err(Mistake::at(
                format!("/rules/{at}/id"),
                format!("two rules have the id `{}`", ids[at]),
            )),
            None if profile.rules.is_empty() => {
                Err(Mistake::at("/rules", "a profile needs at least one rule"))
            }
            None => Ok(profile),
        }
    }

    fn inherit(&self, profile: &mut Profile, parent: &Profile) -> Result<(), Mistake> {
        let clash = |what: &str, name: &str| {
            let message = format!(
                "`{}` and an earlier parent define the {what} `{name}` differently",
                parent.id
            );
            Err(Mistake::at("/extends", message + "; define it here"))
        };
        for rule in &parent.rules {
            let is_settled_here =
                self.drop.contains(&rule.id) || self.entries.iter().any(|it| it.id() == rule.id);
            match profile.rules.iter_mut().find(|earlier| earlier.id == rule.id) {
                Some(earlier) if !earlier.asks_the_same_as(rule) && !is_settled_here => {
                    return clash("rule", &rule.id);
                }
                Some(earlier) => {
                    earlier.severity = earlier.severity.min(rule.severity);
                    earlier.waivable &= rule.waivable;
                }
                None => profile.rules.push(rule.clone()),
            }
        }
        for (name, definition) in &parent.signals {
            let kept = profile.signals.entry(name.clone()).or_insert_with(|| definition.clone());
            if kept.content != definition.content && !self.own.signals.contains_key(name) {
                return clash("signal", name);
            }
        }
        let inherited = profile.max_waiver_days.into_iter().chain(parent.max_waiver_days).min();
        profile.max_waiver_days = self.own.max_waiver_days.or(inherited);
        profile.list_for_components(&parent.per_component);
        profile.guidance.inherit(&parent.guidance);
        Ok(())
    }
}
