//! Scripts for PowerShell and cmd.

use std::sync::Arc;

use super::state::{Options, Session};
use super::{plain, powershell};
use crate::pipeline::frame::Frame;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::Script;
use crate::pipeline::spot::Spot;

/// PowerShell and cmd have no parser here. A line that reads the same in any shell is a command, and
/// counts if at most loops are around it. Says whether there were other lines.
pub fn run_windows(
    reader: &mut Reader<'_>,
    script: &Script,
    arguments: &[String],
    frame: &Frame,
) -> bool {
    let key = (script.source.id, &script.written, &script.text, arguments, frame);
    *reader.once(key, |reader| run_lines(reader, script, arguments, frame))
}

fn run_lines(
    reader: &mut Reader<'_>,
    script: &Script,
    arguments: &[String],
    frame: &Frame,
) -> bool {
    let (mut session, mut has_more, mut start) = (Session::new(frame, Options::STRICT), false, 0);
    let (mut end, mut blocks) = (0, powershell::Blocks::default());
    // The runs whose status is the last that the shell has.
    let (mut latest, is_watched) = (0..0, powershell::watches_statuses(&script.text));
    let constants = powershell::constants(&script.text, arguments);
    let mut prose = powershell::Prose::default();
    for line in script.text.split_inclusive('\n') {
        end += line.len();
        if prose.holds(line) {
            start = end;
            continue;
        }
        if line.trim_end().ends_with(['`', '^']) && end < script.text.len() {
            continue;
        }
        let bytes = std::mem::replace(&mut start, end)..end;
        let written = &script.text[bytes.clone()];
        let text = written
            .trim()
            .trim_start_matches(['&', '@'])
            .replace("`\n", " ")
            .replace("^\n", " ")
            .replace('\\', "/");
        let text = powershell::with_constants(&text, &constants);
        if text.is_empty()
            || text.starts_with(['#', ':'])
            || text.to_lowercase().starts_with("rem ")
        {
            continue;
        }
        let indent = written.len() - written.trim_start().len();
        let is_reached = blocks.reach(indent, &text);
        if !text.starts_with(|c: char| c.is_alphanumeric() || ". ".contains(c))
            || !*reader.parses.of(&text, || plain::statements(&text).is_some())
        {
            has_more = true;
            continue;
        }
        let place = script.bytes_of(bytes.start + indent..bytes.start + written.trim_end().len());
        let line = Script::derived(&script.source, place, &text);
        if is_reached {
            let (first, spot) =
                (reader.found.runs.len(), Spot::at(&script.source, line.written.clone()));
            session.run(reader, line);
            let runs = &mut reader.found.runs;
            if !is_watched && (text == "exit 0" || runs[first..].iter().any(|it| it.tool.is_some()))
            {
                for run in &mut runs[latest] {
                    run.frame
                        .forgive("PowerShell and cmd keep only the last program's status", &spot);
                }
                latest = first..runs.len();
            }
        } else {
            let mut inside = session.clone();
            let spot = Spot::in_script(&Arc::new(line.clone()), 0..0);
            inside.frame.guess(
                "has a command in a block of PowerShell or cmd, which is not followed",
                &spot,
            );
            inside.run(reader, line);
        }
    }
    has_more
}
