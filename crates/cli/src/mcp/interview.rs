//! A form as a few rounds of elicitation: first every question that is shown, then the follow-ups that the answers
//! reveal and any answer that the engine does not accept.

use askform_contracts::{Rejection, Reply};
use askform_form::{Answer, Ending, Field, Form, Lang, Sheet};
use rmcp::model::{ElicitResult, ElicitationAction};
use serde_json::{Map, Value, json};

use super::TOOL;
use super::fields::{Dialect, Fields, text_field, typed_text};

/// A question's id cannot hold a colon, so these never clash with one.
const ADDITIONAL: &str = ":additional";
const CHAT: &str = ":chat";
const NO_CHAT: &str = ":no";
/// A client that accepts by itself, with nobody there, must not be asked for ever.
const MAX_FAULTY_ROUNDS: usize = 3;
const DECLINED: &str = "The user declined to answer the form. Assume no answers, and do not ask it again unprompted.";

pub(super) struct Interview {
    sheet: Sheet,
    lang: Lang,
    dialect: Dialect,
    asked: Vec<bool>,
    faulty_rounds: usize,
}

impl Interview {
    pub(super) fn new(form: Form, lang: Lang, dialect: Dialect) -> Self {
        Self { asked: vec![false; form.questions.len()], sheet: Sheet::new(form), lang, dialect, faulty_rounds: 0 }
    }

    /// The parameters of the next `elicitation/create`. No field is required, because the engine checks the
    /// answers, and the user may always ask to chat instead.
    pub(super) fn request(&self) -> Value {
        let properties: Map<String, Value> =
            self.properties().into_iter().enumerate().map(|(at, (name, field))| (numbered(at, &name), field)).collect();
        let schema = json!({ "type": "object", "properties": properties });
        json!({ "mode": "form", "message": self.message(), "requestedSchema": schema })
    }

    fn message(&self) -> String {
        let (form, answers, due) = (self.sheet.form(), self.answers(), self.due());
        let mut parts: Vec<String> = form.title.iter().map(ToString::to_string).collect();
        parts.extend(form.context.iter().filter(|_| self.is_first_round()).map(ToString::to_string));
        for &index in &due {
            let problem = self.sheet.problem(index).filter(|_| self.asked[index]);
            parts.extend(
                self.fields(form, index, &answers[index]).introduction(problem.map(|it| self.lang.problem(it))),
            );
        }
        if parts.is_empty() {
            return due.iter().map(|&index| &*form.questions[index].header).collect::<Vec<_>>().join(" · ");
        }
        parts.join("\n\n")
    }

    fn properties(&self) -> Vec<(String, Value)> {
        let (form, lang, answers, due) = (self.sheet.form(), self.lang, self.answers(), self.due());
        let mut properties: Vec<_> =
            due.iter().flat_map(|&index| self.fields(form, index, &answers[index]).schemas()).collect();
        if self.is_first_round() {
            properties.push((ADDITIONAL.into(), text_field(lang, lang.text("review.additional"), None, None)));
        }
        // Where a client walks through the fields, Enter takes the first choice, so that one must mean "no".
        let no = (NO_CHAT.to_owned(), lang.text("dialogue.noChat").to_owned());
        let subjects = due.iter().map(|&index| &form.questions[index]);
        let subjects = subjects.map(|question| (question.id.to_string(), question.header.to_string()));
        let chat = self.dialect.choose_one(lang.text("row.chat"), None, std::iter::once(no).chain(subjects));
        properties.push((CHAT.into(), chat));
        properties
    }

    /// Takes the response to [`Self::request`]. `None` means that there is more to ask.
    pub(super) fn take(&mut self, result: &ElicitResult) -> Option<Reply> {
        if result.action != ElicitationAction::Accept {
            let mut reply = TOOL.reply(&self.sheet, Ending::Cancelled);
            if result.action == ElicitationAction::Decline {
                reply.text = DECLINED.into();
            }
            return Some(reply);
        }
        let given = result.content.as_ref().unwrap_or(&Value::Null);
        let names = self.properties().into_iter().map(|(name, _)| name).enumerate();
        let content: &Value = &names.map(|(at, name)| (name.clone(), given[numbered(at, &name)].clone())).collect();
        let (form, answers, due) = (self.sheet.form().clone(), self.answers(), self.due());
        for &index in &due {
            self.fields(&form, index, &answers[index]).enter(content, &mut self.sheet);
            self.asked[index] = true;
        }
        if let Some(text) = typed_text(&content[ADDITIONAL], None) {
            self.sheet.set_text(Field::Additional, text);
        }
        if let Some(index) = form.questions.iter().position(|question| content[CHAT] == *question.id) {
            return Some(TOOL.reply(&self.sheet, Ending::Chat(index)));
        }
        self.faulty_rounds += usize::from(due.iter().any(|&index| self.sheet.problem(index).is_some()));
        if self.faulty_rounds == MAX_FAULTY_ROUNDS {
            let message = "The form kept coming back without the answers that it needs. Ask in your reply instead.";
            return Some(self.fail(&Rejection::new("invalid_answers", message)));
        }
        self.due().is_empty().then(|| TOOL.reply(&self.sheet, Ending::Submitted))
    }

    pub(super) fn abort(&self) -> Reply {
        TOOL.reply(&self.sheet, Ending::Aborted)
    }

    pub(super) fn fail(&self, rejection: &Rejection) -> Reply {
        TOOL.fail(rejection, Some(&self.sheet))
    }

    fn due(&self) -> Vec<usize> {
        let is_open = |index: usize| !self.asked[index] || self.sheet.problem(index).is_some();
        (0..self.asked.len()).filter(|&index| self.sheet.is_shown(index) && is_open(index)).collect()
    }

    fn is_first_round(&self) -> bool {
        !self.asked.contains(&true)
    }

    fn answers(&self) -> Vec<Answer> {
        self.sheet.outcome(Ending::Aborted).answers
    }

    fn fields<'a>(&self, form: &'a Form, index: usize, answer: &'a Answer) -> Fields<'a> {
        Fields { index, question: &form.questions[index], answer, lang: self.lang, dialect: self.dialect }
    }
}

/// A field's name on the wire. Some clients show fields in the order of their names.
fn numbered(position: usize, name: &str) -> String {
    format!("{position:05}.{name}")
}
