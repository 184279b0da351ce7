//! The translations.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use askform_core::Lang;
use askform_testutils::{Driver, fixture, sheet};
use askform_tools::Tool;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Each key with its placeholders.
fn messages(lang: Lang) -> BTreeMap<String, BTreeSet<String>> {
    let text = fs::read_to_string(format!("{ROOT}/crates/core/locales/{}.json", lang.code())).unwrap();
    let placeholders =
        |text: &str| text.split('{').skip(1).map(|rest| rest.split_once('}').unwrap().0.to_owned()).collect();
    serde_json::from_str::<BTreeMap<String, String>>(&text)
        .unwrap()
        .into_iter()
        .map(|(key, text)| (key, placeholders(&text)))
        .collect()
}

fn sources(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { sources(path) } else { fs::read_to_string(path).unwrap_or_default() };
    // A mod or a plugin looks up no message, and names its agent's events with dots too.
    let is_plugin = |path: &Path| {
        path.starts_with(Path::new(ROOT).join("crates/cli")) && path.extension().is_some_and(|it| it == "ts")
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| !is_plugin(path))
        .map(|path| read(&path))
        .collect()
}

#[test]
fn every_language_has_every_key_placeholder_and_plural_form() {
    for lang in Lang::all() {
        let forms: &[&str] = match lang.code() {
            "zh" => &["other"],
            "ru" | "uk" => &["one", "few", "many"],
            _ => &["one", "other"],
        };
        let english = messages(Lang::default());
        let mut expected = BTreeMap::new();
        for (key, placeholders) in &english {
            match key.rsplit_once('.').filter(|(stem, _)| english.contains_key(&format!("{stem}.one"))) {
                Some((stem, _)) => {
                    expected.extend(forms.iter().map(|form| (format!("{stem}.{form}"), placeholders.clone())));
                }
                None => drop(expected.insert(key.clone(), placeholders.clone())),
            }
        }
        assert_eq!(messages(lang), expected, "{}", lang.code());
    }
}

#[test]
fn the_code_and_the_messages_use_the_same_keys() {
    let code = [
        "crates/core/src",
        "crates/tools/src",
        "crates/tui/src",
        "crates/session/src",
        "crates/wasm/src",
        "crates/cli/src",
        "crates/tab/src",
        "crates/web/src",
        "crates/web/page",
        "extensions",
    ]
    .map(|folder| sources(&Path::new(ROOT).join(folder)))
    .concat();
    let english = messages(Lang::default());
    let keys: BTreeSet<&str> = english
        .keys()
        .map(|key| key.strip_suffix(".one").or(key.strip_suffix(".other").filter(|stem| *stem != "row")).unwrap_or(key))
        .collect();
    let groups: BTreeSet<&str> = keys.iter().map(|key| key.split('.').next().unwrap()).collect();
    let is_key = |text: &&str| {
        text.split_once('.').is_some_and(|(group, rest)| {
            groups.contains(group) && rest != "json" && rest.chars().all(|c| c.is_alphabetic() || c == '.')
        })
    };
    // What is looked up directly is a key, even if its group is misspelt.
    let lookups = ["text(\"", "fill(\"", "count(\""].into_iter().flat_map(|call| code.split(call).skip(1));
    let looked_up = lookups
        .filter_map(|rest| rest.split('"').next())
        .filter(|text| text.split('.').count() > 1 && !text.contains(' '));
    let used: BTreeSet<&str> = code.split('"').filter(is_key).chain(looked_up).collect();
    let is_looked_up_by_name = |key: &&&str| key.starts_with("key.") || key.starts_with("command.");
    assert_eq!(used.difference(&keys).collect::<Vec<_>>(), [&""; 0]);
    assert_eq!(keys.difference(&used).filter(|key| !is_looked_up_by_name(key)).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn plurals() {
    assert!(Lang::all().all(|lang| [0, 1, 2, 5, 1_000_000].iter().all(|&n| !lang.count("form.lines", n).is_empty())));
    let lines = |code: &str, n| Lang::closest(code).count("form.lines", n);
    assert_eq!(
        [1, 2, 5, 11, 21, 112].map(|n| lines("ru", n)),
        ["1 строка", "2 строки", "5 строк", "11 строк", "21 строка", "112 строк"]
    );
    assert_eq!(
        [lines("fr", 0), lines("en", 0), lines("pt", 0), lines("pt-BR", 0)],
        ["0 ligne", "0 lines", "0 linhas", "0 linha"]
    );
}

#[test]
fn unknown_locales_fall_back_quietly() {
    assert_eq!(
        ["pt_AO", "pt_br.UTF-8", "zh-Hans", "de_DE@euro", "xx", "C"].map(|tag| Lang::closest(tag).code()),
        ["pt", "pt-BR", "zh", "de", "en", "en"]
    );
}

#[test]
fn the_main_hints_fit_at_80_columns_and_the_model_still_reads_english() {
    for lang in Lang::all() {
        let mut driver =
            Driver::with(Tool::Rich, sheet(Tool::Rich, &fixture("plan.json")), "", |options| options.lang = lang)
                .press("enter");
        for (key, hint) in [("space", "tick"), ("enter", "next"), ("n", "note"), ("esc", "cancel"), ("?", "help")] {
            driver = driver.shows(&format!("{key} {}", lang.text(&format!("hint.{hint}"))));
        }
        assert!(driver.press("c enter").reply().text.starts_with("The user wants to talk"));
    }
}

#[test]
fn the_key_that_delegates_is_in_view_at_80_columns_in_every_language() {
    let question = serde_json::json!({ "question": "Which?", "options": ["a (recommended)", "b"] });
    for lang in Lang::all() {
        let sheet = askform_testutils::sheet(
            askform_tools::Tool::Rich,
            &serde_json::json!({ "questions": [question, question] }),
        );
        let driver =
            askform_testutils::Driver::with(askform_tools::Tool::Rich, sheet, "", |options| options.lang = lang);
        driver.sized(80, 24).shows(&format!("d {}", lang.text("hint.delegate")));
    }
}
