//! Ends a command on SIGINT or SIGTERM with the `interrupted` error, so that a script still gets one envelope.

use super::Caller;
use crate::output::Reply;

#[cfg(unix)]
pub fn guard(caller: Caller, command: impl FnOnce() -> Reply) -> Reply {
    use std::sync::{Arc, Mutex, PoisonError};

    use goldpath_contract::native::ErrorCode;
    use signal_hook::consts::{SIGINT, SIGTERM};

    // Whoever takes the caller out gives the one answer.
    let unanswered = Arc::new(Mutex::new(Some(caller)));
    // If no handler can be installed, a signal still ends the process, only without an envelope.
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
        let unanswered = Arc::clone(&unanswered);
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            // Held until the exit, so that a command which finishes meanwhile cannot answer too.
            let mut unanswered = unanswered.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(caller) = unanswered.take() {
                let failure = super::Failure::new(
                    ErrorCode::Interrupted,
                    "interrupted",
                    "Run the command again.",
                );
                caller.fail(failure).send(ErrorCode::Interrupted.exit());
            }
            signal_hook::low_level::exit(128 + signal);
        });
    }
    let reply = command();
    unanswered.lock().unwrap_or_else(PoisonError::into_inner).take();
    reply
}

#[cfg(not(unix))]
pub fn guard(_: Caller, command: impl FnOnce() -> Reply) -> Reply {
    command()
}
