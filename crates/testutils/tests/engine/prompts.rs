//! One prompt at a time.

use askform_core::Ending;
use askform_testutils::{Driver, Talk, config, fixture};
use askform_tools::Tool;
use askform_tui::Room;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

#[test]
fn previews_are_text_and_the_review_starts_with_submit() {
    let mut talk = Talk::new(&fixture("plan.json"), Room::default());
    assert!(
        talk.title().contains("Question 1 / 3\nWhere should jobs be stored?") && talk.title().contains("SKIP LOCKED")
    );
    talk.pick("Redis").pick("Back").pick("Postgres").pick("Mail").pick("Done").reply(Some("Sunday"));
    assert!(talk.title().contains("Store: Postgres\nWorkers: Mail\nWindow: Sunday"));
    assert_eq!(talk.options()[0], "Submit");
    assert_eq!(talk.pick("Submit").ending, Some(Ending::Submitted));
}

#[test]
fn backing_out_of_a_text_box_returns_to_its_question_and_out_of_that_cancels() {
    let mut talk = Talk::new(&fixture("plan.json"), Room::default());
    assert!(talk.pick("Other").reply(None).options()[0].contains("Postgres"));
    assert_eq!(talk.reply(Some("not an option")).sheet().outcome(Ending::Aborted).answers[0].selected, [0; 0]);
    assert_eq!(talk.reply(None).ending, Some(Ending::Cancelled));
}

#[test]
fn an_empty_reply_keeps_the_text_and_a_dash_clears_it() {
    let mut talk = Talk::new(&json!({ "question": "Name?", "required": false }), Room::default());
    assert!(talk.reply(Some("Ada")).pick("Change").reply(Some("")).title().contains("Ada"));
    assert!(talk.pick("Change").reply(Some("-")).title().contains("no answer"));
}

#[test]
fn a_small_terminal_pages_the_options_and_the_text() {
    let args = json!({ "question": "Q", "context": "1\n2\n3\n4\nlast", "options": ["a", "b", "c"] });
    let mut talk = Talk::new(&args, Room { choices: 2, title_lines: 4, columns: 40, can_mask: true });
    assert!(!talk.title().contains("last") && talk.pick("Read on").title().contains("last"));
    assert!(talk.pick("Back").pick("More options").pick("3. c").title().contains("Q: c"));
}

#[test]
fn the_first_repeat_of_a_held_enter_is_no_reply() {
    let mut talk = Talk::new(&json!({ "question": "Drop?", "options": ["Yes"] }), Room::default());
    assert!(talk.prompts().accepts_key(true, 2000) && talk.prompts().reply_delay().is_none());
    talk.pick("Yes");
    assert!(talk.prompts().accepts_key(true, 2500) && talk.prompts().reply_delay().is_some());
    assert!(!talk.prompts().accepts_key(true, 2533) && !talk.prompts().accepts_key(true, 2566));
    assert_eq!(talk.pick("Submit").ending, None);
    assert!(talk.prompts().accepts_key(true, 5000));
    assert_eq!(talk.pick("Submit").ending, Some(Ending::Submitted));
}

#[test]
fn what_is_typed_at_a_list_chooses_what_it_names_and_never_the_cursors_entry() {
    let form = || Talk::new(&json!({ "question": "Backup?", "options": ["Nein", "Ja", "Später"] }), Room::default());
    for (typed, meant) in [("j", "Ja"), ("3", "Später"), ("später", "Später")] {
        assert!(form().type_at_list(typed).title().contains(&format!("Backup? {meant}")));
    }
    assert!(form().type_at_list("9").title().starts_with("Backup?"));
}

#[test]
fn an_enter_is_refused_on_a_prompt_that_another_has_just_led_to() {
    let question = json!({ "question": "Drop?", "options": ["Yes", "No"] });
    let mut talk = Talk::new(&json!([question, question]), Room::default());
    assert!(talk.prompts().accepts_key(true, 2000));
    talk.pick("Yes");
    assert_eq!([2200, 2450, 2800].map(|at| talk.prompts().accepts_key(true, at)), [false, false, true]);
}

#[derive(Clone, Debug)]
struct Decision {
    kind: &'static str,
    picks: Vec<usize>,
    /// Own words, a note on the first option, a note on the question, a default, and skipping it.
    flags: [bool; 5],
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_same_decisions_give_the_same_outcome_in_both_presenters(
        decisions in vec((select(&["radio", "checkbox", "text", "rank"][..]), vec(0..4usize, 1..4), any::<[bool; 5]>()), 1..5), follows: bool,
    ) {
        let decisions: Vec<_> = decisions.into_iter().map(|(kind, picks, flags)| Decision { kind, picks, flags }).collect();
        let questions = decisions.iter().enumerate().map(|(n, decision)| json!({
            "question": "Q", "type": decision.kind, "required": false, "default": decision.flags[3].then_some("opt2"),
            "options": (decision.kind != "text").then_some(["opt0", "opt1", "opt2", "opt3"]),
            "when": (follows && n == 1).then(|| json!({ "id": "q1", "is": ["opt1", "opt2"] })),
        }));
        let args = json!({ "questions": questions.collect::<Value>() });
        let (mut screen, mut talk) = (Driver::new(Tool::Rich, &args), Talk::new(&args, Room::default()));
        for (index, decision) in decisions.iter().enumerate() {
            if screen.sheet().is_shown(index) {
                screen = decide(screen, &mut talk, decision);
            }
        }
        screen = screen.press("'extra' enter");
        talk.pick("comment").reply(Some("extra")).pick("Submit");
        prop_assert_eq!([screen.ending, talk.ending], [Some(Ending::Submitted); 2]);
        prop_assert_eq!(screen.sheet().outcome(Ending::Submitted), talk.sheet().outcome(Ending::Submitted));
    }
}

fn decide(mut screen: Driver, talk: &mut Talk, decision: &Decision) -> Driver {
    let &Decision { kind, ref picks, flags: [types, row_note, note, _, skips] } = decision;
    if kind == "text" {
        screen = screen.press("escape");
        talk.reply(None);
    } else if row_note {
        screen = screen.press("g n 'row' enter");
        talk.pick("note").pick("1. opt").reply(Some("row"));
    }
    if note {
        screen = screen.press("N 'all' enter");
        talk.pick("note");
        if kind != "text" {
            talk.pick("whole question");
        }
        talk.reply(Some("all"));
    }
    let first = picks[0];
    let script = match kind {
        _ if skips => {
            talk.pick("Skip");
            "tab".to_owned()
        }
        "text" => {
            talk.pick("Your answer").reply(Some("own"));
            "space 'own' enter".into()
        }
        "radio" if types => {
            talk.pick("Other").reply(Some("own"));
            "G down enter 'own' enter".into()
        }
        "radio" => {
            talk.pick(&format!("opt{first}"));
            format!("{} enter", first + 1)
        }
        "rank" => {
            talk.pick(&format!("{}. opt", first + 1)).pick("Done");
            format!("g {} 1 enter", "down ".repeat(first))
        }
        _ => {
            for pick in picks {
                talk.pick(&format!("opt{pick}"));
            }
            if types {
                talk.pick("Other").reply(Some("own"));
            }
            talk.pick("Done");
            let ticks: Vec<String> = picks.iter().map(|pick| (pick + 1).to_string()).collect();
            format!("{} {} enter", ticks.join(" "), if types { "G down enter 'own'" } else { "" })
        }
    };
    screen.press(&script)
}
