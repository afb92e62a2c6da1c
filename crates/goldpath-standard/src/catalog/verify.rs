//! Checks what joins a catalog's files: that every name resolves and every detector compiles.

use goldpath_document::nearest;
use goldpath_scan::{DetectorError, Fault, Program};

use super::load::Sources;
use super::{Catalog, CatalogError, Scope, Source};
use crate::profile::Profile;

pub(super) fn verify(catalog: &Catalog, sources: &Sources) -> Result<(), CatalogError> {
    let shared: Vec<_> =
        sources.signals.iter().map(|(name, source)| (name.as_str(), &**source)).collect();
    compile(catalog.scope(None), &shared)?;
    for (id, source) in &sources.profiles {
        let profile = &catalog.profiles[id];
        let scope = catalog.scope(Some(profile));
        compile(
            scope,
            &profile.signals.keys().map(|name| (name.as_str(), source)).collect::<Vec<_>>(),
        )?;
        resolve_names(profile, scope, source)?;
    }
    Ok(())
}

fn compile(scope: Scope<'_>, signals: &[(&str, &Source)]) -> Result<(), CatalogError> {
    let locate = |error: DetectorError, (compiled, compiled_source): (&str, &Source)| {
        // A cycle can be noticed inside a signal from elsewhere; then the one that led there takes the blame.
        let located = match signals.iter().find(|(name, _)| *name == error.signal) {
            Some((name, source)) => {
                source.error(&format!("/signals/{name}{}", error.pointer), error.fault.to_string())
            }
            None => compiled_source.error(&format!("/signals/{compiled}"), error.to_string()),
        };
        match &error.fault {
            Fault::UnknownSignal(name) => located.suggesting(nearest(name, scope.names())),
            _ => located,
        }
    };
    let mut program = Program::default();
    for &signal in signals {
        scope.compile(&mut program, signal.0).map_err(|error| locate(error, signal))?;
    }
    signals.first().map_or(Ok(()), |&first| program.verify().map_err(|error| locate(error, first)))
}

fn resolve_names(profile: &Profile, scope: Scope<'_>, source: &Source) -> Result<(), CatalogError> {
    let in_rules = profile
        .rules
        .iter()
        .enumerate()
        .map(|(at, rule)| (format!("/rules/{at}/signal"), &rule.signal));
    let in_stack = profile
        .stack_signals
        .iter()
        .enumerate()
        .map(|(at, name)| (format!("/stack-signals/{at}"), name));
    let known = scope.names();
    match in_rules.chain(in_stack).find(|(_, name)| !known.contains(name.as_str())) {
        Some((pointer, name)) => Err(source
            .error(&pointer, Fault::UnknownSignal(name.clone()).to_string())
            .suggesting(nearest(name, known))),
        None => Ok(()),
    }
}
