//! The system's dialogs.

use std::path::PathBuf;

use oascope_api::{Api, Dialogs, FileFilter};
use tauri::{AppHandle, Manager, Window, Wry};
use tauri_plugin_dialog::{
    DialogExt, FileDialogBuilder, MessageDialogButtons, MessageDialogKind, MessageDialogResult,
};

pub const WINDOW: &str = "main";

pub struct NativeDialogs(pub AppHandle);

impl NativeDialogs {
    fn file_dialog(&self) -> FileDialogBuilder<Wry> {
        let dialog = self.0.dialog().file();
        match self.0.get_webview_window(WINDOW) {
            Some(window) => dialog.set_parent(&window),
            None => dialog,
        }
    }
}

impl Dialogs for NativeDialogs {
    /// No filter, since files are told by their content.
    fn choose_files(&self) -> Vec<PathBuf> {
        let files =
            self.file_dialog().set_title("Open captures or a session").blocking_pick_files();
        files.into_iter().flatten().filter_map(|file| file.into_path().ok()).collect()
    }

    fn choose_destination(&self, name: &str, filters: &[FileFilter]) -> Option<PathBuf> {
        let dialog =
            filters.iter().fold(self.file_dialog().set_file_name(name), |dialog, filter| {
                dialog.add_filter(
                    &filter.name,
                    &filter.extensions.iter().map(String::as_str).collect::<Vec<_>>(),
                )
            });
        dialog.blocking_save_file()?.into_path().ok()
    }
}

/// Asks before the changes to a session are lost, and then about the `unsaved` recordings.
pub fn confirm_losing_session(window: &Window, unsaved: Vec<String>) {
    let closing = window.clone();
    window
        .dialog()
        .message("To keep its notes and its comparison, cancel and save it from the File menu.")
        .title("The session is not saved")
        .kind(MessageDialogKind::Warning)
        .buttons(MessageDialogButtons::OkCancelCustom("Close anyway".into(), "Cancel".into()))
        .parent(window)
        .show(move |closes| match closes {
            true if unsaved.is_empty() => closing.app_handle().exit(0),
            true => confirm_close(&closing, &unsaved),
            false => {}
        });
}

/// Asks what to do with unsaved recordings, and then ends the app unless the user goes back.
pub fn confirm_close(window: &Window, unsaved: &[String]) {
    const KEEP: &str = "Keep and close";
    const DISCARD: &str = "Discard";
    let message = format!(
        "{}\n\nIf you keep them, oascope offers them when it next starts.",
        unsaved.join("\n")
    );
    let app = window.app_handle().clone();
    window
        .dialog()
        .message(message)
        .title("These recordings are not saved")
        .kind(MessageDialogKind::Warning)
        .buttons(MessageDialogButtons::YesNoCancelCustom(
            KEEP.into(),
            DISCARD.into(),
            "Cancel".into(),
        ))
        .parent(window)
        .show_with_result(move |answer| match answer {
            MessageDialogResult::Custom(button) if button == KEEP => app.exit(0),
            MessageDialogResult::Custom(button) if button == DISCARD => {
                app.state::<Api>().discard_unsaved_captures();
                app.exit(0);
            }
            _ => {}
        });
}
