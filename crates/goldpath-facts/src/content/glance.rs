//! The kind of a file, from its first bytes.

use goldpath_tree::paths;
use infer::app;
use memchr::memmem;

use super::key::{is_key_file, may_hold_key};

/// Enough to tell the kind, and to take in most text files whole.
pub(crate) const HEAD_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Text,
    /// Text with the header or the start of a private key. [`private_keys`](super::private_keys) says whether one follows.
    KeyHeader,
    /// A file that is a private key, or a store of them.
    Key,
    /// A compiled program or library.
    Program,
    LfsPointer,
    /// Any other file that is not text.
    Binary,
}

impl Content {
    pub(crate) fn of(bytes: &[u8]) -> Self {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        let of_text = |text| if may_hold_key(text) { Self::KeyHeader } else { Self::Text };
        if is_key_file(head) {
            Self::Key
        } else if matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            of_text(goldpath_document::text(bytes).as_bytes())
        } else if memchr::memchr(0, head).is_some() {
            if is_program(head) { Self::Program } else { Self::Binary }
        } else if lfs_size(head).is_some() {
            Self::LfsPointer
        } else {
            of_text(bytes)
        }
    }
}

fn is_program(head: &[u8]) -> bool {
    let holds = |part: &str| memmem::find(head, part.as_bytes()).is_some();
    let formats = [app::is_elf, app::is_exe, app::is_mach, app::is_java, app::is_wasm, app::is_dex];
    formats.iter().any(|is_one| is_one(head))
        || infer::archive::is_ar(head) && !infer::archive::is_deb(head)
        || infer::archive::is_zip(head) && holds("META-INF/MANIFEST.MF") && holds(".class")
}

/// The size of the file that a git LFS pointer stands for.
pub fn lfs_size(bytes: &[u8]) -> Option<u64> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let rest = str::from_utf8(bytes.strip_prefix(b"version https://git-lfs.github.com/spec/")?);
    rest.ok()?.split(['\r', '\n']).find_map(|line| line.strip_prefix("size ")?.parse().ok())
}

/// Pictures, fonts, sound and film are many, and not worth opening.
pub(crate) fn is_media(path: &str) -> bool {
    const MEDIA: [&str; 18] = [
        "png", "jpg", "jpeg", "gif", "webp", "avif", "ico", "svg", "woff", "woff2", "ttf", "otf",
        "eot", "mp3", "mp4", "webm", "wav", "mov",
    ];
    paths::has_extension(path, &MEDIA)
}
