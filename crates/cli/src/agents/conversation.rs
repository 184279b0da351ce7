//! What askform does for a conversation between its calls, the same in every agent: it offers a form for questions in
//! prose, starts reviews, and hands over the answers that no call waits for.

use askform_core::{Ending, Label};
use askform_session::review::{Review, Target};
use askform_session::{AskedForm, Asker, Closing, Entry, Origin, Session, Waiting};
use askform_tools::{Call, Tool};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::config::{Config, origin};
use crate::mcp::CallNote;
use crate::surface::route::Route;

/// What a mod or a plugin tells `askform hook`. A classic hook's input is translated into these.
#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Event {
    /// The agent's turn has ended with this reply.
    Replied {
        reply: String,
    },
    Prompted {
        prompt: String,
    },
    /// The agent is about to call the MCP server's tool, having said this.
    Calling {
        arguments: Value,
        reasons: Option<String>,
    },
    /// The agent is idle, and can take a message.
    Fetch,
    Delivered {
        id: String,
    },
    /// The user has typed `/askform` and these words.
    Command {
        words: String,
        reply: String,
    },
}

pub(super) struct Conversation {
    pub origin: Origin,
    pub config: Config,
}

impl Conversation {
    /// Every hook's input has `session_id` and `cwd`.
    pub(super) fn of(agent: &str, input: &Value) -> Self {
        let mut origin = origin(agent, Waiting::Deferred);
        origin.cwd = input["cwd"].as_str().map_or(origin.cwd, str::to_owned);
        (origin.conversation, origin.hides_draft) = (input["session_id"].as_str().map(str::to_owned), true);
        Self { origin, config: Config::load(None) }
    }

    /// The response may have a `line` to show, a form to `open`, or a `message` to send.
    pub(super) fn take(&self, event: Event) -> Option<Value> {
        let conversation = self.origin.conversation.clone()?;
        match event {
            Event::Replied { reply } => {
                let entry = self.offer(self.config.settings.shows_hint.then_some(&reply)?)?;
                // No surface opens by itself, but the user may have left the desk.
                let mut config = self.config.clone();
                config.knows_terminal = false;
                Route::new(&[]).announce(&entry, &config);
                Some(json!({ "line": self.config.lang.fill("agent.offer", &[("command", &"askform inbox")]) }))
            }
            Event::Prompted { prompt } => {
                if !Entry::is_late_text(&prompt) {
                    self.withdraw_offers();
                }
                None
            }
            Event::Calling { arguments, reasons } => {
                CallNote { agent: self.origin.agent.clone(), conversation, reasons }
                    .leave(&arguments, &self.config.inbox);
                None
            }
            Event::Fetch => self.message(),
            Event::Delivered { id } => {
                self.forms().iter().filter(|entry| entry.id == id).for_each(Entry::collect);
                None
            }
            Event::Command { words, reply } => {
                Some(self.command(words.trim(), &reply).unwrap_or_else(|line| json!({ "line": line })))
            }
        }
    }

    pub(super) fn forms(&self) -> Vec<Entry> {
        self.origin.conversation.as_ref().map(|it| self.config.inbox.forms_of_conversation(it)).unwrap_or_default()
    }

    /// Those that block the agent come first.
    pub(super) fn waiting(&self) -> Vec<Entry> {
        let mut waiting = self.forms();
        waiting.retain(|entry| !entry.has_ended() && !entry.is_orphan());
        waiting.sort_by_key(|entry| entry.info.origin.waiting != Waiting::Blocking);
        waiting
    }

    /// The first form whose ending is to be sent as a message. Endings that are no news are settled on the way.
    pub(super) fn due(&self) -> Option<Entry> {
        self.forms().into_iter().filter(|entry| entry.conversation_to_tell().is_some()).find(|entry| {
            let is_news = entry.ending().ok().flatten().map(|ending| entry.is_news(ending));
            if is_news == Some(false) {
                entry.collect();
            }
            is_news == Some(true)
        })
    }

    fn message(&self) -> Option<Value> {
        let entry = self.due()?;
        let ending = entry.ending().ok()??;
        let text = entry.late_text(&entry.reply(ending).text);
        Some(json!({ "message": { "id": entry.id, "text": text, "isUsers": !ending.is_by_script() } }))
    }

    fn offer(&self, reply: &str) -> Option<Entry> {
        let (arguments, _) = askform_extract::extract(reply);
        arguments["questions"].get(0)?;
        let call = Call { source: Some(reply.to_owned()), ..Call::new(Tool::Rich, arguments.to_string()) };
        let (asked, _) = AskedForm::read(&call, true, self.config.inbox.system(), &self.origin.cwd).ok()?;
        self.withdraw_offers();
        self.post(asked, Origin { is_offer: true, ..self.origin.clone() }).ok()
    }

    /// Their drafts stay in the inbox, and go on to a form that asks the same again.
    fn withdraw_offers(&self) {
        for entry in self
            .waiting()
            .into_iter()
            .filter(|entry| entry.info.origin.is_offer && entry.info.origin.corrects.is_none())
        {
            if let Ok(Some(mut asker)) = Asker::reclaim(entry, self.config.lang) {
                asker.close(Closing::Ended(Ending::Aborted));
            }
        }
    }

    fn post(&self, asked: AskedForm, origin: Origin) -> Result<Entry, String> {
        let mut asker = Asker::ask(asked, origin, None, self.config.environment()).map_err(|it| it.message)?;
        asker.save();
        asker.form().entry().cloned().ok_or_else(|| asker.form().warning().unwrap_or_default().to_owned())
    }

    /// It fails with what the user is to be told.
    fn command(&self, words: &str, reply: &str) -> Result<Value, String> {
        let (lang, (name, target)) = (self.config.lang, words.split_once(' ').unwrap_or((words, "")));
        let entry = match name {
            "" => self.waiting().into_iter().next().or_else(|| self.offer(reply)),
            "review" => Some(self.review(target.trim(), reply)?),
            _ => return Err(lang.fill("notice.usage", &[("names", &"review")])),
        };
        Ok(entry.map_or_else(|| json!({ "open": ["inbox"] }), |entry| json!({ "open": ["open", entry.id] })))
    }

    fn review(&self, words: &str, reply: &str) -> Result<Entry, String> {
        let Config { inbox, lang, .. } = &self.config;
        let review = Review::of(&Target::of_words(words, reply, *lang), &self.origin.cwd, true, inbox, *lang);
        let Review { asked, folder } = review.map_err(|error| Label::new(&error.to_string()).to_string())?;
        self.post(asked, Origin { cwd: folder, is_review: true, ..self.origin.clone() })
    }
}
