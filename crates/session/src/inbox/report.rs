//! A form as a script sees it.

use askform_tools::{Status, arguments};
use serde_json::{Value, json};

use super::entry::Entry;
use super::folder::StoreError;

impl Entry {
    /// What `askform inbox --json` prints for it.
    pub fn outline(&self) -> Value {
        let (info, origin, ended) = (&self.info, &self.info.origin, self.ending().ok().flatten());
        let mut outline = json!({
            "id": self.id, "title": info.title, "agent": origin.agent, "cwd": origin.cwd,
            "createdAt": timestamp(info.created_at), "questions": info.questions, "askerGone": self.is_orphan(),
            "status": ended.map_or(Status::Pending, |ended| ended.status),
        });
        if ended.is_some() {
            outline["delivery"] = if matches!(self.is_collected(), Ok(true)) { "collected" } else { "owed" }.into();
        }
        outline
    }

    /// What `askform show` prints. It holds no secret's text, whoever has asked.
    pub fn report(&self) -> Result<Value, StoreError> {
        let (asked, mut report) = (self.asked()?, self.outline());
        report["form"] = arguments(&asked.form);
        match self.ending() {
            Ok(Some(ended)) => report["result"] = self.reply_without_secrets(ended).details,
            Err(error) if error.may_pass() || self.has_ended() => return Err(error),
            Ok(None) | Err(_) => {}
        }
        Ok(report)
    }
}

/// RFC 3339, in UTC.
pub(crate) fn timestamp(ms: u64) -> String {
    const END_OF_9999: u64 = 253_402_300_799_999;
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_millis(ms.min(END_OF_9999));
    humantime::format_rfc3339_millis(time).to_string()
}
