//! A host for the plain prompts.

use askform_core::{Draft, Ending, Lang, Sheet, Showing};
use askform_tools::Tool;
use askform_tui::{ActivePrompts, Prompt, Prompts, Room};
use serde_json::Value;

use crate::sheet;

pub struct Talk {
    prompts: Prompts,
    pub draft: Draft,
    pub ending: Option<Ending>,
}

impl Talk {
    pub fn new(args: &Value, room: Room) -> Self {
        Self::of(Draft::new(sheet(Tool::Rich, args)), room)
    }

    pub fn of(mut draft: Draft, room: Room) -> Self {
        let prompts = Prompts::new(&mut draft, Lang::default(), room, Showing::default());
        let mut talk = Self { prompts, draft, ending: None };
        talk.prompt();
        talk
    }

    pub fn prompts(&mut self) -> ActivePrompts<'_> {
        self.prompts.on(&mut self.draft)
    }

    pub fn prompt(&mut self) -> Prompt {
        self.prompts().prompt(0)
    }

    pub fn sheet(&self) -> &Sheet {
        &self.draft.sheet
    }

    pub fn title(&mut self) -> String {
        let (Prompt::Select { title, .. } | Prompt::Input { title, .. }) = self.prompt();
        title
    }

    pub fn options(&mut self) -> Vec<String> {
        let Prompt::Select { options, .. } = self.prompt() else { panic!("an input is open: {}", self.title()) };
        options
    }

    #[track_caller]
    pub fn pick(&mut self, part: &str) -> &mut Self {
        let option = self.options().into_iter().find(|option| option.contains(part));
        let option = option.unwrap_or_else(|| panic!("no {part} in {:?}", self.options()));
        self.reply(Some(&option))
    }

    /// Types at a list that takes no text itself, and presses Enter on its first entry.
    pub fn type_at_list(&mut self, text: &str) -> &mut Self {
        self.prompts().saw_text(text);
        let first = self.options().remove(0);
        self.reply(Some(&first))
    }

    /// The prompt and the draft, as they stand.
    pub fn everything(&mut self) -> String {
        format!("{:?} {:?}", self.prompt(), self.sheet())
    }

    pub fn reply(&mut self, reply: Option<&str>) -> &mut Self {
        let ending = self.prompts().reply(reply);
        self.ending = ending;
        self
    }
}
