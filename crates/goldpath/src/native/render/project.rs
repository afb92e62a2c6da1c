//! The pages of `inspect` and `recommend`.

use goldpath_contract::native::{Inspection, Recommendation};

use super::parts;
use crate::output::{BOLD, DIM, GOOD, PLACE, PLAIN, Page, WARN, columns, counted};

pub fn inspection(page: &mut Page, inspection: &Inspection) {
    let (inventory, signals) = (&inspection.base.inventory, &inspection.base.signals);
    let size =
        format!("  {}, {} read", counted(inventory.files, "file"), inventory.inspected_text_files);
    page.line(&[(BOLD, &inspection.base.root), (PLAIN, &size)]);

    page.heading(&format!("Signals ({})", signals.len()));
    let width = columns(signals.keys().map(String::as_str));
    for ((name, truth), grounds) in signals.iter().zip(inspection.grounds.values()) {
        let value = match truth {
            Some(true) => (GOOD, "true     "),
            Some(false) => (PLAIN, "false    "),
            None => (WARN, "unknown  "),
        };
        parts::with_first_ground(page, &[(PLAIN, &format!("  {name:width$}  ")), value], grounds);
    }

    if !inspection.packages.is_empty() {
        page.heading(&format!("Packages ({})", inspection.packages.len()));
        let rows = inspection.packages.iter().map(|it| {
            [(PLAIN, &it.name), (DIM, &it.ecosystem), (DIM, &it.role), (PLACE, &it.manifest)]
                .map(|(style, cell)| (style, cell.clone()))
        });
        page.table(&rows.collect::<Vec<_>>());
    }
    parts::coverage(page, &inspection.coverage, usize::MAX);
}

pub fn recommendation(page: &mut Page, recommendation: &Recommendation) {
    let best = recommendation.base.recommended.as_ref().map(|best| &best.profile.id);
    match best {
        Some(id) => page.line(&[(PLAIN, "Recommended: "), (BOLD, id)]),
        None => page.line(&[
            (BOLD, "No profile fits"),
            (PLAIN, ": none has more than half of its stack here"),
        ]),
    }
    page.blank();
    let mut rows =
        vec![["profile", "version", "stack found", "score"].map(|title| (DIM, title.to_owned()))];
    rows.extend(recommendation.base.candidates.iter().map(|it| {
        let style = if best == Some(&it.profile.id) { BOLD } else { PLAIN };
        [
            it.profile.id.clone(),
            it.profile.version.clone(),
            format!("{}%", it.confidence),
            it.conformity.to_string(),
        ]
        .map(|cell| (style, cell))
    }));
    page.table(&rows);
    if recommendation.packages.len() > 1 {
        page.heading("By package");
        let rows = recommendation.packages.iter().map(|it| {
            [(PLAIN, it.profile.clone().unwrap_or("none".into())), (PLACE, it.manifest.clone())]
        });
        page.table(&rows.collect::<Vec<_>>());
    }
    match best {
        Some(_) => parts::next(page, "check", "for the report"),
        None => parts::next(page, "check PROFILE", "to use one anyway"),
    }
}
