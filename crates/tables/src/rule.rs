/// How a column's values combine over several rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Sum,
    TimeWeightedMean,
    /// A timestamp, serial number or extreme: it describes its own row, and several rows together have no value.
    PerRow,
}
