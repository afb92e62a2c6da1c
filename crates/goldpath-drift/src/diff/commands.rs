//! Differences in commands, flags and arguments. What was accepted must still be.

use super::change::{Changes, Class};
use super::schema;
use crate::contract::{Argument, Command, Contract, Flag, Takes, flags_of};

pub(super) fn compare(old: &Contract, new: &Contract, changes: &mut Changes) {
    let mut pending = vec![(old.program.join(" "), vec![&old.root], vec![&new.root])];
    while let Some((place, old_path, new_path)) = pending.pop() {
        let (was, is) = (old_path[old_path.len() - 1], new_path[new_path.len() - 1]);
        flags(&place, &old_path, &new_path, changes);
        arguments(&place, &was.arguments, &is.arguments, changes);
        schema::compare_outputs(&place, (old, &was.output), (new, &is.output), changes);
        changes.members(&place, "command", &spellings(was), &spellings(is));
        for (name, inner) in &was.commands {
            if let Some(counterpart) = is.command(name) {
                pending.push((
                    format!("{place} {name}"),
                    [&old_path[..], &[inner]].concat(),
                    [&new_path[..], &[counterpart]].concat(),
                ));
            }
        }
    }
}

fn spellings(command: &Command) -> Vec<&String> {
    command
        .commands
        .iter()
        .flat_map(|(name, inner)| [name].into_iter().chain(&inner.aliases))
        .collect()
}

/// Each flag is judged where it is declared, and may move to a command above.
fn flags(place: &str, old_path: &[&Command], new_path: &[&Command], changes: &mut Changes) {
    let (old_own, new_own) = (&old_path[old_path.len() - 1..], &new_path[new_path.len() - 1..]);
    for (name, was) in flags_of(old_own) {
        match flags_of(new_path).find(|(spelling, _)| *spelling == name) {
            Some((_, is)) => flag(&format!("{place} {name}"), was, is, changes),
            None => changes.note(Class::Breaking, place, format!("the flag `{name}` was removed")),
        }
    }
    for (name, is) in
        flags_of(new_own).filter(|(name, _)| flags_of(old_path).all(|(known, _)| known != *name))
    {
        let is_another_spelling = flags_of(new_own).any(|(other, it)| {
            std::ptr::eq(it, is) && flags_of(old_path).any(|(known, _)| known == other)
        });
        match is.required && !is_another_spelling {
            true => changes.note(
                Class::Breaking,
                place,
                format!("the flag `{name}` is new and required"),
            ),
            false => changes.note(Class::Additive, place, format!("the flag `{name}` is new")),
        }
    }
}

fn flag(place: &str, was: &Flag, is: &Flag, changes: &mut Changes) {
    match (was.takes, is.takes) {
        (Takes::Nothing, Takes::OptionalValue) => {
            changes.note(Class::Additive, place, "it may now have a value")
        }
        (was, is) if was != is => {
            changes.note(Class::Breaking, place, "the way it takes a value changed")
        }
        _ => values(place, &was.values, &is.values, changes),
    }
    demand(place, ("required", "optional"), was.required, is.required, changes);
    demand(
        place,
        ("refused by the commands below", "accepted by the commands below"),
        !was.global,
        !is.global,
        changes,
    );
}

fn arguments(place: &str, old: &[Argument], new: &[Argument], changes: &mut Changes) {
    for (was, is) in old.iter().zip(new) {
        let place = format!("{place} {}", was.name);
        values(&place, &was.values, &is.values, changes);
        demand(&place, ("required", "optional"), was.required, is.required, changes);
        demand(&place, ("a single value", "repeatable"), !was.many, !is.many, changes);
    }
    for gone in old.iter().skip(new.len()) {
        changes.note(Class::Breaking, place, format!("the argument {} was removed", gone.name));
    }
    for added in new.iter().skip(old.len()) {
        let (class, note) =
            if added.required { (Class::Breaking, " and required") } else { (Class::Additive, "") };
        changes.note(class, place, format!("the argument {} is new{note}", added.name));
    }
}

/// A property that asks more of a caller when it is set.
fn demand(place: &str, (set, unset): (&str, &str), was: bool, is: bool, changes: &mut Changes) {
    match (was, is) {
        (false, true) => changes.note(Class::Breaking, place, format!("it is now {set}")),
        (true, false) => changes.note(Class::Additive, place, format!("it is now {unset}")),
        _ => {}
    }
}

fn values(place: &str, old: &[String], new: &[String], changes: &mut Changes) {
    demand(
        place,
        ("limited to a list of values", "open to any value"),
        !old.is_empty(),
        !new.is_empty(),
        changes,
    );
    if !old.is_empty() && !new.is_empty() {
        changes.members(place, "value", old, new);
    }
}
