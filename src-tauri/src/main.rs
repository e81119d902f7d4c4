//! The desktop app: a window around the UI, with one IPC command that leads to the dispatcher.
//!
//! The page is granted no Tauri capability. Dialogs and dropped files are handled on this side.

mod dialogs;
mod ui;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use oascope_api::{Api, ApiError, Overrides, Reply, Request};
use tauri::ipc::{InvokeResponseBody, Response};
use tauri::{
    App, DragDropEvent, Manager, RunEvent, State, Url, WebviewUrl, WebviewWindowBuilder, Window,
    WindowEvent,
};

use crate::dialogs::NativeDialogs;

/// GPU counter profiler for Intel GPUs on Linux
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Captures or a session to open
    files: Vec<PathBuf>,
    /// A metric XML file or a folder of them, searched before the installed and built-in sets
    #[arg(long, value_name = "PATH")]
    metrics: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

#[tauri::command]
async fn dispatch(api: State<'_, Api>, request: Request) -> Result<Response, ApiError> {
    let api = api.inner().clone();
    Ok(Response::new(
        match tauri::async_runtime::spawn_blocking(move || api.dispatch(request)).await?? {
            Reply::Json(json) => InvokeResponseBody::Json(json),
            Reply::Binary(bytes) => InvokeResponseBody::Raw(bytes),
        },
    ))
}

fn main() {
    if let Err(error) = run(Args::parse()) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn run(args: Args) -> Result<(), Box<dyn Error>> {
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .invoke_handler(tauri::generate_handler![dispatch])
        .on_window_event(handle_window_event)
        .setup(|app| Ok(open_window(app)?))
        .build(tauri::generate_context!(assets = ui::Embedded))?;

    let dialogs = Box::new(NativeDialogs(app.handle().clone()));
    let api = Api::new(&args.metrics, Some(dialogs)).map_err(|error| error.problem)?;
    api.set_overrides(args.overrides);
    api.allow_launch(oascope_api::Launchable::Anything);
    api.offer_files(&args.files);
    app.manage(api.clone());

    let handle = app.handle().clone();
    tauri::async_runtime::spawn(async move {
        if let Ok(termination) = oascope_api::termination() {
            termination.await;
            handle.exit(0);
        }
    });
    app.run(move |_, event| {
        if let RunEvent::Exit = event {
            api.shut_down();
        }
    });
    Ok(())
}

fn open_window(app: &App) -> tauri::Result<()> {
    WebviewWindowBuilder::new(app, dialogs::WINDOW, WebviewUrl::default())
        .title("oascope")
        .inner_size(1440.0, 900.0)
        .min_inner_size(960.0, 600.0)
        .prevent_overflow()
        .enable_clipboard_access()
        .on_navigation(is_own_page)
        .build()?;
    Ok(())
}

fn is_own_page(url: &Url) -> bool {
    // Only on Windows is this host the app's own. Elsewhere it reaches any local server.
    let is_own_host = url.host_str() == Some("tauri.localhost") && url.port().is_none();
    url.scheme() == "tauri" || cfg!(windows) && is_own_host
}

fn handle_window_event(window: &Window, event: &WindowEvent) {
    let api = window.state::<Api>();
    match event {
        WindowEvent::DragDrop(DragDropEvent::Enter { paths, .. }) => {
            api.set_files_hovering(!paths.is_empty())
        }
        WindowEvent::DragDrop(DragDropEvent::Leave) => api.set_files_hovering(false),
        WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) => {
            api.set_files_hovering(false);
            api.offer_files(paths);
        }
        WindowEvent::CloseRequested { api: close, .. } => {
            let unsaved = api.unsaved_captures();
            if api.has_unsaved_session() {
                close.prevent_close();
                dialogs::confirm_losing_session(window, unsaved);
            } else if !unsaved.is_empty() {
                close.prevent_close();
                dialogs::confirm_close(window, &unsaved);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_stays_on_its_own_page() {
        let allows = |url: &str| is_own_page(&url.parse().unwrap());
        assert!(allows("tauri://localhost/index.html"));
        assert!(!allows("http://tauri.localhost:8080/") && !allows("file:///etc/hostname"));
    }
}
