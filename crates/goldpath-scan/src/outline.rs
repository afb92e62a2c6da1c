//! Detectors in plain English.

use goldpath_facts::Language;
use goldpath_tree::Role;

use crate::Detector;

impl Detector {
    /// One indented line for each detector, outermost first.
    pub fn outline(&self) -> Vec<String> {
        let mut lines = Vec::new();
        self.write_outline(0, &mut lines);
        lines
    }

    fn write_outline(&self, depth: usize, lines: &mut Vec<String>) {
        let heading = [
            (!self.all.is_empty(), "all of"),
            (!self.any.is_empty(), "any of"),
            (self.not.is_some(), "not"),
            (self.some_package.is_some(), "within one package"),
            (self.some_file.is_some(), "within one file"),
            (self.here_or_above.is_some(), "in this folder or one above"),
            (self.with_references.is_some(), "in this package or one that it references"),
            (self.in_repository.is_some(), "anywhere in the repository"),
        ];
        let heading = heading.into_iter().find_map(|(is_it, heading)| is_it.then_some(heading));
        let files = files_phrase(&[self]);
        let line = match (heading, &self.signal, files) {
            (Some(heading), _, Some(files)) => format!("in {files}, {heading}:"),
            (Some(heading), _, None) => format!("{heading}:"),
            (None, Some(signal), Some(files)) => format!("the signal {signal}, in {files}"),
            (None, Some(signal), None) => format!("the signal {signal}"),
            (None, None, _) => leaf_phrase(&[self]),
        };
        lines.push(format!("{}{line}", "  ".repeat(depth)));
        self.inner().for_each(|inner| inner.write_outline(depth + 1, lines));
    }
}

/// What the last of `nesting` looks for, within the filters of all of them.
pub(crate) fn leaf_phrase(nesting: &[&Detector]) -> String {
    match (nesting.last().and_then(|leaf| test_phrase(leaf)), files_phrase(nesting)) {
        (Some(test), Some(files)) => format!("{test} in {files}"),
        (test, files) => test.or(files).unwrap_or_else(|| "any file".to_owned()),
    }
}

fn test_phrase(detector: &Detector) -> Option<String> {
    let tests = [
        ("a dependency on", &detector.dependency),
        ("a value at", &detector.query),
        ("a call to", &detector.call),
        ("the annotation", &detector.annotation),
        ("a type that derives from", &detector.derives),
        ("a new", &detector.creates),
        ("a use of", &detector.name),
        ("code like", &detector.code),
        ("an import of", &detector.import),
        ("a direct or indirect use of", &detector.reaches),
        ("a package of the ecosystem", &detector.manifest),
        ("product code that is mostly", &detector.main_language),
    ];
    let single = [
        ("text that matches", &detector.text),
        ("a command in CI that matches", &detector.ci),
        ("an action or task in CI that matches", &detector.ci_uses),
        ("a base image that matches", &detector.base_image),
    ];
    let single =
        single.into_iter().find_map(|(lead, it)| Some(format!("{lead} /{}/", it.as_ref()?)));
    let layer = detector.uses_layer.as_ref().map(|name| format!("a use of the {name} layer"));
    let mut phrase = match tests.into_iter().find(|(_, names)| !names.is_empty()) {
        Some((lead, names)) => format!("{lead} {}", either(names)),
        None => single.or(layer).or(detector.malformed.then(|| "a syntax error".to_owned()))?,
    };
    if !detector.receiver.is_empty() {
        phrase += &format!(" on {}", either(&detector.receiver));
    }
    let expressions = [
        (" whose first argument matches", &detector.argument),
        (" with an argument that matches", &detector.any_argument),
        (" that matches", &detector.matches),
        (" that does not match", &detector.unless),
    ];
    for (lead, expression) in expressions {
        phrase.extend(expression.iter().map(|expression| format!("{lead} /{expression}/")));
    }
    Some(phrase)
}

fn files_phrase(nesting: &[&Detector]) -> Option<String> {
    let innermost_first = || nesting.iter().rev();
    let title = |name: &String| Language::named(name).map_or(name.as_str(), |l| l.title).to_owned();
    let languages = innermost_first().map(|d| &d.language).find(|names| !names.is_empty());
    let roles = innermost_first().map(|d| &d.role).find(|roles| !roles.is_empty());
    let mut words = Vec::new();
    words.extend(languages.map(|names| either(&names.iter().map(title).collect::<Vec<_>>())));
    words.extend(roles.map(|roles| either(&roles.iter().map(Role::to_string).collect::<Vec<_>>())));
    let mut clauses = Vec::new();
    for detector in nesting {
        let lists = [
            ("named", &detector.path),
            ("under a name with the segment", &detector.segment),
            ("of the package", &detector.package),
        ];
        let lists = lists.into_iter().filter(|(_, values)| !values.is_empty());
        clauses.extend(lists.map(|(lead, values)| format!("{lead} {}", either(values))));
        clauses.extend(detector.folder.iter().map(|folder| format!("in a folder like /{folder}/")));
        let exceptions = detector.except.iter();
        let exceptions = exceptions.filter_map(|e| e.about.clone().or_else(|| files_phrase(&[e])));
        clauses.extend(exceptions.map(|files| format!("other than {files}")));
    }
    if words.is_empty() && clauses.is_empty() {
        return None;
    }
    words.push(if languages.is_some() { "code" } else { "files" }.to_owned());
    Some([words, clauses].concat().join(" "))
}

fn either(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => items.concat(),
    }
}
