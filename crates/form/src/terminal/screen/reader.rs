//! Keys in the reader and the key guide: scrolling, flipping between options, and searching.

use super::{Effect, Screen};
use crate::base::Command;
use crate::terminal::scene::{Layer, Search};

/// Columns that a pane moves sideways for each key.
pub(super) const PAN_STEP: isize = 8;
const LONGEST_QUERY: usize = 200;

impl Screen {
    pub(super) fn open_pager(&mut self, layer: Layer) {
        (self.scene.layer, self.scene.search) = (layer, None);
        self.viewport.open_pager();
    }

    pub(super) fn run_on_pager(&mut self, command: Command) -> Effect {
        let by = if command == Command::Previous { -1 } else { 1 };
        let flips = matches!(command, Command::Previous | Command::Next) && self.scene.layer == Layer::Reader;
        if flips && let Some(row) = self.scene.flipped(by) {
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
            Command::Filter if !self.scene.awaits_secret() => self.scene.search = Some(Search::default()),
            Command::Back if self.scene.search.is_some() => self.scene.search = None,
            Command::Back | Command::Confirm | Command::Read | Command::Help => self.scene.layer = Layer::Form,
            Command::Fold => self.scene.layer = Layer::Folded,
            _ => return Effect::Ignored,
        }
        Effect::None
    }

    /// True if the key belongs to a search.
    pub(super) fn search_key(&mut self, key: &str, character: Option<char>) -> bool {
        let is_on_paper = self.scene.layer == Layer::Form && self.scene.is_on_paper;
        let is_paging = is_on_paper || matches!(self.scene.layer, Layer::Reader | Layer::Guide);
        let Some(search) = self.scene.search.as_mut().filter(|_| is_paging) else { return false };
        let mut direction = 0;
        match (search.is_entered, key, character) {
            (true, ..) if is_on_paper => return false,
            (true, "n" | "enter", _) => direction = 1,
            (true, "N", _) => direction = -1,
            (false, "enter", _) if !search.query.is_empty() => search.is_entered = true,
            (false, "backspace", _) if !search.query.is_empty() => drop(search.query.pop()),
            (false, "enter" | "backspace", _) => self.scene.search = None,
            (false, _, Some(character)) if search.query.len() < LONGEST_QUERY => search.query.push(character),
            (false, _, Some(_)) | (false, "", _) => {}
            _ => return false,
        }
        if !is_on_paper {
            self.viewport.seek = Some(direction);
        } else if self.scene.search.is_some() {
            self.seek_line(0);
        }
        true
    }
}
