//! The structure of a tab, which `cards` and `totals` both start from.
//!
//! A [`Grid`] arranges the cells so that the boxes run down the side. A [`Region`] is one column of row names in a
//! grid, with the columns that belong to it. A [`Header`] is what the rows above some boxes say about each column.

mod grid;
mod header;
mod header_reader;
mod regions;

pub(super) use grid::Grid;
pub(super) use header::Header;
pub(super) use regions::{Region, RegionRow};
