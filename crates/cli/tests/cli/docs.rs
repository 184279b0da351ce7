//! The examples in the manual and in `--help` are run as they are written.

use serde_json::Value;

use crate::rig::{CTRL_C, ENTER, Home, repository};

fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = std::fs::read_to_string(repository().join("docs").join(page)).unwrap();
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect()
}

#[test]
fn every_example_succeeds_or_opens_a_form() {
    let form = &blocks("cli.md", "json")[0];
    let help = Home::new("").pipe("askform --help").stdout;
    let text = ["cli.md", "agents.md", "prose.md"].map(|page| blocks(page, "sh").concat()).concat()
        + help.split_once("Examples:").unwrap().1;
    let is_example = |line: &&str| line.starts_with("askform ") || line.contains("| askform");
    // It needs the id from the line before it.
    let text = text.replace("askform wait \"$id\"", "");
    let examples: Vec<&str> = text.lines().map(str::trim).filter(is_example).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        // With no terminal, a review would wait in the inbox.
        let run = (!example.starts_with("askform review")).then(|| Home::new(form).pipe(example));
        if let Some(run) = run.filter(|run| !run.stderr.contains("no terminal")) {
            assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{example}");
        } else {
            let pty = Home::new(form).with("plan.md", "Do it.").start(example);
            assert_eq!(pty.see("esc ").press(&[CTRL_C]).finish_text().0, 130, "{example}");
        }
    }
}

#[test]
fn every_json_block_is_the_form_its_result_or_a_server_entry() {
    let blocks = [blocks("cli.md", "json"), blocks("mcp.md", "json")].concat();
    let blocks: Vec<Value> = blocks.iter().map(|block| serde_json::from_str(block).unwrap()).collect();
    let [form, result, pi] = &blocks[..] else { panic!("a JSON block has no check") };
    let home = Home::new(form.to_string());
    assert_eq!(home.clone().open("Where should").press(&[ENTER, ENTER]).finish().1, *result);

    let pi = &pi["mcpServers"]["askform"];
    let words = |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap().join(" ");
    let pi = format!("{} {}", pi["command"].as_str().unwrap(), words(&pi["args"]));
    let hello = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",
        "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}"#;
    let run = home.pipe(&format!("echo '{}' | {pi}", hello.replace('\n', "")));
    assert_eq!(run.details()["result"]["serverInfo"]["name"], "askform");
}
