//! One form in two terminals.

use crate::rig::{ENTER, Home, Pty, STATE, TEXT};

const PUT_BACK: &str = "\x1bp";

fn two_terminals(form: &str, shown: &str) -> (String, [Pty; 2]) {
    let home = Home::new(form);
    let id = home.post("form.json");
    let open = |_| {
        let pty = home.clone().spawn(&["askform", "inbox"]).ready("1 waiting");
        pty.press(&[ENTER]);
        pty.ready(shown)
    };
    (id, [0, 1].map(open))
}

#[test]
fn rows_that_are_answered_in_two_terminals_both_stand() {
    let form = r#"{"questions":[{"question":"Fix these?","rows":["Leak","Typo"],"options":["Fix","Skip"]}]}"#;
    let (id, [first, second]) = two_terminals(form, "Typo");
    second.press(&["G"]);
    first.press(&["1"]);
    second.press(&["2"]);
    for pty in [&first, &second] {
        pty.see("1 Fix · 1 Skip");
    }
    // Undo takes back this terminal's own row alone.
    first.press(&["u"]).see("0 Fix · 1 Skip").press(&["g"]).settle().press(&["1", ENTER, ENTER]);
    assert_eq!(first.home.pipe(&format!("askform wait {id} --timeout 20 --output values")).stdout, "Fix\nSkip\n");
}

#[test]
fn of_two_texts_in_one_field_the_later_stands_and_the_other_can_be_put_back() {
    let (id, [first, second]) = two_terminals(TEXT, "esc stop typing");
    // While the forms' folder is out of reach, neither can learn of the other's text.
    first.home.pipe(&format!("cd {STATE}; ln -s changed blocked; mv forms away; mv blocked forms"));
    first.press(&["the first text"]).see("❯ the first text");
    second.press(&["the second text"]).see("❯ the second text");
    first.home.pipe(&format!("cd {STATE}; rm forms; mv away forms"));
    for pty in [&first, &second] {
        pty.see("❯ the second text").see("Set aside: “the first text” · alt+p puts it back");
    }
    first.press(&[PUT_BACK]).see("❯ the first text");
    second.see("Set aside: “the second text”").settle().press(&[ENTER, ENTER]).see("Nothing is waiting");
    assert_eq!(second.home.pipe(&format!("askform wait {id} --output values")).stdout, "the first text\n");
    second.press(&[ENTER]).see("Not sent").see("the second text");
}
