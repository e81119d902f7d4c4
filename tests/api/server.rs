//! Runs `oascope serve` in a home of its own, and talks HTTP to it by hand so that any header can be sent.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use oascope_testkit::{Home, items};
use serde_json::{Value, json};

/// What these tests do in a home.
pub trait Serving {
    /// Records 200 ms of the simulated game.
    fn game(&self, name: &str, seed: u64) -> PathBuf;
    fn serve(&self, files: &[&Path]) -> Server;
    fn serve_with(&self, options: &str, files: &[&Path]) -> Server;
    /// What `serve` says when it refuses to start on a file.
    fn refusal(&self, file: &Path) -> String;
}

impl Serving for Home {
    fn game(&self, name: &str, seed: u64) -> PathBuf {
        self.path(name);
        self.simulate(name, &format!("--set RenderBasic --duration 200ms --seed {seed}"))
    }

    fn serve(&self, files: &[&Path]) -> Server {
        self.serve_with("", files)
    }

    fn serve_with(&self, options: &str, files: &[&Path]) -> Server {
        let mut command = self.command(&format!("serve --port 0 {options}"));
        let mut process =
            command.args(files).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let mut server = Server { process, host: String::new(), token: String::new() };
        let (host, token) =
            url.trim().trim_start_matches("http://").split_once("/?token=").expect("an address");
        (server.host, server.token) = (host.to_owned(), token.to_owned());
        server
    }

    fn refusal(&self, file: &Path) -> String {
        let output = self.command("serve --port 0").arg(file).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    }
}

/// Killed when dropped, as if it had crashed.
pub struct Server {
    process: Child,
    pub host: String,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|_| panic!("not JSON: {}", String::from_utf8_lossy(&self.body)))
    }
}

impl Server {
    /// `Host` and `Content-Length` are added unless given.
    pub fn request(&self, line: &str, headers: &[(&str, &str)], body: &[u8]) -> Response {
        let length = body.len().to_string();
        let usual =
            [("Host", self.host.as_str()), ("Content-Length", &length), ("Connection", "close")];
        let usual = usual.iter().filter(|(name, _)| headers.iter().all(|(given, _)| given != name));
        let head: Vec<_> =
            usual.chain(headers).map(|(name, value)| format!("{name}: {value}\r\n")).collect();

        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let request =
            [format!("{line} HTTP/1.1\r\n{}\r\n", head.concat()).as_bytes(), body].concat();
        // A refusal may close the connection before all is sent, and reset it after the answer.
        let mut bytes = Vec::new();
        let _ = stream.write_all(&request);
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").expect("an answer");
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Response { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() }
    }

    pub fn with_token(&self, line: &str, body: &[u8]) -> Response {
        self.request(line, &[("Authorization", &format!("Bearer {}", self.token))], body)
    }

    pub fn post(&self, request: Value) -> Response {
        self.with_token("POST /api", request.to_string().as_bytes())
    }

    pub fn call(&self, command: &str, params: Value) -> Value {
        let mut answer = self.post(json!({ "command": command, "params": params })).json();
        assert!(answer.get("result").is_some(), "{command}: {answer}");
        answer["result"].take()
    }

    /// For a command without parameters.
    pub fn get(&self, command: &str) -> Value {
        self.call(command, json!({}))
    }

    /// The error of a command that must fail, as `code: message`.
    pub fn failure(&self, command: &str, params: Value) -> String {
        let answer = self.post(json!({ "command": command, "params": params })).json();
        let text = |key: &str| {
            answer["error"][key].as_str().unwrap_or_else(|| panic!("{command} gave {answer}"))
        };
        format!("{}: {}", text("code"), text("message"))
    }

    pub fn upload(&self, query: &str, content: &[u8]) -> Value {
        self.with_token(&format!("POST /upload?{query}"), content).json()["result"]["id"].take()
    }

    pub fn download(&self, destination: &Value) -> Vec<u8> {
        let response =
            self.with_token(&format!("GET /download/{}", destination["file"]["id"]), b"");
        assert_eq!(response.header("content-disposition"), Some("attachment"));
        response.body
    }

    /// Starts the simulator, and gives the capture's id once an event has told of 50 reports.
    pub fn record(&self) -> Value {
        let mut cursor = self.call("next_events", json!({ "after": null }))["cursor"].take();
        let plan = json!({ "device": "sim:ptl", "sets": ["RenderBasic"], "period_ns": 1_000_000 });
        let capture = self.call("start_recording", plan)["id"].take();
        let deadline = Instant::now() + Duration::from_secs(120);
        loop {
            assert!(Instant::now() < deadline, "the capture never grew");
            let mut batch = self.call("next_events", json!({ "after": cursor }));
            if items(&batch["events"])
                .iter()
                .any(|event| event["capture"] == capture && event["reports"].as_u64() > Some(50))
            {
                return capture;
            }
            cursor = batch["cursor"].take();
        }
    }

    pub fn interrupt(mut self) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", self.process.id())])
                .status()
                .unwrap()
                .success()
        );
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
