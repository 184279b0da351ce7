//! A session as Pi sees it: input in, and frames, editors, records and events out.

use askform_contracts::drafts::{Log, Record};
use askform_contracts::internal::{self, Closing, Entry, InboxMenu, Session, images_in, questions_of};
use askform_contracts::settings::{Menu, Models, Settings};
use askform_contracts::{Rejection, Status, file};
use askform_form::{Command, Dialogue, Effect, Ending, Input, Line, Prompt, Role, Room, Screen, Size, paint};
use serde_json::{Value, json};

use crate::editor::PiEditor;
use crate::host::Pi;
use crate::wire::{
    Closed, Exit, HostEffect, PaintedFrame, PiEvent, PlainPrompt, Presenter, TimedInput, Update, UserInput, View,
};

/// A form that is askform's own question.
pub(crate) enum OwnMenu {
    Settings(Menu, Models),
    Inbox(Box<InboxMenu>),
}

pub(crate) struct OpenForm {
    session: Session,
    menu: Option<OwnMenu>,
    /// Set once other extensions have been told of the form.
    announced_as: Option<String>,
    /// What the extension holds, so that a trap costs nothing.
    mirror: Option<Log>,
    editor: PiEditor,
    last_frame: Vec<Line>,
    /// Set once the user or a program has ended it.
    closed: Option<internal::Closed>,
}

impl OpenForm {
    pub(crate) fn new(session: Session, menu: Option<OwnMenu>) -> Self {
        let editor = PiEditor::default();
        Self { session, menu, announced_as: None, mirror: None, editor, last_frame: Vec::new(), closed: None }
    }

    pub(crate) fn show(&mut self, presenter: Presenter, settings: &Settings) -> Update {
        // A form that comes back after it was put away gets new editors from Pi, which are empty.
        self.editor = PiEditor::default();
        match presenter {
            Presenter::Screen(host_keys) => {
                let host_keys: Vec<_> =
                    host_keys.into_iter().filter_map(|(name, keys)| Some((Command::from_name(&name)?, keys))).collect();
                self.session.show_screen(settings, &host_keys);
                self.session.screen().into_iter().for_each(Screen::fold_over_host_editor);
            }
            Presenter::Dialogue(Some(terminal)) => self.session.show_dialogue(room_in(terminal)),
            // An RPC client draws its own input.
            Presenter::Dialogue(None) => self.session.show_dialogue(Room { can_mask: false, ..Room::default() }),
        }
        self.update(Effect::None, Vec::new(), 0)
    }

    /// The events that tell other extensions of the form. Menus are askform's own business.
    pub(crate) fn announce(&mut self, id: String) -> Vec<PiEvent> {
        if self.menu.is_some() {
            return Vec::new();
        }
        let data = json!({ "formId": id, "questions": questions_of(self.session.sheet()) });
        self.announced_as = Some(id);
        self.legacy_events(true).chain([event(("askform:opened", data))]).collect()
    }

    fn legacy_events(&self, opening: bool) -> impl Iterator<Item = PiEvent> + use<> {
        self.session.tool().legacy_events(self.session.sheet().form(), opening).into_iter().map(event)
    }

    /// True if there is more to prepare.
    pub(crate) fn prepare(&mut self, pi: &Pi) -> bool {
        self.session.screen().is_some_and(|screen| {
            screen.prepare(pi);
            screen.can_prepare()
        })
    }

    pub(crate) fn restyle(&mut self) {
        self.last_frame.clear();
        if let Some(screen) = self.session.screen() {
            screen.restyle();
        }
    }

    pub(crate) fn input(&mut self, TimedInput { form, input, now, size }: TimedInput, pi: &Pi) -> Update {
        let view = size.map(|(columns, rows)| View { form, columns, rows, now });
        let (now, session) = (u64::from(now), &mut self.session);
        let (mut effect, mut records, mut reply_in) = (Effect::None, Vec::new(), None);
        let is_save = matches!(input, UserInput::Save | UserInput::Share(_));
        match input {
            UserInput::Tick => {
                effect = session.tick(now, pi).map_or(Effect::None, Effect::Finish);
                records = session.save_if_due(now);
            }
            UserInput::Save => records = session.save(),
            UserInput::Share(origin) => {
                session.share(origin);
            }
            UserInput::Address(lines) => {
                session.screen().into_iter().for_each(|screen| screen.show_address(lines.clone()));
            }
            UserInput::Paste(text) if session.paste(&text) => {}
            UserInput::NotSaved(reason) => session.journal_failed(&reason),
            UserInput::Refresh => effect = session.look(now).map_or(Effect::None, Effect::Finish),
            input => {
                if let Some(screen) = session.screen() {
                    effect = screen_input(screen, &mut self.editor, input, now, pi);
                } else if let Some(dialogue) = session.dialogue() {
                    effect = dialogue_input(dialogue, input, now);
                    reply_in = dialogue.reply_delay().and_then(|delay| delay.try_into().ok());
                }
            }
        }
        let (folder, id) = session.entry().filter(|_| is_save).map(|entry| (entry.folder(), entry.id.clone())).unzip();
        let mut update = Update { reply_in, folder, id, ..self.update(effect, records, now) };
        // An editor has a part in the frame, and is laid out only when Pi draws.
        if update.editor.is_none() && self.closed.is_none() {
            update.frame = view.map(|view| self.view(&view, pi));
        }
        update
    }

    fn update(&mut self, effect: Effect, records: Vec<Record>, now: u64) -> Update {
        let effect = match effect {
            Effect::Finish(ending) if self.end(Closing::Ended(ending)).is_err() => Effect::None,
            effect => effect,
        };
        let (sheet, place) = self.session.snapshot();
        let mirror = match &mut self.mirror {
            Some(log) => log.write(sheet, place, None),
            None => Some(self.mirror.insert(Log::new(String::new(), sheet)).write_whole(sheet, place, None)),
        };
        let wants_browser = self.session.screen().is_some_and(Screen::wants_browser);
        let screen = self.session.screen().map(|screen| &*screen);
        Update {
            effect: match effect {
                Effect::None if wants_browser => HostEffect::Browser,
                Effect::None => HostEffect::None,
                Effect::Ignored => HostEffect::Ignored,
                Effect::ToEditor => HostEffect::ToEditor,
                Effect::ExternalEditor => HostEffect::ExternalEditor(screen.map_or("", Screen::whole_text).to_owned()),
                Effect::ToHost => HostEffect::ToPi(screen.map(Screen::fold_keys).unwrap_or_default()),
                Effect::Finish(_) => HostEffect::Finish,
            },
            editor: self.editor.follow(screen.and_then(Screen::editor)),
            mirror,
            records,
            frame: None,
            wake_in: self.session.wake_at(now).and_then(|at| at.saturating_sub(now).try_into().ok()),
            reply_in: None,
            folder: None,
            id: None,
        }
    }

    pub(crate) fn view(&mut self, view: &View, pi: &Pi) -> PaintedFrame {
        let screen = self.session.screen().expect("only a screen is drawn");
        let frame = screen.view(Size { columns: view.columns, rows: view.rows }, view.now.into(), pi);
        let can_prepare = screen.can_prepare();
        // An editor's line can change while its span stays the same.
        let is_unchanged = |y: usize, line: &Line| {
            self.last_frame.get(y) == Some(line)
                && !line.spans().iter().any(|span| matches!(span.style.role, Role::Editor(_)))
        };
        let lines =
            frame.lines.iter().enumerate().map(|(y, line)| (!is_unchanged(y, line)).then(|| paint(line, pi))).collect();
        self.last_frame = frame.lines;
        PaintedFrame { lines, pages: frame.pages, can_prepare }
    }

    pub(crate) fn prompt(&mut self, now: u64) -> PlainPrompt {
        let next = self.session.prompt(now).expect("only a dialogue has prompts");
        let (timeout, is_secret) = (next.timeout_ms.and_then(|ms| ms.try_into().ok()), next.is_secret);
        match next.prompt {
            Prompt::Select { title, options } => {
                PlainPrompt { title, options: Some(options), placeholder: String::new(), timeout, is_secret }
            }
            Prompt::Input { title, placeholder } => {
                PlainPrompt { title, options: None, placeholder, timeout, is_secret }
            }
        }
    }

    pub(crate) fn answer(&mut self, json: &str) -> Result<(), String> {
        let answers = file::parse(json.as_bytes()).map_err(|fault| format!("answers: {fault}."))?;
        self.end(self.session.answer(&answers)?)
    }

    pub(crate) fn take_saved(&mut self, bytes: &[u8], path: &str) -> Result<(), String> {
        self.session.take_saved(bytes, path)
    }

    /// An answer that cannot be sent leaves the form open.
    fn end(&mut self, closing: Closing) -> Result<(), String> {
        let is_answer = matches!(closing, Closing::Ended(Ending::Submitted | Ending::Chat(_)) | Closing::Answered(_));
        self.closed = Some(if is_answer { self.session.send(closing)? } else { self.session.close_or_leave(closing) });
        Ok(())
    }

    pub(crate) fn entry(&self) -> Option<&Entry> {
        self.session.entry()
    }

    pub(crate) fn close(mut self, exit: Exit) -> Closed {
        let legacy = self.legacy_events(false);
        let closed = self.closed.take().unwrap_or_else(|| {
            self.session.close_or_leave(match exit {
                Exit::Finished | Exit::Aborted => Closing::Ended(Ending::Aborted),
                Exit::NoUi => Closing::Failed(Rejection::no_ui()),
                Exit::Crashed(reason) => Closing::Failed(Rejection::crashed(&reason)),
            })
        });
        let (sheet, mut step, mut pick) = (&closed.answers, None, None);
        match self.menu.filter(|_| closed.reply.status == Status::Submitted) {
            Some(OwnMenu::Settings(menu, models)) => {
                step = menu.step(sheet.form(), &sheet.outcome(Ending::Submitted).answers[0], &models);
            }
            Some(OwnMenu::Inbox(menu)) => pick = menu.picked(sheet).cloned(),
            None => {}
        }
        let ended =
            self.announced_as.map(|id| ("askform:closed", json!({ "formId": id, "status": closed.reply.status })));
        let events = ended.map(|ended| legacy.chain([event(ended)]).collect()).unwrap_or_default();
        Closed {
            images: images_in(&closed.reply.details),
            reply: closed.reply,
            step,
            pick,
            records: closed.records,
            events,
            notice: closed.notice,
        }
    }
}

fn event((name, data): (&str, Value)) -> PiEvent {
    PiEvent { name: name.into(), data }
}

fn screen_input(screen: &mut Screen, editor: &mut PiEditor, input: UserInput, now: u64, pi: &Pi) -> Effect {
    let text;
    let input = match input {
        UserInput::Repeat(ref name) if !screen.takes_repeat(name) => return Effect::None,
        UserInput::Key(ref name) | UserInput::Repeat(ref name) => Input::Key(name),
        UserInput::Release(name) => {
            screen.released(&name);
            return Effect::None;
        }
        UserInput::Paste(_) => Input::Paste,
        UserInput::Text(edited) => {
            text = editor.read(screen.editor().map_or("", |editing| editing.text), &edited);
            Input::Text(&text)
        }
        UserInput::Click { x, y } => Input::Click { x, y },
        UserInput::Wheel { x, y, lines } => Input::Wheel { x, y, lines },
        UserInput::Shown => Input::Shown,
        UserInput::Focus(focused) => Input::Focus(focused),
        _ => return Effect::Ignored,
    };
    screen.handle(input, now, pi)
}

fn dialogue_input(dialogue: &mut Dialogue, input: UserInput, now: u64) -> Effect {
    match input {
        UserInput::Reply(reply) => dialogue.reply(reply.as_deref()).map_or(Effect::None, Effect::Finish),
        // The key is Pi's dialog's to handle, unless it is an accident.
        UserInput::Key(key) if !dialogue.accepts_key(key == "enter", now) => Effect::None,
        UserInput::Repeat(key) if key == "enter" => Effect::None,
        UserInput::Key(key) | UserInput::Repeat(key) if key != "enter" => {
            match &*key {
                "space" => dialogue.saw_text(" "),
                _ if key.chars().count() == 1 => dialogue.saw_text(&key),
                _ => dialogue.saw_other_key(key == "backspace"),
            }
            Effect::Ignored
        }
        UserInput::Paste(text) => {
            dialogue.accepts_key(false, now);
            dialogue.saw_text(&text);
            Effect::Ignored
        }
        UserInput::Elsewhere => {
            dialogue.point_elsewhere();
            Effect::None
        }
        UserInput::Typing(text) => {
            dialogue.typing(&text);
            Effect::None
        }
        _ => Effect::Ignored,
    }
}

/// Pi's dialogs do not scroll. Their frame and the rows that are not choices take about this many lines.
fn room_in((columns, rows): (usize, usize)) -> Room {
    let free = rows.saturating_sub(20);
    Room { choices: free / 2, title_lines: free - free / 2, columns: columns.saturating_sub(4), can_mask: true }
}
