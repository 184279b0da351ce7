//! Tables, with their widest columns wrapped to fit.

use pulldown_cmark::Alignment;

use crate::layout::line::{Host, Line, Role, Style, measure};
use crate::layout::wrap::wrap;

/// Margins and columns can multiply a text's size, so the layout is bounded as well as the text.
pub(crate) const MAX_SPANS: usize = 30_000;
const MIN_COLUMN: usize = 6;
const DIVIDER: &str = " │ ";
const DIVIDER_WIDTH: usize = 3;
/// A table that cannot be squeezed under this width is written one cell a line, which keeps its cost linear.
const MAX_WIDTH: usize = 400;

pub(crate) type Cell = Vec<(String, Style)>;

pub(crate) struct Table {
    alignments: Vec<Alignment>,
    /// Row by row, starting with the head.
    cells: Vec<Cell>,
}

impl Table {
    pub(crate) fn new(alignments: Vec<Alignment>) -> Self {
        Self { alignments, cells: Vec::new() }
    }

    pub(crate) fn push(&mut self, cell: Cell) {
        self.cells.push(cell);
    }

    pub(crate) fn lines(&self, host: &dyn Host, width: usize) -> Vec<Line> {
        let widths = self.column_widths(host, width);
        if widths.is_empty() || total(&widths, usize::MAX) > MAX_WIDTH.max(width) || self.spans(&widths) > MAX_SPANS {
            return self.cells.iter().flat_map(|cell| wrap_cell(host, cell, width)).collect();
        }
        let mut lines = Vec::new();
        for (index, row) in self.cells.chunks(widths.len()).enumerate() {
            lines.extend(self.row(host, row, &widths));
            if index == 0 {
                let rules: Vec<String> = widths.iter().map(|&width| "─".repeat(width)).collect();
                lines.push(Line::of(host, &rules.join("─┼─"), Role::Border));
            }
        }
        lines
    }

    /// About how many spans the asked would take: every line of a cell is a line of each column.
    fn spans(&self, widths: &[usize]) -> usize {
        let lines = |(cell, width): (&Cell, &usize)| {
            1 + cell.len() + cell.iter().map(|(text, _)| text.len()).sum::<usize>() / width
        };
        let rows = self.cells.chunks(widths.len()).map(|row| row.iter().zip(widths).map(lines).max().unwrap_or(0));
        rows.sum::<usize>().saturating_mul(widths.len())
    }

    fn row(&self, host: &dyn Host, cells: &[Cell], widths: &[usize]) -> Vec<Line> {
        let wrapped: Vec<Vec<Line>> =
            cells.iter().zip(widths).map(|(cell, &width)| wrap_cell(host, cell, width)).collect();
        let mut lines = vec![Line::default(); wrapped.iter().map(Vec::len).max().unwrap_or(0).max(1)];
        for (column, cell) in wrapped.into_iter().enumerate() {
            let mut cell = cell.into_iter();
            for line in &mut lines {
                let text = cell.next().unwrap_or_default();
                let spare = widths[column].saturating_sub(text.width());
                let indent = match self.alignments[column] {
                    Alignment::Right => spare,
                    Alignment::Center => spare / 2,
                    Alignment::Left | Alignment::None => 0,
                };
                let before = std::mem::take(line).with(host, if column > 0 { DIVIDER } else { "" }, Role::Border);
                *line = before.join(Line::blank(indent).join(text).pad(widths[column]));
            }
        }
        lines
    }

    /// Each column's own width, under the highest cap that lets the table fit.
    fn column_widths(&self, host: &dyn Host, width: usize) -> Vec<usize> {
        let mut widths = vec![1; self.alignments.len()];
        for (cell, column) in self.cells.iter().zip((0..widths.len()).cycle()) {
            widths[column] = widths[column].max(cell.iter().map(|(text, _)| measure(host, text)).sum());
        }
        let cap = (MIN_COLUMN..=width).take_while(|&cap| total(&widths, cap) <= width).last().unwrap_or(MIN_COLUMN);
        widths.into_iter().map(|width| width.min(cap)).collect()
    }
}

fn total(widths: &[usize], cap: usize) -> usize {
    widths.iter().map(|&width| width.min(cap) + DIVIDER_WIDTH).sum::<usize>().saturating_sub(DIVIDER_WIDTH)
}

pub(crate) fn wrap_cell(host: &dyn Host, cell: &Cell, width: usize) -> Vec<Line> {
    let runs: Vec<(&str, Style)> = cell.iter().map(|(text, style)| (text.as_str(), *style)).collect();
    wrap(host, &runs, width, usize::MAX)
}
