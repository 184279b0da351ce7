//! Models set their own questions off in quotations, code blocks and boxes, as they do what is not theirs. This takes
//! the frame away from those that are.

use super::offer::has_star;
use super::suggestions::{LINE_BYTES, in_prose, in_sentence, suggested};

/// How many lines may follow a frame that ends the message.
const LINES_AFTER: usize = 1;
const BOX_SIDES: [char; 4] = ['│', '║', '┃', ' '];

pub(super) fn unframed<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let lines = without_last_fence(lines);
    let end = start_of_closing(&lines);
    let (mut all, inside) = (Vec::new(), |line: &&'a str| quoted(line));
    for run in lines.chunk_by(|first, second| inside(first).is_some() == inside(second).is_some()) {
        let is_introduced = all.iter().rfind(|line: &&&str| !line.is_empty()).is_none_or(|line| !line.ends_with('.'));
        let texts = || run.iter().filter_map(inside);
        let is_last_word = all.len() + run.len() >= end
            && texts().any(|it| it.contains('?'))
            && (texts().any(|it| it.contains("**")) || !is_introduced);
        let is_own = is_last_word || texts().any(suggests);
        all.extend(run.iter().map(|line| inside(line).filter(|_| is_own).unwrap_or(line)));
    }
    all
}

fn quoted(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('>').map(|rest| rest.strip_prefix(' ').unwrap_or(rest))
}

fn suggests(line: &str) -> bool {
    line.len() <= LINE_BYTES
        && suggested(line).or_else(|| in_prose(line)).or_else(|| in_sentence("", line.split_once("? ")?.1)).is_some()
}

/// What reaches this line ends the message. A question after it would be the author's own.
fn start_of_closing(lines: &[&str]) -> usize {
    let written = lines.iter().enumerate().rev().filter(|(_, line)| !line.is_empty());
    let mut closing =
        written.enumerate().skip_while(|(count, (_, line))| *count < LINES_AFTER && !line.contains(['?', '`', '>']));
    closing.next().map_or(0, |(_, (at, _))| at + 1)
}

/// Opens a block with no language that ends the message, if it ends in a prompt or suggests an answer.
fn without_last_fence<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let fences: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].starts_with("```")).collect();
    let mut all = lines.to_vec();
    if let [.., open, close] = fences[..]
        && fences.len().is_multiple_of(2)
        && ["```", "```text"].contains(&lines[open])
        && close + 1 >= start_of_closing(lines)
    {
        let inside: Vec<&str> = lines[open + 1..close].iter().map(|line| unboxed(line)).collect();
        let is_prompt = |line: &&str| line.ends_with('?') || (line.contains("? (") && line.ends_with(')'));
        let offers = inside.iter().any(|line| {
            line.trim_start().to_lowercase().starts_with("option") || line.starts_with("? ") || line.ends_with('?')
        });
        if inside.iter().rfind(|line| line.contains(char::is_alphanumeric)).is_some_and(is_prompt)
            || (offers
                && inside.iter().any(|it| suggests(it) || (has_star(it) && lines[close + 1..].concat().is_empty())))
        {
            all.splice(open..=close, inside);
        }
    }
    // A box that stays in its code block is a drawing, which an option's preview has to keep.
    let mut is_code = false;
    for line in &mut all {
        is_code ^= line.trim_start().starts_with("```");
        if !is_code {
            *line = unboxed(line);
        }
    }
    all
}

/// A line of a box, without its sides. Its top and its bottom are blank.
fn unboxed(line: &str) -> &str {
    if line.chars().all(|c| ('─'..='╿').contains(&c)) && !line.starts_with('─') {
        ""
    } else if line.starts_with(&BOX_SIDES[..3]) && line.ends_with(&BOX_SIDES[..3]) {
        line.trim_matches(BOX_SIDES)
    } else {
        line
    }
}
