//! The second presenter: the same sheet, filled in through one plain prompt at a time.

mod prompts;

use crate::draft::Place;
use crate::guard::{DOUBT, Guard, Verdict};
use crate::lang::Lang;
use crate::model::{Close, Kind};
use crate::outcome::Ending;
use crate::sheet::{Field, Problem, Sheet};

/// Typed alone, this empties a field. An empty reply keeps what is there, because inputs cannot be prefilled.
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
    Write(Field),
    /// Reads a long title, from this line.
    Read(usize),
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Pick(usize),
    Confirm,
    /// Moves on and leaves the answer, or the lack of one, as it is.
    Skip,
    Clear,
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
        let chosen = self.options().into_iter().find(|(_, label)| Some(label.as_str()) == reply);
        self.problem = None;
        match (self.step, reply) {
            (Step::Question(_) | Step::Review, None) => return Some(Ending::Cancelled),
            (_, None) => self.step = self.home(),
            (Step::Write(field), Some(text)) => self.write(field, text),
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
        self.guard = Guard::new(now);
    }

    /// For a host that sees the keys of its prompts: false for an Enter that is too early, held or pasted.
    pub fn accepts_key(&mut self, is_enter: bool, now: u64) -> bool {
        if !is_enter {
            self.guard.other_key(now);
            return true;
        }
        let verdict = self.guard.enter(now);
        if verdict != Verdict::Accidental || self.last_enter == Verdict::Doubted {
            self.last_enter = verdict;
        }
        verdict != Verdict::Accidental
    }

    /// How long such a host must go on passing keys before it gives the reply, to see whether Enter is being held.
    pub fn reply_delay(&self) -> Option<u64> {
        (self.last_enter == Verdict::Doubted && !matches!(self.step, Step::Write(_))).then_some(DOUBT)
    }

    fn home(&self) -> Step {
        self.question.map_or(Step::Review, Step::Question)
    }

    fn open(&mut self, question: Option<usize>) {
        (self.question, self.first_choice, self.ranked) = (question, 0, 0);
        self.from_review &= question.is_some();
        self.step = match question {
            Some(question) if self.sheet.question(question).kind == Kind::Text => Step::Write(Field::Answer(question)),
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
            (Action::MoreChoices, Some(question)) => {
                self.first_choice += self.room.choices;
                if self.first_choice >= self.sheet.question(question).choices.len() {
                    self.first_choice = 0;
                }
            }
            (Action::Pick(choice), Some(question)) => self.pick(question, choice),
            (Action::Confirm, Some(question)) => self.confirm(question),
            (Action::Skip, Some(question)) => self.advance(question),
            (Action::Clear, Some(question)) => self.sheet.choose(question, &[]),
            (_, None) => {}
        }
        None
    }

    fn pick(&mut self, question: usize, choice: usize) {
        match self.sheet.question(question).kind {
            Kind::Checkbox => self.problem = self.sheet.toggle(question, choice).err(),
            Kind::Rank => {
                let settled = self.sheet.marks(question).order[..self.ranked].contains(&choice);
                self.sheet.rank(question, choice, self.ranked - usize::from(settled));
                self.ranked += usize::from(!settled);
            }
            Kind::Radio | Kind::Text => {
                self.sheet.choose(question, &[choice]);
                self.confirm(question);
            }
        }
    }

    fn write(&mut self, field: Field, text: &str) {
        let had_text = self.sheet.written(field).is_some();
        match text.trim() {
            "" => {}
            CLEAR if had_text => self.sheet.set_text(field, ""),
            _ => self.sheet.set_text(field, text),
        }
        self.step = self.home();
        let Field::Answer(question) = field else { return };
        match self.sheet.question(question).kind {
            Kind::Text => self.confirm(question),
            Kind::Radio if self.sheet.written(field).is_some() => {
                self.sheet.prefer_other(question);
                self.confirm(question);
            }
            _ => {}
        }
    }

    fn confirm(&mut self, question: usize) {
        match self.sheet.confirm(question) {
            Ok(()) => self.advance(question),
            Err(problem) => self.problem = Some(problem),
        }
    }

    fn advance(&mut self, question: usize) {
        self.open(self.sheet.next_after(question, self.from_review));
    }
}
