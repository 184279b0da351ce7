//! Image files: which kinds there are, and which a paste names.

use percent_encoding::percent_decode_str;

pub(crate) const MAX_IMAGES: usize = 12;
pub const MAX_IMAGE_BYTES: usize = 10 << 20;
const MAX_PASTE_BYTES: usize = 16 << 10;

/// The extension that the first bytes of an image call for.
pub fn image_extension(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpg"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}

/// Whether its name promises a picture, of whatever kind.
pub(crate) fn is_named_as_image(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_lowercase());
    ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "heic", "avif"].contains(&&*extension)
}

/// A path that may be written as a `file:` address.
pub fn plain_path(path: &str) -> String {
    match path.strip_prefix("file://") {
        Some(rest) => percent_decode_str(rest.trim_start_matches("localhost")).decode_utf8_lossy().into_owned(),
        None => path.to_owned(),
    }
}

/// The ways to read a paste as nothing but whole paths: one to a line, or quoted as terminals do for a drop.
pub(crate) fn readings_as_paths(paste: &str) -> impl Iterator<Item = Vec<String>> {
    let paste = if paste.len() <= MAX_PASTE_BYTES { paste.trim() } else { "" };
    let lines = paste.split(['\r', '\n']).filter(|line| !line.is_empty()).map(str::to_owned).collect();
    let readings = [lines, shlex::split(paste).unwrap_or_default()].into_iter();
    let readings = readings.map(|words: Vec<String>| words.iter().map(|word| plain_path(word)).collect::<Vec<_>>());
    readings.filter(|paths| !paths.is_empty() && paths.iter().all(|path| path.starts_with(['/', '~', '.'])))
}
