//! The page's files. `npm run generate` builds them, and they are committed so that Cargo alone is enough.

use askform_core::Lang;

use crate::html::escaped;
use crate::http::{DRAWING_POLICY, Head, PAGE_POLICY, Response};

const HTML: &str = "text/html; charset=utf-8";
/// It changes whenever one of the files does.
const BUILD: &str = include_str!("../assets/build.txt");

/// The one document, for the inbox and every form. It says nothing of them, so anyone may have it.
pub(crate) fn document(lang: Lang) -> Response {
    let html = include_str!("../page/index.html").replace("{lang}", lang.code()).replace("{build}", BUILD);
    Response::new(HTML, PAGE_POLICY, html.replace("{messages}", &escaped(lang.messages())).into_bytes())
}

pub(crate) fn file(name: &str, query: &str, head: &Head) -> Option<Response> {
    let (content_type, policy, packed): (_, _, &'static [u8]) = match name {
        "app.js" => ("text/javascript; charset=utf-8", PAGE_POLICY, include_bytes!("../assets/app.js.br")),
        "app.css" => ("text/css; charset=utf-8", PAGE_POLICY, include_bytes!("../assets/app.css.br")),
        "tab.wasm" => ("application/wasm", PAGE_POLICY, include_bytes!("../assets/tab.wasm.br")),
        "drawing.html" => (HTML, DRAWING_POLICY, include_bytes!("../assets/drawing.html.br")),
        _ => return None,
    };
    let mut response = Response::new(content_type, policy, packed);
    if query == BUILD {
        response.set("cache-control", "max-age=31536000, immutable");
    }
    response.set("vary", "accept-encoding");
    if head.accepts("br") {
        response.set("content-encoding", "br");
    } else {
        let mut plain = Vec::new();
        brotli_decompressor::BrotliDecompress(&mut { packed }, &mut plain).ok()?;
        response.body = plain.into();
    }
    Some(response)
}
