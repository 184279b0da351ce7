//! The accessible presenter: one prompt, one typed line, and no escape codes.

use std::io;
use std::time::{Duration, Instant};

use askform_core::{Ending, Lang, Text};
use askform_session::{Closing, Session};
use askform_tui::{ActivePrompts, Prompt, Prompts, Room};

use super::clock::Clock;
use super::line::{LineEnd, PromptLine};
use crate::config::Config;
use crate::terminal::{Terminal, Wake};

/// Lines that follow each other this closely were pasted, and are one answer.
const PASTE_GAP: Duration = Duration::from_millis(20);

enum Typed {
    /// `None` if the prompt was dismissed.
    Line(Option<String>),
    /// What was typed at a list, and is none of its entries.
    Words(String),
    /// Several options' numbers, from 0.
    Ticks(Vec<usize>),
    End(Closing),
}

struct Prompter<'a, 'b> {
    terminal: &'a mut Terminal,
    session: &'a mut dyn Session,
    prompts: Prompts,
    clock: &'a mut Clock<'b>,
    lang: Lang,
    /// The title and the options of the list that was printed last, unless another prompt has followed.
    listed: Option<(String, Vec<String>)>,
}

pub(super) fn run(
    terminal: &mut Terminal,
    session: &mut dyn Session,
    clock: &mut Clock<'_>,
    config: &Config,
) -> io::Result<Closing> {
    terminal.read_characters()?;
    if config.settings.bell {
        terminal.write("\x07")?;
    }
    session.save();
    let showing = session.showing();
    let prompts = Prompts::new(session.draft(), config.lang, Room::default(), showing);
    let mut prompter = Prompter { terminal, session, prompts, clock, lang: config.lang, listed: None };
    loop {
        let closing = match prompter.ask()? {
            Typed::Line(reply) => prompter.prompts().reply(reply.as_deref()).map(Closing::Ended),
            Typed::Ticks(choices) => {
                prompter.prompts().tick(choices);
                None
            }
            Typed::Words(words) => prompter.prompts().take_words(&words).map(Closing::Ended),
            Typed::End(closing) => Some(closing),
        };
        if let Some(closing) = closing {
            let _ = prompter.terminal.write("\n");
            return Ok(closing);
        }
    }
}

impl Prompter<'_, '_> {
    fn prompts(&mut self) -> ActivePrompts<'_> {
        self.prompts.on(self.session.draft())
    }

    fn ask(&mut self) -> io::Result<Typed> {
        let now = self.clock.now();
        let prompt = self.prompts().prompt(now);
        match prompt {
            Prompt::Select { title, options } => self.select(&title, &options),
            Prompt::Input { title, placeholder } => {
                self.listed = None;
                let hint = if placeholder.is_empty() { String::new() } else { format!("({placeholder})\n") };
                loop {
                    self.terminal.write(&format!("\n{}\n{hint}> ", Text::new(&title)))?;
                    match self.read_line()? {
                        // As at a list, it asks to hear the prompt again.
                        Typed::Line(Some(line)) if line.trim() == "?" && !self.prompts().is_secret() => {
                            self.prompts().typing("");
                        }
                        typed => return Ok(typed),
                    }
                }
            }
        }
    }

    /// Asks until the line is the number or the words of an option, and returns that option.
    fn select(&mut self, title: &str, options: &[String]) -> io::Result<Typed> {
        let menu = numbered(options);
        let lines: Vec<String> = menu.iter().map(|(number, label)| format!("  {number}. {label}\n")).collect();
        let whole = format!("\n{}\n{}", Text::new(title), lines.concat());
        let earlier = self.listed.replace((title.to_owned(), lines.clone()));
        // A screen reader should not read a whole list again for one tick.
        let changed =
            earlier.filter(|(before, old)| before == title && old.len() == lines.len() && self.prompts().can_tick());
        let changed =
            changed.map(|(_, old)| lines.iter().filter(|line| !old.contains(line)).cloned().collect::<String>());
        self.terminal.write(changed.as_ref().filter(|it| !it.is_empty()).unwrap_or(&whole))?;
        let numbers = || menu.iter().map(|&(number, _)| number);
        let (first, last) = (numbers().min().unwrap_or(1), numbers().max().unwrap_or(1));
        loop {
            self.terminal.write(&format!("{first}-{last}> "))?;
            let line = match self.read_line()? {
                Typed::Line(Some(line)) => line,
                other => return Ok(other),
            };
            let words = line.trim().to_lowercase();
            let by_number = numbers().position(|number| words.parse() == Ok(number));
            if let Some(index) = by_number.or_else(|| menu.iter().position(|(_, label)| label.to_lowercase() == words))
            {
                return Ok(Typed::Line(Some(options[index].clone())));
            }
            let several = listed_numbers(&words).filter(|_| !self.prompts().is_secret());
            let help = if self.prompts().can_tick() { "prompts.helpTicks" } else { "prompts.help" };
            let reason = match several {
                _ if words == "?" => {
                    self.terminal.write(&whole)?;
                    help
                }
                Some(all) if all.len() == 1 || all.iter().any(|number| !(first..=last).contains(number)) => {
                    "prompts.noSuchNumber"
                }
                Some(all) if self.prompts().can_tick() => {
                    return Ok(Typed::Ticks(all.iter().map(|number| number - 1).collect()));
                }
                Some(_) => "prompts.onlyOne",
                None if self.prompts().keeps(&line) => return Ok(Typed::Words(line)),
                None if words.is_empty() => continue,
                None => help,
            };
            self.prompts().typing("");
            self.terminal.write(&format!("{}\n", self.lang.fill(reason, &[("first", &first), ("last", &last)])))?;
        }
    }

    fn read_line(&mut self) -> io::Result<Typed> {
        let (mut line, mut entered_at) = (PromptLine::default(), None::<Instant>);
        loop {
            let entered = entered_at.map(|at| at + PASTE_GAP);
            let wake = match entered {
                Some(_) => self.terminal.wait(entered)?,
                None => self.clock.wait(self.terminal, self.session, self.prompts.deadline())?,
            };
            match wake {
                Wake::Bytes(bytes) => {
                    let (mut echo, end) = line.feed(&bytes);
                    if self.prompts().is_secret() {
                        echo = echo.replace(|c: char| !c.is_control() && c != ' ', "*");
                    }
                    let now = self.clock.now();
                    if line.text().trim().is_empty() && end == Some(LineEnd::Enter) {
                        if !self.prompts().accepts_bare_enter(now) {
                            line = PromptLine::default();
                            continue;
                        }
                    } else {
                        self.prompts().accepts_key(false, now);
                    }
                    self.prompts().typing(line.text());
                    self.terminal.write(&echo)?;
                    entered_at = (end == Some(LineEnd::Enter)).then(Instant::now);
                    match end {
                        Some(LineEnd::Escape) => return Ok(Typed::Line(None)),
                        Some(LineEnd::EndOfInput) => return Ok(Typed::End(Closing::Ended(Ending::Aborted))),
                        Some(LineEnd::Enter) | None => {}
                    }
                }
                Wake::Deadline if entered.is_some_and(|at| at <= Instant::now()) => {
                    return Ok(Typed::Line(Some(line.text().trim_end().to_owned())));
                }
                Wake::Interrupt => return Ok(Typed::End(Closing::Ended(Ending::Cancelled))),
                Wake::Disturbed => self.terminal.read_characters()?,
                Wake::Deadline => {}
            }
            let now = self.clock.now();
            let timed_out = self.prompts().has_timed_out(now).then_some(Closing::Ended(Ending::TimedOut));
            if let Some(closing) = self.clock.tick(self.session).or(timed_out) {
                return Ok(Typed::End(closing));
            }
        }
    }
}

/// Choices bring their own numbers. The other options are numbered on from the last of those.
fn numbered(options: &[String]) -> Vec<(usize, &str)> {
    fn own_number(option: &str) -> Option<(usize, &str)> {
        let (number, label) = option.split_once(". ")?;
        Some((number.parse().ok()?, label))
    }
    let mut last = options.iter().filter_map(|option| own_number(option)).map(|(number, _)| number).max().unwrap_or(0);
    let with_number = options.iter().map(|option| {
        own_number(option).unwrap_or_else(|| {
            last += 1;
            (last, option)
        })
    });
    with_number.collect()
}

/// The numbers in a line such as `1,2`, `1 2` or `1-3`. `None` if it holds anything else.
fn listed_numbers(line: &str) -> Option<Vec<usize>> {
    let range = |part: &str| {
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        Some(usize::from(from.parse::<u16>().ok()?)..=usize::from(to.parse::<u16>().ok()?)).filter(|it| !it.is_empty())
    };
    let parts = line.split([',', ' ']).filter(|part| !part.is_empty());
    let ranges: Vec<_> = parts.map(range).collect::<Option<_>>()?;
    let numbers: Vec<usize> = ranges.into_iter().flatten().take(askform_core::MAX_OPTIONS).collect();
    (!numbers.is_empty()).then_some(numbers)
}
