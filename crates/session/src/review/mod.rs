//! A review that the user starts: of a file, of a text, or of a change in git.

mod git;

use std::io::ErrorKind;
use std::sync::Arc;

use askform_core::{Document, Label, Lang, Text, shorten};
use askform_tools::{Call, MAX_CALL_BYTES, NamedFile, Reply, Status, Tool};
use serde_json::json;

use self::git::Repository;
use crate::asked::{AskedForm, read_file};
use crate::inbox::Inbox;

/// A diff may be this large before its largest files are left out.
pub const MAX_INPUT_BYTES: usize = 32 << 20;
const APPROVE: &str = "approve";
const NAMED_AS_LEFT_OUT: usize = 200;

pub enum Target<'a> {
    /// With untracked files.
    Uncommitted,
    Staged,
    /// A file or, if there is none of that name, a revision or a range.
    Named(&'a str),
    /// With what it is called.
    Text {
        text: &'a str,
        name: &'a str,
    },
}

impl<'a> Target<'a> {
    /// What follows `review` in an agent's command. `reply` is that agent's last.
    pub fn of_words(words: &'a str, reply: &'a str, lang: Lang) -> Self {
        // Agents complete a file's name after an @, which in git means HEAD.
        let is_file =
            |it: &&str| it.starts_with(|c: char| c.is_alphanumeric() || "./\"".contains(c)) && !it.starts_with("..");
        match words.trim() {
            "" => Self::Uncommitted,
            "--staged" => Self::Staged,
            "last" => Self::Text { text: reply, name: lang.text("review.lastReply") },
            name => Self::Named(name.strip_prefix('@').filter(is_file).unwrap_or(name).trim_matches('"')),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error("there is nothing to review: {0} is empty")]
    Nothing(&'static str),
    #[error("git is not installed, or not on the PATH")]
    NoGit,
    #[error("{0} is not in a git repository")]
    NoRepository(Label),
    #[error("unknown revision: {0}")]
    UnknownRevision(Label),
    #[error("there is no file {name}, and {reason}")]
    NoFile { name: Label, reason: Box<Self> },
    #[error("{name}: {reason}")]
    Unreadable { name: Label, reason: Label },
    #[error("git has failed: {0}")]
    Git(Label),
    #[error("{0} is larger than 4 MB, and is no diff whose largest files could be left out")]
    TooLarge(Label),
    #[error("{0} is a folder. Name a file or a revision, or nothing for all uncommitted changes")]
    Folder(Label),
}

pub struct Review {
    pub asked: AskedForm,
    /// The project: the top of the repository, for a change in git.
    pub folder: String,
}

impl Review {
    pub fn of(
        target: &Target<'_>,
        folder: &str,
        is_for_model: bool,
        inbox: &Inbox,
        lang: Lang,
    ) -> Result<Self, ReviewError> {
        let from_git = |read: &dyn Fn(&Repository<'_>) -> Result<Document, ReviewError>| {
            let repository = Repository::find(inbox, folder)?;
            Ok((read(&repository)?, repository.folder))
        };
        let missing = |name, reason| match inbox.system().list(&inbox.system().resolve(folder, name)) {
            Ok(_) => ReviewError::Folder(Label::new(name)),
            Err(_) => ReviewError::NoFile { name: Label::new(name), reason: Box::new(reason) },
        };
        let ((document, folder), name) = match *target {
            Target::Uncommitted => (from_git(&|it| it.uncommitted())?, lang.text("review.uncommitted")),
            Target::Staged => (from_git(&|it| it.staged())?, lang.text("review.staged")),
            Target::Text { text, name } => ((Document::new(None, None, text), folder.to_owned()), name),
            Target::Named("") => return Err(ReviewError::Nothing("the target's name")),
            Target::Named(name) => match file(inbox, folder, name)? {
                Some(document) => ((document, folder.to_owned()), name),
                None => (from_git(&|it| it.revision(name)).map_err(|reason| missing(name, reason))?, name),
            },
        };
        if document.text().trim().is_empty() && document.left_out.is_empty() {
            return Err(ReviewError::Nothing(if document.key.is_some() && document.name.is_none() {
                "the diff"
            } else {
                "the text"
            }));
        }
        let document = document.within(MAX_CALL_BYTES).ok_or_else(|| ReviewError::TooLarge(Label::new(name)))?;
        Ok(Self {
            asked: form(document, &Label::new(&shorten(name, 80)), (&folder, is_for_model), inbox, lang),
            folder,
        })
    }
}

pub fn is_approved(reply: &Reply) -> bool {
    let answer = &reply.details["answers"][0];
    reply.status == Status::Submitted && answer["state"] == "answered" && answer["selected"][0]["value"] == APPROVE
}

/// `None` if there is no such file. A branch may have the name of a folder.
fn file(inbox: &Inbox, folder: &str, name: &str) -> Result<Option<Document>, ReviewError> {
    let (system, path) = (inbox.system(), inbox.system().resolve(folder, name));
    if system.modified(&path).is_err_and(|error| error.kind() != ErrorKind::PermissionDenied)
        || system.list(&path).is_ok()
    {
        return Ok(None);
    }
    let unreadable = |error: std::io::Error| ReviewError::Unreadable {
        name: Label::new(name),
        reason: Label::new(&error.to_string()),
    };
    let NamedFile { text, outside, path } = read_file(system, folder, name, MAX_INPUT_BYTES).map_err(unreadable)?;
    let mut document = Document::new(Some(name), outside.as_deref(), &text);
    document.key = path;
    Ok(Some(document))
}

/// It has no default and no recommendation, and cannot be left to the agent.
fn form(document: Document, name: &str, (folder, is_for_model): (&str, bool), inbox: &Inbox, lang: Lang) -> AskedForm {
    let options = [(APPROVE, "plan.approve"), ("revise", "review.revise")]
        .map(|(value, key)| json!({ "value": value, "label": lang.text(key) }));
    let prompt = lang.fill("review.question", &[("name", &name)]);
    let question = json!({ "id": "review", "header": lang.text("review.verdict"), "question": prompt, "options": options, "allowOther": false });
    let call = Call::new(
        Tool::Rich,
        json!({ "title": lang.fill("review.title", &[("name", &name)]), "questions": [question] }).to_string(),
    );
    let (mut asked, _) = AskedForm::read(&call, is_for_model, inbox.system(), folder).expect("the call is valid");
    let form = Arc::make_mut(&mut asked.form);
    form.shortcuts.delegate = false;
    if let count @ 1.. = document.left_out.len() {
        let names = document.left_out.iter().take(NAMED_AS_LEFT_OUT).map(|path| format!("`` {} ``", Label::new(path)));
        let names: Vec<String> = names.chain((count > NAMED_AS_LEFT_OUT).then(|| "…".to_owned())).collect();
        form.questions[0].context =
            Text::optional(&format!("**{}** {}", lang.fill("review.leftOut", &[("n", &count)]), names.join(", ")));
    }
    form.questions[0].document = Some(document);
    asked
}
