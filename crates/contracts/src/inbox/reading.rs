//! A form that can no longer be answered, for the user to read again.

use askform_form::{Ending, Host, Lang, Line, Role, Sheet, wrap_plain};

use super::entry::Entry;
use super::files::Ended;
use crate::drafts::History;
use crate::tools::Tool;
use crate::transcript;

impl Entry {
    /// Its answers, and then whatever was typed into it and not sent.
    pub fn reading(&self, host: &dyn Host, lang: Lang, width: usize) -> Result<Vec<Line>, String> {
        let ending = self.ending().map_err(|fault| fault.to_string())?.filter(Ended::is_answer);
        let request = self.request().map_err(|fault| fault.to_string())?;
        let blank = request.sheet().map_err(|rejection| rejection.message)?;
        let mut draft = blank.clone();
        if let Some(stored) = self.draft(self.revision()).map_err(|fault| fault.to_string())? {
            History::of(stored.record).replay(&mut draft);
        }
        let recap = |sheet: &Sheet| {
            let mut details = Tool::Rich.reply(sheet, Ending::Submitted).details;
            details["via"] = ending.as_ref().map(|ending| ending.details["via"].clone()).into();
            transcript::result(host, lang, Tool::Rich, ("", &details), true, width)
        };
        let heading = Line::of(host, lang.text("inbox.unsent"), Role::Warning.bold());
        let Some(ending) = &ending else { return Ok([heading].into_iter().chain(recap(&draft)).collect()) };
        let sent = ending.answers(blank);
        let (mut lines, unsent) = (recap(&sent), draft.typed_beyond(&sent));
        if !unsent.is_empty() {
            lines.extend([Line::default(), heading]);
            lines.extend(wrap_plain(host, &unsent.join("\n\n"), Role::Text, width, usize::MAX));
        }
        Ok(lines)
    }
}
