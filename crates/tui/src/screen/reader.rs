//! Keys in the reader and the key guide: scrolling, flipping between options, and searching.

use askform_core::Command;

use super::{ActiveScreen, Effect};
use crate::scene::{Layer, Search};

/// Columns that a pane moves sideways for each key.
pub(crate) const PAN_STEP: isize = 8;
const LONGEST_QUERY: usize = 200;

impl ActiveScreen<'_> {
    pub(crate) fn open_pager(&mut self, layer: Layer) {
        (self.state.layer, self.state.search) = (layer, None);
        self.viewport.open_pager();
    }

    pub(crate) fn run_on_pager(&mut self, command: Command) -> Effect {
        let by = if command == Command::Previous { -1 } else { 1 };
        let flips = matches!(command, Command::Previous | Command::Next) && self.state.layer == Layer::Reader;
        if flips && let Some(row) = self.scene().flipped(by) {
            self.move_to(row);
            self.viewport.open_pager();
            return Effect::None;
        }
        let (pager, pan) = (&mut self.viewport.pager, &mut self.viewport.pan);
        match command {
            Command::Up | Command::PreviewUp => pager.scroll_by(-1),
            Command::Down | Command::PreviewDown => pager.scroll_by(1),
            Command::PageUp => pager.page_by(-1),
            Command::PageDown | Command::Mark => pager.page_by(1),
            Command::First => pager.scroll_by(isize::MIN),
            Command::Last => pager.scroll_by(isize::MAX),
            Command::Previous | Command::PanLeft => pan.scroll_by(-PAN_STEP),
            Command::Next | Command::PanRight => pan.scroll_by(PAN_STEP),
            Command::Filter if !self.scene().awaits_secret() => self.state.search = Some(Search::default()),
            Command::Back if self.state.search.is_some() => self.state.search = None,
            Command::Back | Command::Confirm | Command::Read | Command::Help => self.state.layer = Layer::Form,
            Command::Fold => self.state.layer = Layer::Folded,
            _ => return Effect::Ignored,
        }
        Effect::None
    }

    /// True if the key belongs to a search.
    pub(crate) fn search_key(&mut self, key: &str, character: Option<char>) -> bool {
        let is_in_document = self.state.layer == Layer::Form && self.state.is_in_document;
        let is_paging = is_in_document || matches!(self.state.layer, Layer::Reader | Layer::Guide);
        let Some(search) = self.state.search.as_mut().filter(|_| is_paging) else { return false };
        let mut direction = 0;
        match (search.is_entered, key, character) {
            (true, ..) if is_in_document => return false,
            (true, "n" | "enter", _) => direction = 1,
            (true, "N", _) => direction = -1,
            (false, "enter", _) if !search.query.is_empty() => search.is_entered = true,
            (false, "backspace", _) if !search.query.is_empty() => drop(search.query.pop()),
            (false, "enter" | "backspace", _) => self.state.search = None,
            (false, _, Some(character)) if search.query.len() < LONGEST_QUERY => search.query.push(character),
            (false, _, Some(_)) | (false, "", _) => {}
            _ => return false,
        }
        if !is_in_document {
            self.viewport.seek = Some(direction);
        } else if self.state.search.is_some() {
            self.seek_line(0);
        }
        true
    }
}
