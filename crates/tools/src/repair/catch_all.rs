//! Recognises the option that a model adds for "anything else", which the form's own Other row replaces.

use super::options::AskedOption;
use super::shapes::normalize;

#[rustfmt::skip]
const NAMES: [&str; 20] = [
    "other", "somethingelse", "typesomething", "typeyourown", "typeyourownanswer", "customanswer", "writein",
    "sonstiges", "anderes", "etwasanderes", "otro", "otra", "autre", "autrechose", "outro", "outra", "другое", "інше",
    "其他", "其它",
];
/// What follows the name may only ask for text. Any other word makes it an option with content of its own.
const INVITATIONS: &str = "specify describe explain type enter write tell custom free freeform freetext \
    angeben especifique especificar especifica précisez préciser укажите уточните вкажіть 请说明 请注明 请填写";
const FILLERS: &str = "please i ll will let me us you your my own a an it in the below answer response text input \
    bitte por favor veuillez à пожалуйста будь ласка";

impl AskedOption {
    /// "Other people", "Other: the enterprise tier" and "None of the above" are real answers.
    pub(super) fn is_catch_all(&self) -> bool {
        let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
        let separators = ['(', '（', ':', '：', ',', '-', '–', '—', '/'];
        let (name, rest) = self.label.split_once(separators).unwrap_or((&self.label, ""));
        let name = normalize(name);
        if self.preview.is_some() || self.recommended || (name != "custom" && !NAMES.contains(&&*name)) {
            return false;
        }
        let words: Vec<String> =
            rest.split(|c: char| !c.is_alphanumeric()).map(normalize).filter(|word| !word.is_empty()).collect();
        let invites = words.iter().any(|word| is_in(INVITATIONS, word));
        let only_invites = words.iter().all(|word| is_in(INVITATIONS, word) || is_in(FILLERS, word));
        if words.is_empty() { name != "custom" } else { invites && only_invites }
    }
}
