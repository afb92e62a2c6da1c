//! A script as its single commands. It is no shell parser: it only has to keep comments, quoted
//! text and messages from passing for commands.

/// Each command with the number of lines before it.
pub fn commands(script: &str) -> Vec<(u32, String)> {
    let (mut commands, mut current) = (Vec::new(), String::new());
    let (mut line, mut start, mut quote, mut is_in_expression) = (0, 0, None, false);
    // The first added line ending may only continue a line.
    let mut characters = script.chars().filter(|&c| c != '\r').chain(['\n'; 2]).peekable();
    while let Some(c) = characters.next() {
        if current.is_empty() {
            start = line;
        }
        line += u32::from(c == '\n');
        if current.ends_with("${{") || current.ends_with("}}") || current.is_empty() {
            is_in_expression = current.ends_with('{');
        }
        match (c, quote) {
            ('\\' | '`', _) if characters.next_if_eq(&'\n').is_some() => {
                line += 1;
                current.extend(
                    Some(' ').filter(|_| !current.is_empty() && current.len() <= LONGEST_COMMAND),
                );
            }
            ('\\', Some('"')) => current.extend([c].into_iter().chain(characters.next())),
            // A quote that stays open, as in a here-document, must not swallow the rest.
            ('\n', _) => {
                quote = None;
                commands.extend(tidy(&std::mem::take(&mut current)).map(|it| (start, it)));
            }
            ('#', None) if current.is_empty() || current.ends_with([' ', '\t']) => {
                while characters.next_if(|&c| c != '\n').is_some() {}
            }
            _ if current.is_empty() && c.is_whitespace() => {}
            (';' | '|' | '&', None) if !is_in_expression && !current.ends_with('>') => {
                commands.extend(tidy(&std::mem::take(&mut current)).map(|it| (start, it)));
            }

            _ if current.len() > LONGEST_COMMAND => {}
            _ => {
                if quote.is_none_or(|open| open == c) && matches!(c, '"' | '\'') {
                    quote = quote.xor(Some(c));
                }
                current.push(c);
            }
        }
    }
    commands
}

const LONGEST_COMMAND: usize = 1000;

/// Drops what stands before the program, and commands that only print.
fn tidy(command: &str) -> Option<String> {
    const LEADS: [&str; 13] = [
        "if", "then", "else", "elif", "do", "while", "!", "time", "sudo", "env", "exec", "call",
        "{",
    ];
    let is_assignment = |word: &str| {
        word.split_once('=').is_some_and(|(name, value)| {
            name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !value.contains("$(")
        })
    };
    let words = command.trim_start().trim_start_matches(['@', '-', '+', '(']).split_whitespace();
    let words: Vec<&str> =
        words.skip_while(|word| LEADS.contains(word) || is_assignment(word)).collect();
    let only_prints = ["echo", "printf", "Write-Host", "Write-Output", "fi", "done", "}"];
    (!only_prints.contains(words.first()?)).then(|| words.join(" "))
}
