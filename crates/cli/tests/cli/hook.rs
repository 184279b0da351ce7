//! `askform hook claude`, with the input that Claude Code gives it.

use serde_json::{Value, json};

use crate::rig::Home;

/// `true` stands for a browser that opens, which makes a surface.
const HOOK: &str = "BROWSER=true askform hook claude <form.json 2>/dev/null & hook=$!
    until id=$(askform inbox --json | sed -n 's/.*\"id\": \"\\(.*\\)\",/\\1/p'); [ \"$id\" ]; do sleep 0.05; done";

fn input(event: &str, tool: &str, arguments: &Value) -> Home {
    Home::new(json!({ "hook_event_name": event, "tool_name": tool, "tool_input": arguments, "cwd": "/" }).to_string())
}

fn output(home: Home, answers: &Value) -> Value {
    let script = format!("{HOOK}; askform answer $id --answers answers.json >/dev/null || kill $hook; wait");
    home.with("answers.json", answers.to_string()).pipe(&script).details()["hookSpecificOutput"].take()
}

fn questions() -> Value {
    let options = json!([{ "label": "A (Recommended)" }, { "label": "B\u{1b}" }]);
    json!({ "questions": [{ "question": " Which?\n", "options": options, "multiSelect": true }], "answers": { "Made up": "by the model" } })
}

#[test]
fn answers_have_the_exact_words_and_a_script_is_named() {
    let output =
        output(input("PreToolUse", "AskUserQuestion", &questions()), &json!({ "q1": ["A (Recommended)", "B\u{1b}"] }));
    let updated = &output["updatedInput"];
    assert_eq!(output["permissionDecision"], "allow");
    assert_eq!(
        (&updated["questions"], &updated["answers"]),
        (&questions()["questions"], &json!({ " Which?\n": "A (Recommended), B\u{1b}" }))
    );
    assert!(updated["annotations"][" Which?\n"]["notes"].as_str().unwrap().contains("A script"));
}

#[test]
fn only_the_choice_to_approve_approves() {
    for (answer, behavior) in [("approve", "allow"), ("auto", "allow"), ("revise", "deny"), ("yes, I approve", "deny")]
    {
        let output = output(
            input("PermissionRequest", "ExitPlanMode", &json!({ "plan": "Do it." })),
            &json!({ "plan": answer }),
        );
        assert_eq!(output["decision"]["behavior"], behavior, "{answer}");
        assert!(output["decision"]["updatedPermissions"].get(0).is_none(), "a program raises no mode");
    }
}

#[test]
fn it_steps_aside_in_silence_and_leaves_nothing_waiting() {
    let asked = || input("PreToolUse", "AskUserQuestion", &questions());
    let plain = "BROWSER=true askform hook claude <form.json";
    for (home, script) in [
        (asked(), "askform hook claude <form.json && test ! -e .local"),
        (asked(), "BROWSER=false askform hook claude <form.json"),
        (asked(), &format!("{HOOK}; kill $hook; wait $hook")),
        (input("PreToolUse", "ExitPlanMode", &json!({ "plan": "Do it." })), &format!("{HOOK}; kill $hook; wait $hook")),
        (input("PreToolUse", "AskUserQuestion", &json!({ "questions": [] })), plain),
        (input("PreToolUse", "ExitPlanMode", &json!({})), plain),
        (input("PreToolUse", "Bash", &questions()), plain),
        (Home::new("not JSON"), plain),
    ] {
        let ran = home.pipe(script);
        assert_eq!(
            (ran.code, &*ran.stdout, home.pipe("askform inbox --json").details()),
            (0, "", json!([])),
            "{script}"
        );
    }
}

#[test]
fn a_revised_plan_is_a_new_round() {
    let home = Home::new("").with("answers.json", r#"{"plan":"revise"}"#);
    let rounds = ["for ever", "twice"].map(|retries| {
        let plan = format!("Move the jobs to Redis, one worker at a time. Retry {retries}.");
        let input = json!({ "hook_event_name": "PermissionRequest", "tool_name": "ExitPlanMode", "tool_input": { "plan": plan }, "cwd": "/", "session_id": "s" });
        let script = format!("{HOOK}; askform answer $id --answers answers.json >result; wait >/dev/null");
        home.clone().with("form.json", input.to_string()).pipe(&script);
        serde_json::from_str::<Value>(&home.read("result")).unwrap()["answers"][0]["round"].take()
    });
    assert_eq!(rounds, [Value::Null, json!(2)]);
}
