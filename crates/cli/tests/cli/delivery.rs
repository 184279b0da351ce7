//! What becomes of an answer, with real processes and a real disk.

use serde_json::json;

use crate::rig::{DOWN, ENTER, ESCAPE, FIRST_ID, Home, RADIO, STATE, TEXT};

const REDIS: &str = r#"echo '{"store":"Redis"}' | askform answer --answers -"#;

#[test]
fn an_answer_is_kept_until_it_is_collected_even_if_its_asker_was_killed() {
    let home = Home::new(RADIO).with_settings(r#"{"keepDays":0}"#);
    let sweep = format!("rm -f {STATE}/swept; askform inbox --json >listed");
    for id in [home.post_and_die("form.json"), home.post("form.json --agent other")] {
        home.pipe(&format!("{REDIS} {id}; {sweep}"));
        assert_eq!(
            home.pipe(&format!("askform wait {id} >/dev/full; {sweep}; askform wait {id} --output values")).stdout,
            "Redis\n"
        );
        assert_eq!(home.pipe(&format!("{sweep}; askform wait {id}")).code, 2);
    }
}

#[test]
fn the_inbox_says_what_became_of_each_answer_and_puts_a_blocked_agent_first() {
    let home = Home::new(RADIO).with("text.json", TEXT);
    home.post_and_die("form.json --agent Gone");
    let later = home.post("form.json --agent Later");
    let pty = home.start("askform ask text.json --agent Blocked >asked 2>&1 & exec askform inbox").ready("3 waiting");
    assert!(pty.find("Blocked").0 < pty.find("Gone").0);
    pty.press(&["g", DOWN, ENTER, ENTER, ENTER]).see("Your answers are kept for Gone").see("❯ Later");
    pty.settle().press(&[ENTER, ENTER, ENTER]).see("waits for Later").see("its asker has gone");
    pty.home.pipe(&format!("askform wait {later}"));
    pty.see("delivered");
}

#[test]
fn a_damaged_ending_is_reported_and_its_draft_can_be_sent_again() {
    let home = Home::new(TEXT);
    let id = home.post("form.json");
    let pty = home.start("exec askform inbox").ready("Why?");
    pty.press(&[ENTER, "because", ENTER, ENTER]).see("Nothing is waiting").press(&["q"]);
    let ending = format!("{STATE}/forms/{id}/ending.json");
    let waited = pty.home.clone().with(&ending, "").pipe(&format!("askform wait {id} --timeout 0"));
    assert!(waited.code == 75 && waited.stderr.contains("ending.json"), "{}", waited.stderr);

    let pty = pty.again("exec askform inbox").ready("Cannot be read");
    pty.press(&[ENTER])
        .see("Your answer was damaged")
        .see("because")
        .settle()
        .press(&[ENTER])
        .see("Nothing is waiting");
    assert_eq!(
        pty.home.pipe(&format!("askform wait {id} --output values; wc -c <{ending}")).stdout.replace(' ', ""),
        "because\n0\n"
    );
}

#[test]
fn a_folder_that_cannot_be_listed_is_named() {
    let home = Home::new(RADIO).with(&format!("{STATE}/forms"), "a file");
    for command in ["inbox --json", "inbox --json --all", "wait abc"] {
        let run = home.pipe(&format!("askform {command}"));
        assert!(run.code == 1 && run.stderr.contains("askform/forms"), "{command}: {}", run.stderr);
    }
    assert!(home.pipe("askform doctor").stdout.contains("✗ its forms cannot be listed"));
    assert!(!home.start("exec askform inbox").see("Cannot be read").text().contains("Nothing is waiting"));
}

#[test]
fn an_inbox_and_a_waiting_asker_outlive_their_folder() {
    let pty = Home::new(RADIO).start("askform ask form.json >asked 2>&1 & exec askform inbox").ready("1 waiting");
    assert_eq!(pty.home.pipe(&format!("rm -r {STATE}; {FIRST_ID}")).code, 0);
    pty.until("the inbox's mark", |pty| pty.home.pipe("askform doctor").stdout.contains("would appear in: inbox"));
    pty.see("1 waiting").settle().press(&[ENTER, ENTER, ENTER]);
    pty.until("the result", |pty| pty.home.read("asked").contains(r#""status": "submitted""#));
}

#[test]
fn a_secret_that_has_expired_is_said_to_have() {
    let home =
        Home::new(json!({ "questions": [{ "id": "token", "question": "Token?", "format": "secret" }] }).to_string());
    let id = home.post("form.json");
    home.pipe(&format!(r#"echo '{{"token":"canary"}}' | askform answer {id} --answers -"#));
    assert!(!home.pipe(&format!("askform show {id}")).stdout.contains("canary"));
    assert_eq!(home.pipe(&format!("askform wait {id} --output values")).stdout, "canary\n");
    let answer = home.pipe(&format!("rm {STATE}/secrets-1/*; askform wait {id}")).details()["answers"][0].take();
    assert!(
        answer["secretExpired"] == true && answer.get("secretFile").is_none() && answer.get("text").is_none(),
        "{answer}"
    );
    assert!(home.pipe(&format!("askform wait {id} --output text")).stdout.contains("has expired"));
}

#[test]
fn an_old_image_stays_while_a_form_that_may_name_it_cannot_be_read() {
    let image = format!("{STATE}/images-1/0000000000100000000/shot.png");
    for (content, stays) in [("{\"vers", true), (r#"{"version":3}"#, true), (r#"{"version":2}"#, false)] {
        let home = Home::new(RADIO);
        let draft = format!("{STATE}/forms/{}/draft-1.json", home.post("form.json"));
        let home = home.with(&image, "picture").with(&draft, content);
        home.pipe("askform inbox --json");
        assert_eq!(home.read(&image) == "picture", stays, "{content}");
    }
}

#[test]
fn every_ended_form_can_be_reached() {
    let home = Home::new(RADIO).with("first.json", RADIO.replace("Which store?", "The very first?"));
    let post =
        |file: &str| format!("id=$(askform ask {file} --no-wait | grep '\"id\"' | cut -d'\"' -f4); {REDIS} $id >said");
    home.pipe(&format!("{}; for n in $(seq 40); do {}; done", post("first.json"), post("form.json")));
    home.start("exec askform inbox").ready("Recent").press(&["G", "G"]).see("The very first?");
}

#[test]
fn an_asker_is_known_to_live_or_not_whatever_its_process_id_means_here() {
    // In another container, or on macOS after a while, its id is nobody's here, or somebody else's.
    let rename = |pid: &str| {
        format!(
            "name=$(ls {STATE}/processes); mv {STATE}/processes/$name {STATE}/processes/{pid}-${{name#*-}}
            sed -i.old \"s/\\\"pid\\\":[0-9]*/\\\"pid\\\":{pid}/\" {STATE}/forms/*/form.json"
        )
    };
    let is_gone = "askform inbox --json | grep -c 'askerGone.*true'";
    let script = format!(
        "askform ask form.json >/dev/null 2>&1 & until ls {STATE}/forms/*/form.json >/dev/null 2>&1; do sleep 0.05; done
        {}; {is_gone}; kill -9 $!; wait; {}; {is_gone}",
        rename("4000000"),
        rename("1")
    );
    assert_eq!(Home::new(RADIO).pipe(&script).stdout, "0\n1\n");
}

#[test]
fn a_past_answer_is_found_and_corrected_before_its_asker_collects_it() {
    let home = Home::new(RADIO);
    let id = home.post("form.json");
    let pty = home.start("exec askform inbox").ready("1 waiting");
    pty.press(&[ENTER]).see("Redis").settle();
    pty.home.post("form.json");
    pty.see("+1 in the inbox").press(&[ENTER, ENTER]).see("not collected yet").settle();
    pty.press(&["?"]).see("Search past decisions").press(&[ESCAPE]).see("Recent");
    pty.press(&["/", "postg"]).see("→ Postgres").press(&[ENTER]).see("c correct").press(&["c"]).see("A correction");
    pty.settle().press(&["2", ENTER, ENTER]).see("corrected");
    let details = pty.home.pipe(&format!("askform wait {id}")).details();
    assert!(details["answers"][0]["selected"][0]["label"] == "Redis" && details.get("corrects").is_none(), "{details}");
}

#[test]
fn the_cursor_follows_the_answer_that_was_just_sent_or_corrected() {
    let home = Home::new(RADIO);
    home.post("form.json");
    let pty = home.start("exec askform inbox").ready("1 waiting");
    pty.press(&[ENTER]).see("Redis").settle().press(&[ENTER, ENTER]).see("not collected yet").settle();
    pty.press(&["c"]).see("A correction").settle().press(&["2", ENTER, ENTER]).see("corrected").settle();
    pty.press(&[ENTER]).see("Redis");
}
