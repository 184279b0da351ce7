//! The answers of rows.

use std::ops::Range;

/// One for each row. It is `None` while that row is open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells(Vec<Option<Cell>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    option: u8,
    /// It is the suggestion, and was taken with the rest in one key.
    is_accepted: bool,
}

impl Cells {
    pub(super) fn open(rows: usize) -> Self {
        Self(vec![None; rows])
    }

    pub(crate) fn option(&self, row: usize) -> Option<usize> {
        Some(self.0[row]?.option.into())
    }

    pub(crate) fn is_accepted(&self, row: usize) -> bool {
        self.0[row].is_some_and(|cell| cell.is_accepted)
    }

    pub(crate) fn are_all_accepted(&self) -> bool {
        self.0.iter().flatten().all(|cell| cell.is_accepted)
    }

    pub(crate) fn are_all_open(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub(crate) fn answered_in(&self, rows: Range<usize>) -> usize {
        self.0[rows].iter().flatten().count()
    }

    pub(crate) fn differing(&self, other: &Self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&row| self.0[row] != other.0[row])
    }

    /// How many rows have each option.
    pub(super) fn tally(&self, options: usize) -> Vec<usize> {
        let mut counts = vec![0; options];
        for cell in self.0.iter().flatten() {
            counts[usize::from(cell.option)] += 1;
        }
        counts
    }

    pub(crate) fn set(&mut self, row: usize, option: Option<usize>, is_accepted: bool) {
        self.0[row] = option.and_then(|option| Some(Cell { option: option.try_into().ok()?, is_accepted }));
    }

    /// Opens the rows again that a shortcut has answered since they were `earlier`.
    pub(crate) fn take_back_accepted(&mut self, earlier: &Self) {
        for (cell, earlier) in self.0.iter_mut().zip(&earlier.0) {
            cell.take_if(|cell| cell.is_accepted && earlier.is_none());
        }
    }

    /// As a draft stores them: `a` for the first option, a capital if that was accepted, and `.` for an open row.
    pub(crate) fn letters(&self) -> String {
        let letter = |cell: Cell| char::from(if cell.is_accepted { b'A' } else { b'a' } + cell.option);
        if self.are_all_open() { String::new() } else { self.0.iter().map(|cell| cell.map_or('.', letter)).collect() }
    }

    /// A letter that names none of the options leaves its row open.
    pub(crate) fn read_letters(&mut self, letters: &str, options: usize) {
        for (cell, letter) in self.0.iter_mut().zip(letters.bytes()) {
            let option = letter.to_ascii_lowercase().checked_sub(b'a').filter(|&it| usize::from(it) < options);
            *cell = option.map(|option| Cell { option, is_accepted: letter.is_ascii_uppercase() });
        }
    }
}
