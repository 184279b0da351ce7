//! Secrets, each alone in a private file that a command can read without a model seeing it.

use std::io::ErrorKind;

use askform_core::{Disclosure, Edit, Handover, MASK, Sheet};
use askform_tools::Reply;

use super::entry::Entry;
use super::files::Ended;
use super::folder::{Inbox, StoreError};
use crate::system::{SECRETS_FOLDER, WriteMode};

const KEPT_MS: u64 = 24 * 3_600_000;
const MAX_BYTES: usize = 16 << 20;

impl Inbox {
    /// Gives the file's path. It holds the value and nothing else, so its format's version is in its folder's name.
    pub(crate) fn keep_secret(&self, value: &str) -> Result<String, StoreError> {
        let path = self.path(&format!("{SECRETS_FOLDER}/{}", self.new_id()));
        self.system
            .write(&path, value.as_bytes(), WriteMode::Create)
            .map_err(|error| StoreError::unwritable(&path, error))?;
        Ok(path)
    }

    /// A path that does not lead to one of this folder's secrets is left alone.
    pub(crate) fn forget_secret(&self, path: &str) {
        let name = path.strip_prefix(&self.path(&format!("{SECRETS_FOLDER}/")));
        if let Some(name) = name.filter(|name| !name.contains(['/', '.'])) {
            // If it stays, the sweep takes it.
            let _ = self.remove(&format!("{SECRETS_FOLDER}/{name}"));
        }
    }

    pub(super) fn sweep_secrets(&self) -> Result<(), StoreError> {
        // A name starts with its time.
        let cutoff = format!("{:011x}", self.now().saturating_sub(KEPT_MS));
        let names = self.names(SECRETS_FOLDER)?;
        names
            .iter()
            .filter(|&name| *name < cutoff)
            .try_for_each(|name| self.remove(&format!("{SECRETS_FOLDER}/{name}")))
    }
}

impl Entry {
    /// What its asker is told. A program gets the text of each secret, and a model its file, for as long as that is there.
    pub fn reply(&self, ended: &Ended) -> Reply {
        self.reply_with(ended, true)
    }

    /// The same, with a file in the place of any secret.
    pub(super) fn reply_without_secrets(&self, ended: &Ended) -> Reply {
        self.reply_with(ended, false)
    }

    fn reply_with(&self, ended: &Ended, is_for_asker: bool) -> Reply {
        match ended.secret_files().next().and_then(|_| self.asked().ok()) {
            Some(asked) => ended.reply_from(&self.answers(ended, asked.sheet(), is_for_asker)),
            None => ended.reply(),
        }
    }

    pub(crate) fn forget_secrets_given_in(&self, answers: &Sheet) {
        for (question, file) in self.ending().ok().flatten().into_iter().flat_map(Ended::secret_files) {
            if let Some(Disclosure::Text(_)) = answers.disclosure(question) {
                self.inbox.forget_secret(file);
            }
        }
    }

    /// The form as it ended. Only an asker that is a program gets the text of its secrets.
    pub fn answers(&self, ended: &Ended, mut blank: Sheet, is_for_asker: bool) -> Sheet {
        blank.apply(&ended.changes);
        blank.is_by_script = ended.is_by_script();
        let (system, takes_text) = (&self.inbox.system, is_for_asker && !blank.form().is_for_model);
        for (question, file) in ended.secret_files() {
            let text =
                if takes_text { system.read(file, MAX_BYTES).map(Some) } else { system.modified(file).map(|_| None) };
            let (text, handover) = match text {
                Ok(Some(bytes)) => (String::from_utf8_lossy(&bytes).into_owned(), Handover::Text),
                Err(error) if error.kind() == ErrorKind::NotFound => (MASK.to_owned(), Handover::Expired),
                Ok(None) | Err(_) => (MASK.to_owned(), Handover::File(file.to_owned())),
            };
            if give(&mut blank, question, &text) {
                blank.disclose(question, handover);
            }
        }
        blank
    }
}

impl Ended {
    /// Its reply, with its secrets as [`Entry::answers`] has found them.
    pub(crate) fn reply_from(&self, answers: &Sheet) -> Reply {
        if self.secret_files().next().is_some() { self.reply().remade_from(answers) } else { self.reply() }
    }
}

fn give(sheet: &mut Sheet, question: usize, text: &str) -> bool {
    let choices = if question < sheet.form().questions.len() { sheet.selected(question).collect() } else { Vec::new() };
    sheet.edit(&Edit::Give { question, choices, text: text.to_owned() }).is_ok()
}
