//! SIGINT and SIGTERM. A reading command ends at once; a writing one is asked to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::output::Reply;

/// The numbers are the same on every POSIX system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Interrupt = 2,
    Terminate = 15,
}

impl Signal {
    const ALL: [Self; 2] = [Self::Interrupt, Self::Terminate];

    pub fn exit(self) -> u8 {
        128 + self as u8
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Interrupt => "SIGINT",
            Self::Terminate => "SIGTERM",
        }
    }

    #[cfg(unix)]
    fn numbered(number: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|signal| *signal as usize == number)
    }
}

/// For writing commands: a signal is only noted, and the command stops where that is safe.
pub struct Interrupts([(Signal, Arc<AtomicBool>); 2]);

impl Interrupts {
    /// From here on no signal ends the process, so do not call this inside [`guard`].
    pub fn watch() -> Self {
        let received = Signal::ALL.map(|signal| (signal, Arc::new(AtomicBool::new(false))));
        #[cfg(unix)]
        for (signal, flag) in &received {
            // Without a handler a signal acts like a crash, which the journal covers.
            let _ = signal_hook::flag::register(*signal as i32, Arc::clone(flag));
        }
        Self(received)
    }

    /// SIGTERM wins, because a prompt that any signal disturbs raises SIGINT itself.
    pub fn signal(&self) -> Option<Signal> {
        self.0.iter().rfind(|(_, flag)| flag.load(Ordering::SeqCst)).map(|(signal, _)| *signal)
    }
}

/// For reading commands: a signal sends `interrupted`'s reply and ends the process with 130 or 143.
#[cfg(unix)]
pub fn guard(
    interrupted: impl FnOnce(Signal) -> Reply + Send + 'static,
    command: impl FnOnce() -> Reply,
) -> Reply {
    use std::sync::{Mutex, PoisonError};

    // Whoever takes this out gives the one answer.
    let unanswered = Arc::new(Mutex::new(Some(interrupted)));
    // If no handler can be installed, a signal still ends the process, only without an answer.
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(Signal::ALL.map(|it| it as i32)) {
        let unanswered = Arc::clone(&unanswered);
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().find_map(|it| Signal::numbered(it as usize))
            else {
                return;
            };
            // Held until the exit, so that a command which finishes meanwhile cannot answer too.
            let mut unanswered = unanswered.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(interrupted) = unanswered.take() {
                interrupted(signal).send(signal.exit());
            }
            signal_hook::low_level::exit(signal.exit().into());
        });
    }
    let reply = command();
    unanswered.lock().unwrap_or_else(PoisonError::into_inner).take();
    reply
}

#[cfg(not(unix))]
pub fn guard(_: impl FnOnce(Signal) -> Reply, command: impl FnOnce() -> Reply) -> Reply {
    command()
}
