//! Secrets, each alone in a private file that a command can read without a model seeing it.

use askform_core::{Edit, MASK, Sheet};
use askform_tools::Reply;

use super::entry::Entry;
use super::files::Ended;
use super::folder::{Inbox, StoreError};
use crate::system::SECRETS_FOLDER;

const KEPT_MS: u64 = 24 * 3_600_000;
const MAX_BYTES: usize = 16 << 20;

impl Inbox {
    /// Gives the file's path. It holds the value and nothing else, so its format's version is in its folder's name.
    pub(crate) fn keep_secret(&self, value: &str) -> Result<String, StoreError> {
        let path = self.path(&format!("{SECRETS_FOLDER}/{}", self.new_id()));
        self.system.write(&path, value.as_bytes(), true).map_err(|error| StoreError::unwritable(&path, error))?;
        Ok(path)
    }

    /// A path that does not lead to one of this folder's secrets is left alone.
    pub(crate) fn forget_secret(&self, path: &str) {
        let name = path.strip_prefix(&self.path(&format!("{SECRETS_FOLDER}/")));
        if let Some(name) = name.filter(|name| !name.contains(['/', '.'])) {
            self.remove(&format!("{SECRETS_FOLDER}/{name}"));
        }
    }

    pub(super) fn sweep_secrets(&self) {
        // A name starts with its time.
        let cutoff = format!("{:011x}", self.now().saturating_sub(KEPT_MS));
        for name in self.names(SECRETS_FOLDER).iter().filter(|&name| *name < cutoff) {
            self.remove(&format!("{SECRETS_FOLDER}/{name}"));
        }
    }
}

impl Entry {
    /// What its asker is told. A program gets the text of each secret, for as long as its file is there.
    pub fn reply(&self, ended: Ended) -> Reply {
        let has_secrets = secret_files(&ended).next().is_some();
        let asked = has_secrets.then(|| self.asked().ok()).flatten().filter(|asked| !asked.form.is_for_model);
        let Some(asked) = asked else { return ended.reply() };
        let mut answers = ended.answers(asked.sheet());
        for (question, file) in secret_files(&ended) {
            let Ok(bytes) = self.inbox.system.read(file, MAX_BYTES) else { return ended.clone().reply() };
            give(&mut answers, question, &String::from_utf8_lossy(&bytes));
            answers.disclose(question, None);
        }
        ended.reply().remade_from(&answers)
    }

    /// The same, for an asker that will not come again. The secrets' files are removed.
    pub(crate) fn take_reply(&self, ended: &Ended) -> Reply {
        let reply = self.reply(ended.clone());
        secret_files(ended).for_each(|(_, file)| self.inbox.forget_secret(file));
        reply
    }
}

impl Ended {
    /// The form as it ended, with its secrets still in their files.
    pub(crate) fn answers(&self, mut blank: Sheet) -> Sheet {
        blank.apply(&self.changes);
        blank.is_by_script = self.details["via"] == "script";
        for (question, file) in secret_files(self) {
            if give(&mut blank, question, MASK) {
                blank.disclose(question, Some(file.to_owned()));
            }
        }
        blank
    }
}

fn secret_files(ended: &Ended) -> impl Iterator<Item = (usize, &str)> {
    let answers = ended.details["answers"].as_array().into_iter().flatten().enumerate();
    answers.filter_map(|(question, answer)| Some((question, answer["secretFile"].as_str()?)))
}

fn give(sheet: &mut Sheet, question: usize, text: &str) -> bool {
    let choices = if question < sheet.form().questions.len() { sheet.selected(question).collect() } else { Vec::new() };
    sheet.edit(&Edit::Give { question, choices, text: text.to_owned() }).is_ok()
}
