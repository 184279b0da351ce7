//! Key names, such as `n`, `N`, `shift+tab` and `ctrl+alt+x`.

const MODIFIERS: [&str; 4] = ["ctrl", "alt", "super", "shift"];
const NAMED: [&str; 15] = [
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "pageup",
    "pagedown",
    "space",
    "enter",
    "tab",
    "escape",
    "backspace",
    "delete",
    "insert",
];

/// The one spelling of a key that tables use, or `None` if `written` names no key.
pub fn canonical(written: &str) -> Option<String> {
    let (mut held, mut base) = ([false; MODIFIERS.len()], written);
    while let Some((modifier, rest)) = base.split_once('+').filter(|(_, rest)| !rest.is_empty()) {
        held[MODIFIERS.iter().position(|known| known.eq_ignore_ascii_case(modifier))?] = true;
        base = rest;
    }
    let [ctrl, alt, command, shift] = &mut held;
    let base = if base.chars().count() > 1 || base == " " {
        named(&base.to_lowercase())?
    } else if base.chars().all(char::is_control) {
        return None;
    } else if *ctrl || *alt || *command {
        base.to_lowercase()
    } else if std::mem::take(shift) {
        base.to_uppercase()
    } else {
        base.to_owned()
    };
    let modifiers = MODIFIERS.into_iter().zip(held).filter_map(|(name, held)| held.then_some(name));
    Some(modifiers.chain([base.as_str()]).collect::<Vec<_>>().join("+"))
}

fn named(name: &str) -> Option<String> {
    let name = match name {
        " " => "space",
        "esc" => "escape",
        "return" => "enter",
        "pgup" => "pageup",
        "pgdn" => "pagedown",
        other => other,
    };
    let is_function_key = name.strip_prefix('f').is_some_and(|number| matches!(number.parse(), Ok(1..=12u8)));
    (is_function_key || NAMED.contains(&name)).then(|| name.to_owned())
}

/// A key as hints show it.
pub fn pretty(key: &str) -> String {
    let start = key.trim_end_matches('+').rfind('+').map_or(0, |plus| plus + 1);
    let base = match &key[start..] {
        "up" => "↑",
        "down" => "↓",
        "left" => "←",
        "right" => "→",
        "escape" => "esc",
        "pageup" => "pgup",
        "pagedown" => "pgdn",
        other => other,
    };
    [&key[..start], base].concat()
}

/// The key that a character stands for as a command. An input method may send `２` for `2`, and a Cyrillic layout has its
/// own letters on the keys of the shortcuts. Its other letters stay text, since words start with them all the time.
pub fn command_key(key: &str) -> String {
    match key.parse() {
        Ok('К') => "R".into(),
        Ok('В') => "D".into(),
        Ok('\u{3000}') => "space".into(),
        Ok(wide @ '！'..='～') => char::from_u32(u32::from(wide) - 0xfee0).unwrap_or(wide).into(),
        _ => key.into(),
    }
}
