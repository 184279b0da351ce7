//! Any keys and clicks, at any size, on every refinement.

use askform_core::Ending;
use askform_testutils::{Driver, config};
use askform_tools::{DEMO, Tool};
use askform_tui::{Input, Size};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

const KEYS: &str = "up down left right tab shift+tab enter space backspace pagedown pageup g G n N V ] [ / a A 0 1 2 9 u R d D c v ? x 検 \
    alt+u alt+r alt+d alt+e alt+v shift+right shift+down";

fn forms() -> Vec<Value> {
    let diff =
        format!("--- a/x\n+++ b/x\n@@ -9999,2 +1 @@\n-検索\t{0}\n+é\x1b[2J{0}\n\n\\ x\n--- ", "word ".repeat(40));
    let rows = json!([{ "label": "a long label ".repeat(9), "section": "S", "tag": "H", "preview": diff }, { "label": "検", "recommended": "o1" }]);
    let options = |count: usize| (0..count).map(|n| format!("o{n}")).collect::<Value>();
    let refined = [
        json!({ "question": "Q", "options": options(2), "rows": rows, "document": diff }),
        json!({ "question": "Q", "options": options(26), "rows": rows }),
        json!({ "question": "Q", "document": "# A\n\n      deep\n| a | b |\n```\n\n[x](https://e.com)\u{202e}", "context": "c\n".repeat(9) }),
        json!({ "question": "Q", "options": options(3), "type": "rank", "document": "\n" , "file": "a.rs" }),
        json!({ "question": "Q", "options": options(2), "isSecret": true }),
    ];
    refined.iter().map(|first| json!([first, refined[0]])).chain([serde_json::from_str(DEMO).unwrap()]).collect()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_frame_fits_and_only_a_sound_form_is_submitted(
        args in select(forms()), columns in 0..130usize, rows in 0..40usize,
        steps in vec((select(KEYS.split_whitespace().collect::<Vec<_>>()), 0..40usize, 50..900u64), 1..60),
    ) {
        let mut driver = Driver::new(Tool::Rich, &args).sized(columns, rows);
        for (key, spot, pause) in steps {
            match spot {
                0..3 => drop(driver.send(Input::Click { x: usize::try_from(pause).unwrap() % 100, y: 4 + 2 * spot }, pause)),
                _ => driver.key(key, pause),
            }
            if driver.ending.is_some() {
                break;
            }
            let frame = driver.frame(Size { columns, rows });
            prop_assert!(frame.lines.len() <= rows && frame.lines.iter().all(|line| line.width() <= columns));
        }
        let sheet = driver.sheet();
        prop_assert!(driver.ending != Some(Ending::Submitted) || sheet.first_problem().is_none());
        let text = Tool::Rich.reply(sheet, Ending::Submitted).text;
        prop_assert!(!text.contains('\x1b'));
    }
}
