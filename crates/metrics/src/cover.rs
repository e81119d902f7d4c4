//! Chooses the fewest metric sets that hold some counters.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{MetricSet, MetricsError, suggestion};

/// The search is exact until it has tried this many choices, and keeps its best answer after that.
const SEARCH_STEPS: u32 = 20_000;

/// The fewest of `sets` that hold all of `counters` (in any letter case), in catalogue order.
pub fn fewest_sets(
    sets: &[Arc<MetricSet>],
    counters: &[impl AsRef<str>],
) -> Result<Vec<Arc<MetricSet>>, MetricsError> {
    let holders = counters.iter().map(|name| {
        let name = name.as_ref();
        let holders: BTreeSet<_> =
            (0..sets.len()).filter(|&set| sets[set].counter(name).is_some()).collect();
        if holders.is_empty() {
            let known: BTreeSet<_> = sets
                .iter()
                .flat_map(|set| &set.counters)
                .map(|counter| counter.symbol.as_str())
                .collect();
            return Err(MetricsError::UnknownCounter {
                name: name.to_owned(),
                suggestion: suggestion(name, known),
            });
        }
        Ok(holders)
    });
    let holders = holders.collect::<Result<Vec<_>, _>>()?;
    Ok(smallest_cover(&holders).into_iter().map(|set| sets[set].clone()).collect())
}

fn smallest_cover(holders: &[BTreeSet<usize>]) -> Vec<usize> {
    let mut search = Search { chosen: Vec::new(), best: None, steps: 0 };
    search.cover(&holders.iter().collect::<Vec<_>>());
    let mut best = search.best.unwrap_or_default();
    best.sort_unstable();
    best
}

struct Search {
    chosen: Vec<usize>,
    best: Option<Vec<usize>>,
    steps: u32,
}

impl Search {
    /// Branches on the counter that the fewest sets hold, trying the most useful set first.
    fn cover(&mut self, uncovered: &[&BTreeSet<usize>]) {
        let Some(rarest) = uncovered.iter().min_by_key(|holders| holders.len()) else {
            self.best = Some(self.chosen.clone());
            return;
        };
        let mut options: Vec<usize> = rarest.iter().copied().collect();
        options.sort_by_cached_key(|set| {
            uncovered.iter().filter(|holders| !holders.contains(set)).count()
        });
        for set in options {
            let hopeless = |best: &Vec<usize>| {
                self.chosen.len() + 1 >= best.len() || self.steps > SEARCH_STEPS
            };
            if self.best.as_ref().is_some_and(hopeless) {
                return;
            }
            self.steps += 1;
            self.chosen.push(set);
            self.cover(
                &uncovered
                    .iter()
                    .copied()
                    .filter(|holders| !holders.contains(&set))
                    .collect::<Vec<_>>(),
            );
            self.chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_set_is_not_always_part_of_the_smallest_cover() {
        let holders = [vec![0, 1], vec![0, 1], vec![1, 3], vec![0, 2], vec![0, 2], vec![2, 4]];
        assert_eq!(smallest_cover(&holders.map(BTreeSet::from_iter)), [1, 2]);
    }
}
