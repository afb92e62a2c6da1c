//! An HTTP server on loopback that answers as a test tells it to.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

pub const INDEX: &str = r#"{"schemaVersion": 2, "manifests": []}"#;

pub fn digest(content: &str) -> String {
    let hash = faster_hex::hex_string(&Sha256::digest(content));
    format!("sha256:{hash}")
}

pub fn answer(status: u16, headers: &[&str], body: &str) -> Option<String> {
    let headers: String = headers.iter().map(|it| format!("{it}\r\n")).collect();
    let length = body.len();
    Some(format!(
        "HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n{body}"
    ))
}

pub struct Mock {
    pub host: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    /// `respond` gets a request's head and how many came before. `None` keeps the caller waiting.
    pub fn start(respond: impl Fn(&str, usize) -> Option<String> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock =
            Self { host: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let requests = Arc::clone(&mock.requests);
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            for (index, mut stream) in listener.incoming().flatten().enumerate() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head = lines.take_while(|it| !it.is_empty()).collect::<Vec<_>>().join("\n");
                requests.lock().unwrap().push(head.clone());
                match respond(&head, index) {
                    Some(answer) => drop(stream.write_all(answer.as_bytes())),
                    None => waiting.push(stream),
                }
            }
        });
        mock
    }

    pub fn image(&self, name: &str) -> String {
        format!("{}/{name}", self.host)
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}
