//! Pi's editor turns tabs into spaces and would pass control codes on, so it gets visible stand-ins for them.

use askform_core::is_unprintable;
use askform_tui::Editing;

use crate::wire::OpenEditor;

/// The extension puts it into pastes too.
const TAB: char = '⇥';

/// The editor that Pi has open, and the text that it holds.
#[derive(Default)]
pub(crate) struct PiEditor(Option<(String, String)>);

impl PiEditor {
    /// What Pi has to show. The text is sent only when it is not what Pi has.
    pub(crate) fn follow(&mut self, editing: Option<Editing<'_>>) -> Option<OpenEditor> {
        let known = std::mem::replace(&mut self.0, editing.map(|Editing { id, text }| (id, shown(text))));
        let (id, text) = self.0.as_ref()?;
        Some(OpenEditor { id: id.clone(), text: (known != self.0).then(|| text.clone()) })
    }

    /// The real text, now that Pi holds `edited` for `real`. What the user has not touched stays as it was.
    pub(crate) fn read(&mut self, real: &str, edited: &str) -> String {
        if let Some((_, text)) = &mut self.0 {
            edited.clone_into(text);
        }
        if !edited.contains(TAB) && !real.contains(|c| stand_in(c) != c) {
            return edited.to_owned();
        }
        let (real, edited): (Vec<char>, Vec<char>) = (real.chars().collect(), edited.chars().collect());
        let is_same = |(real, edited): &(&char, &char)| stand_in(**real) == **edited;
        let start = real.iter().zip(&edited).take_while(is_same).count();
        let end = real[start..].iter().rev().zip(edited[start..].iter().rev()).take_while(is_same).count();
        let typed = edited[start..edited.len() - end].iter().map(|&c| if c == TAB { '\t' } else { c });
        real[..start].iter().copied().chain(typed).chain(real[real.len() - end..].iter().copied()).collect()
    }
}

fn shown(text: &str) -> String {
    text.chars().map(stand_in).collect()
}

fn stand_in(c: char) -> char {
    match c {
        '\n' => c,
        '\t' => TAB,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(c),
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}
