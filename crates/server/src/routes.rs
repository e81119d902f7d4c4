//! What the server answers, once a request is admitted.

use std::path::PathBuf;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, Path, Query, Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use http_body_util::BodyExt;
use oascope_api::{Api, ApiError, ErrorCode, FileId, FileRef, Reply};
use serde::Deserialize;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tower_http::limit::RequestBodyLimitLayer;
use tower_http::services::{ServeDir, ServeFile};

const MAX_COMMAND_BYTES: usize = 4 << 20;
const MAX_UPLOAD_BYTES: u64 = 64 << 30;

pub fn router(api: Api, ui_folder: Option<PathBuf>) -> Router {
    let upload_limit =
        RequestBodyLimitLayer::new(usize::try_from(MAX_UPLOAD_BYTES).unwrap_or(usize::MAX));
    let router = Router::new()
        .route("/api", post(command).layer(DefaultBodyLimit::max(MAX_COMMAND_BYTES)))
        .route("/upload", post(upload).layer(upload_limit))
        .route("/download/{file}", get(download))
        .with_state(api);
    match ui_folder {
        Some(folder) => router.fallback_service(ServeDir::new(folder)),
        None => router.fallback(get(embedded_ui)),
    }
}

/// Whether a path is one of the UI's own files, which are the same for everyone and hold no data.
pub fn is_ui_file(path: &str) -> bool {
    path == "/" || path.starts_with("/assets/")
}

async fn embedded_ui(uri: Uri) -> Response {
    let path = if uri.path() == "/" { "/index.html" } else { uri.path() };
    match oascope_assets::file(path) {
        Some(bytes) => {
            let content_type = mime_guess::from_path(path).first_or_octet_stream().to_string();
            ([(header::CONTENT_TYPE, content_type)], bytes).into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

struct Refusal(ApiError);

impl<E: Into<ApiError>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        // A well-formed command that fails, say on a damaged file, is an ordinary answer and no fault of HTTP.
        let status = if self.0.problem.code == ErrorCode::BadRequest {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::OK
        };
        (status, Json(json!({ "error": self.0 }))).into_response()
    }
}

async fn command(State(api): State<Api>, body: Bytes) -> Result<Response, Refusal> {
    let request = serde_json::from_slice(&body)
        .map_err(|error| ApiError::bad_request(format!("the body is not a command: {error}")))?;
    Ok(match tokio::task::spawn_blocking(move || api.dispatch(request)).await?? {
        Reply::Json(json) => {
            ([(header::CONTENT_TYPE, "application/json")], format!("{{\"result\":{json}}}"))
                .into_response()
        }
        Reply::Binary(bytes) => bytes.into_response(),
    })
}

#[derive(Deserialize)]
struct UploadQuery {
    name: String,
    beside: Option<FileId>,
}

async fn upload(
    State(api): State<Api>,
    query: Query<UploadQuery>,
    mut body: Body,
) -> Result<Response, Refusal> {
    let upload = api.begin_upload(&query.name, query.beside)?;
    let mut file = tokio::fs::File::from_std(upload.file()?);
    while let Some(frame) = body.frame().await {
        if let Ok(bytes) = frame?.into_data() {
            file.write_all(&bytes).await?;
        }
    }
    file.flush().await?;
    let uploaded: FileRef = api.finish_upload(upload)?;
    Ok(Json(json!({ "result": uploaded })).into_response())
}

async fn download(
    State(api): State<Api>,
    Path(file): Path<FileId>,
    request: Request,
) -> Result<Response, Refusal> {
    let path = api.download_path(file)?;
    // A download that broke off, or asked for a range, never comes to this many, and can be tried again.
    let mut unsent_bytes = path.metadata().map_or(u64::MAX, |metadata| metadata.len());
    let mut response = ServeFile::new(path).try_call(request).await?.map(|body| {
        Body::new(body.map_frame(move |frame| {
            unsent_bytes =
                unsent_bytes.saturating_sub(frame.data_ref().map_or(0, Bytes::len) as u64);
            if unsent_bytes == 0 {
                api.finish_download(file);
            }
            frame
        }))
    });
    // Never shown in place: an exported page must not run with this server's origin.
    response
        .headers_mut()
        .insert(header::CONTENT_DISPOSITION, HeaderValue::from_static("attachment"));
    Ok(response)
}
