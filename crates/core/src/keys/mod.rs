//! Keys are data: the default table, then a form's own, then the host's bindings, then the user's.

mod command;
mod name;

pub use self::command::{Binding, Command};
pub use self::name::{canonical, command_key, pretty};

/// Cancels in every scope, whatever the tables say.
pub const CANCEL: &str = "ctrl+c";

#[derive(Clone, Debug, Default)]
pub struct Keymap {
    bindings: Vec<(Command, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyProblem {
    /// No key has this name.
    Unknown(String),
    /// The key always cancels, picks a row by number, or is needed for typing.
    Reserved(String),
    /// The key was taken from another command.
    Clash(String, Command),
}

impl Keymap {
    pub fn new(form_keys: &[Binding]) -> Self {
        let defaults =
            Command::ALL.iter().flat_map(|&command| command.defaults().iter().map(move |key| (command, key)));
        let mut keymap = Self { bindings: defaults.map(|(command, &key)| (command, key.to_owned())).collect() };
        for &(command, keys) in form_keys {
            keymap.bind(command, keys);
        }
        keymap
    }

    /// Gives a command these keys in place of its own. If none of them can be used, it keeps its own.
    pub fn bind(&mut self, command: Command, keys: &[impl AsRef<str>]) -> Vec<KeyProblem> {
        let (mut usable, mut problems) = (Vec::new(), Vec::new());
        for written in keys.iter().map(AsRef::as_ref) {
            match canonical(written) {
                None => problems.push(KeyProblem::Unknown(written.to_owned())),
                Some(key) if is_reserved(command, &key) => problems.push(KeyProblem::Reserved(key)),
                Some(key) => usable.push(key),
            }
        }
        if usable.is_empty() && !keys.is_empty() {
            return problems;
        }
        self.bindings.retain(|(other, key)| {
            let clashes = other.in_editor() == command.in_editor() && usable.contains(key);
            if clashes && *other != command && !other.gives_way() {
                problems.push(KeyProblem::Clash(key.clone(), *other));
            }
            *other != command && !clashes
        });
        self.bindings.extend(usable.into_iter().map(|key| (command, key)));
        problems
    }

    /// Takes on the keys that a host uses for the same thing, in place of the command's first default key.
    pub fn adopt(&mut self, command: Command, host_keys: &[impl AsRef<str>]) {
        let usual = command.defaults().first().copied();
        let host_keys: Vec<&str> = host_keys.iter().map(AsRef::as_ref).filter(|&key| key != CANCEL).collect();
        if host_keys.is_empty() || host_keys == usual.as_slice() {
            return;
        }
        let own = self.keys(command).filter(|key| Some(*key) != usual && !host_keys.contains(key));
        let keys: Vec<String> = host_keys.iter().copied().chain(own).map(str::to_owned).collect();
        self.bind(command, &keys);
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = &str> {
        self.bindings.iter().filter(move |(bound, _)| *bound == command).map(|(_, key)| key.as_str())
    }

    pub fn command(&self, key: &str, in_editor: bool) -> Option<Command> {
        let found = self.bindings.iter().find(|(command, bound)| bound == key && command.in_editor() == in_editor);
        let reaching = || self.command(key, false).filter(|command| command.reaches_editor());
        found
            .map(|&(command, _)| command)
            .or_else(|| if in_editor && key.starts_with("alt+") { reaching() } else { None })
    }
}

fn is_reserved(command: Command, key: &str) -> bool {
    let types = key == "space" || key == "backspace" || key.chars().count() == 1;
    key == CANCEL || if command.in_editor() { types } else { digit(key).is_some() }
}

/// The row that a key from `1` to `9` stands for.
pub fn digit(key: &str) -> Option<usize> {
    match key.as_bytes() {
        [digit @ b'1'..=b'9'] => Some(usize::from(digit - b'1')),
        _ => None,
    }
}
