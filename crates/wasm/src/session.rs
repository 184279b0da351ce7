//! The one form that is open, from its call to its reply.

use askform_contracts::drafts::{self, Call, History, Log, Record};
use askform_contracts::settings::{Menu, Models, Settings};
use askform_contracts::{DEMO, Rejection, Reply, Status, Tool, answer_all, file, open_questions};
use askform_form::{
    Command, Dialogue, Effect, Ending, Input, Label, Lang, Line, Place, Prompt, Role, Room, Screen, ScreenOptions,
    Sheet, Size, paint, shorten,
};
use serde_json::{Value, json};

use crate::host::Pi;
use crate::wire::{
    Closed, Closing, HostEffect, Loaded, OpenEditor, Opened, Opening, PaintedFrame, PiEvent, PlainPrompt, Presenter,
    Subject, TimedInput, Update, UserInput, View,
};

const TITLE_LENGTH: usize = 80;

enum Stage {
    Loaded(Sheet),
    Screen(Box<Screen>),
    Dialogue(Box<Dialogue>),
}

pub(crate) struct Session {
    stage: Stage,
    tool: Tool,
    lang: Lang,
    /// The call and its key, for a form whose drafts are stored.
    stored: Option<(Call, String)>,
    menu: Option<(Menu, Models)>,
    /// Set once other extensions have been told of the form.
    form_id: Option<String>,
    /// What the session file holds, and what the extension holds for recovery.
    saved: Log,
    mirrored: Log,
    editor_id: Option<String>,
    last_frame: Vec<Line>,
    /// Until the dialogue's first prompt is shown.
    timeout_ms: Option<u64>,
    ending: Option<Ending>,
    answered_elsewhere: Option<Sheet>,
}

impl Stage {
    fn sheet(&self) -> &Sheet {
        match self {
            Self::Loaded(sheet) => sheet,
            Self::Screen(screen) => screen.sheet(),
            Self::Dialogue(dialogue) => dialogue.sheet(),
        }
    }

    fn place(&self) -> Option<Place> {
        match self {
            Self::Loaded(_) => None,
            Self::Screen(screen) => Some(screen.place()),
            Self::Dialogue(dialogue) => Some(dialogue.place()),
        }
    }
}

impl Session {
    pub(crate) fn load(subject: Subject, settings: &Settings, lang: Lang) -> Result<Self, Box<Reply>> {
        let (form, call, menu) = match subject {
            Subject::Call(call) => (call.form(), Some(call), None),
            Subject::Demo => (Tool::Rich.read(DEMO), None, None),
            Subject::Menu { menu, models } => (Ok(menu.form(settings, lang, &models)), None, Some((menu, models))),
        };
        let tool = call.as_ref().map_or(Tool::Rich, |call| call.tool);
        let sheet = Sheet::new(form.map_err(|rejection| tool.fail(&rejection, None))?);
        let key = drafts::key(tool, sheet.form());
        let log = Log::new(key.clone(), &sheet);
        Ok(Self {
            stage: Stage::Loaded(sheet),
            tool,
            lang,
            timeout_ms: settings.timeout_ms.filter(|_| menu.is_none()),
            stored: call.map(|call| (call, key)),
            menu,
            form_id: None,
            saved: log.clone(),
            mirrored: log,
            editor_id: None,
            last_frame: Vec::new(),
            ending: None,
            answered_elsewhere: None,
        })
    }

    pub(crate) fn describe(&self) -> Loaded {
        let form = self.stage.sheet().form();
        let title = form.title.as_deref().unwrap_or(&form.questions[0].prompt);
        Loaded::Ready {
            key: self.stored.as_ref().map(|(_, key)| key.clone()),
            title: Label::new(&shorten(title, TITLE_LENGTH)).to_string(),
        }
    }

    pub(crate) fn open(&mut self, opening: Opening, settings: &Settings) -> Opened {
        let Stage::Loaded(mut sheet) =
            std::mem::replace(&mut self.stage, Stage::Loaded(Sheet::new(askform_form::Form::default())))
        else {
            panic!("a form opens once");
        };
        let history = History::new(&opening.saved);
        // A form that was submitted is a new question when it is asked again.
        let fresh = history.was_submitted() && !opening.resume;
        let place = if fresh { None } else { history.replay(&mut sheet) };
        self.saved.restart(&sheet);
        // A form that is asked again starts at its first question: the old place may be the chat row, or Submit.
        let place = History::new(&opening.unsaved).replay(&mut sheet).or(place).filter(|_| opening.resume);
        self.mirrored.restart(&sheet);
        self.timeout_ms = self.timeout_ms.filter(|_| !opening.resume);
        self.stage = match opening.presenter {
            Presenter::Screen(host_keys) => {
                let host_keys: Vec<_> =
                    host_keys.into_iter().filter_map(|(name, keys)| Some((Command::from_name(&name)?, keys))).collect();
                let keymap = settings.keymap(sheet.form(), &host_keys);
                let options = ScreenOptions {
                    lang: self.lang,
                    keymap,
                    fills_terminal: settings.full_screen,
                    timeout_ms: self.timeout_ms,
                    place,
                };
                Stage::Screen(Box::new(Screen::new(sheet, options)))
            }
            Presenter::Dialogue(terminal) => Stage::Dialogue(Box::new(Dialogue::new(
                sheet,
                self.lang,
                terminal.map_or_else(Room::default, room_in),
                place,
            ))),
        };
        let record = self.stored.as_ref().map(|(call, _)| self.saved.opening(call, &history, fresh));
        Opened { record, update: self.update(Effect::None, 0) }
    }

    /// The events that tell other extensions of the form. Menus are askform's own business.
    pub(crate) fn announce(&mut self, form_id: String) -> Vec<PiEvent> {
        if self.menu.is_some() {
            return Vec::new();
        }
        let data = json!({ "formId": form_id, "questions": open_questions(self.stage.sheet().form()) });
        self.form_id = Some(form_id);
        self.events("askform:opened", data, true)
    }

    fn events(&self, name: &str, data: Value, opening: bool) -> Vec<PiEvent> {
        let legacy = self.tool.legacy_events(self.stage.sheet().form(), opening);
        legacy.into_iter().chain([(name, data)]).map(|(name, data)| PiEvent { name: name.into(), data }).collect()
    }

    pub(crate) fn restyle(&mut self) {
        self.last_frame.clear();
        if let Stage::Screen(screen) = &mut self.stage {
            screen.restyle();
        }
    }

    pub(crate) fn input(&mut self, TimedInput { input, now, size }: TimedInput, pi: &Pi) -> Update {
        let view = size.map(|(columns, rows)| View { columns, rows, now });
        let now = u64::from(now);
        let effect = match (&mut self.stage, &input) {
            (Stage::Dialogue(dialogue), UserInput::Reply(reply)) => {
                dialogue.reply(reply.as_deref()).map_or(Effect::None, Effect::Finish)
            }
            (Stage::Dialogue(dialogue), UserInput::Key(key)) => {
                // The key is Pi's dialog's to handle, unless it is an accident.
                if dialogue.accepts_key(key == "enter", now) { Effect::Ignored } else { Effect::None }
            }
            (Stage::Dialogue(dialogue), UserInput::Shown) => {
                dialogue.shown(now);
                Effect::None
            }
            (Stage::Screen(screen), _) => {
                screen_input(&input).map_or(Effect::Ignored, |input| screen.handle(input, now, pi))
            }
            _ => Effect::Ignored,
        };
        let update = self.update(effect, now);
        let view = view.filter(|_| update.editor.is_none() && self.ending.is_none());
        Update { frame: view.map(|view| self.view(&view, pi)), ..update }
    }

    fn update(&mut self, effect: Effect, now: u64) -> Update {
        let (editing, wake_at) = match &self.stage {
            Stage::Screen(screen) => (screen.editor(), screen.wake_at(now)),
            Stage::Dialogue(dialogue) => (None, dialogue.reply_delay().map(|delay| now + delay)),
            Stage::Loaded(_) => (None, None),
        };
        let previous = std::mem::replace(&mut self.editor_id, editing.as_ref().map(|editing| editing.id.clone()));
        let sheet = self.stage.sheet();
        let is_new =
            previous != self.editor_id || (effect == Effect::ToEditor && self.mirrored.has_unwritten_answers(sheet));
        Update {
            effect: match effect {
                Effect::None => HostEffect::None,
                Effect::Ignored => HostEffect::Ignored,
                Effect::ToEditor => HostEffect::ToEditor,
                Effect::ExternalEditor => HostEffect::ExternalEditor,
                Effect::Finish(ending) => {
                    self.ending = Some(ending);
                    HostEffect::Finish
                }
            },
            editor: editing.map(|editing| OpenEditor { id: editing.id, text: is_new.then(|| editing.text.to_owned()) }),
            record: self.stage.place().and_then(|place| self.mirrored.write(sheet, place, None)),
            frame: None,
            needs_save: self.stored.is_some() && self.saved.has_unwritten_answers(sheet),
            wake_in: wake_at.and_then(|at| at.saturating_sub(now).try_into().ok()),
        }
    }

    pub(crate) fn view(&mut self, view: &View, pi: &Pi) -> PaintedFrame {
        let Stage::Screen(screen) = &mut self.stage else { panic!("only a screen is drawn") };
        let frame = screen.view(Size { columns: view.columns, rows: view.rows }, view.now.into(), pi);
        // An editor's line can change while its span stays the same.
        let is_unchanged = |y: usize, line: &Line| {
            self.last_frame.get(y) == Some(line)
                && !line.spans().iter().any(|span| matches!(span.style.role, Role::Editor(_)))
        };
        let lines =
            frame.lines.iter().enumerate().map(|(y, line)| (!is_unchanged(y, line)).then(|| paint(line, pi))).collect();
        self.last_frame = frame.lines;
        PaintedFrame { lines, pages: frame.pages }
    }

    pub(crate) fn prompt(&mut self) -> PlainPrompt {
        let Stage::Dialogue(dialogue) = &self.stage else { panic!("only a dialogue has prompts") };
        let (mut title, options, placeholder) = match dialogue.prompt() {
            Prompt::Select { title, options } => (title, Some(options), String::new()),
            Prompt::Input { title, placeholder } => (title, None, placeholder),
        };
        let timeout = self.timeout_ms.take().and_then(|ms| u32::try_from(ms).ok());
        title.extend(timeout.map(|ms| format!("\n{}", self.lang.fill("dialogue.timeout", &[("n", &(ms / 1000))]))));
        PlainPrompt { title, options, placeholder, timeout }
    }

    pub(crate) fn answer(&mut self, json: &str) -> Result<(), String> {
        let answers = file::parse(json.as_bytes())?;
        self.answered_elsewhere = Some(answer_all(self.stage.sheet().form(), &answers)?);
        self.ending = Some(Ending::Submitted);
        Ok(())
    }

    pub(crate) fn save(&mut self, status: Option<Status>) -> Option<Record> {
        let place = self.stage.place().filter(|_| self.stored.is_some())?;
        self.saved.write(self.stage.sheet(), place, status)
    }

    pub(crate) fn close(mut self, closing: Closing) -> Closed {
        let sheet = self.answered_elsewhere.as_ref().unwrap_or(self.stage.sheet());
        let reply = match closing {
            Closing::Finished => self.tool.reply(sheet, self.ending.unwrap_or(Ending::Aborted)),
            Closing::Aborted => self.tool.reply(sheet, Ending::Aborted),
            Closing::TimedOut => self.tool.reply(sheet, Ending::TimedOut),
            Closing::NoUi => self.tool.fail(&Rejection::no_ui(), Some(sheet)),
            Closing::Crashed(reason) => self.tool.fail(&Rejection::crashed(&reason), Some(sheet)),
        };
        let step = self.menu.as_ref().filter(|_| reply.status == Status::Submitted);
        let step = step
            .and_then(|(menu, models)| menu.step(sheet.form(), &sheet.outcome(Ending::Submitted).answers[0], models));
        let closed = self.form_id.as_ref().map(|id| json!({ "formId": id, "status": reply.status }));
        let events = closed.map(|data| self.events("askform:closed", data, false)).unwrap_or_default();
        Closed { record: self.save(Some(reply.status)), reply, step, events }
    }
}

fn screen_input(input: &UserInput) -> Option<Input<'_>> {
    Some(match *input {
        UserInput::Key(ref name) => Input::Key(name),
        UserInput::Paste => Input::Paste,
        UserInput::Text(ref text) => Input::Text(text),
        UserInput::Click { x, y } => Input::Click { x, y },
        UserInput::Wheel { x, y, lines } => Input::Wheel { x, y, lines },
        UserInput::Shown => Input::Shown,
        UserInput::Focus(focused) => Input::Focus(focused),
        UserInput::Tick => Input::Tick,
        UserInput::Reply(_) => return None,
    })
}

/// Pi's dialogs do not scroll. Their frame and the rows that are not choices take about this many lines.
fn room_in((columns, rows): (usize, usize)) -> Room {
    let free = rows.saturating_sub(18);
    Room { choices: free / 2, title_lines: free - free / 2, columns: columns.saturating_sub(4) }
}
