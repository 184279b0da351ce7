//! The top rule, with the title, the tabs and the progress, and the form folded to one line.

use askform_core::{AnswerState, Close, Command, shorten};

use super::measures::Header;
use super::painter::Painter;
use super::viewport::Hit;
use crate::layout::{Line, Role, mark_of};
use crate::scene::{Layer, Page};

const TAB_LENGTH: usize = 20;
const MIN_NAMED_TAB: usize = 5;
/// With this many questions, the header counts those that are done.
const LONG_FORM: usize = 6;
/// The current tab, and the one on each side of it.
const NEIGHBOURS: usize = 3;
const WIDE: usize = 100;
/// The title is left out rather than cut shorter than this.
const MIN_TITLE: usize = 12;

impl Painter<'_> {
    pub(crate) fn header(&mut self) {
        let kept = self.viewport.header.take().filter(|header| header.layer == self.scene.state.layer);
        // Rows are kept only while no answer changes, so the marks need no second look then.
        let kept = kept.filter(|header| !self.viewport.rows.is_empty() || header.marks == self.marks());
        let header = kept.unwrap_or_else(|| self.draw_header(self.marks()));
        for (columns, page) in &header.tabs {
            self.viewport.add_hit(0, columns.clone(), Hit::Tab(*page));
        }
        self.lines.push(header.line.clone());
        self.viewport.header = Some(header);
    }

    fn marks(&self) -> Vec<Option<(&'static str, Role)>> {
        let sheet = self.scene.sheet;
        (0..sheet.form().questions.len())
            .map(|question| sheet.is_shown(question).then(|| mark_of(sheet, question)))
            .collect()
    }

    fn draw_header(&self, marks: Vec<Option<(&'static str, Role)>>) -> Header {
        let pages = self.scene.pages();
        let tail = self.progress().map_or_else(Line::default, |text| self.framed(self.text(&text, Role::Muted)));
        let room = self.width.saturating_sub(tail.width() + 2);
        let has_tabs = self.scene.state.layer == Layer::Form && self.scene.sheet.form().questions.len() > 1;
        let strip_width = |tabs: &[(Page, Line)]| tabs.iter().map(|(_, tab)| tab.width() + 2).sum::<usize>();
        // As space runs out the tabs lose their names, the farthest first, and then only the current one is left.
        let most = (room / MIN_NAMED_TAB).min(pages.len());
        let layouts = (0..=most)
            .rev()
            .map(|named| (&pages[..], named))
            .chain([(std::slice::from_ref(&self.scene.state.page), 1)]);
        let mut strips = layouts
            .filter(|(pages, _)| has_tabs && pages.len() * 3 <= room)
            .map(|(pages, named)| self.tabs(pages, named));
        let asker =
            self.scene.state.asker.as_ref().map_or(0, |asker| self.text(asker, Role::Text).width() + 5).min(room / 2);
        // In a wide form, the title comes before the names of distant tabs.
        let title = self.title().filter(|_| self.width >= WIDE).map_or(0, |title| title.width() + 5).min(room / 3);
        let named = |tabs: &[(Page, Line)]| tabs.iter().filter(|(_, tab)| tab.width() > 1).count();
        let title_beside =
            |tabs: &[(Page, Line)]| if named(tabs) > NEIGHBOURS || named(tabs) == pages.len() { title } else { 0 };
        let tabs = strips.find(|tabs| strip_width(tabs) + asker.max(title_beside(tabs)) <= room).unwrap_or_default();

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
            layer: self.scene.state.layer,
            marks,
            line: line.join(Line::rule(fill)).join(tail).join(Line::rule(1)),
            tabs: places,
        }
    }

    pub(crate) fn folded(&mut self, now: u64) {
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
        let (asker, title) = match self.scene.state.layer {
            Layer::Guide => (None, Some(self.lang.text("form.keys"))),
            _ => (self.scene.state.asker.as_deref(), self.scene.sheet.form().title.as_deref()),
        };
        let title = title.map(|title| self.text(&shorten(title, self.width), Role::Accent.bold()));
        let parts = asker.map(|asker| self.text(asker, Role::Warning)).into_iter().chain(title);
        parts.reduce(|asker, title| asker.with(self.host, ": ", Role::Warning).join(title))
    }

    pub(crate) fn review_name(&self) -> &'static str {
        let close = self.scene.sheet.form().flow.close;
        self.lang.text(if close == Close::Confirm { "form.submit" } else { "form.review" })
    }

    /// A question keeps its number while others are hidden, because that is the one that the asker is told.
    fn progress(&self) -> Option<String> {
        let sheet = self.scene.sheet;
        let (number, total) = (self.scene.question()? + 1, sheet.form().questions.len());
        let long = self.lang.fill("form.progress", &[("n", &number), ("total", &total)]);
        let short = format!("{number} / {total}");
        if total >= LONG_FORM {
            let is_done =
                |&question: &usize| sheet.state(question) == AnswerState::Answered || sheet.is_delegated(question);
            return Some(format!(
                "{} · ✓ {}",
                if self.width >= WIDE { long } else { short },
                sheet.shown().filter(is_done).count()
            ));
        }
        (total > 1).then(|| if long.chars().count() > self.width / 3 { short } else { long })
    }

    /// A tab is as wide when it is the current one as when it is not, so that the strip stays still.
    fn tabs(&self, pages: &[Page], named: usize) -> Vec<(Page, Line)> {
        let sheet = self.scene.sheet;
        let current = pages.iter().position(|&page| page == self.scene.state.page).unwrap_or(0);
        let first = current.saturating_sub(named.saturating_sub(1) / 2).min(pages.len() - named);
        let tab = |index: usize, page: Page| {
            let (name, (mark, role)) = match page {
                Page::Question(question) => {
                    (shorten(&sheet.question(question).header, TAB_LENGTH), mark_of(sheet, question))
                }
                Page::Review => (self.review_name().into(), ("»", Role::Dim)),
            };
            if page == self.scene.state.page {
                self.text(&format!("[{name}]"), Role::Accent.bold())
            } else if (first..first + named).contains(&index) {
                self.text(mark, role).pad(2).with(self.host, &name, Role::Muted)
            } else {
                self.text(mark, role)
            }
        };
        pages.iter().enumerate().map(|(index, &page)| (page, tab(index, page))).collect()
    }
}
