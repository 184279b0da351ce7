//! A result that takes the place of one that its asker has had already.

use askform_core::{Sheet, Slot};

use super::{Reply, Tool};
use crate::prose::{printable, quoted};

const QUOTED_LENGTH: usize = 200;
/// The whole form follows, so further changes are only counted.
const MOST_LISTED: usize = 20;

impl Reply {
    /// The same reply, saying how the answers `now` differ from those that the form with this id was sent with.
    #[must_use]
    pub fn correcting(mut self, id: &str, earlier: &Sheet, now: &Sheet) -> Self {
        let (earlier, now, lang) = (earlier.as_sent(), now.as_sent(), askform_core::Lang::default());
        let mut changes = Vec::new();
        for (index, question) in now.form().questions.iter().enumerate() {
            let [was, is] = [&earlier, &now].map(|sheet| sheet.recap(index).in_words(lang));
            if was != is {
                let [prompt, old, new] = [&*question.prompt, &was, &is].map(|text| quoted(text, QUOTED_LENGTH));
                changes.push(format!("- {prompt} was {old}, and is now {new}."));
                if self.tool == Tool::Rich {
                    self.details["answers"][index]["was"] = was.into();
                }
            }
        }
        if earlier.written(Slot::Additional) != now.written(Slot::Additional) {
            changes.push("- Their additional text has changed.".to_owned());
        }
        if let more @ 1.. = changes.len().saturating_sub(MOST_LISTED) {
            changes.splice(MOST_LISTED.., [format!("- {more} more have changed.")]);
        }
        let changes =
            if changes.is_empty() { "Compare them with what you have.".to_owned() } else { changes.join("\n") };
        let who = if now.is_by_script { "A script" } else { "The user" };
        let opening = format!(
            "{who} corrects the answers to form {id}. These replace them, so undo or redo whatever you based on an \
             answer that has changed."
        );
        self.text = format!("{opening}\n{}\n\n{}", printable(&changes), self.text);
        self.details["corrects"] = id.into();
        self
    }
}
