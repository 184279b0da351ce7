//! The last version that the user has answered of each document, by which the next is known as a new round.

use std::sync::Arc;

use askform_core::{Answered, Document, Sheet};

use super::files::Origin;
use super::folder::{Inbox, StoreError};
use crate::AskedForm;
use crate::drafts::digest;

const FOLDER: &str = "answered";
/// How many of an asker's latest documents a new one is compared with, besides the one with its own key.
const COMPARED: usize = 6;

impl Inbox {
    /// Gives each of the form's documents its series and, if it follows an earlier version, its round.
    pub(crate) fn find_rounds(&self, asked: &mut AskedForm, origin: &Origin) {
        if asked.form.questions.iter().all(|question| question.document.is_none()) {
            return;
        }
        let asker = origin.conversation.as_deref().map_or_else(|| origin.scope(), digest);
        let mut latest = self.names(&format!("{FOLDER}/{asker}")).unwrap_or_default();
        latest.sort_by_cached_key(|name| {
            u64::MAX - self.modified(&format!("{FOLDER}/{asker}/{name}")).ok().flatten().unwrap_or(0)
        });
        latest.truncate(COMPARED);
        // One that cannot be read only costs the new document its round.
        let read = |name: &str| self.read::<Answered>(&format!("{FOLDER}/{asker}/{name}")).ok().flatten();
        let mut others: Option<Vec<Answered>> = None;
        for document in Arc::make_mut(&mut asked.form).questions.iter_mut().filter_map(|it| it.document.as_mut()) {
            let name = document.key.as_deref().map_or_else(|| self.new_id(), digest);
            let by_key = read(&name).filter(|earlier| document.likeness(&earlier.document).is_some());
            let earlier = by_key.or_else(|| {
                take_likest(document, others.get_or_insert_with(|| latest.iter().filter_map(|it| read(it)).collect()))
            });
            let series = earlier.as_ref().and_then(|it| it.document.series.clone()).filter(|_| document.key.is_none());
            document.series = series.or_else(|| Some(format!("{asker}/{name}")));
            earlier.inspect(|earlier| document.follow(earlier));
        }
    }

    /// Remembers the documents of a form that has been submitted. If that fails, their next versions are round 1.
    pub(crate) fn remember_documents(&self, sent: &Sheet) {
        for question in sent.shown() {
            let Some(document) = sent.document(question) else { continue };
            // It comes from a stored form, and must lead nowhere else.
            if let Some(series) = document
                .series
                .as_ref()
                .filter(|it| it.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'/'))
            {
                let _ = self.replace(&format!("{FOLDER}/{series}"), &document.answered(sent.comments(question)));
            }
        }
    }

    pub(super) fn sweep_documents(&self, cutoff: u64) -> Result<(), StoreError> {
        for asker in self.names(FOLDER)? {
            let (folder, mut is_empty) = (format!("{FOLDER}/{asker}"), true);
            for file in self.names(&folder)?.iter().map(|name| format!("{folder}/{name}")) {
                if self.modified(&file)? < Some(cutoff) { self.remove(&file)? } else { is_empty = false }
            }
            if is_empty {
                self.remove(&folder)?;
            }
        }
        Ok(())
    }
}

fn take_likest(document: &Document, others: &mut Vec<Answered>) -> Option<Answered> {
    // Of two that are as like it, the later one is taken.
    let likenesses =
        others.iter().enumerate().rev().filter_map(|(index, it)| Some((index, document.likeness(&it.document)?)));
    let (index, _) = likenesses.max_by_key(|&(_, likeness)| likeness)?;
    Some(others.remove(index))
}
