//! For hosts that see what is typed at their prompts: Enters that are accidents, and words where an option is wanted.

use askform_core::{Close, DOUBT, Edit, Ending, Slot, Verdict, WordsGo, WordsOn, on_new_line};

use super::{Action, ActivePrompts, Step};

/// No list has a longer number, so more digits than this may be a secret.
const NUMBER_DIGITS: usize = 2;

impl ActivePrompts<'_> {
    /// False for an Enter that is too early, hasty, held or pasted. `now` is in milliseconds.
    pub fn accepts_key(&mut self, is_enter: bool, now: u64) -> bool {
        self.state.end_timeout();
        if !is_enter {
            self.state.guard.other_key(now);
            self.state.is_unaimed = false;
            return true;
        }
        let verdict = self.state.guard.enter(now);
        if verdict != Verdict::Accidental || self.state.last_enter == Verdict::Doubted {
            self.state.last_enter = verdict;
        }
        !self.state.guard.is_hasty(now) && verdict != Verdict::Accidental && !self.state.is_unaimed
    }

    /// For a host that reads whole lines, in which only an Enter with nothing before it can be an accident.
    pub fn accepts_bare_enter(&mut self, now: u64) -> bool {
        self.state.end_timeout();
        let is_accepted = !self.state.guard.is_hasty(now) && !self.state.guard.is_settling(now);
        if is_accepted {
            self.state.guard.other_key(now);
        }
        is_accepted
    }

    /// How long the host must go on passing keys before it gives the reply, to see whether Enter is being held.
    pub fn reply_delay(&self) -> Option<u64> {
        (self.state.last_enter == Verdict::Doubted && !matches!(self.state.step, Step::Write(_))).then_some(DOUBT)
    }

    /// Text was typed or pasted. A host's list has no use for it, so the Enter that ends it replies with those words.
    pub fn saw_text(&mut self, text: &str) {
        if !matches!(self.state.step, Step::Write(_)) {
            self.state.stray.push_str(text);
            self.typing(&self.state.stray.clone());
        }
    }

    /// A key that does not print has ended what was typed at a list.
    pub fn saw_other_key(&mut self, is_backspace: bool) {
        if matches!(self.state.step, Step::Write(_)) {
            return;
        }
        if is_backspace {
            self.state.stray.pop();
            self.typing(&self.state.stray.clone());
        } else {
            let stray = std::mem::take(&mut self.state.stray);
            self.keep_words(&stray);
        }
    }

    /// Replies to a list with words. They choose the option that they name, and are otherwise kept as text.
    pub fn take_words(&mut self, words: &str) -> Option<Ending> {
        self.forget_typing();
        let options = self.options();
        let named =
            self.named(words).and_then(|choice| options.iter().find(|(action, _)| *action == Action::Pick(choice)));
        let numbered = || options.iter().find(|(_, label)| label.starts_with(&format!("{}. ", words.trim())));
        if let Some((_, label)) = named.or_else(numbered) {
            return self.take_reply(Some(label));
        }
        if self.keep_words(words) {
            // The host's cursor is on an entry that these words do not mean.
            let picks_one =
                self.state.question.is_some_and(|question| self.draft.sheet.question(question).traits().picks_one);
            self.state.guard.ended_text(self.state.guard.last_key().unwrap_or(0));
            match self.state.question {
                Some(question) if self.is_secret() => self.confirm(question),
                _ => self.state.is_unaimed = picks_one,
            }
        }
        None
    }

    /// Whether the prompt lists options of which several can be ticked.
    pub fn can_tick(&self) -> bool {
        matches!(self.state.step, Step::Question(question) if self.draft.sheet.question(question).traits().picks_many)
    }

    /// Replies to such a list with several of its options. Numbers that are no option's are passed over.
    pub fn tick(&mut self, mut choices: Vec<usize>) {
        let Step::Question(question) = self.state.step else { return };
        self.forget_typing();
        choices.retain(|&choice| choice < self.draft.sheet.question(question).choices().len());
        (self.state.problem, self.state.notice) = (None, None);
        self.change(&Edit::Tick { question, choices, on: true });
    }

    /// Lists move with `j` and `k`, unless that letter stands for a yes or a no.
    pub(crate) fn are_words(&self, typed: &str) -> bool {
        typed.contains(|c: char| !c.is_whitespace() && !"jk".contains(c)) || self.named(typed).is_some()
    }

    fn named(&self, words: &str) -> Option<usize> {
        let Step::Question(question) = self.state.step else { return None };
        self.draft.sheet.question(question).named(words)
    }

    /// False for what is only a wrong number, and for all words at a menu, where nobody would read them.
    pub fn keeps(&self, words: &str) -> bool {
        let is_number = words.trim().bytes().all(|byte| byte.is_ascii_digit());
        let could_be_secret = self.is_secret() && words.trim().len() > NUMBER_DIGITS;
        self.are_words(words) && self.draft.sheet.form().flow.close != Close::Menu && (!is_number || could_be_secret)
    }

    /// Keeps them as a note or, on a secret's question, as the secret.
    pub(crate) fn keep_words(&mut self, words: &str) -> bool {
        if !self.keeps(words) {
            return false;
        }
        self.forget_typing();
        let slot = self.place_of_words();
        if self.is_secret() {
            self.change(&Edit::write(slot, words));
        } else {
            self.change(&Edit::write(slot, on_new_line(self.draft.sheet.text(slot), words).trim_start()));
            self.state.notice = Some(self.state.lang.text("prompts.keptAsNote").to_owned());
        }
        true
    }

    pub(crate) fn place_of_words(&self) -> Slot {
        match WordsOn::Prompt.place(&self.draft.sheet, self.state.question) {
            WordsGo::To(slot) => slot,
            WordsGo::Filter => unreachable!("a prompt has no filter"),
        }
    }
}
