//! Forms from prose, with no model. The cases are made up, and model-labelled.

use askform_testutils::{fixture, read};
use askform_tools::Tool;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

#[test]
fn every_case_gives_its_questions_however_its_lines_end() {
    for case in items(&fixture("prose.json")) {
        let text = case["text"].as_str().unwrap();
        let form = askform_extract::extract(text).0;
        let (found, wanted) = (items(&form["questions"]), items(&case["questions"]));
        assert_eq!(found.len(), wanted.len(), "{}: {form:#}", case["shape"]);
        for (found, wanted) in found.iter().zip(wanted) {
            assert!(found["question"].as_str().unwrap().contains(wanted["has"].as_str().unwrap()), "{found:#}");
            assert_eq!(json!(items(&found["options"]).len()), wanted["options"], "{found:#}");
            if let Some(suggested) = wanted["suggested"].as_str() {
                let option = items(&found["options"]).iter().find(|it| it["recommended"] == true);
                let answer = option.map_or(&found["default"], |it| &it["label"]);
                assert!(answer.as_str().is_some_and(|it| it.contains(suggested)), "{found:#}");
            }
            if let Some(recommended) = wanted.get("recommended") {
                assert_eq!(
                    json!(items(&found["options"]).iter().position(|it| it["recommended"] == true)),
                    *recommended
                );
            }
        }
        assert!(
            found.is_empty() || read(Tool::Rich, &form.to_string()).unwrap().questions.iter().all(|it| !it.required)
        );
        assert_eq!(askform_extract::extract(&text.replace('\n', "\r\n")).0, form);
    }
}

#[test]
fn the_authors_words_are_kept_in_their_places() {
    let text = "1. **Oven**: The old one leaks. Which should I order? Both fit.\n   - **A) Deck** — slow\n     ```\n     3 trays\n     ```\n   - B) Rack (recommended)";
    let options = json!([
        { "label": "Deck", "tag": "A", "description": "slow", "preview": "```\n3 trays\n```" },
        { "label": "Rack (recommended)", "tag": "B", "recommended": true },
    ]);
    let question = json!({
        "question": "Which should I order?", "header": "Oven", "type": "radio", "context": "The old one leaks.\n\nBoth fit.",
        "options": options, "required": false,
    });
    assert_eq!(askform_extract::extract(text).0["questions"], json!([question]));
}

const PIECES: [&str; 34] = [
    "\n",
    "\n\n",
    "\n  ",
    "\n- ",
    "\n1. ",
    "\n2) ",
    "\nA. ",
    "\n### ",
    "\n| ",
    " | ",
    "\n```",
    "**",
    "`",
    "\"",
    "(",
    ")",
    "?",
    "？",
    ": ",
    " — ",
    "Option B",
    "Q1",
    "Which do you want",
    "Should I",
    " or ",
    "(a) ",
    "(b) ",
    "方案",
    "\n➡️ ",
    "\nRecommended: ",
    "[A] ",
    ", or ",
    "é",
    "\u{1b}",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_word_but_yes_and_no_is_invented(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60)) {
        let text = pieces.concat();
        let letters = |text: &str| text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        for question in items(&askform_extract::extract(&text).0["questions"]) {

            let labels = items(&question["options"]).iter().map(|option| &option["label"]);
            for line in labels.chain([&question["question"]]).flat_map(|words| words.as_str().expect("none is empty").lines()) {
                prop_assert!(["Yes", "No"].contains(&line) || letters(&text).contains(&letters(line)), "{line:?}");
            }
        }
    }
}

#[test]
fn a_label_is_the_options_name_alone() {
    let labels = |text: &str| -> Vec<Value> {
        items(&askform_extract::extract(text).0["questions"][0]["options"])
            .iter()
            .map(|option| option["label"].clone())
            .collect()
    };
    let table =
        "| Option | Cost |\n|---|---|\n| **A: Document** | Low |\n| **B: Tablet** | High |\n\nWhich do you want?";
    assert_eq!(labels(table), ["Document", "Tablet"]);
    assert_eq!(labels("Should I:\n- Mend it, or\n- Replace it?"), ["Mend it", "Replace it"]);
}

#[test]
fn a_question_has_the_options_of_its_grammar_unless_they_are_in_doubt() {
    for (text, labels) in [
        ("Should I use npm, pnpm, or yarn for the new package?", &["npm", "pnpm", "yarn"][..]),
        ("Should I use tabs or spaces in this file?", &["tabs", "spaces"]),
        ("Shall I push the branch?", &["Yes", "No"]),
        ("Should I mend the gate, or replace it?", &["Mend the gate", "Replace it"]),
        ("Should I use Redis or Postgres?", &["Redis", "Postgres"]),
        ("Which do you want: tabs or spaces?", &["Tabs", "Spaces"]),
        ("Could you send me the log?", &[]),
        ("Do you have any concerns or questions about it?", &[]),
        ("Should I mend the gate, or do something else?", &[]),
        ("Should I paint it red, green, or blue?", &["Red", "Green", "Blue"]),
        ("Should torn pages be mended or replaced?", &["Mended", "Replaced"]),
        ("Is the fee for one visit or the whole year?", &["One visit", "The whole year"]),
        ("Do you want me to sand it first? Or is one coat enough?", &["Sand it first", "Is one coat enough"]),
        ("Shall I send it? (yes / no / edit)", &["Yes", "No", "Edit"]),
        ("¿Quieres que lo pinte?", &["Sí", "No"]),
        ("Should I add a hook or helper function for it?", &[]),
        ("Should I index the files?\nRecommended: Their names are enough.", &[]),
    ] {
        let question = askform_extract::extract(text).0["questions"][0].take();
        assert!(question.is_object(), "{text}");
        assert_eq!(items(&question["options"]).iter().map(|it| &it["label"]).collect::<Vec<_>>(), labels, "{text}");
    }
}

#[test]
fn an_arrow_on_an_open_questions_line_leads_to_its_default() {
    let form = askform_extract::extract("What should it be called? → acme-utils").0;
    assert_eq!(form["questions"][0]["default"], "acme-utils");
}

#[test]
fn a_drawing_in_an_options_code_block_keeps_its_box() {
    let drawing = "```\n┌──────┐\n│ menu │\n└──────┘\n```";
    let text =
        format!("Which layout do you want?\n\n**Option A: Sidebar**\n{drawing}\n\n**Option B: Tabs**\nThey are plain.");
    assert_eq!(askform_extract::extract(&text).0["questions"][0]["options"][0]["preview"], drawing);
}
