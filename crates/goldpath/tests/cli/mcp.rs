//! `goldpath mcp`, spoken to in raw JSON-RPC.

mod protocol;
mod tools;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, text};

const REVISIONS: [&str; 3] = ["2025-06-18", "2025-11-25", "2026-07-28"];
const WITH_HANDSHAKE: &str = REVISIONS[1];
const WITHOUT_HANDSHAKE: &str = REVISIONS[2];

struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
    revision: &'static str,
    last_id: u64,
}

impl Client {
    /// Has sent nothing yet.
    fn start(folder: &Folder, flags: &[&str], revision: &'static str) -> Self {
        let mut command = folder.command(&[&["mcp"], flags].concat());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        Self { server, output, revision, last_id: 0 }
    }

    fn open(folder: &Folder, flags: &[&str], revision: &'static str) -> Self {
        let mut client = Self::start(folder, flags, revision);
        if revision != WITHOUT_HANDSHAKE {
            client.initialize();
        }
        client
    }

    fn initialize(&mut self) -> Value {
        let info = json!({"name": "test", "version": "1"});
        let params =
            json!({"protocolVersion": self.revision, "capabilities": {}, "clientInfo": info});
        let result = self.ask("initialize", params)["result"].take();
        self.write(r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
        result
    }

    fn write(&mut self, line: impl AsRef<[u8]>) {
        self.server.stdin.as_ref().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        let message: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(message["jsonrpc"], "2.0");
        message
    }

    fn send(&mut self, method: &str, mut params: Value) -> u64 {
        if self.revision >= WITHOUT_HANDSHAKE && method != "initialize" {
            params["_meta"] = json!({
                "io.modelcontextprotocol/protocolVersion": self.revision,
                "io.modelcontextprotocol/clientCapabilities": {},
            });
        }
        self.last_id += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params});
        self.write(request.to_string());
        self.last_id
    }

    #[track_caller]
    fn ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let response = self.read();
        assert_eq!(response["id"], id, "{response}");
        response
    }

    fn tools(&mut self) -> Vec<Value> {
        self.ask("tools/list", json!({}))["result"]["tools"].as_array().unwrap().clone()
    }

    fn attempt(&mut self, tool: &str, arguments: Value) -> Value {
        self.ask("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    /// The envelope, which the text and `isError` must agree with.
    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let response = self.attempt(tool, arguments);
        let result = response.get("result").unwrap_or_else(|| panic!("{response}"));
        let envelope: Value = serde_json::from_str(text(&result["content"][0]["text"])).unwrap();
        assert_eq!(result["structuredContent"], envelope);
        assert_eq!(result["isError"], envelope["ok"] == false);
        envelope
    }

    /// Closes stdin, and returns the messages that still came.
    #[track_caller]
    fn finish(mut self) -> Vec<Value> {
        drop(self.server.stdin.take());
        let rest =
            self.output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
        let ended = self.server.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &*String::from_utf8_lossy(&ended.stderr)), (Some(0), ""));
        rest
    }
}
