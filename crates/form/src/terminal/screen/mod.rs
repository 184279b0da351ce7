//! The way in for keys, clicks and time.

mod browser;
mod commands;
mod editing;
mod enter;
mod grid;
mod keys;
mod navigation;
mod paper;
mod path;
mod pointer;
mod reader;
mod selection;
mod shortcuts;
mod stray;

use self::browser::Wish;
use self::enter::Doubted;
use self::selection::UndoStep;
use self::stray::{Before, Stray};
use super::excerpt::Excerpt;
use super::keys::{Keymap, canonical};
use super::layout::{Colourless, Host};
use super::scene::{Editing, Layer, Page, Scene, Target};
use super::typed_line::TypedLine;
use super::view::{self, Frame, Size, Viewport};
use crate::base::{Command, Guard, Lang};
use crate::state::{Edit, Ending, Place, Refusal, Sheet};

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
    /// The form is folded. Put it away, and give the input to the host's own editor.
    ToHost,
    Finish(Ending),
}

pub struct Screen {
    scene: Scene,
    viewport: Viewport,
    /// The question was opened from the review, and leads back to it.
    from_review: bool,
    text_before_edit: String,
    /// What takes back each change to a selection, oldest first.
    undo: Vec<UndoStep>,
    /// The option that a row was last given.
    last_option: Option<usize>,
    guard: Guard,
    doubted: Option<Doubted>,
    line: TypedLine<Before>,
    stray: Option<Stray>,
    /// The user was typing as the form came, and has not paused since.
    is_overrun: bool,
    /// The user's words matched no option, and they have not gone to one since.
    is_unaimed: bool,
    /// The host has an editor of its own, for what is typed while the form is folded.
    has_host_editor: bool,
    /// The time-out's length, until the form is first shown.
    timeout_ms: Option<u64>,
    browser: Wish,
    is_next_frame_plain: bool,
}

impl Screen {
    pub fn new(sheet: Sheet, options: ScreenOptions) -> Self {
        let mut choices = sheet.form().questions.iter().flat_map(|question| &question.choices);
        let has_papers = (0..sheet.form().questions.len()).any(|question| sheet.paper(question).is_some());
        let has_previews = has_papers || choices.any(|choice| choice.preview.is_some());
        let scene = Scene {
            sheet,
            has_previews,
            line: 0,
            is_on_paper: false,
            anchor: None,
            news: None,
            search: None,
            is_text_selected: false,
            split_words: None,
            lang: options.lang,
            keymap: options.keymap,
            full_screen: options.fills_terminal,
            page: Page::Question(0),
            cursor: 0,
            editing: None,
            has_left_editor: false,
            excerpt: Excerpt::default(),
            filter: None,
            layer: Layer::Form,
            notice: None,
            warning: None,
            asker: None,
            stays_waiting: false,
            has_browser: false,
            has_pictures: false,
            address: Vec::new(),
            deadline: None,
        };
        let mut screen = Self {
            scene,
            viewport: Viewport::default(),
            from_review: false,
            text_before_edit: String::new(),
            undo: Vec::new(),
            last_option: None,
            guard: Guard::default(),
            doubted: None,
            line: TypedLine::default(),
            stray: None,
            is_overrun: false,
            is_unaimed: false,
            has_host_editor: false,
            timeout_ms: options.timeout_ms,
            browser: Wish::None,
            is_next_frame_plain: false,
        };
        screen.go_to(Page::Question(0));
        if let Some(place) = options.place {
            screen.return_to(place);
        } else if screen.scene.sheet.form().flow.search_first {
            screen.open_filter();
        }
        screen
    }

    pub fn sheet(&self) -> &Sheet {
        &self.scene.sheet
    }

    pub fn place(&self) -> Place {
        self.scene.place()
    }

    pub fn editor(&self) -> Option<Editing<'_>> {
        self.scene.editor()
    }

    pub fn view(&mut self, size: Size, now: u64, host: &dyn Host) -> Frame {
        if !std::mem::take(&mut self.is_next_frame_plain) {
            return view::draw(&self.scene, &mut self.viewport, size, now, host);
        }
        let frame = view::draw(&self.scene, &mut self.viewport, size, now, &Colourless(host));
        self.restyle();
        frame
    }

    /// A highlighter's first use can take longer than all the rest of a frame. The host then draws a second at once.
    #[doc(hidden)]
    pub fn draw_first_without_colour(&mut self) {
        self.is_next_frame_plain = true;
    }

    /// Does a little of what a later key would have to.
    #[doc(hidden)]
    pub fn prepare(&mut self, host: &dyn Host) {
        self.viewport.documents.prepare_one(host);
    }

    #[doc(hidden)]
    pub fn can_prepare(&self) -> bool {
        self.viewport.documents.has_unprepared()
    }

    /// Forgets highlighted code, for when the host's colours have changed.
    pub fn restyle(&mut self) {
        self.viewport.forget_documents();
    }

    /// Takes an edit that was made somewhere else. It shows that somebody is there, so it ends the time-out.
    #[doc(hidden)]
    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        let place = self.place();
        self.scene.sheet.edit(edit)?;
        (self.doubted, self.timeout_ms, self.scene.deadline) = (None, None, None);
        // The commands of a line cannot be taken back past this edit, but its text stays as stray as it was.
        let (stray, filter) = (self.stray.take(), self.scene.filter.take().filter(|_| place.editing.is_none()));
        let is_filtering = self.scene.editing == Some(Target::Filter);
        self.line.forget_commands();
        self.scene.split_words = None;
        let was_selected = self.scene.is_text_selected;
        self.go_to(Page::Question(0));
        self.return_to(place);
        self.scene.is_text_selected &= was_selected;
        if let (true, Some(filter)) = (is_filtering && self.place().question == place.question, filter) {
            self.open_filter();
            self.filter_by(filter.query());
        }
        self.stray = stray.filter(|stray| self.scene.editing == Some(stray.target));
        Ok(())
    }

    /// All of the open editor's text, of which [`Self::editor`] may give only a part.
    #[doc(hidden)]
    pub fn whole_text(&self) -> &str {
        match self.scene.editing {
            Some(Target::Slot(slot)) => self.scene.sheet.text(slot),
            _ => self.editor().map_or("", |editing| editing.text),
        }
    }

    /// Takes what an external editor has saved. Such editors add a mark at the start and a line break at the end.
    #[doc(hidden)]
    pub fn set_whole_text(&mut self, saved: &str) {
        let text = saved.trim_start_matches('\u{feff}');
        let text = if self.whole_text().ends_with('\n') { text } else { text.trim_end_matches(['\r', '\n']) };
        self.scene.excerpt = Excerpt::default();
        self.set_text(text);
        self.scene.excerpt = Excerpt::last(self.whole_text());
    }

    /// Says that the host has an editor of its own, which is to get what is typed while the form is folded.
    pub fn fold_over_host_editor(&mut self) {
        self.has_host_editor = true;
    }

    /// The keys that unfold the form, other than Enter.
    pub fn fold_keys(&self) -> Vec<String> {
        self.scene.keymap.keys(Command::Fold).filter(|key| key.chars().count() > 1).map(str::to_owned).collect()
    }

    /// For a terminal that reports it: a key was let go.
    #[doc(hidden)]
    pub fn released(&mut self, key: &str) {
        if self.is_enter(key) {
            self.guard.enter_released();
        }
    }

    /// For a terminal that reports it: whether the repeat of a held key is to be handled like a press.
    #[doc(hidden)]
    pub fn takes_repeat(&self, key: &str) -> bool {
        !self.is_enter(key)
    }

    /// Shows a warning in the status line until it is taken away.
    #[doc(hidden)]
    pub fn warn(&mut self, warning: Option<String>) {
        self.scene.warning = warning;
    }

    /// When the user last pressed a key here.
    pub fn last_key_at(&self) -> Option<u64> {
        self.guard.last_key()
    }

    /// Shows a notice in the status line until the next key.
    #[doc(hidden)]
    pub fn tell(&mut self, notice: String) {
        self.scene.notice = Some(notice);
    }

    /// For a form that is shown away from its asker. Call it before the first frame.
    #[doc(hidden)]
    pub fn introduce(&mut self, asker: Option<String>, stays_waiting: bool) {
        (self.scene.asker, self.scene.stays_waiting) = (asker, stays_waiting);
    }

    /// When the form next needs [`Input::Tick`] and a new frame. `None` while it only waits for the user.
    pub fn wake_at(&self, now: u64) -> Option<u64> {
        let final_at = self.doubted.as_ref().and_then(|doubted| doubted.ending).map(|(_, at)| at);
        final_at
            .or(self.browser.due_at())
            .or(self.scene.time_left(now).map(|left| now + left - left.saturating_sub(1) / 1000 * 1000))
    }

    /// `now` is in milliseconds, on any clock that does not go back.
    pub fn handle(&mut self, input: Input<'_>, now: u64, host: &dyn Host) -> Effect {
        if matches!(input, Input::Key(_) | Input::Paste | Input::Click { .. } | Input::Wheel { .. }) {
            (self.timeout_ms, self.scene.deadline, self.scene.news) = (None, None, None);
        }
        if matches!(input, Input::Paste | Input::Click { .. }) {
            (self.doubted, self.is_overrun, self.is_unaimed, self.scene.split_words) = (None, false, false, None);
            self.guard.aimed();
        }
        if !matches!(input, Input::Key(_)) {
            self.viewport.forget_rows();
        }
        match input {
            Input::Key(name) => {
                let follows_browser = std::mem::replace(&mut self.browser, Wish::None).due_at().is_some();
                let effect = self.key(&canonical(name).unwrap_or_default(), follows_browser, now, host);
                self.show_split_words();
                self.browser.pass_time(now);
                return effect;
            }
            Input::Paste => return self.paste(),
            Input::Click { x, y } if self.guard.accepts_click(now) => {
                self.line = TypedLine::default();
                self.click(x, y);
            }
            Input::Click { .. } => {}
            Input::Wheel { x, y, lines } => return self.wheel(x, y, lines),
            Input::Text(text) => self.set_text(text),
            Input::Focus(focused) => self.guard.focus(focused, now),
            Input::Shown => {
                self.guard.shown(now);
                if let Some(length) = self.timeout_ms.take() {
                    self.scene.deadline = Some(now.saturating_add(length));
                }
            }
            Input::Tick => {
                self.browser.pass_time(now);
                let timed_out = (self.scene.time_left(now) == Some(0)).then_some(Ending::TimedOut);
                return self.final_ending(now).or(timed_out).map_or(Effect::None, Effect::Finish);
            }
        }
        Effect::None
    }
}
