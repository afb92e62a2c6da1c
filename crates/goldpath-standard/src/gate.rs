//! What a repository must reach for a check to succeed.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::outcome::Outcome;
use crate::profile::Severity;
use crate::report::Report;

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Gate {
    /// The least severity at which a failure that is neither waived nor known fails the check.
    pub fail_on: FailOn,
    pub min_score: Percent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    #[default]
    Blocking,
    Required,
    Recommended,
    Never,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
#[schemars(extend("maximum" = 100))]
pub struct Percent(pub u32);

impl TryFrom<u32> for Percent {
    type Error = String;

    fn try_from(score: u32) -> Result<Self, String> {
        if score <= 100 {
            Ok(Self(score))
        } else {
            Err(format!("a score is at most 100, not {score}"))
        }
    }
}

impl Gate {
    pub fn is_stopped_by(&self, outcome: &Outcome<'_>) -> bool {
        let least = match self.fail_on {
            FailOn::Blocking => Severity::Blocking,
            FailOn::Required => Severity::Required,
            FailOn::Recommended => Severity::Recommended,
            FailOn::Never => return false,
        };
        outcome.rule.severity <= least && outcome.violations.iter().any(|it| it.excuse.is_none())
    }

    pub fn passes(&self, report: &Report<'_>) -> bool {
        report.score() >= self.min_score.0
            && !report.outcomes.iter().any(|it| self.is_stopped_by(it))
    }
}
