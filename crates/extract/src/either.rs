//! The choices that a question names around its "or". In doubt it has none.

use super::cues;
use super::sentences::outside_brackets;
use super::words::Words;

const ORS: [&str; 6] = [" or ", " oder ", " или ", " ou ", " o ", "还是"];
/// A longer choice is a clause, and not a name.
pub(super) const NAME_WORDS: usize = 4;
const ARTICLES: [&str; 3] = ["a", "an", "the"];
const PREPOSITIONS: [&str; 16] = [
    "in", "on", "at", "by", "for", "from", "to", "with", "per", "as", "after", "before", "until", "via", "into",
    "inside",
];
const OBJECTS: [&str; 8] = ["it", "them", "this", "that", "these", "those", "both", "everything"];

pub(super) fn has_or(sentence: &str) -> bool {
    !ors(sentence.trim_end_matches(" or not")).is_empty()
}

/// Where each starts and ends.
fn ors(sentence: &str) -> Vec<(usize, usize)> {
    // "O" and "ou" are other words in other languages.
    let mut found =
        ORS.iter().map(|or| outside_brackets(sentence, or).map(|at| (at, at + or.len())).collect::<Vec<_>>());
    found.find(|places| !places.is_empty()).unwrap_or_default()
}

pub(super) fn sides(sentence: &str, is_suggested: bool) -> Option<Vec<&str>> {
    let all = ors(sentence);
    let is_set_off = |&(start, end): &(usize, usize)| {
        sentence[..start].ends_with([',', '—', '–', '，']) || Words::of(&sentence[end..]).starts(cues::CLOSED)
    };
    let set_off: Vec<_> = all.iter().copied().filter(is_set_off).collect();
    let [(start, end)] = (if set_off.is_empty() { &all } else { &set_off })[..] else { return None };
    let (first, second) = (sentence[..start].trim_end_matches([',', '—', '–', '，', ' ']), sentence[end..].trim());
    let (first, is_named) = asking_part(first)?;
    let (lead, rest) = (Words::of(first), Words::of(second));
    let is_vague =
        |words: &Words| wants_more(words) && (set_off.is_empty() || words.has(&[" there ", " you ", " anything "]));
    // Whoever has it will want to give it, and examples are not all that there is.
    if lead.starts(&[" do you have ", " such as ", " e g ", " like "])
        || is_vague(&lead)
        || is_vague(&rest)
        || rest.has(cues::ANYTHING_ELSE)
        || rest.count() == 0
    {
        return None;
    }
    let parts = split_outside_brackets(first, ", ");
    if parts.len() > 1 && (!rest.starts(cues::CLOSED) || parts.iter().all(|it| !it.contains(' '))) {
        return series(parts, without_stem(second), is_named).map(names_alone);
    }
    let is_foreign = &sentence[start..end] != ORS[0];
    let first = if is_named || !set_off.is_empty() {
        without_stem(first)
    } else if is_foreign {
        (is_suggested || lead.has(cues::STEMS)).then_some(first)?
    } else {
        counterpart(first, second)?
    };
    Some(names_alone(vec![first, without_stem(second)]))
}

/// What comes before the "or", from where the choices begin. True if a question such as "Which:" stood before that.
fn asking_part(first: &str) -> Option<(&str, bool)> {
    let signs = [": ", " — ", " – ", "—", ", "];
    let mut starts: Vec<usize> =
        signs.iter().flat_map(|sign| outside_brackets(first, sign).map(|at| at + sign.len())).collect();
    starts.sort_unstable();
    let clauses: Vec<&str> = [0].iter().chain(&starts).take(3).map(|&start| without_joining(&first[start..])).collect();
    let asks = |it: &&str| Words::of(it).starts(cues::CLOSED) || Words::of(it).starts(cues::INTERROGATIVES);
    match clauses.iter().position(asks) {
        Some(at) if Words::of(clauses[at]).starts(cues::INTERROGATIVES) => Some((clauses.get(at + 1)?, true)),
        Some(at) => Some((clauses[at], false)),
        None if Words::of(first).has(&[" which ", " what "]) => None,
        // It has no verb to ask with, as in "Tabs or spaces?".
        None => Some((first.rsplit_once(": ").map_or(clauses[0], |(_, sides)| sides), first.is_ascii())),
    }
}

/// In "use tabs or spaces in this file", the verb and the place are about both.
fn names_alone(mut sides: Vec<&str>) -> Vec<&str> {
    let Some(name) = sides[0].strip_prefix("use ").filter(|name| !name.contains(' ')) else { return sides };
    let last = sides.len() - 1;
    let mut words = sides[last].split(' ');
    if let (Some(other), None | Some("in" | "for" | "here")) = (words.next(), words.next())
        && !["wait", "ask"].contains(&other)
    {
        (sides[0], sides[last]) = (name, other);
    }
    sides
}

/// The names in "Shall I paint it red, green, or blue?".
fn series<'a>(mut parts: Vec<&'a str>, last: &'a str, is_named: bool) -> Option<Vec<&'a str>> {
    let first = without_stem(parts[0]);
    let are_single = parts[1..].iter().all(|it| !it.contains(' '));
    parts[0] = if is_named || (first != parts[0] && Words::of(first).count() <= 2) {
        first
    } else if are_single {
        first.rsplit(' ').next()?
    } else {
        first.split_once(" be ").map(|(_, rest)| rest).or((first != parts[0]).then_some(first))?
    };
    parts.push(last);
    let is_name = |part: &&str| Words::of(part).count() <= 2 * NAME_WORDS && !Words::of(part).starts(cues::NOT_NAMES);
    parts.iter().all(is_name).then_some(parts)
}

/// The end of `first` that `second` could stand in for, or all of it.
fn counterpart<'a>(first: &'a str, second: &str) -> Option<&'a str> {
    let (words, others): (Vec<&str>, Vec<&str>) = (first.split(' ').collect(), second.split(' ').collect());
    let from = |at: usize| &first[words[..at].iter().map(|word| word.len() + 1).sum::<usize>()..];
    let last_of = |kind: &[&str]| words.iter().rposition(|word| kind.contains(word)).filter(|&at| at > 1);
    let is_name = |word: &str| word.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit() || c == '`');
    let follows_verb = |word: &&str| [&ARTICLES[..], &PREPOSITIONS, &OBJECTS].iter().any(|kind| kind.contains(word));
    let own_length = words.len().saturating_sub(others.len());
    let start = if PREPOSITIONS.contains(&others[0]) {
        last_of(&PREPOSITIONS)
    } else if ARTICLES.contains(&others[0]) {
        last_of(&PREPOSITIONS).map(|at| at + 1).max(last_of(&ARTICLES))
    } else if others.get(1).is_some_and(follows_verb) {
        None
    } else if words.len() > 1
        && ["a", "an"].contains(&words[words.len() - 2])
        && !is_name(others[0])
        && others.len() > 2
    {
        // "A hook or utility function that…" is one thing with two names.
        return None;
    } else if words.len() > 2 && ["a", "an"].contains(&words[words.len() - 2]) {
        Some(words.len() - 2)
    } else if is_name(others[0]) && own_length > 1 && is_name(words[own_length]) {
        Some(own_length)
    } else {
        last_of(&["be"])
            .max(last_of(&PREPOSITIONS).filter(|&at| words.len() - at <= 3 && others.len() == 1))
            .map(|at| at + 1)
            .or(Some(own_length).filter(|&at| at > 1 && others.len() == 1))
    };
    Some(start.filter(|&at| at < words.len()).map_or_else(|| without_stem(first), from))
}

/// Whether it looks like a question for a yes or a no, and wants more.
pub(super) fn wants_more(words: &Words) -> bool {
    words.has(cues::WANTING_MORE) && !words.has(&[" any of "])
}

fn split_outside_brackets<'a>(text: &'a str, sign: &str) -> Vec<&'a str> {
    let ends: Vec<usize> = outside_brackets(text, sign).chain([text.len()]).collect();
    [0].into_iter()
        .chain(ends.iter().map(|end| end + sign.len()))
        .zip(&ends)
        .map(|(start, &end)| &text[start..end])
        .collect()
}

/// "Should I", of "And should I".
pub(super) fn without_joining(clause: &str) -> &str {
    without(clause.trim_start_matches([' ', '¿']), &["and ", "also ", "but ", "so ", "then "])
}

/// "Rename it", of "Should I rename it".
pub(super) fn without_stem(side: &str) -> &str {
    without(side, cues::OPENINGS)
}

fn without<'a>(text: &'a str, starts: &[&str]) -> &'a str {
    let rest = |start: &&str| text.split_at_checked(start.len()).filter(|(head, _)| head.eq_ignore_ascii_case(start));
    starts.iter().find_map(rest).map_or(text, |(_, rest)| rest)
}
