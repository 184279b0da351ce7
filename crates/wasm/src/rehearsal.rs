//! The work of a few forms, done for nothing, so that its code has been compiled when a real one comes.

use askform_tools::DEMO;
use serde_json::{Value, json};

/// V8 optimises only code that has run many times.
const KEYS: usize = 1500;
const OPTIONS: usize = 1500;

/// The short rehearsal has everything compiled, and the long one has it optimised.
pub(crate) fn requests(is_long: bool) -> impl Iterator<Item = String> {
    let preview = "## A\n\nRuns **once**, with `b`.\n\n- c\n\n```ts\nconst d = 1;\n```";
    let options = |count: usize, preview: Option<&str>| -> Vec<Value> {
        (0..count).map(|n| json!({ "label": format!("A {n}"), "description": "B", "preview": preview })).collect()
    };
    let usual = json!({ "question": "Which **one**?", "header": "A", "options": options(4, Some(preview)) });
    let long = json!({ "question": "Which?", "type": "checkbox", "options": options(if is_long { OPTIONS } else { 2 }, None) });
    let [usual, long] =
        [json!({ "questions": [usual, usual] }), json!({ "questions": [long] })].map(|args| args.to_string());
    let keys = if is_long { KEYS } else { 4 };
    [(usual, keys), (DEMO.to_owned(), keys / 3), (long, 0)].into_iter().flat_map(|(args, keys)| form(&args, keys))
}

fn form(args: &str, keys: usize) -> impl Iterator<Item = String> + use<> {
    let call = json!({ "tool": "ask_rich_questions", "args": args });
    let origin = json!({ "agent": "", "cwd": "", "waiting": "blocking", "session": "" });
    let input = |input: Value| ("input", json!({ "form": 0, "input": input, "now": 0, "size": [120, 40] }));
    let turn = json!({ "wanted": [true], "hasOpenForm": false, "hasDialog": false, "wasPasted": false, "isHolding": false, "msSinceKey": 0 });
    let opening = [
        ("conforms", call.clone()),
        (
            "open",
            json!({ "form": 0, "subject": { "call": { "call": call, "origin": origin } }, "drafts": [], "mirror": [] }),
        ),
        ("turn", turn),
        ("show", json!([0, { "screen": { "up": ["up"] } }])),
        input("shown".into()),
        ("view", json!({ "form": 0, "columns": 120, "rows": 40, "now": 0 })),
        ("call", json!({ "tool": "ask_rich_questions", "args": args, "width": 120 })),
        ("announce", json!([0, ""])),
        input("save".into()),
    ];
    let keys = ["down", "down", "up", "up"].into_iter().cycle().take(keys).map(move |key| input(json!({ "key": key })));
    let all = opening.into_iter().chain(keys).chain([("close", json!([0, "aborted"]))]);
    all.map(|(operation, argument)| format!("{operation}\n{argument}"))
}

#[cfg(test)]
mod tests {
    use askform_node::Imports;

    use crate::engine::Engine;

    /// As the worker's.
    struct Nothing;

    impl Imports for Nothing {
        fn width(&self, _: &str) -> usize {
            1
        }

        fn highlight(&self, _: &str, _: &str) -> String {
            String::new()
        }

        fn diagram(&self, _: &str) -> String {
            String::new()
        }

        fn editor(&self, _: usize) -> (String, usize) {
            (String::new(), 0)
        }

        fn draw(&self, _: &str) {}

        fn system(&self, _: &str) -> String {
            String::new()
        }
    }

    /// The worker ignores errors, so nothing else would notice a request that no longer fits.
    #[test]
    fn every_request_is_understood_and_the_keys_draw_frames() {
        let mut engine = Engine::new(&Nothing);
        let frames = super::requests(true).filter(|request| engine.dispatch(request).contains("\"frame\":{")).count();
        assert!(frames > super::KEYS, "{frames}");
    }
}
