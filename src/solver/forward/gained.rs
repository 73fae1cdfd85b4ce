//! The distribution of the points gained on the way to each state of a forward pass.
//!
//! A state's distribution is a sum of [`Term`]s, one for each outcome that leads to it. A row sends only the terms to
//! each next row, with a shared pointer to its own distributions, and [`GainedPoints::sum`] adds them up when that row
//! is played. So each distribution is written once, at its trimmed length, and is freed with the last row that needs
//! it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch, f64x8, prelude::*};

use crate::solver::lattice::LANES;

/// For each state of a row: the chance of reaching it with each number of points.
pub(super) struct GainedPoints<'a> {
    /// By the offset of the state.
    spans: Vec<Span>,
    /// Those of each state are padded with zeros to a whole number of vectors.
    chances: Vec<f64>,
    _counted: Counted<'a>,
}

/// Where the chances of one state are in a list of them.
#[derive(Clone, Copy, Default)]
struct Span {
    /// The points that the first chance is for.
    least: u32,
    start: u32,
    length: u32,
}

/// An outcome of a turn, between the states at two offsets. There are millions, so it has no padding.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
pub(super) struct Term {
    pub chance: f64,
    pub points: u16,
    pub from: u8,
    pub to: u8,
}

/// The terms from one row to another.
pub(super) struct Terms<'a> {
    source: Arc<GainedPoints<'a>>,
    terms: Box<[Term]>,
    _counted: Counted<'a>,
}

/// Some bytes, which are part of a running total while this lives.
struct Counted<'a> {
    total: &'a AtomicU64,
    bytes: u64,
}

impl<'a> Counted<'a> {
    fn new(total: &'a AtomicU64, bytes: usize) -> Self {
        total.fetch_add(bytes as u64, Relaxed);
        Self { total, bytes: bytes as u64 }
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.total.fetch_sub(self.bytes, Relaxed);
    }
}

impl Span {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

impl<'a> Terms<'a> {
    /// `held` counts the bytes of all the terms and distributions that exist.
    pub fn new(source: &Arc<GainedPoints<'a>>, terms: &[Term], held: &'a AtomicU64) -> Self {
        Self { source: Arc::clone(source), terms: terms.into(), _counted: Counted::new(held, size_of_val(terms)) }
    }

    /// The one term that starts a pass: the state at this offset is certain, with no points gained.
    pub fn first(offset: u8, held: &'a AtomicU64) -> Self {
        let mut chances = vec![0.0; LANES];
        chances[0] = 1.0;
        let certain = GainedPoints::new(vec![Span { least: 0, start: 0, length: LANES as u32 }], chances, held);
        Self::new(&Arc::new(certain), &[Term { chance: 1.0, points: 0, from: 0, to: offset }], held)
    }

    /// The same terms, all leading to the first state of their row.
    pub fn merged(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.to = 0);
        self
    }
}

impl<'a> GainedPoints<'a> {
    fn new(spans: Vec<Span>, chances: Vec<f64>, held: &'a AtomicU64) -> Self {
        let counted = Counted::new(held, size_of_val(&spans[..]) + size_of_val(&chances[..]));
        Self { spans, chances, _counted: counted }
    }

    /// Adds up the terms that lead to a row of so many `states`. Each state drops less than `negligible` from either
    /// end of its distribution. `scratch` is working memory.
    pub fn sum(
        level: Level,
        states: usize,
        all_terms: Vec<Terms<'a>>,
        negligible: f64,
        scratch: &mut Vec<f64>,
        held: &'a AtomicU64,
    ) -> Self {
        let mut spans = lay_out(states, &all_terms);
        scratch.clear();
        scratch.resize(spans.last().map_or(0, |span| span.range().end), 0.0);
        for terms in all_terms {
            dispatch!(level, simd => add_terms(simd, &terms, &spans, scratch));
        }
        let kept: Vec<_> = spans.iter().map(|span| without_tails(&scratch[span.range()], negligible)).collect();
        let mut chances = Vec::with_capacity(kept.iter().map(|kept| kept.len().next_multiple_of(LANES)).sum());
        for (span, kept) in spans.iter_mut().zip(kept) {
            let start = chances.len();
            chances.extend_from_slice(&scratch[span.range()][kept.clone()]);
            chances.resize(chances.len().next_multiple_of(LANES), 0.0);
            let length = chances.len() - start;
            *span = Span { least: span.least + kept.start as u32, start: start as u32, length: length as u32 };
        }
        Self::new(spans, chances, held)
    }

    /// Whether all of a state's distribution is negligible.
    pub fn is_empty(&self, offset: usize) -> bool {
        self.spans[offset].length == 0
    }

    /// The fewest points, and the chances from there up.
    #[inline(always)]
    pub fn at(&self, offset: usize) -> (u32, &[f64]) {
        (self.spans[offset].least, &self.chances[self.spans[offset].range()])
    }
}

/// A span for each state that has room for all its terms.
fn lay_out(states: usize, all_terms: &[Terms]) -> Vec<Span> {
    let mut all_points = vec![Range { start: u32::MAX, end: 0 }; states];
    for Terms { source, terms, .. } in all_terms {
        for term in terms {
            let from = source.spans[usize::from(term.from)];
            let least = from.least + u32::from(term.points);
            let points = &mut all_points[usize::from(term.to)];
            *points = points.start.min(least)..points.end.max(least + from.length);
        }
    }
    let mut end = 0;
    let next_span = |points: Range<u32>| {
        let span = Span { least: points.start.min(points.end), start: end, length: points.len() as u32 };
        end += span.length;
        span
    };
    all_points.into_iter().map(next_span).collect()
}

#[inline(always)]
fn add_terms<S: Simd>(simd: S, Terms { source, terms, .. }: &Terms, spans: &[Span], sums: &mut [f64]) {
    for &Term { chance, points, from, to } in terms {
        let (least, chances) = source.at(from.into());
        let span = spans[usize::from(to)];
        let sums = &mut sums[(span.start + least + u32::from(points) - span.least) as usize..];
        for (sum, term) in sums.as_chunks_mut().0.iter_mut().zip(chances.as_chunks().0) {
            (f64x8::load_array_ref(simd, sum) + f64x8::load_array_ref(simd, term) * chance).store_array(sum);
        }
    }
}

/// The part of a distribution that is left when less than `negligible` is dropped from either end.
fn without_tails(chances: &[f64], negligible: f64) -> Range<usize> {
    fn tail_length<'a>(chances: impl Iterator<Item = &'a f64>, negligible: f64) -> usize {
        let mut sum = 0.0;
        let is_negligible = |chance: &&f64| {
            sum += *chance;
            sum < negligible
        };
        chances.take_while(is_negligible).count()
    }
    let end = chances.len() - tail_length(chances.iter().rev(), negligible);
    tail_length(chances[..end].iter(), negligible)..end
}
