//! One line of a document as it reads: prose, code, a table's row, or a change.

use askform_core::{Document, LineKind, Syntax, Text, table_cells, visible};

use crate::layout::{Line, Role, TextBlock, changed_words, diagram, hang, wrap};
use crate::view::painter::Painter;

const DIVIDER: &str = " │ ";
const NARROWEST_COLUMN: usize = 4;

impl Painter<'_> {
    /// At least one row.
    pub(super) fn styled(&self, document: &Document, line: usize, width: usize, height: usize) -> Vec<Line> {
        let (source, is_diff) = (visible(document.line(line)), document.syntax == Syntax::Diff);
        let partner = document.round().and_then(|round| round.partner(line));
        let changed = partner.map(|partner| changed_words(&source, &visible(partner))).unwrap_or_default();
        let whole = match document.language_at(line) {
            _ if is_diff => self.diff_line(document, line),
            _ if document.is_fence(line) => return self.fence(document, line, width),
            Some(language) => TextBlock::code_line(self.host, &source, language).underlined(self.host, &changed),
            None => {
                return match self.table_row(document, line, width) {
                    Some(row) => row,
                    None if changed.is_empty() => self.prose_line(&source, width, height),
                    None => {
                        self.wrapped(&self.text(&source, Role::Text).underlined(self.host, &changed), width, height)
                    }
                };
            }
        };
        whole.continued(self.host, width, height)
    }

    pub(super) fn wrapped(&self, line: &Line, width: usize, height: usize) -> Vec<Line> {
        let runs: Vec<_> = line.spans().map(|span| (span.text, span.style)).collect();
        Some(wrap(self.host, &runs, width, height))
            .filter(|lines| !lines.is_empty())
            .unwrap_or_else(|| vec![Line::default()])
    }

    fn diff_line(&self, document: &Document, line: usize) -> Line {
        let (marks, code) = document.marks_and_code(line);
        let code = visible(code);
        let highlighted = || TextBlock::code_line(self.host, &code, document.language_at(line).unwrap_or(""));
        let (role, styled) = match document.diff_line(line).unwrap_or_default().kind {
            LineKind::Added => (Role::Success, highlighted()),
            LineKind::Context => (Role::Text, highlighted()),
            LineKind::Removed => (Role::Error, self.text(&code, Role::Error)),
            LineKind::Header | LineKind::Hunk | LineKind::Other => return self.text(&code, Role::Muted),
        };
        // Code that has no colours of its own takes that of its change.
        let is_plain = styled.spans().all(|span| span.style.role == Role::CodeBlock);
        let styled = if is_plain { self.text(&code, role) } else { styled };
        let changed = document.partner(line).map(|partner| changed_words(&code, &visible(partner))).unwrap_or_default();
        self.text(marks, role.bold()).join(styled.underlined(self.host, &changed))
    }

    /// A diagram is drawn under the block that holds its source.
    fn fence(&self, document: &Document, line: usize, width: usize) -> Vec<Line> {
        let block = document.block_closed_by(line).filter(|(language, _)| language.eq_ignore_ascii_case("mermaid"));
        let drawing = block.and_then(|(_, source)| diagram(self.host, source)).unwrap_or_default();
        let drawn = drawing.lines().map(|line| self.text(line, Role::CodeBlock));
        [self.text(document.line(line), Role::Dim)]
            .into_iter()
            .chain(drawn)
            .map(|line| line.clip(self.host, width))
            .collect()
    }

    fn prose_line(&self, source: &str, width: usize, height: usize) -> Vec<Line> {
        let text = source.trim_start();
        let lead = Line::blank((source.len() - text.len()).min(width / 2));
        let room = width - lead.width();
        let lines = TextBlock::new(self.host, &Text::new(text), true, room).window(self.host, 0..height, 0, room);
        // Markdown draws nothing for a link's definition or a comment, and a reviewer has to see those too.
        if lines.iter().all(|line| line.width() == 0) {
            self.wrapped(&self.text(source, Role::Dim), width, height)
        } else {
            hang(lead, lines)
        }
    }

    /// `None` outside a table, and where its columns cannot be squeezed in.
    fn table_row(&self, document: &Document, line: usize, width: usize) -> Option<Vec<Line>> {
        let table = document.table_at(line)?;
        let (lengths, mut cells) = (document.column_lengths(table.clone()), table_cells(document.line(line)));
        let total = |cap: usize| lengths.iter().map(|&length| length.min(cap) + 3).sum::<usize>() - 3;
        let cap =
            (NARROWEST_COLUMN..=width).rfind(|&cap| total(cap) <= width).filter(|_| cells.len() <= lengths.len())?;
        let widths = lengths.iter().map(|&length| length.min(cap));
        if line == table.start + 1 {
            return Some(vec![
                self.text(&widths.map(|width| "─".repeat(width)).collect::<Vec<_>>().join("─┼─"), Role::Border),
            ]);
        }
        cells.resize(lengths.len(), String::new());
        let cell = |(text, width): (&String, usize)| {
            // A cell is no block, whatever it starts with.
            let is_inline =
                text.starts_with(char::is_alphabetic) || text.starts_with(['`', '[']) || text.starts_with("**");
            let mut block = TextBlock::new(self.host, &Text::new(text), is_inline, width);
            (block.window(self.host, 0..block.len(), 0, width), width)
        };
        let columns: Vec<_> = cells.iter().zip(widths).map(cell).collect();
        let row = |at: usize| {
            let parts = columns.iter().map(|(lines, width)| lines.get(at).cloned().unwrap_or_default().pad(*width));
            let mut row =
                parts.reduce(|row, part| row.with(self.host, DIVIDER, Role::Border).join(part)).unwrap_or_default();
            row.styles_mut().for_each(|style| style.bold |= line == table.start && style.role != Role::Border);
            row
        };
        Some((0..columns.iter().map(|(lines, _)| lines.len()).max()?.max(1)).map(row).collect())
    }
}
