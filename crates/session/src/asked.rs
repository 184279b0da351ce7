//! A form as it was read from its call. That is what is stored, so no later change to repair can alter it.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use askform_core::{Form, Sheet, decode_document};
use askform_tools::{Call, MAX_CALL_BYTES, NamedFile, ReadCall, Reading, Rejection, Surroundings, Tool, quoted};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::system::{PAGE_SECRET_FILE, SECRETS_FOLDER, System};

#[derive(Clone, Debug)]
pub struct AskedForm {
    /// The tool in whose shape the result is due.
    pub tool: Tool,
    pub form: Arc<Form>,
}

#[derive(Serialize, Deserialize)]
struct Stored<F> {
    tool: Tool,
    form: F,
}

impl AskedForm {
    /// Reads the call, and the files that it names, once. It also gives warnings for the call's author.
    pub fn read(
        call: &Call,
        is_for_model: bool,
        system: &dyn System,
        folder: &str,
    ) -> Result<(Self, Vec<String>), Rejection> {
        let mut room = MAX_CALL_BYTES;
        let read_file = &mut |name: &str| {
            let file = read_file(system, folder, name, MAX_CALL_BYTES)?;
            room =
                room.checked_sub(file.text.len()).ok_or(io::Error::other("the call's files come to more than 4 MB"))?;
            Ok(file)
        };
        let read = call.read(&mut Surroundings { folder, is_for_model, reading: Reading::default(), read_file });
        let ReadCall { form, warnings } = read.inspect_err(|it| log::info!("refused a call: {:?}", it.code))?;
        Ok((Self { tool: call.tool, form: form.into() }, warnings))
    }

    /// A form of askform's own, whose result nobody reads.
    pub fn menu(form: Form) -> Self {
        Self { tool: Tool::Rich, form: form.into() }
    }

    pub fn sheet(&self) -> Sheet {
        Sheet::new(self.form.clone())
    }

    /// The same form, now that its answers go to a model whoever asked it first.
    pub(crate) fn for_model(mut self) -> Self {
        let form = Arc::make_mut(&mut self.form);
        (form.is_for_model, form.shortcuts.delegate) = (true, form.shortcuts.accept);
        self
    }

    /// The same form, for a user who may not have the conversation before them.
    pub(crate) fn with_reasons(mut self) -> Self {
        if self.form.reasons.is_some() {
            let form = Arc::make_mut(&mut self.form);
            (form.context, form.reasons) = (form.whole_context(), None);
        }
        self
    }

    /// Whether it asks the same as `other`, the text of its documents included.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|Self { tool, form }| (tool, &form.title, &form.context, &form.questions));
        own == others
    }
}

impl Serialize for AskedForm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { tool: self.tool, form: &*self.form }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AskedForm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Form> { tool, mut form } = Stored::deserialize(deserializer)?;
        if !form.is_sound() {
            return Err(de::Error::custom("it names a question or an option that it does not have"));
        }
        form.flow = tool.flow(form.questions.len());
        Ok(Self { tool, form: form.into() })
    }
}

pub(crate) fn read_file(system: &dyn System, folder: &str, name: &str, limit: usize) -> io::Result<NamedFile> {
    let explained = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => io::Error::other(format!("there is no such file in {}", quoted(folder, 200))),
        _ => error,
    };
    let path = system.real_path(&system.resolve(folder, name)).map_err(explained)?;
    if path.rsplit('/').nth(1) == Some(SECRETS_FOLDER) || path.ends_with(PAGE_SECRET_FILE) {
        return Err(io::Error::other("it holds a secret, which is never shown. Give it to commands by its path"));
    }
    let text = decode_document(&system.read(&path, limit).map_err(explained)?)
        .map_err(|error| io::Error::other(format!("it is binary, or in another encoding ({error})")))?;
    let is_inside =
        system.real_path(folder).is_ok_and(|it| path.starts_with(&format!("{}/", it.trim_end_matches('/'))));
    Ok(NamedFile { text, outside: (!is_inside).then(|| path.clone()), path: Some(path) })
}
