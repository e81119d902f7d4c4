//! A node as a row of words: its extent, the cursor at its start, its sums, its extremes and a checksum.

use std::io;

use xxhash_rust::xxh3::xxh3_64;

use super::{FAN_OUT, Place};
use crate::Selection;
use crate::format::{context_from_word, context_to_word};
use crate::group::{Extent, Extremes, Group};
use crate::recording::{Cursor, Stream};

const EXTENT_WORDS: usize = 11;
pub(super) const CURSOR_WORDS: usize = 13;
const WORDS_PER_COUNTER: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub sum_count: usize,
    pub counter_count: usize,
    /// Ties the checksums to one file and one program.
    pub seed: u64,
}

impl Shape {
    pub fn new(stream: &Stream, indexed: &Selection, seed: u64) -> Shape {
        let sum_count = stream.set_count * stream.sums_per_set();
        Shape { sum_count, counter_count: indexed.numbers.len(), seed }
    }

    pub fn row_words(self) -> usize {
        EXTENT_WORDS + CURSOR_WORDS + self.sum_count + self.counter_count * WORDS_PER_COUNTER + 1
    }

    pub fn encode(self, group: &Group, cursor: &Cursor, level: usize, number: u64) -> Vec<u64> {
        let (extent, sums) = (&group.totals.extent, &group.totals.sums);
        let inexact = !group.huge.is_empty() || sums.iter().any(|sum| sum >> 64 != 0);
        let head: [u64; EXTENT_WORDS] = [
            extent.intervals,
            extent.start,
            extent.last_start,
            extent.end,
            extent.first_span,
            extent.last_span,
            extent.one_context.into(),
            context_to_word(extent.context),
            extent.context_ticks,
            group.totals.ticks,
            inexact.into(),
        ];
        let mut row = Vec::with_capacity(self.row_words());
        row.extend(head);
        row.extend(cursor_to_words(cursor));
        row.extend(sums.iter().map(|&sum| sum as u64));
        for extremes in &group.extremes {
            let drawn = bytemuck::cast([extremes.drawn_min, extremes.drawn_max]);
            row.extend([extremes.min.to_bits(), extremes.max.to_bits(), drawn]);
        }
        row.push(self.checksum(&row, level, number));
        row
    }

    fn checksum(self, words: &[u64], level: usize, number: u64) -> u64 {
        xxh3_64(bytemuck::cast_slice(words)) ^ self.seed ^ (number << 2 | level as u64)
    }
}

/// Rows whose checksums hold.
pub struct Rows {
    words: Vec<u64>,
    shape: Shape,
    place: Place,
}

impl Rows {
    pub(super) fn checked(words: Vec<u64>, shape: Shape, place: &Place) -> io::Result<Rows> {
        for (row, number) in words.chunks(shape.row_words()).zip(place.numbers.clone()) {
            let (&checksum, rest) = row.split_last().unwrap_or((&0, row));
            if checksum != shape.checksum(rest, place.level, number) {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "it is damaged"));
            }
        }
        Ok(Rows { words, shape, place: place.clone() })
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let rows = self.words.chunks_exact(self.shape.row_words());
        rows.zip(self.place.numbers.clone()).map(|(row, number)| {
            let (cursor, rest) = row[EXTENT_WORDS..].split_at(CURSOR_WORDS);
            let (sums, extremes) = rest.split_at(self.shape.sum_count);
            let extent = Extent {
                intervals: row[0],
                start: row[1],
                last_start: row[2],
                end: row[3],
                first_span: row[4],
                last_span: row[5],
                one_context: row[6] != 0,
                context: context_from_word(row[7]),
                context_ticks: row[8],
            };
            let (level, ticks, inexact) = (self.place.level, row[9], row[10] != 0);
            Node {
                level,
                number,
                extent,
                inexact,
                ticks,
                cursor,
                sums,
                extremes: extremes.as_chunks().0,
            }
        })
    }
}

pub struct Node<'a> {
    pub level: usize,
    pub number: u64,
    pub extent: Extent,
    /// A sum or an extreme did not fit its word, so only the reports can tell it.
    pub inexact: bool,
    ticks: u64,
    cursor: &'a [u64],
    sums: &'a [u64],
    extremes: &'a [[u64; WORDS_PER_COUNTER]],
}

impl Node<'_> {
    pub fn place(&self) -> Place {
        Place { level: self.level, numbers: self.number..self.number + 1 }
    }

    pub fn children(&self) -> Place {
        Place { level: self.level - 1, numbers: self.number * FAN_OUT..(self.number + 1) * FAN_OUT }
    }

    /// At the start of a block.
    pub fn cursor(&self) -> Cursor {
        cursor_from_words(self.cursor)
    }

    /// `columns` gives the place in the index of each of the group's counters.
    pub fn add_to(&self, group: &mut Group, columns: &[usize]) {
        let totals = &mut group.totals;
        totals.extent.add(&self.extent);
        totals.ticks = totals.ticks.saturating_add(self.ticks);
        totals.sums.iter_mut().zip(self.sums).for_each(|(sum, &more)| *sum += u128::from(more));
        for (extremes, &column) in group.extremes.iter_mut().zip(columns) {
            let [min, max, drawn] = self.extremes[column];
            let [drawn_min, drawn_max] = bytemuck::cast(drawn);
            let (min, max) = (f64::from_bits(min), f64::from_bits(max));
            extremes.add(&Extremes { min, max, drawn_min, drawn_max });
        }
    }
}

pub(super) fn cursor_to_words(cursor: &Cursor) -> [u64; CURSOR_WORDS] {
    [
        cursor.offset,
        cursor.report_offset,
        cursor.ticks,
        context_to_word(cursor.context),
        cursor.set,
        cursor.span,
        cursor.pending,
        cursor.reports,
        cursor.repeats,
        cursor.report_losses,
        cursor.buffer_losses,
        cursor.cpu_ns,
        cursor.report_cpu_ns,
    ]
}

pub(super) fn cursor_from_words(words: &[u64]) -> Cursor {
    Cursor {
        offset: words[0],
        report_offset: words[1],
        ticks: words[2],
        context: context_from_word(words[3]),
        set: words[4],
        span: words[5],
        pending: words[6],
        reports: words[7],
        repeats: words[8],
        report_losses: words[9],
        buffer_losses: words[10],
        cpu_ns: words[11],
        report_cpu_ns: words[12],
    }
}
