//! The answers as the page draws them, with every rule already applied.

use askform_core::{AnswerState, Document, Lang, Sheet, Slot, image_name, visible};
use serde::Serialize;

use crate::sync::Connection;
use crate::tab::Tab;

macro_rules! view_types {
    ($($item:item)*) => {$(
        #[derive(Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

view_types! {
    pub struct View {
        pub questions: Vec<AnswerView>,
        /// Each after the JSON of its slot.
        pub texts: Vec<(String, String)>,
        pub asides: Vec<AsideView>,
        /// How many questions and rows are dealt with, and how many there are.
        pub progress: (usize, usize),
        pub can_accept: bool,
        pub can_delegate: bool,
        pub can_undo: bool,
        pub connection: Connection,
        /// Why the last gesture was refused.
        pub notice: Option<String>,
        /// Why the draft cannot be saved.
        pub warning: Option<String>,
        /// It shows what the form has ended with.
        pub is_final: bool,
    }

    /// A text that another window's has replaced.
    pub struct AsideView {
        pub question: Option<usize>,
        #[cfg_attr(feature = "typescript", ts(type = "import('./edits.ts').Slot"))]
        pub slot: Slot,
        pub id: u32,
        pub text: String,
    }

    pub struct CommentView { pub from: usize, pub to: usize, pub label: String, pub quote: Option<String> }

    pub struct ImageView { pub path: String, pub name: String, pub address: Option<String> }

    #[derive(Clone, Copy, PartialEq)]
    pub enum Mark { Answered, Default, Open, Hidden, Delegated, Asks }

    pub struct AnswerView {
        pub mark: Mark,
        /// The picks, or the whole ranking.
        pub choices: Vec<usize>,
        /// Each row's column.
        pub cells: Vec<Option<usize>>,
        /// What it is filtered by, and the choices that match.
        pub filter: Option<(String, Vec<usize>)>,
        pub text_counts: bool,
        /// The first thing that is typed replaces its text.
        pub is_text_selected: bool,
        pub can_clear: bool,
        pub comments: Vec<CommentView>,
        /// For each comment of the last round: whether it has been sent again.
        pub sent_again: Vec<bool>,
        pub images: Vec<ImageView>,
        pub facts: String,
        /// What has kept the form from being submitted.
        pub problem: Option<String>,
        /// The label of the button that confirms it as it stands.
        pub confirmation: Option<&'static str>,
    }
}

impl Tab {
    pub fn view(&self) -> View {
        let (sheet, is_final) = (self.sheet(), self.last_sheet.is_some());
        let indices = 0..sheet.form().questions.len();
        let secrets = indices.clone().map(Slot::Answer).filter(|&slot| sheet.is_secret(slot));
        let texts = sheet.texts().chain(secrets.map(|slot| (slot, sheet.text(slot))));
        let key = |slot: Slot| serde_json::to_string(&slot).unwrap_or_default();
        // These two would answer what a filter hides.
        let is_whole = self.filters.iter().all(Option::is_none);
        let asides = sheet.set_aside().filter(|_| !is_final);
        View {
            questions: indices.map(|index| self.answer(index)).collect(),
            texts: texts.map(|(slot, text)| (key(slot), text.to_owned())).collect(),
            asides: asides
                .map(|it| AsideView {
                    question: it.slot.question(),
                    slot: it.slot,
                    id: it.id,
                    text: it.text.to_owned(),
                })
                .collect(),
            progress: sheet
                .shown()
                .map(|index| progress(sheet, index))
                .fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1)),
            can_accept: is_whole && sheet.can_accept(),
            can_delegate: is_whole
                && sheet.form().shortcuts.delegate
                && sheet.shown().any(|index| sheet.is_open(index)),
            can_undo: self.undo.steps() > 0,
            connection: self.connection(),
            notice: self.notice.clone(),
            warning: self.state.warning.clone(),
            is_final,
        }
    }

    fn answer(&self, index: usize) -> AnswerView {
        let (sheet, lang) = (self.sheet(), self.lang);
        let (question, rows) = (sheet.question(index), sheet.rows_of(index).map(|rows| rows.suggested.len()));
        let was_secret_sent = self.last_sheet.is_some() && sheet.is_secret_missing(index);
        let (is_ranking, mark) =
            (question.traits().is_ordered, if was_secret_sent { Mark::Answered } else { mark(sheet, index) });
        let earlier = question.document.as_ref().and_then(Document::round).into_iter().flat_map(|it| &it.comments);
        let comments = sheet.comments(index).zip(sheet.comment_notes(index)).map(|((lines, _), note)| CommentView {
            from: *lines.start(),
            to: *lines.end(),
            label: visible(&note.subject.unwrap_or_default()),
            quote: note.quote.as_deref().map(visible),
        });
        let image = |path: &str| ImageView {
            path: path.to_owned(),
            name: image_name(path).to_owned(),
            address: self.state.pictures.iter().find(|(own, _)| own == path).map(|(_, address)| address.clone()),
        };
        let confirmation = match sheet.state(index) {
            _ if is_ranking => "page.keepOrder",
            AnswerState::Unanswered if !sheet.is_carried(index) => "page.none",
            _ => "page.confirm",
        };
        let has_picks =
            sheet.selected(index).next().is_some() || rows.is_some_and(|rows| sheet.count_in(index, 0..rows) > 0);
        AnswerView {
            mark,
            choices: match rows {
                Some(_) => Vec::new(),
                None if is_ranking => sheet.order(index).to_vec(),
                None => sheet.selected(index).collect(),
            },
            cells: (0..rows.unwrap_or(0)).map(|row| sheet.cell(index, row)).collect(),
            filter: self.filters[index].as_ref().map(|filter| (filter.query().to_owned(), filter.matches().to_vec())),
            text_counts: sheet.text_counts(index),
            is_text_selected: sheet.is_replaced_by_typing(Slot::Answer(index)),
            can_clear: (has_picks && (!is_ranking || mark == Mark::Answered))
                || sheet.is_secret_missing(index)
                || sheet.is_delegated(index),
            comments: comments.collect(),
            sent_again: earlier.map(|it| sheet.to_send_again(index, it).is_none()).collect(),
            images: sheet.images(index).into_iter().map(image).collect(),
            facts: facts(sheet, index, lang, self.last_sheet.is_some()),
            problem: sheet
                .problem(index)
                .filter(|_| self.shows_problems && self.last_sheet.is_none())
                .map(|it| it.explain(lang)),
            confirmation: sheet.awaits_confirmation(index).then(|| lang.text(confirmation)),
        }
    }

    /// A choice's label in pieces, each with whether its question's filter has matched it.
    pub fn marked_label(&self, question: usize, choice: usize) -> Option<Vec<(&str, bool)>> {
        let filter = self.filters.get(question)?.as_ref()?;
        Some(filter.mark(&self.sheet.question(question).choices().get(choice)?.label).collect())
    }

    /// The lines of a question's document that hold this text, in any case.
    pub fn find(&self, question: usize, text: &str) -> Vec<usize> {
        let (Some(document), text) = (self.sheet.document(question), text.to_lowercase()) else { return Vec::new() };
        (0..document.line_count()).filter(|&line| document.line(line).to_lowercase().contains(&text)).collect()
    }

    /// A preview as it is written, for when the server cannot send it styled.
    pub fn plain_preview(&self, question: usize, choice: usize) -> Option<&str> {
        self.sheet.question(question).choices().get(choice)?.preview.as_deref()
    }

    /// Lines of a document as they are written, for as long as the server has not sent them styled.
    pub fn plain_lines(&self, question: usize, start: usize, end: usize) -> Vec<String> {
        let Some(document) = self.sheet.document(question) else { return Vec::new() };
        (start..end.min(document.line_count())).map(|line| visible(document.line(line))).collect()
    }
}

fn mark(sheet: &Sheet, index: usize) -> Mark {
    match sheet.state(index) {
        AnswerState::Hidden => Mark::Hidden,
        _ if sheet.asks_back(index) => Mark::Asks,
        _ if sheet.is_delegated(index) => Mark::Delegated,
        AnswerState::Answered if sheet.rows_of(index).is_none() || !sheet.is_open(index) => Mark::Answered,
        AnswerState::Default => Mark::Default,
        AnswerState::Answered | AnswerState::Unanswered => Mark::Open,
    }
}

fn progress(sheet: &Sheet, index: usize) -> (usize, usize) {
    let total = sheet.rows_of(index).map_or(1, |rows| rows.suggested.len());
    match mark(sheet, index) {
        Mark::Answered | Mark::Delegated | Mark::Asks => (total, total),
        _ if sheet.rows_of(index).is_some() && !sheet.is_carried(index) => (sheet.count_in(index, 0..total), total),
        _ => (0, total),
    }
}

fn facts(sheet: &Sheet, index: usize, lang: Lang, is_final: bool) -> String {
    let remark = if sheet.is_carried(index) {
        Some("status.carried")
    } else if sheet.is_delegated(index) {
        Some("status.delegated")
    } else {
        (sheet.state(index) == AnswerState::Default).then_some("recap.default")
    };
    let limits = if is_final { Vec::new() } else { sheet.facts(index, lang, usize::MAX) };
    remark.map(|key| lang.text(key).to_owned()).into_iter().chain(limits).collect::<Vec<_>>().join(" · ")
}
