//! The languages of everything that the user reads. Each is one file in `locales/`.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// Code, name and messages. English comes first, as the fallback.
const LOCALES: [(&str, &str, &str); 9] = [
    ("en", "English", include_str!("../locales/en.json")),
    ("de", "Deutsch", include_str!("../locales/de.json")),
    ("es", "Español", include_str!("../locales/es.json")),
    ("fr", "Français", include_str!("../locales/fr.json")),
    ("pt", "Português", include_str!("../locales/pt.json")),
    ("pt-BR", "Português (Brasil)", include_str!("../locales/pt-BR.json")),
    ("ru", "Русский", include_str!("../locales/ru.json")),
    ("uk", "Українська", include_str!("../locales/uk.json")),
    ("zh", "中文", include_str!("../locales/zh.json")),
];

static MESSAGES: [OnceLock<HashMap<String, String>>; LOCALES.len()] = [const { OnceLock::new() }; LOCALES.len()];
static PLURALS: [OnceLock<PluralRules>; LOCALES.len()] = [const { OnceLock::new() }; LOCALES.len()];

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
    pub fn messages(self) -> &'static str {
        LOCALES[self.0].2
    }

    pub fn text(self, key: &str) -> &'static str {
        let text = self.find(key).or_else(|| Self::default().find(key));
        debug_assert!(text.is_some(), "no message has the key {key}");
        text.unwrap_or("")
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
        match PLURALS[self.0].get_or_init(|| self.plural_rules()).select(n) {
            Ok(PluralCategory::ZERO) => "zero",
            Ok(PluralCategory::ONE) => "one",
            Ok(PluralCategory::TWO) => "two",
            Ok(PluralCategory::FEW) => "few",
            Ok(PluralCategory::MANY) => "many",
            Ok(PluralCategory::OTHER) | Err(_) => "other",
        }
    }

    fn plural_rules(self) -> PluralRules {
        // In CLDR, Portuguese without a region is Brazil's.
        let code = match self.code() {
            "pt" => "pt-PT",
            "pt-BR" => "pt",
            code => code,
        };
        let rules = code.parse::<LanguageIdentifier>().map(|it| PluralRules::create(it, PluralRuleType::CARDINAL));
        rules.expect("the code is a language tag").expect("CLDR has every language that askform has")
    }

    fn find(self, key: &str) -> Option<&'static str> {
        let messages = MESSAGES[self.0].get_or_init(|| serde_json::from_str(LOCALES[self.0].2).unwrap_or_default());
        messages.get(key).map(String::as_str)
    }
}
