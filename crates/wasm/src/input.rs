//! Pi's input, as each presenter takes it.

use askform_tui::{ActivePrompts, ActiveScreen, Effect, Input};

use crate::editor::PiEditor;
use crate::host::Pi;
use crate::wire::UserInput;

pub(crate) fn to_screen(
    screen: &mut ActiveScreen<'_>,
    editor: &mut PiEditor,
    input: UserInput,
    now: u64,
    pi: &Pi,
) -> Effect {
    let text;
    let input = match input {
        UserInput::Repeat(ref name) if !screen.takes_repeat(name) => return Effect::None,
        UserInput::Key(ref name) | UserInput::Repeat(ref name) => Input::Key(name),
        UserInput::Release(name) => {
            screen.released(&name);
            return Effect::None;
        }
        UserInput::Paste(_) => Input::Paste,
        UserInput::Text(edited) => {
            text = editor.read(screen.editor().map_or("", |editing| editing.text), &edited);
            Input::Text(&text)
        }
        UserInput::Click { x, y } => Input::Click { x, y },
        UserInput::Wheel { x, y, lines } => Input::Wheel { x, y, lines },
        UserInput::Address(lines) => {
            screen.show_address(lines);
            return Effect::None;
        }
        UserInput::Tick => Input::Tick,
        UserInput::Shown => Input::Shown,
        UserInput::Focus(focused) => Input::Focus(focused),
        _ => return Effect::Ignored,
    };
    screen.handle(input, now, pi)
}

pub(crate) fn to_prompts(prompts: &mut ActivePrompts<'_>, input: UserInput, now: u64) -> Effect {
    match input {
        UserInput::Reply(reply) => prompts.reply(reply.as_deref()).map_or(Effect::None, Effect::Finish),
        // The key is Pi's dialog's to handle, unless it is an accident.
        UserInput::Key(key) if !prompts.accepts_key(key == "enter", now) => Effect::None,
        UserInput::Repeat(key) if key == "enter" => Effect::None,
        UserInput::Key(key) | UserInput::Repeat(key) if key != "enter" => {
            match &*key {
                "space" => prompts.saw_text(" "),
                _ if key.chars().count() == 1 => prompts.saw_text(&key),
                _ => prompts.saw_other_key(key == "backspace"),
            }
            Effect::Ignored
        }
        UserInput::Paste(text) => {
            prompts.accepts_key(false, now);
            prompts.saw_text(&text);
            Effect::Ignored
        }
        UserInput::Elsewhere => {
            prompts.point_elsewhere();
            Effect::None
        }
        UserInput::Typing(text) => {
            prompts.typing(&text);
            Effect::None
        }
        _ => Effect::Ignored,
    }
}
