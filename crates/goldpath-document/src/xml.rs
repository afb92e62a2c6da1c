use std::collections::BTreeMap;
use std::ops::Range;

use crate::error::{Error, MAX_DEPTH};
use crate::lines::{Lines, Position};
use crate::place::Placed;

const MAX_NODES: u32 = 1_000_000;

pub(crate) fn parse(text: &str) -> Result<Placed, Error> {
    let lines = Lines::of(text);
    if let Some(offset) = first_tag_past_the_depth_limit(text) {
        return Err(Error::too_deep(lines.position(offset)));
    }
    let options = roxmltree::ParsingOptions { nodes_limit: MAX_NODES, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        Error::at(Position { line: error.pos().row, column: error.pos().col }, error)
    })?;
    Ok(convert(document.root(), &lines))
}

fn convert(element: roxmltree::Node<'_, '_>, lines: &Lines<'_>) -> Placed {
    let position = lines.position(element.range().start);
    let attribute = |attribute: roxmltree::Attribute<'_, '_>| {
        let (whole, inner) = (attribute.range(), attribute.range_value());
        let value = Placed::scalar(attribute.value()).at(lines.position(whole.start));
        let value = value.written(inner.start - 1..whole.end).within(whole);
        (format!("@{}", attribute.name()), value)
    };
    let mut entries: Vec<_> = element.attributes().map(attribute).collect();
    let mut children = BTreeMap::<&str, Vec<Placed>>::new();
    let mut text = String::new();
    for child in element.children() {
        if child.is_element() {
            children.entry(child.tag_name().name()).or_default().push(convert(child, lines));
        } else if child.is_text() {
            text.push_str(child.text().unwrap_or_default());
        }
    }
    for (name, mut group) in children {
        let first = group[0].position();
        let range = group[0].place.range().start..group[group.len() - 1].place.range().end;
        let value =
            if group.len() == 1 { group.remove(0) } else { Placed::array(group).written(range) };
        entries.push((name.to_owned(), value.at(first)));
    }
    let text = text.trim();
    let content =
        || Placed::scalar(text).at(position).written(inside(element)).within(element.range());
    if entries.is_empty() {
        return content();
    }
    if !text.is_empty() {
        entries.push(("#text".to_owned(), content()));
    }
    entries.sort_by_key(|(_, value)| value.position());
    Placed::object(entries).at(position).written(element.range())
}

/// What stands between an element's tags, without the blanks around it.
fn inside(element: roxmltree::Node<'_, '_>) -> Range<usize> {
    let (source, whole) = (element.document().input_text(), element.range());
    let end = source[whole.clone()].rfind("</").map_or(whole.end, |at| whole.start + at);
    let start = element.first_child().map_or(end, |child| child.range().start.min(end));
    let start = end - source[start..end].trim_start().len();
    start..start + source[start..end].trim_end().len()
}

/// roxmltree recurses once per level and has no limit of its own, so depth is measured first.
fn first_tag_past_the_depth_limit(text: &str) -> Option<usize> {
    const OPAQUE: [(&str, &str); 3] = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    let (mut depth, mut offset) = (0usize, 0);
    loop {
        offset += text[offset..].find('<')?;
        let tag = &text[offset..];
        if let Some((open, close)) = OPAQUE.iter().find(|(open, _)| tag.starts_with(open)) {
            offset += open.len() + tag[open.len()..].find(close)?;
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c| {
            match quote {
                None if c == '"' || c == '\'' => quote = Some(c),
                Some(open) if open == c => quote = None,
                _ => {}
            }
            c == '>' && quote.is_none()
        })?;
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag[..end].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Some(offset);
        }
        offset += end;
    }
}
