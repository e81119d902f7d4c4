use serde::Deserialize;
use ts_rs::TS;

use super::theme::Theme;

/// The charts of one capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ChartKind")]
pub enum Chart {
    #[default]
    Timeline,
    Histogram,
    Roofline,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ChartStyle {
    pub theme: Theme,
    /// In pixels. Text and lines grow with it. Unless given, 1,200 for SVG and 2,400 for PNG.
    pub width: Option<u32>,
    /// In pixels. Unless given, what suits the content.
    pub height: Option<u32>,
    pub title: Option<String>,
}
