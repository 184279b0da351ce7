//! The options that a question has by its grammar: a yes and a no, or the two sides of its "or". In doubt it has none.

use askform_core::yes_or_no;

use super::cues;
use super::options::{Offer, option_in};
use super::sentences::sentences;
use super::suggestions::answer_in;
use super::words::Words;

/// A yes and a no in the language of the suggested answer, which starts with one of them.
const PAIRS: [[&str; 2]; 7] =
    [["Yes", "No"], ["Ja", "Nein"], ["Sí", "No"], ["Oui", "Non"], ["Sim", "Não"], ["Да", "Нет"], ["是", "否"]];
const ORS: [&str; 5] = [" or ", " oder ", " или ", " ou ", " o "];
/// With nothing but "or" between them, longer sides cannot be told from the rest of the sentence.
const SHORT_SIDE: usize = 4;
const MOST_NAMES: usize = 8;

pub(super) fn implied_options(question: &str, suggestion: Option<&str>) -> Vec<Offer> {
    let by_grammar = only_sentence(question).and_then(|sentence| {
        if Words::of(sentence.trim_end_matches(" or not")).has(&ORS) || sentence.contains("还是") {
            sides(sentence, suggestion).or_else(|| neighbours(sentence, suggestion?))
        } else {
            yes_and_no(sentence, suggestion)
        }
    });
    let labels = by_grammar.map(Vec::from).or_else(|| listed(question)).unwrap_or_default();
    let offers: Vec<Offer> = labels.into_iter().map(|label| Offer { label, ..Offer::default() }).collect();
    // A suggestion that is neither shows that there is more to say.
    if suggestion.is_some_and(|it| option_in(it, &offers).is_none()) { Vec::new() } else { offers }
}

/// Whether a suggestion such as "moving them" starts with the verb of "Shall we move them?", and so says yes.
pub(super) fn says_yes(question: &str, suggestion: &str) -> bool {
    let first = answer_in(suggestion).split(' ').next().unwrap_or("").to_lowercase();
    let stem = first.strip_suffix("ing").unwrap_or(&first).trim_end_matches('e');
    let verb = without_stem(question).split(' ').next().unwrap_or("");
    let is_against = Words::of(answer_in(suggestion)).has(cues::NEGATIONS)
        || Words::of(answer_in(suggestion)).has(&[" only ", " later ", " instead "]);
    stem.len() > 2 && verb.trim_end_matches('e') == stem && !is_against
}

/// Without its question mark, and any aside after that.
fn only_sentence(question: &str) -> Option<&str> {
    let (sentence, _) = question.split_once(['?', '？']).filter(|_| sentences(question).len() == 1)?;
    Some(sentence.trim())
}

/// The sentence from its verb on, as in "For the export, does it…".
fn main_clause(sentence: &str) -> Option<&str> {
    let starts = sentence.match_indices([',', ':', '—']).map(|(at, sign)| at + sign.len());
    let mut clauses = [0].into_iter().chain(starts).map(|start| sentence[start..].trim_start()).take(3);
    let clause = clauses.find(|it| Words::of(it).starts(cues::CLOSED) || Words::of(it).starts(cues::INTERROGATIVES))?;
    (!Words::of(clause).starts(cues::INTERROGATIVES) && !Words::of(clause).has(cues::WANTING_MORE)).then_some(clause)
}

fn yes_and_no(sentence: &str, suggestion: Option<&str>) -> Option<[String; 2]> {
    let verdict = suggestion.map(answer_in).filter(|answer| yes_or_no(answer).is_some()).map(Words::of);
    let by_verdict =
        verdict.and_then(|it| PAIRS.iter().find(|pair| pair.iter().any(|word| it.starts_with(&Words::of(word)))));
    let is_open = Words::of(sentence).starts(cues::INTERROGATIVES);
    let by_grammar = if sentence.ends_with('吗') { PAIRS.last() } else { main_clause(sentence).and(PAIRS.first()) };
    Some(by_verdict.filter(|_| !is_open).or(by_grammar)?.map(str::to_owned))
}

fn sides(sentence: &str, suggestion: Option<&str>) -> Option<[String; 2]> {
    let is_wh = Words::of(sentence).starts(cues::INTERROGATIVES);
    let named = [": ", " — ", " – ", ", "].iter().find_map(|sign| sentence.split_once(sign)).map(|(_, sides)| sides);
    let named = named.filter(|sides| is_wh && !sides.starts_with("or ") && sides.contains(" or "));
    let clause = named.or_else(|| main_clause(sentence))?;
    let (first, second) = [", or ", " — or ", " or "].iter().find_map(|sign| clause.split_once(sign))?;
    let is_list = [first, second].iter().any(|side| side.contains(" or ") || side.contains([',', '(']));
    if is_list || Words::of(second).has(cues::WANTING_MORE) || Words::of(second).has(cues::ANYTHING_ELSE) {
        return None;
    }
    let is_clause = clause.len() > first.len() + second.len() + " or ".len() || Words::of(second).starts(cues::CLOSED);
    let first = if is_clause || named.is_some() {
        without_stem(first)
    } else {
        // "Any concerns or questions?" offers no choice. Names do, and so does a side that is suggested.
        let (words, is_article) =
            (first.split(' ').collect::<Vec<_>>(), |word: &str| ["a", "an", "the"].contains(&word));
        // "In the queue" and "the queue" each reach back to a word of their own kind.
        let lead = second.split(' ').take(2).position(is_article);
        let (article, lead) =
            (words.iter().rev().position(|word| is_article(word)).filter(|_| lead.is_some()), lead.unwrap_or(0));
        let count = article.map_or(second.split(' ').count(), |from_end| from_end + 1 + lead);
        let last =
            words[words.len().checked_sub(count).filter(|&start| start > 1 && count <= SHORT_SIDE + lead)?..].join(" ");
        let is_name = |side: &str| side.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit() || c == '`');
        let is_choice = suggestion.is_some()
            || article.is_some()
            || (is_name(&last) && is_name(second))
            || Words::of(first).has(cues::STEMS);
        let is_whole = without_stem(first) != first && !(is_name(&last) && is_name(second));
        is_choice.then(|| if is_whole { without_stem(first) } else { &first[first.len() - last.len()..] })?
    };
    Some([first, without_stem(second)].map(capitalised))
}

/// The word on each side of its "or", where the suggested answer is one of them.
fn neighbours(sentence: &str, suggestion: &str) -> Option<[String; 2]> {
    let (first, second) = ORS.iter().find_map(|or| sentence.split_once(or)).filter(|_| !sentence.contains(','))?;
    let words = [first.rsplit(' ').next()?, second.split(' ').next()?];
    let answer = answer_in(suggestion).split([',', '，']).next()?.to_lowercase();
    words.iter().any(|word| word.to_lowercase() == answer).then(|| words.map(capitalised))
}

/// The short names in "Which one? Red, green, or blue?".
fn listed(question: &str) -> Option<Vec<String>> {
    let (asking, names) =
        question.strip_suffix('?')?.rsplit_once("? ").or_else(|| question.strip_suffix('?')?.rsplit_once(": "))?;
    let (most, last) = names.rsplit_once(" or ").filter(|_| Words::of(asking).starts(cues::INTERROGATIVES))?;
    let names: Vec<&str> = most.trim_end_matches(',').split(", ").chain([last]).collect();
    let is_name = |name: &&str| {
        let words = Words::of(name);
        words.count() <= SHORT_SIDE
            && !words.starts(cues::CLOSED)
            && !words.has(cues::ANYTHING_ELSE)
            && !words.starts(&[" e g ", " for "])
    };
    (names.len() <= MOST_NAMES && names.iter().all(is_name)).then(|| names.into_iter().map(capitalised).collect())
}

/// "Rename it", of "Should I rename it".
fn without_stem(side: &str) -> &str {
    let rest = |stem: &&str| {
        side.get(..stem.len()).filter(|head| head.eq_ignore_ascii_case(stem)).map(|_| &side[stem.len()..])
    };
    cues::OPENINGS.iter().find_map(rest).unwrap_or(side)
}

fn capitalised(side: &str) -> String {
    let mut letters = side.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect::<String>().replace('`', ""))
        .unwrap_or_default()
}
