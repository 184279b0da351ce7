//! Input past a limit is refused by that limit's name, within 300 MB.

use serde_json::{Value, json};

use crate::rig::{Home, RADIO};

const CAP: &str = "ulimit -d 300000";

#[test]
fn the_server_refuses_a_huge_call_and_goes_on_serving() {
    let call = |id: usize, arguments: &str| {
        let params = format!(r#"{{"name":"ask_rich_questions","arguments":{arguments}}}"#);
        format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"method\":\"tools/call\",\"params\":{params}}}\n")
    };
    let lists = |bytes: usize| format!(r#"{{"questions":[{}[0]]}}"#, "[0],".repeat(bytes / 4));
    let hello = json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": {
        "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } } });
    let long = json!({ "questions": ["x".repeat(17_000_000)] }).to_string();
    let lines = [call(1, &lists(4_000_000)), call(2, &lists(15_000_000)), call(3, &long), call(4, RADIO)];
    let home = Home::new("").with("in", format!("{hello}\n{}", lines.concat()));
    let run = home.pipe(&format!(
        r#"{CAP}; : >out; (cat in; until [ "$(wc -l <out)" -ge 5 ] || [ -f ended ]; do sleep 0.05; done) |
        (askform mcp >out; touch ended); cat out"#
    ));
    let replies: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (id, code, named) in
        [(1, "too_large", "200,000 values"), (2, "too_large", "4 MB"), (3, "too_large", "4 MB"), (4, "no_ui", "")]
    {
        let error = &replies.iter().find(|reply| reply["id"] == id).unwrap()["result"]["structuredContent"]["error"];
        assert!(error["code"] == code && error["message"].as_str().unwrap().contains(named), "{id}: {error}");
    }
}

#[test]
fn an_answers_file_past_the_limit_is_named() {
    let home = Home::new(RADIO).with("mine.json", json!({ "store": "x".repeat(5_000_000) }).to_string());
    let run = home.pipe(&format!("{CAP}; askform form.json --answers mine.json"));
    assert!(run.code == 2 && run.stderr.contains("mine.json: it is larger than 4 MB"), "{}", run.stderr);
}

#[test]
fn extract_stops_at_its_limits_and_says_what_it_left_out() {
    let run = Home::new("- a?\n".repeat(780_000)).pipe(&format!("{CAP}; askform extract form.json"));
    assert!(run.code == 0 && run.stderr.contains("5,000 question marks are read"), "{}", run.stderr);

    let questions: Vec<String> =
        (1..=150).map(|n| format!("{n}. Should service {n} move to the new cluster?\n")).collect();
    let run = Home::new(questions.concat()).pipe("askform extract form.json");
    assert_eq!(run.details()["questions"].as_array().unwrap().len(), 100);
    assert!(run.stderr.contains("the last 50 questions are left out"), "{}", run.stderr);
}

#[test]
fn an_asker_has_at_most_100_forms_waiting() {
    let home = Home::new(RADIO);
    home.pipe("for n in $(seq 100); do askform ask form.json --no-wait; done");
    let refused = home.pipe("askform ask form.json --no-wait");
    assert!(refused.details()["error"]["code"] == "too_many" && refused.stderr.contains("100 forms"));
    assert_eq!(home.pipe("askform ask form.json --no-wait --agent another").code, 0);

    let first = home.pipe("askform inbox --json").details()[0]["id"].as_str().unwrap().to_owned();
    home.pipe(&format!(r#"echo '{{"store":"Redis"}}' | askform answer {first} --answers -"#));
    assert_eq!(home.pipe("askform ask form.json --no-wait").code, 0);
}
