//! The status line and the hints.

use super::measures::{Hint, Hints};
use super::painter::Painter;
use crate::base::{Command, Label, shorten};
use crate::state::{Close, Row, Slot};
use crate::terminal::keys::pretty;
use crate::terminal::layout::{Line, Role, hang};
use crate::terminal::scene::{Layer, Page, Target};

const SEPARATOR: &str = " · ";
const PAN: &[Command] = &[Command::PanLeft, Command::PanRight];
/// Lists this long get a hint for the filter.
const LONG_LIST: usize = 12;

impl Painter<'_> {
    pub(super) fn status(&mut self, now: u64) {
        let stamp =
            self.scene.sheet.form().stamp.as_ref().map(|stamp| self.text(&shorten(stamp, self.width), Role::Dim));
        let countdown = self.countdown(now).map(|text| self.text(&text, Role::Warning));
        let is_urgent = countdown.is_some();
        let tail = countdown.or(stamp).unwrap_or_default();
        let width = self.inner_width();
        let line = match (&self.scene.notice, self.scene.layer) {
            (_, Layer::Guide | Layer::Reader) => self.pager_status(),
            (Some(notice), _) => self.text(&format!("! {notice}"), Role::Warning),
            (None, _) if self.scene.editing == Some(Target::Filter) => {
                let line = self.filter_editor();
                return self.push_inset([line]);
            }
            (None, _) => match &self.scene.warning {
                Some(warning) => self.text(&format!("! {warning}"), Role::Error),
                None => {
                    self.scene.news.as_ref().map_or_else(|| self.form_status(), |news| self.text(news, Role::Success))
                }
            },
        };
        let has_room = is_urgent || line.width() + tail.width() < width;
        self.push_inset([line.with_tail(self.host, if has_room { tail } else { Line::default() }, width)]);
    }

    pub(super) fn countdown(&self, now: u64) -> Option<String> {
        let seconds = self.scene.time_left(now)?.div_ceil(1000);
        Some(self.lang.fill("status.countdown", &[("time", &format!("{}:{:02}", seconds / 60, seconds % 60))]))
    }

    fn pager_status(&self) -> Line {
        let pager = self.viewport.pager;
        let search = self.scene.search.as_ref().map(|search| {
            let query = self.text(&format!("/{}", search.query), Role::Accent);
            let is_missed = self.viewport.found.is_none() && !search.query.is_empty();
            if is_missed {
                query.with(self.host, &format!(" {}", self.lang.count("status.matches", 0)), Role::Warning)
            } else {
                query
            }
        });
        self.separated(pager.overflows().then(|| self.text(&pager.position(), Role::Dim)).into_iter().chain(search))
    }

    fn filter_editor(&mut self) -> Line {
        let count = self.text(&self.lang.count("status.matches", self.scene.rows().choice_count()), Role::Dim);
        let count = if count.width() < self.width / 3 { count } else { Line::default() };
        let width = self.inner_width().saturating_sub(count.width() + 3);
        let editor = self.editor(self.lang.text("status.typeToFilter"), width, 1);
        hang(self.text("/ ", Role::Accent), editor).remove(0).with_tail(self.host, count, self.inner_width())
    }

    fn form_status(&self) -> Line {
        let mut parts = match self.scene.page {
            Page::Question(question) => self.question_status(question),
            Page::Review => self.review_status().into_iter().collect(),
        };
        if self.scene.editing.is_some() && !self.scene.excerpt.is_whole() {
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
        let (sheet, lang) = (&self.scene.sheet, self.lang);
        let question = sheet.question(index);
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
        if self.scene.is_default_selected && self.scene.editing.is_some() {
            add(lang.text("status.replaces"));
        }
        if !question.required && sheet.form().flow.close == Close::Review {
            add(lang.text("status.optional"));
        }
        if question.kind.traits().picks_many {
            match (question.min.filter(|&min| min > 1), question.max) {
                (Some(min), Some(max)) if min == max => add(&lang.fill("status.exactly", &[("n", &min)])),
                (Some(min), Some(max)) => add(&lang.fill("status.between", &[("min", &min), ("max", &max)])),
                (Some(min), None) => add(&lang.fill("status.atLeast", &[("n", &min)])),
                (None, Some(max)) => add(&lang.fill("status.atMost", &[("n", &max)])),
                (None, None) => {}
            }
            let total = question.choices.len() + usize::from(sheet.text_counts(index));
            add(&lang.fill("status.selected", &[("n", &sheet.count(index)), ("total", &total)]));
        }
        if let notes @ 1.. = sheet.choice_notes(index).count() {
            add(&format!("{notes} ✎"));
        }
        if let Some(filter) = &self.scene.filter {
            let matches = lang.count("status.matches", filter.matches().len());
            parts.push(self.text(&format!("/{} ({matches})", shorten(&Label::new(filter.query()), 20)), Role::Accent));
        }
        parts
    }

    fn separated(&self, parts: impl IntoIterator<Item = Line>) -> Line {
        parts.into_iter().reduce(|line, part| line.with(self.host, SEPARATOR, Role::Dim).join(part)).unwrap_or_default()
    }

    /// Whole hints are dropped, last first, but never the way out or the key guide.
    pub(super) fn hints(&mut self) {
        let hints = self.hint_list();
        // Elsewhere, which key a hint names depends on what has been typed.
        let is_steady = self.scene.slot_of_row().is_none();
        let line = match self.viewport.hints.take() {
            Some((drawn, line)) if drawn == hints && is_steady => line,
            _ => self.hint_line(hints.clone()),
        };
        self.push_inset([line.clone()]);
        self.viewport.hints = is_steady.then_some((hints, line));
    }

    fn hint_line(&self, (wanted, kept): Hints) -> Line {
        let draw = |hints: Vec<Hint>, labelled: bool| -> Vec<Line> {
            let line = |(commands, label): Hint| {
                let offered =
                    commands.iter().filter(|&&command| self.scene.layer != Layer::Form || self.scene.offers(command));
                let keymap = &self.scene.keymap;
                // Tab flips too, but the arrows say it better.
                let key = |&command: &Command| {
                    if matches!(label, "hint.pan" | "hint.flip") {
                        keymap.keys(command).last().map(pretty)
                    } else {
                        self.scene.key_of(command)
                    }
                };
                let keys: Vec<String> = match label {
                    "hint.yesOrNo" => vec!["y/n".into()],
                    "hint.nextMatch" => vec!["n/N".into()],
                    _ => offered.filter_map(key).collect(),
                };
                let label = if labelled { format!(" {}", self.lang.text(label)) } else { String::new() };
                let separator = if keys.iter().all(|key| key.is_ascii()) { "/" } else { "" };
                let keys = keys.join(separator).replace("←shift+→", "←→");
                (!keys.is_empty()).then(|| self.text(&keys, Role::Muted).with(self.host, &label, Role::Dim))
            };
            hints.into_iter().filter_map(line).collect()
        };
        let mut tail = self.separated(draw(kept.clone(), true));
        if tail.width() > self.inner_width() {
            tail = self.separated(draw(kept, false));
        }
        let mut used = tail.width();
        let fitting = draw(wanted, true).into_iter().take_while(|hint| {
            used += hint.width() + SEPARATOR.chars().count();
            used <= self.inner_width()
        });
        self.separated(fitting.collect::<Vec<_>>().into_iter().chain([tail]))
    }

    fn hint_list(&self) -> Hints {
        if self.scene.layer != Layer::Form {
            let mut wanted: Vec<Hint> = Vec::new();
            if self.viewport.pager.overflows() {
                wanted.push((&[Command::Up, Command::Down], "hint.scroll"));
            }
            let flips = self.scene.layer == Layer::Reader && self.scene.flipped(1).is_some();
            if flips {
                wanted.push((&[Command::Previous, Command::Next], "hint.flip"));
            }
            if self.viewport.pan.overflows() {
                wanted.push((if flips { PAN } else { &[Command::Previous, Command::Next] }, "hint.pan"));
            }
            match &self.scene.search {
                None => wanted.push((&[Command::Filter], "hint.search")),
                Some(search) if search.is_entered => wanted.push((&[], "hint.nextMatch")),
                Some(_) => wanted = vec![(&[Command::Confirm], "hint.search")],
            }
            return (wanted, vec![(&[Command::Back], "hint.back")]);
        }
        if let Some(target) = self.scene.editing {
            let kept: Vec<Hint> =
                vec![(&[Command::EditorLeave], "hint.leave"), (&[Command::EditorDiscard], "hint.discard")];
            return (self.editor_hints(target), kept);
        }
        let back = match (&self.scene.filter, self.scene.stays_waiting) {
            (Some(_), _) => "hint.clearFilter",
            (None, true) => "hint.later",
            (None, false) => "hint.cancel",
        };
        (self.row_hints(), vec![(&[Command::Back], back), (&[Command::Help], "hint.help")])
    }

    fn editor_hints(&self, target: Target) -> Vec<Hint> {
        let is_last = self.scene.row() == Some(Row::Additional);
        let save = match target {
            Target::Filter => return vec![(&[Command::EditorSave], "hint.keepFilter")],
            Target::Slot(Slot::Answer(_) | Slot::Asks(_)) => self.advance_hint(),
            Target::Slot(_) if is_last => self.submit_hint(),
            Target::Slot(_) => "hint.save",
        };
        let mut hints: Vec<Hint> = vec![(&[Command::EditorSave], save)];
        if is_last {
            hints.push((&[Command::Up], "hint.change"));
        }
        if is_last || self.scene.row() == Some(Row::Text) {
            hints.extend(self.shortcut_hints());
        }
        if !is_last && self.scene.offers(Command::Previous) {
            hints.push((&[Command::EditorPrevious], "hint.previous"));
        }
        if self.viewport.has_folds {
            hints.push((&[Command::Read], "hint.read"));
        }
        hints.push((&[Command::EditorExternal], "hint.external"));
        hints
    }

    fn row_hints(&self) -> Vec<Hint> {
        let scene = self.scene;
        let (ticks, ranks) = scene.traits().map_or((false, false), |traits| (traits.picks_many, traits.is_ordered));
        let enter = |label: &'static str| -> Hint { (&[Command::Confirm], label) };
        let mut hints: Vec<Hint> = match scene.row() {
            Some(Row::Choice(_)) if ticks && scene.sheet.form().flow.next_row => {
                vec![(&[Command::Mark, Command::Confirm], "hint.tick")]
            }
            Some(Row::Choice(_)) if ticks => {
                vec![(&[Command::Mark], "hint.tick"), enter(self.advance_hint())]
            }
            Some(Row::Choice(_)) if ranks => {
                vec![(&[Command::MoveUp, Command::MoveDown], "hint.move"), enter(self.advance_hint())]
            }
            Some(Row::Chat) if scene.question().is_some_and(|question| scene.sheet.asks_back(question)) => {
                vec![enter(self.advance_hint())]
            }
            Some(Row::Choice(_) | Row::Chat | Row::Submit | Row::Cancel) => vec![enter("hint.choose")],
            Some(Row::Other) => vec![enter("hint.type")],
            Some(Row::Text) => vec![(&[Command::Mark], "hint.type"), enter(self.advance_hint())],
            Some(Row::Next) => vec![enter(self.advance_hint())],
            Some(Row::Recap(_)) => vec![enter("hint.change")],
            Some(Row::Additional) => vec![enter(self.submit_hint())],
            None => Vec::new(),
        };
        if scene.row_of_letter("n").is_some() && !scene.invites_text() {
            let has_letter = scene.key_of(Command::Note).is_some_and(|key| key.len() == 1);
            let note: &[Command] = if has_letter { &[Command::Note] } else { &[Command::QuestionNote] };
            hints.extend([(&[][..], "hint.yesOrNo"), (note, "hint.note")]);
        } else {
            hints.push((&[Command::Note], "hint.note"));
        }
        if self.viewport.has_folds {
            hints.push((&[Command::Read], "hint.read"));
        }
        if scene.rows().choice_count() >= LONG_LIST {
            hints.push((&[Command::Filter], "hint.filter"));
        }
        hints.extend(self.shortcut_hints());
        if self.viewport.preview_pan.overflows() {
            hints.push((PAN, "hint.pan"));
        }
        hints.push((&[Command::Next], "hint.switch"));
        hints.push((&[Command::ToggleSection, Command::ToggleAll, Command::SelectAll], "hint.sectionOrAll"));
        hints
    }

    fn shortcut_hints(&self) -> Vec<Hint> {
        let sheet = &self.scene.sheet;
        let mut hints: Vec<Hint> = Vec::new();
        if sheet.form().questions.len() > 1 && sheet.can_accept() {
            hints.push((&[Command::AcceptRest], "hint.acceptRest"));
        }
        if self.scene.question().is_some() {
            hints.push((&[Command::Delegate], "hint.delegate"));
        } else if sheet.first_problem().is_some() {
            hints.push((&[Command::DelegateRest], "hint.delegate"));
        }
        hints
    }

    /// What confirming this question leads to.
    fn advance_hint(&self) -> &'static str {
        if self.scene.pages().last() == Some(&self.scene.page) { "hint.submit" } else { "hint.next" }
    }

    fn submit_hint(&self) -> &'static str {
        if self.scene.sheet.first_problem().is_some() { "hint.goToMissing" } else { "hint.submit" }
    }
}
