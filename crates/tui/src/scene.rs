//! All that a frame is drawn from: the sheet, and where the user is in it.

use std::ops::RangeInclusive;

use askform_core::{
    AnswerState, Close, Command, Document, Filter, Keymap, Lang, Place, Row, Rows, SetAside, Sheet, Slot, Traits,
    pretty,
};

use super::excerpt::Excerpt;
use crate::row_list::{RowList, wrapped};
use crate::shown_lines::Shown;

/// The editor that the host has to provide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Editing<'a> {
    /// The same for every visit to a slot, so that the host can keep its cursor and undo history. It starts
    /// with `Secret` for text that the host must neither show nor complete.
    pub id: String,
    pub text: &'a str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    Question(usize),
    #[default]
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Slot(Slot),
    Filter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layer {
    #[default]
    Form,
    Guide,
    Reader,
    Folded,
}

#[derive(Default)]
pub(crate) struct Search {
    pub query: String,
    pub is_entered: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub sheet: &'a Sheet,
    pub state: &'a State,
}

/// Where the user is, and what the form tells them.
#[derive(Default)]
pub(crate) struct State {
    pub lang: Lang,
    pub keymap: Keymap,
    pub full_screen: bool,
    pub page: Page,
    pub cursor: usize,
    pub editing: Option<Target>,
    /// The user has just closed this row's editor, so letters are commands again.
    pub has_left_editor: bool,
    pub excerpt: Excerpt,
    pub filter: Option<Filter>,
    pub layer: Layer,
    /// What is looked for in the reader.
    pub search: Option<Search>,
    /// The open editor holds a short default or a secret that no key has touched, and that typing replaces.
    pub is_text_selected: bool,
    /// The line that is being typed, while its first keys stand as commands and the rest as text.
    pub split_words: Option<String>,
    pub has_previews: bool,
    /// The cursor's line in the question's document, and whether the cursor is there and not on the rows.
    pub line: usize,
    pub is_in_document: bool,
    pub shown: Shown,
    /// The keys go to the list of its files or headings.
    pub is_in_outline: bool,
    /// The other end of the selected lines.
    pub anchor: Option<usize>,
    /// Why the last key did not do what it usually does.
    pub notice: Option<String>,
    /// What the last key did out of sight.
    pub news: Option<String>,
    /// What is wrong until further notice, such as a draft that cannot be saved.
    pub warning: Option<String>,
    pub arrivals: usize,
    /// Who asks, where that is not the host itself.
    pub asker: Option<String>,
    /// Going back leaves the form waiting, and does not cancel it.
    pub stays_waiting: bool,
    /// The host can show the form in a browser.
    pub has_browser: bool,
    /// Whether the form has something that only a browser can show, where there is one.
    pub has_pictures: bool,
    /// How to reach it there.
    pub address: Vec<String>,
    /// When the form times out.
    pub deadline: Option<u64>,
}

impl<'a> Scene<'a> {
    pub(crate) fn question(self) -> Option<usize> {
        match self.state.page {
            Page::Question(question) => Some(question),
            Page::Review => None,
        }
    }

    pub(crate) fn row_list(self) -> RowList<'a> {
        match self.state.page {
            Page::Question(question) => RowList::of_question(self.sheet, question, self.state.filter.as_ref()),
            Page::Review => RowList::of_review(self.sheet),
        }
    }

    /// The cursor's row. There is none while a filter matches nothing and the form has only choices.
    pub(crate) fn row(self) -> Option<Row> {
        self.row_list().get(self.state.cursor)
    }

    pub(crate) fn choice(self) -> Option<usize> {
        self.row_list().choice(self.state.cursor)
    }

    pub(crate) fn pages(self) -> Vec<Page> {
        let review = self.sheet.form().flow.close.has_review().then_some(Page::Review);
        self.sheet.shown().map(Page::Question).chain(review).collect()
    }

    /// The slot of the cursor's row, if that row is one to type in.
    pub(crate) fn slot_of_row(self) -> Option<Slot> {
        match self.row()? {
            _ if self.state.is_in_document => None,
            Row::Other | Row::Text => self.question().map(Slot::Answer),
            Row::Additional => Some(Slot::Additional),
            Row::Chat => self.question().map(Slot::Asks).filter(|&slot| self.sheet.takes_typing(slot)),
            _ => None,
        }
    }

    /// The text that is offered for putting back: the open editor's, or else one on this page. Review offers any.
    pub(crate) fn aside(self) -> Option<SetAside<'a>> {
        let editing =
            if let Some(Target::Slot(slot)) = self.state.editing { self.sheet.next_aside(slot) } else { None };
        let is_here = |aside: &SetAside<'_>| self.question().is_none() || aside.slot.question() == self.question();
        editing.or_else(|| self.sheet.next_aside(self.sheet.set_aside().find(is_here)?.slot))
    }

    pub(crate) fn asked_rows(self) -> Option<&'a Rows> {
        self.sheet.rows_of(self.question()?)
    }

    pub(crate) fn document(self) -> Option<&'a Document> {
        self.sheet.document(self.question()?)
    }

    pub(crate) fn selected_lines(self) -> RangeInclusive<usize> {
        let anchor = self.state.anchor.unwrap_or(self.state.line);
        anchor.min(self.state.line)..=anchor.max(self.state.line)
    }

    /// The comment that is written here: on the selected lines, or else the one that holds the cursor's.
    pub(crate) fn comment_slot(self) -> Option<Slot> {
        let question = self.question().filter(|_| self.state.is_in_document)?;
        let mut around =
            self.sheet.comments(question).map(|(lines, _)| lines).filter(|lines| lines.contains(&self.state.line));
        let lines = around.find(|_| self.state.anchor.is_none()).unwrap_or_else(|| self.selected_lines());
        Some(Slot::Comment(question, *lines.start(), *lines.end()))
    }

    /// The first comment of the last round at the cursor that has not been sent again: where it would go, and as what.
    pub(crate) fn to_send_again(self) -> Option<(Slot, String)> {
        let (question, round) = (self.question()?, self.document()?.round()?);
        let mut here = round.comments.iter().filter(|comment| (comment.from..=comment.to).contains(&self.state.line));
        here.find_map(|comment| self.sheet.to_send_again(question, comment))
    }

    /// Whether the user has commented on the document, and has yet to choose among its options.
    pub(crate) fn awaits_verdict(self) -> bool {
        let is_open = |question: usize| {
            self.sheet.comments(question).next().is_some() && self.sheet.state(question) != AnswerState::Answered
        };
        self.traits().is_some_and(|traits| traits.picks_one)
            && self.choice().is_some()
            && self.question().is_some_and(is_open)
    }

    /// On a question that takes a secret, a letter may be its first, and so is no command.
    pub(crate) fn awaits_secret(self) -> bool {
        self.secret_question().is_some()
    }

    /// The question whose secret would be typed here: on its own page, or on its line of the review.
    pub(crate) fn secret_question(self) -> Option<usize> {
        let reviewed = || if let Row::Recap(question) = self.row()? { Some(question) } else { None };
        self.question().or_else(reviewed).filter(|&question| self.sheet.is_secret(Slot::Answer(question)))
    }

    /// Whether undo would make text of the whole line. What a search holds cannot be taken back.
    pub(crate) fn can_join_words(self) -> bool {
        self.state.split_words.is_some() && self.is_typing()
    }

    pub(crate) fn is_editing_secret(self) -> bool {
        matches!(self.state.editing, Some(Target::Slot(slot)) if self.sheet.is_secret(slot))
    }

    pub(crate) fn traits(self) -> Option<&'static Traits> {
        Some(self.sheet.question(self.question()?).traits())
    }

    pub(crate) fn place(self) -> Place {
        let editing = match self.state.editing {
            Some(Target::Slot(slot)) => Some(slot),
            _ => None,
        };
        Place {
            question: self.question(),
            row: self.row(),
            editing,
            line: self.state.is_in_document.then_some(self.state.line),
        }
    }

    pub(crate) fn editor(self) -> Option<Editing<'a>> {
        Some(match self.state.editing? {
            Target::Slot(slot) => {
                let (text, range) = (self.sheet.text(slot), self.state.excerpt.range(self.sheet.text(slot)));
                let kind = if self.sheet.is_secret(slot) { "Secret " } else { "" };
                Editing { id: format!("{kind}{slot:?} {}", range.start), text: &text[range] }
            }
            Target::Filter => {
                Editing { id: "Filter".into(), text: self.state.filter.as_ref().map_or("", Filter::query) }
            }
        })
    }

    pub(crate) fn is_typing(self) -> bool {
        self.state.editing.is_some() && self.state.layer == Layer::Form
    }

    /// Whether letters type here, although no editor is open yet.
    pub(crate) fn invites_text(self) -> bool {
        let is_empty = self.slot_of_row().is_some_and(|slot| self.sheet.text(slot).is_empty());
        self.state.layer == Layer::Form && self.state.editing.is_none() && !self.state.has_left_editor && is_empty
    }

    /// The row of a yes or a no that starts with this letter, whatever command the key has. A tool's own keys stay.
    pub(crate) fn row_of_letter(self, key: &str) -> Option<usize> {
        let is_tools_own = self.sheet.form().flow.keys.iter().any(|(_, keys)| keys.contains(&key));
        let is_small_letter = key.parse().is_ok_and(|letter: char| !letter.is_uppercase());
        if !is_small_letter || is_tools_own || self.state.is_in_document || self.awaits_secret() {
            return None;
        }
        self.row_list().position(Row::Choice(self.sheet.question(self.question()?).yes_or_no(key)?))
    }

    /// Such a letter is typed, whatever command it has elsewhere, and Enter then chooses its option.
    pub(crate) fn is_option_letter(self, key: &str) -> bool {
        let is_on_options =
            self.state.layer == Layer::Form && !self.state.is_in_document && self.asked_rows().is_none();
        is_on_options && self.question().is_some_and(|question| self.sheet.question(question).lettered(key).is_some())
    }

    /// The key to name for a command. It is never one that would do something else here.
    pub(crate) fn key_of(self, command: Command) -> Option<String> {
        let passes_through = matches!(command, Command::Up | Command::Down | Command::Mark | Command::Help);
        let letters_type = self.awaits_secret()
            || (self.is_typing() && !command.in_editor())
            || (self.invites_text() && !passes_through);
        let is_free = |key: &&str| {
            !(letters_type && key.chars().count() == 1)
                && self.row_of_letter(key).is_none()
                && !self.is_option_letter(key)
        };
        let is_out_of_reach = self.is_typing() && command.reaches_editor() && !self.offers_while_typing(command);
        self.state.keymap.keys(command).find(is_free).filter(|_| !is_out_of_reach).map(pretty)
    }

    pub(crate) fn time_left(self, now: u64) -> Option<u64> {
        Some(self.state.deadline?.saturating_sub(now))
    }

    /// Whether a key for the rows may act in the open editor. Alt+D also cuts a word, where there is one of the user's.
    pub(crate) fn offers_while_typing(self, command: Command) -> bool {
        let has_words = matches!(self.state.editing, Some(Target::Slot(slot)) if self.sheet.own_text(slot).is_some());
        self.offers(command)
            && self.state.editing != Some(Target::Filter)
            && !(command == Command::Delegate && has_words)
    }

    /// The row of the next option in this direction that has a preview, for the reader to flip to.
    pub(crate) fn flipped(self, by: isize) -> Option<usize> {
        let (rows, choices) = (self.row_list(), &self.sheet.question(self.question()?).choices());
        let steps = std::iter::successors(Some(self.state.cursor), |&row| Some(wrapped(row, by, rows.len())));
        steps
            .take(rows.len())
            .skip(1)
            .find(|&row| rows.choice(row).is_some_and(|choice| choices[choice].preview.is_some()))
    }

    /// Whether a command means anything on this page. Hints and the key guide show only those that do.
    pub(crate) fn offers(self, command: Command) -> bool {
        let (flow, traits) = (self.sheet.form().flow, self.traits());
        match command {
            _ if command.is_for_documents() && !self.state.is_in_document => false,
            Command::NextFile | Command::PreviousFile => !self.state.shown.outline.is_empty(),
            Command::Outline => self.state.shown.outline.len() > 1,
            Command::FoldLines | Command::WholeText => {
                self.document().is_some_and(|it| !it.files().is_empty() || it.round().is_some())
            }
            Command::SendAgain => self.document().and_then(|it| it.round()).is_some_and(|it| !it.comments.is_empty()),
            Command::Filter if self.state.is_in_document => true,
            Command::Filter if self.awaits_secret() => false,
            Command::EditorExternal => !self.is_editing_secret(),
            Command::Mark
            | Command::ToggleSection
            | Command::ClearSection
            | Command::ToggleAll
            | Command::SelectAll
            | Command::ClearAll
            | Command::MoveUp
            | Command::MoveDown => traits.is_some_and(|traits| traits.commands.contains(&command)),
            Command::Browser => self.state.has_browser,
            Command::PutBack => self.aside().is_some(),
            Command::RemoveImage => {
                self.question().is_some_and(|question| !self.sheet.text(Slot::Images(question)).is_empty())
            }
            Command::AcceptRest => self.sheet.form().shortcuts.accept,
            Command::Delegate => self.sheet.form().shortcuts.delegate && traits.is_some(),
            Command::DelegateRest => self.sheet.form().shortcuts.delegate,
            Command::Undo if self.sheet.form().shortcuts.accept => true,
            Command::Undo
            | Command::Filter
            | Command::PreviewUp
            | Command::PreviewDown
            | Command::PanLeft
            | Command::PanRight => traits.is_some_and(|traits| !traits.is_typed),
            Command::Note | Command::QuestionNote => {
                let note = self.question().map_or(Slot::Additional, Slot::QuestionNote);
                let has_notes = self.question().is_some_and(|it| self.sheet.choice_notes(it).next().is_some());
                flow.close != Close::Menu && (has_notes || self.sheet.takes_typing(note))
            }
            Command::Chat => traits.is_some() && flow.chat_row && self.row() != Some(Row::Chat),
            Command::Next | Command::Previous => flow.close.has_review() || self.sheet.shown().nth(1).is_some(),
            _ => true,
        }
    }
}
