//! Keys on the page. The rules are those of `core/typing`, as in the terminal.

use askform_core::{
    Changes, Close, Edit, Key, Landing, Slot, Verdict, WordsGo, WordsOn, command_key, digit, is_number_for_text,
    on_new_line,
};

use crate::gesture::{Aim, Control, Effect, Focus};
use crate::tab::{Before, Tab};

impl Tab {
    pub(crate) fn print(&mut self, character: char, aim: Aim) -> Effect {
        let number = digit(&command_key(character.encode_utf8(&mut [0; 4])));
        let is_on_row = matches!(aim.control, Control::Option | Control::None)
            && aim.question.is_some_and(|it| self.sheet.rows_of(it).is_some());
        let key =
            Key { character, pause: self.guard.since_last_key(self.now), answers_row: is_on_row && number.is_some() };
        self.guard.other_key(self.now);

        if matches!(aim.control, Control::Line | Control::Field) {
            // The browser types it, unless it shows that keys before it were words too.
            if self.stray.is_none() {
                self.line.close_text(Landing::Invited);
                return Effect::default();
            }
            self.line.push_text(key, Landing::Invited);
            return self.line.guessed_start(false).map(|start| self.take_line_from(start, aim)).unwrap_or_default();
        }
        if self.line.has_text() {
            // The user has left the field with no key.
            self.start_line();
        }
        let before = Before { answers: self.sheet.answers().clone(), aim, undo_steps: self.undo.steps() };
        // After digits, a space may be part of a sentence.
        let is_held_back = character == ' ' && self.line.is_continued_by(key);
        if let Some(effect) = self.choose_by_key(number, character, aim).or(is_held_back.then(|| Effect::taken(None))) {
            self.line.push_command(key, before);
            return effect;
        }
        if character == ' ' {
            // It presses a button or a row's answer, or scrolls.
            return Effect::default();
        }
        self.line.push_text(key, Landing::Stray);
        // What could be the start of a secret is never left standing as a choice.
        let is_secret = self.sheet.is_secret(self.slot_for_words(aim));
        let start = if is_secret { Some(self.line.unbroken_start()) } else { self.line.guessed_start(false) };
        self.take_line_from(start.unwrap_or(self.line.command_count()), aim)
    }

    /// `None` if the key chooses nothing here.
    fn choose_by_key(&mut self, number: Option<usize>, character: char, aim: Aim) -> Option<Effect> {
        let (question, choice) = aim.question.zip(aim.choice)?;
        // With the focus on nothing, a space scrolls.
        let is_on_list = aim.control == Control::Option || (aim.control == Control::None && number.is_some());
        let (asked, shown) = (self.sheet.question(question), self.shown_choices(question));
        if asked.traits().is_ordered {
            self.edit(Edit::Rank { question, choice, place: number.filter(|&place| place < asked.choices().len())? });
            return Some(Effect::taken(Focus::Choice(question, choice)));
        } else if !is_on_list {
            return None;
        }
        if let Some(rows) = asked.rows() {
            let option = number.filter(|&option| option < rows.options.len())?;
            self.edit(Edit::Assign { question, rows: vec![choice], option: Some(option) });
            let next = shown.into_iter().skip_while(|&row| row != choice).nth(1);
            return Some(Effect::taken(Focus::Choice(question, next.unwrap_or(choice))));
        }
        let choice = if character == ' ' { choice } else { *shown.get(number?)? };
        self.press(question, choice);
        Some(Effect::taken(Focus::Choice(question, choice)))
    }

    fn slot_for_words(&self, Aim { question, choice, control }: Aim) -> Slot {
        let has_additional = self.sheet.form().flow.close == Close::Review;
        let question = question.or_else(|| self.sheet.shown().next_back().filter(|_| !has_additional));
        let comment = match (question, control) {
            (Some(question), Control::Lines(from, to)) => Some(Slot::Comment(question, from, to)),
            _ => None,
        };
        let words_on = WordsOn::Page { cursor: self.line.choice_for_words(choice, |before| before.aim.choice) };
        match (comment.filter(|&slot| self.sheet.takes_typing(slot)), words_on.place(&self.sheet, question)) {
            (Some(slot), _) | (None, WordsGo::To(slot)) => slot,
            (None, WordsGo::Filter) => unreachable!("only a terminal's list is filtered by words"),
        }
    }

    /// Makes text of the line's commands from `start` on, and takes back what they did.
    fn take_line_from(&mut self, start: usize, aim: Aim) -> Effect {
        let (words, before) = self.line.take_back_from(start);
        let aim = before.as_ref().map_or(aim, |before| before.aim);
        if let Some(Before { answers, undo_steps, .. }) = before {
            if let Some(slot) = self.stray {
                self.write(slot, answers.text(slot).to_owned());
            }
            let now = self.sheet.answers().clone();
            self.sheet.apply(&Changes::of_marks(&now, &answers));
            self.send_revision(&now);
            self.undo.truncate(undo_steps);
        }
        self.place_words(words.trim_start(), aim)
    }

    fn place_words(&mut self, words: &str, aim: Aim) -> Effect {
        let slot = self.slot_for_words(aim);
        let is_replaced = self.sheet.is_secret(slot) || self.sheet.is_replaced_by_typing(slot);
        self.write(slot, on_new_line(if is_replaced { "" } else { self.sheet.text(slot) }, words));
        self.stray = Some(slot);
        if self.sheet.is_secret(slot) {
            self.line.close_text(Landing::Stray);
        }
        Effect::taken(Focus::Field(slot))
    }

    /// A paste goes where typed words would.
    pub(crate) fn paste(&mut self, text: &str, aim: Aim) -> Effect {
        if matches!(aim.control, Control::Line | Control::Field) {
            return Effect::default();
        }
        // The clipboard still has it, whereas a secret in a draft could not be taken back.
        if self.sheet.asks_for_secret() && !self.sheet.is_secret(self.slot_for_words(aim)) {
            self.notice = Some(self.lang.text("page.pasteWhere").to_owned());
            return Effect::taken(None);
        }
        self.place_words(text, aim)
    }

    pub(crate) fn other_key(&mut self) -> Effect {
        self.guard.other_key(self.now);
        self.end_line(false)
    }

    /// A key that does not print has come, which gives the guess its last word.
    fn end_line(&mut self, is_enter: bool) -> Effect {
        let aim = self.line.last_before().map(|before| before.aim);
        let asked = aim.and_then(|aim| aim.question).map(|question| self.sheet.question(question));
        let is_number =
            asked.zip(self.line.last_commands()).is_some_and(|(asked, keys)| is_number_for_text(asked, &keys));
        let start = if is_enter && is_number {
            Some(self.line.start_of_last_commands())
        } else {
            self.line.guessed_start(true)
        };
        let focus = start.zip(aim).and_then(|(start, aim)| self.take_line_from(start, aim).focus);
        self.start_line();
        Effect { is_taken: false, focus }
    }

    pub(crate) fn enter(&mut self, aim: Aim) -> Effect {
        let (had_text, words) = (self.line.has_text(), self.end_line(true).focus);
        if aim.control == Control::Field {
            self.guard.other_key(self.now);
            return Effect { is_taken: false, focus: words };
        }
        let (verdict, is_hasty) = (self.guard.enter(self.now), self.guard.is_hasty(self.now));
        if verdict == Verdict::Accidental || is_hasty {
            self.notice = Some(self.lang.text("status.tooSoon").to_owned());
            return Effect::taken(words);
        }
        let (Some(question), Control::Option | Control::Line) = (aim.question, aim.control) else {
            return Effect::default();
        };
        if let Some(choice) = aim.choice.filter(|_| words.is_none() && self.sheet.question(question).traits().picks_one)
        {
            self.press(question, choice);
        }
        if !self.edit(Edit::Confirm { question }) {
            return Effect::taken(self.problem_in(question));
        }
        if had_text {
            self.guard.ended_text(self.now);
        }
        // Submit counts as a question, since no review stands before it.
        self.guard.led_to_question(self.now);
        // The next Enter would take a question back from the agent.
        let next = self.sheet.shown().find(|&later| later > question && !self.sheet.is_delegated(later));
        Effect::taken(next.map_or(Focus::Submit, Focus::Question))
    }
}
