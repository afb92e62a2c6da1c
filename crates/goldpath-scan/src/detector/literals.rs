//! The few literal texts that a regular expression stands for, if it is that simple.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};

/// Past these, the texts are no easier to read than their expression.
const MOST_TEXTS: usize = 12;
const LONGEST: usize = 80;

pub struct Literals {
    pub texts: Vec<Literal>,
    /// The texts are then in lower case.
    pub ignores_case: bool,
}

pub struct Literal {
    pub text: String,
    pub before: Edge,
    pub after: Edge,
}

/// What must be at one end of a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Anything,
    Word,
    Line,
    Input,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Exact(char),
    InAnyCase(char),
    Look(Look),
}

type Spelling = Vec<Piece>;

/// Reads `expression` with the flags that a scan gives it.
pub fn parse(expression: &str, ignore_case: bool) -> Option<Hir> {
    let mut parser = ParserBuilder::new();
    parser.multi_line(true).crlf(true).case_insensitive(ignore_case);
    parser.build().parse(expression).ok()
}

impl Literals {
    pub fn of(hir: &Hir) -> Option<Self> {
        // In `[Tt]est` only one letter has either case, so its texts are spelled out.
        [true, false].into_iter().find_map(|fold| Self::read(&spellings(hir, fold)?))
    }

    fn read(spellings: &[Spelling]) -> Option<Self> {
        let pieces = || spellings.iter().flatten();
        let ignores_case = pieces().any(|piece| matches!(piece, Piece::InAnyCase(_)));
        let minds_case = pieces().any(|piece| matches!(piece, Piece::Exact(c) if has_case(*c)));
        let texts: Vec<_> = spellings.iter().map(|it| Literal::read(it)).collect::<Option<_>>()?;
        let is_uniform = !(ignores_case && minds_case);
        (is_uniform && !texts.is_empty()).then_some(Self { texts, ignores_case })
    }
}

impl Literal {
    fn read(pieces: &[Piece]) -> Option<Self> {
        let (before, pieces) = match pieces {
            [Piece::Look(Look::Start), rest @ ..] => (Edge::Input, rest),
            [Piece::Look(Look::StartCRLF | Look::StartLF), rest @ ..] => (Edge::Line, rest),
            [Piece::Look(Look::WordUnicode), rest @ ..] => (Edge::Word, rest),
            _ => (Edge::Anything, pieces),
        };
        let (after, pieces) = match pieces {
            [rest @ .., Piece::Look(Look::End)] => (Edge::Input, rest),
            [rest @ .., Piece::Look(Look::EndCRLF | Look::EndLF)] => (Edge::Line, rest),
            [rest @ .., Piece::Look(Look::WordUnicode)] => (Edge::Word, rest),
            _ => (Edge::Anything, pieces),
        };
        let printable = |piece: &Piece| match *piece {
            Piece::Exact(c) | Piece::InAnyCase(c) if !c.is_control() => Some(c),
            _ => None,
        };
        Some(Self { text: pieces.iter().map(printable).collect::<Option<_>>()?, before, after })
    }
}

/// Every way to match. With `fold`, the cases of a letter are one way.
fn spellings(hir: &Hir, fold: bool) -> Option<Vec<Spelling>> {
    match hir.kind() {
        HirKind::Empty => Some(vec![Vec::new()]),
        HirKind::Look(look) => Some(vec![vec![Piece::Look(*look)]]),
        HirKind::Literal(literal) => {
            few([str::from_utf8(&literal.0).ok()?.chars().map(Piece::Exact).collect()])
        }
        HirKind::Class(Class::Unicode(class)) => members(class, fold),
        HirKind::Class(Class::Bytes(class)) => members(&class.to_unicode_class()?, fold),
        HirKind::Capture(capture) => spellings(&capture.sub, fold),
        HirKind::Concat(parts) => parts
            .iter()
            .try_fold(vec![Vec::new()], |heads, part| joined(&heads, &spellings(part, fold)?)),
        HirKind::Alternation(parts) => parts
            .iter()
            .try_fold(Vec::new(), |all, part| few(all.into_iter().chain(spellings(part, fold)?))),
        HirKind::Repetition(repetition) => {
            let most = repetition.max.filter(|&most| most as usize <= LONGEST)?;
            let once = spellings(&repetition.sub, fold)?;
            let optional: Vec<_> = [Vec::new()].into_iter().chain(once.clone()).collect();
            (0..most).try_fold(vec![Vec::new()], |heads, done| {
                joined(&heads, if done < repetition.min { &once } else { &optional })
            })
        }
    }
}

fn members(class: &ClassUnicode, fold: bool) -> Option<Vec<Spelling>> {
    let piece = |c| {
        let cases = cases(c);
        let has_every_case = cases.iter().all(|case| {
            class.iter().any(|range| range.start() <= case.start() && case.end() <= range.end())
        });
        match cases.ranges().first().and_then(|first| first.start().to_lowercase().next()) {
            Some(lower) if fold && has_case(c) && has_every_case => Piece::InAnyCase(lower),
            _ => Piece::Exact(c),
        }
    };
    few(class.iter().flat_map(|range| range.start()..=range.end()).map(|c| vec![piece(c)]))
}

fn cases(c: char) -> ClassUnicode {
    let mut class = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
    class.case_fold_simple();
    class
}

fn has_case(c: char) -> bool {
    cases(c).literal().is_none()
}

fn joined(heads: &[Spelling], tails: &[Spelling]) -> Option<Vec<Spelling>> {
    few(heads.iter().flat_map(|head| tails.iter().map(move |tail| [&head[..], tail].concat())))
}

/// Each once, or nothing as soon as they are too many or too long.
fn few(spellings: impl IntoIterator<Item = Spelling>) -> Option<Vec<Spelling>> {
    spellings.into_iter().try_fold(Vec::new(), |mut kept, spelling| {
        let is_short = spelling.len() <= LONGEST;
        if !kept.contains(&spelling) {
            kept.push(spelling);
        }
        (is_short && kept.len() <= MOST_TEXTS).then_some(kept)
    })
}
