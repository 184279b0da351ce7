//! Which questions are shown. A condition is tested only when its question changes, so asking costs nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Form, When};

#[derive(Clone, Debug, Default)]
pub(super) struct FollowUps {
    /// Each question's `when.texts`, in lower case.
    texts: Arc<[BTreeSet<String>]>,
    holds: Vec<bool>,
    shown: Vec<bool>,
}

impl FollowUps {
    pub(super) fn new(form: &Form) -> Self {
        let conditions = form.questions.iter().map(|question| question.when.iter().flat_map(|when| &when.texts));
        Self {
            texts: conditions.map(|texts| texts.map(|text| text.to_lowercase()).collect()).collect(),
            holds: vec![true; form.questions.len()],
            shown: vec![true; form.questions.len()],
        }
    }

    pub(super) fn is_shown(&self, question: usize) -> bool {
        self.shown[question]
    }

    /// Takes in a change to a question, which now holds `text`. `is_met` tests a condition on its choices.
    pub(super) fn update(&mut self, form: &Form, changed: usize, text: Option<&str>, is_met: impl Fn(&When) -> bool) {
        let mut lowered = None;
        for (index, question) in form.questions.iter().enumerate().skip(changed + 1) {
            let Some(when) = &question.when else { continue };
            if when.question == changed {
                let mut is_named = |text: &str| {
                    !when.texts.is_empty()
                        && self.texts[index].contains(lowered.get_or_insert_with(|| text.trim().to_lowercase()))
                };
                self.holds[index] = is_met(when) || text.is_some_and(&mut is_named);
            }
            self.shown[index] = self.holds[index] && self.shown[when.question];
        }
    }
}
