//! The page of a fleet. The template draws the overview, and the script draws the heat map.

use goldpath_contract::native::{Fleet, FleetEntry};
use serde_json::{Value, json};

use super::Page;

const PAGE: Page = Page {
    template: include_str!("page/fleet.html"),
    style: include_str!("page/fleet.css"),
    script: Some(include_str!("page/fleet.js")),
};

pub fn fleet(fleet: &Fleet) -> String {
    PAGE.render(json!({
        "summary": fleet.summary,
        "rules": fleet.rules,
        "shard": fleet.shard,
        "trend": fleet.trend,
        "repositories": fleet.repositories.iter().map(overview).collect::<Vec<_>>(),
        "bands": bands(fleet),
        "data": script_data(fleet),
    }))
}

fn overview(entry: &FleetEntry) -> Value {
    let scores = entry.score.zip(entry.previous_score);
    json!({
        "name": entry.name,
        "error": entry.error,
        "profile": entry.profile.as_ref().map(|profile| &profile.id),
        "score": entry.score,
        "compliant": entry.compliant,
        "change": scores.map_or(0, |(is, was)| i64::from(is) - i64::from(was)),
    })
}

/// How many scores are in each ten points. The last band takes 100 too.
fn bands(fleet: &Fleet) -> [usize; 10] {
    let mut bands = [0; 10];
    for score in fleet.repositories.iter().filter_map(|entry| entry.score) {
        bands[(score as usize / 10).min(9)] += 1;
    }
    bands
}

/// The wire data without absolute roots, and without a `<` that could end its element.
fn script_data(fleet: &Fleet) -> String {
    let mut fleet = fleet.clone();
    fleet.repositories.iter_mut().for_each(|entry| entry.root.clear());
    serde_json::to_string(&fleet).expect("wire types are JSON").replace('<', "\\u003c")
}
