//! The second presenter: the same sheet, filled in through one plain prompt at a time.

mod keys;
pub(crate) mod wording;

use askform_core::{
    Answers, Close, Draft, Edit, Ending, Guard, Lang, Place, Problem, Refusal, Showing, Slot, Undo, Undone, Verdict,
};

/// Typed alone, this empties a slot. An empty reply keeps what is there, because inputs cannot be prefilled.
pub const CLEAR: &str = "-";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// No two options are the same.
    Select {
        title: String,
        options: Vec<String>,
    },
    Input {
        title: String,
        placeholder: String,
    },
}

/// How much the host can show in one prompt. The rest is paged.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub choices: usize,
    pub title_lines: usize,
    pub columns: usize,
    /// It can hide a secret as that is typed.
    pub can_mask: bool,
}

impl Default for Room {
    /// For hosts that scroll.
    fn default() -> Self {
        Self { choices: 50, title_lines: 200, columns: 200, can_mask: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Question(usize),
    /// Asks what a note is about.
    NoteSubject(usize),
    /// Asks for the answer of a row.
    Row(usize, usize),
    /// Offers the ways to leave a question open.
    Leave(usize),
    Write(Slot),
    /// Reads a long title, from this line.
    Read(usize),
    /// Says that the form is better answered where a secret is masked.
    Elsewhere,
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Pick(usize),
    /// Gives the row an option.
    Assign(usize, usize),
    Confirm,
    /// Moves on and leaves the answer, or the lack of one, as it is.
    Skip,
    Clear,
    AcceptRest,
    Delegate,
    DelegateRest,
    /// Takes back the latest of those.
    Undo,
    PutBack(Slot, u32),
    MoreChoices,
    AnswerHere,
    Open(usize),
    Go(Step),
    End(Ending),
}

pub struct Prompts {
    pub(crate) lang: Lang,
    pub(crate) room: Room,
    asker: Option<String>,
    /// The time-out's length until the first prompt, and then when it ends the form.
    timeout_ms: Option<u64>,
    deadline: Option<u64>,
    step: Step,
    /// The question that the step belongs to, or `None` for the review.
    question: Option<usize>,
    /// The first choice on this page of a long list.
    first_choice: usize,
    /// How many places of a ranking are settled.
    ranked: usize,
    from_review: bool,
    problem: Option<Problem>,
    undo: Undo,
    /// Shown with the next prompt.
    notice: Option<String>,
    /// The answers as they were before the half-typed reply was put into them.
    before_typing: Option<Answers>,
    /// What has been typed at a list.
    stray: String,
    /// Those words named no option, and no key has been pressed since.
    is_unaimed: bool,
    was_shown: bool,
    guard: Guard,
    /// What the Enter that gave the coming reply has turned out to be.
    last_enter: Verdict,
}

/// The prompts while they have the draft, for one input or one prompt.
pub struct ActivePrompts<'a> {
    pub(crate) draft: &'a mut Draft,
    pub(crate) state: &'a mut Prompts,
}

impl Prompts {
    pub fn new(draft: &mut Draft, lang: Lang, room: Room, showing: Showing) -> Self {
        let room = Room {
            choices: room.choices.max(2),
            title_lines: room.title_lines.max(3),
            columns: room.columns.max(20),
            ..room
        };
        let mut prompts = Self {
            asker: showing.asker,
            timeout_ms: showing.timeout_ms,
            deadline: None,
            lang,
            room,
            step: Step::Review,
            question: None,
            first_choice: 0,
            ranked: 0,
            from_review: false,
            problem: None,
            undo: Undo::default(),
            notice: None,

            before_typing: None,
            stray: String::new(),
            is_unaimed: false,
            was_shown: false,
            guard: Guard::default(),
            last_enter: Verdict::Deliberate,
        };
        let start = draft.place_or_start().question.filter(|&start| draft.sheet.shown().any(|shown| shown == start));
        draft.has_changed = false;
        prompts.on(draft).open(start);
        prompts
    }

    /// Borrows the draft, and catches up with what has happened to it.
    pub fn on<'a>(&'a mut self, draft: &'a mut Draft) -> ActivePrompts<'a> {
        if std::mem::take(&mut draft.has_changed) {
            self.before_typing = None;
            self.end_timeout();
        }
        self.notice = draft.notice.take().or(self.notice.take());
        ActivePrompts { draft, state: self }
    }

    /// When the form times out, unless somebody responds first.
    pub fn deadline(&self) -> Option<u64> {
        self.deadline
    }

    fn end_timeout(&mut self) {
        (self.timeout_ms, self.deadline) = (None, None);
    }
}

impl Drop for ActivePrompts<'_> {
    fn drop(&mut self) {
        (self.draft.place, self.draft.last_key_at) = (Some(self.place()), self.state.guard.last_key());
    }
}

impl ActivePrompts<'_> {
    pub fn has_timed_out(&self, now: u64) -> bool {
        self.state.deadline.is_some_and(|deadline| deadline <= now)
    }

    fn place(&self) -> Place {
        Place { question: self.state.question, ..Place::default() }
    }

    /// Takes the option that was chosen, the text that was typed, or `None` if the prompt was dismissed.
    /// A reply that is not one of the options changes nothing.
    pub fn reply(&mut self, reply: Option<&str>) -> Option<Ending> {
        self.state.end_timeout();
        let was_held = std::mem::replace(&mut self.state.last_enter, Verdict::Deliberate) == Verdict::Accidental;
        if was_held && !matches!(self.state.step, Step::Write(_)) {
            return None;
        }
        let (question, stray) = (self.state.question, std::mem::take(&mut self.state.stray));
        let ending = match reply {
            Some(_) if self.are_words(&stray) => self.take_words(&stray),
            Some(_) => self.take_reply(reply),
            None => {
                self.keep_words(&stray);
                self.take_reply(None)
            }
        };
        if let Some(entered_at) =
            self.state.guard.last_key().filter(|_| self.state.question.is_some_and(|it| Some(it) != question))
        {
            self.state.guard.led_to_question(entered_at);
        }
        ending
    }

    fn take_reply(&mut self, reply: Option<&str>) -> Option<Ending> {
        if reply.is_some() {
            self.forget_typing();
        }
        let chosen = self.options().into_iter().find(|(_, label)| Some(label.as_str()) == reply);
        if chosen.is_none() && reply.is_some() && !matches!(self.state.step, Step::Write(_)) {
            return None;
        }
        (self.state.problem, self.state.notice) = (None, None);
        self.state.before_typing = None;
        match (self.state.step, reply) {
            (Step::Question(_) | Step::Review | Step::Elsewhere, None) => return Some(Ending::Cancelled),
            (_, None) => self.state.step = self.home(),
            (Step::Write(slot), Some(text)) => self.write(slot, text),
            (_, Some(_)) => {
                if let Some(ending) = self.act(chosen?.0) {
                    return Some(ending);
                }
            }
        }
        (self.state.step == Step::Review && self.draft.sheet.form().flow.close == Close::Menu)
            .then_some(Ending::Submitted)
    }

    /// Whether the reply to this prompt must not be shown as it is typed.
    pub fn is_secret(&self) -> bool {
        self.state.question.is_some_and(|question| self.draft.sheet.is_secret(Slot::Answer(question)))
    }

    /// Starts by sending the user to a surface that masks secrets, where the form is being shown too.
    pub fn point_elsewhere(&mut self) {
        self.state.step = Step::Elsewhere;
        self.state.end_timeout();
    }

    /// Keeps the reply that is being typed, in case it is never entered. It stands after what the user wrote earlier.
    pub fn typing(&mut self, text: &str) {
        self.state.end_timeout();
        let slot = match self.state.step {
            _ if self.is_secret() => return,
            Step::Write(slot) => slot,
            _ => self.place_of_words(),
        };
        let is_text = matches!(self.state.step, Step::Write(_)) || self.keeps(text);
        let before = self.state.before_typing.take().unwrap_or_else(|| self.draft.sheet.answers().clone());
        self.change(&self.draft.sheet.back_to(&before));
        if is_text && !matches!(text.trim(), "" | CLEAR) {
            let earlier = self.draft.sheet.own_text(slot);
            self.change(&Edit::write(
                slot,
                &earlier.map_or_else(|| text.into(), |earlier| format!("{earlier}\n{text}")),
            ));
        }
        self.state.before_typing = Some(before);
    }

    /// Takes the half-typed reply out of the answers again, now that the whole one has come.
    fn forget_typing(&mut self) {
        if let Some(before) = self.state.before_typing.take() {
            self.change(&self.draft.sheet.back_to(&before));
        }
    }

    /// Edits the sheet or, giving false, has the next prompt say why not.
    fn change(&mut self, edit: &Edit) -> bool {
        let refusal = self.draft.sheet.edit(edit).err();
        let is_made = refusal.is_none();
        self.state.problem = refusal.and_then(Refusal::problem).or(self.state.problem.take());
        is_made
    }

    fn home(&self) -> Step {
        self.state.question.map_or(Step::Review, Step::Question)
    }

    fn open(&mut self, question: Option<usize>) {
        (self.state.question, self.state.first_choice, self.state.ranked) = (question, 0, 0);
        self.state.from_review &= question.is_some();
        self.state.step = match question {
            Some(question)
                if self.draft.sheet.question(question).traits().is_typed
                    && self.draft.sheet.document(question).is_none() =>
            {
                Step::Write(Slot::Answer(question))
            }
            _ => self.home(),
        };
    }

    fn act(&mut self, action: Action) -> Option<Ending> {
        match (action, self.state.question) {
            (Action::End(Ending::Submitted), _) => {
                let Some((question, problem)) = self.draft.sheet.first_problem() else {
                    return Some(Ending::Submitted);
                };
                self.act(Action::Open(question));
                self.state.problem = Some(problem);
            }
            (Action::End(ending), _) => return Some(ending),
            (Action::Go(step), _) => self.state.step = step,
            (Action::AnswerHere, question) => self.open(question),
            (Action::Open(question), from) => {
                self.state.from_review = from.is_none();
                self.open(Some(question));
            }
            (Action::AcceptRest | Action::DelegateRest, _) => {
                self.take_shortcut(if action == Action::AcceptRest { &Edit::AcceptRest } else { &Edit::DelegateRest });
                self.state.from_review = true;
                let sheet = &self.draft.sheet;
                self.open(sheet.first_held_back().or(sheet.first_problem().map(|(question, _)| question)));
            }
            (Action::Delegate, Some(question)) => {
                self.take_shortcut(&Edit::Delegate { question });
                self.advance(question);
            }
            (Action::Undo, _) => {
                let Some(Undone::Shortcut(from)) = self.state.undo.take_back(&mut self.draft.sheet, None) else {
                    return None;
                };
                self.state.from_review = false;
                self.open(from.question.filter(|&question| self.draft.sheet.is_shown(question)));
            }
            (Action::PutBack(slot, id), _) => drop(self.change(&Edit::PutBack { slot, id })),
            (Action::MoreChoices, Some(question)) => {
                self.state.first_choice += self.state.room.choices;
                if self.state.first_choice >= self.draft.sheet.question(question).choices().len() {
                    self.state.first_choice = 0;
                }
            }
            (Action::Pick(row), Some(question)) if self.draft.sheet.rows_of(question).is_some() => {
                self.state.step = Step::Row(question, row);
            }
            (Action::Assign(row, option), Some(question)) => {
                self.change(&Edit::Assign { question, rows: vec![row], option: Some(option) });
                let next = (row..self.draft.sheet.question(question).choices().len())
                    .find(|&row| self.draft.sheet.cell(question, row).is_none());
                self.state.step = next.map_or(self.home(), |row| Step::Row(question, row));
            }
            (Action::Pick(choice), Some(question)) => self.pick(question, choice),
            (Action::Confirm, Some(question)) => self.confirm(question),
            (Action::Skip, Some(question)) => self.advance(question),
            (Action::Clear, Some(question)) => drop(self.change(&Edit::Clear { question })),
            (_, None) => {}
        }
        None
    }

    fn take_shortcut(&mut self, edit: &Edit) {
        let place = self.place();
        // A shortcut that the form does not have is never offered.
        let _ = self.state.undo.edit(&mut self.draft.sheet, edit, place);
    }

    fn pick(&mut self, question: usize, choice: usize) {
        if let Some(edit) = self.draft.sheet.press(question, choice) {
            if self.change(&edit) && self.draft.sheet.question(question).traits().picks_one {
                self.confirm(question);
            }
            return;
        }
        let settled = self.draft.sheet.order(question)[..self.state.ranked].contains(&choice);
        self.change(&Edit::Rank { question, choice, place: self.state.ranked - usize::from(settled) });
        self.state.ranked += usize::from(!settled);
    }

    fn write(&mut self, slot: Slot, text: &str) {
        let had_text = self.draft.sheet.written(slot).is_some();
        let missing = slot.question().filter(|&question| self.draft.sheet.is_secret_missing(question));
        let comment =
            if let Slot::QuestionNote(question) = slot { self.draft.sheet.typed_comment(question, text) } else { None };
        match text.trim() {
            _ if comment.is_some_and(|comment| self.change(&comment)) => true,
            "" => true,
            CLEAR if missing.is_some_and(|question| self.change(&Edit::Clear { question })) => true,
            CLEAR if had_text => self.change(&Edit::write(slot, "")),
            _ => self.change(&Edit::write(slot, text)),
        };
        self.state.step = self.home();
        if let Slot::Asks(question) = slot
            && self.draft.sheet.asks_back(question)
        {
            return self.advance(question);
        }
        let Slot::Answer(question) = slot else { return };
        let is_picked = self.draft.sheet.written(slot).is_some() && self.change(&Edit::PreferText { question });
        if is_picked || self.draft.sheet.question(question).traits().is_typed {
            self.confirm(question);
        }
    }

    fn confirm(&mut self, question: usize) {
        if self.change(&Edit::Confirm { question }) {
            self.advance(question);
        }
    }

    fn advance(&mut self, question: usize) {
        self.open(self.draft.sheet.next_after(question, self.state.from_review));
    }
}
