//! Reads a metric file for its author: past each fault, and with the line of every element.

use std::path::Path;

use crate::catalog::{platform_of, read_text};
use crate::xml::{Attributes, Entry, SetParser, skim, walk};
use crate::{MetricSet, MetricsError, Platform};

/// A set as it was written.
pub struct Draft {
    /// Without the elements that have a fault.
    pub set: MetricSet,
    /// In file order, from the `<set>` itself. What lies within an element that has a fault is left out.
    pub elements: Vec<Element>,
}

pub struct Element {
    pub line: usize,
    pub name: String,
    pub attributes: Vec<(String, String)>,
    /// Why the set cannot be loaded with it.
    pub fault: Option<String>,
}

impl Element {
    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|pair| pair.0 == attribute).map(|pair| pair.1.as_str())
    }
}

impl Draft {
    /// Gives `visit` each set in turn. Fails only for a fault that hides the sets.
    pub fn read_each(path: &Path, mut visit: impl FnMut(Draft)) -> Result<(), MetricsError> {
        let (text, file) = (read_text(path)?, path.display().to_string());
        let entries = skim(&file, &text)?;
        let platform = platform_of(path, &entries)?;
        let line_ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        for entry in &entries {
            visit(Draft::read(platform, &file, &text, entry, &line_ends)?);
        }
        Ok(())
    }

    fn read(
        platform: &'static Platform,
        file: &str,
        text: &str,
        entry: &Entry,
        line_ends: &[usize],
    ) -> Result<Draft, MetricsError> {
        let mut parser = SetParser::new(platform, &text[entry.range.clone()]);
        let mut elements = Vec::new();
        let mut faulty_depth = usize::MAX;
        walk(file, text, entry.range.clone(), |tag, depth, place| {
            let Some(tag) = tag.filter(|_| depth <= faulty_depth) else { return Ok(()) };
            let fault = parser.element(tag).err();
            faulty_depth = if fault.is_some() { depth } else { usize::MAX };
            elements.push(Element {
                line: 1 + line_ends.partition_point(|&end| end < place.start),
                name: tag.name().as_ref().to_owned(),
                attributes: Attributes::of(tag).map(Attributes::into_pairs).unwrap_or_default(),
                fault,
            });
            Ok(())
        })?;
        Ok(Draft { set: parser.set, elements })
    }
}
