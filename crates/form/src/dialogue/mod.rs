//! The second presenter: the same sheet, filled in through one plain prompt at a time.

mod keys;
mod prompts;
mod rows;

use crate::base::{Guard, Lang, Verdict};
use crate::state::{Answers, Changes, Close, Edit, Ending, Place, Problem, Refusal, Sheet, Slot};

/// Typed alone, this empties a slot. An empty reply keeps what is there, because inputs cannot be prefilled.
const CLEAR: &str = "-";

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
enum Step {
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
enum Action {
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
    MoreChoices,
    AnswerHere,
    Open(usize),
    Go(Step),
    End(Ending),
}

pub struct Dialogue {
    sheet: Sheet,
    lang: Lang,
    room: Room,
    step: Step,
    /// The question that the step belongs to, or `None` for the review.
    question: Option<usize>,
    /// The first choice on this page of a long list.
    first_choice: usize,
    /// How many places of a ranking are settled.
    ranked: usize,
    from_review: bool,
    problem: Option<Problem>,
    /// What takes back the latest shortcut.
    undo: Option<Changes>,
    /// Shown with the next prompt, and with every prompt.
    notice: Option<String>,
    warning: Option<String>,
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

impl Dialogue {
    pub fn new(sheet: Sheet, lang: Lang, room: Room, place: Option<Place>) -> Self {
        let room = Room {
            choices: room.choices.max(2),
            title_lines: room.title_lines.max(3),
            columns: room.columns.max(20),
            ..room
        };
        let mut dialogue = Self {
            sheet,
            lang,
            room,
            step: Step::Review,
            question: None,
            first_choice: 0,
            ranked: 0,
            from_review: false,
            problem: None,
            undo: None,
            notice: None,
            warning: None,
            before_typing: None,
            stray: String::new(),
            is_unaimed: false,
            was_shown: false,
            guard: Guard::default(),
            last_enter: Verdict::Deliberate,
        };
        let start = place.map_or(Some(0), |place| place.question);
        dialogue.open(start.filter(|&question| dialogue.sheet.shown().any(|shown| shown == question)));
        dialogue
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn place(&self) -> Place {
        Place { question: self.question, ..Place::default() }
    }

    /// Takes the option that was chosen, the text that was typed, or `None` if the prompt was dismissed.
    /// A reply that is not one of the options changes nothing.
    pub fn reply(&mut self, reply: Option<&str>) -> Option<Ending> {
        let was_held = std::mem::replace(&mut self.last_enter, Verdict::Deliberate) == Verdict::Accidental;
        if was_held && !matches!(self.step, Step::Write(_)) {
            return None;
        }
        let (question, stray) = (self.question, std::mem::take(&mut self.stray));
        let ending = match reply {
            Some(_) if self.are_words(&stray) => self.take_words(&stray),
            Some(_) => self.take_reply(reply),
            None => {
                self.keep_words(&stray);
                self.take_reply(None)
            }
        };
        if let Some(entered_at) = self.guard.last_key().filter(|_| self.question.is_some_and(|it| Some(it) != question))
        {
            self.guard.led_to_question(entered_at);
        }
        ending
    }

    fn take_reply(&mut self, reply: Option<&str>) -> Option<Ending> {
        if reply.is_some() {
            self.forget_typing();
        }
        let chosen = self.options().into_iter().find(|(_, label)| Some(label.as_str()) == reply);
        if chosen.is_none() && reply.is_some() && !matches!(self.step, Step::Write(_)) {
            return None;
        }
        (self.problem, self.notice) = (None, None);
        self.before_typing = None;
        match (self.step, reply) {
            (Step::Question(_) | Step::Review | Step::Elsewhere, None) => return Some(Ending::Cancelled),
            (_, None) => self.step = self.home(),
            (Step::Write(slot), Some(text)) => self.write(slot, text),
            (_, Some(_)) => {
                if let Some(ending) = self.act(chosen?.0) {
                    return Some(ending);
                }
            }
        }
        (self.step == Step::Review && self.sheet.form().flow.close == Close::Menu).then_some(Ending::Submitted)
    }

    /// Whether the reply to this prompt must not be shown as it is typed.
    #[doc(hidden)]
    pub fn is_secret(&self) -> bool {
        self.question.is_some_and(|question| self.sheet.is_secret(Slot::Answer(question)))
    }

    /// Starts by sending the user to a surface that masks secrets, where the form is being shown too.
    pub fn point_elsewhere(&mut self) {
        self.step = Step::Elsewhere;
    }

    /// Keeps the reply that is being typed, in case it is never entered. It stands after what the user wrote earlier.
    #[doc(hidden)]
    pub fn typing(&mut self, text: &str) {
        let slot = match self.step {
            _ if self.is_secret() => return,
            Step::Write(slot) => slot,
            _ => self.question.map_or(Slot::Additional, Slot::QuestionNote),
        };
        let is_text = matches!(self.step, Step::Write(_)) || self.keeps(text);
        let before = self.before_typing.take().unwrap_or_else(|| self.sheet.answers().clone());
        self.change(&self.sheet.back_to(&before));
        if is_text && !matches!(text.trim(), "" | CLEAR) {
            let earlier = self.sheet.own_text(slot);
            self.change(&Edit::write(
                slot,
                &earlier.map_or_else(|| text.into(), |earlier| format!("{earlier}\n{text}")),
            ));
        }
        self.before_typing = Some(before);
    }

    /// Takes the half-typed reply out of the answers again, now that the whole one has come.
    fn forget_typing(&mut self) {
        if let Some(before) = self.before_typing.take() {
            self.change(&self.sheet.back_to(&before));
        }
    }

    /// Takes an edit that was made somewhere else.
    #[doc(hidden)]
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.before_typing = None;
        self.sheet.edit(edit)
    }

    #[doc(hidden)]
    pub fn warn(&mut self, warning: Option<String>) {
        self.warning = warning;
    }

    #[doc(hidden)]
    pub fn tell(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    /// Edits the sheet or, giving false, has the next prompt say why not.
    fn change(&mut self, edit: &Edit) -> bool {
        let refusal = self.sheet.edit(edit).err();
        self.problem = refusal.and_then(Refusal::problem).or(self.problem);
        refusal.is_none()
    }

    fn home(&self) -> Step {
        self.question.map_or(Step::Review, Step::Question)
    }

    fn open(&mut self, question: Option<usize>) {
        (self.question, self.first_choice, self.ranked) = (question, 0, 0);
        self.from_review &= question.is_some();
        self.step = match question {
            Some(question)
                if self.sheet.question(question).kind.traits().is_typed && self.sheet.paper(question).is_none() =>
            {
                Step::Write(Slot::Answer(question))
            }
            _ => self.home(),
        };
    }

    fn act(&mut self, action: Action) -> Option<Ending> {
        match (action, self.question) {
            (Action::End(Ending::Submitted), _) => {
                let Some((question, problem)) = self.sheet.first_problem() else { return Some(Ending::Submitted) };
                self.act(Action::Open(question));
                self.problem = Some(problem);
            }
            (Action::End(ending), _) => return Some(ending),
            (Action::Go(step), _) => self.step = step,
            (Action::AnswerHere, question) => self.open(question),
            (Action::Open(question), from) => {
                self.from_review = from.is_none();
                self.open(Some(question));
            }
            (Action::AcceptRest | Action::DelegateRest, _) => {
                self.take_shortcut(if action == Action::AcceptRest { &Edit::AcceptRest } else { &Edit::DelegateRest });
                self.from_review = true;
                self.open(self.sheet.first_problem().map(|(question, _)| question));
            }
            (Action::Delegate, Some(question)) => {
                self.take_shortcut(&Edit::Delegate { question });
                self.advance(question);
            }
            (Action::Undo, _) => {
                let undo = self.undo.take().unwrap_or_default();
                let first = undo.questions().into_iter().flatten().next();
                self.change(&self.sheet.without_shortcut(undo));
                self.from_review = false;
                self.open(first.filter(|&question| self.sheet.is_shown(question)));
            }
            (Action::MoreChoices, Some(question)) => {
                self.first_choice += self.room.choices;
                if self.first_choice >= self.sheet.question(question).choices.len() {
                    self.first_choice = 0;
                }
            }
            (Action::Pick(row), Some(question)) if self.sheet.grid(question).is_some() => {
                self.step = Step::Row(question, row);
            }
            (Action::Assign(row, option), Some(question)) => {
                self.change(&Edit::Assign { question, rows: vec![row], option: Some(option) });
                let next = (row..self.sheet.question(question).choices.len())
                    .find(|&row| self.sheet.cell(question, row).is_none());
                self.step = next.map_or(self.home(), |row| Step::Row(question, row));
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
        let before = self.sheet.answers().clone();
        self.change(edit);
        self.undo = Some(Changes::of_marks(self.sheet.answers(), &before));
    }

    fn pick(&mut self, question: usize, choice: usize) {
        if let Some(edit) = self.sheet.press(question, choice) {
            if self.change(&edit) && self.sheet.question(question).kind.traits().picks_one {
                self.confirm(question);
            }
            return;
        }
        let settled = self.sheet.order(question)[..self.ranked].contains(&choice);
        self.change(&Edit::Rank { question, choice, place: self.ranked - usize::from(settled) });
        self.ranked += usize::from(!settled);
    }

    fn write(&mut self, slot: Slot, text: &str) {
        let had_text = self.sheet.written(slot).is_some();
        let missing = slot.question().filter(|&question| self.sheet.is_secret_missing(question));
        let comment =
            if let Slot::QuestionNote(question) = slot { self.sheet.typed_comment(question, text) } else { None };
        match text.trim() {
            _ if comment.is_some_and(|comment| self.change(&comment)) => true,
            "" => true,
            CLEAR if missing.is_some_and(|question| self.change(&Edit::Clear { question })) => true,
            CLEAR if had_text => self.change(&Edit::write(slot, "")),
            _ => self.change(&Edit::write(slot, text)),
        };
        self.step = self.home();
        if let Slot::Asks(question) = slot
            && self.sheet.asks_back(question)
        {
            return self.advance(question);
        }
        let Slot::Answer(question) = slot else { return };
        let is_picked = self.sheet.written(slot).is_some() && self.change(&Edit::PreferText { question });
        if is_picked || self.sheet.question(question).kind.traits().is_typed {
            self.confirm(question);
        }
    }

    fn confirm(&mut self, question: usize) {
        if self.change(&Edit::Confirm { question }) {
            self.advance(question);
        }
    }

    fn advance(&mut self, question: usize) {
        self.open(self.sheet.next_after(question, self.from_review));
    }
}
