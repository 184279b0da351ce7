//! Calls as models really send them.

use askform_core::Form;
use askform_testutils::fixture;
use askform_tools::{Call, Code, Tool, open_questions};
use serde_json::{Value, json};

pub(crate) fn shown(form: &Form) -> Value {
    let questions = json!(open_questions(form));
    let brief = |question: &Value| {
        let labels: Value =
            question["options"].as_array().unwrap().iter().map(|option| option["label"].clone()).collect();
        json!({ "question": question["question"], "type": question["type"], "options": labels })
    };
    questions.as_array().unwrap().iter().map(brief).collect()
}

fn read(args: &Value) -> Form {
    askform_testutils::read(Tool::Rich, &args.to_string()).unwrap_or_else(|error| panic!("{args}: {error}"))
}

#[test]
fn the_sample_calls() {
    for case in fixture("sloppy-calls.json").as_array().unwrap() {
        let form = askform_testutils::read(Tool::Rich, &case["args"].to_string());
        assert_eq!(form.as_ref().map(shown).ok().as_ref(), case.get("shows"), "{}", case["name"]);
    }
}

#[test]
fn every_wrapping_of_a_question_reads_the_same_in_every_tool() {
    let question = json!({ "question": "Tea?", "options": ["Green", "Black"] });
    let list = json!([question]);
    let calls = [
        list.clone(),
        question.clone(),
        json!(json!({ "questions": list }).to_string()),
        json!({ "questions": question }),
        json!({ "question": question }),
        json!({ "question": list }),
        json!({ "Questions": [question.to_string(), null, {}] }),
        json!({ "questions": json!(list.to_string()).to_string() }),
        json!({ "questions": { "item": list } }),
        json!({ "questions": { "questions": list } }),
        json!({ "questions": { "0": question } }),
        json!({ "questions": { "tea": question } }),
        json!({ "questions": [list] }),
        json!({ "questions": "Tea?", "options": ["Green", "Black"] }),
        json!({ "name": "ask", "arguments": { "questions": list } }),
        json!({ "input": json!({ "questions": list }).to_string() }),
        json!({ "questions": list, "answers": { "Tea?": "Green" }, "timeout": 5 }),
        json!({ "questions": format!("```json\n{list}\n```") }),
        json!({ "questions": "[{'question': 'Tea?', 'options': ['Green', 'Black',], 'multiSelect': False, 'id': None}]" }),
        json!({ "questions": "[{question: \"Tea?\", // why not\n options: [Green, Black]}" }),
        json!({ "questions": format!("{list}]}}") }),
        json!({ "questions": list.to_string().replace('"', "\\\"") }),
    ];
    for tool in [Tool::Rich, Tool::AskUser, Tool::Choices] {
        for call in &calls {
            let form =
                askform_testutils::read(tool, &call.to_string()).unwrap_or_else(|error| panic!("{call}: {error}"));
            assert_eq!(
                shown(&form),
                json!([{ "question": "Tea?", "type": "radio", "options": ["Green", "Black"] }]),
                "{call}"
            );
        }
    }
}

#[test]
fn no_option_with_content_vanishes() {
    let cases = [
        (json!("Green\nBlack"), json!(["Green", "Black"])),
        (json!("- Green tea\n- Black tea"), json!(["Green tea", "Black tea"])),
        (json!("Green, Black"), json!(["Green", "Black"])),
        (json!("<option>Green</option><option>Black</option>"), json!(["Green", "Black"])),
        (json!(["[\"Green\", \"Black\"]"]), json!(["Green", "Black"])),
        (
            json!(["{\"label\": \"Green\"}", "{\"a\": 1}", "[beta] Black"]),
            json!(["Green", "{\"a\": 1}", "[beta] Black"]),
        ),
        (json!({ "Green": "mild", "Black": "strong" }), json!(["Green", "Black"])),
        (json!({ "a": "Green", "b": "Black" }), json!(["Green", "Black"])),
        (json!({ "10": "Black", "2": "Green" }), json!(["Green", "Black"])),
        (json!({ "label": "Green" }), json!(["Green"])),
        (json!([{ "option": "Green" }, { "option": { "label": "Black" } }]), json!(["Green", "Black"])),
        (
            json!([{ "description": "Green" }, { "preview": "```\nBlack\n```" }, { "a": "Red", "b": 2 }]),
            json!(["Green", "Black", "Red · 2"]),
        ),
        (json!([{ "label": "", "value": "g" }, true, 0, null, ""]), json!(["g", "true", "0"])),
        (
            json!([{ "heading": "Hot", "items": ["Green"] }, { "label": "Black", "options": [] }]),
            json!(["Black", "Green"]),
        ),
        (
            json!("[{\"label\": \"The \"green\" one\"}, {\"label\": \"C:\\dir\nBlack\"}]"),
            json!(["The \"green\" one", "C:\\dir Black"]),
        ),
        (
            json!(["Other people", "None of the above", "Other (please specify)"]),
            json!(["Other people", "None of the above"]),
        ),
        (json!(["Custom", "Something else…"]), json!(["Custom"])),
        (json!(["Custom (TypeScript)", "Sonstiges (bitte angeben)"]), json!(["Custom (TypeScript)"])),
        (json!(["Custom (write our own)", "其他"]), json!(["Custom (write our own)"])),
        (json!(["main", "other", "dev"]), json!(["main", "other", "dev"])),
        (json!(["Other: the enterprise tier"]), json!(["Other: the enterprise tier"])),
        (json!([{ "label": "Green", "followUp": "Which?" }]), json!(["Green"])),
        (json!([{ "label": "Green", "description": "mild", "items": ["leaf"] }]), json!(["Green"])),
    ];
    for (options, labels) in cases {
        assert_eq!(
            shown(&read(&json!({ "questions": [{ "question": "Q", "options": options }] })))[0]["options"],
            labels,
            "{options}"
        );
    }
}

#[test]
fn the_shapes_of_other_agents() {
    let cases = [
        (
            json!({ "questions": [{ "id": "t", "header": "T", "question": "Q", "isOther": true, "options": [{ "label": "A (Recommended)" }] }] }),
            "radio",
        ),
        (
            json!({ "questions": [{ "question": "Q", "header": "T", "multiple": true, "custom": false, "options": [{ "label": "A" }] }] }),
            "checkbox",
        ),
        (
            json!({ "questions": [{ "question": "Q", "type": "choice", "multi_select": "True", "options": [{ "label": "A" }] }] }),
            "checkbox",
        ),
        (json!({ "question": "Q", "options": "[\"A\"]", "task_progress": "- [ ] ask" }), "radio"),
        (json!({ "question": "Q", "follow_up": [{ "text": "A", "mode": null }] }), "radio"),
        (
            json!({ "question": "Q", "context": "C", "options": [{ "title": "A" }], "allowFreeform": true, "timeout": 1 }),
            "radio",
        ),
        (json!({ "question": "Q", "type": "Multi-Select", "options": ["A"] }), "checkbox"),
        (json!({ "question": "Q", "type": "ranking", "options": ["A"] }), "rank"),
        (json!({ "question": "Q", "type": "text", "options": ["A"] }), "radio"),
        (json!({ "question": "Q", "type": "checkbox" }), "text"),
        (json!({ "question": "Q", "type": "radio", "answers": ["A"] }), "radio"),
        (json!({ "question": "Q", "answers": ["A"] }), "text"),
        (json!({ "question": "Q", "alternatives": ["A"] }), "radio"),
        (json!({ "question": "Q", "options": ["A"], "followUp": { "question": "Why?" } }), "radio"),
    ];
    for (args, kind) in cases {
        let question = shown(&read(&args))[0].take();
        assert_eq!((&question["question"], &question["type"]), (&json!("Q"), &json!(kind)), "{args}");
        assert_eq!(question["options"].as_array().unwrap().len(), usize::from(kind != "text"), "{args}");
    }
}

#[test]
fn ids_and_values_are_cleaned_and_made_unique() {
    let ask = |id: Value| json!({ "id": id, "question": "Q", "options": ["a", "a", "a_2"] });
    let form = read(
        &json!({ "questions": [ask(json!(null)), ask(json!(" my id! ")), ask(json!("my_id")), ask(json!("q1"))] }),
    );
    assert_eq!(
        form.questions.iter().map(|question| &*question.id).collect::<Vec<_>>(),
        ["q1_2", "my_id", "my_id_2", "q1"]
    );
    assert_eq!(
        form.questions[0].choices().iter().map(|choice| &*choice.value).collect::<Vec<_>>(),
        ["a", "a_3", "a_2"]
    );
}

#[test]
fn what_is_not_plain_gets_the_path_and_the_fix() {
    let first = json!({ "id": "a", "question": "A", "options": ["x"] });
    let cases = [
        (
            json!({ "questions": "[{\"question\": \"A\", \"options\": [\"x\", \"y" }),
            "questions: this string holds broken JSON (it is cut off)",
        ),
        (json!({ "questions": [first, { "options": ["x"] }] }), "questions[1]: the question has no text"),
        (json!({ "questions": [first, { "foo": "bar" }] }), "questions[1]: the question has no text"),
        (
            json!({ "questions": [{ "question": "A", "options": "Yes, drop it, No" }] }),
            "questions[0].options: expected a list",
        ),
        (
            json!({ "question": "A", "options": "[{\"label\": \"x\", \"label\": \"y\",}]" }),
            "options: this string holds broken JSON",
        ),
        (
            json!({ "questions": [first, { "question": "B", "when": { "id": "z", "is": ["x"] } }] }),
            "questions[1].when.id: \"z\" is no question's id",
        ),
        (
            json!({ "questions": [{ "question": "B", "when": { "id": "a", "is": ["x"] } }, first] }),
            "questions[0].when.id: \"a\" is not an earlier",
        ),
        (
            json!({ "questions": [first, { "question": "B", "when": { "id": "a", "is": "y" } }] }),
            "questions[1].when.is: \"y\" is not a value of \"a\"",
        ),
        (json!({ "question": "A", "type": "checkbox", "options": ["x"], "min": 3 }), "min: 3 cannot be met"),
    ];
    for (args, start) in cases {
        let message = askform_testutils::read(Tool::Rich, &args.to_string()).unwrap_err().message;
        assert!(message.starts_with(start) && message.len() < 200, "{message}");
    }
}

#[test]
fn the_limits_hold_exactly() {
    let questions = |count: usize, options: usize| json!({ "questions": vec![json!({ "question": "Q", "options": vec!["a"; options] }); count] });
    let code =
        |args: Value| askform_testutils::read(Tool::Rich, &args.to_string()).err().map(|rejection| rejection.code);
    assert_eq!([code(questions(100, 100)), code(questions(1, 10_000))], [None, None]);
    assert_eq!(
        [code(questions(101, 1)), code(questions(1, 10_001)), code(questions(2, 5001))],
        [Some(Code::TooLarge); 3]
    );
    assert_eq!(code(json!({ "question": "x".repeat(4 << 20) })), Some(Code::TooLarge));
    assert_eq!(askform_testutils::read(Tool::Rich, &"[".repeat(100_000)).unwrap_err().code, Code::InvalidArguments);
}

#[test]
fn the_picker_repairs_its_shape_but_needs_its_ids() {
    let read = |sections: Value| {
        askform_testutils::read(Tool::Picker, &json!({ "title": "T", "sections": sections }).to_string())
    };
    let section = json!({ "heading": "S", "items": [{ "id": "A", "label": "a" }, { "id": 2, "title": "b" }] });
    for sections in
        [json!([section]), json!(json!([section]).to_string()), section.clone(), json!({ "S": section["items"] })]
    {
        let form = read(sections).unwrap();
        assert_eq!((&shown(&form)[0]["options"], &*form.questions[0].sections()[0].heading), (&json!(["a", "b"]), "S"));
    }
    let error = |sections: Value| read(sections).unwrap_err().message;
    assert!(
        error(json!([{ "heading": "S", "items": [{ "label": "a" }] }]))
            .starts_with("sections[0].items[0].id: the item \"a\" has no id")
    );
    assert!(
        error(json!([section, section]))
            .starts_with("sections[1].items[0].id: \"A\" is a duplicate of the id at sections[0].items[0]")
    );
    assert!(error(json!([])).starts_with("sections: there are no items"));
}

#[test]
fn schemas_are_flat_and_their_blank_arguments_pass() {
    for tool in Tool::ALL {
        let spec = tool.spec();
        let schema = spec.parameters.to_string();
        for keyword in ["anyOf", "oneOf", "\"const\"", "$ref", "\"type\":[", "maxLength", "maxItems"] {
            assert!(!schema.contains(keyword), "{keyword} in {}", spec.name);
        }
        assert_eq!(
            schema.matches("\"type\":\"array\"").count(),
            schema.matches("\"items\":{\"type\"").count() - usize::from(tool == Tool::Picker)
        );
        assert!(Call::new(tool, spec.blank.to_string()).needs_no_repair() && spec.name == tool.name());
    }
}

#[test]
fn all_that_is_said_about_a_question_is_its_context() {
    let form =
        read(&json!({ "question": "Go?", "type": "confirm", "context": "a", "description": "b", "steps": ["c", "d"] }));
    assert_eq!((form.questions.len(), form.questions[0].context.as_deref()), (1, Some("a\n\nb\n\nc\nd")));
}

#[test]
fn a_heading_that_every_option_copies_is_bounded() {
    let form = read(&json!({ "title": "T", "sections": [{ "heading": "h".repeat(300_000), "items": ["a", "b"] }] }));
    assert_eq!(form.questions[0].sections()[0].heading.chars().count(), 201);
}

#[test]
fn an_option_that_needs_no_repair_is_read_as_one_that_does() {
    let texts = ["A", " a ", "# B\nc", "\u{1b}[1m", " ", "{\"label\":\"x\"}", "Other"];
    for (label, other) in texts.into_iter().flat_map(|label| texts.map(|other| (label, other))) {
        for field in ["value", "description", "preview", "tag"] {
            let read = |name: &str| {
                let section = json!({ "heading": "H", "options": [{ name: label, field: other }, "Z"] });
                let form = askform_testutils::read(
                    Tool::Rich,
                    &json!({ "questions": [{ "question": "Q?", "sections": [section] }] }).to_string(),
                );
                form.map(|form| form.questions).map_err(|rejection| rejection.message)
            };
            assert_eq!(read("label"), read("Label"));
        }
    }
}
