//! The preview pane: how many columns it gets, and which part of its text it shows.

use askform_core::{Command, Text};

use super::painter::Painter;
use crate::layout::{Line, Role, fixed_width, has_diagram};

pub(crate) const DIVIDER: &str = "│ ";
/// The divider, and the right margin.
const BESIDE_ROWS: usize = 3;
const SIDE_BY_SIDE_FROM: usize = 100;
const MIN_PANE: usize = 30;
/// With more previews than this, the pane is made as tall as it may be instead of measuring each.
const MEASURED_PREVIEWS: usize = 12;
const MEASURED_BYTES: usize = 16 * 1024;
const MEASURED_DIAGRAMS: usize = 4;

impl Painter<'_> {
    /// The columns for a question's rows, and the lines that its tallest preview would like. Rows that have all the
    /// columns have the preview under them.
    pub(crate) fn split(&mut self, index: usize, room: usize) -> (usize, usize) {
        let question = self.scene.sheet.question(index);
        let previews: Vec<&Text> = question.choices().iter().filter_map(|choice| choice.preview.as_ref()).collect();
        if previews.is_empty() {
            return (self.width, 0);
        }
        let is_measured = previews.len() <= MEASURED_PREVIEWS
            && previews.iter().map(|text| text.len()).sum::<usize>() <= MEASURED_BYTES
            && previews.iter().filter(|text| has_diagram(text)).count() <= MEASURED_DIAGRAMS;
        let mut wanted = 0;
        for text in previews.iter().take(MEASURED_PREVIEWS) {
            let is_drawn = is_measured && has_diagram(text);
            wanted = wanted.max(if is_drawn {
                self.block(text, self.inner_width()).fixed_width()
            } else {
                fixed_width(text)
            });
        }
        let natural = self.natural_width(index);
        // Rows need their labels and their columns side by side.
        let usual = if self.scene.asked_rows().is_some() {
            natural.min(self.width * 3 / 5)
        } else {
            (self.width * 2 / 5).min(64)
        };
        let spare = self.width.saturating_sub(wanted.max(MIN_PANE) + BESIDE_ROWS);
        let source_lines = previews.iter().take(MEASURED_PREVIEWS).map(|text| text.lines().take(room).count()).max();
        let fits_stacked = source_lines.unwrap_or(0) + self.scene.row_list().len() + 2 <= room;
        let rows_width = match (self.width >= SIDE_BY_SIDE_FROM, spare >= natural) {
            (true, _) if spare >= usual => usual,
            (true, true) => spare,
            (true, false) if wanted <= self.inner_width() && fits_stacked => self.width,
            (true, false) => natural.min(usual),
            (false, true) if !fits_stacked && wanted > 0 => natural,
            (false, _) => self.width,
        };
        let width = self.preview_width(rows_width);
        let lines = if is_measured { previews.iter().map(|text| self.block(text, width).len()).max() } else { None };
        (rows_width, lines.unwrap_or(room))
    }

    pub(crate) fn preview_width(&self, rows_width: usize) -> usize {
        if rows_width < self.width { self.width - rows_width - BESIDE_ROWS } else { self.inner_width() }
    }

    /// With `counts_lines`, a preview that overflows gives its last line to the scroll position.
    pub(crate) fn preview(
        &mut self,
        text: Option<&Text>,
        width: usize,
        height: usize,
        counts_lines: bool,
    ) -> Vec<Line> {
        let host = self.host;
        let (total, widest, point) = text.map_or((0, 0, None), |text| {
            let document = self.block(text, width);
            (document.len(), document.fixed_width(), document.point())
        });
        let has_position = counts_lines && total > height && height > 1;
        let room = height - usize::from(has_position);
        if let (false, Some(point)) = (std::mem::replace(&mut self.viewport.is_preview_placed, true), point) {
            self.viewport.preview.reveal(point, room);
        }
        let rows = self.viewport.preview.fit(if height == 0 { 0 } else { total }, room);
        let pan = self.viewport.preview_pan.fit(widest, width).start;
        let mut lines = text.map_or_else(Vec::new, |text| self.block(text, width).window(host, rows, pan, width));
        self.viewport.has_folds |= total > height || widest > width;
        if has_position && let Some(position) = self.preview_position() {
            lines.push(Line::default().with_tail(host, position, width));
        }
        lines
    }

    pub(crate) fn preview_position(&self) -> Option<Line> {
        let preview = self.viewport.preview;
        preview.overflows().then(|| self.text(&self.with_key(&preview.position(), Command::PreviewDown), Role::Dim))
    }
}
