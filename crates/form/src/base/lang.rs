//! The languages of everything that the user reads. Each is one file in `locales/`.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

/// Code, name and messages. English comes first, as the fallback.
const LOCALES: [(&str, &str, &str); 9] = [
    ("en", "English", include_str!("../../locales/en.json")),
    ("de", "Deutsch", include_str!("../../locales/de.json")),
    ("es", "Español", include_str!("../../locales/es.json")),
    ("fr", "Français", include_str!("../../locales/fr.json")),
    ("pt", "Português", include_str!("../../locales/pt.json")),
    ("pt-BR", "Português (Brasil)", include_str!("../../locales/pt-BR.json")),
    ("ru", "Русский", include_str!("../../locales/ru.json")),
    ("uk", "Українська", include_str!("../../locales/uk.json")),
    ("zh", "中文", include_str!("../../locales/zh.json")),
];

static MESSAGES: [OnceLock<HashMap<String, String>>; LOCALES.len()] = [const { OnceLock::new() }; LOCALES.len()];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

impl Lang {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LOCALES.len()).map(Self)
    }

    /// The closest language to a tag such as `pt-BR` or `pt_AO.UTF-8`, or English.
    pub fn closest(tag: &str) -> Self {
        let tag = tag.trim().split(['.', '@']).next().unwrap_or("").replace('_', "-");
        let find = |code: &str| Self::all().find(|lang| lang.code().eq_ignore_ascii_case(code));
        find(&tag).or_else(|| find(tag.split('-').next()?)).unwrap_or_default()
    }

    pub fn code(self) -> &'static str {
        LOCALES[self.0].0
    }

    pub fn name(self) -> &'static str {
        LOCALES[self.0].1
    }

    /// All of its messages, as a JSON object.
    #[doc(hidden)]
    pub fn messages(self) -> &'static str {
        LOCALES[self.0].2
    }

    pub fn text(self, key: &str) -> &'static str {
        self.find(key).or_else(|| Self::default().find(key)).unwrap_or("")
    }

    /// A message with each `{name}` replaced. Braces in the values stay as they are.
    pub fn fill(self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.text(key).split('{');
        let mut out = pieces.next().unwrap_or("").to_owned();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            out.extend(values.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string()));
            out.push_str(rest);
        }
        out
    }

    /// The plural form of a message that suits `n`, with `{n}` replaced.
    pub fn count(self, key: &str, n: usize) -> String {
        self.fill(&format!("{key}.{}", self.plural(n)), &[("n", &n)])
    }

    /// The CLDR category of a whole number.
    fn plural(self, n: usize) -> &'static str {
        match self.code() {
            "zh" => "other",
            "ru" | "uk" => match (n % 10, n % 100) {
                (_, 11..=14) => "many",
                (1, _) => "one",
                (2..=4, _) => "few",
                _ => "many",
            },
            "fr" | "pt-BR" if n == 0 => "one",
            _ if n == 1 => "one",
            _ => "other",
        }
    }

    fn find(self, key: &str) -> Option<&'static str> {
        let messages = MESSAGES[self.0].get_or_init(|| serde_json::from_str(LOCALES[self.0].2).unwrap_or_default());
        messages.get(key).map(String::as_str)
    }
}
