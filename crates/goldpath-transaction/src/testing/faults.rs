//! Lets tests stop a transaction at any of its steps.

use std::cell::RefCell;
use std::io;
use std::ops::Range;

thread_local!(static PLAN: RefCell<(usize, Range<usize>)> = const { RefCell::new((0, 0..0)) });

/// Runs `work` with these steps failing, and says whether any did. An open range is a crash:
/// nothing after it reaches the disk.
pub fn during<T>(failing: Range<usize>, work: impl FnOnce() -> T) -> (T, bool) {
    PLAN.set((0, failing.clone()));
    let outcome = work();
    (outcome, PLAN.replace((0, 0..0)).0 > failing.start)
}

pub(crate) fn strike() -> io::Result<()> {
    PLAN.with_borrow_mut(|(next, failing)| {
        *next += 1;
        if failing.contains(&(*next - 1)) { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    })
}
