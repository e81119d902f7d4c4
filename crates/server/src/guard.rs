//! Decides who may talk to the server.

use std::io;
use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use subtle::ConstantTimeEq;

use crate::routes::is_ui_file;

pub struct Secrets {
    token: String,
    /// `name=value`. A page cannot add the token to the requests for its own scripts and fonts, so those carry a
    /// cookie. Browsers send cookies to every port of a host, so this is another secret and opens nothing else.
    ui_cookie: String,
}

impl Secrets {
    pub fn generate(port: u16) -> io::Result<Self> {
        Ok(Self { token: random_hex()?, ui_cookie: format!("oascope-{port}={}", random_hex()?) })
    }

    pub fn token(&self) -> &str {
        &self.token
    }
}

pub fn random_hex() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

pub async fn admit(State(secrets): State<Arc<Secrets>>, request: Request, next: Next) -> Response {
    // A name that an attacker points at 127.0.0.1 shows in Host. Any port will do, for the sake of ssh tunnels.
    let Some(host) = header_text(&request, header::HOST).filter(|host| is_loopback(host)) else {
        return (StatusCode::FORBIDDEN, "This server answers only as localhost or 127.0.0.1.\n")
            .into_response();
    };
    if request
        .headers()
        .get(header::ORIGIN)
        .is_some_and(|origin| *origin != format!("http://{host}"))
    {
        return (StatusCode::FORBIDDEN, "This server answers only its own page.\n").into_response();
    }

    let wants_ui_file = is_ui_file(request.uri().path());
    if has_token(&request, &secrets.token) {
        let mut response = next.run(request).await;
        let cookie = HeaderValue::try_from(format!(
            "{}; Path=/; HttpOnly; SameSite=Strict",
            secrets.ui_cookie
        ));
        if wants_ui_file && let Ok(cookie) = cookie {
            response.headers_mut().insert(header::SET_COOKIE, cookie);
        }
        response
    } else if wants_ui_file
        && request.uri().path() != "/"
        && has_cookie(&request, &secrets.ui_cookie)
    {
        next.run(request).await
    } else {
        let message =
            "The token is missing or out of date. Open the address that oascope serve printed.\n";
        (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], message).into_response()
    }
}

pub fn header_text(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}

pub fn is_loopback(host: &str) -> bool {
    let names = ["localhost", "127.0.0.1", "[::1]"];
    let named =
        |authority: Authority| names.iter().any(|name| authority.host().eq_ignore_ascii_case(name));
    !host.contains('@') && host.parse().is_ok_and(named)
}

fn has_token(request: &Request, token: &str) -> bool {
    #[derive(Deserialize)]
    struct TokenQuery {
        token: String,
    }
    has_bearer_token(request, token)
        || Query::<TokenQuery>::try_from_uri(request.uri())
            .is_ok_and(|query| matches_secret(&query.token, token))
}

pub fn has_bearer_token(request: &Request, token: &str) -> bool {
    let bearer =
        header_text(request, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    bearer.is_some_and(|given| matches_secret(given, token))
}

fn has_cookie(request: &Request, cookie: &str) -> bool {
    header_text(request, header::COOKIE)
        .is_some_and(|all| all.split(';').any(|given| matches_secret(given.trim(), cookie)))
}

fn matches_secret(given: &str, secret: &str) -> bool {
    given.as_bytes().ct_eq(secret.as_bytes()).into()
}
