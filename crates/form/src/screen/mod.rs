//! The terminal presenter: its state, and the way in for keys, clicks and time.

mod commands;
mod editing;
mod navigation;
mod pointer;
mod selection;

use crate::draft::Place;
use crate::filter::Filter;
use crate::guard::{DOUBT, Guard, Verdict};
use crate::keys::{CANCEL, Command, Keymap, canonical, digit};
use crate::lang::Lang;
use crate::line::Host;
use crate::outcome::Ending;
use crate::rows::{Row, Rows};
use crate::sheet::{Field, Marks, Sheet};
use crate::view::Viewport;

pub struct ScreenOptions {
    pub lang: Lang,
    pub keymap: Keymap,
    /// Take the whole terminal, not only the rows that the form needs.
    pub fills_terminal: bool,
    /// End the form if nothing is pressed for this long after it is first shown.
    pub timeout_ms: Option<u64>,
    /// Where to start, if not at the first question.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// A key by name, such as `n`, `N` or `shift+tab`. Text that has no name, from an IME say, is `""`.
    Key(&'a str),
    /// A bracketed paste is about to be delivered.
    Paste,
    /// The open editor now holds this.
    Text(&'a str),
    /// Positions are relative to the frame.
    Click {
        x: usize,
        y: usize,
    },
    Wheel {
        x: usize,
        y: usize,
        lines: isize,
    },
    /// The form has just appeared, or has got the keys back from something that covered it.
    Shown,
    /// The terminal's window gained or lost the focus.
    Focus(bool),
    /// The time that [`Screen::wake_at`] asked for has come.
    Tick,
}

/// What the host has to do after an input, besides drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// The form has no use for this input.
    Ignored,
    /// Give the input to the open editor, then report its text with [`Input::Text`].
    ToEditor,
    /// Let the user edit the open editor's text in their own editor, then report it.
    ExternalEditor,
    Finish(Ending),
}

/// The editor that the host has to provide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Editing<'a> {
    /// The same for every visit to a field, so that the host can keep its cursor and undo history.
    pub id: String,
    pub text: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Question(usize),
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Field(Field),
    Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Form,
    Guide,
    Reader,
    Folded,
}

#[derive(Clone, Copy, Debug)]
enum Timeout {
    Off,
    NotStarted(u64),
    At(u64),
}

/// What a doubted Enter changed, so that it can be taken back.
struct Doubted {
    place: Place,
    marks: Option<(usize, Marks)>,
    /// The ending that it asked for, and when that becomes final.
    ending: Option<(Ending, u64)>,
}

pub struct Screen {
    pub(crate) sheet: Sheet,
    pub(crate) lang: Lang,
    pub(crate) keymap: Keymap,
    pub(crate) fills_terminal: bool,
    pub(crate) page: Page,
    pub(crate) cursor: usize,
    pub(crate) editing: Option<Target>,
    pub(crate) filter: Option<Filter>,
    pub(crate) layer: Layer,
    /// Why the last key did not do what it usually does.
    pub(crate) notice: Option<String>,
    pub(crate) viewport: Viewport,
    /// The question was opened from the review, and leads back to it.
    from_review: bool,
    text_before_edit: String,
    undo: Vec<(usize, Marks)>,
    guard: Guard,
    doubted: Option<Doubted>,
    timeout: Timeout,
}

impl Screen {
    pub fn new(sheet: Sheet, options: ScreenOptions) -> Self {
        let mut screen = Self {
            sheet,
            lang: options.lang,
            keymap: options.keymap,
            fills_terminal: options.fills_terminal,
            page: Page::Question(0),
            cursor: 0,
            editing: None,
            filter: None,
            layer: Layer::Form,
            notice: None,
            viewport: Viewport::default(),
            from_review: false,
            text_before_edit: String::new(),
            undo: Vec::new(),
            guard: Guard::default(),
            doubted: None,
            timeout: options.timeout_ms.map_or(Timeout::Off, Timeout::NotStarted),
        };
        screen.go_to(Page::Question(0));
        if let Some(place) = options.place {
            screen.return_to(place);
        } else if screen.sheet.form().flow.search_first {
            screen.open_filter();
        }
        screen
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn place(&self) -> Place {
        let editing = match self.editing {
            Some(Target::Field(field)) => Some(field),
            _ => None,
        };
        Place { question: self.question(), row: self.row(), editing }
    }

    pub fn editor(&self) -> Option<Editing<'_>> {
        Some(match self.editing? {
            Target::Field(field) => Editing { id: format!("{field:?}"), text: self.sheet.text(field) },
            Target::Filter => Editing { id: "Filter".into(), text: self.filter.as_ref().map_or("", Filter::query) },
        })
    }

    /// When the form next needs [`Input::Tick`] and a new frame. `None` while it only waits for the user.
    pub fn wake_at(&self, now: u64) -> Option<u64> {
        let final_at = self.doubted.as_ref().and_then(|doubted| doubted.ending).map(|(_, at)| at);
        final_at.or(self.time_left(now).map(|left| now + left - left.saturating_sub(1) / 1000 * 1000))
    }

    /// `now` is in milliseconds, on any clock that does not go back.
    pub fn handle(&mut self, input: Input<'_>, now: u64, host: &dyn Host) -> Effect {
        if matches!(input, Input::Key(_) | Input::Paste | Input::Click { .. } | Input::Wheel { .. }) {
            self.timeout = Timeout::Off;
        }
        if matches!(input, Input::Paste | Input::Click { .. }) {
            self.doubted = None;
        }
        if !matches!(input, Input::Key(_)) {
            self.viewport.forget_rows();
        }
        match input {
            Input::Key(name) => return self.key(&canonical(name).unwrap_or_default(), now, host),
            Input::Paste => return self.paste(),
            Input::Click { x, y } if self.guard.accepts_click(now) => self.click(x, y),
            Input::Click { .. } => {}
            Input::Wheel { x, y, lines } => return self.wheel(x, y, lines),
            Input::Text(text) => self.set_text(text),
            Input::Focus(focused) => self.guard.focus(focused, now),
            Input::Shown => {
                self.guard = Guard::new(now);
                if let Timeout::NotStarted(length) = self.timeout {
                    self.timeout = Timeout::At(now.saturating_add(length));
                }
            }
            Input::Tick => {
                let timed_out = (self.time_left(now) == Some(0)).then_some(Ending::TimedOut);
                return self.final_ending(now).or(timed_out).map_or(Effect::None, Effect::Finish);
            }
        }
        Effect::None
    }

    fn key(&mut self, key: &str, now: u64, host: &dyn Host) -> Effect {
        if key == CANCEL {
            return Effect::Finish(Ending::Cancelled);
        }
        let in_editor = self.editing.is_some() && self.layer == Layer::Form;
        let command = self.keymap.command(key, in_editor);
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
        let was_typing = |doubted: &Doubted| follows_pasted_break && doubted.place.editing.is_some();
        if let Some(doubted) = self.doubted.take().filter(|doubted| doubted.ending.is_some() || was_typing(doubted)) {
            // Input goes on, so that Enter was no decision. This key belongs where the user was before it.
            self.take_back(doubted);
            return self.key(key, now, host);
        }
        if let Some(Target::Field(field)) = self.editing.filter(|_| follows_pasted_break) {
            self.sheet.set_text(field, &format!("{}\n", self.sheet.text(field)));
        }
        self.guard.other_key(now);
        self.notice = None;
        let settling = self.guard.is_settling(now);
        let numbered = digit(key).filter(|&row| row < self.rows().choice_count());
        match (command, numbered, self.field_of_row()) {
            (Some(command), ..) if settling && commands::chooses(command) => Effect::None,
            (Some(command), ..) => self.run(command),
            _ if in_editor => self.editor_key(key, host),
            _ if self.layer != Layer::Form => Effect::Ignored,
            (_, Some(row), _) => {
                if !settling {
                    self.pick_by_number(row);
                }
                Effect::None
            }
            // Someone who starts typing on a row for text means to fill it in.
            (_, _, Some(field)) if types => {
                self.edit(field);
                Effect::ToEditor
            }
            _ => Effect::Ignored,
        }
    }

    /// A held Enter acts once: its first repeat looks deliberate, and is taken back when the second follows.
    fn guarded_enter(&mut self, command: Command, now: u64) -> Effect {
        let earlier = self.doubted.take();
        let verdict = self.guard.enter(now);
        if verdict == Verdict::Accidental {
            if let Some(earlier) = earlier {
                self.take_back(earlier);
            }
            return Effect::None;
        }
        self.notice = None;
        if verdict == Verdict::Deliberate {
            return self.run(command);
        }
        let place = self.place();
        let marks = self.question().map(|question| (question, self.sheet.marks(question).clone()));
        let ending = match self.run(command) {
            Effect::Finish(ending) => Some((ending, now + DOUBT)),
            _ => None,
        };
        self.doubted = Some(Doubted { place, marks, ending });
        Effect::None
    }

    fn take_back(&mut self, Doubted { place, marks, .. }: Doubted) {
        if let Some((question, marks)) = marks {
            *self.sheet.marks_mut(question) = marks;
        }
        self.return_to(place);
    }

    fn final_ending(&self, now: u64) -> Option<Ending> {
        self.doubted.as_ref()?.ending.filter(|&(_, at)| at <= now).map(|(ending, _)| ending)
    }

    pub(crate) fn time_left(&self, now: u64) -> Option<u64> {
        match self.timeout {
            Timeout::At(deadline) => Some(deadline.saturating_sub(now)),
            Timeout::Off | Timeout::NotStarted(_) => None,
        }
    }

    pub(crate) fn question(&self) -> Option<usize> {
        match self.page {
            Page::Question(question) => Some(question),
            Page::Review => None,
        }
    }

    pub(crate) fn rows(&self) -> Rows<'_> {
        match self.page {
            Page::Question(question) => Rows::of_question(&self.sheet, question, self.filter.as_ref()),
            Page::Review => Rows::of_review(&self.sheet),
        }
    }

    /// The cursor's row. There is none while a filter matches nothing and the form has only choices.
    pub(crate) fn row(&self) -> Option<Row> {
        self.rows().get(self.cursor)
    }

    pub(crate) fn choice(&self) -> Option<usize> {
        self.rows().choice(self.cursor)
    }
}
