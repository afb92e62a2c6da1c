//! One writer at a time. The lock belongs to the operating system, so it dies with its holder.

use std::fs::{File, TryLockError};
use std::io;
use std::time::{Duration, Instant};

use crate::{AwfLock, FOLDER, FileError, Folder, Owner, Writer};

const AWF_LOCK: &str = ".agentic-workflows/lifecycle.lock";
const AWF_LOCK_BYTES: u64 = 16 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// A transaction is running now.
    pub is_locked: bool,
    pub awf_lock: Option<AwfLock>,
    /// A transaction was cut short, and the next writing command will settle it.
    pub is_unfinished: bool,
}

impl Folder {
    /// Changes nothing. `target` is the folder whose awf lock counts; empty for the root.
    pub fn condition(&self, target: &str) -> Result<Condition, FileError> {
        let has_transaction = || self.is_folder(FOLDER);
        // Probing takes the lock for an instant, so it is done only when there is a reason.
        let probe = if has_transaction()? { Some(self.try_lock()?) } else { None };
        Ok(Condition {
            is_locked: matches!(probe, Some(None)),
            is_unfinished: matches!(probe, Some(Some(_))) && has_transaction()?,
            awf_lock: self.awf_lock(target)?,
        })
    }

    /// Waits for the lock, then settles whatever a crash left.
    pub fn lock<'f>(
        &'f self,
        target: &str,
        wait: Duration,
        cancelled: &'f dyn Fn() -> bool,
    ) -> Result<Writer<'f>, FileError> {
        const PAUSE: Duration = Duration::from_millis(10);
        let start = Instant::now();
        loop {
            if cancelled() {
                return Err(FileError::Cancelled);
            }
            let obstacle = match (self.try_lock()?, self.awf_lock(target)?) {
                (_, Some(record)) => FileError::AwfLocked(record),
                (None, None) => FileError::Busy,
                (Some(lock), None) => return Writer::recovered(self, lock, cancelled),
            };
            if start.elapsed() >= wait {
                return Err(obstacle);
            }
            std::thread::sleep(PAUSE);
        }
    }

    fn try_lock(&self) -> Result<Option<File>, FileError> {
        let file = self.lockable().map_err(FileError::io(""))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(FileError::io("")(error)),
        }
    }

    /// Locking the root itself leaves no file to clean up, and none that could be deleted meanwhile.
    #[cfg(unix)]
    fn lockable(&self) -> io::Result<File> {
        Ok(self.handle.open(".")?.into_std())
    }

    #[cfg(not(unix))]
    fn lockable(&self) -> io::Result<File> {
        let name = crate::sha256_hex(self.root().as_os_str().as_encoded_bytes());
        let path = std::env::temp_dir().join(format!("goldpath-{name}.lock"));
        File::options().create(true).truncate(false).write(true).open(path)
    }

    fn awf_lock(&self, target: &str) -> Result<Option<AwfLock>, FileError> {
        let path =
            if target.is_empty() { AWF_LOCK.to_owned() } else { format!("{target}/{AWF_LOCK}") };
        let record = match self.read(&path, AWF_LOCK_BYTES) {
            Ok(None) => return Ok(None),
            Ok(Some(record)) => record,
            Err(FileError::TooLarge { .. }) => Vec::new(),
            Err(error) => return Err(error),
        };
        let is_valid =
            |owner: &Owner| owner.pid > 0 && owner.acquired_at.parse::<jiff::Timestamp>().is_ok();
        Ok(Some(AwfLock { path, owner: serde_json::from_slice(&record).ok().filter(is_valid) }))
    }
}
