//! Which of the options a suggestion, or the words around them, stand for.

use askform_core::yes_or_no;

use super::cues;
use super::offer::Offer;
use super::sentences::{plain, sentences};
use super::suggestions::answer_in;
use super::words::Words;

/// Marks the option that the words around them recommend, if they name exactly one.
pub(super) fn notice_recommendation(offers: &mut [Offer], around: &str) {
    if offers.iter().any(|offer| offer.is_recommended) {
        return;
    }
    for line in around.lines().map(plain).filter(|line| Words::of(line).has(cues::RECOMMENDING)) {
        for sentence in sentences(&line).into_iter().map(|sentence| &line[sentence.range]) {
            // The reasons that follow often name the others.
            let clause = sentence.split([',', ';', '—', '，']).find(|clause| Words::of(clause).has(cues::RECOMMENDING));
            let Some(clause) =
                clause.filter(|clause| !Words::of(clause).has(cues::NEGATIONS) && !Words::of(clause).has(&[" or "]))
            else {
                continue;
            };
            if let [only] = named_in(clause, offers)[..] {
                offers[only].is_recommended = true;
                return;
            }
        }
    }
}

/// The offers that a text names, by key or by label.
pub(super) fn named_in(text: &str, offers: &[Offer]) -> Vec<usize> {
    let words = Words::of(text);
    let is_keyed = |given: &str| {
        let key = given.to_lowercase();
        let is_lettered = given.starts_with(char::is_uppercase)
            && text.split(|c: char| !c.is_ascii_alphanumeric()).skip(1).any(|word| word == given);
        let is_signed = text.match_indices(&key).any(|(at, _)| {
            text[..at].ends_with('#') || (text[..at].ends_with(['(', ' ']) && text[at + key.len()..].starts_with(')'))
        });
        is_lettered || is_signed || words.has_after(cues::OPTION_NAMES, &key)
    };
    let is_named = |Offer { key, label, .. }: &Offer| {
        (!key.is_empty() && is_keyed(key)) || (label.len() > 3 && words.contains(&Words::of(label)))
    };
    (0..offers.len()).filter(|&index| is_named(&offers[index])).collect()
}

/// The one option that a suggestion stands for.
pub(super) fn option_in(suggestion: &str, offers: &[Offer]) -> Option<usize> {
    let answer = answer_in(suggestion);
    let only = |fits: &dyn Fn(&Offer) -> bool| {
        let mut found = offers.iter().enumerate().filter(|(_, offer)| fits(offer)).map(|(index, _)| index);
        found.next().filter(|_| found.next().is_none())
    };
    let (key, verdict) = (leading_key(answer), yes_or_no(answer));
    let by_key = only(&|offer| key.is_some_and(|key| offer.key.eq_ignore_ascii_case(key)));
    let by_verdict = || only(&|offer| verdict.is_some() && yes_or_no(&offer.label) == verdict);
    // What follows a comma may name the others.
    let clause = answer.split([',', ';', '，']).next().and_then(|it| it.split(" (").next()).unwrap_or(answer);
    let by_words = || {
        if let [named] = named_in(clause, offers)[..] {
            return Some(named);
        }
        let words = Words::of(clause);
        if let Some(first) = only(&|offer| offer.label.len() > 3 && words.starts_with(&Words::of(&offer.label))) {
            return Some(first);
        }
        let shared = |offer: &Offer| Words::of(&offer.label).shared_with(&words);
        let most = offers.iter().map(shared).max().filter(|&most| most > 0)?;
        only(&|offer| shared(offer) == most)
    };
    let is_against = Words::of(clause).has(cues::NEGATIONS) || Words::of(clause).has(&[" or ", " neither "]);
    only(&|offer| offer.label.eq_ignore_ascii_case(answer.trim_matches('`')))
        .or(by_key)
        .or_else(by_verdict)
        .or_else(|| if is_against { None } else { by_words() })
}

/// The `b` of `(b), as…` and the `B` of `B for now`, but not the `A` of `A refund` or the `2` of `2 days`.
fn leading_key(answer: &str) -> Option<&str> {
    let start = answer.trim_start_matches(['(', '[', '#', ' ']);
    // "2b" is the second question's option b.
    let start = if matches!(start.as_bytes(), [b'1'..=b'9', b'a'..=b'h' | b'A'..=b'H']) { &start[1..] } else { start };
    let (key, rest) = start.split_at_checked(1)?;
    let is_word = rest.starts_with(' ') && !rest.starts_with(" (") && !matches!(key, "B" | "C" | "D" | "E");
    (!rest.starts_with(char::is_alphanumeric) && !is_word).then_some(key)
}
