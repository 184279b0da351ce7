//! Scrolls a list of blocks of different heights, drawing only those that show.

use std::collections::VecDeque;

use super::painter::Painter;
use crate::layout::Line;

/// The list keeps a heading pinned only if it has this many lines.
const PINNED_FROM: usize = 5;

pub(crate) struct List<'a, P> {
    pub count: usize,
    /// The block that has to show. It must be no taller than `height`.
    pub cursor: Option<usize>,
    pub height: usize,
    pub block: &'a dyn Fn(&mut P, usize) -> Vec<Line>,
    /// The heading to keep above a block when it is the first in view.
    pub pinned: &'a dyn Fn(&P, usize) -> Option<Line>,
}

impl Painter<'_> {
    /// The lines in view, each with the index of its block. A pinned heading has none.
    pub(crate) fn list(&mut self, list: &List<'_, Self>) -> Vec<(Option<usize>, Line)> {
        let &List { count, cursor, height, block, .. } = list;
        let pinned =
            |painter: &Self, index: usize| if height >= PINNED_FROM { (list.pinned)(painter, index) } else { None };
        let pinned_lines = |painter: &Self, index: usize| usize::from(pinned(painter, index).is_some());
        let mut top = self.viewport.list.start.min(count.saturating_sub(1));
        let mut blocks: VecDeque<Vec<Line>> = VecDeque::new();
        let used = |blocks: &VecDeque<Vec<Line>>| blocks.iter().map(Vec::len).sum::<usize>();

        if let Some(cursor) = cursor.filter(|&cursor| cursor < count) {
            top = top.clamp((cursor + 1).saturating_sub(height.max(1)), cursor);
            blocks.extend((top..=cursor).map(|index| block(self, index)));
            while top < cursor && used(&blocks) + pinned_lines(self, top) > height {
                blocks.pop_front();
                top += 1;
            }
        }
        while top + blocks.len() < count && used(&blocks) + pinned_lines(self, top) < height {
            blocks.push_back(block(self, top + blocks.len()));
        }
        // At the end of the list, earlier blocks fill what is left.
        while top > 0 && used(&blocks) < height && top + blocks.len() == count {
            let earlier = block(self, top - 1);
            if used(&blocks) + earlier.len() + pinned_lines(self, top - 1) > height {
                break;
            }
            blocks.push_front(earlier);
            top -= 1;
        }

        let first_height = blocks.front().map_or(height, Vec::len);
        let mut lines = Vec::new();
        if first_height < height {
            lines.extend(pinned(self, top).map(|line| (None, line)));
        }
        let mut shown = 0;
        for (index, block) in (top..).zip(blocks) {
            let room = height.saturating_sub(lines.len());
            // The last block may be cut, but not down to a heading with nothing under it.
            if block.len() > room && shown > 0 && self.opens_section(index) {
                break;
            }
            shown += usize::from(room > 0);
            lines.extend(block.into_iter().take(room).map(|line| (Some(index), line)));
        }
        let scroll = &mut self.viewport.list;
        (scroll.start, scroll.shown, scroll.total) = (top, shown, count);
        lines
    }
}
