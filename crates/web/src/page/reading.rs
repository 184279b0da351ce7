//! What a page fetches of a form as the user gets to it. None of it changes anything.

use askform_core::is_unprintable;
use askform_session::{MAX_IMAGE_BYTES, Session, image_extension};
use askform_tools::mime_type;

use super::PageForm;
use crate::html::Figure;
use crate::http::{INERT_POLICY, MOCK_UP_POLICY, Response};
use crate::wire::Query;

const LISTED_PATHS: usize = 50;

impl PageForm {
    pub(crate) fn answer(&mut self, query: &Query) -> Option<Response> {
        let (Query::Paths { question, .. } | Query::Preview { question, .. } | Query::Lines { question, .. }) = *query;
        self.markup.start_response();
        let (sheet, system) = (self.viewer.form().sheet(), self.inbox.system());
        let asked = sheet.form().questions.get(question)?;
        Some(match query {
            Query::Paths { text, .. } => {
                let list = |place: &str| system.list(&system.resolve(".", place)).ok();
                let (folder, _, names) = sheet.path_endings(question, text, &list).unwrap_or_default();
                Response::json(
                    &names.iter().take(LISTED_PATHS).map(|name| format!("{folder}{name}")).collect::<Vec<_>>(),
                )
            }
            Query::Preview { choice, .. } => {
                Response::json(&self.markup.block(asked.choices().get(*choice)?.preview.as_ref()?))
            }
            &Query::Lines { start, end, .. } => {
                Response::json(&self.markup.document_lines(sheet.document(question)?, start..end))
            }
        })
    }

    pub(crate) fn figure(&self, name: &str) -> Option<Response> {
        match self.markup.figure(name)? {
            Figure::Image(path) => self.picture(&self.inbox.system().resolve(&self.entry.info.origin.cwd, path)),
            Figure::Attached(path) => self.picture(path),
            Figure::MockUp(html) => {
                Some(Response::new("text/html; charset=utf-8", MOCK_UP_POLICY, html.clone().into_bytes()))
            }
        }
    }

    /// A file that is no image is never served, whatever a form calls it.
    fn picture(&self, path: &str) -> Option<Response> {
        let bytes = self.inbox.system().read(path, MAX_IMAGE_BYTES).ok()?;
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]);
        let is_svg = path.rsplit('.').next() == Some("svg")
            && start.trim_start_matches(|c: char| c.is_whitespace() || is_unprintable(c)).starts_with('<')
            && start.contains("<svg");
        let content_type = if is_svg { "image/svg+xml".into() } else { mime_type(image_extension(&bytes)?) };
        Some(Response::new(&content_type, INERT_POLICY, bytes))
    }
}
