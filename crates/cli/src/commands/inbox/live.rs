//! The inbox as a screen that follows the folder. A form that arrives is only a new row.

use std::io;
use std::time::{Duration, Instant};

use askform_core::{Form, Keymap};
use askform_session::{Entry, Search, Viewer};
use termina::Event;
use termina::event::{KeyEventKind, MouseEventKind};

use super::list::{Action, List};
use super::view::{FRAME_ROWS, View};
use super::watcher::Watcher;
use crate::config::Config;
use crate::surface::tty::TerminalHost;
use crate::terminal::{Canvas, Decoder, Terminal, Wake, key_name};

/// For the ages, and for askers that have gone.
const REDRAW_EVERY: Duration = Duration::from_secs(2);
/// After a form has closed by itself, keys that follow each other this closely were still meant for it.
const STRAY_KEYS: Duration = Duration::from_millis(400);
/// Keys get their turn between the steps of a search.
const SEARCH_PAUSE: Duration = Duration::from_millis(5);
const NOTICE_TIME: Duration = Duration::from_secs(30);

struct Live<'a> {
    terminal: &'a mut Terminal,
    config: &'a Config,
    keymap: Keymap,
    list: List,
    watcher: Watcher,
    search: Search,
    canvas: Canvas,
    drawn_at: Instant,
    deaf_until: Instant,
    has_new_query: bool,
    /// When the last key was done with.
    key_at: Instant,
}

pub(super) fn run(terminal: &mut Terminal, config: &Config) -> io::Result<()> {
    let (watcher, listing) = Watcher::start(config);
    let (keymap, now) = (config.settings.keymap(&Form::default(), &[]), Instant::now());
    let mut live = Live {
        terminal,
        config,
        keymap,
        list: List::default(),
        watcher,
        search: Search::new(config.inbox.clone(), config.lang),
        canvas: Canvas::default(),
        drawn_at: now,
        deaf_until: now,
        has_new_query: false,
        key_at: now,
    };
    live.list.fill(listing);
    live.take_terminal()?;
    // No key waits for it.
    let sweeper = config.clone();
    std::thread::spawn(move || sweeper.sweep());
    let mut decoder = Decoder::default();
    loop {
        let next_look = if live.list.is_searching { Instant::now() + SEARCH_PAUSE } else { Watcher::next_look() };
        let events = match live.terminal.wait(decoder.deadline().or(Some(next_look)))? {
            Wake::Bytes(bytes) => decoder.feed(&bytes),
            Wake::Deadline => decoder.expire().into_iter().collect(),
            Wake::Interrupt => return Ok(()),
            Wake::Disturbed => {
                live.take_terminal()?;
                continue;
            }
        };
        let mut is_due = !events.is_empty() || live.drawn_at.elapsed() >= REDRAW_EVERY;
        for event in events {
            live.key_at = Instant::now();
            if !live.event(&event)? {
                return Ok(());
            }
        }
        live.watcher.lister.reach_past(live.list.ended_passed());
        if live.watcher.is_stale() || live.list.is_searching || std::mem::take(&mut live.has_new_query) {
            live.read()?;
            is_due = true;
        }
        if is_due {
            live.draw()?;
        }
    }
}

impl Live<'_> {
    /// False if the user is done.
    fn event(&mut self, event: &Event) -> io::Result<bool> {
        let key = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => key_name(*key),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => "up".to_owned(),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => "down".to_owned(),
            _ => return Ok(true),
        };
        if Instant::now() < self.deaf_until && key != "ctrl+c" {
            self.deaf_until = Instant::now() + STRAY_KEYS;
            return Ok(true);
        }
        if key == "ctrl+z" {
            self.terminal.suspend()?;
            return self.take_terminal().map(|()| true);
        }
        let page = self.terminal.size().rows.saturating_sub(FRAME_ROWS + 1).max(1);
        self.list.notice = match self.list.key(&key, &self.keymap, page, self.config.lang) {
            Action::None => return Ok(true),
            Action::Quit => return Ok(false),
            Action::Decline(entry) => Viewer::decline(entry, self.config.lang),
            Action::Search => {
                self.has_new_query = true;
                return Ok(true);
            }
            Action::Open(entry) => self.show(entry)?,
            Action::Correct(sent) => match Viewer::reopen(&sent, self.config.lang) {
                Ok(entry) => self.show(entry)?,
                Err(reason) => Some(reason),
            },
        };
        self.key_at = Instant::now();
        self.read()?;
        self.take_terminal().map(|()| true)
    }

    fn show(&mut self, entry: Entry) -> io::Result<Option<String>> {
        self.terminal.restore();
        let notice = super::show_form(self.terminal, entry, self.config)?;
        if notice.is_some() {
            self.deaf_until = Instant::now() + STRAY_KEYS;
        }
        Ok(notice)
    }

    fn read(&mut self) -> io::Result<()> {
        let (listing, arrival) = self.watcher.read(self.config);
        let found = self.list.query.as_ref().map(|query| self.search.step(query));
        self.list.fill(found.unwrap_or(listing));
        self.terminal.write(&arrival)
    }

    fn take_terminal(&mut self) -> io::Result<()> {
        if self.terminal.is_taken() {
            self.terminal.make_raw()?;
            self.terminal.write("\x1b[H\x1b[J")?;
        } else {
            self.terminal.read_keys(true)?;
        }
        self.canvas = Canvas::default();
        self.draw()
    }

    fn draw(&mut self) -> io::Result<()> {
        self.list.notice.take_if(|_| self.key_at.elapsed() >= NOTICE_TIME);
        let (host, size) = (TerminalHost::new(self.config.color), self.terminal.size());
        let lines =
            View { host: &host, lang: self.config.lang, size, home: self.config.inbox.home() }.draw(&mut self.list);
        self.drawn_at = Instant::now();
        self.terminal.write(&self.canvas.draw(host.picture(&lines), size))
    }
}
