//! Java's `.properties` files, in which `#---` starts another document.

use goldpath_document::{Lines, Site};

use super::model::{Setting, Wanted, canonical_key, name_of};

pub fn read(path: &str, text: &str, wanted: Wanted<'_>) -> Vec<Setting> {
    let lines = Lines::of(text);
    let mut written = (1..).zip(text.lines().map(str::trim));
    let (mut settings, mut document) = (Vec::new(), 0);
    while let Some((number, line)) = written.next() {
        document += usize::from(matches!(line, "#---" | "!---"));
        if line.is_empty() || line.starts_with(['#', '!']) {
            continue;
        }
        let mut entry = line.to_owned();
        while entry.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            entry.pop();
            let Some((_, more)) = written.next().filter(|(_, it)| !it.is_empty()) else { break };
            entry += more;
        }
        let (key, rest) = entry.split_at(entry.find(['=', ':', ' ', '\t']).unwrap_or(entry.len()));
        let (key, rest) = (canonical_key(key), rest.trim_start());
        if wanted(name_of(&key)) {
            let value = rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start();
            let site = Site::on_line(&lines, number, line);
            settings.push(Setting { document, ..Setting::new(path, &key, value, site, line) });
        }
    }
    settings
}
