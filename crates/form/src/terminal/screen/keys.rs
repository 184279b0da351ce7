//! Where a key goes: to a command, a numbered row, an editor, or the words that it is part of.

use super::{Effect, Screen, commands};
use crate::base::{AFTER_WORDS, Command};
use crate::state::{Edit, Ending};
use crate::terminal::keys::{CANCEL, digit, half_width};
use crate::terminal::layout::Host;
use crate::terminal::scene::{Layer, Target};

/// A Backspace this soon after another key is still erasing, and does not step back.
const ERASING: u64 = 300;

impl Screen {
    pub(super) fn key(&mut self, key: &str, now: u64, host: &dyn Host) -> Effect {
        let character = if key == "space" { Some(' ') } else { key.parse().ok() };
        let types = character.is_some() || key.is_empty();
        if self.search_key(key, character) {
            self.run.clear();
            self.guard.other_key(now);
            return Effect::None;
        }
        self.follow_run(key, character, now);
        if key == CANCEL {
            return Effect::Finish(Ending::Cancelled);
        }
        let in_editor = self.scene.is_typing();
        let name = if in_editor { key.into() } else { half_width(key) };
        let command = self.command_of(&name);
        let only_moves =
            matches!(command, Some(Command::Up | Command::Down | Command::PreviewUp | Command::PreviewDown));
        if !only_moves || self.doubted.is_some() {
            self.viewport.forget_rows();
        }
        if let (Some(command @ (Command::Confirm | Command::EditorSave)), false) = (command, types && self.is_overrun) {
            return self.guarded_enter(command, now);
        }
        let follows_pasted_break = types && self.guard.follows_pasted_enter(now);
        if let Some(doubted) = self.doubted.take()
            && (doubted.ending.is_some() || (follows_pasted_break && doubted.place.editing.is_some()))
        {
            // Input goes on, so that Enter was no decision. This key belongs where the user was before it.
            self.take_back(doubted);
            return self.key(key, now, host);
        }
        if follows_pasted_break && let Some(Target::Slot(slot)) = self.scene.editing {
            self.change(&Edit::write(slot, &format!("{}\n", self.scene.sheet.text(slot))));
        }
        let is_erasing = self.guard.since_last_key(now) < ERASING;
        self.guard.other_key(now);
        (self.scene.notice, self.unread, self.was_typing) = (None, None, types && in_editor);
        self.is_overrun = types && self.takes_words() && (self.is_overrun || self.guard.is_settling(now));
        match command {
            Some(Command::EditorNext) if self.complete_path(host) => Effect::None,
            _ if types && !in_editor && self.takes_words() => self.character_on_rows(character, &name, now),
            None if in_editor && key == "backspace" && !is_erasing && self.steps_back_from_editor() => {
                self.run(Command::StepBack)
            }
            None if in_editor => {
                self.replace_default(types);
                self.run.push_typed(character, now);
                self.editor_key(key, host)
            }
            _ => self.act(&name, now).unwrap_or_else(|| self.start_typing(types)),
        }
    }

    fn command_of(&self, key: &str) -> Option<Command> {
        let in_editor = self.scene.is_typing();
        let command = self.scene.keymap.command(key, in_editor)?;
        (command.in_editor() == in_editor || self.scene.offers_while_typing(command)).then_some(command)
    }

    /// Decides what the keys before this one were, if this one shows it.
    fn follow_run(&mut self, key: &str, character: Option<char>, now: u64) {
        self.is_overrun &= self.guard.since_last_key(now) < AFTER_WORDS;
        let is_enter = self.scene.keymap.command(key, false) == Some(Command::Confirm) && character.is_none();
        self.run.expect(character, now);
        let words = match (self.scene.is_typing(), character) {
            (true, Some(character)) if character.is_alphanumeric() || character == '\'' => None,
            (false, Some(_)) => None,
            (false, None) if key.is_empty() => None,
            (_, None) if is_enter && self.run_ends_as_words() => self.run.take_all(),
            _ => self.run.take_if_word(character),
        };
        if let Some(words) = words {
            self.spill(words);
        }
    }

    /// A key that types, pressed where no editor is open. `character` is `None` for text from an input method.
    fn character_on_rows(&mut self, character: Option<char>, name: &str, now: u64) -> Effect {
        let command = self.scene.keymap.command(name, false);
        let passes_through = matches!(command, Some(Command::Up | Command::Down | Command::Mark | Command::Help));
        if self.scene.invites_text() && !passes_through {
            self.run.push_typed(character, now);
            return self.start_typing(true);
        }
        let before = self.before();
        let (was_layer, is_first) = (self.scene.layer != Layer::Form, self.run.spelled().is_empty());
        // One stray letter over the reader or a folded form is more often a try at closing it than a word.
        let is_command = (!self.scene.awaits_secret() || name == "space" || digit(name).is_some())
            && !self.scene.is_option_letter(name);
        let acted =
            if is_command { self.act(name, now).or((was_layer && is_first).then_some(Effect::Ignored)) } else { None };
        if let (Some(effect), Some(character)) = (acted, character) {
            self.run.push(character, now, before);
            return effect;
        }
        let words = self.run.take_all().unwrap_or((String::new(), before));
        self.spill(words);
        self.was_typing = true;
        Effect::ToEditor
    }

    /// Does what a key stands for. `None` if it stands for nothing here.
    fn act(&mut self, name: &str, now: u64) -> Option<Effect> {
        let is_settling = self.guard.is_settling(now) || self.is_overrun;
        let command = self.command_of(name);
        let count = self.scene.grid().map_or_else(|| self.scene.rows().choice_count(), |grid| grid.options.len());
        let rows_are_hidden = self.scene.is_on_paper && self.scene.grid().is_some();
        let numbered = digit(name).filter(|&row| row < count && !rows_are_hidden);
        let is_arrow =
            matches!(name, "left" | "right") && !is_settling && !rows_are_hidden && self.scene.layer == Layer::Form;
        if is_arrow && command.is_some_and(|command| self.run_on_grid(command, true)) {
            return Some(Effect::None);
        }
        match (command, numbered.or_else(|| self.scene.row_of_letter(name))) {
            (None | Some(Command::Note), Some(row)) if self.scene.layer == Layer::Form => {
                if !is_settling {
                    self.pick_by_number(row);
                }
                Some(Effect::None)
            }
            (Some(command), _) if is_settling && commands::chooses(command) => {
                self.scene.offers(command).then_some(Effect::None)
            }
            (Some(command), _) => Some(self.run(command)).filter(|&effect| effect != Effect::Ignored),
            (None, _) => None,
        }
    }

    /// Someone who starts typing on a row for text means to fill it in.
    fn start_typing(&mut self, types: bool) -> Effect {
        match self.scene.slot_of_row() {
            Some(slot) if types && self.scene.layer == Layer::Form => {
                self.open_editor(slot);
                self.replace_default(true);
                self.was_typing = true;
                Effect::ToEditor
            }
            _ => Effect::Ignored,
        }
    }
}
