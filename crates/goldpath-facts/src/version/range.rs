//! A range of versions, in one ecosystem's syntax.

use super::number::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Npm,
    Pep440,
    /// Cargo's, which also serves the ecosystems whose versions are plain numbers.
    Semver,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    rules: Rules,
    /// Those that it is written with.
    bounds: Vec<Number>,
}

#[derive(Clone, Debug, PartialEq)]
enum Rules {
    Npm(Box<nodejs_semver::Range>),
    Pep440(pep440_rs::VersionSpecifiers),
    Semver(semver::VersionReq),
}

impl Syntax {
    pub fn of(ecosystem: &str) -> Self {
        match ecosystem {
            "npm" => Self::Npm,
            "pypi" => Self::Pep440,
            _ => Self::Semver,
        }
    }
}

impl Range {
    pub fn parse(syntax: Syntax, text: &str) -> Option<Self> {
        const LONGEST: usize = 500;
        let text = Some(text.trim()).filter(|it| it.len() <= LONGEST)?;
        let rules = match syntax {
            Syntax::Npm => {
                Rules::Npm(Box::new(nodejs_semver::Range::parse(text.replace(',', " ")).ok()?))
            }
            Syntax::Pep440 => Rules::Pep440(text.parse().ok()?),
            Syntax::Semver => Rules::Semver(text.parse().ok()?),
        };
        Some(Self { rules, bounds: Number::all_in(text).collect() })
    }

    /// The lowest version that a manifest's requirement allows; `None` where it sets none.
    pub fn lowest_declared(ecosystem: &str, declared: &str) -> Option<Number> {
        let declared = declared.trim().trim_start_matches('(').trim_end_matches(')');
        if declared.contains(['$', ':', '/', '@']) || declared.starts_with(',') {
            return None;
        }
        // Poetry writes npm's ranges, and Maven, NuGet and Go start with the lowest version.
        let range = Self::parse(Syntax::of(ecosystem), declared)
            .filter(|_| ["npm", "pypi", "cargo"].contains(&ecosystem));
        let lowest = range.map_or_else(|| Number::first_in(declared), |it| it.floor())?;
        Some(Number(lowest.filled_with(0).into()))
    }

    /// The lowest of its bounds that it admits.
    pub fn floor(&self) -> Option<Number> {
        self.bounds.iter().filter(|it| self.admits(it)).min().cloned()
    }

    /// Whether it holds any of the versions that `number` stands for.
    pub fn admits(&self, number: &Number) -> bool {
        const HIGHEST: u64 = 999_999;
        let inside = self.bounds.iter().filter(|bound| number.covers(bound));
        let mut edges =
            inside.chain([number]).flat_map(|it| [0, HIGHEST].map(|n| it.filled_with(n)));
        edges.any(|version| self.holds(version))
    }

    fn holds(&self, [major, minor, patch]: [u64; 3]) -> bool {
        match &self.rules {
            Rules::Npm(range) => nodejs_semver::Version::parse(format!("{major}.{minor}.{patch}"))
                .is_ok_and(|version| range.satisfies(&version)),
            Rules::Pep440(range) => range.contains(&pep440_rs::Version::new([major, minor, patch])),
            Rules::Semver(range) => range.matches(&semver::Version::new(major, minor, patch)),
        }
    }
}
