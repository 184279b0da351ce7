//! Runs the engine's [`Screen`] on the terminal: events in, frames out.

mod colors;
mod diagram;
mod editor;
mod external;
mod highlight;
mod host;
mod layout;

use std::io;

use askform_core::Ending;
use askform_session::{Closing, Session, Waiting};
use askform_tui::{ActiveScreen, Effect, Input, Screen, ScreenOptions};
use termina::Event;
use termina::escape::csi::{Csi, Cursor};
use termina::event::{KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};

pub(super) use self::editor::Editor;
pub(crate) use self::host::TerminalHost;
use super::clock::Clock;
use crate::config::{Config, origin};
use crate::surface::web;
use crate::terminal::{Canvas, Decoder, Terminal, Wake, key_name, typed_character};

const WHEEL_LINES: isize = 3;

struct Display<'a, 'b> {
    terminal: &'a mut Terminal,
    session: &'a mut dyn Session,
    screen: Screen,
    config: &'a Config,
    host: TerminalHost,
    canvas: Canvas,
    clock: &'a mut Clock<'b>,
    /// When the input that is being handled arrived.
    now: u64,
    /// Mouse events that wait for the terminal to say where the form is.
    unplaced: Vec<MouseEvent>,
}

pub(super) fn run(
    terminal: &mut Terminal,
    session: &mut dyn Session,
    clock: &mut Clock<'_>,
    config: &Config,
) -> io::Result<Closing> {
    let (host, canvas) = (TerminalHost::new(config.color), Canvas::default());
    let keymap = config.settings.keymap(session.form().sheet().form(), &[]);
    let (lang, fills_terminal, showing) = (config.lang, config.settings.full_screen, session.showing());
    let screen =
        Screen::new(session.draft(), ScreenOptions { lang, keymap, fills_terminal, has_host_editor: false, showing });
    let mut display = Display { terminal, session, screen, config, host, canvas, clock, now: 0, unplaced: Vec::new() };
    display.show()?;
    if config.settings.bell {
        display.terminal.write("\x07")?;
    }
    // After the first frame, which need not wait for the disk.
    display.session.save();
    display.run()
}

impl Display<'_, '_> {
    fn screen(&mut self) -> ActiveScreen<'_> {
        self.screen.on(self.session.draft())
    }

    fn run(&mut self) -> io::Result<Closing> {
        let mut decoder = Decoder::default();
        loop {
            self.draw()?;
            let now = self.clock.now();
            let screen_at = self.screen().wake_at(now);
            let wake = match decoder.deadline() {
                None => self.clock.wait(self.terminal, self.session, screen_at)?,
                deadline => self.terminal.wait(deadline)?,
            };
            self.read_clock();
            let events = match wake {
                Wake::Bytes(bytes) => decoder.feed(&bytes),
                Wake::Deadline => decoder.expire().into_iter().collect(),
                // Ctrl+C arrives as a key, so this came from another program.
                Wake::Interrupt => return Ok(Closing::Ended(Ending::Aborted)),
                Wake::Disturbed => {
                    self.terminal.make_raw()?;
                    self.erase()?;
                    Vec::new()
                }
            };
            for event in events {
                if let Some(ending) = self.event(event)? {
                    return Ok(Closing::Ended(ending));
                }
            }
            if let Some(closing) = self.clock.tick(self.session) {
                return Ok(closing);
            }
            if let Effect::Finish(ending) = self.send(Input::Tick) {
                return Ok(Closing::Ended(ending));
            }
            if self.screen().wants_browser() {
                self.open_browser();
            }
            self.follow();
        }
    }

    fn open_browser(&mut self) {
        let Some(entry) = self.session.share(origin("askform", Waiting::Private)).cloned() else { return };
        match web::invite(&entry, self.config) {
            Ok(invitation) => {
                self.screen().show_address(invitation.lines);
                std::thread::spawn(move || web::open(&invitation.openers));
            }
            Err(error) => {
                self.session.draft().notice = Some(self.config.lang.fill("status.noBrowser", &[("reason", &error)]));
            }
        }
    }

    fn read_clock(&mut self) {
        self.now = self.clock.now();
    }

    fn send(&mut self, input: Input<'_>) -> Effect {
        let effect = self.screen.on(self.session.draft()).handle(input, self.now, &self.host);
        self.follow();
        effect
    }

    fn follow(&mut self) {
        self.host.follow(self.screen.on(self.session.draft()).editor());
    }

    fn event(&mut self, event: Event) -> io::Result<Option<Ending>> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => self.screen().released(&key_name(key)),
            Event::Key(key) if key.kind == KeyEventKind::Press || self.screen().takes_repeat(&key_name(key)) => {
                return self.key(key);
            }
            Event::Paste(text) if self.session.form_mut().paste_images(&text) => self.follow(),
            Event::Paste(text) if self.send(Input::Paste) == Effect::ToEditor => {
                self.edit(|editor| editor.paste(&text));
            }
            Event::FocusIn | Event::FocusOut => drop(self.send(Input::Focus(event == Event::FocusIn))),
            Event::Mouse(mouse) => self.mouse(mouse)?,
            Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { line, .. })) => {
                self.canvas.locate(line.get_zero_based().into());
                for mouse in std::mem::take(&mut self.unplaced) {
                    self.mouse(mouse)?;
                }
            }
            _ => {}
        }
        Ok(None)
    }

    fn key(&mut self, key: KeyEvent) -> io::Result<Option<Ending>> {
        let name = key_name(key);
        // Nothing else can show a test what a bug would do to the terminal and the answers.
        debug_assert!(std::env::var("ASKFORM_PANIC_KEY").ok().is_none_or(|fatal| fatal != name), "asked to panic");
        if name == "ctrl+z" {
            self.erase()?;
            self.terminal.suspend()?;
            return self.show().map(|()| None);
        }
        match (self.send(Input::Key(&name)), typed_character(key)) {
            (Effect::Finish(ending), _) => return Ok(Some(ending)),
            (Effect::ToEditor, Some(character)) => self.edit(|editor| editor.type_character(character)),
            (Effect::ToEditor, None) => self.edit(|editor| editor.key(&name)),
            (Effect::ExternalEditor, _) => self.edit_externally()?,
            (Effect::None | Effect::Ignored | Effect::ToHost, _) => {}
        }
        Ok(None)
    }

    fn mouse(&mut self, mouse: MouseEvent) -> io::Result<()> {
        let lines = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => None,
            MouseEventKind::ScrollUp => Some(-WHEEL_LINES),
            MouseEventKind::ScrollDown => Some(WHEEL_LINES),
            _ => return Ok(()),
        };
        let Some(top) = self.canvas.top() else {
            self.unplaced.push(mouse);
            return self.terminal.write(self.canvas.ask_position());
        };
        if let Some(y) = usize::from(mouse.row).checked_sub(top) {
            let x = mouse.column.into();
            self.send(lines.map_or(Input::Click { x, y }, |lines| Input::Wheel { x, y, lines }));
        }
        Ok(())
    }

    fn edit(&mut self, change: impl FnOnce(&mut Editor)) {
        let Some(editor) = self.host.editor_mut() else { return };
        change(editor);
        let text = editor.text().to_owned();
        self.send(Input::Text(&text));
    }

    fn edit_externally(&mut self) -> io::Result<()> {
        let before = self.screen().whole_text().to_owned();
        self.erase()?;
        self.terminal.restore();
        let edited = external::edit(self.terminal, &before, &mut |saved, path| {
            let unread = self.screen.on(self.session.draft()).take_saved(saved, path);
            self.session.save();
            unread
        });
        if let Some(reason) = edited.failure {
            self.screen().set_whole_text(&before);
            self.session.draft().notice = Some(self.config.lang.fill("notice.editorFailed", &[("reason", &reason)]));
        } else if let Some(notice) = edited.unread {
            self.session.draft().notice = Some(notice);
        }
        edited.terminal?;
        self.show()
    }

    /// Takes the terminal. The engine's pause before it accepts a choice starts once the user can see the form.
    fn show(&mut self) -> io::Result<()> {
        self.terminal.read_keys(self.config.settings.full_screen)?;
        self.follow();
        self.draw()?;
        self.read_clock();
        self.send(Input::Shown);
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        let size = self.terminal.size();
        let lines = self.screen.on(self.session.draft()).view(size, self.now, &self.host).lines;
        self.terminal.write(&self.canvas.draw(self.host.picture(&lines), size))
    }

    fn erase(&mut self) -> io::Result<()> {
        self.unplaced.clear();
        let erase = self.canvas.erase(self.terminal.size());
        // The alternate screen is not re-wrapped by a resize, and all of it is the form's.
        self.terminal.write(if self.config.settings.full_screen && !erase.is_empty() { "\x1b[H\x1b[J" } else { &erase })
    }
}

impl Drop for Display<'_, '_> {
    fn drop(&mut self) {
        let _ = self.erase();
    }
}
