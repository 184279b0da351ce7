//! The way in for keys, clicks and time.

mod browser;
mod commands;
mod editing;
mod enter;
mod keys;
mod navigation;
mod path;
mod pointer;
mod reader;
mod selection;
mod shortcuts;
mod stray;

use askform_core::{
    Command, Draft, Ending, Guard, Keymap, Lang, Place, Question, Showing, TypedLine, Undo, canonical, decode,
};

use self::browser::BrowserKey;
use self::enter::Doubted;
use self::stray::{Before, StrayWords};
use super::excerpt::Excerpt;
use super::layout::{Colourless, Host};
use super::scene::{Editing, Page, Scene, Target};
use super::view::{self, Frame, Size, Viewport};
use crate::scene::State;

pub struct ScreenOptions {
    pub lang: Lang,
    pub keymap: Keymap,
    /// Take the whole terminal, not only the rows that the form needs.
    pub fills_terminal: bool,
    /// The host has an editor of its own, which gets what is typed while the form is folded.
    pub has_host_editor: bool,
    pub showing: Showing,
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
    /// The time that [`ActiveScreen::wake_at`] asked for has come.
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
    /// The form is folded. Put it away, and give the input to the host's own editor.
    ToHost,
    Finish(Ending),
}

pub struct Screen {
    state: State,
    viewport: Viewport,
    memory: Memory,
}

/// A screen while it has the draft, for one input or one frame.
pub struct ActiveScreen<'a> {
    pub(crate) draft: &'a mut Draft,
    pub(crate) state: &'a mut State,
    pub(crate) viewport: &'a mut Viewport,
    pub(crate) memory: &'a mut Memory,
}

/// What earlier input means for later input. None of it is drawn.
#[derive(Default)]
pub(crate) struct Memory {
    /// The question was opened from the review, and leads back to it.
    from_review: bool,
    text_before_edit: String,
    undo: Undo,
    /// The option that a row was last given.
    pub last_option: Option<usize>,
    guard: Guard,
    doubted: Option<Doubted>,
    line: TypedLine<Before>,
    stray: Option<StrayWords>,
    /// The user was typing as the form came, and has not paused since.
    is_overrun: bool,
    /// The user's words matched no option, and they have not gone to one since.
    is_unaimed: bool,
    has_host_editor: bool,
    /// The time-out's length, until the form is first shown.
    timeout_ms: Option<u64>,
    browser: BrowserKey,
    /// A highlighter's first use can take longer than all the rest of a frame, so the first has its code plain.
    was_drawn: bool,
}

impl Screen {
    pub fn new(draft: &mut Draft, options: ScreenOptions) -> Self {
        let ScreenOptions { lang, keymap, fills_terminal, has_host_editor, showing } = options;
        let Showing { asker, stays_waiting, has_browser, timeout_ms } = showing;
        let form = draft.sheet.form();
        let has_preview = |question: &Question| {
            question.document.is_some() || question.choices().iter().any(|choice| choice.preview.is_some())
        };
        let state = State {
            lang,
            keymap,
            full_screen: fills_terminal,
            has_previews: form.questions.iter().any(has_preview),
            has_pictures: has_browser && browser::has_pictures(form),
            asker,
            stays_waiting,
            has_browser,
            ..State::default()
        };
        let (place, searches) = (draft.place, form.flow.search_first);
        let memory = Memory { has_host_editor, timeout_ms, ..Memory::default() };
        let mut screen = Self { state, viewport: Viewport::default(), memory };
        draft.has_changed = false;
        let mut active = screen.on(draft);
        active.go_to(Page::Question(0));
        if let Some(place) = place {
            active.return_to(place);
        } else if searches {
            active.open_filter();
        }
        drop(active);
        screen
    }

    /// Borrows the draft, and catches up with what has happened to it.
    pub fn on<'a>(&'a mut self, draft: &'a mut Draft) -> ActiveScreen<'a> {
        let Self { state, viewport, memory } = self;
        let mut active = ActiveScreen { draft, state, viewport, memory };
        if std::mem::take(&mut active.draft.has_changed) {
            active.catch_up();
        }
        active.state.notice = active.draft.notice.take().or(active.state.notice.take());
        active.state.warning.clone_from(&active.draft.warning);
        active.state.arrivals = active.draft.arrivals;
        active
    }

    /// Does a little of what a later key would have to, and says whether there is more.
    pub fn prepare(&mut self, host: &dyn Host) -> bool {
        self.viewport.blocks.prepare_one(host);
        self.can_prepare()
    }

    pub fn can_prepare(&self) -> bool {
        self.viewport.blocks.has_unprepared()
    }

    /// Forgets highlighted code, for when the host's colours have changed.
    pub fn restyle(&mut self) {
        self.viewport.forget_blocks();
    }
}

impl Drop for ActiveScreen<'_> {
    fn drop(&mut self) {
        (self.draft.place, self.draft.last_key_at) = (Some(self.place()), self.memory.guard.last_key());
        self.draft.is_filtering = self.state.editing == Some(Target::Filter);
    }
}

impl ActiveScreen<'_> {
    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene { sheet: &self.draft.sheet, state: self.state }
    }

    fn place(&self) -> Place {
        self.scene().place()
    }

    pub fn editor(&self) -> Option<Editing<'_>> {
        self.scene().editor()
    }

    /// The host follows the first frame with a second at once, in which code is coloured.
    pub fn view(&mut self, size: Size, now: u64, host: &dyn Host) -> Frame {
        let scene = Scene { sheet: &self.draft.sheet, state: self.state };
        if std::mem::replace(&mut self.memory.was_drawn, true) {
            return view::draw(scene, self.viewport, size, now, host);
        }
        let frame = view::draw(scene, self.viewport, size, now, &Colourless(host));
        self.viewport.forget_blocks();
        frame
    }

    /// The sheet was edited somewhere else. That shows that somebody is there, so it ends the time-out.
    fn catch_up(&mut self) {
        let place = self.draft.place_or_start();
        let was_ending = self.memory.doubted.take().is_some_and(|doubted| doubted.ending.is_some());
        let news = was_ending.then(|| self.state.lang.text("status.changed").to_owned()).or(self.state.news.take());
        (self.memory.timeout_ms, self.state.deadline) = (None, None);
        // The commands of a line cannot be taken back past this edit, but its text stays as stray as it was.
        let (stray, filter) = (self.memory.stray.take(), self.state.filter.take().filter(|_| place.editing.is_none()));
        let is_filtering = self.state.editing == Some(Target::Filter);
        self.memory.line.forget_commands();
        (self.state.split_words, self.state.notice) = (None, None);
        let (was_selected, list, was_in_outline) =
            (self.state.is_text_selected, self.viewport.list, self.state.is_in_outline);
        self.go_to(Page::Question(0));
        self.return_to(place);
        self.state.is_text_selected &= was_selected;
        if self.state.is_in_document {
            (self.viewport.list, self.state.is_in_outline) = (list, was_in_outline);
        }
        if let (true, Some(filter)) = (is_filtering && self.place().question == place.question, filter) {
            self.open_filter();
            self.filter_by(filter.query());
        }
        self.state.news = news;
        self.memory.stray = stray.filter(|stray| self.state.editing == Some(stray.target));
    }

    /// All of the open editor's text, of which [`Self::editor`] may give only a part.
    pub fn whole_text(&self) -> &str {
        match self.state.editing {
            Some(Target::Slot(slot)) => self.draft.sheet.text(slot),
            _ => self.editor().map_or("", |editing| editing.text),
        }
    }

    /// Takes what an external editor has saved. Such editors add a line break at the end.
    pub fn set_whole_text(&mut self, text: &str) {
        let text = if self.whole_text().ends_with('\n') { text } else { text.trim_end_matches(['\r', '\n']) };
        self.state.excerpt = Excerpt::default();
        self.set_text(text);
        self.state.excerpt = Excerpt::last(self.whole_text());
    }

    /// Takes the file that an external editor has saved. If it cannot be read, this gives the notice, and the host keeps
    /// the file.
    pub fn take_saved(&mut self, bytes: &[u8], path: &str) -> Option<String> {
        let error = decode(bytes).map(|text| self.set_whole_text(&text)).err()?;
        Some(self.state.lang.fill("notice.editorUnreadable", &[("path", &path), ("reason", &error)]))
    }

    /// The keys that unfold the form, other than Enter.
    pub fn fold_keys(&self) -> Vec<String> {
        self.state.keymap.keys(Command::Fold).filter(|key| key.chars().count() > 1).map(str::to_owned).collect()
    }

    /// For a terminal that reports it: a key was let go.
    pub fn released(&mut self, key: &str) {
        if self.is_enter(key) {
            self.memory.guard.enter_released();
        }
    }

    /// For a terminal that reports it: whether the repeat of a held key is to be handled like a press.
    pub fn takes_repeat(&self, key: &str) -> bool {
        !self.is_enter(key)
    }

    /// When the form next needs [`Input::Tick`] and a new frame. `None` while it only waits for the user.
    pub fn wake_at(&self, now: u64) -> Option<u64> {
        let final_at = self.memory.doubted.as_ref().and_then(|doubted| doubted.ending).map(|(_, at)| at);
        final_at
            .or(self.memory.browser.due_at())
            .or(self.scene().time_left(now).map(|left| now + left - left.saturating_sub(1) / 1000 * 1000))
    }

    /// `now` is in milliseconds, on any clock that does not go back.
    pub fn handle(&mut self, input: Input<'_>, now: u64, host: &dyn Host) -> Effect {
        if matches!(input, Input::Key(_) | Input::Paste | Input::Click { .. } | Input::Wheel { .. }) {
            (self.memory.timeout_ms, self.state.deadline, self.state.news) = (None, None, None);
        }
        if matches!(input, Input::Paste | Input::Click { .. }) {
            (self.memory.doubted, self.memory.is_overrun, self.memory.is_unaimed, self.state.split_words) =
                (None, false, false, None);
            self.memory.guard.aimed();
        }
        if !matches!(input, Input::Key(_)) {
            self.viewport.forget_rows();
        }
        match input {
            Input::Key(name) => {
                let follows_browser = std::mem::replace(&mut self.memory.browser, BrowserKey::None).due_at().is_some();
                let effect = self.key(&canonical(name).unwrap_or_default(), follows_browser, now, host);
                self.show_split_words();
                self.memory.browser.pass_time(now);
                return effect;
            }
            Input::Paste => return self.paste(),
            Input::Click { x, y } if self.memory.guard.accepts_click(now) => {
                self.memory.line = TypedLine::default();
                self.click(x, y);
            }
            Input::Click { .. } => {}
            Input::Wheel { x, y, lines } => return self.wheel(x, y, lines),
            Input::Text(text) => self.set_text(text),
            Input::Focus(focused) => self.memory.guard.focus(focused, now),
            Input::Shown => {
                self.memory.guard.shown(now);
                if let Some(length) = self.memory.timeout_ms.take() {
                    self.state.deadline = Some(now.saturating_add(length));
                }
            }
            Input::Tick => {
                self.memory.browser.pass_time(now);
                let timed_out = (self.scene().time_left(now) == Some(0)).then_some(Ending::TimedOut);
                return self.final_ending(now).or(timed_out).map_or(Effect::None, Effect::Finish);
            }
        }
        Effect::None
    }
}
