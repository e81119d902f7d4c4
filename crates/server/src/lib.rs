//! Serves the UI and its commands over HTTP, on loopback only.
//!
//! The commands open files and devices, so every request passes [`guard`] before it reaches a route.

mod guard;
mod routes;
mod scrape;

use std::io;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::from_fn_with_state;
use oascope_api::Api;
use tokio::net::TcpListener;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::guard::Secrets;
pub use crate::scrape::ScrapeServer;

/// `blob:` lets the page preview the charts that it exports.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const RESPONSE_HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// A server that holds its port but answers nothing until it [runs](Self::run).
pub struct Server {
    listener: TcpListener,
    secrets: Secrets,
    ui_folder: Option<PathBuf>,
}

impl Server {
    /// Port 0 picks a free one.
    pub async fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let secrets = Secrets::generate(listener.local_addr()?.port())?;
        Ok(Self { listener, secrets, ui_folder: None })
    }

    /// Serves the UI from a folder in place of the embedded one.
    pub fn set_ui_folder(&mut self, folder: PathBuf) {
        self.ui_folder = Some(folder);
    }

    /// The address to open, token included.
    pub fn url(&self) -> io::Result<String> {
        Ok(format!("http://{}/?token={}", self.listener.local_addr()?, self.secrets.token()))
    }

    /// Answers requests until the future is dropped.
    pub async fn run(self, api: Api) -> io::Result<()> {
        let mut router = routes::router(api, self.ui_folder)
            .layer(from_fn_with_state(Arc::new(self.secrets), guard::admit));
        for (name, value) in RESPONSE_HEADERS {
            router = router
                .layer(SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value)));
        }
        axum::serve(self.listener, router).await
    }
}
