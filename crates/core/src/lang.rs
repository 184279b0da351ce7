//! The languages of everything that the user reads. Each is one file in `locales/`.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

macro_rules! messages {
    ($code:literal) => {
        if cfg!(feature = "languages") { include_str!(concat!("../locales/", $code, ".json")) } else { "{}" }
    };
}

/// Code, name and messages. English comes first, as the fallback.
const LOCALES: [(&str, &str, &str); 9] = [
    ("en", "English", messages!("en")),
    ("de", "Deutsch", messages!("de")),
    ("es", "Español", messages!("es")),
    ("fr", "Français", messages!("fr")),
    ("pt", "Português", messages!("pt")),
    ("pt-BR", "Português (Brasil)", messages!("pt-BR")),
    ("ru", "Русский", messages!("ru")),
    ("uk", "Українська", messages!("uk")),
    ("zh", "中文", messages!("zh")),
];

static MESSAGES: [OnceLock<HashMap<String, String>>; LOCALES.len()] = [const { OnceLock::new() }; LOCALES.len()];
static PLURALS: [OnceLock<PluralRules>; LOCALES.len()] = [const { OnceLock::new() }; LOCALES.len()];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

impl Lang {
    /// A length of time in milliseconds, in a few columns.
    pub fn age(self, ms: u64) -> String {
        match ms / 60_000 {
            0 => self.text("inbox.now").to_owned(),
            minutes @ 1..60 => self.fill("inbox.minutes", &[("n", &minutes)]),
            minutes @ 60..2880 => self.fill("inbox.hours", &[("n", &(minutes / 60))]),
            minutes => self.fill("inbox.days", &[("n", &(minutes / 1440))]),
        }
    }

    /// Whether a label ends in "(recommended)", in any of the languages.
    pub fn marks_as_recommended(label: &str) -> bool {
        /// Stems, since the word agrees with what is recommended.
        const STEMS: [&str; 8] = [
            "recommended",
            "empfohlen",
            "recomendad",
            "recommandé",
            "рекомендуется",
            "рекомендован",
            "рекомендуем",
            "推荐",
        ];
        let inside = label.strip_suffix([')', '）']).and_then(|rest| rest.rsplit_once(['(', '（']));
        let word = inside.map(|(_, word)| word.to_lowercase()).filter(|word| !word.contains(' '));
        word.is_some_and(|word| STEMS.iter().any(|stem| word.starts_with(stem)))
    }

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

    /// Gives it its messages, in a build that has none.
    pub fn supply(self, messages: HashMap<String, String>) {
        MESSAGES[self.0].get_or_init(|| messages);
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
