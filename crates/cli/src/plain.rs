//! The accessible presenter: one prompt, one typed line, and no escape codes.

use std::io;
use std::time::{Duration, Instant};

use askform_form::{Dialogue, Ending, Prompt, Text};

use crate::config::Config;
use crate::terminal::{Terminal, Wake};

/// Lines that follow each other this closely were pasted.
const PASTE_GAP: Duration = Duration::from_millis(20);

enum Typed {
    Line(String),
    /// With the part of a line that had been read.
    End(Ending, String),
}

pub(crate) fn run(mut terminal: Terminal, dialogue: &mut Dialogue, config: &Config) -> io::Result<Ending> {
    terminal.read_lines()?;
    if config.settings.bell {
        terminal.write("\x07")?;
    }
    let timeout = config.settings.timeout_ms.map(Duration::from_millis);
    if let Some(timeout) = timeout {
        terminal.write(&format!("{}\n", config.lang.fill("dialogue.timeout", &[("n", &timeout.as_secs())])))?;
    }
    let mut deadline = timeout.map(|timeout| Instant::now() + timeout);
    loop {
        let ending = match dialogue.prompt() {
            Prompt::Select { title, options } => match select(&mut terminal, &title, &options, &mut deadline)? {
                Typed::Line(option) => dialogue.reply(Some(&option)),
                Typed::End(ending, _) => Some(ending),
            },
            Prompt::Input { title, placeholder } => {
                let hint = if placeholder.is_empty() { String::new() } else { format!("({placeholder})\n") };
                terminal.write(&format!("\n{}\n{hint}> ", Text::new(&title)))?;
                input(&mut terminal, dialogue, &mut deadline)
            }
        };
        if let Some(ending) = ending {
            let _ = terminal.write("\n");
            return Ok(ending);
        }
    }
}

/// Asks until the line is the number or the words of an option, and returns that option.
fn select(
    terminal: &mut Terminal,
    title: &str,
    options: &[String],
    deadline: &mut Option<Instant>,
) -> io::Result<Typed> {
    let menu = numbered(options);
    let lines: Vec<String> = menu.iter().map(|(number, label)| format!("  {number}. {label}\n")).collect();
    terminal.write(&format!("\n{}\n{}", Text::new(title), lines.concat()))?;
    let numbers = || menu.iter().map(|&(number, _)| number);
    loop {
        terminal.write(&format!("{}-{}> ", numbers().min().unwrap_or(1), numbers().max().unwrap_or(1)))?;
        let line = match read_line(terminal, deadline) {
            Typed::Line(line) => line.trim().to_lowercase(),
            end @ Typed::End(..) => return Ok(end),
        };
        let by_number = numbers().position(|number| line.parse() == Ok(number));
        if let Some(index) = by_number.or_else(|| menu.iter().position(|(_, label)| label.to_lowercase() == line)) {
            return Ok(Typed::Line(options[index].clone()));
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

fn input(terminal: &mut Terminal, dialogue: &mut Dialogue, deadline: &mut Option<Instant>) -> Option<Ending> {
    match read_line(terminal, deadline) {
        Typed::Line(mut text) => {
            // The later lines of a paste belong to this answer. They must not answer the prompts that follow.
            text.push_str(&terminal.take_unentered(PASTE_GAP));
            dialogue.reply(Some(&text))
        }
        Typed::End(ending, mut unentered) => {
            unentered.push_str(&terminal.take_unentered(Duration::ZERO));
            if !unentered.trim().is_empty() {
                dialogue.reply(Some(&unentered));
            }
            Some(ending)
        }
    }
}

/// The first line of all ends the time-out, because it shows that somebody is there.
fn read_line(terminal: &mut Terminal, deadline: &mut Option<Instant>) -> Typed {
    let mut line = String::new();
    // Ctrl+D hands over a line's beginning, which is no answer yet.
    while !line.ends_with('\n') {
        match terminal.wait(*deadline) {
            Ok(Wake::Bytes(bytes)) => {
                *deadline = None;
                line.push_str(&String::from_utf8_lossy(&bytes));
            }
            Ok(Wake::Disturbed) => {}
            Ok(Wake::Deadline) => return Typed::End(Ending::TimedOut, line),
            Ok(Wake::Interrupt) => return Typed::End(Ending::Cancelled, line),
            Err(_) => return Typed::End(Ending::Aborted, line),
        }
    }
    Typed::Line(line)
}
