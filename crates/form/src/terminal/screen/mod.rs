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
mod spill;

use self::browser::Wish;
use self::enter::Doubted;
use self::selection::UndoStep;
use self::spill::{Before, Spill};
use super::excerpt::Excerpt;
use super::keys::{Keymap, canonical};
use super::layout::{Colourless, Host};
use super::scene::{Editing, Layer, Page, Scene, Target};
use super::view::{self, Frame, Size, Viewport};
use super::words::Run;
use crate::base::{Guard, Lang};
use crate::state::{Edit, Ending, Place, Refusal, Sheet};

const TYPING_PAUSE: u64 = 2000;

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
    /// The latest keys that acted as commands, and may yet prove to be the start of words.
    run: Run<Before>,
    spill: Option<Spill>,
    /// The user was typing as the form came, and has not paused since.
    is_overrun: bool,
    /// The last key went into an editor.
    was_typing: bool,
    /// Since when, and for how long, an Enter is taken for a line break in the text before it.
    unread: Option<(u64, u64)>,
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
            is_default_selected: false,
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
            run: Run::default(),
            spill: None,
            is_overrun: false,
            was_typing: false,
            unread: None,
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
        self.run.clear();
        self.go_to(Page::Question(0));
        self.return_to(place);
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

    /// Has an Enter that follows another wait a moment before it ends the form, however long the pause between them.
    /// Without this it waits only after the pauses that are usual before a key repeats.
    #[doc(hidden)]
    pub fn be_wary(&mut self) {
        self.guard = Guard::wary();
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

    /// While the user is in the middle of a text: when their silence will have become a pause.
    #[doc(hidden)]
    pub fn typing_until(&self, now: u64) -> Option<u64> {
        let left = TYPING_PAUSE.checked_sub(self.guard.since_last_key(now)).filter(|&left| left > 0)?;
        self.scene.is_typing().then_some(now + left)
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
            (self.doubted, self.unread, self.is_overrun) = (None, None, false);
            self.run.clear();
        }
        if !matches!(input, Input::Key(_)) {
            self.viewport.forget_rows();
        }
        match input {
            Input::Key(name) => {
                self.browser = Wish::None;
                let effect = self.key(&canonical(name).unwrap_or_default(), now, host);
                self.browser.pass_time(now);
                return effect;
            }
            Input::Paste => return self.paste(),
            Input::Click { x, y } if self.guard.accepts_click(now) => self.click(x, y),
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
