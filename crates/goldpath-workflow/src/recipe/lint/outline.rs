//! What the lint needs to know of a Markdown file.

use goldpath_document::Lines;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::recipe::files::clean;

/// A piece of text and the line on which it starts.
pub(super) struct Located {
    pub line: u32,
    pub text: String,
}

/// An H2 and everything up to the next one.
pub(super) struct Section {
    pub line: u32,
    pub title: String,
    pub body: String,
    /// The items of its outermost lists, without markup.
    pub items: Vec<Located>,
}

#[derive(Default)]
pub(super) struct Outline {
    pub name: &'static str,
    pub text: String,
    pub headings: Vec<(HeadingLevel, Located)>,
    pub sections: Vec<Section>,
    /// The destinations of links and images.
    pub links: Vec<Located>,
    /// The runs of text that are not code.
    pub prose: Vec<Located>,
}

impl Outline {
    pub fn of(name: &'static str, text: &str) -> Self {
        let text = clean(text);
        let lines = Lines::of(&text);
        let mut outline = Self { name, ..Self::default() };
        let (mut heading, mut item) = (None::<Located>, None::<Located>);
        let (mut list_depth, mut is_code) = (0, false);
        // Where each H2 starts and ends.
        let mut bounds = Vec::new();
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            let here = |content: &str| Located {
                line: lines.position(range.start).line,
                text: content.to_owned(),
            };
            let words = match &event {
                Event::Text(words) | Event::Code(words) => words,
                Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => " ",
                _ => "",
            };
            heading.iter_mut().chain(&mut item).for_each(|open| open.text += words);
            match event {
                Event::Start(Tag::Heading { .. }) => heading = Some(here("")),
                Event::End(TagEnd::Heading(level)) => {
                    let Some(heading) = heading.take() else { continue };
                    if level == HeadingLevel::H2 {
                        bounds.push(range);
                        outline.sections.push(Section {
                            line: heading.line,
                            title: heading.text.clone(),
                            body: String::new(),
                            items: Vec::new(),
                        });
                    }
                    outline.headings.push((level, heading));
                }
                Event::Start(Tag::List(_)) => list_depth += 1,
                Event::End(TagEnd::List(_)) => list_depth -= 1,
                Event::Start(Tag::Item) if list_depth == 1 => item = Some(here("")),
                Event::End(TagEnd::Item) if list_depth == 1 => {
                    if let (Some(item), Some(section)) = (item.take(), outline.sections.last_mut())
                    {
                        section.items.push(item);
                    }
                }
                Event::Start(Tag::Link { link_type: pulldown_cmark::LinkType::Email, .. }) => {}
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    outline.links.push(here(&dest_url));
                }
                Event::Start(Tag::CodeBlock(_)) => is_code = true,
                Event::End(TagEnd::CodeBlock) => is_code = false,
                Event::Text(words) if !is_code => outline.prose.push(here(&words)),
                _ => {}
            }
        }
        for (index, section) in outline.sections.iter_mut().enumerate() {
            let end = bounds.get(index + 1).map_or(text.len(), |next| next.start);
            section.body = text[bounds[index].end..end].trim().to_owned();
        }
        Self { text, ..outline }
    }

    pub fn section(&self, title: &str) -> Option<&Section> {
        self.sections.iter().find(|section| section.title.eq_ignore_ascii_case(title))
    }

    /// The lines of the H1 headings.
    pub fn titles(&self) -> impl Iterator<Item = u32> {
        let titles = self.headings.iter().filter(|(level, _)| *level == HeadingLevel::H1);
        titles.map(|(_, heading)| heading.line)
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The number of a label such as `E12`, if `word` is one with that letter.
pub(super) fn label_number(word: &str, letter: char) -> Option<u32> {
    word.strip_prefix(letter)?.parse().ok()
}
