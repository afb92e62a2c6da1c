//! Runs another program within limits: no shell, no stdin, and no child left behind.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// For stdout and stderr together.
pub const OUTPUT_BYTES: usize = 16 << 20;
const POLL: Duration = Duration::from_millis(2);

#[derive(Clone, Copy)]
pub struct Runner<'c> {
    pub timeout: Duration,
    /// Asked while waiting. The child has its own process group, so a terminal's Ctrl-C misses it.
    pub cancelled: &'c dyn Fn() -> bool,
}

#[derive(Debug)]
pub struct Output {
    /// `None` when a signal ended it.
    pub exit: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("`{0}` was not found")]
    Missing(String),
    #[error("`{0}` could not be started: {1}")]
    NotStarted(String, io::Error),
    #[error("it did not finish within {0:?}")]
    TimedOut(Duration),
    #[error("it printed more than {} MiB", OUTPUT_BYTES >> 20)]
    Flooded,
    #[error("it was cancelled")]
    Cancelled,
}

impl Runner<'_> {
    /// A relative path to the program starts at the working directory, not at `folder`.
    pub fn run(&self, words: &[String], folder: Option<&Path>) -> Result<Output, RunError> {
        let (name, arguments) = words.split_first().ok_or(RunError::Missing(String::new()))?;
        let refused = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => RunError::Missing(name.clone()),
            _ => RunError::NotStarted(name.clone(), error),
        };
        let program = if name.contains(std::path::is_separator) {
            std::path::absolute(name).map_err(refused)?
        } else {
            name.into()
        };
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder.unwrap_or(Path::new(".")));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(refused)?;
        let output = self.collect(&mut child);
        end(&mut child);
        output
    }

    fn collect(&self, child: &mut Child) -> Result<Output, RunError> {
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(child.stdout.take(), 0, sender.clone());
        forward(child.stderr.take(), 1, sender);
        let (started, mut streams, mut status) = (Instant::now(), [Vec::new(), Vec::new()], None);
        loop {
            if status.is_none() {
                // What it left running may hold the pipes open.
                status = child.try_wait().ok().flatten().inspect(|_| end(child));
            }
            match (chunks.recv_timeout(POLL), status) {
                (Ok((stream, chunk)), _) => streams[stream].extend(chunk),
                (Err(RecvTimeoutError::Disconnected), Some(status)) => {
                    let [stdout, stderr] = streams;
                    return Ok(Output { exit: status.code(), stdout, stderr });
                }
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(POLL),
                (Err(RecvTimeoutError::Timeout), _) => {}
            }
            if streams[0].len() + streams[1].len() > OUTPUT_BYTES {
                return Err(RunError::Flooded);
            } else if started.elapsed() > self.timeout {
                return Err(RunError::TimedOut(self.timeout));
            } else if (self.cancelled)() {
                return Err(RunError::Cancelled);
            }
        }
    }
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    });
}

/// Each step fails only when there is nothing left to end.
fn end(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}
