//! The one way from signal names to verdicts.

use goldpath_scan::{Area, DetectorError, Inventory, Program, Purpose, Question, Scan, Verdict};

use crate::catalog::Scope;

/// How much a caller wants to know about each verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Only whether it holds, which is cheapest.
    Truth,
    /// Also where, with every violation.
    Evidence,
}

impl Detail {
    pub(crate) fn expecting(self, expected: bool) -> Purpose {
        match self {
            Self::Truth => Purpose::Decide,
            Self::Evidence => Purpose::Expect(expected),
        }
    }
}

pub(crate) struct Query<'a> {
    pub scope: Scope<'a>,
    pub signal: &'a str,
    pub purpose: Purpose,
}

/// Answers all queries in one scan, in their order, and compiles only the signals that they need.
pub(crate) fn ask<'a>(
    inventory: &Inventory<'_>,
    queries: impl IntoIterator<Item = Query<'a>>,
) -> Result<Vec<Verdict>, DetectorError> {
    let (mut program, mut questions) = (Program::default(), Vec::new());
    for Query { scope, signal, purpose } in queries {
        questions.push(Question {
            signal: scope.compile(&mut program, signal)?,
            area: Area::Repository,
            purpose,
        });
    }
    Ok(Scan::new(inventory, &program).answer(&questions))
}
