//! The options that both programs take for the captures that they open.

use oascope_capture::{OpenOptions, Rule};
use oascope_metrics::{Formula, FormulaSet};

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Overrides {
    /// Name a table's GPU, such as B580, MI300X or lnl; or read a recording as this platform's, whatever its PCI id
    #[arg(long, visible_alias = "gpu", value_name = "NAME", help_heading = "Opening")]
    pub platform: Option<String>,
    /// Add a counter of your own, such as 'Idle=100-GpuBusy'. May be repeated
    #[arg(long = "define", value_name = "NAME=FORMULA", value_parser = definition, help_heading = "Opening")]
    pub definitions: Vec<Formula>,
    /// Supply a device fact that the file lacks, such as CU_NUM=104. May be repeated
    #[arg(long = "constant", value_name = "NAME=VALUE", value_parser = constant, help_heading = "Opening")]
    pub constants: Vec<(String, f64)>,
    /// Say how a table's column with no unit combines, such as Reads=sum or Load=mean. May be repeated
    #[arg(long = "column", value_name = "NAME=sum|mean", value_parser = column_rule, help_heading = "Opening")]
    pub column_rules: Vec<(String, Rule)>,
}

impl Overrides {
    /// A definition takes the place of a `saved` or an earlier one of the same name.
    pub fn open_options(&self, mut saved: FormulaSet) -> OpenOptions {
        for new in &self.definitions {
            saved.formulas.retain(|old| !old.symbol.eq_ignore_ascii_case(&new.symbol));
            saved.formulas.push(new.clone());
        }
        OpenOptions {
            user_counters: Some(saved),
            platform: self.platform.clone(),
            constants: self.constants.iter().cloned().collect(),
            column_rules: self.column_rules.clone(),
            ..OpenOptions::default()
        }
    }
}

fn name_and_rest(text: &str) -> Result<(&str, &str), String> {
    let (name, rest) = text.split_once('=').ok_or("it has no = after the name")?;
    let name = name.trim().trim_start_matches('$');
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || !name.starts_with(|c: char| !c.is_ascii_digit()) {
        return Err("a name is letters, digits and _, and does not start with a digit".into());
    }
    Ok((name, rest.trim()))
}

fn definition(text: &str) -> Result<Formula, String> {
    let (symbol, formula) = name_and_rest(text)?;
    let formula = Formula::new(symbol, formula);
    formula.names().map_err(|error| error.to_string())?;
    Ok(formula)
}

fn column_rule(text: &str) -> Result<(String, Rule), String> {
    let (name, word) = text.rsplit_once('=').ok_or("it has no = after the name")?;
    let rule = match &*word.trim().to_lowercase() {
        "sum" => Rule::Sum,
        "mean" => Rule::TimeWeightedMean,
        _ => return Err("after the = comes sum, for a count, or mean, for a level".into()),
    };
    Ok((name.trim().to_owned(), rule))
}

fn constant(text: &str) -> Result<(String, f64), String> {
    let (name, value) = name_and_rest(text)?;
    let number = value.parse().ok().filter(|number: &f64| number.is_finite());
    Ok((name.to_owned(), number.ok_or("the value must be a number, such as 104 or 1.7e9")?))
}
