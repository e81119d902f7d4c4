//! Every command. Each is a function `fn(&Call, Params) -> Result<Reply>`, and is known by that function's name.

mod analysis;
mod app;
mod captures;
mod catalogue;
mod compare;
mod explain;
mod export;
mod files;
mod frames;
mod install;
mod launch;
mod named_gpu;
mod queries;
mod recording;
mod registers;
mod sessions;
mod traces;
mod user_counters;
mod zones;

pub use files::open_path;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::call::{Call, IntoReply, Reply};
use crate::error::{ApiError, Result};

macro_rules! commands {
    ($($module:ident::$name:ident,)*) => {
        pub fn run(call: &Call, command: &str, params: Value) -> Result<Reply> {
            match command {
                $(stringify!($name) => invoke($module::$name, call, params),)*
                _ => Err(ApiError::bad_request(format!("there is no command called {command:?}"))),
            }
        }

        #[test]
        fn the_ui_has_the_current_types() {
            crate::typescript::check(|declarations| {
                $(declarations.command(stringify!($name), $module::$name);)*
            });
        }
    };
}

commands! {
    analysis::analyze,
    analysis::roofline,
    analysis::sets_to_diagnose,
    analysis::work,
    app::cancel,
    app::next_events,
    app::set_setting,
    app::settings,
    captures::capture_info,
    captures::captures,
    captures::close_capture,
    captures::reload_capture,
    captures::save_capture,
    captures::set_view,
    captures::settle_column,
    captures::view,
    catalogue::fewest_sets,
    catalogue::platforms,
    catalogue::search_catalogue,
    catalogue::set_details,
    catalogue::sets,
    catalogue::sets_with_counter,
    compare::compare,
    explain::explain,
    explain::raw_reports,
    export::export,
    export::preview_export,
    files::choose_destination,
    files::choose_files,
    files::discard_unsaved_capture,
    files::forget_recent_file,
    files::open_file,
    files::recent_files,
    files::take_offered_files,
    files::unsaved_captures,
    frames::frame_times,
    frames::frames,
    frames::period_advice,
    install::install_metrics,
    launch::launch,
    launch::launch_permission,
    launch::launch_status,
    named_gpu::gpu_choices,
    named_gpu::name_gpu,
    queries::histogram,
    queries::intervals,
    queries::series,
    queries::summary,
    recording::devices,
    recording::start_recording,
    recording::stop_recording,
    recording::verify,
    registers::diff_registers,
    registers::export_registers,
    registers::registers,
    sessions::close_session,
    sessions::edit_session,
    sessions::pack_session,
    sessions::save_session,
    sessions::session,
    sessions::update_session,
    traces::add_traces,
    user_counters::check_user_counter,
    user_counters::remove_user_counter,
    user_counters::save_user_counter,
    user_counters::user_counters,
    user_counters::users_of_counter,
    zones::zone_summary,
    zones::zones,
}

fn invoke<P: DeserializeOwned, R: IntoReply>(
    command: fn(&Call, P) -> Result<R>,
    call: &Call,
    params: Value,
) -> Result<Reply> {
    let params = P::deserialize(params)
        .map_err(|error| ApiError::bad_request(format!("wrong parameters: {error}")))?;
    command(call, params)?.into_reply()
}
