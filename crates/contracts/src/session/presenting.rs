//! Hands a session's sheet to a presenter, and passes input on to that.

use askform_form::{Command, Dialogue, Ending, Prompt, Room, Screen, ScreenOptions};

use super::Session;
use super::stage::Stage;
use crate::file;
use crate::settings::Settings;

pub struct PlainPrompt {
    pub prompt: Prompt,
    /// How long it stays if nobody responds.
    pub timeout_ms: Option<u64>,
    /// The reply must not be shown as it is typed.
    pub is_secret: bool,
}

impl Session {
    /// `host_keys` are those that the host binds for the same commands.
    pub fn show_screen(&mut self, settings: &Settings, host_keys: &[(Command, Vec<String>)]) {
        let options = ScreenOptions {
            lang: self.lang,
            keymap: settings.keymap(self.sheet().form(), host_keys),
            fills_terminal: settings.full_screen,
            timeout_ms: self.timeout_ms.take(),
            place: self.stage.place(),
        };
        let mut screen = Screen::new(self.sheet().clone(), options);
        screen.draw_first_without_colour();
        if self.request.is_some() && self.inbox.is_some() {
            screen.offer_browser();
        }
        screen.introduce(self.asker.clone(), self.stays_waiting);
        self.set_stage(Stage::Screen(Box::new(screen)));
    }

    pub fn show_dialogue(&mut self, room: Room) {
        let dialogue = Dialogue::new(self.sheet().clone(), self.lang, room, self.stage.place());
        self.set_stage(Stage::Dialogue(Box::new(dialogue)));
    }

    fn set_stage(&mut self, stage: Stage) {
        self.stage = stage;
        self.stage.warn(self.warning.clone());
        if let Some(notice) = self.notice.take() {
            self.tell(notice);
        }
    }

    /// Takes what an external editor has saved. An error is for the user, and the host then keeps the file.
    pub fn take_saved(&mut self, bytes: &[u8], path: &str) -> Result<(), String> {
        let lang = self.lang;
        let unread = |reason| lang.fill("notice.editorUnreadable", &[("path", &path), ("reason", &reason)]);
        let text = file::decode(bytes).map_err(unread)?;
        self.screen().into_iter().for_each(|screen| screen.set_whole_text(&text));
        Ok(())
    }

    pub fn screen(&mut self) -> Option<&mut Screen> {
        match &mut self.stage {
            Stage::Screen(screen) => Some(screen),
            Stage::Bare(..) | Stage::Dialogue(_) => None,
        }
    }

    /// The dialogue, to give input to. That shows that somebody is there, so it ends the time-out.
    pub fn dialogue(&mut self) -> Option<&mut Dialogue> {
        let Stage::Dialogue(dialogue) = &mut self.stage else { return None };
        (self.timeout_ms, self.deadline) = (None, None);
        Some(dialogue)
    }

    /// The dialogue's next prompt. The first starts the time-out, and the moment in which Enter is refused.
    pub fn prompt(&mut self, now: u64) -> Option<PlainPrompt> {
        let Stage::Dialogue(dialogue) = &mut self.stage else { return None };
        dialogue.shown(now);
        let (mut prompt, timeout_ms) = (dialogue.prompt(), self.timeout_ms.take());
        let (Prompt::Select { title, .. } | Prompt::Input { title, .. }) = &mut prompt;
        if let Some(asker) = &self.asker {
            title.insert_str(0, &format!("{asker}: "));
        }
        if let Some(length) = timeout_ms {
            self.deadline = Some(now + length);
            title.extend(["\n", &self.lang.fill("dialogue.timeout", &[("n", &(length / 1000))])]);
        }
        Some(PlainPrompt { prompt, timeout_ms, is_secret: dialogue.is_secret() })
    }

    pub(super) fn timed_out(&self, now: u64) -> Option<Ending> {
        self.deadline.filter(|&deadline| deadline <= now).map(|_| Ending::TimedOut)
    }
}
