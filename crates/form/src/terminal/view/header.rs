//! The top rule, with the title, the tabs and the progress, and the form folded to one line.

use super::measures::Header;
use super::painter::Painter;
use super::viewport::Hit;
use crate::base::{Command, shorten};
use crate::state::{AnswerState, Close};
use crate::terminal::layout::{Line, Role};
use crate::terminal::scene::{Layer, Page};

const TAB_LENGTH: usize = 20;
/// The title is left out rather than cut shorter than this.
const MIN_TITLE: usize = 12;

impl Painter<'_> {
    pub(super) fn header(&mut self) {
        let sheet = &self.scene.sheet;
        let states: Vec<AnswerState> =
            (0..sheet.form().questions.len()).map(|question| sheet.state(question)).collect();
        let kept =
            self.viewport.header.take().filter(|header| header.layer == self.scene.layer && header.states == states);
        let header = kept.unwrap_or_else(|| self.draw_header(states));
        for (columns, page) in &header.tabs {
            self.viewport.add_hit(0, columns.clone(), Hit::Tab(*page));
        }
        self.lines.push(header.line.clone());
        self.viewport.header = Some(header);
    }

    fn draw_header(&self, states: Vec<AnswerState>) -> Header {
        let pages = self.scene.pages();
        let tail = self.progress(&pages).map_or_else(Line::default, |text| self.framed(self.text(&text, Role::Muted)));
        let room = self.width.saturating_sub(tail.width() + 2);
        let has_tabs = self.scene.layer == Layer::Form && self.scene.sheet.form().questions.len() > 1;
        let strip_width = |tabs: &[(Page, Line)]| tabs.iter().map(|(_, tab)| tab.width() + 2).sum::<usize>();
        // As space runs out the tabs lose their names, and then only the current one is left.
        let layouts = [(&pages[..], true), (&pages[..], false), (&[self.scene.page], true)];
        let strips =
            layouts.into_iter().map(|(pages, named)| if has_tabs { self.tabs(pages, named) } else { Vec::new() });
        let asker = self.scene.asker.as_ref().map_or(0, |asker| self.text(asker, Role::Text).width() + 5).min(room / 2);
        let tabs = strips.into_iter().find(|tabs| strip_width(tabs) + asker <= room).unwrap_or_default();

        let mut line = Line::rule(1);
        let title_room = room.saturating_sub(strip_width(&tabs) + 4);
        if let Some(title) = self.title().filter(|title| title.width() <= title_room || title_room >= MIN_TITLE) {
            line = line.join(self.framed(title.clip(self.host, title_room))).join(Line::rule(2));
        }
        let mut places = Vec::new();
        for (page, tab) in tabs {
            let start = line.width() + 1;
            places.push((start..start + tab.width(), page));
            line = line.join(self.framed(tab));
        }
        let fill = self.width.saturating_sub(line.width() + tail.width() + 1);
        Header {
            layer: self.scene.layer,
            states,
            line: line.join(Line::rule(fill)).join(tail).join(Line::rule(1)),
            tabs: places,
        }
    }

    pub(super) fn folded(&mut self, now: u64) {
        let hint = self.with_key(self.lang.text("hint.unfold"), Command::Fold);
        let hint = self.countdown(now).map_or_else(|| hint.clone(), |countdown| format!("{countdown} · {hint}"));
        let tail = self.framed(self.text(&hint, Role::Muted)).join(Line::rule(1));
        let title = self.title().unwrap_or_else(|| self.text(self.lang.text("form.waiting"), Role::Accent.bold()));
        let line = Line::rule(1).join(self.framed(title.clip(self.host, self.width.saturating_sub(tail.width() + 3))));
        let fill = self.width.saturating_sub(line.width() + tail.width());
        self.lines.push(line.join(Line::rule(fill)).join(tail));
    }

    fn framed(&self, line: Line) -> Line {
        Line::blank(1).join(line).with(self.host, " ", Role::Text)
    }

    fn title(&self) -> Option<Line> {
        let (asker, title) = match self.scene.layer {
            Layer::Guide => (None, Some(self.lang.text("form.keys"))),
            _ => (self.scene.asker.as_deref(), self.scene.sheet.form().title.as_deref()),
        };
        let title = title.map(|title| self.text(&shorten(title, self.width), Role::Accent.bold()));
        let parts = asker.map(|asker| self.text(asker, Role::Warning)).into_iter().chain(title);
        parts.reduce(|asker, title| asker.with(self.host, ": ", Role::Warning).join(title))
    }

    pub(super) fn review_name(&self) -> &'static str {
        let close = self.scene.sheet.form().flow.close;
        self.lang.text(if close == Close::Confirm { "form.submit" } else { "form.review" })
    }

    fn progress(&self, pages: &[Page]) -> Option<String> {
        let total = pages.iter().filter(|&&page| page != Page::Review).count();
        let number = pages.iter().position(|&page| page == self.scene.page)? + 1;
        if self.scene.sheet.form().questions.len() == 1 || self.scene.page == Page::Review {
            return None;
        }
        let text = self.lang.fill("form.progress", &[("n", &number), ("total", &total)]);
        Some(if text.chars().count() > self.width / 3 { format!("{number} / {total}") } else { text })
    }

    /// A tab is as wide when it is the current one as when it is not, so that the strip stays still.
    fn tabs(&self, pages: &[Page], named: bool) -> Vec<(Page, Line)> {
        let sheet = &self.scene.sheet;
        let tab = |page: Page| {
            let (name, (mark, role)) = match page {
                Page::Question(question) => {
                    (shorten(&sheet.question(question).header, TAB_LENGTH), sheet.state(question).mark())
                }
                Page::Review => (self.review_name().into(), ("»", Role::Dim)),
            };
            if page == self.scene.page {
                self.text(&format!("[{name}]"), Role::Accent.bold())
            } else if named {
                self.text(mark, role).pad(2).with(self.host, &name, Role::Muted)
            } else {
                self.text(mark, role)
            }
        };
        pages.iter().map(|&page| (page, tab(page))).collect()
    }
}
