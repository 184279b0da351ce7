//! Asks git for a change. It uses only plumbing, with every choice spelled out, so the user's settings change nothing.

use std::collections::HashSet;

use askform_core::{Document, Label};
use askform_tools::MAX_CALL_BYTES;

use super::{MAX_INPUT_BYTES, ReviewError};
use crate::inbox::Inbox;
use crate::system::{GitCommand, GitOutput, WriteMode};

const SETTINGS: [&str; 6] = [
    "core.quotePath=true",
    "core.attributesFile=/dev/null",
    "core.bigFileThreshold=512m",
    "core.splitIndex=false",
    "core.fsmonitor=false",
    "diff.suppressBlankEmpty=false",
];
const DIFF: [&str; 13] = [
    "--find-renames",
    "-l1000",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--src-prefix=a/",
    "--dst-prefix=b/",
    "--inter-hunk-context=0",
    "--diff-algorithm=myers",
    "--indent-heuristic",
    "--full-index",
    "--submodule=short",
    "--ignore-submodules=none",
];
/// How often git is asked again, each time without the huge files that have kept it from getting to the rest.
const TRIES: usize = 8;

pub(super) struct Repository<'a> {
    inbox: &'a Inbox,
    pub folder: String,
    /// An index of askform's own, in place of the user's.
    index: Option<String>,
}

/// A diff, and the files that it lacks.
type Change = (String, Vec<String>);

impl<'a> Repository<'a> {
    pub(super) fn find(inbox: &'a Inbox, folder: &str) -> Result<Self, ReviewError> {
        let here = Self { inbox, folder: folder.to_owned(), index: None };
        match here.line(&["rev-parse", "--show-toplevel"]) {
            Ok(folder) => Ok(Self { folder, ..here }),
            Err(ReviewError::Git(reason)) if reason.contains("not a git repository") => {
                Err(ReviewError::NoRepository(Label::new(folder)))
            }
            // A bare repository has revisions all the same.
            Err(ReviewError::Git(reason)) if reason.contains("work tree") => Ok(here),
            Err(error) => Err(error),
        }
    }

    fn run(&self, args: &[&str], input: Vec<u8>) -> Result<Vec<u8>, ReviewError> {
        let args = SETTINGS
            .iter()
            .flat_map(|setting| ["-c", setting])
            .chain(args.iter().copied())
            .map(str::to_owned)
            .collect();
        let variables =
            [("LC_ALL", "C"), ("GIT_OPTIONAL_LOCKS", "0"), ("GIT_DIFF_OPTS", ""), ("GIT_LITERAL_PATHSPECS", "0")];
        let variables = variables.into_iter().chain(self.index.as_deref().map(|index| ("GIT_INDEX_FILE", index)));
        let variables = variables.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        match self.inbox.system().git(&GitCommand {
            folder: self.folder.clone(),
            args,
            variables,
            input,
            limit: MAX_INPUT_BYTES,
        }) {
            Ok(GitOutput { has_failed: true, stdout, stderr }) if stdout.len() <= MAX_INPUT_BYTES => {
                Err(ReviewError::Git(Label::new(&stderr)))
            }
            Ok(output) => Ok(output.stdout),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err(ReviewError::NoGit),
            Err(error) => Err(ReviewError::Git(Label::new(&error.to_string()))),
        }
    }

    fn line(&self, args: &[&str]) -> Result<String, ReviewError> {
        Ok(String::from_utf8_lossy(&self.run(args, Vec::new())?).trim_end_matches('\n').to_owned())
    }

    /// An empty name is `HEAD`, as on either side of a range.
    fn commit(&self, name: &str) -> Result<String, ReviewError> {
        let resolve = |name: &str| self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
        // In two steps, since a name such as `:/fix` would take the suffix for part of its pattern.
        let commit = resolve(if name.is_empty() { "HEAD" } else { name })
            .and_then(|object| resolve(&format!("{object}^{{commit}}")));
        commit
            .ok()
            .filter(|commit| !commit.starts_with('^'))
            .ok_or_else(|| ReviewError::UnknownRevision(Label::new(name)))
    }

    fn empty_tree(&self) -> Result<String, ReviewError> {
        self.line(&["hash-object", "-t", "tree", "--stdin"])
    }

    pub(super) fn staged(&self) -> Result<Document, ReviewError> {
        let base = self.commit("HEAD").or_else(|_| self.empty_tree())?;
        Ok(document(self.diff(&["diff-index", "--cached", "--ita-invisible-in-index", &base])?, &base))
    }

    pub(super) fn uncommitted(&self) -> Result<Document, ReviewError> {
        let base = self.commit("HEAD").or_else(|_| self.empty_tree())?;
        let ((tracked, left_out), (untracked, more)) = (self.diff(&["diff-index", &base])?, self.untracked()?);
        Ok(document((tracked + &untracked, [left_out, more].concat()), &base))
    }

    /// A commit is compared with its first parent, and a range as `git diff` does it.
    pub(super) fn revision(&self, name: &str) -> Result<Document, ReviewError> {
        let (base, tip) = if let Some((from, to)) = name.split_once("...") {
            let (from, tip) = (self.commit(from)?, self.commit(to)?);
            (self.line(&["merge-base", &from, &tip])?, tip)
        } else if let Some((from, to)) = name.split_once("..") {
            (self.commit(from)?, self.commit(to)?)
        } else {
            let tip = self.commit(name)?;
            (self.commit(&format!("{tip}^")).or_else(|_| self.empty_tree())?, tip)
        };
        Ok(document(self.diff(&["diff-tree", "-r", &base, &tip])?, &base))
    }

    /// They are listed in an index of their own, so that git shows them as new and the repository is left as it is.
    fn untracked(&self) -> Result<Change, ReviewError> {
        let listed = self.run(&["ls-files", "--others", "--exclude-standard", "-z"], Vec::new())?;
        let (folders, files): (Vec<&[u8]>, Vec<&[u8]>) =
            listed.split(|&byte| byte == 0).filter(|it| !it.is_empty()).partition(|it| it.ends_with(b"/"));
        // git does not look into a repository that lies inside this one.
        let mut left_out: Vec<String> =
            folders.into_iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
        if files.is_empty() {
            return Ok((String::new(), left_out));
        }
        let (tree, folder) = (self.empty_tree()?, format!("{}/.review-{}", self.inbox.home(), self.inbox.new_id()));
        let made = self.inbox.system().write(&format!("{folder}/made"), b"", WriteMode::Create);
        made.map_err(|error| ReviewError::Unreadable {
            name: Label::new(self.inbox.home()),
            reason: Label::new(&error.to_string()),
        })?;
        let own = Self { inbox: self.inbox, folder: self.folder.clone(), index: Some(format!("{folder}/index")) };
        // An entry with no size or time is taken to have changed, so any object will do for it.
        let entries =
            files.into_iter().flat_map(|name| [b"100644 ", tree.as_bytes(), b"\t", name, b"\0"].concat()).collect();
        let change =
            own.run(&["update-index", "-z", "--index-info"], entries).and_then(|_| own.diff(&["diff-index", &tree]));
        let _ = self.inbox.system().remove(&folder);
        let (diff, more) = change?;
        left_out.extend(more);
        Ok((diff, left_out))
    }

    fn diff(&self, command: &[&str]) -> Result<Change, ReviewError> {
        let (mut huge, mut text) = (Vec::new(), String::new());
        for _ in 0..TRIES {
            let excluded: Vec<String> = huge.iter().map(|path| format!(":(exclude,literal){path}")).collect();
            let excluded: Vec<&str> = excluded.iter().map(String::as_str).collect();
            let output = self
                .run(&[&command[..1], &DIFF, &["-p", "-U3"], &command[1..], &["--"], &excluded].concat(), Vec::new())?;
            let is_whole = output.len() <= MAX_INPUT_BYTES;
            text = String::from_utf8(output)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
            if is_whole {
                return Ok((text, huge));
            }
            let (cut, known) = (Document::new(None, None, &text), huge.len());
            let files = cut
                .files()
                .iter()
                .filter(|file| cut.lines(file.lines.start..=file.lines.end - 1).len() > MAX_CALL_BYTES / 2);
            huge.extend(files.map(|file| file.path.clone()));
            text.truncate(text.rfind("\ndiff --git ").map_or(0, |end| end + 1));
            if huge.len() == known {
                break;
            }
        }
        let shown = Document::new(None, None, &text);
        let shown: HashSet<&str> = shown.files().iter().map(|file| &*file.path).collect();
        let counts =
            self.line(&[&command[..1], &DIFF, &["--numstat", "-z", "--no-renames"], &command[1..]].concat())?;
        let paths =
            counts.split('\0').filter_map(|line| line.splitn(3, '\t').nth(2)).filter(|path| !shown.contains(path));
        Ok((text, paths.map(str::to_owned).collect()))
    }
}

/// Every version of a change has the commit that it starts from in common.
fn document((text, left_out): Change, base: &str) -> Document {
    let mut document = Document::new(None, None, &text);
    (document.key, document.left_out) = (Some(base.to_owned()), left_out);
    document
}
