//! The page's files. `npm run generate` builds them from `page/`, and they are committed so that Cargo alone is enough.

use askform_core::Lang;

use crate::html::escaped;
use crate::http::{DRAWING_POLICY, PAGE_POLICY, Response};

const HTML: &str = "text/html; charset=utf-8";

/// The one document, for every form, and with an empty `id` for the inbox.
pub(crate) fn document(lang: Lang, id: &str) -> Response {
    // The form is fetched while the script loads.
    let preload = match id {
        "" => String::new(),
        _ => format!(r#"<link rel="preload" as="fetch" crossorigin href="./{}/form">"#, escaped(id)),
    };
    let html = include_str!("../page/index.html").replace("{lang}", lang.code());
    let html = html.replace("{messages}", &escaped(lang.messages())).replacen("{preload}", &preload, 1);
    Response::new(HTML, PAGE_POLICY, html.into_bytes())
}

pub(crate) fn file(name: &str) -> Option<Response> {
    let (content_type, body): (_, &'static [u8]) = match name {
        "app.js" => ("text/javascript; charset=utf-8", include_bytes!("../assets/app.js")),
        "app.css" => ("text/css; charset=utf-8", include_bytes!("../assets/app.css")),
        "drawing.html" => {
            let mut response = Response::new(HTML, DRAWING_POLICY, &include_bytes!("../assets/drawing.html.gz")[..]);
            response.headers.push(("content-encoding", "gzip".into()));
            return Some(response);
        }
        _ => return None,
    };
    Some(Response::new(content_type, PAGE_POLICY, body))
}
