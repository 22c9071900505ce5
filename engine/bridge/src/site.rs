//! The site's files, as `cargo xtask site` writes them.

use std::fs;
use std::path::PathBuf;

const PAGE: &str = "index.html";
/// The tags that download the engine, at once or for use offline.
const SANDBOX_ONLY: [&str; 3] = ["skep-engine-", "install.js", ".webmanifest"];

pub struct Site(PathBuf);

impl Site {
    pub fn at(folder: PathBuf) -> Option<Self> {
        [PAGE, "skep.js"].iter().all(|name| folder.join(name).is_file()).then_some(Self(folder))
    }

    /// The content type and the bytes of the file at a URL's path. `server` is the address that a bridge is connected to.
    pub(crate) fn file(&self, path: &str, server: Option<&str>) -> Option<(&'static str, Vec<u8>)> {
        let name = Some(path.strip_prefix('/')?).filter(|name| !name.is_empty()).unwrap_or(PAGE);
        let is_plain = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        };
        let bytes = fs::read(self.0.join(name.split('/').all(is_plain).then_some(name)?)).ok()?;
        Some(match server {
            Some(address) if name == PAGE => {
                (content_type(name), connected(&String::from_utf8_lossy(&bytes), address).into())
            }
            _ => (content_type(name), bytes),
        })
    }
}

/// An address has no character that means anything in HTML.
fn connected(page: &str, address: &str) -> String {
    let mut page = page.to_owned();
    for (opening, closing) in [("<link ", ">"), ("<script src=", "</script>")] {
        let tags = page
            .match_indices(opening)
            .filter_map(|(at, _)| Some(&page[at..at + page[at..].find(closing)? + closing.len()]));
        let needless = tags.filter(|tag| SANDBOX_ONLY.iter().any(|name| tag.contains(name)));
        page = needless.fold(page.clone(), |page, tag| page.replacen(tag, "", 1));
    }
    page.replacen("<title>", &format!(r#"<meta name="skep-server" content="{address}"><title>{address} · "#), 1)
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}
