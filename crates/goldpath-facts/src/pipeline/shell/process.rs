//! Starts a shell for a script.

use std::rc::Rc;

use super::failure::Stake;
use super::state::{Options, Session};
use super::walk;
use super::words::absolute;
use crate::parses::fingerprint;
use crate::pipeline::frame::Frame;
use crate::pipeline::limits;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::Script;
use crate::pipeline::spot::Spot;

/// The variables that a script hands on to the later steps of its job.
pub type HandedOn = Rc<Vec<(String, String)>>;

pub fn parses(reader: &mut Reader<'_>, text: &str) -> bool {
    text.len() <= limits::SCRIPT_BYTES && walk::parsed(reader, text).broken.is_none()
}

pub fn run(reader: &mut Reader<'_>, script: Script, options: Options, frame: &Frame) -> HandedOn {
    run_with(reader, script, &[], options, frame)
}

/// The same script in the same circumstances is walked once, as most are across a matrix.
pub fn run_with(
    reader: &mut Reader<'_>,
    script: Script,
    arguments: &[String],
    options: Options,
    frame: &Frame,
) -> HandedOn {
    let spot = frame
        .callers()
        .next()
        .map_or_else(|| Spot::at(&script.source, script.written.clone()), |link| link.spot.clone());
    if !reader.spend(script.text.len() + frame.environment.len() * 32, &spot, frame) {
        return HandedOn::default();
    }
    // A script may start itself again with a variable that ends the repetition.
    let Script { source, written, text, .. } = &script;
    let callee =
        fingerprint((source.id, written, text, arguments, &frame.folder, &frame.environment));
    reader.call(callee, &spot, frame, |reader| {
        reader.once((callee, options, frame.standing()), |reader| {
            let mut session = Session::new(frame, options);
            session.arguments = arguments.to_vec().into();
            session.name = (script.written.len() == script.source.text.len())
                .then(|| absolute(&script.source.path).into());
            session.run(reader, script);
            session.handed_on
        })
    })
}

impl Session {
    /// Runs a script whose status counts, and keeps what it changed for the next.
    pub fn run(&mut self, reader: &mut Reader<'_>, script: Script) {
        walk::script(reader, self, script, Stake::WHOLE);
    }

    /// Runs lines that more lines follow, so that only `set -e` makes their status count.
    pub fn run_part(&mut self, reader: &mut Reader<'_>, script: Script) {
        walk::script(reader, self, script, Stake { lost: Some(walk::GOES_ON), ..Stake::WHOLE });
    }
}
