//! Builds a page. All text goes through here, and is escaped.

use std::fmt::Display;

use crate::Theme;
use crate::error::Result;
use crate::text::markup_text;

pub(super) struct Page(String);

pub(super) struct Cell {
    text: String,
    /// Smaller, below the text.
    detail: String,
    class: &'static str,
    hover: String,
}

impl Cell {
    pub fn text(text: impl Display) -> Self {
        Self { text: text.to_string(), detail: String::new(), class: "", hover: String::new() }
    }

    pub fn figure(text: impl Display) -> Self {
        Self::text(text).class("figure")
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn detail(self, detail: impl Display) -> Self {
        Self { detail: detail.to_string(), ..self }
    }

    pub fn hover(self, hover: impl Display) -> Self {
        Self { hover: hover.to_string(), ..self }
    }
}

impl Page {
    pub fn new(title: &str, caption: &str, simulated: bool, theme: Theme) -> Self {
        let scheme = if theme == Theme::Dark { "dark" } else { "light" };
        let badge = if simulated { " <span class=\"badge\">SIMULATED</span>" } else { "" };
        let title = markup_text(title);
        let mut page = Self(format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n:root {{\ncolor-scheme: {scheme};\n{}}}\n{}</style>\n\
             <main>\n<h1>{title}{badge}</h1>\n",
            theme.palette().css_variables(),
            include_str!("report.css"),
        ));
        page.aside(caption);
        page
    }

    fn element(&mut self, tag: &str, class: &str, text: &str) {
        self.0 += &format!("<{tag}{}>{}</{tag}>\n", attribute("class", class), markup_text(text));
    }

    pub fn heading(&mut self, text: &str) {
        self.element("h2", "", text);
    }

    pub fn subheading(&mut self, text: &str) {
        self.element("h3", "", text);
    }

    pub fn paragraph(&mut self, text: &str) {
        self.element("p", "", text);
    }

    pub fn aside(&mut self, text: &str) {
        self.element("p", "muted", text);
    }

    pub fn warning(&mut self, text: &str) {
        self.element("p", "warning", text);
    }

    pub fn list(&mut self, items: impl IntoIterator<Item: Display>) {
        self.within("ul", |page| {
            items.into_iter().for_each(|item| page.element("li", "", &item.to_string()))
        });
    }

    pub fn facts(&mut self, facts: Vec<(String, String)>) {
        self.within("dl", |page| {
            for (name, value) in &facts {
                page.element("dt", "", name);
                page.element("dd", "", value);
            }
        });
    }

    pub fn within(&mut self, tag: &'static str, fill: impl FnOnce(&mut Self)) {
        self.0 += &format!("<{tag}>\n");
        fill(self);
        self.0 += &format!("</{tag}>\n");
    }

    pub fn folded(&mut self, summary: &str, fill: impl FnOnce(&mut Self)) {
        self.within("details", |page| {
            page.element("summary", "", summary);
            fill(page);
        });
    }

    pub fn table(&mut self, titles: Vec<Cell>, rows: impl IntoIterator<Item = Vec<Cell>>) {
        self.0 += "<div class=\"table\"><table>\n";
        self.within("thead", |page| page.row("th", titles));
        self.within("tbody", |page| rows.into_iter().for_each(|row| page.row("td", row)));
        self.0 += "</table></div>\n";
    }

    fn row(&mut self, tag: &str, cells: Vec<Cell>) {
        self.0 += "<tr>";
        for Cell { text, detail, class, hover } in cells {
            let attributes = attribute("class", class) + &attribute("title", &hover);
            self.0 += &format!("<{tag}{attributes}>{}", markup_text(&text));
            if !detail.is_empty() && detail != text {
                self.0 += &format!(" <small>{}</small>", markup_text(&detail));
            }
            self.0 += &format!("</{tag}>");
        }
        self.0 += "</tr>\n";
    }

    pub fn chart(&mut self, write_svg: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<()> {
        let mut svg = Vec::new();
        write_svg(&mut svg)?;
        self.within("figure", |page| page.0 += &String::from_utf8_lossy(&svg));
        Ok(())
    }

    pub fn finish(mut self) -> String {
        self.element("footer", "muted", concat!("Made with oascope ", env!("CARGO_PKG_VERSION")));
        self.0 + "</main>\n</html>\n"
    }
}

fn attribute(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!(" {name}=\"{}\"", markup_text(value)) }
}
