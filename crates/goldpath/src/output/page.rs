//! Text for people. Whatever goes onto a page is made safe first, so no renderer can forget to.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::safe;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();
pub const PLACE: Style = AnsiColor::Cyan.on_default();

const WIDTH_OFF_TERMINAL: usize = 110;
const MAX_WIDTH: usize = 120;
/// Text is never squeezed into fewer columns than this.
const MIN_ROOM: usize = 24;

pub type Span<'a> = (Style, &'a str);

pub struct Page {
    text: String,
    width: usize,
}

impl Default for Page {
    fn default() -> Self {
        let terminal = terminal_size::terminal_size_of(std::io::stdout());
        let width =
            terminal.map_or(WIDTH_OFF_TERMINAL, |(width, _)| usize::from(width.0).min(MAX_WIDTH));
        Self { text: String::new(), width }
    }
}

impl Page {
    /// One line, however long, so that a path in it stays clickable.
    pub fn line(&mut self, spans: &[Span]) {
        for (style, text) in spans {
            self.text += &format!("{style}{}{style:#}", safe::text(text));
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// Text with its own layout.
    pub fn document(&mut self, text: &str) {
        self.text += safe::document(text).trim_end_matches('\n');
        self.text.push('\n');
    }

    pub fn blank(&mut self) {
        self.text.push('\n');
    }

    pub fn heading(&mut self, title: &str) {
        self.blank();
        self.line(&[(BOLD, title)]);
    }

    /// `lead`, then `text` wrapped so that its further lines start where its first does.
    pub fn paragraph(&mut self, lead: &[Span], (style, text): Span) {
        let indent = " ".repeat(width_of(lead));
        let options = textwrap::Options::new(self.room(lead).max(MIN_ROOM))
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for (index, line) in textwrap::wrap(safe::text(text).trim(), options).iter().enumerate() {
            let start = if index == 0 { lead } else { &[(PLAIN, indent.as_str())] };
            self.line(&[start, &[(style, line)]].concat());
        }
    }

    /// `lead`, then as much of `text` as fits on the line.
    pub fn clipped(&mut self, lead: &[Span], (style, text): Span) {
        let (room, mut text) = (self.room(lead), safe::text(text));
        if display_width(&text) > room {
            text = text.chars().take(if room < MIN_ROOM { 0 } else { room }).collect();
            while display_width(&text) >= room && text.pop().is_some() {}
            text += if text.is_empty() { "" } else { "…" };
        }
        self.line(&[lead, &[(if text.is_empty() { PLAIN } else { style }, &text)]].concat());
    }

    /// Whether `text` fits on one line after `lead`.
    pub fn fits(&self, lead: &[Span], text: &str) -> bool {
        display_width(text) <= self.room(lead)
    }

    /// Rows with aligned columns. The last column wraps.
    pub fn table<const N: usize>(&mut self, rows: &[[(Style, String); N]]) {
        let widths: [usize; N] =
            std::array::from_fn(|at| columns(rows.iter().map(|row| row[at].1.as_str())));
        for row in rows {
            let Some(((style, last), cells)) = row.split_last() else { continue };
            let gaps: Vec<_> =
                cells.iter().zip(widths).map(|(cell, width)| gap(&cell.1, width)).collect();
            let mut lead = vec![(PLAIN, "  ")];
            lead.extend(
                cells
                    .iter()
                    .zip(&gaps)
                    .flat_map(|((style, cell), gap)| [(*style, &**cell), (PLAIN, &**gap)]),
            );
            self.paragraph(&lead, (*style, last));
        }
    }

    /// Without colour, for a file.
    pub fn plain(self) -> String {
        anstream::adapter::strip_str(&self.text).to_string()
    }

    pub(super) fn finish(self) -> String {
        self.text
    }

    fn room(&self, lead: &[Span]) -> usize {
        self.width.saturating_sub(width_of(lead))
    }
}

fn width_of(spans: &[Span]) -> usize {
    spans.iter().map(|(_, text)| columns([*text])).sum()
}

fn gap(cell: &str, width: usize) -> String {
    " ".repeat(width - columns([cell]) + 2)
}

/// The width of the widest text.
pub fn columns<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    texts.into_iter().map(|text| display_width(&safe::text(text))).max().unwrap_or(0)
}

/// `1 rule`, `2 rules`.
pub fn counted(count: usize, noun: &str) -> String {
    counted_as(count, noun, &format!("{noun}s"))
}

pub fn counted_as(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
