//! What a job is given to work with: its images, and the inputs of its actions.

use super::frame::Frame;
use super::limits;
use super::model::{Given, Provision};
use super::reader::Reader;
use super::spot::Spot;
use super::unknown::UNKNOWN;

pub fn image(reader: &mut Reader<'_>, image: &str, spot: Spot, frame: &Frame) {
    record(reader, Given::Image, image, spot, frame);
}

pub fn service(reader: &mut Reader<'_>, image: &str, spot: Spot, frame: &Frame) {
    record(reader, Given::Service, image, spot, frame);
}

pub fn input(
    reader: &mut Reader<'_>,
    action: &str,
    name: &str,
    value: &str,
    spot: Spot,
    frame: &Frame,
) {
    record(reader, Given::Input { action: action.into(), name: name.into() }, value, spot, frame);
}

fn record(reader: &mut Reader<'_>, given: Given, value: &str, spot: Spot, frame: &Frame) {
    // Anything longer is a script or prose.
    const LONGEST: usize = 300;
    if reader.found.provisions.len() >= limits::COMMANDS {
        reader.past_limit(format_args!("{} inputs", limits::COMMANDS), &spot, frame);
    } else if (1..=LONGEST).contains(&value.len()) {
        let (value, frame) = (value.replace(UNKNOWN, "…"), frame.clone());
        reader.found.provisions.push(Provision { given, value, spot, frame });
    }
}
