//! The second presenter: the same sheet, filled in through one plain prompt at a time.

mod prompts;
mod rows;

use crate::base::{AFTER_WORDS, DOUBT, Guard, Lang, Verdict};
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
}

impl Default for Room {
    /// For hosts that scroll.
    fn default() -> Self {
        Self { choices: 50, title_lines: 200, columns: 200 }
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
    words_ended_at: Option<u64>,
    was_shown: bool,
    guard: Guard,
    /// What the Enter that gave the coming reply has turned out to be.
    last_enter: Verdict,
}

impl Dialogue {
    pub fn new(sheet: Sheet, lang: Lang, room: Room, place: Option<Place>) -> Self {
        let room =
            Room { choices: room.choices.max(2), title_lines: room.title_lines.max(3), columns: room.columns.max(20) };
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
            words_ended_at: None,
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
        let was_words = self.keep_stray() && reply.is_some();
        if was_words || (was_held && !matches!(self.step, Step::Write(_))) {
            return None;
        }
        let chosen = self.options().into_iter().find(|(_, label)| Some(label.as_str()) == reply);
        if chosen.is_none() && reply.is_some() && !matches!(self.step, Step::Write(_)) {
            return None;
        }
        (self.problem, self.notice) = (None, None);
        if let (Some(before), Some(_)) = (self.before_typing.take(), reply) {
            self.change(&self.sheet.back_to(&before));
        }
        match (self.step, reply) {
            (Step::Question(_) | Step::Review, None) => return Some(Ending::Cancelled),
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

    /// Starts the moment in which [`Self::accepts_key`] refuses Enter. `now` is in milliseconds.
    pub fn shown(&mut self, now: u64) {
        self.guard.shown(now);
        self.was_shown = true;
    }

    #[doc(hidden)]
    pub fn show_once(&mut self, now: u64) {
        if !self.was_shown {
            self.guard = Guard::wary();
            self.shown(now);
        }
    }

    /// For a host that sees the keys of its prompts: false for an Enter that is too early, held or pasted.
    pub fn accepts_key(&mut self, is_enter: bool, now: u64) -> bool {
        if !is_enter {
            self.guard.other_key(now);
            self.words_ended_at = None;
            return true;
        }
        let follows_words = self.words_ended_at.is_some_and(|at| now < at + AFTER_WORDS);
        let has_words = self.has_stray_words();
        self.words_ended_at = (has_words || follows_words).then_some(now);
        let verdict = self.guard.enter(now);
        if follows_words && !has_words {
            return false;
        }
        if verdict != Verdict::Accidental || self.last_enter == Verdict::Doubted {
            self.last_enter = verdict;
        }
        verdict != Verdict::Accidental
    }

    /// For the same host: a character was typed. At a list, where that does nothing, it is kept as a note, and the
    /// Enter that ends it is no choice. `None` stands for any other key.
    #[doc(hidden)]
    pub fn saw_character(&mut self, character: Option<char>) {
        match character {
            _ if matches!(self.step, Step::Write(_)) => {}
            Some(character) => self.stray.push(character),
            None => drop(self.keep_stray()),
        }
    }

    fn keep_stray(&mut self) -> bool {
        let (has_words, stray) = (self.has_stray_words(), std::mem::take(&mut self.stray));
        has_words && self.keep_words(&stray)
    }

    /// Lists move with `j` and `k`.
    fn has_stray_words(&self) -> bool {
        self.stray.contains(|c: char| c.is_alphabetic() && !"jk".contains(c))
    }

    /// How long such a host must go on passing keys before it gives the reply, to see whether Enter is being held.
    pub fn reply_delay(&self) -> Option<u64> {
        (self.last_enter == Verdict::Doubted && !matches!(self.step, Step::Write(_))).then_some(DOUBT)
    }

    /// Whether the reply to this prompt must not be shown as it is typed.
    #[doc(hidden)]
    pub fn is_secret(&self) -> bool {
        matches!(self.step, Step::Write(slot) if self.sheet.is_secret(slot))
    }

    /// Keeps the reply that is being typed, in case it is never entered. It stands after what the user wrote earlier.
    #[doc(hidden)]
    pub fn typing(&mut self, text: &str) {
        let Step::Write(slot) = self.step else { return };
        if self.is_secret() {
            return;
        }
        let before = self.before_typing.take().unwrap_or_else(|| self.sheet.answers().clone());
        self.change(&self.sheet.back_to(&before));
        if !matches!(text.trim(), "" | CLEAR) {
            let earlier = self.sheet.own_text(slot);
            self.change(&Edit::write(
                slot,
                &earlier.map_or_else(|| text.into(), |earlier| format!("{earlier}\n{text}")),
            ));
        }
        self.before_typing = Some(before);
    }

    /// Keeps words that were typed where an option was wanted, as a note. False if they are only a wrong number.
    #[doc(hidden)]
    pub fn keep_words(&mut self, words: &str) -> bool {
        if !words.contains(char::is_alphabetic) || self.sheet.form().flow.close == Close::Menu {
            return false;
        }
        let slot = self.question.map_or(Slot::Additional, Slot::QuestionNote);
        self.change(&Edit::write(slot, format!("{}\n{words}", self.sheet.text(slot)).trim_start()));
        self.notice = Some(self.lang.text("dialogue.keptAsNote").to_owned());
        true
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
        let comment =
            if let Slot::QuestionNote(question) = slot { self.sheet.typed_comment(question, text) } else { None };
        match text.trim() {
            _ if comment.is_some_and(|comment| self.change(&comment)) => true,
            "" => true,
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
