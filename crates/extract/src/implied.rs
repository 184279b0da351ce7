//! The options that a question has by its own words: those that it lists, the sides of its "or", or a yes and a no.

use askform_core::yes_or_no;

use super::cues;
use super::either::{NAME_WORDS, has_or, sides, wants_more, without_joining, without_stem};
use super::offer::Offer;
use super::recommended::option_in;
use super::sentences::sentences;
use super::suggestions::answer_in;
use super::words::Words;

/// A yes and a no in each language, and the words that show a question for them.
const PAIRS: [([&str; 2], &[&str]); 7] = [
    (["Yes", "No"], cues::CLOSED),
    (["Ja", "Nein"], &[" soll ", " sollen ", " möchtest ", " möchten ", " willst ", " darf ", " passt "]),
    (["Sí", "No"], &[" quieres ", " quiere ", " deseas ", " debo ", " puedo ", " procedo ", " te parece "]),
    (["Oui", "Non"], &[" veux tu ", " voulez vous ", " dois je ", " est ce ", " souhaitez vous ", " faut il "]),
    (["Sim", "Não"], &[" posso ", " devo ", " quer ", " você quer ", " deseja "]),
    (["Да", "Нет"], &[" нужно ли ", " хотите ", " хочешь "]),
    (["是", "否"], &[]),
];
const MOST_NAMES: usize = 8;

pub(super) fn implied_options(question: &str, suggestion: Option<&str>) -> Vec<Offer> {
    let by_grammar = || {
        let sentence = only_sentence(question)?;
        if has_or(&sentence) {
            let sides = sides(&sentence, suggestion.is_some())?;
            // A name such as pnpm is spelled as its author spelled it.
            let are_names = Words::of(&sentence).has(&[" use "]) && sides.iter().all(|it| !it.contains(' '));
            Some(sides.into_iter().map(|it| if are_names { it.replace('`', "") } else { capitalised(it) }).collect())
        } else {
            Some(yes_and_no(&sentence, suggestion)?.map(str::to_owned).into())
        }
    };
    // A menu of two only gives short names to what the question has said in full.
    let labels: Vec<String> = slashed(question)
        .filter(|names| names.len() > 2)
        .or_else(by_grammar)
        .or_else(|| slashed(question))
        .or_else(|| listed(question))
        .unwrap_or_default();
    let offers: Vec<Offer> = labels.into_iter().map(|label| Offer { label, ..Offer::default() }).collect();
    // A suggestion that is none of them shows that there is more to say.
    let is_beside = suggestion.is_some_and(|it| option_in(it, &offers).is_none());
    if is_beside || offers.iter().any(|it| it.label.is_empty()) { Vec::new() } else { offers }
}

pub(super) fn is_yes_or_no(offers: &[Offer]) -> bool {
    matches!(offers, [yes, no] if PAIRS.iter().any(|(pair, _)| *pair == [&*yes.label, &*no.label]))
}

/// Whether a suggestion such as "moving them" starts with a verb of "Shall we move them?", and so says yes.
pub(super) fn says_yes(question: &str, suggestion: &str) -> bool {
    let answer = answer_in(suggestion);
    let (words, first) = (Words::of(answer), answer.split(' ').next().unwrap_or(""));
    let is_verb =
        first.ends_with("ing") || words.count() == 1 || without_stem(question).starts_with(&first.to_lowercase());
    let is_against = words.has(cues::NEGATIONS) || words.has(&[" only ", " later ", " instead "]);
    let repeats_verb = matches!(answer.split(' ').collect::<Vec<_>>()[..], ["it" | "they" | "we", verb] if Words::of(question).starts_with(&Words::of(verb)));
    let repeats_question =
        words.count() > 3 && 2 * words.shared_with(&Words::of(question)) >= words.count() && !is_against;
    repeats_verb || repeats_question || is_verb && Words::of(first).shared_with(&Words::of(question)) > 0 && !is_against
}

/// Without its question mark, and any aside after that. A second one that starts with "Or" is its other side.
fn only_sentence(question: &str) -> Option<String> {
    let all = sentences(question);
    let mut asking = all.iter().filter(|it| it.asks).map(|it| {
        let sentence = question[it.range.clone()].trim();
        sentence.rsplit_once(['?', '？']).map_or(sentence, |(words, _)| words)
    });
    match (asking.next()?, asking.next(), asking.next()) {
        (only, None, _) => Some(only.to_owned()),
        (first, Some(second), None) => {
            Some(format!("{first}, or {}", second.strip_prefix("Or")?.strip_prefix([' ', ','])?))
        }
        _ => None,
    }
}

fn yes_and_no(sentence: &str, suggestion: Option<&str>) -> Option<[&'static str; 2]> {
    // The verb may come after a few words, as in "For the export, does it…".
    let starts = sentence.match_indices([',', ':', '—']).map(|(at, sign)| at + sign.len());
    let clauses = [0].into_iter().chain(starts).take(3).map(|start| Words::of(without_joining(&sentence[start..])));
    let by_verb = |clause: &Words| PAIRS.iter().find(|(_, starts)| clause.starts(starts));
    let clause = clauses.into_iter().find(|it| by_verb(it).is_some() || it.starts(cues::INTERROGATIVES));
    if clause.as_ref().is_some_and(|it| it.starts(cues::INTERROGATIVES)) {
        return None;
    }
    let verdict = suggestion.map(answer_in).filter(|answer| yes_or_no(answer).is_some()).map(Words::of);
    let by_verdict =
        verdict.and_then(|it| PAIRS.iter().find(|(pair, _)| pair.iter().any(|word| it.starts_with(&Words::of(word)))));
    let ends_closed =
        [" good", " ok", " okay", " correct", " right", " needed"].iter().any(|end| sentence.ends_with(end))
            && !Words::of(sentence).has(cues::INTERROGATIVES)
            && !wants_more(&Words::of(sentence));
    let by_particle = || {
        let is_spanish = sentence.starts_with('¿')
            && !Words::of(sentence).has(&[" qué ", " cuál", " cómo ", " dónde ", " cuánd", " cuánt", " quién"]);
        PAIRS
            .last()
            .filter(|_| sentence.ends_with('吗') || sentence.contains("是否"))
            .or(is_spanish.then_some(&PAIRS[2]))
    };
    Some(
        by_verdict
            .or_else(|| by_verb(&clause.filter(|it| !wants_more(it))?))
            .or_else(by_particle)
            .or(PAIRS.first().filter(|_| ends_closed))?
            .0,
    )
}

/// The names in "Go on? (yes / no / edit)".
fn slashed(question: &str) -> Option<Vec<String>> {
    let (_, aside) = question.trim_end_matches(['?', '？']).strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let names: Vec<&str> = aside.split(['/', '|']).map(name_alone).collect();
    // A path has slashes too, and comes before the question mark.
    let is_menu = !question.ends_with('?') || names.iter().any(|name| yes_or_no(name).is_some());
    if names.len() == 2 && names.concat().eq_ignore_ascii_case("yn") {
        return Some(PAIRS[0].0.map(str::to_owned).into());
    }
    names_of(names).filter(|names| is_menu && names.iter().all(|name| name.chars().count() > 1))
}

/// The names in "Pick one: this / that", which follows a question.
pub(super) fn menu(text: &str) -> Vec<Offer> {
    let first = sentences(text).first().map_or(text, |it| &text[it.range.clone()]);
    let names = first.rsplit(": ").next().unwrap_or("").trim_matches(['.', '[', ']']);
    let names = names.split(if names.contains(" | ") { " | " } else { " / " }).map(name_alone).collect();
    names_of(names).into_iter().flatten().map(|label| Offer { label, ..Offer::default() }).collect()
}

/// The names in "Which one? Red, green, or blue?".
fn listed(question: &str) -> Option<Vec<String>> {
    let (asking, names) =
        question.strip_suffix('?')?.rsplit_once("? ").or_else(|| question.strip_suffix('?')?.rsplit_once(": "))?;
    let (most, last) = names.rsplit_once(" or ").filter(|_| Words::of(asking).starts(cues::INTERROGATIVES))?;
    let last = Some(last).filter(|last| !Words::of(last).has(cues::ANYTHING_ELSE));
    names_of(most.trim_end_matches(',').split(", ").chain(last).collect())
}

fn name_alone(entry: &str) -> &str {
    [" — ", " -> ", " → "].iter().find_map(|sign| entry.split_once(sign)).map_or(entry, |(name, _)| name).trim()
}

fn names_of(names: Vec<&str>) -> Option<Vec<String>> {
    let is_name = |name: &&str| {
        let words = Words::of(name);
        (1..=NAME_WORDS).contains(&words.count()) && !words.starts(cues::AUXILIARIES) && !words.starts(cues::NOT_NAMES)
    };
    ((2..=MOST_NAMES).contains(&names.len()) && names.iter().all(is_name))
        .then(|| names.into_iter().map(capitalised).collect())
}

fn capitalised(side: &str) -> String {
    let mut letters = side.trim().chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect::<String>().replace('`', ""))
        .unwrap_or_default()
}
