//! Regular expressions that are compiled as late and as plainly as a text allows.
//!
//! Compiling is most of what a check spends on them, and Unicode's classes are most of that.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use regex_syntax::ast::Ast;
use regex_syntax::ast::parse::Parser;
use regex_syntax::hir::Hir;
use regex_syntax::hir::translate::TranslatorBuilder;

use super::alphabet::Alphabet;
use super::automaton::Automaton;
use super::needs::Needs;
use super::shared::Shared;
use crate::fault::Flaw;

pub struct Expression {
    /// Where the detector wrote it.
    key: &'static str,
    engines: Arc<Engines>,
}

#[derive(Default)]
struct Engines {
    source: String,
    ignores_case: bool,
    parsed: OnceLock<Option<Ast>>,
    needs: OnceLock<Needs>,
    /// `None` if the source means something else without Unicode, even in ASCII text.
    ascii: OnceLock<Option<Arc<Automaton>>>,
    /// Each has the alphabet of the one before, and more.
    narrow: Mutex<Vec<(Alphabet, Arc<Automaton>)>>,
    unicode: OnceLock<Result<regex::Regex, String>>,
}

impl Expression {
    pub fn of(key: &'static str, source: &Option<String>) -> Option<Self> {
        source.as_ref().map(|source| Self::with_case(key, source))
    }

    pub fn with_case(key: &'static str, source: &str) -> Self {
        Self { key, engines: Engines::shared(source, false) }
    }

    pub fn ignoring_case(key: &'static str, source: &str) -> Self {
        Self { key, engines: Engines::shared(source, true) }
    }

    /// The same with a placeholder filled in, if it has that placeholder.
    pub fn with(&self, placeholder: &str, value: impl FnOnce() -> String) -> Option<Self> {
        let Engines { source, ignores_case, .. } = &*self.engines;
        source.contains(placeholder).then(|| {
            let engines = Engines::new(source.replace(placeholder, &value()), *ignores_case);
            Self { key: self.key, engines: Arc::new(engines) }
        })
    }

    /// Equal for two that find the same.
    pub fn identity(&self) -> (&str, bool) {
        (&self.engines.source, self.engines.ignores_case)
    }

    /// One that is refused here matches nothing.
    pub fn verify(&self) -> Result<(), Flaw> {
        self.engines.unicode().as_ref().map(drop).map_err(|cause| Flaw::at(self.key, cause))
    }

    /// False only for a text in which it surely finds nothing. It compiles nothing.
    pub fn may_match(&self, text: &str) -> bool {
        let engines = &*self.engines;
        engines
            .needs
            .get_or_init(|| Needs::of(engines.parsed(), engines.ignores_case))
            .are_met_by(text)
    }

    pub fn is_match(&self, text: &str) -> bool {
        match self.engine_for(text) {
            Engine::Ascii(automaton) => automaton.is_match(text),
            Engine::Narrow(automaton) => automaton.is_match(text),
            Engine::Unicode(regex) => regex.is_match(text),
            Engine::None => false,
        }
    }

    pub fn matches<'t>(&'t self, text: &'t str) -> Box<dyn Iterator<Item = Range<usize>> + 't> {
        match self.engine_for(text) {
            Engine::Ascii(automaton) => Box::new(Arc::clone(automaton).matches(text)),
            Engine::Narrow(automaton) => Box::new(automaton.matches(text)),
            Engine::Unicode(regex) => Box::new(regex.find_iter(text).map(|it| it.range())),
            Engine::None => Box::new(std::iter::empty()),
        }
    }

    fn engine_for(&self, text: &str) -> Engine<'_> {
        const QUICKER_TO_MATCH: usize = 256;
        let engines = &*self.engines;
        let ready = match (engines.ascii.get(), engines.unicode.get()) {
            (Some(Some(regex)), _) if text.is_ascii() => Some(Engine::Ascii(regex)),
            (_, Some(Ok(regex))) => Some(Engine::Unicode(regex)),
            _ => None,
        };
        if (ready.is_none() || text.len() > QUICKER_TO_MATCH) && !self.may_match(text) {
            return Engine::None;
        }
        ready
            .or_else(|| text.is_ascii().then(|| engines.ascii())?.map(Engine::Ascii))
            .or_else(|| engines.only_for(text).map(Engine::Narrow))
            .unwrap_or_else(|| engines.unicode().as_ref().map_or(Engine::None, Engine::Unicode))
    }
}

enum Engine<'e> {
    Ascii(&'e Arc<Automaton>),
    Narrow(Arc<Automaton>),
    Unicode(&'e regex::Regex),
    None,
}

impl Engines {
    fn new(source: String, ignores_case: bool) -> Self {
        Self { source, ignores_case, ..Self::default() }
    }

    fn shared(source: &str, ignores_case: bool) -> Arc<Self> {
        static IN_USE: Shared<(String, bool), Engines> = Shared::new();
        IN_USE.get_or((source.into(), ignores_case), || Self::new(source.into(), ignores_case))
    }

    fn parsed(&self) -> Option<&Ast> {
        self.parsed.get_or_init(|| Parser::new().parse(&self.source).ok()).as_ref()
    }

    fn translated(&self, has_unicode: bool) -> Option<Hir> {
        let mut builder = TranslatorBuilder::new();
        builder.multi_line(true).crlf(true).case_insensitive(self.ignores_case);
        let mut translator = builder.unicode(has_unicode).utf8(has_unicode).build();
        translator.translate(&self.source, self.parsed()?).ok()
    }

    /// `None` once so many texts have brought new characters that one engine for all costs less.
    fn only_for(&self, text: &str) -> Option<Arc<Automaton>> {
        const MOST_ENGINES: usize = 3;
        let mut earlier = self.narrow.lock().unwrap_or_else(PoisonError::into_inner);
        let alphabet = earlier.last().map(|it| it.0.clone()).unwrap_or_default().with(text)?;
        if let Some((_, regex)) = earlier.last().filter(|it| it.0 == alphabet) {
            return Some(Arc::clone(regex));
        } else if earlier.len() == MOST_ENGINES {
            return None;
        }
        let regex = Arc::new(Automaton::of(alphabet.narrow(&self.translated(true)?))?);
        earlier.push((alphabet, Arc::clone(&regex)));
        Some(regex)
    }

    fn ascii(&self) -> Option<&Arc<Automaton>> {
        let compile = || {
            let names_other_letters = !self.source.is_ascii()
                || ["\\u", "\\U", "\\x{"].iter().any(|escape| self.source.contains(escape));
            (!names_other_letters).then(|| Automaton::of(self.translated(false)?).map(Arc::new))?
        };
        self.ascii.get_or_init(compile).as_ref()
    }

    fn unicode(&self) -> &Result<regex::Regex, String> {
        self.unicode.get_or_init(|| {
            let mut builder = regex::RegexBuilder::new(&self.source);
            builder.multi_line(true).crlf(true).case_insensitive(self.ignores_case);
            builder.build().map_err(|error| {
                let message = error.to_string();
                let cause = message.lines().last().unwrap_or_default();
                let (source, cause) = (&self.source, cause.trim_start_matches("error: "));
                format!("the regular expression `{source}` does not parse: {cause}")
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Engines, Expression};

    const PIECE: &str = r"(ks|K|s|ſ|é|\\u017F|\\w|\\W|\\s|\\b|\.|\[\^k\]|\^|\$|\(\?i\)|\(\?-i\)| )";

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(1000))]
        #[test]
        fn the_shortcuts_find_what_the_plain_engine_finds(
            source in proptest::string::string_regex(&format!(
                r"({PIECE}|\((\?i:|\?x:)?{PIECE}{{1,3}}(\|{PIECE}{{0,2}})?\)(\?|\+|\{{0,2\}}|\{{2\}})?){{1,4}}"
            )).unwrap(),
            ignores_case: bool,
            texts in prop::collection::vec("[ksKS \r\n]{0,6}|[ks© ]{0,5}|[ksſ\u{212a}é ]{0,5}", 12),
        ) {
            let plain = Engines::new(source.clone(), ignores_case);
            let Ok(plain) = plain.unicode() else { return Ok(()) };
            let expression = Expression { key: "text", engines: Engines::new(source, ignores_case).into() };
            for text in &texts {
                let expected: Vec<_> = plain.find_iter(text).map(|it| it.range()).collect();
                prop_assert!(expected.is_empty() || expression.may_match(text), "{:?}", text);
                prop_assert_eq!(Vec::from_iter(expression.matches(text)), expected, "{:?}", text);
            }
        }
    }
}
