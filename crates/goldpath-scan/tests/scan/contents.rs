//! Files judged by their bytes, their owners and their line ends.

use goldpath_scan::MemoryTree;

use crate::support::{judge, judge_tree, places};

const KEY: &str = "{content: private-key}";
const BODY: &str = "MC4CAQAwBQYDK2VwBCIEIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f";

fn armoured(body: &str, line_end: &str) -> String {
    ["-----BEGIN PRIVATE KEY-----", body, "-----END PRIVATE KEY-----"].join(line_end)
}

#[test]
fn a_key_counts_however_its_lines_are_joined() {
    for line_end in ["\n", "\r\n", "\r", "\\n", "\\r\\n", "\\\\n", " ", "\\n\" +\n  \""] {
        let verdict = judge(KEY, &[("settings", &format!("# Ours\n{}", armoured(BODY, line_end)))]);
        assert_eq!(places(&verdict), ["settings:2"], "{line_end:?}");
        assert!(!format!("{verdict:?}").contains(BODY));
    }
}

#[test]
fn a_placeholder_or_an_excerpt_is_no_key() {
    let excerpt = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
    for body in ["", "<yours>", &"X".repeat(640), excerpt] {
        assert_eq!(judge(KEY, &[("a.pem", &armoured(body, "\n"))]).truth, Some(false), "{body}");
    }
}

#[test]
fn a_key_in_der() {
    let mut key = vec![0x30, 0x2e, 2, 1, 0, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 4, 0x22, 4, 0x20];
    key.extend(0..32);
    assert_eq!(judge_tree(KEY, &MemoryTree::from_iter([("signing", key)])).truth, Some(true));
}

#[test]
fn a_key_with_no_armour() {
    // A sequence of 512 bytes: the version, then the start of a modulus.
    let key = format!("MIICAAIBAAKBgQ{}", "A".repeat(688 - 14));
    let realm = |key: &str| format!("{{\n\"privateKey\": [\"{key}\"]}}");
    assert_eq!(places(&judge(KEY, &[("realm.json", &realm(&key))])), ["realm.json:2"]);
    assert_eq!(judge(KEY, &[("realm.json", &realm(&key[..200]))]).truth, Some(false));
}

#[test]
fn a_store_counts_only_with_a_key_in_it() {
    let bag = |kind: u8| {
        [&b"\x30\x82\x09\0\x02\x01\x03\x2a\x86\x48\x86\xf7\x0d\x01\x0c\x0a\x01"[..], &[kind]]
            .concat()
    };
    let java = |entry: &[u8]| [b"\xfe\xed\xfe\xed\0\0\0\x02", entry].concat();
    let protected = b"\x2b\x06\x01\x04\x01\x2a\x02\x11\x01\x01";
    for (bytes, has_key) in
        [(bag(2), true), (bag(3), false), (java(protected), true), (java(b"X.509"), false)]
    {
        assert_eq!(
            judge_tree(KEY, &MemoryTree::from_iter([("store", bytes)])).truth,
            Some(has_key)
        );
    }
}

#[test]
#[cfg(unix)]
fn a_key_far_into_a_file() {
    let text = "filler\n".repeat(20_000) + &armoured(BODY, "\n");
    let root = crate::support::folder(&[("dump.sql", &text)]);
    assert_eq!(places(&crate::support::judge_folder(KEY, root.path())), ["dump.sql:20001"]);
}

#[test]
fn a_key_in_a_test_module_is_no_product_key() {
    let code = format!("#[cfg(test)]\nmod tests {{ const K: &str = {:?}; }}", armoured(BODY, "\n"));
    let files = [("src/lib.rs", code.as_str())];
    assert_eq!(judge(KEY, &files).truth, Some(true));
    assert_eq!(judge("{content: private-key, role: product}", &files).truth, Some(false));
}

#[test]
fn a_constant_named_for_tests_is_no_product_key() {
    let excused = ["testKey", "RSA_DUMMY_KEY", "RSATestKey", "testkey2"];
    let real = ["latestKey", "testnet_key", "TestNetKey", "mockingbird", "test = 1; const key"];
    for (name, counts) in excused.map(|it| (it, false)).into_iter().chain(real.map(|it| (it, true)))
    {
        let code = format!("package a\nconst {name} = `\n{}`", armoured(BODY, "\n"));
        let verdict = judge("{content: private-key, role: product}", &[("a.go", &code)]);
        assert_eq!(verdict.truth, Some(counts), "{name}");
    }
}

#[test]
fn a_key_in_the_example_of_a_comment_is_no_product_key() {
    let key = format!("{:?}", armoured(BODY, "\n"));
    for (code, counts) in [
        (format!("/**\n * @example\n * ```js\n * sign({key})\n */"), false),
        (format!("/**\n * @example\n * sign()\n * @default {key}\n */"), true),
        (format!("/**\n * @example\n * sign()\n */ const key = {key};"), true),
        (format!("/**\n * @example\n * sign()\n */\nconst key = {key};"), true),
    ] {
        let verdict = judge("{content: private-key, role: product}", &[("a.js", &code)]);
        assert_eq!(verdict.truth, Some(counts), "{code}");
    }
}

#[test]
fn an_lfs_pointer_is_named_as_one() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 900\n";
    let manifests = ["package.json", "go.mod", "requirements.txt", "build.gradle", "pom.xml"];
    let cases = manifests.map(|path| ("{dependency: a}", path));
    for (detector, path) in cases.into_iter().chain([(KEY, "tls.pem")]) {
        let verdict = judge(detector, &[(path, pointer)]);
        assert_eq!(verdict.truth, None, "{path}");
        assert!(verdict.doubts[0].reason.contains("LFS pointer"), "{:?}", verdict.doubts);
    }
}

#[test]
fn lone_returns_end_lines() {
    for (detector, path, text) in [
        ("{text: ^b$}", "notes", "a\rb\r"),
        ("{call: start}", "a.py", "# Go.\rstart()\r"),
        ("{dependency: b}", "requirements.txt", "# Ours\rb==1\r"),
        ("{base-image: debian}", "Dockerfile", "# Ours\rFROM debian\r"),
        ("{path: a.toml, query: $.b}", "a.toml", "# Ours\rb = 1\r"),
    ] {
        assert_eq!(places(&judge(detector, &[(path, text)])), [format!("{path}:2")]);
    }
}

#[test]
fn several_documents_are_read_or_named() {
    let files = [("a.yaml", "kind: A\n---\nkind: B\n")];
    for query in ["$.kind", "$[*].kind", "$..kind"] {
        let detector = format!("{{path: a.yaml, query: '{query}', matches: B}}");
        assert_eq!(places(&judge(&detector, &files)), ["a.yaml:3"], "{query}");
    }
    let list = [("a.yaml", "---\n- kind: A\n- kind: B\n")];
    assert_eq!(judge("{path: a.yaml, query: $.kind}", &list).truth, Some(false));

    let workflow = "name: a\n---\non: push\njobs: {a: {steps: [{run: go test ./...}]}}\n";
    let verdict = judge("{runs: test}", &[(".github/workflows/a.yml", workflow)]);
    assert_eq!(verdict.truth, None);
    assert!(verdict.doubts[0].reason.contains("several YAML documents"));
}

fn owners(place: &str, rules: &str, path: &str) -> Vec<String> {
    let owns = |owner: &&str| {
        let detector = format!("{{path: '/{path}', owner: '^{owner}$'}}");
        judge(&detector, &[(place, rules), (path, "")]).truth == Some(true)
    };
    ["@a", "@b", "@c"].into_iter().filter(owns).map(String::from).collect()
}

#[test]
fn on_github_the_last_match_wins() {
    let rules = "* @a\n*.go @b # Not @c\ndocs/* @c\n/apps/ @b @c\n/apps/free\n";
    for (path, expected) in [
        ("x/y.txt", &["@a"][..]),
        ("x/y.go", &["@b"]),
        ("docs/y.md", &["@c"]),
        ("docs/deep/y.md", &["@a"]),
        ("x/docs/y.md", &["@a"]),
        ("apps/deep/y.go", &["@b", "@c"]),
        ("apps/free/y.go", &[]),
    ] {
        assert_eq!(owners(".github/CODEOWNERS", rules, path), expected, "{path}");
    }
}

#[test]
fn on_gitlab_each_section_has_a_say() {
    let rules = "* @a\n[Docs][2] @b\n!old.md\n*.md\n^[Go]\nlib/*.go @c\n[docs]\n/api/ @c\n";
    for (path, expected) in [
        ("y.md", &["@a", "@b"][..]),
        ("old.md", &["@a"]),
        ("x/lib/y.go", &["@a", "@c"]),
        ("api/y.md", &["@a", "@c"]),
    ] {
        assert_eq!(owners(".gitlab/CODEOWNERS", rules, path), expected, "{path}");
    }
}
