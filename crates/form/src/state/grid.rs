//! The answers of a question with rows.

use super::answers::{Marks, OPEN_CELL, Standing};
use super::refinements::Grid;
use super::sheet::Sheet;

impl Sheet {
    #[doc(hidden)]
    pub fn grid(&self, question: usize) -> Option<&Grid> {
        self.refinement(question).grid.as_ref()
    }

    /// The option that a row has.
    #[doc(hidden)]
    pub fn cell(&self, question: usize, row: usize) -> Option<usize> {
        let letter = self.marks(question).cells.get(row).filter(|&&letter| letter != OPEN_CELL)?;
        Some(usize::from(letter.to_ascii_lowercase() - b'a'))
    }

    /// Whether a row's answer was taken with the rest in one key.
    #[doc(hidden)]
    pub fn is_cell_accepted(&self, question: usize, row: usize) -> bool {
        self.marks(question).cells.get(row).is_some_and(u8::is_ascii_uppercase)
    }

    /// How many rows have each option.
    pub(crate) fn tally(&self, question: usize) -> Vec<usize> {
        let mut counts = [0; 32];
        for &letter in self.marks(question).cells.iter().filter(|&&letter| letter != OPEN_CELL) {
            counts[usize::from(letter & 31)] += 1;
        }
        counts[1..=self.grid(question).map_or(0, |grid| grid.options.len())].to_vec()
    }

    /// 0 for a question that has no rows.
    pub(crate) fn open_rows(&self, question: usize) -> usize {
        self.grid(question).map_or(0, |grid| grid.suggested.len() - self.count(question))
    }

    pub(super) fn assign(&mut self, question: usize, rows: &[usize], option: Option<usize>) {
        let count = self.question(question).choices.len();
        let marks = self.answers.marks_mut(question);
        for &row in rows {
            marks.set_cell(count, row, option.map_or(OPEN_CELL, letter));
        }
        // One row says nothing of the others that were carried over.
        if marks.standing != Standing::Carried || marks.picked.is_clear() {
            marks.standing = marks.standing_of_cells();
        }
    }

    /// The rows as they would be without a shortcut, before which they were `earlier`.
    pub(super) fn rows_without_shortcut(&self, question: usize, earlier: &[u8]) -> Marks {
        let mut marks = self.marks(question).clone();
        let is_taken = |&row: &usize| {
            self.is_cell_accepted(question, row) && earlier.get(row).is_none_or(|&cell| cell == OPEN_CELL)
        };
        let count = marks.cells.len();
        for row in (0..count).filter(is_taken) {
            marks.set_cell(count, row, OPEN_CELL);
        }
        Marks { standing: marks.standing_of_cells(), ..marks }
    }

    /// The open rows that have a suggestion, with it.
    pub(super) fn suggested_cells(&self, question: usize) -> impl Iterator<Item = (usize, usize)> {
        let suggested = self.grid(question).into_iter().flat_map(|grid| grid.suggested.iter().enumerate());
        suggested.filter_map(move |(row, option)| Some((row, option.filter(|_| self.cell(question, row).is_none())?)))
    }

    pub(super) fn accept_rows(&mut self, question: usize) {
        let (cells, count): (Vec<_>, _) =
            (self.suggested_cells(question).collect(), self.question(question).choices.len());
        for (row, option) in cells {
            let marks = self.answers.marks_mut(question);
            marks.set_cell(count, row, letter(option).to_ascii_uppercase());
            marks.standing = Standing::Accepted;
        }
    }

    /// The marks with these stored cells, less any that the question cannot have.
    pub(super) fn with_cells(&self, question: usize, marks: Marks, cells: &[u8]) -> Marks {
        let Some(grid) = self.grid(question) else { return marks };
        let mut marks = Marks { picked: self.untouched.marks[question].picked.clone(), ..marks };
        let options = b'a'..=letter(grid.options.len() - 1);
        for (row, &cell) in cells.iter().enumerate().take(grid.suggested.len()) {
            if options.contains(&cell.to_ascii_lowercase()) {
                marks.set_cell(grid.suggested.len(), row, cell);
            }
        }
        marks
    }
}

impl Marks {
    fn standing_of_cells(&self) -> Standing {
        if self.picked.is_clear() { Standing::Open } else { Standing::Decided }
    }

    fn set_cell(&mut self, rows: usize, row: usize, cell: u8) {
        self.cells.resize(rows, OPEN_CELL);
        self.cells[row] = cell;
        self.picked.set(row, cell != OPEN_CELL);
        if cell == OPEN_CELL && self.picked.is_clear() {
            self.cells.clear();
        }
    }
}

pub(super) fn letter(option: usize) -> u8 {
    (b'a'..=b'z').nth(option).unwrap_or(OPEN_CELL)
}
