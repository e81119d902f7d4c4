//! Offers one page to Prometheus, on a listener of its own.
//!
//! The app's token opens files and devices, and changes with each start. This one opens nothing else, and lasts.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::guard::{has_bearer_token, header_text, is_loopback, random_hex};

const MIN_TOKEN_LENGTH: usize = 16;
const CONTENT_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

pub struct ScrapeServer {
    listener: TcpListener,
    token: String,
}

struct Shared {
    token: String,
    on_loopback: bool,
    page: watch::Receiver<Arc<str>>,
}

impl ScrapeServer {
    /// If `token_file` does not exist, it is made with a random token that only this user can read.
    pub async fn bind(address: SocketAddr, token_file: &Path) -> io::Result<Self> {
        let explained =
            |what: String| move |error: io::Error| io::Error::other(format!("{what}: {error}"));
        let token = read_or_make_token(token_file)
            .map_err(explained(format!("cannot take the token from {}", token_file.display())))?;
        let listener = TcpListener::bind(address).await;
        Ok(Self {
            listener: listener.map_err(explained(format!("cannot listen on {address}")))?,
            token,
        })
    }

    pub fn url(&self) -> io::Result<String> {
        Ok(format!("http://{}/metrics", self.listener.local_addr()?))
    }

    /// Answers with the newest value of `page` until the future is dropped.
    pub async fn run(self, page: watch::Receiver<Arc<str>>) -> io::Result<()> {
        let on_loopback = self.listener.local_addr()?.ip().is_loopback();
        let shared = Arc::new(Shared { token: self.token, on_loopback, page });
        axum::serve(self.listener, Router::new().fallback(get(answer)).with_state(shared)).await
    }
}

async fn answer(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    if shared.on_loopback && !header_text(&request, header::HOST).is_some_and(is_loopback) {
        (StatusCode::FORBIDDEN, "This server answers only as localhost or 127.0.0.1.\n")
            .into_response()
    } else if !has_bearer_token(&request, &shared.token) {
        let message = "Send the token from oascope's token file as a bearer token.\n";
        (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], message).into_response()
    } else if request.uri().path() != "/metrics" {
        (StatusCode::NOT_FOUND, "The only page here is /metrics.\n").into_response()
    } else {
        ([(header::CONTENT_TYPE, CONTENT_TYPE)], shared.page.borrow().to_string()).into_response()
    }
}

fn read_or_make_token(path: &Path) -> io::Result<String> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let (token, folder) = (random_hex()?, path.parent().unwrap_or(Path::new(".")));
            fs::create_dir_all(folder)?;
            // A temporary file is private from its first byte.
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(file, "{token}")?;
            file.persist_noclobber(path)?;
            token
        }
        read => read?,
    };
    let token = text.trim_start_matches('\u{feff}').trim();
    if token.len() < MIN_TOKEN_LENGTH || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(io::Error::other(format!(
            "it must hold one word of {MIN_TOKEN_LENGTH} or more ASCII characters; remove it to have one made"
        )));
    }
    Ok(token.to_owned())
}
