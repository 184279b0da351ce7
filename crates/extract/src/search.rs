//! Walks a message, and tells the questions that are put to the reader from those that are not.

use std::ops::Range;

use super::blocks::{BlockKind, Marker};
use super::cues;
use super::message::{Ask, HEADER_LENGTH, List, Message};
use super::offer::Offer;
use super::options::{Offers, inline_options};
use super::recommended::{named_in, notice_recommendation};
use super::sentences::{Sentence, labelled, plain, sentences};
use super::suggestions::{has_arrow, in_prose, in_sentence};
use super::words::Words;

const MAX_DEPTH: usize = 4;
/// What follows a list of questions, or stands around options, is looked at this far.
const AROUND: usize = 4;

#[derive(Default)]
pub(super) struct Found {
    /// Its block.
    pub at: usize,
    pub header: Option<String>,
    pub question: String,
    pub context: Vec<String>,
    pub options: Vec<Offer>,
    /// The blocks of its options, where they have their own.
    pub listed: Range<usize>,
    pub default: Option<String>,
}

/// What the blocks above say about the questions here.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Neutral,
    Announced,
    NotAsking,
}

impl Message {
    pub(super) fn questions(&self) -> Vec<Found> {
        self.complete(self.with_decisions(self.search(0..self.blocks.len(), Setting::Neutral, 0)))
    }

    fn search(&self, Range { start: mut at, end }: Range<usize>, outer: Setting, depth: usize) -> Vec<Found> {
        let (mut found, mut earlier) = (Vec::<Found>::new(), None::<Offers>);
        // A heading sets the scene until the next, and a paragraph for the list after it.
        let (mut section, mut level, mut lead, mut last_options) = (outer, 0, None, None);
        while at < end {
            let setting = lead.take().unwrap_or(section);
            if let Some(list) = self.list(at, end) {
                let asked = if depth < MAX_DEPTH { self.in_list(&list, setting, depth + 1) } else { Vec::new() };
                // The notes on named options are no list to choose from.
                if !asked.is_empty()
                    || earlier.as_ref().is_none_or(|offers| !offers.are_named)
                    || matches!(self.blocks[at].marker, Marker::Option | Marker::Letter)
                {
                    earlier = self.offers_in(&list).filter(|_| asked.is_empty());
                }
                found.extend(asked);
                at = list[list.len() - 1].end;
                continue;
            }
            let follows_options = last_options.is_some_and(|after| at < after + AROUND);
            let just_offered = found.last().filter(|_| follows_options).map(|last| &last.options[..]);
            match self.offers_in_table(at) {
                // It compares the options that have just been offered.
                Some(table) if just_offered.is_some_and(|offers| offers.len() == table.all.len()) => {
                    last_options = Some(at + 1);
                }
                Some(table) if earlier.as_ref().is_none_or(|offers| !offers.are_named) => earlier = Some(table),
                _ => {}
            }
            let (block, own) = (&self.blocks[at], self.setting_by(at));
            match block.kind {
                BlockKind::Heading(deeper) if deeper > level && own.is_none() && section != outer => {}
                BlockKind::Heading(new) => (section, level) = (own.unwrap_or(outer), new),
                BlockKind::Paragraph if block.text.starts_with("**") && block.text.ends_with("**") && own.is_none() => {
                    lead = Some(setting);
                }
                _ => lead = own,
            }
            let Some(ask) = &self.asks[at] else {
                at += 1;
                continue;
            };
            let is_put = self.is_put(at, ask, setting);
            if let Some(offers) =
                self.options_after(at, end, ask).filter(|offers| is_put || !ask.is_marked || self.are_meant(at, offers))
            {
                let next = offers.blocks.end;
                found.push(self.with_options(at, ask, offers));
                (at, earlier, last_options, lead) = (next, None, Some(next), None);
                continue;
            }
            let is_again = ask.is_marked && Self::repeats(ask, just_offered);
            if let Some(offers) = earlier.take_if(|offers| self.refers_to(at, ask, offers)) {
                found.extend(self.with_options(at, ask, offers).apart());
                last_options = Some(at);
            } else if let Some(last) = found.last_mut().filter(|_| is_again) {
                last.context.push(self.source(at..at + 1));
            } else if is_put {
                let shown =
                    self.list(at + 1, end).filter(|list| list.iter().all(|item| self.question(item.start).is_none()));
                let shown = shown.map_or(at + 1, |list| list[list.len() - 1].end);
                // "Could you tell me more?" before a list of questions only announces them.
                let announces = ask.words.has(cues::ANNOUNCING) || ask.words.has(&[" could you ", " can you "]);
                if shown > at + 1 || !announces || self.list(at + 1, end).is_none() {
                    found.extend(self.found(ask, at + 1..shown).apart());
                }
                (lead, last_options) = (Some(Setting::Announced), None);
            }
            at += 1;
        }
        found
    }

    fn setting_by(&self, at: usize) -> Option<Setting> {
        let (block, words) = (&self.blocks[at], self.words(at));
        let is_lead = matches!(block.kind, BlockKind::Heading(_))
            || (block.kind == BlockKind::Paragraph && (block.text.len() < 200 || block.text.ends_with(':')));
        if !is_lead {
            return None;
        }
        words
            .has(cues::NOT_ASKING)
            .then_some(Setting::NotAsking)
            .or(words.has(cues::ANNOUNCING).then_some(Setting::Announced))
    }

    /// Whether a question outside a list waits for an answer.
    fn is_put(&self, at: usize, ask: &Ask, setting: Setting) -> bool {
        let only_closes = at > 0
            && at + 1 == self.blocks.len()
            && ask.words.starts(&[" is there anything else you "])
            && !ask.words.has(&[" before "]);
        if !ask.is_marked || only_closes || ask.words.has(cues::PLEASANTRIES) || self.is_answered(at, ask) {
            return false;
        }
        // "If so, I will…" waits for the answer.
        let waits = Words::of(&ask.after).starts(&[" if so ", " if yes ", " if not ", " once "])
            && ask.words.starts(cues::CLOSED);
        let is_explained =
            (at + 1..self.blocks.len()).take(2).any(|next| self.words(next).starts(&[" why i m asking "]));
        if setting != Setting::NotAsking && (waits || is_explained || self.is_followed_by_suggestion(at)) {
            return true;
        }
        let left = self.blocks.len() - at - 1;
        let is_addressed = ask.words.has(cues::ADDRESSED) && !ask.words.starts(&[" why "]);
        let is_labelled =
            ask.label.as_ref().is_some_and(|label| Words::of(label).has(cues::ANNOUNCING) || label == "Q");
        let is_heading = matches!(self.blocks[at].kind, BlockKind::Heading(_));
        let offers_help =
            ask.words.starts(&[" want to ", " need "]) && !ask.after.is_empty() && !ask.words.has(&[" or "]);
        let is_last_word = left == 0
            && (ask.after.is_empty()
                || (ask.words.starts(cues::AUXILIARIES)
                    && !offers_help
                    && (Words::of(&ask.after).has(cues::TELLING) || in_prose(&ask.after).is_some())));
        match setting {
            _ if is_last_word => true,
            Setting::NotAsking => is_addressed && left == 0,
            Setting::Announced => !is_heading || is_addressed || left <= 1,
            Setting::Neutral if is_heading => {
                let is_personal = ask.words.has(cues::STEMS) || ask.words.has(&[" would you ", " shall "]);
                is_personal || (left <= 1 && (is_addressed || ask.words.has(cues::CHOOSING)))
            }
            Setting::Neutral => {
                let is_bold =
                    self.blocks[at].text.starts_with("**") && !ask.words.starts(&[" why ", " what ", " how "]);
                is_labelled
                    || (is_addressed && !offers_help)
                    || (left <= 1 && ask.words.has(cues::CHOOSING))
                    || (left == 0 && is_bold)
            }
        }
    }

    /// Whether these show by themselves that the question in block `at` is no figure of speech.
    fn are_meant(&self, at: usize, offers: &Offers) -> bool {
        let ends_message = offers.blocks.end + 1 >= self.blocks.len()
            && (self.blocks[offers.blocks.start].marker == Marker::Number
                || (offers.blocks.start == at + 1
                    && self.words(at).starts(&[" who ", " which ", " where ", " when "])));
        let explains = self.blocks[at].kind != BlockKind::Paragraph
            || self.words(at).starts(&[" why ", " how does ", " what changed ", " what happened "]);
        offers.are_named || offers.all.iter().any(|offer| offer.is_recommended) || (ends_message && !explains)
    }

    fn is_answered(&self, at: usize, ask: &Ask) -> bool {
        let next = || self.blocks.get(at + 1).map_or("", |block| &block.text);
        let is_next = ask.after.is_empty() && self.blocks.get(at + 1).is_some_and(|block| block.suggestion.is_some());
        if is_next || in_sentence(&ask.question, &ask.after).is_some() {
            return false;
        }
        let reply = plain(if ask.after.is_empty() { next() } else { &ask.after });
        let is_verdict = reply
            .split([',', '.', ':', '—', '!', '，', '。'])
            .next()
            .is_some_and(|first| first.trim().split(' ').count() <= 2);
        let is_one_of_two = self.blocks.get(at + 2).is_some_and(|_| self.words(at + 2).starts(cues::ANSWERING));
        let words = Words::of(&reply);
        words.starts(cues::ANSWERING)
            && !reply.starts_with('(')
            && (is_verdict || words.starts(&[" because "]))
            && !is_one_of_two
    }

    /// Whether it only goes on with the question before it: "Or is there another way?", or "Which?" after its options.
    fn repeats(ask: &Ask, just_offered: Option<&[Offer]>) -> bool {
        let first = ask.question.split(['?', '？']).next().unwrap_or("");
        let (words, length) = (Words::of(first), first.chars().count());
        let points = words.has(cues::CHOOSING) && (words.has(cues::POINTING) || !words.has(&[" which "]));
        let is_echo = length < 70 && !words.starts(cues::AUXILIARIES) && (points || words.has(cues::OPEN_ENDED));
        let is_vague = length < 12 || words.has(cues::ECHOES);
        let names_one = |offers: &[Offer]| length < 40 && !named_in(first, offers).is_empty();
        (words.starts(cues::ALTERNATING) && ask.before.is_empty())
            || (just_offered.is_some_and(|offers| is_echo || is_vague || names_one(offers))
                && !words.starts(cues::ADDING))
    }

    fn in_list(&self, list: &List, setting: Setting, depth: usize) -> Vec<Found> {
        let marker = self.blocks[list[0].start].marker;
        let asking: Vec<(usize, &Ask)> =
            list.iter().filter_map(|item| item.clone().find_map(|at| Some((at, self.question(at)?)))).collect();
        let count = |holds: &dyn Fn(usize, &Ask) -> bool| asking.iter().filter(|(at, ask)| holds(*at, ask)).count();
        let has_reply = |at: usize, ask: &Ask| {
            let has_body = list.binary_search_by_key(&at, |item| item.start).is_ok_and(|item| list[item].len() > 1);
            !ask.after.is_empty()
                || (has_body && self.question(at + 1).is_none() && self.blocks[at + 1].marker != Marker::Letter)
        };
        let is_near_end = list[list.len() - 1].end + AROUND >= self.blocks.len();
        let addressed = count(&|_, ask| ask.words.has(cues::ADDRESSED));
        let suggests = |item: &Range<usize>| self.suggestion_in(item.clone()).is_some();
        let is_asked = match setting {
            Setting::Neutral | Setting::Announced
                if marker == Marker::Question && 2 * list.iter().filter(|it| suggests(it)).count() > list.len() =>
            {
                true
            }
            _ if marker == Marker::Option || 3 * count(&|at, ask| self.is_answered(at, ask)) >= asking.len().max(1) => {
                false
            }
            Setting::NotAsking => false,
            Setting::Announced => true,
            Setting::Neutral if marker == Marker::Question => true,
            Setting::Neutral if 2 * count(&|at, _| self.is_followed_by_suggestion(at)) >= list.len() => true,
            Setting::Neutral if marker == Marker::Checkbox => false,
            Setting::Neutral if 2 * asking.len() < list.len() => {
                is_near_end && count(&|_, ask| ask.words.has(cues::STEMS)) > 0
            }
            Setting::Neutral => 3 * addressed >= asking.len() || (is_near_end && count(&has_reply) < asking.len()),
        };
        let mut found: Vec<Found> = Vec::new();
        for item in list.iter().filter(|_| is_asked) {
            for next in self.in_item(item.clone(), depth) {
                match found.last_mut() {
                    Some(previous) if Words::of(&next.question).starts(cues::ALTERNATING) => previous.absorb(next),
                    _ => found.push(next),
                }
            }
        }
        found
    }

    /// An item that is a question, or a topic with its questions under it.
    fn in_item(&self, item: Range<usize>, depth: usize) -> Vec<Found> {
        let (head, body) = (&self.blocks[item.start], item.start + 1..item.end);
        if let Some(ask) = &self.asks[item.start] {
            if let Some(offers) = self.options_after(item.start, item.end, ask) {
                let rest = self.source(offers.blocks.end..item.end);
                let mut found = self.with_options(item.start, ask, offers);
                found.context.push(rest);
                return vec![found];
            } else if ask.is_marked {
                // It may be put again in other words, and only then with its options.
                let again = body.clone().take(AROUND).find_map(|at| {
                    let offers = self.options_after(at, item.end, self.asks[at].as_ref()?)?;
                    (self.blocks[at].kind == BlockKind::Paragraph || offers.are_named).then_some(offers)
                });
                return vec![match again {
                    Some(offers) => self.with_options(item.start, ask, offers),
                    None => self.found(ask, body),
                }];
            }
        }
        let (label, rest) = labelled(&head.text)
            .unwrap_or_else(|| (plain(&head.text).trim_end_matches([':', '：']).to_owned(), String::new()));
        let mut found = self.search(body.clone(), Setting::Announced, depth);
        if found.is_empty() {
            let offers = body
                .clone()
                .take(2 * AROUND)
                .find_map(|at| self.offers_in_table(at).or_else(|| self.offers_in(&self.list(at, body.end)?)));
            let Some(offers) = offers.filter(|offers| offers.are_named) else {
                return self.unmarked(item).into_iter().collect();
            };
            let context = vec![self.source(body.start..offers.blocks.start), self.source(offers.blocks.end..body.end)];
            let (at, question) = (item.start, plain(&head.text));
            return vec![Found {
                at,
                header: Some(label),
                question,
                context,
                options: offers.all,
                listed: offers.blocks,
                default: None,
            }];
        }
        // The author has numbered the topic, so it takes one answer, unless each bullet under it could stand alone.
        let stands_alone =
            |it: &Found| self.blocks[it.at].marker == Marker::Bullet && self.question(it.at).is_some_and(Ask::is_whole);
        let is_one = head.marker != Marker::Bullet
            && !found.iter().all(stands_alone)
            && found.iter().all(|it| it.options.is_empty())
            && body.clone().all(|at| !matches!(self.blocks[at].marker, Marker::Number | Marker::Question));
        if is_one {
            found = found
                .into_iter()
                .reduce(|mut all, next| {
                    all.absorb(next);
                    all
                })
                .into_iter()
                .collect();
        }
        let intro = body
            .clone()
            .take_while(|&at| {
                self.asks[at].as_ref().is_none_or(|ask| !ask.is_marked) && self.blocks[at].marker == Marker::None
            })
            .count();
        let intro =
            Some(self.source(body.start..body.start + intro)).filter(|intro| !intro.contains(&found[0].question));
        found[0].context.splice(0..0, [rest].into_iter().chain(intro));
        let header = Some(label).filter(|label| label.len() <= 4 * HEADER_LENGTH);
        for it in &mut found {
            it.header = it.header.take().or_else(|| header.clone());
        }
        found
    }

    /// A numbered item among questions that asks in brackets, or by a request.
    fn unmarked(&self, item: Range<usize>) -> Option<Found> {
        let (head, whole) = (&self.blocks[item.start], self.source(item.clone()));
        let asks = whole.contains("?)") || Words::of(&whole).has(cues::TELLING);
        let context = vec![self.source(item.start + 1..item.end)];
        let is_proposed = head.marker == Marker::Question
            && self.suggestion_in(item.clone()).is_some_and(|(at, _)| {
                // The last item's blocks run on into what is said about them all.
                has_arrow(&self.blocks[at].text) || self.words(at).has(cues::RECOMMENDING)
            });
        let question = plain(&head.text);
        (is_proposed || (asks && head.marker == Marker::Number)).then(|| Found {
            at: item.start,
            question,
            context,
            ..Found::default()
        })
    }

    fn found(&self, ask: &Ask, body: Range<usize>) -> Found {
        let context = vec![ask.before.clone(), ask.after.clone(), self.source(body)];
        Found {
            at: ask.at,
            default: None,
            listed: 0..0,
            header: ask.label.clone(),
            question: ask.question.clone(),
            context,
            options: inline_options(&ask.question),
        }
    }

    fn with_options(&self, at: usize, ask: &Ask, Offers { mut all, blocks, .. }: Offers) -> Found {
        let between = if at < blocks.start { at + 1..blocks.start } else { blocks.end..at };
        let after = blocks.end.max(at + 1);
        let remarks = (after..self.blocks.len().min(after + AROUND))
            .take_while(|&next| !matches!(self.blocks[next].marker, Marker::Number | Marker::Question));
        let around =
            [self.source(between.clone()), self.source(at..at + 1), self.source(after..after + remarks.count())];
        notice_recommendation(&mut all, &around.join("\n"));
        Found { options: all, listed: blocks, ..self.found(ask, between) }
    }
}

impl Found {
    /// Itself, or two questions if it goes on with "And…?" or "Also…?".
    fn apart(mut self) -> Vec<Self> {
        let adds = |sentence: &Sentence| Words::of(&self.question[sentence.range.clone()]).starts(cues::ADDING);
        let second = sentences(&self.question)
            .into_iter()
            .skip(1)
            .find(adds)
            .filter(|_| self.options.is_empty() || !self.listed.is_empty());
        let Some(second) = second else { return vec![self] };
        let question = self.question.split_off(second.range.start).trim().to_owned();
        let context = self.context.split_off(1);
        let at = self.at;
        vec![self, Self { at, question, context, ..Self::default() }]
    }

    fn absorb(&mut self, other: Self) {
        let label = other.header.map(|label| label + ": ").unwrap_or_default();
        self.question.extend(["\n", &label, &other.question]);
        self.context.extend(other.context);
    }
}
