//! Key events, by the names that the engine and the settings use.

use termina::event::{KeyCode, KeyEvent, Modifiers};

const MODIFIERS: [(Modifiers, &str); 4] = [
    (Modifiers::CONTROL, "ctrl+"),
    (Modifiers::ALT, "alt+"),
    (Modifiers::SUPER, "super+"),
    (Modifiers::SHIFT, "shift+"),
];
/// Control codes carry no key, and the parser names four of them after the digits that also send them.
const CONTROL_DIGITS: (&str, &str) = ("4567", "\\]^-");
/// Terminals that report keys exactly say Ctrl+С, in Cyrillic, where others send Ctrl+C.
const CYRILLIC_LAYOUT: (&str, &str) = ("йцукенгшщзфыівапролдячсмить", "qwertyuiopassdfghjklzxcvbnm");

/// The character that a key types, if it is not a shortcut.
pub(crate) fn typed_character(key: KeyEvent) -> Option<char> {
    let is_shortcut = key.modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT | Modifiers::SUPER);
    match key.code {
        KeyCode::Char(character) if !is_shortcut && !character.is_control() => Some(character),
        _ => None,
    }
}

/// Empty for a key that has no name.
pub(crate) fn key_name(key: KeyEvent) -> String {
    let base = match key.code {
        KeyCode::Char(' ') => "space".into(),
        KeyCode::Char(character) if typed_character(key).is_some() => return character.into(),
        KeyCode::Char(character) if key.modifiers.contains(Modifiers::CONTROL) => {
            translate(translate(character, CONTROL_DIGITS), CYRILLIC_LAYOUT).into()
        }
        KeyCode::Char(character) => character.into(),
        KeyCode::Function(number) => format!("f{number}"),
        code => match named(code) {
            Some(name) => name.into(),
            None => return String::new(),
        },
    };
    let held = MODIFIERS.into_iter().filter(|&(modifier, _)| key.modifiers.contains(modifier));
    held.map(|(_, prefix)| prefix).chain([base.as_str()]).collect()
}

fn translate(character: char, (from, to): (&str, &str)) -> char {
    from.chars().zip(to.chars()).find(|&(known, _)| known == character).map_or(character, |(_, other)| other)
}

fn named(code: KeyCode) -> Option<&'static str> {
    Some(match code {
        KeyCode::Enter => "enter",
        KeyCode::Backspace => "backspace",
        KeyCode::Tab | KeyCode::BackTab => "tab",
        KeyCode::Escape => "escape",
        KeyCode::Left => "left",
        KeyCode::Right => "right",
        KeyCode::Up => "up",
        KeyCode::Down => "down",
        KeyCode::Home => "home",
        KeyCode::End => "end",
        KeyCode::PageUp => "pageup",
        KeyCode::PageDown => "pagedown",
        KeyCode::Insert => "insert",
        KeyCode::Delete => "delete",
        _ => return None,
    })
}
