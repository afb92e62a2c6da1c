//! `setting`: a key of an application's settings, or a property of an MSBuild project.

use goldpath_facts::setting::{
    Setting, canonical_key, settings_in, settings_in_effect, value_beside,
};
use goldpath_tree::Problem;

use super::inspection::{Inspection, Sighting};
use crate::detector::WantedSetting;
use crate::fault::Flaw;
use crate::matching::expression::Expression;
use crate::matching::names::Wildcard;
use crate::subject::Subject;
use crate::verdict::Finding;

pub struct Settings {
    keys: Vec<Wildcard>,
    matches: Option<Expression>,
    unless: Option<Expression>,
    at_default: bool,
    except_profile: Option<Expression>,
    in_effect_for: Option<Expression>,
    differs_from: Vec<(String, String)>,
}

impl Settings {
    pub fn compile(wanted: &WantedSetting) -> Result<Self, Flaw> {
        if wanted.key.is_empty() {
            return Err(Flaw::at("setting", "`setting` needs at least one `key`"));
        }
        let expression =
            |source: &Option<String>| Some(Expression::ignoring_case("setting", source.as_ref()?));
        Ok(Self {
            keys: wanted.key.iter().map(|key| Wildcard(canonical_key(key))).collect(),
            matches: expression(&wanted.matches),
            unless: expression(&wanted.unless),
            at_default: wanted.at_default,
            except_profile: expression(&wanted.except_profile),
            in_effect_for: expression(&wanted.in_effect_for),
            differs_from: wanted.differs_from.clone().into_iter().collect(),
        })
    }

    pub fn verify(&self) -> Result<(), Flaw> {
        let all = [&self.matches, &self.unless, &self.except_profile, &self.in_effect_for];
        all.into_iter().flatten().try_for_each(Expression::verify)
    }

    pub fn inspect(&self, inspection: Inspection<'_>) -> Result<Sighting, Problem> {
        let (files, file) = (inspection.context.inventory, inspection.file);
        let wanted = |key: &str| self.keys.iter().any(|it| it.matches(key));
        let read = match &self.in_effect_for {
            Some(chosen) => settings_in_effect(files, file, &wanted, &|it| chosen.is_match(it)),
            None => settings_in(files, file, &wanted),
        };
        let mut settings = match read {
            Err(problem) if !self.could_be_in(inspection, &problem) => Vec::new(),
            read => read?,
        };
        for (key, unset) in &self.differs_from {
            for setting in std::mem::take(&mut settings) {
                let other = value_beside(files, &setting, &canonical_key(key))?;
                if other.as_ref().unwrap_or(unset) != setting.default_value() {
                    settings.push(setting);
                }
            }
        }
        let finding = |it: Setting| {
            let key = it.key.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
            let subject = Subject::named(key)
                .holding(&it.value)
                .at_version_in(&it.value, |value| self.accepts_value(value));
            Finding::new(&it.path, it.site, &it.text).on_line(it.line).about(subject)
        };
        let found = settings.into_iter().filter(|it| self.accepts(it));
        Ok(found.take(inspection.wanted).map(finding).collect())
    }

    fn accepts(&self, setting: &Setting) -> bool {
        let is_excepted = |profiles: &Expression| setting.is_only_for(|it| profiles.is_match(it));
        let value = if self.at_default { setting.default_value() } else { &setting.value };
        self.accepts_value(value) && !self.except_profile.as_ref().is_some_and(is_excepted)
    }

    fn accepts_value(&self, value: &str) -> bool {
        self.matches.as_ref().is_none_or(|it| it.is_match(value))
            && !self.unless.as_ref().is_some_and(|it| it.is_match(value))
    }

    /// A file that does not parse decides nothing if it lacks the last word of every key.
    fn could_be_in(&self, inspection: Inspection<'_>, problem: &Problem) -> bool {
        let has_a_word = |text: &str| {
            let text = canonical_key(text);
            self.keys
                .iter()
                .filter_map(|key| key.0.rsplit(['.', '*']).next())
                .any(|it| text.contains(it))
        };
        let is_project = inspection.context.inventory.package_at(inspection.path()).is_some();
        is_project
            || problem.path != inspection.path()
            || inspection.context.inventory.with_text(inspection.file, has_a_word).unwrap_or(true)
    }
}
