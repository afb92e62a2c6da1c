//! One JSON-RPC message on each line.
//!
//! rmcp's own stdio transport leaves a line unanswered when it is not JSON, or too long and without an early id.

use std::convert::Infallible;
use std::io::{self, BufRead, Read};
use std::thread;

use rmcp::model::{ClientJsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::mpsc;

use crate::output::{Reply, Stream};

const MAX_MESSAGE_BYTES: u64 = 1 << 20;

pub struct Stdio(mpsc::Receiver<ClientJsonRpcMessage>);

impl Stdio {
    pub fn open() -> Self {
        let (sender, receiver) = mpsc::channel(16);
        // Input that cannot be read has ended, like input that is closed.
        thread::spawn(move || forward(&mut io::stdin().lock(), &sender));
        Self(receiver)
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = Infallible;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Infallible>> + Send + 'static {
        // The line is written whole even when this future is dropped.
        let written = tokio::task::spawn_blocking(move || write(&message));
        async {
            let _ = written.await;
            Ok(())
        }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

fn write(message: &ServerJsonRpcMessage) {
    Reply::exit(0).json_line(Stream::Out, message).send(0);
}

fn refuse(error: ErrorData, id: Option<RequestId>) {
    write(&ServerJsonRpcMessage::error(error, id));
}

fn forward(
    input: &mut impl BufRead,
    sender: &mpsc::Sender<ClientJsonRpcMessage>,
) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        let length = input.take(MAX_MESSAGE_BYTES + 1).read_until(b'\n', &mut line)? as u64;
        if length == 0 {
            return Ok(());
        } else if length > MAX_MESSAGE_BYTES && !line.ends_with(b"\n") {
            let message = format!("the message is larger than {} MiB", MAX_MESSAGE_BYTES >> 20);
            refuse(ErrorData::invalid_request(message, None), leading_id(&line));
            input.skip_until(b'\n')?;
        } else if let Some(message) = admit(&line) {
            sender.blocking_send(message).map_err(io::Error::other)?;
        }
    }
}

/// The request or notification on a line. A faulty line is answered here.
fn admit(line: &[u8]) -> Option<ClientJsonRpcMessage> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return None;
    }
    let value: Value = serde_json::from_slice(line)
        .map_err(|error| refuse(ErrorData::parse_error(format!("not JSON: {error}"), None), None))
        .ok()?;
    let has = |key| value.get(key).is_some();
    // This server asks nothing, so no response is awaited; refusing one could start an endless exchange.
    if !has("method") && (has("result") || has("error")) {
        return None;
    }
    match ClientJsonRpcMessage::deserialize(&value) {
        Ok(request @ ClientJsonRpcMessage::Request(_)) => Some(request),
        parsed if !has("id") && value["method"].is_string() => parsed.ok(),
        _ => {
            let error = ErrorData::invalid_request("not a JSON-RPC 2.0 request", None);
            refuse(error, RequestId::deserialize(&value["id"]).ok());
            None
        }
    }
}

/// The id in the start of a message, so that the client need not wait for an answer in vain.
fn leading_id(start: &[u8]) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Head {
        id: RequestId,
    }
    // Cut at a comma between the outermost members, the start closes as an object.
    let commas = (0..start.len().min(1024)).filter(|&at| start[at] == b',');
    commas
        .filter_map(|at| serde_json::from_slice::<Head>(&[&start[..at], b"}"].concat()).ok())
        .map(|head| head.id)
        .next()
}
