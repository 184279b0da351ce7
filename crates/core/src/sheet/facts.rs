//! What a presenter says under a question: its limits, and how far the user has got with them.

use super::answers::AnswerState;
use crate::{Close, Format, Label, Lang, Problem, Sheet};

impl Sheet {
    /// Those that matter least come first. They take no more than `room` bytes if they can.
    pub fn facts(&self, index: usize, lang: Lang, room: usize) -> Vec<String> {
        let (question, mut facts) = (self.question(index), Vec::new());
        if !question.required && self.form().flow.close == Close::Review {
            facts.push(lang.text("status.optional").to_owned());
        }
        facts.extend(self.about_format(index, lang));
        facts.extend(question.shape.rules().facts(&self.marks(index).selection, self.count(index), lang, room));
        facts.extend(self.is_held_back(index).then(|| lang.text("lastTime.differs").to_owned()));
        facts
    }

    /// What the user should know about what they type here.
    pub fn about_format(&self, question: usize, lang: Lang) -> Option<String> {
        if self.is_secret_missing(question) {
            return Some(Problem::SecretMissing.explain(lang));
        }
        let mut facts = self.question(question).format()?.facts(self.form.is_for_model, lang);
        let read = self.formatted(question).and_then(Result::ok);
        facts.extend(read.filter(|read| Some(&**read) != self.typed_answer(question)).map(|read| format!("= {read}")));
        (!facts.is_empty()).then(|| facts.join(" · "))
    }

    /// The folder that a typed path ends in, as typed and as it can be listed, and the names there that could follow.
    pub fn path_endings<'a>(
        &self,
        question: usize,
        typed: &'a str,
        list: &dyn Fn(&str) -> Option<Vec<String>>,
    ) -> Option<(&'a str, String, Vec<String>)> {
        let cwd = (self.question(question).format()? == Format::Path).then_some(&self.form.folder)?;
        let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        let place = if folder.starts_with(['/', '~']) { folder.to_owned() } else { format!("{cwd}/{folder}") };
        let mut names = list(&place)?;
        names.retain(|name| {
            name.starts_with(start) && (!name.starts_with('.') || start.starts_with('.')) && *Label::new(name) == **name
        });
        names.sort_unstable();
        Some((folder, place, names))
    }

    /// Whether confirming it as it stands would make it the user's answer.
    pub fn awaits_confirmation(&self, index: usize) -> bool {
        let question = self.question(index);
        let needs_no_pick = question.traits().is_ordered || question.can_be_empty();
        match self.state(index) {
            AnswerState::Default => true,
            AnswerState::Unanswered => self.is_carried(index) || (needs_no_pick && !self.is_delegated(index)),
            AnswerState::Answered | AnswerState::Hidden => false,
        }
    }
}
