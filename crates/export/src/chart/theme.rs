//! The app's colours, from `ui/src/styles/tokens.css`.

use oascope_metrics::SERIES_COLORS;
use plotters::style::RGBColor;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ts_rs::TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "ChartTheme")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

pub(crate) struct Palette {
    pub surface: RGBColor,
    pub grid: RGBColor,
    pub border: RGBColor,
    pub text: RGBColor,
    pub muted: RGBColor,
    pub faint: RGBColor,
    pub warning: RGBColor,
    pub warning_soft: RGBColor,
    pub higher: RGBColor,
    pub lower: RGBColor,
    series: [u32; SERIES_COLORS],
}

const fn rgb(hex: u32) -> RGBColor {
    let [_, red, green, blue] = hex.to_be_bytes();
    RGBColor(red, green, blue)
}

const LIGHT: Palette = Palette {
    surface: rgb(0xffffff),
    grid: rgb(0xe7e9ee),
    border: rgb(0xd5d9e0),
    text: rgb(0x1b1f27),
    muted: rgb(0x596273),
    faint: rgb(0x9aa2b1),
    warning: rgb(0x8a5300),
    warning_soft: rgb(0xfdf0d5),
    higher: rgb(0xa94700),
    lower: rgb(0x00649d),
    series: [0x0072b2, 0xd55e00, 0x009e73, 0xb5578f, 0xc28400, 0x3d9bd6, 0x7a62c9],
};

const DARK: Palette = Palette {
    surface: rgb(0x14171c),
    grid: rgb(0x242932),
    border: rgb(0x313844),
    text: rgb(0xe3e6ec),
    muted: rgb(0x98a1b1),
    faint: rgb(0x5d6676),
    warning: rgb(0xf0b84d),
    warning_soft: rgb(0x362b14),
    higher: rgb(0xf08a4b),
    lower: rgb(0x56b4e9),
    series: [0x56b4e9, 0xf08a4b, 0x2fc49a, 0xdd92bd, 0xe9b63c, 0x8fd0f5, 0xa896f0],
};

impl Theme {
    pub(crate) fn palette(self) -> &'static Palette {
        match self {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }
}

impl Palette {
    pub fn series(&self, index: usize) -> RGBColor {
        rgb(self.series[index % self.series.len()])
    }

    /// The colours under the names that the app's style sheet gives them.
    pub fn css_variables(&self) -> String {
        let roles = [
            ("surface", self.surface),
            ("grid", self.grid),
            ("border", self.border),
            ("text", self.text),
            ("muted", self.muted),
            ("faint", self.faint),
            ("warning", self.warning),
            ("warning-soft", self.warning_soft),
            ("higher", self.higher),
            ("lower", self.lower),
        ];
        let series = (0..self.series.len()).map(|at| (format!("series-{at}"), self.series(at)));
        let all = roles.map(|(name, color)| (name.to_owned(), color)).into_iter().chain(series);
        all.map(|(name, RGBColor(r, g, b))| format!("--{name}: #{r:02x}{g:02x}{b:02x};\n"))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_colours_are_those_of_the_app() {
        let tokens = include_str!("../../../../ui/src/styles/tokens.css");
        let (light, dark) = tokens.split_once("[data-theme='dark']").unwrap();
        for (theme, tokens) in [(Theme::Light, light), (Theme::Dark, dark)] {
            for variable in theme.palette().css_variables().lines() {
                assert!(tokens.contains(variable), "the app's {theme:?} theme has no {variable}");
            }
        }
    }
}
