//! Text too long to lay out in advance. Only the places where its rows start are kept.

use std::ops::Range;

use crate::layout::line::{Host, Line, Style};
use crate::layout::search::fold;

#[derive(Debug, Default)]
pub(crate) struct Rest {
    text: String,
    starts: Vec<u32>,
    style: Style,
}

impl Rest {
    /// Widths are guessed from above, so a row may end early but is never too wide.
    pub(crate) fn new(text: &str, style: Style, width: usize) -> Self {
        let (mut starts, mut columns, mut after_space) = (Vec::new(), 0, None);
        let mut is_at_start = true;
        for (at, byte) in (0u32..).zip(text.bytes()) {
            let size = match byte {
                b'\t' => 4,
                b'\n' | 0x80..0xc0 => 0,
                0xe0.. => 2,
                _ => 1,
            };
            if columns + size > width && columns > 0 {
                let (start, used) = after_space.take().unwrap_or((at, columns));
                starts.push(start);
                columns -= used;
            } else if is_at_start {
                starts.push(at);
            }
            (columns, is_at_start) = (columns + size, byte == b'\n');
            match byte {
                b'\n' => (columns, after_space) = (0, None),
                b' ' => after_space = Some((at + 1, columns)),
                _ => {}
            }
        }
        Self { text: text.to_owned(), starts, style }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn find(&self, query: &str) -> Vec<usize> {
        let mut row = 0;
        let row_of = |(at, _): (usize, &str)| {
            row += self.starts[row + 1..].iter().take_while(|&&start| start as usize <= at).count();
            row
        };
        fold(&self.text).match_indices(query).map(row_of).collect()
    }

    pub(crate) fn lines(&self, host: &dyn Host, rows: Range<usize>) -> impl Iterator<Item = Line> {
        let start = |row: usize| self.starts.get(row).map_or(self.text.len(), |&start| start as usize);
        rows.map(move |row| Line::of(host, &self.text[start(row)..start(row + 1)].replace('\t', "    "), self.style))
    }
}
