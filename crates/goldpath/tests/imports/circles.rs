//! The sets of files that reach each other through their imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use crate::modules::{self, Modules};
use crate::resolve::{Resolver, Target};

/// For each file, the files that it imports from.
type Graph = BTreeMap<String, BTreeMap<String, Edge>>;

#[derive(Clone)]
struct Edge {
    first_line: usize,
    names: BTreeSet<String>,
}

/// The part of the graph that joins one such set.
pub struct Circle(Graph);

impl fmt::Display for Circle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{} files import each other:", self.0.len())?;
        for (file, edges) in &self.0 {
            for (source, Edge { first_line, names }) in edges {
                let names = names.iter().cloned().collect::<Vec<_>>().join(", ");
                writeln!(formatter, "  {file}:{first_line} -> {source}: {names}")?;
            }
        }
        Ok(())
    }
}

pub fn of_crate(source: &Path) -> Vec<Circle> {
    let roots = ["lib.rs", "main.rs"].into_iter().filter(|root| source.join(root).exists());
    roots.flat_map(|root| circles(&graph(&modules::read(source, root)))).collect()
}

fn graph(modules: &Modules) -> Graph {
    let (mut graph, mut resolver) = (Graph::new(), Resolver::new(modules));
    for (address, module) in modules {
        let edges = graph.entry(module.file.clone()).or_default();
        for mention in &module.mentions {
            for target in resolver.path(address, &mention.segments) {
                if let Target::Item { file, name } = target
                    && file != module.file
                {
                    let new = Edge { first_line: mention.line, names: BTreeSet::new() };
                    edges.entry(file.to_owned()).or_insert(new).names.insert(name);
                }
            }
        }
    }
    graph
}

fn reached<'a>(graph: &'a Graph, start: &'a String) -> BTreeSet<&'a String> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(file) = pending.pop() {
        pending.extend(graph[file].keys().filter(|source| seen.insert(*source)));
    }
    seen
}

fn circles(graph: &Graph) -> Vec<Circle> {
    let reach: BTreeMap<_, _> = graph.keys().map(|file| (file, reached(graph, file))).collect();
    let sets: BTreeSet<Vec<&String>> = (reach.iter())
        .map(|(file, others)| {
            others.iter().copied().filter(|it| reach[it].contains(file)).collect()
        })
        .collect();
    let within = |files: Vec<&String>| {
        let mut part = graph.clone();
        part.retain(|file, _| files.contains(&file));
        part.values_mut().for_each(|edges| edges.retain(|source, _| files.contains(&source)));
        Circle(part)
    };
    sets.into_iter().filter(|files| !files.is_empty()).map(within).collect()
}
