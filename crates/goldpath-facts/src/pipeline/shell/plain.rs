//! Most scripts are lines of words, which are quicker to read without the grammar.

use super::syntax::{Joint, Part, Piece, Simple, Statement, Word};

/// Each starts something other than a command of plain words.
const KEYWORDS: [&str; 23] = [
    "case", "coproc", "declare", "do", "done", "elif", "else", "esac", "export", "fi", "for",
    "function", "if", "in", "local", "readonly", "select", "then", "typeset", "unset", "unsetenv",
    "until", "while",
];

/// `None` for a script with more than words, quotes, variables, `|`, `&&`, `||` and `>`.
pub fn statements(text: &str) -> Option<Vec<Statement>> {
    let (mut script, mut statements) = (Plain { text, rest: text }, Vec::new());
    loop {
        script.take_while(|it| matches!(it, ' ' | '\t' | '\n'));
        if script.rest.is_empty() {
            return Some(statements);
        } else if script.takes("#") {
            script.take_while(|it| it != '\n');
        } else {
            statements.push(script.chain()?);
        }
    }
}

struct Plain<'t> {
    text: &'t str,
    rest: &'t str,
}

impl<'t> Plain<'t> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn takes(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|it| !belongs(it)).unwrap_or(self.rest.len()));
        taken
    }

    fn skip_blanks(&mut self) {
        while self.takes(" \\\n") || self.takes(" ") || self.takes("\t") {}
    }

    fn chain(&mut self) -> Option<Statement> {
        let (mut links, mut stages, mut joint) = (Vec::new(), Vec::new(), Joint::And);
        loop {
            stages.push(Statement::Command(self.command()?));
            let is_last = self.rest.is_empty() || self.rest.starts_with('\n');
            let next =
                [("&&", Joint::And), ("||", Joint::Or)].into_iter().find(|it| self.takes(it.0));
            if is_last || next.is_some() {
                links.push((joint, Statement::pipe(std::mem::take(&mut stages))));
            }
            match next {
                _ if is_last => return Some(Statement::chain(links)),
                Some((_, next)) => joint = next,
                None => self.takes("|").then_some(())?,
            }
            self.skip_blanks();
        }
    }

    fn command(&mut self) -> Option<Simple> {
        let (start, first) = (self.offset(), self.rest.split_ascii_whitespace().next()?);
        let name = first.split(|it| !is_in_a_name(it)).next().unwrap_or_default();
        if first.contains('=') || KEYWORDS.contains(&name) {
            return None;
        }
        let mut command = Simple::default();
        while command.words.is_empty() || !self.is_past_a_command() {
            if !command.words.is_empty() && (self.takes(">> ") || self.takes("> ")) {
                command.output = Some(self.word()?);
            } else if command.output.is_none() {
                command.words.push(self.word()?);
            } else {
                return None;
            }
            command.bytes = start..self.offset();
            self.skip_blanks();
        }
        Some(command)
    }

    fn is_past_a_command(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(['\n', '&', '|'])
    }

    fn word(&mut self) -> Option<Word> {
        let is_plain = |it: char| is_in_a_name(it) || !it.is_ascii() || "-./:=@%+,*".contains(it);
        let mut word = Word::default();
        while !self.rest.is_empty() && !self.rest.starts_with([' ', '\t', '\n']) {
            if self.takes("'") {
                word.0.push(text(self.take_while(|it| it != '\''), true));
                self.takes("'").then_some(())?;
            } else if self.takes("\"") {
                self.string(&mut word)?;
            } else if self.takes("$") {
                word.0.push(self.variable(false)?);
            } else {
                let plain = self.take_while(is_plain);
                // To the grammar, `==` and `=~` are operators.
                let is_odd = plain.is_empty() || plain.starts_with("==") || plain.starts_with("=~");
                word.0.push((!is_odd).then(|| text(plain, false))?);
            }
        }
        (!word.0.is_empty()).then_some(word)
    }

    fn string(&mut self, word: &mut Word) -> Option<()> {
        loop {
            let inside = self.take_while(|it| !"\"$`\\\n".contains(it));
            let is_closed = self.takes("\"");
            if !inside.is_empty() || is_closed && word.0.is_empty() {
                word.0.push(text(inside, true));
            }
            if is_closed {
                return Some(());
            }
            self.takes("$").then_some(())?;
            word.0.push(self.variable(true)?);
        }
    }

    fn variable(&mut self, is_quoted: bool) -> Option<Piece> {
        let has_braces = self.takes("{");
        let name = self.take_while(is_in_a_name);
        let is_ended = match has_braces {
            true => self.takes("}"),
            false => self.rest.chars().next().is_none_or(|it| it.is_ascii()),
        };
        (is_ended && name.starts_with(char::is_alphabetic))
            .then(|| Piece { part: Part::Variable(name.into(), None), is_quoted })
    }
}

fn is_in_a_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn text(text: &str, is_quoted: bool) -> Piece {
    Piece { part: Part::Text(text.into()), is_quoted }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::statements;
    use crate::pipeline::shell::lower::parse;

    const WORD: &str = r#"(go|do|-a|--b=c|\./x|a:b,c|@s/p|1|\*|\+|%|=|-|é|\$A|\$\{B\}|'a b'|''|""|"a \$A"|"\$\{B\} #")"#;

    #[test]
    fn it_reads_the_usual_step_and_leaves_the_rest() {
        let usual = "# Build\ncargo build \\\n  --target \"$TARGET\" && ls | wc -l >> ${LOG}\n";
        assert_eq!(statements(usual).map(|it| it.len()), Some(1));
        for more in ["a; b", "A=1 b", "a $(b)", "if a", "a &", "a 2> b", "a &&\n", "a 'b"] {
            assert!(statements(more).is_none(), "{more}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(500))]
        #[test]
        fn it_reads_what_the_grammar_reads(
            script in proptest::string::string_regex(&format!(
                r##"((go|\./x|\$A|"\$A"/b)(( |\t| \\\n ){WORD}{{1,3}}){{0,2}}( >>? {WORD})?(\n|\n\n| && | \|\| | \| | \| |\n# a\n)){{0,5}}go"##
            )).unwrap()
        ) {
            let (plain, full) = (statements(&script), parse(&script));
            // The grammar refuses some valid words, such as `a@b` for a program.
            if let Some(plain) = plain.filter(|_| full.broken.is_none()) {
                prop_assert_eq!(format!("{plain:?}"), format!("{:?}", full.statements));
            }
        }
    }
}
