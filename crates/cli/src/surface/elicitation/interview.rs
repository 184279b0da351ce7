//! A form as a few rounds of elicitation: first every question that is shown, then the follow-ups that the answers
//! reveal and any answer that the engine does not accept.

use askform_core::{Edit, Ending, Lang, Sheet, Slot};
use askform_session::{Asker, Closing, Session};
use askform_tools::{Code, Rejection};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::fields::{Dialect, Fields, text_field, typed_text};

/// A question's id cannot hold a colon, so these never clash with one.
const ADDITIONAL: &str = ":additional";
const CHAT: &str = ":chat";
const NO_CHAT: &str = ":no";
/// A client that accepts by itself, with nobody there, must not be asked for ever.
const MAX_FAULTY_ROUNDS: usize = 3;
const DECLINED: &str = "The user declined to answer the form. Assume no answers, and do not ask it again unprompted.";

/// Nobody reads a form and turns it down sooner. A client that does has shown nothing.
const SHORTEST_LOOK_MS: u64 = 250;

/// How far the rounds have got. It can be handed to the client between them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    asked: Vec<usize>,
    faulty_rounds: usize,
}

pub(crate) struct Interview<'a> {
    pub asker: &'a mut Asker,
    /// What the user should know about the form's draft.
    pub warning: Option<&'a str>,
    pub progress: Progress,
    pub lang: Lang,
    pub dialect: Dialect,
}

/// What follows a round.
pub(crate) enum Round {
    Another,
    /// The client turned the form down without showing it.
    Unseen,
    Close(Closing),
}

impl Interview<'_> {
    /// The parameters of the next `elicitation/create`. No field is required, because the engine checks the
    /// answers, and the user may always ask to chat instead.
    pub(crate) fn request(&self) -> Value {
        let properties: Map<String, Value> =
            self.properties().into_iter().enumerate().map(|(at, (name, field))| (numbered(at, &name), field)).collect();
        let schema = json!({ "type": "object", "properties": properties });
        json!({ "mode": "form", "message": self.message(), "requestedSchema": schema })
    }

    /// Takes the `ElicitResult` for [`Self::request`], which came after this many milliseconds.
    pub(crate) fn take(&mut self, result: &Value, after_ms: u64) -> Round {
        match result["action"].as_str() {
            Some("accept") => {}
            _ if self.is_first_round() && after_ms < SHORTEST_LOOK_MS => return Round::Unseen,
            Some("decline") => return Round::Close(Closing::Declined(DECLINED)),
            _ => return Round::Close(Closing::Ended(Ending::Cancelled)),
        }
        let names = self.properties().into_iter().map(|(name, _)| name).enumerate();
        let content: Value =
            names.map(|(at, name)| (name.clone(), result["content"][numbered(at, &name)].clone())).collect();
        let due = self.due();
        let mut edits: Vec<Edit> = due.iter().flat_map(|&index| self.fields(index).edits(&content)).collect();
        let additional = typed_text(&content[ADDITIONAL], self.sheet().written(Slot::Additional));
        edits.extend(additional.map(|text| Edit::write(Slot::Additional, text)));
        for edit in &edits {
            // One that is refused leaves a problem in the sheet, and its question is asked again.
            let _ = self.asker.draft().edit(edit);
        }
        self.progress.asked.extend(&due);
        if let Some(index) = self.sheet().form().questions.iter().position(|question| content[CHAT] == *question.id) {
            return Round::Close(Closing::Ended(Ending::Chat(Some(index))));
        }
        self.progress.faulty_rounds += usize::from(due.iter().any(|&index| self.sheet().problem(index).is_some()));
        if self.progress.faulty_rounds >= MAX_FAULTY_ROUNDS {
            let message = "The form kept coming back without the answers that it needs. Ask in your reply instead.";
            return Round::Close(Closing::Failed(Rejection::new(Code::InvalidAnswers, message)));
        }
        if self.due().is_empty() { Round::Close(Closing::Ended(Ending::Submitted)) } else { Round::Another }
    }

    fn message(&self) -> String {
        let (sheet, due) = (self.sheet(), self.due());
        let form = sheet.form();
        let mut parts: Vec<String> = form.title.iter().map(ToString::to_string).collect();
        parts.extend(self.warning.or(self.asker.form().warning()).map(|warning| format!("! {warning}")));
        if self.is_first_round() {
            parts.extend(form.context.iter().map(ToString::to_string));
        }
        for &index in &due {
            let problem = if self.progress.asked.contains(&index) { sheet.problem(index) } else { None };
            parts.extend(self.fields(index).introduction(problem.map(|problem| problem.explain(self.lang))));
        }
        if parts.is_empty() {
            return due.iter().map(|&index| &*form.questions[index].header).collect::<Vec<_>>().join(" · ");
        }
        parts.join("\n\n")
    }

    fn properties(&self) -> Vec<(String, Value)> {
        let (sheet, lang, due) = (self.sheet(), self.lang, self.due());
        let mut properties: Vec<_> = due.iter().flat_map(|&index| self.fields(index).schemas()).collect();
        if self.is_first_round() {
            let field = text_field(lang, lang.text("review.additional"), None, sheet.written(Slot::Additional));
            properties.push((ADDITIONAL.into(), field));
        }
        // Where a client walks through the fields, Enter takes the first choice, so that one must mean "no".
        let no = (NO_CHAT.to_owned(), lang.text("prompts.noChat").to_owned());
        let subjects = due.iter().map(|&index| &sheet.form().questions[index]);
        let subjects = subjects.map(|question| (question.id.to_string(), question.header.to_string()));
        let chat = self.dialect.choose_one(lang.text("row.chat"), None, std::iter::once(no).chain(subjects));
        properties.push((CHAT.into(), chat));
        properties
    }

    fn sheet(&self) -> &Sheet {
        self.asker.form().sheet()
    }

    fn due(&self) -> Vec<usize> {
        let is_open = |index: &usize| !self.progress.asked.contains(index) || self.sheet().problem(*index).is_some();
        self.sheet().shown().filter(is_open).collect()
    }

    fn is_first_round(&self) -> bool {
        self.progress.asked.is_empty()
    }

    fn fields(&self, index: usize) -> Fields<'_> {
        let sheet = self.sheet();
        Fields { index, question: &sheet.form().questions[index], sheet, lang: self.lang, dialect: self.dialect }
    }
}

/// A field's name on the wire. Some clients show fields in the order of their names.
fn numbered(position: usize, name: &str) -> String {
    format!("{position:05}.{name}")
}
