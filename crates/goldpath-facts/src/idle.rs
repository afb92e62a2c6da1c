//! Small jobs for a thread that would otherwise wait.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::Yield;

/// While `work` runs, a thread with nothing else to do calls `chore`, until that returns false.
pub fn with_chores<T: Send>(
    work: impl FnOnce() -> T + Send,
    mut chore: impl FnMut() -> bool + Send,
) -> T {
    let is_done = AtomicBool::new(false);
    let work = || {
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        result
    };
    let chores = || {
        let mut has_more = true;
        while has_more && !is_done.load(Ordering::Relaxed) {
            has_more = rayon::yield_now() == Some(Yield::Executed) || chore();
        }
    };
    rayon::join(work, chores).0
}
