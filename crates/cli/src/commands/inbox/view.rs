//! Draws the inbox.

use askform_core::Lang;
use askform_session::{DeliveryState, Past};
use askform_tui::{Host, Line, Role, Size, transcript, wrap_plain};

use super::list::{Item, List};

/// The two rules, the status line and the hints.
pub(super) const FRAME_ROWS: usize = 4;
const NOTICE_ROWS: usize = 3;
const AGE_COLUMNS: usize = 8;

pub(super) struct View<'a> {
    pub host: &'a dyn Host,
    pub lang: Lang,
    pub size: Size,
    pub home: &'a str,
}

/// A line of the list.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Gap,
    Heading(&'static str),
    Item(usize),
    /// The decision by which a search has found that item.
    Found(usize),
}

impl View<'_> {
    pub(super) fn draw(&self, list: &mut List) -> Vec<Line> {
        let (width, notice) = (self.size.columns, list.notice.as_ref().map(|notice| format!("! {notice}")));
        let notice =
            notice.map(|notice| wrap_plain(self.host, &notice, Role::Warning, width.saturating_sub(2), NOTICE_ROWS));
        let notice = notice.unwrap_or_else(|| vec![self.query(list)]);
        let height = (self.size.rows + 1).saturating_sub(FRAME_ROWS + notice.len()).max(1);
        let count = if list.is_unknown { "?".to_owned() } else { list.waiting_count().to_string() };
        let count = if list.query.is_some() {
            self.lang.count("status.matches", list.items.len()) + if list.is_searching { "…" } else { "" }
        } else {
            self.lang.fill("inbox.count", &[("n", &count)])
        };
        let (title, mut body) = match &mut list.reading {
            _ if list.shows_help => (self.lang.text("form.keys").to_owned(), self.help()),
            Some((entry, top)) => {
                let room = width.saturating_sub(2);
                let lines = entry.past_form().map(|form| transcript::past_form(self.host, self.lang, form, room));
                let lines =
                    lines.unwrap_or_else(|error| wrap_plain(self.host, &error.to_string(), Role::Error, room, height));
                *top = lines.len().saturating_sub(height).min(*top);
                let shown = lines.into_iter().skip(*top).take(height).map(|line| self.text(" ", Role::Text).join(line));
                (format!("{}: {}", entry.info.asker(), entry.info.title), shown.collect())
            }
            None => (format!("askform · {}", self.lang.text("inbox.title")), self.rows(list, height)),
        };
        body.resize(height, Line::default());
        let notice = notice.into_iter().map(|line| self.text(" ", Role::Text).join(line));
        let lines = [self.header(&title, &count)].into_iter().chain(body);
        let lines = lines.chain(notice).chain([self.hints(list), Line::rule(width)]);
        lines.take(self.size.rows).map(|line| line.clip(self.host, width)).collect()
    }

    fn text(&self, text: &str, role: Role) -> Line {
        Line::of(self.host, text, role)
    }

    fn query(&self, list: &List) -> Line {
        match list.query.as_deref().filter(|_| list.reading.is_none()) {
            Some("") => self.text("/", Role::Accent).with(self.host, self.lang.text("inbox.search"), Role::Dim),
            Some(query) => self.text(&format!("/{query}"), Role::Accent),
            None => Line::default(),
        }
    }

    fn help(&self) -> Vec<Line> {
        const KEYS: [(&str, &str); 6] = [
            ("↑↓", "inbox.keyMove"),
            ("enter", "inbox.keyOpen"),
            ("x x", "page.decline"),
            ("c", "correct.start"),
            ("/", "inbox.search"),
            ("q", "inbox.keyQuit"),
        ];
        let line = |(keys, help)| {
            self.text(&format!(" {keys}"), Role::Accent).pad(9).with(self.host, self.lang.text(help), Role::Text)
        };
        [Line::default()].into_iter().chain(KEYS.map(line)).collect()
    }

    fn header(&self, title: &str, count: &str) -> Line {
        let tail = self.text(&format!(" {count} "), Role::Muted).join(Line::rule(1));
        let room = self.size.columns.saturating_sub(tail.width());
        let title = Line::of(self.host, &format!(" {title} "), Role::Accent.bold());
        let line = Line::rule(1).join(title).clip(self.host, room);
        let fill = room.saturating_sub(line.width());
        line.join(Line::rule(fill)).join(tail)
    }

    fn rows(&self, list: &mut List, height: usize) -> Vec<Line> {
        let (mut places, mut section) = (Vec::new(), "");
        if list.waiting_count() == 0 && !list.is_unknown && list.query.is_none() {
            places.extend([Place::Gap, Place::Heading("inbox.empty")]);
        }
        for (index, item) in list.items.iter().enumerate() {
            let heading = match item {
                Item::Waiting(_) => "inbox.waiting",
                Item::Draft(_) => "inbox.drafts",
                Item::Ended(_) => "inbox.recent",
                Item::Unreadable(_) => "inbox.unreadable",
            };
            if std::mem::replace(&mut section, heading) != heading {
                places.extend([Place::Gap, Place::Heading(heading)]);
            }
            places.push(Place::Item(index));
            if matches!(item, Item::Ended(Past { found: Some(_), .. })) {
                places.push(Place::Found(index));
            }
        }
        let at = places.iter().position(|&place| place == Place::Item(list.cursor)).unwrap_or(0);
        let lead = if list.cursor == 0 { 0 } else { at.saturating_sub(2) };
        list.top = list
            .top
            .min(places.len().saturating_sub(height))
            .min(lead)
            .max((at + 1 + usize::from(list.query.is_some())).saturating_sub(height));
        let askers = list
            .items
            .iter()
            .filter_map(Item::entry)
            .map(|entry| self.text(&list.projects.asker(entry), Role::Text).width());
        let asker_width = askers.max().unwrap_or(0).min(self.size.columns / 3);
        let line = |place: &Place| match *place {
            Place::Gap => Line::default(),
            Place::Heading(key) => self.text(&format!(" {}", self.lang.text(key)), Role::Muted),
            Place::Item(index) => self.row(list, index, asker_width),
            Place::Found(index) => match &list.items[index] {
                Item::Ended(Past { found: Some(line), .. }) => self.text(&format!("     {line}"), Role::Dim),
                _ => Line::default(),
            },
        };
        places.iter().skip(list.top).take(height).map(line).collect()
    }

    fn row(&self, list: &List, index: usize, asker_width: usize) -> Line {
        let (item, is_current) = (&list.items[index], index == list.cursor);
        let (host, lang) = (self.host, self.lang);
        let pointer = self.text(if is_current { " ❯ " } else { "   " }, Role::Accent);
        let (entry, time, state) = match item {
            // The end of a path tells one file from another.
            Item::Unreadable(error) => {
                return pointer.with(host, &error.replace(&format!("{}/forms/", self.home), "…/"), Role::Error);
            }
            Item::Waiting(entry) if entry.is_orphan() => {
                (entry, entry.info.created_at, self.text(lang.text("inbox.gone"), Role::Warning))
            }
            Item::Waiting(entry) | Item::Draft(entry) => (
                entry,
                entry.info.created_at,
                self.text(&lang.count("transcript.questions", entry.info.questions), Role::Dim),
            ),
            Item::Ended(past) => {
                let role = match past.is_answer.then(|| past.entry.delivery()) {
                    Some(DeliveryState::Delivered) => Role::Success,
                    Some(DeliveryState::Owed | DeliveryState::AskerGone) => Role::Warning,
                    Some(DeliveryState::AskedAgain | DeliveryState::Corrected) | None => Role::Dim,
                };
                (&past.entry, past.ended_at, self.text(&past.state(lang), role))
            }
        };
        let age = self.text(&entry.since(time, lang), Role::Dim);
        let state = state.clip(host, self.size.columns / 3);
        let tail = state.join(self.text(" ", Role::Text).pad(AGE_COLUMNS.saturating_sub(age.width()))).join(age);
        let asker = self.text(&list.projects.asker(entry), Role::Muted).clip(host, asker_width).pad(asker_width + 2);
        let title = self.text(&entry.info.title, if is_current { Role::Accent } else { Role::Text });
        pointer.join(asker).join(title).with_tail(host, tail, self.size.columns.saturating_sub(1))
    }

    fn hints(&self, list: &List) -> Line {
        let current = list.items.get(list.cursor);
        let is_answered = matches!(current, Some(Item::Ended(past)) if past.is_answer);
        let mut hints = match current {
            _ if list.shows_help => vec![("esc", "hint.back")],
            _ if list.reading.is_some() => vec![("↑↓", "hint.scroll"), ("esc", "hint.back")],
            _ if list.query.is_some() => vec![("enter", "hint.read"), ("esc", "hint.back")],
            Some(Item::Waiting(_)) => vec![("enter", "hint.open"), ("x", "hint.decline")],
            Some(Item::Draft(_) | Item::Ended(_)) => vec![("enter", "hint.read")],
            Some(Item::Unreadable(_)) | None => Vec::new(),
        };
        if is_answered && !list.shows_help && (list.query.is_none() || list.reading.is_some()) {
            hints.insert(1, ("c", "hint.correct"));
        }
        if !list.shows_help && list.reading.is_none() && list.query.is_none() {
            hints.extend([("/", "hint.search"), ("q", "hint.quit"), ("?", "hint.help")]);
        }
        hints.iter().fold(Line::default(), |line, (key, label)| {
            let gap = if line.width() == 0 { " " } else { " · " };
            let line = line.with(self.host, gap, Role::Dim).with(self.host, key, Role::Muted);
            line.with(self.host, &format!(" {}", self.lang.text(label)), Role::Dim)
        })
    }
}
