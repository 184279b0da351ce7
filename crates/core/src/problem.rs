//! Why an answer cannot stand.

use std::fmt::Display;

use crate::lang::Lang;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Required,
    /// It was given to an earlier form, and counts once the user confirms it.
    Unconfirmed,
    /// A secret was typed for it in another window, or before a restart.
    SecretMissing,
    TooFew(usize),
    TooMany(usize),
    OpenRows(usize),
    /// The text does not have the question's format. The format names the message, and gives its values.
    Invalid(&'static str, Vec<(&'static str, String)>),
}

impl Problem {
    pub fn explain(&self, lang: Lang) -> String {
        match self {
            Self::Required => lang.text("problem.required").to_owned(),
            Self::Unconfirmed => lang.text("problem.carried").to_owned(),
            Self::SecretMissing => lang.text("problem.secretAgain").to_owned(),
            Self::TooFew(min) => lang.count("problem.tooFew", *min),
            Self::TooMany(max) => lang.count("problem.tooMany", *max),
            Self::OpenRows(open) => lang.fill("problem.openRows", &[("n", open)]),
            Self::Invalid(message, values) => {
                let values: Vec<(&str, &dyn Display)> =
                    values.iter().map(|(name, value)| (*name, value as _)).collect();
                lang.fill(message, &values)
            }
        }
    }
}
