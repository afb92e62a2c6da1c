//! Answers whoever ran a native command, as JSON or as a page.

use goldpath_contract::native::{Envelope, Error, ErrorCode, INTERFACE, Version};
use serde::Serialize;

use super::commands::{Cancelled, Data};
use super::failure::Failure;
use super::render;
use crate::VERSION;
use crate::interrupt::{self, Interrupts, Signal};
use crate::output::{PLAIN, Page, Reply, Stream};

#[derive(Clone)]
pub struct Caller {
    pub json: bool,
    pub command: String,
}

impl Caller {
    /// Runs a command that a signal may end at once.
    pub fn read<T: Data + Serialize>(
        &self,
        command: impl FnOnce() -> Result<T, Failure>,
        render: fn(&mut Page, &T),
    ) -> Reply {
        let caller = self.clone();
        interrupt::guard(
            move |signal| caller.interrupted(signal),
            || self.answer(command(), render),
        )
    }

    /// Runs a command that stops only where it is safe to. Once committed, it reports success.
    pub fn write<T: Data + Serialize>(
        &self,
        command: impl FnOnce(Cancelled) -> Result<T, Failure>,
        render: fn(&mut Page, &T),
    ) -> Reply {
        let interrupts = Interrupts::watch();
        match (command(&|| interrupts.signal().is_some()), interrupts.signal()) {
            (Err(_), Some(signal)) => self.interrupted(signal),
            (result, _) => self.answer(result, render),
        }
    }

    fn answer<T: Data + Serialize>(
        &self,
        result: Result<T, Failure>,
        render: fn(&mut Page, &T),
    ) -> Reply {
        let data = match result {
            Ok(data) => data,
            Err(failure) => return self.fail(failure),
        };
        let error = data.failure().map(Error::from);
        let reply = Reply::exit(error.as_ref().map_or(0, |error| error.code.exit()));
        if self.json {
            return reply.json(Stream::Out, &Envelope::new(&self.command, Some(data), error));
        }
        // The page itself says that checks failed, so nothing goes to stderr.
        let mut page = Page::default();
        render(&mut page, &data);
        reply.page(Stream::Out, page)
    }

    pub fn fail(&self, failure: Failure) -> Reply {
        let error = Error::from(failure);
        let reply = Reply::exit(error.code.exit());
        if self.json {
            return reply.json(Stream::Out, &Envelope::<()>::new(&self.command, None, Some(error)));
        }
        let mut page = Page::default();
        render::error(&mut page, &error);
        reply.page(Stream::Err, page)
    }

    fn interrupted(&self, signal: Signal) -> Reply {
        self.fail(Failure::new(
            ErrorCode::Interrupted,
            format!("interrupted by {}", signal.name()),
            "Nothing was changed. Run the command again.",
        ))
        .exiting(signal.exit())
    }

    pub fn version(&self) -> Reply {
        if self.json {
            return Reply::exit(0).json_line(
                Stream::Out,
                &Version { version: VERSION.into(), interface: INTERFACE },
            );
        }
        let mut page = Page::default();
        page.line(&[(PLAIN, VERSION)]);
        Reply::exit(0).page(Stream::Out, page)
    }
}
