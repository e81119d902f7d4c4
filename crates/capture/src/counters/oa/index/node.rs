//! A node as a row of words: its head, its sums, its extremes and a checksum.

use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use xxhash_rust::xxh3::xxh3_64;

use crate::counters::group::{Extent, Extremes, Group};
use crate::counters::oa::stream::Stream;
use crate::counters::oa::walk::Cursor;
use crate::counters::selection::Selection;
use crate::format::ContextWord;

pub(super) const FAN_OUT: u64 = 8;
const HEAD_WORDS: usize = size_of::<Head>() / 8;

/// Consecutive nodes of one level. Level 0 has one for each block.
#[derive(Clone, Debug)]
pub struct Place {
    pub(super) level: usize,
    pub(super) numbers: Range<u64>,
}

/// An [`Extent`], and what else a node has just one of.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    intervals: u64,
    start: u64,
    last_start: u64,
    end: u64,
    first_span: u64,
    last_span: u64,
    context: ContextWord,
    context_ticks: u64,
    one_context: u32,
    inexact: u32,
    ticks: u64,
    cursor: Cursor,
}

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
        HEAD_WORDS + self.sum_count + self.counter_count * size_of::<Extremes>() / 8 + 1
    }

    pub fn encode(self, group: &Group, cursor: &Cursor, level: usize, number: u64) -> Vec<u64> {
        let (extent, sums) = (&group.totals.extent, &group.totals.sums);
        let inexact = !group.huge.is_empty() || sums.iter().any(|sum| sum >> 64 != 0);
        let head = Head {
            intervals: extent.intervals,
            start: extent.start,
            last_start: extent.last_start,
            end: extent.end,
            first_span: extent.first_span,
            last_span: extent.last_span,
            context: extent.context.into(),
            context_ticks: extent.context_ticks,
            one_context: extent.one_context.into(),
            inexact: inexact.into(),
            ticks: group.totals.ticks,
            cursor: *cursor,
        };
        let mut row: Vec<u64> = Vec::with_capacity(self.row_words());
        row.extend_from_slice(bytemuck::cast_slice(&[head]));
        row.extend(sums.iter().map(|&sum| sum as u64));
        row.extend_from_slice(bytemuck::cast_slice(&group.extremes));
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
            let (head, rest) = row[..row.len() - 1].split_at(HEAD_WORDS);
            let head: &Head = &bytemuck::cast_slice(head)[0];
            let (sums, extremes) = rest.split_at(self.shape.sum_count);
            Node {
                level: self.place.level,
                number,
                extent: Extent {
                    intervals: head.intervals,
                    start: head.start,
                    last_start: head.last_start,
                    end: head.end,
                    first_span: head.first_span,
                    last_span: head.last_span,
                    one_context: head.one_context != 0,
                    context: head.context.into(),
                    context_ticks: head.context_ticks,
                },
                inexact: head.inexact != 0,
                ticks: head.ticks,
                cursor: &head.cursor,
                sums,
                extremes: bytemuck::cast_slice(extremes),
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
    /// At the start of a block.
    pub cursor: &'a Cursor,
    sums: &'a [u64],
    extremes: &'a [Extremes],
}

impl Node<'_> {
    pub fn place(&self) -> Place {
        Place { level: self.level, numbers: self.number..self.number + 1 }
    }

    pub fn children(&self) -> Place {
        Place { level: self.level - 1, numbers: self.number * FAN_OUT..(self.number + 1) * FAN_OUT }
    }

    /// `columns` gives the place in the index of each of the group's counters.
    pub fn add_to(&self, group: &mut Group, columns: &[Option<usize>]) {
        let totals = &mut group.totals;
        totals.extent.add(&self.extent);
        totals.ticks = totals.ticks.saturating_add(self.ticks);
        totals.sums.iter_mut().zip(self.sums).for_each(|(sum, &more)| *sum += u128::from(more));
        for (extremes, &column) in group.extremes.iter_mut().zip(columns) {
            column.inspect(|&column| extremes.add(&self.extremes[column]));
        }
    }
}
