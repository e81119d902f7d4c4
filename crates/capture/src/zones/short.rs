//! Shortens the names of C++ kernels to what tells them apart.

use std::collections::{BTreeMap, HashMap};

/// A name up to this long is left as it is.
const MAX_PLAIN_CHARS: usize = 48;
const MAX_WORD_CHARS: usize = 32;

/// One for each name. Names that differ stay different.
pub fn short_names(names: &[&str]) -> Vec<String> {
    let mut by_stem: HashMap<String, Vec<&str>> = HashMap::new();
    for &name in names {
        by_stem.entry(stem(name)).or_default().push(name);
    }
    let mut short: HashMap<&str, String> = HashMap::new();
    for (stem, mut alike) in by_stem {
        alike.sort_unstable();
        alike.dedup();
        for (name, differences) in alike.iter().zip(differences(&alike)) {
            let is_told_apart = differences.is_empty() || *name == stem;
            let marks = || format!("{stem}<{}>", differences.join(", "));
            short.insert(name, if is_told_apart { stem.clone() } else { marks() });
        }
    }
    names.iter().map(|name| short[name].clone()).collect()
}

/// The function's own name, without its return type, namespaces, template arguments and parameters.
fn stem(name: &str) -> String {
    if name.chars().nth(MAX_PLAIN_CHARS).is_none() {
        return name.to_owned();
    }
    let (mut depth, mut outside) = (0u32, String::new());
    for letter in name.replace("(anonymous namespace)", "").chars() {
        match letter {
            '(' if depth == 0 && !outside.trim().is_empty() => break,
            '<' | '(' | '[' | '{' => depth += 1,
            '>' | ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 => outside.push(letter),
            _ => {}
        }
    }
    let is_signature = name.contains("::") || name.contains(['(', '<']);
    let last = outside.split([' ', ':']).rfind(|word| !word.is_empty()).filter(|_| is_signature);
    clipped(last.unwrap_or(name), MAX_PLAIN_CHARS)
}

/// For each name, the first word in which it differs from the others, then the first in which it differs from those
/// that share that one, and so on.
fn differences(names: &[&str]) -> Vec<Vec<String>> {
    let is_separator = |letter: char| !letter.is_alphanumeric();
    let words: Vec<Vec<&str>> = names
        .iter()
        .map(|name| name.split(is_separator).filter(|word| !word.is_empty()).collect())
        .collect();
    let mut marks = vec![Vec::new(); names.len()];
    let mut groups = vec![(0, Vec::from_iter(0..names.len()))];
    while let Some((place, group)) = groups.pop() {
        if group.len() < 2 {
            continue;
        }
        let mut by_word: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
        group
            .iter()
            .for_each(|&at| by_word.entry(words[at].get(place).copied()).or_default().push(at));
        let differ = by_word.len() > 1;
        let clips: Vec<_> =
            by_word.keys().flatten().map(|word| clipped(word, MAX_WORD_CHARS)).collect();
        let clips_differ = clips.is_sorted_by(|a, b| a != b);
        for (word, same) in by_word {
            let Some(word) = word else {
                // These differ only in punctuation, if at all.
                same.iter()
                    .zip(1..)
                    .skip(1)
                    .for_each(|(&at, number)| marks[at].push(format!("#{number}")));
                continue;
            };
            let mark = if clips_differ { clipped(word, MAX_WORD_CHARS) } else { word.to_owned() };
            same.iter().filter(|_| differ).for_each(|&at| marks[at].push(mark.clone()));
            groups.push((place + 1, same));
        }
    }
    marks
}

fn clipped(text: &str, max_chars: usize) -> String {
    match text.chars().nth(max_chars) {
        Some(_) => text.chars().take(max_chars - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_keeps_its_function_and_the_words_that_differ() {
        let kernel = |width: u32, functor: &str| {
            format!(
                "void at::native::(anonymous namespace)::elementwise_kernel<{width}, at::native::{functor}<float> >(int, float*)"
            )
        };
        let names = [
            kernel(4, "MulFunctor"),
            kernel(4, "AddFunctor"),
            kernel(8, "AddFunctor"),
            "void rocprim::detail::block_reduce_kernel<true, false, 1u>(unsigned long) [clone .kd]"
                .into(),
            "copy(int*)".into(),
            kernel(4, "MulFunctor"),
        ];
        assert_eq!(
            short_names(&Vec::from_iter(names.iter().map(String::as_str))),
            [
                "elementwise_kernel<4, MulFunctor>",
                "elementwise_kernel<4, AddFunctor>",
                "elementwise_kernel<8>",
                "block_reduce_kernel",
                "copy(int*)",
                "elementwise_kernel<4, MulFunctor>",
            ]
        );
    }

    #[test]
    fn names_that_differ_only_late_or_in_punctuation_stay_different() {
        let long = "Cijk_Ailk_Bljk_SB_MT64x64x16_MI32x32x2x1_SN_1LDSB1_APM1";
        let names = [format!("{long}_WG16"), format!("{long}_WG32"), format!("{long}_WG32*")];
        let short = short_names(&Vec::from_iter(names.iter().map(String::as_str)));
        let marks: Vec<_> = short.iter().map(|name| name.split_once('…').unwrap().1).collect();
        assert_eq!(marks, ["<WG16>", "<WG32>", "<WG32, #2>"]);
    }
}
