//! Where a key goes: to a command, a numbered row, an editor, or the words that it is part of.

use askform_core::{
    CANCEL, Command, Edit, Ending, Key, Landing, Slot, TypedLine, command_key, digit, is_number_for_text,
};

use super::{ActiveScreen, Effect};
use crate::layout::Host;
use crate::scene::{Layer, Target};

/// A Backspace this soon after another key is still erasing, and does not step back.
const ERASING: u64 = 300;
/// Typing that ran into the form has ended after a pause of this length.
const END_OF_OVERRUN: u64 = 1000;
/// Stands in a line for text from an input method, which has no name.
const UNNAMED: char = '…';

impl ActiveScreen<'_> {
    /// `follows_browser` says that the key before it asked for the browser, which this one has called off.
    pub(crate) fn key(&mut self, key: &str, follows_browser: bool, now: u64, host: &dyn Host) -> Effect {
        let character = if key == "space" { Some(' ') } else { key.parse().ok() };
        let (prints, pause) = (character.is_some() || key.is_empty(), self.memory.guard.since_last_key(now));
        let is_on_rows = self.scene().asked_rows().is_some() && !self.state.is_in_document;
        let typed =
            Key { character: character.unwrap_or(UNNAMED), pause, answers_row: is_on_rows && digit(key).is_some() };
        if self.search_key(key, character) {
            self.note_search_key(prints.then_some(typed));
            self.memory.guard.other_key(now);
            return Effect::None;
        }
        self.memory.is_overrun &= pause < END_OF_OVERRUN;
        if !prints {
            let could_be_picks = self.ends_with_picks(key);
            self.end_line(key, follows_browser);
            if could_be_picks && self.scene().is_typing() {
                // The screen showed the last of them as chosen, so this Enter only shows the number.
                self.memory.guard.enter(now);
                self.memory.guard.ended_text(now);
                self.state.notice = Some(self.state.lang.text("status.readAsNumber").to_owned());
                return Effect::None;
            }
        }
        if key == CANCEL {
            return Effect::Finish(Ending::Cancelled);
        }
        let in_editor = self.scene().is_typing();
        let name = if in_editor { key.into() } else { command_key(key) };
        let command = self.command_of(&name);
        let only_moves =
            matches!(command, Some(Command::Up | Command::Down | Command::PreviewUp | Command::PreviewDown));
        if !only_moves || self.memory.doubted.is_some() {
            self.viewport.forget_rows();
        }
        if let (Some(command @ (Command::Confirm | Command::EditorSave)), false) =
            (command, prints && self.memory.is_overrun)
        {
            let effect = self.guarded_enter(command, now);
            self.memory.line = TypedLine::default();
            return effect;
        }
        let follows_pasted_break = prints && self.memory.guard.follows_pasted_enter(now);
        if let Some(doubted) = self.memory.doubted.take()
            && (doubted.ending.is_some() || (follows_pasted_break && doubted.place.editing.is_some()))
        {
            // Input goes on, so that Enter was no decision. This key belongs where the user was before it.
            let was_ending = doubted.ending.is_some();
            self.take_back(doubted);
            let effect = self.key(key, false, now, host);
            if was_ending && prints {
                self.state.news = Some(self.state.lang.text("status.notSubmitted").to_owned());
            }
            return effect;
        }
        if follows_pasted_break && let Some(Target::Slot(slot)) = self.state.editing {
            self.change(&Edit::write(slot, &format!("{}\n", self.draft.sheet.text(slot))));
        }
        self.memory.guard.other_key(now);
        (self.state.notice, self.memory.is_unaimed) = (None, false);
        self.memory.is_overrun =
            prints && self.takes_words() && (self.memory.is_overrun || self.memory.guard.is_settling(now));
        if prints {
            return self.printing_key(typed, &name, follows_browser, now);
        }
        if self.state.keymap.command(key, false) == Some(Command::Undo) && self.scene().can_join_words() {
            self.take_line_from(self.memory.line.unbroken_start(), false);
            return Effect::None;
        }
        self.memory.line = TypedLine::default();
        match command {
            Some(Command::EditorNext) if self.complete_path(host) => Effect::None,
            None if in_editor && key == "backspace" && self.clear_missing_secret() => Effect::None,
            None if in_editor && key == "backspace" && pause >= ERASING && self.steps_back_from_editor() => {
                self.run(Command::StepBack)
            }
            None if in_editor => {
                self.replace_selected(false);
                self.editor_key(key, host)
            }
            _ => self.act(&name, now).unwrap_or(Effect::Ignored),
        }
    }

    fn command_of(&self, key: &str) -> Option<Command> {
        let in_editor = self.scene().is_typing();
        let command = self.state.keymap.command(key, in_editor)?;
        (command.in_editor() == in_editor || self.scene().offers_while_typing(command)).then_some(command)
    }

    /// Whether this is an Enter after digits that make a number, although each has also chosen an option.
    fn ends_with_picks(&self, key: &str) -> bool {
        let question = self.scene().question().map(|question| self.draft.sheet.question(question));
        question.zip(self.memory.line.last_commands()).is_some_and(|(question, digits)| {
            let is_option = |digit: char| {
                digit.to_digit(10).is_some_and(|it| (1..=question.choices().len()).contains(&(it as usize)))
            };
            is_number_for_text(question, &digits) && digits.chars().all(is_option) && self.is_enter(key)
        })
    }

    /// A key that does not print has come, which gives the guess its last word.
    fn end_line(&mut self, key: &str, follows_browser: bool) {
        let is_enter = self.state.keymap.command(key, false) == Some(Command::Confirm);
        let are_words = |spelled: String| is_enter && (follows_browser || self.are_commands_words(&spelled));
        let all =
            self.memory.line.last_commands().is_some_and(are_words).then(|| self.memory.line.start_of_last_commands());
        if let Some(start) = all.or_else(|| self.memory.line.guessed_start(true)) {
            self.take_line_from(start, false);
        }
    }

    /// A search keeps its own text, so the line only has to show any commands that ran into it.
    fn note_search_key(&mut self, typed: Option<Key>) {
        match typed {
            Some(key) => self.memory.line.push_settled_text(key),
            None => self.memory.line = TypedLine::default(),
        }
    }

    fn printing_key(&mut self, key: Key, name: &str, follows_browser: bool, now: u64) -> Effect {
        if self.state.layer == Layer::Folded && self.memory.has_host_editor {
            return Effect::ToHost;
        }
        let command = self.state.keymap.command(name, false);
        let passes_through = matches!(command, Some(Command::Up | Command::Down | Command::Mark | Command::Help))
            && (name == "space" || !self.scene().awaits_secret());
        let is_invited = self.scene().is_typing() || (self.scene().invites_text() && !passes_through);
        if !is_invited && !self.takes_words() {
            return self.act(name, now).unwrap_or_else(|| self.start_typing());
        }
        if !is_invited && let Some(effect) = self.try_as_command(key, name, follows_browser, now) {
            return effect;
        }
        // Nobody types a secret in the moment in which its question appears, so the keys that led here began a word.
        let led_here = |before: &super::Before| before.place.question != self.scene().question();
        if let Some(start) = self.memory.line.fluent_start(key, led_here).filter(|_| self.scene().awaits_secret()) {
            self.memory.line.push_text(key, Landing::Stray);
            self.take_line_from(start, true);
            return Effect::ToEditor;
        }
        if is_invited && !self.scene().is_typing() {
            self.start_typing();
        }
        self.replace_selected(is_invited);
        let landing = if is_invited { Landing::Invited } else { Landing::Stray };
        if is_invited && self.scene().is_editing_secret() {
            self.memory.line.close_text(landing);
            return Effect::ToEditor;
        }
        self.memory.line.push_text(key, landing);
        // What could be the start of a secret is never left standing as a choice, or shown.
        let start = if self.scene().awaits_secret() { Some(self.memory.line.unbroken_start()) } else { None };
        let start = start.or_else(|| self.memory.line.guessed_start(false));
        if let Some(start) = start.or((!is_invited).then(|| self.memory.line.command_count())) {
            self.take_line_from(start, true);
        }
        if name.is_empty() || self.scene().is_editing_secret() {
            self.memory.line.close_text(landing);
        }
        Effect::ToEditor
    }

    /// `None` if the key is no command here.
    fn try_as_command(&mut self, key: Key, name: &str, follows_browser: bool, now: u64) -> Option<Effect> {
        let (is_continued, awaits_secret) = (self.memory.line.is_continued_by(key), self.scene().awaits_secret());
        let moves_on_review =
            self.scene().question().is_none() && matches!(self.command_of(name), Some(Command::Up | Command::Down));
        let is_text = (awaits_secret && name != "space" && digit(name).is_none() && !moves_on_review)
            || self.scene().is_option_letter(name)
            || (follows_browser && is_continued);
        if is_text {
            return None;
        }
        // One stray letter over the reader or a folded form is more often a try at closing it than a word.
        let is_passed_over = self.state.layer != Layer::Form && !is_continued && !awaits_secret;
        let before = self.before();
        let effect = self.act(name, now).or(is_passed_over.then_some(Effect::Ignored))?;
        self.memory.line.push_command(key, before);
        Some(effect)
    }

    /// Leaves out a secret that was typed somewhere else, if the open editor is waiting for it.
    fn clear_missing_secret(&mut self) -> bool {
        let Some(Target::Slot(Slot::Answer(question))) = self.state.editing else { return false };
        self.draft.sheet.is_secret_missing(question) && self.change(&Edit::Clear { question })
    }

    /// Does what a key stands for. `None` if it stands for nothing here.
    fn act(&mut self, name: &str, now: u64) -> Option<Effect> {
        let is_settling = self.memory.guard.is_settling(now) || self.memory.is_overrun;
        let command = self.command_of(name);
        let lettered = self.scene().row_of_letter(name).filter(|_| self.state.layer == Layer::Form);
        let count = self
            .scene()
            .asked_rows()
            .map_or_else(|| self.scene().row_list().choice_count(), |asked| asked.options.len());
        let rows_are_hidden = self.state.is_in_document && self.scene().asked_rows().is_some();
        let numbered = digit(name).filter(|&row| row < count && !rows_are_hidden);
        let is_arrow =
            matches!(name, "left" | "right") && !is_settling && !rows_are_hidden && self.state.layer == Layer::Form;
        if is_arrow && command.is_some_and(|command| self.run_on_rows(command, true)) {
            return Some(Effect::None);
        }
        match (command, numbered.or(lettered)) {
            (_, Some(row)) if self.state.layer == Layer::Form => {
                if !is_settling {
                    self.pick_by_number(row);
                }
                Some(Effect::None)
            }
            (Some(command), _) if is_settling && (command.marks_options() || command.is_shortcut()) => {
                self.scene().offers(command).then_some(Effect::None)
            }
            (Some(command), _) => Some(self.run(command)).filter(|&effect| effect != Effect::Ignored),
            (None, _) => None,
        }
    }

    /// Someone who starts typing on a row for text means to fill it in.
    fn start_typing(&mut self) -> Effect {
        let Some(slot) = self.scene().slot_of_row().filter(|_| self.state.layer == Layer::Form) else {
            return Effect::Ignored;
        };
        self.open_editor(slot);
        self.replace_selected(true);
        Effect::ToEditor
    }
}
