//! The blocks around a statement of a build script, and the projects that they make it for.

use std::collections::HashMap;
use std::sync::Arc;

/// Which projects a declaration is for.
#[derive(Clone, PartialEq, Eq)]
pub enum Reach {
    Own,
    Subprojects,
    All,
    /// Those with these paths, such as `:services:orders`.
    Listed(Arc<[String]>),
}

const LONGEST_HEADING: usize = 500;
const MOST_LISTED: usize = 256;

#[derive(Default)]
pub struct Blocks<'t> {
    open: Vec<Block<'t>>,
    last_closed: &'t str,
    /// The variables that hold projects.
    lists: HashMap<&'t str, Reach>,
}

struct Block<'t> {
    /// A branch of a condition has that of the block around it.
    heading: &'t str,
    reach: Reach,
}

impl<'t> Blocks<'t> {
    pub fn open(&mut self, statement: &'t str) {
        let heading = match statement.as_bytes().first() {
            // It goes on after a closure, as in `configure(subprojects.findAll { … }) {`.
            Some(b')' | b'.') => self.last_closed,
            _ if matches!(first_word(statement), "if" | "else") => self.heading(0),
            _ => &statement[..statement.floor_char_boundary(LONGEST_HEADING)],
        };
        let reach = self.chosen_by(statement).or_else(|| self.chosen_by(heading));
        self.open.push(Block { heading, reach: reach.unwrap_or_else(|| self.reach()) });
    }

    pub fn close(&mut self) {
        self.last_closed = self.open.pop().map_or("", |it| it.heading);
    }

    /// Remembers `def services = [project(':a'), project(':b')]`.
    pub fn note_list(&mut self, statement: &'t str) {
        if let Some((target, value)) = statement.split_once('=')
            && value.trim_start().starts_with(['[', 'l', 's'])
            && let Some(name) = target.trim_end().rsplit([' ', '.']).next()
            && let Some(listed) = projects_in(value)
        {
            self.lists.insert(name, listed);
        }
    }

    /// That of the innermost block, or of one so many levels around it.
    pub fn heading(&self, levels: usize) -> &'t str {
        self.open.iter().nth_back(levels).map_or("", |it| it.heading)
    }

    pub fn reach(&self) -> Reach {
        self.open.last().map_or(Reach::Own, |it| it.reach.clone())
    }

    /// A filter is not run, so it stands for all the projects that it chooses from.
    fn chosen_by(&self, heading: &str) -> Option<Reach> {
        match first_word(heading) {
            "allprojects" => Some(Reach::All),
            "subprojects" => Some(Reach::Subprojects),
            "project" => projects_in(heading),
            "configure" => {
                let chosen = heading["configure".len()..].trim_start().strip_prefix('(')?;
                Some(match first_word(chosen.trim_start()) {
                    "allprojects" => Reach::All,
                    "subprojects" => Reach::Subprojects,
                    "rootProject" => Reach::Own,
                    name => (self.lists.get(name).cloned())
                        .or_else(|| projects_in(chosen))
                        .unwrap_or(Reach::Subprojects),
                })
            }
            _ => (self.open.is_empty() && heading.contains("subprojects"))
                .then_some(Reach::Subprojects),
        }
    }
}

fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default()
}

fn projects_in(text: &str) -> Option<Reach> {
    let paths = text.split("project(").skip(1).filter_map(|rest| {
        let (path, _) = rest.trim_start().strip_prefix(['"', '\''])?.split_once(['"', '\''])?;
        (!path.contains('$') && path.len() <= LONGEST_HEADING).then(|| path.to_owned())
    });
    let paths: Arc<[String]> = paths.take(MOST_LISTED).collect();
    (!paths.is_empty()).then_some(Reach::Listed(paths))
}
