//! The inbox's rows, and what keys do to them.

use askform_core::{Command, Keymap, Lang};
use askform_session::{Entry, Listing, Past, Projects, StoreError};

pub(super) enum Item {
    Waiting(Entry),
    Unreadable(String),
    Draft(Entry),
    Ended(Past),
}

pub(super) enum Action {
    None,
    Open(Entry),
    Decline(Entry),
    Correct(Entry),
    /// The query has changed.
    Search,
    Quit,
}

#[derive(Default)]
pub(super) struct List {
    pub items: Vec<Item>,
    pub projects: Projects,
    pub cursor: usize,
    /// The first line on the screen.
    pub top: usize,
    /// The form that is being read again, and its first line on the screen.
    pub reading: Option<(Entry, usize)>,
    pub notice: Option<String>,
    /// The folder could not be listed, so nobody knows what waits.
    pub is_unknown: bool,
    /// What is searched for, while the list shows what was found.
    pub query: Option<String>,
    /// Older forms have yet to be searched.
    pub is_searching: bool,
    pub shows_help: bool,
    is_correcting: bool,
    /// The id of the form that one more `x` declines.
    declining: Option<String>,
}

impl Item {
    pub(super) fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Waiting(entry) | Self::Draft(entry) | Self::Ended(Past { entry, .. }) => Some(entry),
            Self::Unreadable(_) => None,
        }
    }
}

impl List {
    /// The cursor stays on its form, unless that has ended and another waits. From a corrected form it goes to the correction.
    pub(super) fn fill(&mut self, listing: Result<Listing, StoreError>) {
        self.is_unknown = listing.is_err();
        let Listing { waiting, drafts, ended, errors, projects, has_more } =
            listing.unwrap_or_else(|error| Listing { errors: vec![error], ..Listing::default() });
        (self.projects, self.is_searching) = (projects, has_more && self.query.is_some());
        let had_waiting = self.waiting_count() > 0;
        let was_waiting = self.cursor < self.waiting_count();
        let id = self.items.get(self.cursor).and_then(Item::entry);
        let was_correcting = std::mem::take(&mut self.is_correcting);
        let id =
            id.map(|entry| was_correcting.then(|| entry.corrected_by()).flatten().unwrap_or_else(|| entry.id.clone()));
        let ended = ended.into_iter().map(Item::Ended);
        let errors = errors.iter().map(|error| Item::Unreadable(error.to_string()));
        self.items = waiting
            .into_iter()
            .map(Item::Waiting)
            .chain(errors)
            .chain(drafts.into_iter().map(Item::Draft))
            .chain(ended)
            .collect();
        let found = self.items.iter().position(|item| item.entry().map(|entry| &entry.id) == id.as_ref());
        let waiting = self.waiting_count();
        self.cursor = match found {
            _ if !had_waiting && waiting > 0 => 0,
            Some(index) if !was_waiting || index < waiting || waiting == 0 => index,
            _ => self.cursor.min(waiting.saturating_sub(1)),
        };
    }

    /// How many ended forms stand above the cursor.
    pub(super) fn ended_passed(&self) -> usize {
        self.items.iter().take(self.cursor).filter(|item| matches!(item, Item::Ended(_))).count()
    }

    pub(super) fn waiting_count(&self) -> usize {
        self.items.partition_point(|item| matches!(item, Item::Waiting(_)))
    }

    pub(super) fn key(&mut self, key: &str, keymap: &Keymap, page: usize, lang: Lang) -> Action {
        let (declining, command) = (self.declining.take(), keymap.command(key, false));
        self.notice = None;
        let page = isize::try_from(page).unwrap_or(1);
        if key != "ctrl+c" && (std::mem::take(&mut self.shows_help) || self.type_in_query(key)) {
            return Action::Search;
        }
        match (command, key, self.items.get(self.cursor)) {
            (_, "ctrl+c", _) => return Action::Quit,
            (Some(Command::Help), ..) => self.shows_help = true,
            (_, "c", Some(Item::Ended(past))) => {
                let sent = self.reading.take().map_or_else(|| past.entry.clone(), |(entry, _)| entry);
                self.is_correcting = true;
                return Action::Correct(sent);
            }
            (Some(Command::Up), ..) => self.scroll(-1),
            (Some(Command::Down), ..) => self.scroll(1),
            (Some(Command::PageUp), ..) => self.scroll(-page),
            (Some(Command::PageDown), ..) => self.scroll(page),
            (Some(Command::First), ..) => self.scroll(isize::MIN),
            (Some(Command::Last), ..) => self.scroll(isize::MAX),
            (Some(Command::Back | Command::Confirm), ..) | (_, "q", _) if self.reading.is_some() => self.reading = None,
            _ if self.reading.is_some() => {}
            (_, "q", _) => return Action::Quit,
            (Some(Command::Filter), ..) => {
                (self.query, self.cursor) = (Some(String::new()), 0);
                return Action::Search;
            }
            (Some(Command::Confirm), _, Some(Item::Waiting(entry))) => return Action::Open(entry.clone()),
            (Some(Command::Confirm), _, Some(item)) => self.reading = item.entry().map(|entry| (entry.clone(), 0)),
            (_, "x", Some(Item::Waiting(entry))) if declining.as_ref() == Some(&entry.id) => {
                return Action::Decline(entry.clone());
            }
            (_, "x", Some(Item::Waiting(entry))) => {
                (self.declining, self.notice) =
                    (Some(entry.id.clone()), Some(lang.text("inbox.confirmDecline").to_owned()));
            }
            _ => {}
        }
        Action::None
    }

    /// False for a key that is not the query's.
    fn type_in_query(&mut self, key: &str) -> bool {
        let Some(query) = self.query.as_mut().filter(|_| self.reading.is_none()) else { return false };
        match key {
            "escape" => self.query = None,
            "backspace" => _ = query.pop(),
            "ctrl+u" => query.clear(),
            "space" => query.push(' '),
            _ if key.chars().count() == 1 => query.push_str(key),
            _ => return false,
        }
        (self.cursor, self.items) = (0, Vec::new());
        true
    }

    fn scroll(&mut self, lines: isize) {
        match &mut self.reading {
            Some((_, top)) => *top = top.saturating_add_signed(lines),
            None => self.cursor = self.cursor.saturating_add_signed(lines).min(self.items.len().saturating_sub(1)),
        }
    }
}
