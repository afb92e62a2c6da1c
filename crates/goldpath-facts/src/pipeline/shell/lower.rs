//! From tree-sitter's Bash tree to statements.

use std::sync::Arc;

use tree_sitter::Node;

use super::syntax::{Assignment, Joint, Parsed, Part, Piece, Simple, Statement, Word, unescaped};

/// Deeper nesting counts as a syntax error.
const DEEPEST: usize = 60;

pub fn parse(text: &str) -> Parsed {
    const MOST_TRIES: usize = 4;
    // The grammar wants the last line ended, also after a `\`.
    let mut text = format!("{text}\n\n");
    for _ in 0..MOST_TRIES {
        let (parsed, missed_ends) = lower(&text);
        if missed_ends.is_empty() {
            return parsed;
        }
        missed_ends.into_iter().for_each(|at| text.replace_range(at..=at, ";"));
    }
    unparsed()
}

fn unparsed() -> Parsed {
    Parsed { broken: Some((0, Vec::new())), ..Parsed::default() }
}

fn lower(text: &str) -> (Parsed, Vec<usize>) {
    let Some(tree) = super::tree::of(text) else { return (unparsed(), Vec::new()) };
    let (root, mut lowering) =
        (tree.root_node(), Lowering { text, depth: 0, too_deep: None, missed_ends: Vec::new() });
    let all = children(root);
    let whole =
        if root.is_error() { 0 } else { all.iter().take_while(|it| !it.has_error()).count() };
    let statements = lowering.statements(&all[..whole]);
    let rest = lowering.statements(&all[whole..]);
    let error = root.has_error().then(|| first_error(root)).or(lowering.too_deep);
    let whole_until = all.get(whole).map_or(0, Node::start_byte);
    let broken = error.map(|at| (at.min(text.len() - 2), rest));
    lowering.missed_ends.retain(|_| broken.is_none());
    (Parsed { statements, whole_until, broken }, lowering.missed_ends)
}

fn first_error(mut node: Node<'_>) -> usize {
    while let Some(inner) = children(node).into_iter().find(Node::has_error) {
        node = inner;
    }
    node.start_byte()
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    // A cursor allocates, and most nodes have one child or none.
    match node.child_count() {
        0 => return Vec::new(),
        1 if let Some(only) = node.child(0).filter(|it| !it.is_extra()) => return vec![only],
        _ => {}
    }
    let is_comment = |child: &Node<'_>| child.is_extra() && child.kind() == "comment";
    node.children(&mut node.walk()).filter(|child| !is_comment(child)).collect()
}

fn field<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

struct Lowering<'t> {
    text: &'t str,
    depth: usize,
    too_deep: Option<usize>,
    /// After `a | b | c`, the grammar can take the next lines for more words. These blanks end a command.
    missed_ends: Vec<usize>,
}

impl<'t> Lowering<'t> {
    fn text(&self, node: Node<'_>) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn deeper<T>(
        &mut self,
        node: Node<'_>,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if self.depth >= DEEPEST {
            self.too_deep.get_or_insert(node.start_byte());
            return None;
        }
        self.depth += 1;
        let lowered = work(self);
        self.depth -= 1;
        lowered
    }

    fn note_missed_ends(&mut self, parts: &[Node<'_>]) {
        let ends = parts.windows(2).filter_map(|pair| {
            let gap = self.text.get(pair[0].end_byte()..pair[1].start_byte())?;
            let ends_a_line = |line: &str| line.ends_with('\n') && !line.ends_with("\\\n");
            (gap.starts_with([' ', '\t', '\n']) && gap.split_inclusive('\n').any(ends_a_line))
                .then(|| pair[0].end_byte())
        });
        self.missed_ends.extend(ends);
    }

    fn statements(&mut self, nodes: &[Node<'_>]) -> Vec<Statement> {
        let mut statements = Vec::new();
        for &node in nodes {
            let statement = match node.kind() {
                "&" => statements.pop().map(|last| Statement::Background(Box::new(last))),
                _ => self.deeper(node, |it| it.statement(node)),
            };
            statements.extend(statement);
        }
        statements
    }

    fn sequence(&mut self, nodes: &[Node<'_>]) -> Statement {
        Statement::sequence(self.statements(nodes))
    }

    fn statement(&mut self, node: Node<'_>) -> Option<Statement> {
        let inside = children(node);
        Some(match node.kind() {
            "command" => self.command(node, &inside),
            "variable_assignment" => self.simple(node, &[node]),
            "variable_assignments" | "declaration_command" | "unset_command" => {
                self.simple(node, &inside)
            }
            "test_command" => self.test(node),
            "redirected_statement" => self.redirected(node),
            "list" => self.chain(node),
            "pipeline" => piped(self.statements(&inside)),
            "negated_command" => Statement::Not(self.sequence(&inside).into()),
            "subshell" => Statement::Subshell(self.sequence(&inside).into()),
            "compound_statement" if self.text(node).starts_with("((") => {
                Statement::arithmetic(node.byte_range())
            }
            "compound_statement" | "do_group" | "ERROR" => {
                Statement::Sequence(self.statements(&inside))
            }
            "if_statement" => self.branches(node),
            "case_statement" => {
                let items = inside.iter().filter(|it| it.kind() == "case_item");
                let arm = |&item: &Node<'_>| {
                    (self.words(&field(item, "value")), self.sequence(&children(item)))
                };
                let arms = items.map(arm).collect();
                Statement::Case(self.word(node.child_by_field_name("value")?), arms)
            }
            "for_statement" => {
                let has_values = inside.iter().any(|it| it.kind() == "in");
                let values = has_values.then(|| self.words(&field(node, "value")));
                let name = self.text(node.child_by_field_name("variable")?);
                Statement::For(name.into(), values, self.sequence(&field(node, "body")).into())
            }
            "while_statement" | "c_style_for_statement" => Statement::While {
                until: self.text(node).starts_with("until"),
                condition: match node.kind() {
                    "while_statement" => self.sequence(&field(node, "condition")).into(),
                    _ => Statement::arithmetic(node.byte_range()).into(),
                },
                body: self.sequence(&field(node, "body")).into(),
            },
            "function_definition" => {
                let name = self.text(node.child_by_field_name("name")?);
                Statement::Function(name.into(), Arc::new(self.sequence(&field(node, "body"))))
            }
            _ => return None,
        })
    }

    /// The tree nests to the left, one level for each link.
    fn chain(&mut self, mut node: Node<'_>) -> Statement {
        let mut links = Vec::new();
        while node.kind() == "list"
            && let [left, joint, right @ ..] = &children(node)[..]
        {
            links.push((joint_of(*joint), self.sequence(right)));
            node = *left;
        }
        links.push((Joint::And, self.sequence(&[node])));
        links.reverse();
        chained(links)
    }

    fn branches(&mut self, node: Node<'_>) -> Statement {
        let (clauses, own): (Vec<_>, Vec<_>) =
            children(node).into_iter().partition(|it| it.kind().ends_with("_clause"));
        let (mut branches, mut otherwise) = (Vec::new(), Statement::Sequence(Vec::new()));
        for nodes in [own].into_iter().chain(clauses.into_iter().map(children)) {
            match nodes.iter().position(|it| it.kind() == "then") {
                Some(at) => {
                    branches.push((self.sequence(&nodes[..at]), self.sequence(&nodes[at..])))
                }
                None => otherwise = self.sequence(&nodes),
            }
        }
        Statement::If(branches, otherwise.into())
    }

    fn command(&mut self, node: Node<'_>, inside: &[Node<'_>]) -> Statement {
        // `time ( … )`
        match inside.iter().find(|it| it.kind() == "subshell") {
            Some(subshell) => self.sequence(&[*subshell]),
            None => self.simple(node, inside),
        }
    }

    fn simple(&mut self, node: Node<'_>, parts: &[Node<'_>]) -> Statement {
        let mut command = Simple { bytes: node.byte_range(), ..Simple::default() };
        self.note_missed_ends(parts);
        for &part in parts {
            match part.kind() {
                "variable_assignment" => command.assignments.extend(self.assignment(part)),
                kind if kind.ends_with("_redirect") => self.redirect(part, &mut command),
                _ => {
                    let is_cut_off =
                        self.text.get(..part.start_byte()).is_some_and(|it| it.ends_with('$'));
                    let word = self.word(part);
                    match command.words.last_mut().filter(|_| is_cut_off) {
                        Some(start) => rejoin(start, word),
                        None => command.words.push(word),
                    }
                }
            }
        }
        Statement::Command(command)
    }

    fn assignment(&mut self, node: Node<'_>) -> Option<Assignment> {
        let (name, value) = (node.child_by_field_name("name")?, node.child_by_field_name("value"));
        let array = value.filter(|it| it.kind() == "array");
        let items = array.map(|it| children(it).into_iter().filter(Node::is_named).collect());
        Some(Assignment {
            name: self.text(name).into(),
            appends: self.text.as_bytes().get(name.end_byte()) == Some(&b'+'),
            value: self.words(&items.unwrap_or(Vec::from_iter(value))),
            is_array: array.is_some(),
        })
    }

    /// `[ … ]` as the words of a command.
    fn test(&mut self, node: Node<'_>) -> Statement {
        let (mut command, mut pending) =
            (Simple { bytes: node.byte_range(), ..Simple::default() }, vec![node]);
        while let Some(next) = pending.pop() {
            match next.kind() {
                "test_command"
                | "binary_expression"
                | "unary_expression"
                | "parenthesized_expression" => {
                    pending.extend(children(next).into_iter().rev());
                }
                _ => command.words.push(self.word(next)),
            }
        }
        Statement::Command(command)
    }

    /// The tree hangs a redirection on the whole list or pipe, and what follows a here-document's
    /// marker inside the redirection.
    fn redirected(&mut self, node: Node<'_>) -> Statement {
        let (mut statement, inside) = (self.sequence(&field(node, "body")), children(node));
        self.note_missed_ends(&inside);
        for redirect in inside.into_iter().filter(|it| it.kind().ends_with("_redirect")) {
            match last_command(&mut statement) {
                Some(command) => self.redirect(redirect, command),
                None => {
                    // A loop may read what a command prints: `done < <(gofmt -l .)`.
                    let mut reads = Simple { words: vec![Word::plain(":")], ..Simple::default() };
                    self.redirect(redirect, &mut reads);
                    statement = Statement::Sequence(vec![Statement::Command(reads), statement]);
                }
            }
            if let Some(pipe) = children(redirect).into_iter().find(|it| it.kind() == "pipeline") {
                let later = self.statements(&children(pipe));
                statement = piped([statement].into_iter().chain(later).collect());
            }
            if let Some(joint) = redirect.child_by_field_name("operator") {
                let right = self.sequence(&field(redirect, "right"));
                statement = chained(vec![(Joint::And, statement), (joint_of(joint), right)]);
            }
        }
        statement
    }

    fn redirect(&mut self, node: Node<'_>, command: &mut Simple) {
        let inside = children(node);
        if node.kind() == "heredoc_redirect" {
            command.words.extend(self.words(&field(node, "argument")));
            command.here_document =
                inside.iter().find(|it| it.kind() == "heredoc_body").map(Node::byte_range);
            return field(node, "redirect").into_iter().for_each(|it| self.redirect(it, command));
        }
        self.note_missed_ends(&inside);
        let operator = inside.iter().find(|it| !it.is_named()).map_or("", |it| it.kind());
        let descriptor = node.child_by_field_name("descriptor").map_or("1", |it| self.text(it));
        let named: Vec<_> = inside
            .into_iter()
            .filter(|it| it.is_named() && it.kind() != "file_descriptor")
            .collect();
        let mut words = self.words(&named).into_iter();
        match (words.next(), operator) {
            (target, ">" | ">>" | "&>" | "&>>") if descriptor == "1" => command.output = target,
            (target, _) => command.inputs.extend(target),
        }
        command.words.extend(words);
        command.bytes.end = command.bytes.end.max(node.end_byte());
    }

    fn words(&mut self, nodes: &[Node<'_>]) -> Vec<Word> {
        nodes.iter().map(|&node| self.word(node)).collect()
    }

    fn word(&mut self, node: Node<'_>) -> Word {
        let mut word = Word::default();
        self.add_to(&mut word, node, false);
        word
    }

    fn add_to(&mut self, word: &mut Word, node: Node<'_>, is_quoted: bool) {
        let written = self.text(node);
        let text = |text: String| Piece { part: Part::Text(text), is_quoted: true };
        let part = match node.kind() {
            "concatenation" | "command_name" | "translated_string" => {
                return children(node).into_iter().for_each(|it| self.add_to(word, it, is_quoted));
            }
            "raw_string" | "ansi_c_string" => {
                return word
                    .0
                    .push(text(written.trim_start_matches('$').trim_matches('\'').into()));
            }
            "string" => {
                let (mut from, end) = (node.start_byte() + 1, node.end_byte().saturating_sub(1));
                for inner in children(node)
                    .into_iter()
                    .filter(|it| it.is_named() && it.kind() != "string_content")
                {
                    // An expansion's node starts with the blanks before it.
                    let start = inner.end_byte() - self.text(inner).trim_start().len();
                    word.0.extend((from < start).then(|| {
                        text(unescaped(self.text.get(from..start).unwrap_or_default(), true))
                    }));
                    self.add_to(word, inner, true);
                    from = inner.end_byte();
                }
                let rest = self.text.get(from..end).unwrap_or_default();
                return word.0.extend(
                    (!rest.is_empty() || word.0.is_empty()).then(|| text(unescaped(rest, true))),
                );
            }
            "simple_expansion" => {
                Part::Variable(written.trim_start().trim_start_matches('$').into(), None)
            }
            "expansion" => self.deeper(node, |it| it.expansion(node)).unwrap_or(Part::Unknown),
            "command_substitution" | "process_substitution" => {
                Part::Output(self.sequence(&children(node)).into())
            }
            // Its value stays unknown, but it reads the status.
            "arithmetic_expansion" if written.contains("$?") => {
                Part::Variable("?".into(), Some(("((".into(), Word::default())))
            }
            "arithmetic_expansion" | "brace_expression" => Part::Unknown,
            _ => Part::Text(unescaped(written, false)),
        };
        word.0.push(Piece { part, is_quoted });
    }

    fn expansion(&mut self, node: Node<'_>) -> Option<Part> {
        let [_, name, rest @ .., _] = &children(node)[..] else { return None };
        let name = match name.kind() {
            "variable_name" | "special_variable_name" => self.text(*name),
            "subscript" => {
                ["[@]", "[*]", "[0]"].iter().find_map(|it| self.text(*name).strip_suffix(it))?
            }
            _ => return None,
        };
        let modifier = rest.split_first().map(|(operator, operands)| {
            let (mut word, mut from) = (Word::default(), operator.end_byte());
            for &operand in operands {
                word.0.extend(
                    (from < operand.start_byte())
                        .then(|| Piece { part: Part::Text(" ".into()), is_quoted: false }),
                );
                self.add_to(&mut word, operand, false);
                from = operand.end_byte();
            }
            (self.text(*operator).to_owned(), word)
        });
        Some(Part::Variable(name.into(), modifier))
    }
}

/// A `|` binds more tightly than `&&` and `||`. The grammar has it the other way round in
/// `a | b | c || d` and `a && b 2>&1 | c`.
fn piped(stages: Vec<Statement>) -> Statement {
    let mut links = vec![(Joint::And, Vec::new())];
    for stage in stages {
        for (at, (joint, link)) in links_of(stage).into_iter().enumerate() {
            links.extend((at > 0).then(|| (joint, Vec::new())));
            let inner = if let Statement::Pipe(inner) = link { inner } else { vec![link] };
            let last = links.len() - 1;
            links[last].1.extend(inner);
        }
    }
    chained(links.into_iter().map(|(joint, stages)| (joint, Statement::pipe(stages))).collect())
}

/// Links are taken from left to right, however the grammar nests them.
fn chained(links: Vec<(Joint, Statement)>) -> Statement {
    let spliced = links.into_iter().flat_map(|(outer, link)| {
        let inner = links_of(link).into_iter().enumerate();
        inner.map(move |(at, (joint, link))| (if at == 0 { outer } else { joint }, link))
    });
    Statement::chain(spliced.collect())
}

fn links_of(statement: Statement) -> Vec<(Joint, Statement)> {
    if let Statement::Chain(links) = statement { links } else { vec![(Joint::And, statement)] }
}

/// The grammar ends the word `a/$NAME/$NAME.sh` at its last `$`, and starts another with the name.
fn rejoin(start: &mut Word, mut rest: Word) {
    if let (Some(dollar), Some(Piece { part: Part::Text(text), .. })) =
        (start.0.last_mut(), rest.0.first_mut())
    {
        let length =
            text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
        dollar.part = Part::Variable(text.drain(..length).collect(), None);
    }
    start.0.append(&mut rest.0);
}

fn joint_of(operator: Node<'_>) -> Joint {
    if operator.kind() == "||" { Joint::Or } else { Joint::And }
}

fn last_command(statement: &mut Statement) -> Option<&mut Simple> {
    match statement {
        Statement::Command(command) => Some(command),
        Statement::Chain(links) => last_command(&mut links.last_mut()?.1),
        Statement::Pipe(stages) => last_command(stages.last_mut()?),
        Statement::Not(inner) => last_command(inner),
        _ => None,
    }
}
