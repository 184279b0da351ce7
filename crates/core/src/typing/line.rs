//! The printing keys since the last key that does not print: first those that acted as commands, then the text.

use super::guess::{FLUENT, Key, SLOW, Typing, is_in_word, spelling};

/// Only this many of the latest commands can be taken back.
const KEPT_COMMANDS: usize = 64;
/// The guess reads no further into the text.
const READ_KEYS: usize = 64;

/// `T` is how things stood before a command.
pub struct TypedLine<T> {
    commands: Vec<(Key, T)>,
    text: Vec<Key>,
    /// How the first key of the text got its place, once there is one.
    landing: Option<Landing>,
    /// The guess has had its say, or has nothing to go by.
    is_settled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    /// It was typed into an editor, or on a row for text.
    Invited,
    /// It was typed where no text was asked for, and was given a place.
    Stray,
}

impl<T> Default for TypedLine<T> {
    fn default() -> Self {
        Self { commands: Vec::new(), text: Vec::new(), landing: None, is_settled: false }
    }
}

impl<T> TypedLine<T> {
    pub fn push_command(&mut self, key: Key, before: T) {
        if self.commands.len() == KEPT_COMMANDS {
            self.commands.remove(0);
        }
        self.commands.push((key, before));
    }

    pub fn push_text(&mut self, key: Key, landing: Landing) {
        self.is_settled |= self.text.len() == READ_KEYS || self.text.last().is_some_and(|it| !is_in_word(it.character));
        self.landing.get_or_insert(landing);
        self.text.push(key);
    }

    /// A key has become text that the guess must not move.
    pub fn push_settled_text(&mut self, key: Key) {
        self.push_text(key, Landing::Invited);
        self.is_settled = true;
    }

    pub fn has_text(&self) -> bool {
        self.landing.is_some()
    }

    /// Text has come that is not known key by key, or that must stay where it is. It is never read, moved or shown.
    pub fn close_text(&mut self, landing: Landing) {
        let landing = if self.commands.is_empty() { self.landing.unwrap_or(landing) } else { Landing::Stray };
        *self = Self { landing: Some(landing), is_settled: true, ..Self::default() };
    }

    pub fn forget_commands(&mut self) {
        match self.landing {
            Some(landing) => self.close_text(landing),
            None => self.commands.clear(),
        }
    }

    /// Whether it has text, although it did not begin in a place for text.
    pub fn has_stray_text(&self) -> bool {
        self.landing.is_some_and(|landing| landing == Landing::Stray || !self.commands.is_empty())
    }

    /// The latest commands that follow each other with no break, unless the line has text.
    pub fn last_commands(&self) -> Option<String> {
        let keys = self.command_keys();
        let start = self.typing(&keys, &self.text, true).run_start();
        (self.landing.is_none() && !keys.is_empty()).then(|| spelling(&keys[start..]))
    }

    /// Whether this key could belong with the command before it.
    pub fn is_continued_by(&self, key: Key) -> bool {
        let goes_on = || self.typing(&self.command_keys(), &[key], false).run_start() < self.commands.len();
        !self.commands.is_empty() && (key.pause <= SLOW || goes_on())
    }

    /// The first of the commands that this key follows fluently, if how things stood before that passes `test`.
    pub fn fluent_start(&self, key: Key, test: impl Fn(&T) -> bool) -> Option<usize> {
        let start = self.start_of_last_commands();
        self.commands.get(start).filter(|(_, before)| key.pause <= FLUENT && test(before)).map(|_| start)
    }

    /// The first command that the guess now takes for text, if there is one.
    pub fn guessed_start(&self, is_ended: bool) -> Option<usize> {
        let is_open = !self.is_settled && !self.commands.is_empty();
        let start = is_open.then(|| self.typing(&self.command_keys(), &self.text, is_ended).commands_meant())?;
        (start < self.commands.len()).then_some(start)
    }

    /// The first of the commands that run on into the text, at the pace of a slow typist or faster.
    pub fn unbroken_start(&self) -> usize {
        let keys = self.commands.iter().map(|(key, _)| key).chain(self.text.first());
        keys.enumerate().filter(|(_, key)| key.pause > SLOW).last().map_or(0, |(at, _)| at)
    }

    pub fn start_of_last_commands(&self) -> usize {
        self.commands.len() - self.last_commands().map_or(0, |spelled| spelled.chars().count())
    }

    /// The line from its unbroken start, if commands there could be the first letters of its text.
    pub fn split_words(&self) -> Option<String> {
        let lead =
            self.commands.get(self.unbroken_start()..).filter(|lead| !lead.is_empty() && !self.text.is_empty())?;
        Some(lead.iter().map(|(key, _)| key).chain(&self.text).map(|key| key.character).collect())
    }

    /// Makes text of the commands from `start` on. It gives all of the text, and how things stood before them.
    pub fn take_back_from(&mut self, start: usize) -> (String, Option<T>) {
        let (keys, before): (Vec<Key>, Vec<T>) = self.commands.drain(start..).unzip();
        self.text.splice(..0, keys);
        self.landing = Some(Landing::Stray);
        (spelling(&self.text), before.into_iter().next())
    }

    /// The choice that words are about. Answering a row moves the cursor on, and after several they are about none.
    pub fn choice_for_words(
        &self,
        cursor: Option<usize>,
        cursor_before: impl Fn(&T) -> Option<usize>,
    ) -> Option<usize> {
        let mut answers = self.commands.iter().rev().take_while(|(key, _)| key.answers_row);
        match (answers.next(), answers.next()) {
            (None, _) => cursor,
            (Some((_, before)), None) => cursor_before(before),
            (Some(_), Some(_)) => None,
        }
    }

    /// How things stood before the latest command.
    pub fn last_before(&self) -> Option<&T> {
        self.commands.last().map(|(_, before)| before)
    }

    pub fn command_count(&self) -> usize {
        self.commands.len()
    }

    fn command_keys(&self) -> Vec<Key> {
        self.commands.iter().map(|&(key, _)| key).collect()
    }

    fn typing<'a>(&self, commands: &'a [Key], text: &'a [Key], is_ended: bool) -> Typing<'a> {
        Typing { commands, text, is_invited: self.landing == Some(Landing::Invited), is_ended }
    }
}
