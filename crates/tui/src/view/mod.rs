//! Draws a [`Scene`]. A frame costs what is visible in it, whatever the size of the form.

mod footer;
mod header;
mod hints;
pub(crate) mod list;
pub(crate) mod measures;
mod pager;
pub(crate) mod painter;
mod preview;
mod question;
mod review;
mod row;
pub(crate) mod viewport;

pub use viewport::Size;
pub(crate) use viewport::{Hit, Viewport};

use self::painter::Painter;
use super::layout::{Host, Line};
use super::scene::{Layer, Page, Scene};

/// Rows that an inline form leaves to its host.
const HOST_ROWS: usize = 3;
/// A form may take this many rows even where they are more than its share of the terminal.
const COMFORTABLE_HEIGHT: usize = 20;
/// Under this height there are no blank lines and no closing rule.
const ROOMY_HEIGHT: usize = 12;
/// The header, the question, a row with its editor, the status and the hints.
const MIN_HEIGHT: usize = 6;
const MIN_WIDTH: usize = 16;

#[derive(Clone, Debug)]
pub struct Frame {
    /// None is wider than the terminal.
    pub lines: Vec<Line>,
    /// The form has something to page through. Otherwise the page keys are the host's.
    pub pages: bool,
}

pub(crate) fn draw(scene: Scene<'_>, viewport: &mut Viewport, size: Size, now: u64, host: &dyn Host) -> Frame {
    viewport.start_frame(size);
    let height = max_height(scene, size).max(MIN_HEIGHT);
    let (width, is_roomy) = (size.columns.max(MIN_WIDTH), height >= ROOMY_HEIGHT);
    let mut painter = Painter { scene, viewport, host, lang: scene.state.lang, width, is_roomy, lines: Vec::new() };
    painter.draw(height, now);
    let lines = painter.lines.into_iter().take(size.rows).map(|line| line.clip(host, size.columns)).collect();
    let pages = match scene.state.layer {
        Layer::Form => viewport.list.overflows() || viewport.preview.overflows(),
        Layer::Guide | Layer::Reader => viewport.pager.overflows(),
        Layer::Folded => false,
    };
    Frame { lines, pages }
}

fn max_height(scene: Scene<'_>, size: Size) -> usize {
    let inline = size.rows.saturating_sub(HOST_ROWS);
    match scene.state.layer {
        _ if scene.state.full_screen => size.rows,
        Layer::Guide | Layer::Reader => inline,
        // It takes only the rows that it needs.
        _ if scene.state.has_previews => inline,
        Layer::Form | Layer::Folded => inline.min(COMFORTABLE_HEIGHT.max(size.rows * 3 / 5)),
    }
}

impl Painter<'_> {
    fn draw(&mut self, height: usize, now: u64) {
        if self.scene.state.layer == Layer::Folded {
            return self.folded(now);
        }
        let address = self.address(height);
        let footer = 2 + usize::from(self.is_roomy) + address.len();
        let room = height - 1 - footer;
        self.header();
        match (self.scene.state.layer, self.scene.state.page) {
            (Layer::Guide, _) => self.guide(room),
            (Layer::Reader, _) => self.reader(room),
            (_, Page::Question(question)) if self.scene.state.is_in_document => self.document(question, room),
            (_, Page::Question(question)) => self.question(question, room),
            (_, Page::Review) => self.review(room),
        }
        let breather = usize::from(self.is_roomy && self.lines.len() <= room);
        let used = self.lines.len() + breather;
        // The form never shrinks while it is open, so that its header and hints stay where they are.
        if self.scene.state.layer == Layer::Form {
            self.viewport.tallest = self.viewport.tallest.max(used);
        }
        let body = if self.scene.state.full_screen { room + 1 } else { self.viewport.tallest.max(used) };
        self.lines.resize(body.min(room + 1), Line::default());
        self.push_inset(address);
        self.status(now);
        self.hints();
        if self.is_roomy {
            self.lines.push(Line::rule(self.width));
        }
    }
}
