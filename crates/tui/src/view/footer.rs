//! The status line.

use askform_core::{Command, Label, image_name, line_numbers, shorten};

use super::painter::Painter;
use crate::layout::{Line, Role, hang, wrap_plain};
use crate::scene::{Layer, Page, Target};

pub(crate) const SEPARATOR: &str = " · ";
/// The rows that a form needs besides its address.
const ROWS_KEPT: usize = 8;

impl Painter<'_> {
    pub(crate) fn status(&mut self, now: u64) {
        let stamp =
            self.scene.sheet.form().stamp.as_ref().map(|stamp| self.text(&shorten(stamp, self.width), Role::Dim));
        let countdown = self.countdown(now).map(|text| self.text(&text, Role::Warning));
        let urgent = countdown.or_else(|| self.split_words());
        let is_urgent = urgent.is_some();
        let arrivals = Some(self.scene.state.arrivals).filter(|&count| count > 0);
        let arrivals = arrivals.map(|count| self.text(&self.lang.fill("inbox.arrived", &[("n", &count)]), Role::Muted));
        let tail = urgent.or(arrivals).or(stamp).unwrap_or_default();
        let width = self.inner_width();
        let line = match (&self.scene.state.notice, self.scene.state.layer) {
            (_, Layer::Guide | Layer::Reader) => self.pager_status(),
            (Some(notice), _) => self.text(&format!("! {notice}"), Role::Warning),
            (None, _) if self.scene.state.editing == Some(Target::Filter) => {
                let line = self.filter_editor();
                return self.push_inset([line]);
            }
            (None, _) => match &self.scene.state.warning {
                Some(warning) => self.text(&format!("! {warning}"), Role::Error),
                None => self
                    .scene
                    .state
                    .news
                    .as_ref()
                    .map_or_else(|| self.form_status(), |news| self.text(news, Role::Success)),
            },
        };
        let has_room = is_urgent || line.width() + tail.width() < width;
        self.push_inset([line.with_tail(self.host, if has_room { tail } else { Line::default() }, width)]);
    }

    /// The whole line that the user is typing, where its first keys were taken for commands.
    fn split_words(&self) -> Option<Line> {
        let words = self.text(&format!("“{}”", shorten(self.scene.state.split_words.as_ref()?, self.width)), Role::Dim);
        let key = self.scene.state.keymap.keys(Command::Undo).find(|key| key.len() > 1 && self.scene.can_join_words());
        let remedy = key.map(|key| self.text(&self.lang.fill("status.keepWhole", &[("key", &key)]), Role::Dim));
        let remedy = remedy.filter(|remedy| words.width() + remedy.width() + SEPARATOR.len() <= self.inner_width());
        Some(self.separated([words].into_iter().chain(remedy)))
    }

    /// Where the form is in the browser, as far as there is room to say.
    pub(crate) fn address(&self, height: usize) -> Vec<Line> {
        let lines = self
            .scene
            .state
            .address
            .iter()
            .flat_map(|line| wrap_plain(self.host, line, Role::Link, self.inner_width(), 3));
        lines.take(height.saturating_sub(ROWS_KEPT)).collect()
    }

    pub(crate) fn countdown(&self, now: u64) -> Option<String> {
        let seconds = self.scene.time_left(now)?.div_ceil(1000);
        Some(self.lang.fill("status.countdown", &[("time", &format!("{}:{:02}", seconds / 60, seconds % 60))]))
    }

    fn pager_status(&self) -> Line {
        let pager = self.viewport.pager;
        self.separated(
            pager.overflows().then(|| self.text(&pager.position(), Role::Dim)).into_iter().chain(self.search_status()),
        )
    }

    fn document_status(&self, question: usize) -> Line {
        let Some(document) = self.scene.document() else { return Line::default() };
        let comments = Some(self.scene.sheet.comments(question).count()).filter(|&count| count > 0);
        let (files, line) = (document.files(), self.scene.state.line);
        let place = match document.file_index(line) {
            Some(file) => self.lang.fill("diff.progress", &[("n", &(file + 1)), ("total", &files.len())]),
            None => format!("{} / {}", line_numbers(&self.scene.selected_lines()), document.line_count()),
        };
        let counts = (files.len() > 1)
            .then(|| self.counts(files.iter().map(|it| it.added).sum(), files.iter().map(|it| it.removed).sum()));
        let parts = [
            document
                .name
                .as_ref()
                .map(|name| shorten(name, self.width / 2).into_owned())
                .filter(|_| !document.is_outside),
            Some(place),
            comments.map(|count| format!("{count} ✎")),
        ];
        self.separated(
            parts
                .into_iter()
                .flatten()
                .map(|part| self.text(&part, Role::Dim))
                .chain(counts)
                .chain(self.search_status()),
        )
    }

    fn search_status(&self) -> Option<Line> {
        self.scene.state.search.as_ref().map(|search| {
            let query = self.text(&format!("/{}", search.query), Role::Accent);
            let is_missed = self.viewport.found.is_none() && !search.query.is_empty();
            if is_missed {
                query.with(self.host, &format!(" {}", self.lang.count("status.matches", 0)), Role::Warning)
            } else {
                query
            }
        })
    }

    fn filter_editor(&mut self) -> Line {
        let count = self.text(&self.lang.count("status.matches", self.scene.row_list().choice_count()), Role::Dim);
        let count = if count.width() < self.width / 3 { count } else { Line::default() };
        let whole = self.scene.state.split_words.as_ref().map(|words| format!("“{}”", shorten(words, self.width / 3)));
        let count = self.separated(whole.map(|whole| self.text(&whole, Role::Dim)).into_iter().chain([count]));
        let width = self.inner_width().saturating_sub(count.width() + 2);
        let editor = self.editor(self.lang.text("status.typeToFilter"), width, 1);
        hang(self.text("/", Role::Accent), editor).remove(0).with_tail(self.host, count, self.inner_width())
    }

    /// A text that another window's has replaced, and the key that swaps the two.
    fn aside_status(&self) -> Option<Line> {
        let aside = self.scene.aside()?;
        let text = Label::new(&shorten(aside.text, self.width));
        let count = match self.scene.sheet.set_aside().filter(|other| other.slot == aside.slot).count() {
            1 => String::new(),
            count => format!(" ({count})"),
        };
        let key = self
            .scene
            .key_of(Command::PutBack)
            .map(|key| format!("{SEPARATOR}{key} {}", self.lang.text("aside.putBack")));
        let key = self.text(&key.unwrap_or_default(), Role::Muted);
        let line = self.text(&format!("{}{count}: “{text}”", self.lang.text("aside.title")), Role::Warning);
        Some(line.clip(self.host, self.inner_width().saturating_sub(key.width())).join(key))
    }

    fn form_status(&self) -> Line {
        if let Some(line) = self.aside_status() {
            return line;
        }
        let mut parts = match self.scene.state.page {
            Page::Question(question) if self.scene.state.is_in_document => return self.document_status(question),
            Page::Question(question) => self.question_status(question),
            Page::Review => self.review_status().into_iter().collect(),
        };
        if self.scene.state.editing.is_some() && !self.scene.state.excerpt.is_whole() {
            parts.push(self.text(self.lang.text("status.excerpt"), Role::Muted));
        }
        let list = self.viewport.list;
        let (above, below) = (list.start, list.total - list.start - list.shown);
        let arrow = match (above, below) {
            (0, 0) => None,
            (0, _) => Some('↓'),
            (_, 0) => Some('↑'),
            _ => Some('↕'),
        };
        let clipped =
            arrow.map(|arrow| format!("{arrow} {}", self.lang.fill("status.more", &[("n", &(above + below))])));
        let clipped = clipped.map(|text| self.text(&text, Role::Muted));
        let reserved = clipped.as_ref().map_or(0, |line| line.width() + SEPARATOR.chars().count());
        while parts.len() > 1 && self.separated(parts.clone()).width() + reserved > self.inner_width() {
            parts.remove(0);
        }
        let room = self.inner_width().saturating_sub(reserved);
        self.separated(parts.into_iter().map(|part| part.clip(self.host, room)).chain(clipped))
    }

    /// The parts that matter least come first, and are the first to go.
    fn question_status(&self, index: usize) -> Vec<Line> {
        let (sheet, lang) = (self.scene.sheet, self.lang);
        let mut parts = Vec::new();
        if let Some(label) = &sheet.form().submit_label {
            let label = if label.is_empty() { lang.text("form.submit").into() } else { shorten(label, self.width) };
            parts.push(self.text(&format!("✓ {label}"), Role::Success));
        }
        if sheet.is_carried(index) {
            parts.push(self.text(lang.text("status.carried"), Role::Warning));
        }
        if sheet.is_delegated(index) {
            parts.push(self.text(lang.text("status.delegated"), Role::Success));
        }
        let mut add = |text: &str| parts.push(self.text(text, Role::Dim));
        for fact in sheet.facts(index, lang, self.width.saturating_sub(16)) {
            add(&fact);
        }
        if self.scene.state.is_text_selected && self.scene.state.editing.is_some() {
            add(lang.text("status.replaces"));
        }
        if let notes @ 1.. = sheet.choice_notes(index).count() {
            add(&format!("{notes} ✎"));
        }
        if let [others @ .., last] = &sheet.images(index)[..] {
            let more = if others.is_empty() { String::new() } else { format!(" +{}", others.len()) };
            add(&format!("▣ {}{more}", shorten(image_name(last), 30)));
        }
        if let Some(filter) = &self.scene.state.filter {
            let matches = lang.count("status.matches", filter.matches().len());
            parts.push(self.text(&format!("/{} ({matches})", shorten(&Label::new(filter.query()), 20)), Role::Accent));
        }
        parts
    }

    pub(crate) fn separated(&self, parts: impl IntoIterator<Item = Line>) -> Line {
        parts.into_iter().reduce(|line, part| line.with(self.host, SEPARATOR, Role::Dim).join(part)).unwrap_or_default()
    }
}
