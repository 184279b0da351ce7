//! Where a key goes: to a command, a numbered row or an editor.

use super::{Effect, Screen, commands};
use crate::base::Command;
use crate::state::{Edit, Ending};
use crate::terminal::keys::{CANCEL, digit};
use crate::terminal::layout::Host;
use crate::terminal::scene::{Layer, Target};

impl Screen {
    pub(super) fn key(&mut self, key: &str, now: u64, host: &dyn Host) -> Effect {
        if key == CANCEL {
            return Effect::Finish(Ending::Cancelled);
        }
        let in_editor = self.scene.editing.is_some() && self.scene.layer == Layer::Form;
        let command = self.scene.keymap.command(key, in_editor);
        let only_moves =
            matches!(command, Some(Command::Up | Command::Down | Command::PreviewUp | Command::PreviewDown));
        if !only_moves || self.doubted.is_some() {
            self.viewport.forget_rows();
        }
        if let Some(command @ (Command::Confirm | Command::EditorSave)) = command {
            return self.guarded_enter(command, now);
        }
        let types = matches!(key.chars().count(), 0 | 1) || key == "space";
        let follows_pasted_break = types && self.guard.follows_pasted_enter(now);
        let was_typing = |doubted: &super::enter::Doubted| follows_pasted_break && doubted.place.editing.is_some();
        if let Some(doubted) = self.doubted.take().filter(|doubted| doubted.ending.is_some() || was_typing(doubted)) {
            // Input goes on, so that Enter was no decision. This key belongs where the user was before it.
            self.take_back(doubted);
            return self.key(key, now, host);
        }
        if let Some(Target::Slot(slot)) = self.scene.editing.filter(|_| follows_pasted_break) {
            self.change(&Edit::write(slot, &format!("{}\n", self.scene.sheet.text(slot))));
        }
        self.guard.other_key(now);
        self.scene.notice = None;
        let settling = self.guard.is_settling(now);
        let numbered = digit(key).filter(|&row| row < self.scene.rows().choice_count());
        match (command, numbered, self.scene.slot_of_row()) {
            (Some(command), ..) if settling && commands::chooses(command) => Effect::None,
            (Some(command), ..) => self.run(command),
            _ if in_editor => self.editor_key(key, host),
            _ if self.scene.layer != Layer::Form => Effect::Ignored,
            (_, Some(row), _) => {
                if !settling {
                    self.pick_by_number(row);
                }
                Effect::None
            }
            // Someone who starts typing on a row for text means to fill it in.
            (_, _, Some(slot)) if types => {
                self.open_editor(slot);
                Effect::ToEditor
            }
            _ => Effect::Ignored,
        }
    }
}
