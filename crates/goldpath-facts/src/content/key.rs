//! Private keys, told from placeholders and from code that only names their header.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use memchr::memmem::Finder;
use regex::Regex;

use crate::lexing::fixed_regex;

/// `-----BEGIN` in base64, as a Kubernetes secret or a kubeconfig holds it.
const ENCODED_START: &str = "LS0tLS1CRUdJTi";
/// Version 0 of a key in DER, as it stands in base64 after `MII` and three characters of its length.
const BARE_VERSION: &str = "IBA";
/// More than the text of any real key.
const LONGEST_BODY: usize = 16 << 10;
/// The lines of a key are at least this long, but for the last. Words and names are not.
const SHORTEST_LINE: usize = 40;

pub(crate) fn may_hold_key(text: &[u8]) -> bool {
    static MARKS: LazyLock<[Finder<'static>; 2]> =
        LazyLock::new(|| ["PRIVATE KEY", ENCODED_START].map(Finder::new));
    MARKS.iter().any(|mark| mark.find(text).is_some()) || bare_starts(text).next().is_some()
}

/// Where a key may start that has no armour, as in an export of Keycloak.
fn bare_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    static VERSION: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(BARE_VERSION));
    let starts = VERSION.find_iter(text).filter_map(|at| at.checked_sub("MIIxxx".len()));
    starts.filter(|&at| text[at..].starts_with(b"MII"))
}

/// The offset of each key in a text, however the lines of an armoured one are quoted, escaped or joined.
pub fn private_keys(text: &str) -> Vec<usize> {
    let encoded = text.match_indices(ENCODED_START).map(|(at, _)| at).filter(|&at| {
        armoured(&String::from_utf8_lossy(&decode(run_at(text, at)))).next().is_some()
    });
    let bare = bare_starts(text.as_bytes()).filter(|&at| {
        let before = &text[text.floor_char_boundary(at.saturating_sub(SHORTEST_LINE))..at];
        let is_inside = before.ends_with(is_base64) || before.contains("KEY-----");
        !is_inside && BASE64.decode(run_at(text, at)).is_ok_and(|it| is_der_key(&it))
    });
    let mut found: Vec<usize> = armoured(text).chain(encoded).chain(bare).collect();
    found.sort_unstable();
    found
}

/// What tells the key at an offset of [`private_keys`] from another, however it is wrapped.
pub fn key_material(text: &str, at: usize) -> String {
    const COMPARED: usize = 256;
    let armour = match run_at(text, at) {
        "" => stretch(text, at).to_owned(),
        run if run.starts_with(ENCODED_START) => String::from_utf8_lossy(&decode(run)).into_owned(),
        bare => return bare[..bare.len().min(COMPARED)].to_owned(),
    };
    let body = unescaped(armour.split("-----").nth(2).unwrap_or_default());
    let lines = body.split(|c| !is_base64(c)).filter(|run| run.len() >= SHORTEST_LINE);
    let mut material: String = lines.collect();
    // The last line may be too short to be seen, and where it starts depends on the wrapping.
    material.truncate(COMPARED);
    material
}

fn unescaped(body: &str) -> String {
    let escapes = [("\\n", " "), ("\\r", " "), ("\\/", "/"), ("\\u002B", "+"), ("\\u002b", "+")];
    escapes.iter().fold(body.to_owned(), |body, (from, to)| body.replace(from, to))
}

fn armoured(text: &str) -> impl Iterator<Item = usize> {
    static HEADER: LazyLock<Regex> = LazyLock::new(|| {
        fixed_regex("-----BEGIN (RSA |EC |DSA |OPENSSH |PGP )?PRIVATE KEY( BLOCK)?-----")
    });
    let body = |start| stretch(text, start).split("-----").next().unwrap_or_default();
    HEADER.find_iter(text).filter(move |it| is_key_material(body(it.end()))).map(|it| it.start())
}

fn stretch(text: &str, start: usize) -> &str {
    &text[start..text.floor_char_boundary(start + LONGEST_BODY)]
}

fn run_at(text: &str, start: usize) -> &str {
    stretch(text, start).split(|c| !is_base64(c)).next().unwrap_or_default()
}

fn is_base64(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '+' | '/')
}

fn decode(run: &str) -> Vec<u8> {
    BASE64.decode(&run[..run.len() / 4 * 4]).unwrap_or_default()
}

fn is_key_material(body: &str) -> bool {
    const FEWEST_SYMBOLS: usize = 24;
    let body = unescaped(body);
    let mut lines = body.split(|c| !is_base64(c)).filter(|run| run.len() >= SHORTEST_LINE);
    let Some(first) = lines.next() else { return false };
    let material: String = [first].into_iter().chain(lines).collect();
    let bytes = decode(&material);
    // An excerpt in a manual starts like a key, and is far shorter than it says.
    let is_whole = match sequence(&bytes) {
        Some((length, _)) => bytes.len() * 2 >= length,
        None => material.len() >= 3 * SHORTEST_LINE && !body.contains("..."),
    };
    is_whole && material.bytes().collect::<BTreeSet<_>>().len() >= FEWEST_SYMBOLS
}

/// The length that a DER sequence declares, and the bytes after that.
fn sequence(bytes: &[u8]) -> Option<(usize, &[u8])> {
    match bytes {
        [0x30, 0x82, high, low, rest @ ..] => {
            Some((u16::from_be_bytes([*high, *low]).into(), rest))
        }
        [0x30, 0x81, length, rest @ ..] | [0x30, length @ ..=0x7f, rest @ ..] => {
            Some(((*length).into(), rest))
        }
        _ => None,
    }
}

fn is_der_key(bytes: &[u8]) -> bool {
    // After the version comes an algorithm (PKCS #8), a modulus (PKCS #1) or a scalar (SEC 1).
    sequence(bytes).is_some_and(|(length, rest)| {
        length == rest.len()
            && matches!(
                rest,
                [2, 1, 0 | 1, 0x30, _, 6, ..] | [2, 1, 0, 2, 0x81 | 0x82, ..] | [2, 1, 1, 4, ..]
            )
    })
}

pub(super) fn is_key_file(bytes: &[u8]) -> bool {
    let holds = |part| Finder::new(part).find(bytes).is_some();
    is_der_key(bytes)
        || is_key_store(bytes)
        || is_rsa_or_curve_parameters(bytes)
        || bytes.starts_with(b"PuTTY-User-Key-File-")
            && holds("Encryption: none")
            && holds("Private-Lines:")
}

/// A PKCS #12, JKS or JCEKS store with a key in it, and not only certificates.
fn is_key_store(bytes: &[u8]) -> bool {
    // The object identifiers of a key bag, and of the ciphers with which Java protects keys.
    const KEY_BAG: &[u8] = b"\x2a\x86\x48\x86\xf7\x0d\x01\x0c\x0a\x01\x02";
    const JAVA_CIPHERS: &[u8] = b"\x2b\x06\x01\x04\x01\x2a\x02";
    let mark = match bytes {
        [0x30, 0x82, _, _, 2, 1, 3, ..] | [0x30, 0x80, 2, 1, 3, ..] => KEY_BAG,
        [0xfe, 0xed, 0xfe, 0xed, ..] | [0xce, 0xce, 0xce, 0xce, ..] => JAVA_CIPHERS,
        _ => return false,
    };
    Finder::new(mark).find(bytes).is_some()
}

/// A JSON Web Key, or .NET's parameters in JSON or XML, with the private part `d`.
fn is_rsa_or_curve_parameters(bytes: &[u8]) -> bool {
    static KINDS: LazyLock<[Finder<'static>; 3]> =
        LazyLock::new(|| ["\"kty\"", "\"Kty\"", "InverseQ"].map(Finder::new));
    static PRIVATE_PART: LazyLock<Regex> =
        LazyLock::new(|| fixed_regex(r#"(?:"[Dd]" *: *"|<D>)[0-9A-Za-z+/_-]{43}"#));
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.len() <= LONGEST_BODY
        && matches!(bytes, [b'{', ..] | [b'<', b'R' | b'?', ..])
        && KINDS.iter().any(|kind| kind.find(bytes).is_some())
        && str::from_utf8(bytes).is_ok_and(|text| PRIVATE_PART.is_match(text))
}
