//! What a script says, as far as it decides which commands run and whose failure counts.

use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Parsed {
    /// Up to the first syntax error, where a shell would stop.
    pub statements: Vec<Statement>,
    /// Where those statements end.
    pub whole_until: usize,
    /// The offset of that error, and what can be made out from its statement on.
    pub broken: Option<(usize, Vec<Statement>)>,
}

#[derive(Debug)]
pub enum Statement {
    Command(Simple),
    /// In `{ }`, or the body of a branch or loop.
    Sequence(Vec<Statement>),
    Subshell(Box<Statement>),
    /// `a && b || c`. The first has the joint `And`.
    Chain(Vec<(Joint, Statement)>),
    Pipe(Vec<Statement>),
    Not(Box<Statement>),
    Background(Box<Statement>),
    /// Each condition with its branch, then the `else`.
    If(Vec<(Statement, Statement)>, Box<Statement>),
    Case(Word, Vec<(Vec<Word>, Statement)>),
    /// With no values, it goes through the script's arguments.
    For(String, Option<Vec<Word>>, Box<Statement>),
    While {
        until: bool,
        condition: Box<Statement>,
        body: Box<Statement>,
    },
    Function(String, Arc<Statement>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    And,
    Or,
}

/// Also `[ … ]`, `export …` and bare assignments.
#[derive(Debug, Default)]
pub struct Simple {
    pub assignments: Vec<Assignment>,
    pub words: Vec<Word>,
    /// Where its output goes.
    pub output: Option<Word>,
    /// The bytes of its here-document.
    pub here_document: Option<Range<usize>>,
    /// A here-string, or a file that it reads.
    pub inputs: Vec<Word>,
    pub bytes: Range<usize>,
}

#[derive(Debug)]
pub struct Assignment {
    pub name: String,
    pub appends: bool,
    /// One word, or the items of an array.
    pub value: Vec<Word>,
    pub is_array: bool,
}

#[derive(Debug, Default)]
pub struct Word(pub Vec<Piece>);

#[derive(Debug)]
pub struct Piece {
    pub part: Part,
    pub is_quoted: bool,
}

#[derive(Debug)]
pub enum Part {
    Text(String),
    /// `$name`, or `${name:-word}` with its operator.
    Variable(String, Option<(String, Word)>),
    /// `$( … )`, and `<( … )`.
    Output(Box<Statement>),
    Unknown,
}

impl Word {
    pub fn plain(text: &str) -> Self {
        Self(vec![Piece { part: Part::Text(text.to_owned()), is_quoted: true }])
    }

    pub fn bare(text: &str) -> Self {
        Self(vec![Piece { part: Part::Text(text.to_owned()), is_quoted: false }])
    }

    /// The text that it starts with, outside quotes.
    pub fn start(&self) -> &str {
        match self.0.first() {
            Some(Piece { part: Part::Text(text), is_quoted: false }) => text,
            _ => "",
        }
    }

    /// Its text, if nothing in it is expanded.
    pub fn literal(&self) -> Option<&str> {
        match &self.0[..] {
            [Piece { part: Part::Text(text), .. }] => Some(text),
            _ => None,
        }
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|it| match &it.part {
            Part::Variable(name, _) => Some(name.as_str()),
            _ => None,
        })
    }
}

impl Simple {
    pub fn name(&self) -> Option<&str> {
        self.words.first()?.literal()
    }

    pub fn all_words(&self) -> impl Iterator<Item = &Word> {
        self.assignments.iter().flat_map(|it| &it.value).chain(&self.words)
    }
}

impl Statement {
    /// A lone stage is no pipe.
    pub fn pipe(mut stages: Vec<Self>) -> Self {
        // The grammar gives a `!` to the first stage, and the shell to the whole.
        if let [Self::Not(first), _, ..] = &mut stages[..] {
            stages[0] = std::mem::replace(first, Self::Sequence(Vec::new()));
            return Self::Not(Self::Pipe(stages).into());
        }
        <[_; 1]>::try_from(stages).map_or_else(Self::Pipe, |[only]| only)
    }

    /// A test whose outcome is not worked out.
    pub fn arithmetic(bytes: Range<usize>) -> Self {
        Self::Command(Simple { words: vec![Word::plain("((")], bytes, ..Simple::default() })
    }

    pub fn sequence(statements: Vec<Self>) -> Self {
        <[_; 1]>::try_from(statements).map_or_else(Self::Sequence, |[only]| only)
    }

    pub fn chain(links: Vec<(Joint, Self)>) -> Self {
        <[_; 1]>::try_from(links).map_or_else(Self::Chain, |[(_, only)]| only)
    }

    /// Those directly inside it.
    pub fn each_child<'s>(&'s self, visit: &mut dyn FnMut(&'s Self)) {
        match self {
            Self::Command(_) => {}
            Self::Sequence(all) | Self::Pipe(all) => all.iter().for_each(visit),
            Self::Subshell(inner)
            | Self::Not(inner)
            | Self::Background(inner)
            | Self::For(_, _, inner) => visit(inner),
            Self::Chain(links) => links.iter().for_each(|(_, it)| visit(it)),
            Self::If(branches, otherwise) => {
                let parts = branches.iter().flat_map(|(condition, body)| [condition, body]);
                parts.chain([&**otherwise]).for_each(visit);
            }
            Self::Case(_, arms) => arms.iter().for_each(|(_, it)| visit(it)),
            Self::While { condition, body, .. } => [&**condition, body].into_iter().for_each(visit),
            Self::Function(_, body) => visit(body),
        }
    }

    /// It, and those inside it at any depth.
    pub fn each(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        self.each_child(&mut |it| it.each(visit));
    }

    /// Whether one of the commands in it, at any depth, passes the test.
    pub fn has(&self, test: &mut dyn FnMut(&Simple) -> bool) -> bool {
        match self {
            Self::Command(command) => test(command),
            _ => self.any_child(&mut |it| it.has(test)),
        }
    }

    pub fn any_child(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.each_child(&mut |it| is_found = is_found || test(it));
        is_found
    }
}

/// Outside quotes a backslash before a letter stays, since there it is part of a Windows path.
pub fn unescaped(text: &str, is_quoted: bool) -> String {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut plain, mut characters) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = characters.next() {
        let is_escaped = |next: &char| {
            if is_quoted {
                "$`\"\\\n".contains(*next)
            } else {
                !next.is_alphanumeric() && *next != '.'
            }
        };
        match characters.next_if(|next| c == '\\' && is_escaped(next)) {
            Some('\n') => {}
            escaped => plain.push(escaped.unwrap_or(c)),
        }
    }
    plain
}
