//! Most scripts keep to the usual forms, which are many times quicker to read without the grammar.
//! Any other form gives `None` and leaves the whole script to the grammar. So do most errors:
//! this is no check of syntax.

mod commands;
mod cursor;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use super::syntax::{Joint, Simple, Statement, Word};
use cursor::{Cursor, is_in_a_name};

/// Each ends a list of statements.
const CLOSERS: [&str; 8] = ["then", "elif", "else", "fi", "do", "done", "esac", "}"];

pub fn statements(text: &str) -> Option<Vec<Statement>> {
    let mut cursor = Cursor { text, rest: text, depth: 0, set_aside: None };
    cursor.list().filter(|_| cursor.is_at_the_end())
}

impl Cursor<'_> {
    fn list(&mut self) -> Option<Vec<Statement>> {
        let mut statements = Vec::new();
        self.skip_lines();
        while !self.is_past_a_list() {
            let chain = self.chain()?;
            let end =
                (!self.rest.starts_with(";;")).then(|| self.takes_one_of(&[";", "&"])).flatten();
            statements.push(if end == Some("&") {
                Statement::Background(chain.into())
            } else {
                chain
            });
            if end.is_none() && !self.rest.starts_with('\n') {
                break;
            }
            self.skip_lines();
        }
        Some(statements)
    }

    fn is_past_a_list(&self) -> bool {
        self.rest.is_empty()
            || self.rest.starts_with(')')
            || self.rest.starts_with(";;")
            || CLOSERS.contains(&self.peek())
    }

    /// A list inside another statement, which may not be empty.
    fn body(&mut self) -> Option<Vec<Statement>> {
        self.deeper(Self::list).filter(|it| !it.is_empty())
    }

    fn body_until(&mut self, keyword: &str) -> Option<Vec<Statement>> {
        self.body().filter(|_| self.takes_keyword(keyword))
    }

    fn chain(&mut self) -> Option<Statement> {
        let mut links = vec![(Joint::And, self.pipe()?)];
        while let Some(joint) = self.takes_one_of(&["&&", "||"]) {
            self.skip_lines();
            links.push((if joint == "&&" { Joint::And } else { Joint::Or }, self.pipe()?));
        }
        Some(Statement::chain(links))
    }

    fn pipe(&mut self) -> Option<Statement> {
        let is_negated = self.takes_keyword("!");
        let mut stages = vec![self.stage()?];
        while !self.rest.starts_with("||") && self.takes("|") {
            self.skip_lines();
            stages.push(self.stage()?);
        }
        let pipe = Statement::pipe(stages);
        Some(if is_negated { Statement::Not(pipe.into()) } else { pipe })
    }

    fn stage(&mut self) -> Option<Statement> {
        self.skip_blanks();
        let first = self.peek();
        let after = &self.rest[first.len()..];
        let compound = match first {
            "" if self.rest.starts_with("((") => {
                let start = self.offset();
                self.arithmetic().map(|_| Statement::arithmetic(start..self.offset()))
            }
            "" if self.takes("(") => {
                let inside = Statement::sequence(self.body()?);
                self.takes(")").then(|| Statement::Subshell(inside.into()))
            }
            "{" => self.block(),
            "[[" => self.test().map(Statement::Command),
            "if" => self.branches(),
            "case" => self.case(),
            "for" => self.for_each(),
            "while" | "until" => self.repetition(first),
            "function" => self.function(),
            "!" | "coproc" | "select" | "in" | "]]" => None,
            _ if CLOSERS.contains(&first) => None,
            _ if !first.contains('=') && after.trim_start_matches(' ').starts_with("()") => {
                self.function()
            }
            _ => return self.simple().map(Statement::Command),
        }?;
        self.redirected(compound)
    }

    /// A loop may read what a command prints, so its redirections stand before it as a command.
    fn redirected(&mut self, mut compound: Statement) -> Option<Statement> {
        const MOST: usize = 4;
        for _ in 0..MOST {
            self.skip_blanks();
            let mut reads = Simple::default();
            if !self.redirection(&mut reads)? {
                return Some(compound);
            } else if matches!(compound, Statement::Command(_) | Statement::Function(..)) {
                break;
            }
            reads.words.push(Word::plain(":"));
            compound = Statement::Sequence(vec![Statement::Command(reads), compound]);
        }
        None
    }

    fn block(&mut self) -> Option<Statement> {
        self.expect_keyword("{")?;
        self.body_until("}").map(Statement::Sequence)
    }

    fn function(&mut self) -> Option<Statement> {
        self.takes_keyword("function");
        self.skip_blanks();
        let name = self.take_while(|it| is_in_a_name(it) || b"-:.".contains(&it));
        self.skip_blanks();
        self.takes("()");
        self.skip_lines();
        let body = self.block().filter(|_| !name.is_empty())?;
        Some(Statement::Function(name.into(), Arc::new(body)))
    }

    fn branches(&mut self) -> Option<Statement> {
        let mut branches = Vec::new();
        while self.takes_keyword(if branches.is_empty() { "if" } else { "elif" }) {
            let condition = Statement::sequence(self.body_until("then")?);
            branches.push((condition, Statement::sequence(self.body()?)));
        }
        let otherwise = if self.takes_keyword("else") { self.body()? } else { Vec::new() };
        self.expect_keyword("fi")?;
        Some(Statement::If(branches, Statement::sequence(otherwise).into()))
    }

    fn case(&mut self) -> Option<Statement> {
        self.expect_keyword("case")?;
        self.skip_blanks();
        let (subject, mut arms) = (self.word()?, Vec::new());
        self.skip_lines();
        self.expect_keyword("in")?;
        self.skip_lines();
        while !self.takes_keyword("esac") {
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.takes("|") {
                self.skip_blanks();
                patterns.push(self.word()?);
                self.skip_blanks();
            }
            self.expect(")")?;
            arms.push((patterns, Statement::sequence(self.deeper(Self::list)?)));
            (self.takes(";;") || self.peek() == "esac").then_some(())?;
            self.skip_lines();
        }
        Some(Statement::Case(subject, arms))
    }

    fn for_each(&mut self) -> Option<Statement> {
        let start = self.offset();
        self.expect_keyword("for")?;
        self.skip_blanks();
        if self.rest.starts_with("((") {
            self.arithmetic()?;
            self.skip_blanks();
            self.takes(";");
            let body = self.loop_body()?;
            let condition = Statement::arithmetic(start..self.offset()).into();
            return Some(Statement::While { until: false, condition, body });
        }
        let (name, mut values) = (self.take_while(is_in_a_name), Vec::new());
        self.skip_blanks();
        if !self.takes_keyword("in") {
            self.takes(";");
            return Some(Statement::For(name.into(), None, self.loop_body()?));
        }
        self.skip_blanks();
        while !self.takes(";") && !self.rest.starts_with('\n') {
            values.push(self.word()?);
            self.skip_blanks();
        }
        Some(Statement::For(name.into(), Some(values), self.loop_body()?))
    }

    fn loop_body(&mut self) -> Option<Box<Statement>> {
        self.skip_lines();
        self.expect_keyword("do")?;
        Some(Statement::Sequence(self.body_until("done")?).into())
    }

    fn repetition(&mut self, keyword: &str) -> Option<Statement> {
        self.expect_keyword(keyword)?;
        let condition = Statement::sequence(self.body_until("do")?).into();
        let body = Statement::Sequence(self.body_until("done")?).into();
        Some(Statement::While { until: keyword == "until", condition, body })
    }
}
