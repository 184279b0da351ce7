//! A session as Pi sees it: input in, and frames, editors, records and events out.

use askform_core::{Command, Ending, Lang};
use askform_session::settings::{Menu, Models, Settings};
use askform_session::{Closing, DraftLog, Entry, InboxMenu, Record, Session};
use askform_tools::{Rejection, Status, images_in, json_file, open_questions};
use askform_tui::{ActiveScreen, Effect, Line, Prompt, Prompts, Role, Room, Screen, ScreenOptions, Size, paint_onto};
use serde_json::{Value, json};

use crate::editor::PiEditor;
use crate::host::Pi;
use crate::input::{to_prompts, to_screen};
use crate::wire::{
    Closed, Exit, HostEffect, PaintedFrame, PiEvent, PlainPrompt, Presenter, TimedInput, Update, UserInput, View,
};

const CHANGED: char = '+';

/// A form that is askform's own question.
pub(crate) enum OwnMenu {
    Settings(Menu, Models),
    Inbox(Box<InboxMenu>),
}

enum ShownBy {
    /// It waits its turn.
    Nothing,
    Screen(Box<Screen>),
    Prompts(Box<Prompts>),
}

pub(crate) struct PiForm {
    session: Box<dyn Session>,
    shown_by: ShownBy,
    lang: Lang,
    menu: Option<OwnMenu>,
    /// Set once other extensions have been told of the form.
    announced_as: Option<String>,
    /// What the extension holds, so that a trap costs nothing.
    mirror: Option<DraftLog>,
    editor: PiEditor,
    last_frame: Vec<Line>,
    /// Kept only so that a frame needs no new string.
    painted: String,
    /// Set once the user or a program has ended it.
    closed: Option<askform_session::Closed>,
}

impl PiForm {
    pub(crate) fn new(session: Box<dyn Session>, menu: Option<OwnMenu>, lang: Lang) -> Self {
        let (announced_as, mirror, editor, last_frame, painted, closed) = Default::default();
        Self {
            session,
            shown_by: ShownBy::Nothing,
            lang,
            menu,
            announced_as,
            mirror,
            editor,
            last_frame,
            painted,
            closed,
        }
    }

    pub(crate) fn show(&mut self, presenter: Presenter, settings: &Settings) -> Update {
        // A form that comes back after it was put away gets new editors from Pi, which are empty.
        self.editor = PiEditor::default();
        let (mut showing, draft) = (self.session.showing(), self.session.draft());
        // Somebody is there if the form has been used before.
        showing.timeout_ms.take_if(|_| draft.last_key_at.is_some());
        self.shown_by = match presenter {
            Presenter::Screen(host_keys) => {
                let host_keys: Vec<_> =
                    host_keys.into_iter().filter_map(|(name, keys)| Some((Command::from_name(&name)?, keys))).collect();
                let (keymap, fills_terminal) = (settings.keymap(draft.sheet.form(), &host_keys), settings.full_screen);
                let options = ScreenOptions { lang: self.lang, keymap, fills_terminal, has_host_editor: true, showing };
                ShownBy::Screen(Box::new(Screen::new(draft, options)))
            }
            Presenter::Prompts(terminal) => {
                // An RPC client draws its own input.
                let room = terminal.map_or(Room { can_mask: false, ..Room::default() }, room_in);
                ShownBy::Prompts(Box::new(Prompts::new(draft, self.lang, room, showing)))
            }
        };
        self.update(Effect::None, Vec::new(), 0)
    }

    fn screen(&mut self) -> Option<ActiveScreen<'_>> {
        if let ShownBy::Screen(screen) = &mut self.shown_by { Some(screen.on(self.session.draft())) } else { None }
    }

    /// The events that tell other extensions of the form. Menus are askform's own business.
    pub(crate) fn announce(&mut self, id: String) -> Vec<PiEvent> {
        if self.menu.is_some() {
            return Vec::new();
        }
        let data = json!({ "formId": id, "questions": open_questions(self.session.form().sheet().form()) });
        self.announced_as = Some(id);
        self.replaced_events(true).chain([event(("askform:opened", data))]).collect()
    }

    fn replaced_events(&self, opening: bool) -> impl Iterator<Item = PiEvent> + use<> {
        self.session.form().tool().replaced_events(self.session.form().sheet().form(), opening).into_iter().map(event)
    }

    /// True if there is more to prepare.
    pub(crate) fn prepare(&mut self, pi: &Pi) -> bool {
        if let ShownBy::Screen(screen) = &mut self.shown_by { screen.prepare(pi) } else { false }
    }

    pub(crate) fn restyle(&mut self) {
        self.last_frame.clear();
        if let ShownBy::Screen(screen) = &mut self.shown_by {
            screen.restyle();
        }
    }

    pub(crate) fn input(&mut self, TimedInput { form, input, now, size }: TimedInput, pi: &Pi) -> Update {
        let view = size.map(|(columns, rows)| View { form, columns, rows, now });
        let (now, session) = (u64::from(now), &mut self.session);
        let (mut effect, mut records, mut reply_in) = (Effect::None, Vec::new(), None);
        let (is_save, is_tick) =
            (matches!(input, UserInput::Save | UserInput::Share(_)), matches!(input, UserInput::Tick));
        let mut is_over = is_tick && session.form().is_over(now);
        match (input, &mut self.shown_by) {
            (UserInput::Save, _) => records = session.save(),
            (UserInput::Share(origin), _) => drop(session.share(origin)),
            (UserInput::NotSaved(reason), _) => session.journal_failed(&reason),
            (UserInput::Refresh, _) => is_over = session.form_mut().look(now),
            (UserInput::Paste(text), ShownBy::Screen(_)) if session.form_mut().paste_images(&text) => {}
            (input, ShownBy::Screen(screen)) => {
                effect = to_screen(&mut screen.on(session.draft()), &mut self.editor, input, now, pi);
            }
            (UserInput::Tick, ShownBy::Prompts(prompts)) => {
                if prompts.on(session.draft()).has_timed_out(now) {
                    effect = Effect::Finish(Ending::TimedOut);
                }
            }
            (input, ShownBy::Prompts(prompts)) => {
                let mut prompts = prompts.on(session.draft());
                effect = to_prompts(&mut prompts, input, now);
                reply_in = prompts.reply_delay().and_then(|delay| delay.try_into().ok());
            }
            (_, ShownBy::Nothing) => {}
        }
        if is_tick {
            records = session.save_if_due(now);
        }
        let (folder, id) = self.entry().filter(|_| is_save).map(|entry| (entry.folder(), entry.id.clone())).unzip();
        if is_over {
            self.closed = self.session.finish(Closing::Elsewhere).ok();
        }
        let mut update = Update { reply_in, folder, id, ..self.update(effect, records, now) };
        // An editor has a part in the frame, and is laid out only when Pi draws.
        if update.editor.is_none() && self.closed.is_none() {
            update.frame = view.map(|view| self.view(&view, pi));
        }
        update
    }

    fn update(&mut self, effect: Effect, records: Vec<Record>, now: u64) -> Update {
        if let (Effect::Finish(ending), None) = (effect, &self.closed) {
            // An answer that cannot be sent leaves the form open.
            self.closed = self.session.finish(Closing::Ended(ending)).ok();
        }
        let (mut screen, presenter_at) = match &mut self.shown_by {
            ShownBy::Screen(screen) => (Some(screen.on(self.session.draft())), None),
            ShownBy::Prompts(prompts) => (None, prompts.deadline()),
            ShownBy::Nothing => (None, None),
        };
        let wants_browser = screen.as_mut().is_some_and(ActiveScreen::wants_browser);
        let effect = match (effect, &screen) {
            _ if self.closed.is_some() => HostEffect::Finish,
            (Effect::None, _) if wants_browser => HostEffect::Browser,
            (Effect::Ignored, _) => HostEffect::Ignored,
            (Effect::ToEditor, _) => HostEffect::ToEditor,
            (Effect::ExternalEditor, Some(screen)) => HostEffect::ExternalEditor(screen.whole_text().to_owned()),
            (Effect::ToHost, Some(screen)) => HostEffect::ToPi(screen.fold_keys()),
            _ => HostEffect::None,
        };
        let editor = self.editor.follow(screen.as_ref().and_then(ActiveScreen::editor));
        let presenter_at = screen.as_ref().and_then(|screen| screen.wake_at(now)).or(presenter_at);
        drop(screen);
        let wake_at = self.session.wake_at(now).into_iter().chain(presenter_at).min();
        let draft = self.session.draft();
        let (sheet, place) = (&draft.sheet, draft.place_or_start());
        let mirror = match &mut self.mirror {
            Some(log) => log.write(sheet, place, None),
            None => Some(self.mirror.insert(DraftLog::new(String::new(), sheet)).write_whole(sheet, place, None)),
        };
        let mirror = mirror.map(|record| serde_json::to_string(&record).expect("a record is plain data"));
        let wake_in = wake_at.and_then(|at| at.saturating_sub(now).try_into().ok());
        Update { effect, editor, mirror, records, frame: None, wake_in, reply_in: None, folder: None, id: None }
    }

    pub(crate) fn view(&mut self, view: &View, pi: &Pi) -> PaintedFrame {
        let ShownBy::Screen(screen) = &mut self.shown_by else { panic!("only a screen is drawn") };
        let frame =
            screen.on(self.session.draft()).view(Size { columns: view.columns, rows: view.rows }, view.now.into(), pi);
        let can_prepare = screen.can_prepare();
        // An editor's line can change while its span stays the same.
        let is_unchanged = |y: usize, line: &Line| {
            self.last_frame.get(y) == Some(line) && !line.spans().any(|span| matches!(span.style.role, Role::Editor(_)))
        };
        self.painted.clear();
        for (y, line) in frame.lines.iter().enumerate() {
            if !is_unchanged(y, line) {
                // A blank line must not pass for one that has not changed.
                self.painted.push(CHANGED);
                paint_onto(&mut self.painted, line, pi);
            }
            self.painted.push('\n');
        }
        pi.imports.draw(&self.painted);
        self.last_frame = frame.lines;
        PaintedFrame { pages: frame.pages, can_prepare }
    }

    pub(crate) fn prompt(&mut self, now: u64) -> PlainPrompt {
        let ShownBy::Prompts(prompts) = &mut self.shown_by else { panic!("only prompts have a next one") };
        let mut active = prompts.on(self.session.draft());
        let (prompt, is_secret) = (active.prompt(now), active.is_secret());
        drop(active);
        let timeout = prompts.deadline().and_then(|at| at.saturating_sub(now).try_into().ok());
        match prompt {
            Prompt::Select { title, options } => {
                PlainPrompt { title, options: Some(options), placeholder: String::new(), timeout, is_secret }
            }
            Prompt::Input { title, placeholder } => {
                PlainPrompt { title, options: None, placeholder, timeout, is_secret }
            }
        }
    }

    /// An error is for the program that has answered.
    pub(crate) fn answer(&mut self, json: &str) -> Result<(), Box<dyn std::error::Error>> {
        let answers = json_file::parse(json.as_bytes()).map_err(|error| format!("answers: {error}."))?;
        self.closed = Some(self.session.finish(self.session.form().answer(&answers)?)?);
        Ok(())
    }

    /// Gives the notice, if the file cannot be read.
    pub(crate) fn take_saved(&mut self, bytes: &[u8], path: &str) -> Option<String> {
        self.screen()?.take_saved(bytes, path)
    }

    pub(crate) fn entry(&self) -> Option<&Entry> {
        self.session.form().entry()
    }

    pub(crate) fn close(mut self, exit: Exit) -> Closed {
        let legacy = self.replaced_events(false);
        let closed = self.closed.take().unwrap_or_else(|| {
            let closing = match exit {
                Exit::Finished | Exit::Aborted => Closing::Ended(Ending::Aborted),
                Exit::NoUi => Closing::Failed(Rejection::no_ui()),
                Exit::Crashed(reason) => Closing::Failed(Rejection::crashed(&reason)),
            };
            self.session.finish(closing).expect("only an answer can fail to be sent")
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

/// Pi's dialogs do not scroll. Their frame and the rows that are not choices take about this many lines.
fn room_in((columns, rows): (usize, usize)) -> Room {
    let free = rows.saturating_sub(20);
    Room { choices: free / 2, title_lines: free - free / 2, columns: columns.saturating_sub(4), can_mask: true }
}
