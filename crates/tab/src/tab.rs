//! The tab's own sheet, and what each gesture does to it.

use askform_core::{Answers, Changes, Edit, Filter, Guard, Lang, Place, Refusal, Sheet, Slot, TypedLine, Undo};

use crate::action::Action;
use crate::gesture::{Aim, Effect, Focus, Gesture};
use crate::outbox::Outbox;
use crate::protocol::State;

pub struct Tab {
    /// The server's state, with the outbox's actions made on it.
    pub(crate) sheet: Sheet,
    pub(crate) state: State,
    pub(crate) lang: Lang,
    pub(crate) outbox: Outbox,
    pub(crate) link: Link,
    /// By question.
    pub(crate) filters: Vec<Option<Filter>>,
    pub(crate) undo: Undo,
    pub(crate) guard: Guard,
    pub(crate) line: TypedLine<Before>,
    /// The place that the line's words were given.
    pub(crate) stray: Option<Slot>,
    /// Why the last gesture was refused.
    pub(crate) notice: Option<String>,
    /// Problems are shown once they have kept the form from being submitted.
    pub(crate) shows_problems: bool,
    /// What the form has ended with, once the user has turned to that.
    pub(crate) last_sheet: Option<Sheet>,
    /// By the browser's clock.
    pub(crate) now: u64,
}

/// What the tab knows of its server.
#[derive(Default)]
pub(crate) struct Link {
    /// The status of the last request, if that failed. It is 0 if there was no response.
    pub failure: Option<u16>,
    /// The server's clock less the browser's.
    pub clock_lead: i64,
    /// The version of the last state that the user had with no action of theirs on top of it.
    pub seen: u32,
    /// The secrets as they were when the user ended the form, while that is on its way.
    pub ending_secrets: Vec<(usize, String)>,
}

/// How things stood before a key.
pub(crate) struct Before {
    pub answers: Answers,
    pub aim: Aim,
    pub undo_steps: usize,
}

impl Tab {
    pub fn handle(&mut self, gesture: Gesture, now: u64) -> Effect {
        self.now = now;
        if self.last_sheet.is_some() && !matches!(gesture, Gesture::Filter(..)) {
            return Effect::default();
        }
        if !matches!(gesture, Gesture::Print(..) | Gesture::Enter(_) | Gesture::OtherKey | Gesture::Type(..)) {
            self.start_line();
            self.guard.aimed();
        }
        let has_question = |question: usize| question < self.sheet.form().questions.len();
        match gesture {
            Gesture::Print(character, aim) => return self.print(character, aim),
            Gesture::Enter(aim) => return self.enter(aim),
            Gesture::OtherKey => return self.other_key(),
            Gesture::Paste(text, aim) => return self.paste(&text, aim),
            Gesture::Submit => return Effect::taken(self.submit()),
            Gesture::Edit(edit) => _ = self.edit(edit),
            Gesture::Press(question, choice) if has_question(question) => self.press(question, choice),
            Gesture::Type(slot, text) => self.write(slot, text),
            Gesture::Filter(question, text) if has_question(question) => {
                self.filters[question] = (!text.is_empty()).then(|| Filter::new(&self.sheet, question, &text));
            }
            Gesture::Clear(question) if has_question(question) => self.clear(question),
            Gesture::Detach(question, image) => _ = self.act(Action::Detach { question, image }),
            Gesture::SendAgain(question, comment) => _ = self.send_again(question, comment),
            Gesture::Undo => self.take_back(),
            Gesture::Chat(question) => self.end(Action::Chat { question, seen: self.link.seen }),
            Gesture::Decline => self.end(Action::Decline),
            Gesture::ShowEnding => self.show_ending(),
            Gesture::Point | Gesture::Press(..) | Gesture::Filter(..) | Gesture::Clear(_) => {}
        }
        Effect::default()
    }

    /// The sheet that is on the screen.
    pub fn sheet(&self) -> &Sheet {
        self.last_sheet.as_ref().unwrap_or(&self.sheet)
    }

    pub(crate) fn start_line(&mut self) {
        (self.line, self.stray) = Default::default();
    }

    /// The choices of a question that its filter shows, in the order in which they stand.
    pub(crate) fn shown_choices(&self, question: usize) -> Vec<usize> {
        let all = || (0..self.sheet.question(question).choices().len()).collect();
        self.filters[question].as_ref().map_or_else(all, |filter| filter.matches().to_vec())
    }

    /// Makes an action or, giving false, tells the user why not.
    fn act(&mut self, action: Action) -> bool {
        let made = action.make(&mut self.sheet).map(drop);
        self.send(made, action)
    }

    fn send(&mut self, made: Result<(), Refusal>, action: Action) -> bool {
        let is_made = made.is_ok();
        self.notice = made.err().and_then(Refusal::problem).map(|problem| problem.explain(self.lang));
        if is_made {
            self.outbox.push(action, self.now.saturating_add_signed(self.link.clock_lead));
        }
        is_made
    }

    pub(crate) fn edit(&mut self, edit: Edit) -> bool {
        match edit {
            Edit::Write { .. }
            | Edit::Give { .. }
            | Edit::Restore { .. }
            | Edit::PutBack { .. }
            | Edit::Confirm { .. } => self.act(Action::Edit(edit)),
            _ => {
                let made = self.undo.edit(&mut self.sheet, &edit, Place::default()).map(drop);
                self.send(made, Action::Edit(edit))
            }
        }
    }

    pub(crate) fn press(&mut self, question: usize, choice: usize) {
        if let Some(edit) = self.sheet.press(question, choice) {
            self.edit(edit);
        }
    }

    pub(crate) fn write(&mut self, slot: Slot, text: String) {
        if !self.sheet.has_slot(slot) {
            return;
        }
        let is_delegated = |sheet: &Sheet| slot.question().is_some_and(|question| sheet.is_delegated(question));
        let (was_delegated, base) = (is_delegated(&self.sheet), self.sheet.text(slot).to_owned());
        self.act(Action::Type { slot, base, text });
        if was_delegated && !is_delegated(&self.sheet) {
            self.notice = Some(self.lang.text("page.noLongerDelegated").to_owned());
        }
    }

    /// Sends how the picks have been taken back since they were as `before`.
    pub(crate) fn send_revision(&mut self, before: &Answers) {
        let (from, to) =
            (Changes::of_marks(self.sheet.answers(), before), Changes::of_marks(before, self.sheet.answers()));
        if !to.is_empty() {
            self.send(Ok(()), Action::Revise { from, to });
        }
    }

    fn take_back(&mut self) {
        let before = self.sheet.answers().clone();
        self.undo.take_back_latest(&mut self.sheet);
        self.send_revision(&before);
    }

    fn clear(&mut self, question: usize) {
        let (asked, shown) = (self.sheet.question(question), self.shown_choices(question));
        self.edit(match self.filters[question].is_some() {
            true if asked.rows().is_some() => Edit::Assign { question, rows: shown, option: None },
            true if asked.traits().picks_many => Edit::Tick { question, choices: shown, on: false },
            _ => Edit::Clear { question },
        });
    }

    fn send_again(&mut self, question: usize, comment: usize) -> Option<()> {
        let earlier = self.sheet.form().questions.get(question)?.document.as_ref()?.round()?.comments.get(comment)?;
        let (slot, text) = self.sheet.to_send_again(question, earlier)?;
        self.write(slot, text);
        Some(())
    }

    /// Gives what is in the way, if anything is.
    fn submit(&mut self) -> Option<Focus> {
        let Some((question, problem)) = self.sheet.first_problem() else {
            self.end(Action::Submit { seen: self.link.seen });
            return None;
        };
        self.shows_problems = true;
        self.notice = Some(format!("{}: {}", self.sheet.question(question).header, problem.explain(self.lang)));
        Some(self.problem_in(question))
    }

    pub(crate) fn problem_in(&mut self, question: usize) -> Focus {
        self.filters[question] = None;
        let rows = self.sheet.rows_of(question).map_or(0, |rows| rows.suggested.len());
        Focus::Problem(question, (0..rows).find(|&row| self.sheet.cell(question, row).is_none()))
    }

    fn end(&mut self, ending: Action) {
        if !self.outbox.is_ending() {
            self.link.ending_secrets = self.secrets();
            self.act(ending);
        }
    }

    pub(crate) fn secrets(&self) -> Vec<(usize, String)> {
        let slots = (0..self.sheet.form().questions.len()).map(|question| (question, Slot::Answer(question)));
        let typed = slots.filter(|&(_, slot)| self.sheet.typed_secret(slot).is_some());
        typed.map(|(question, slot)| (question, self.sheet.text(slot).to_owned())).collect()
    }

    fn show_ending(&mut self) {
        self.last_sheet = self.state.last_work.as_ref().map(|work| {
            let mut sheet = self.sheet.blank();
            sheet.apply(work);
            sheet
        });
    }
}
