use goldpath_document::Format;
use goldpath_drift::{Contract, check_docs};

const CONTRACT: &str = "
format: 1
program: [tool]
interface: 1
root:
  flags: {--json: {}, --root: {takes: value}, -v: {}}
  commands:
    list: {aliases: [ls], flags: {--sort: {aliases: [-s], takes: value, values: [name, age]}}}
    shell: {arguments: [{name: SHELL, values: [bash]}]}
    item: {commands: {add: {}, drop: {}}}";

fn lines(markdown: &str) -> (usize, Vec<u32>) {
    let contract =
        Contract::parse(CONTRACT, Format::Yaml).unwrap_or_else(|error| panic!("{error}"));
    let [unix, windows] = [markdown.to_owned(), markdown.replace('\n', "\r\n")].map(|text| {
        let report = check_docs(&contract, &text);
        (report.commands, report.drifts.iter().map(|drift| drift.line).collect())
    });
    assert_eq!(unix, windows);
    unix
}

#[test]
fn drift_is_found_wherever_a_shell_would_run_the_command() {
    let script = r#"```sh
tool lst
cat a | tool list --all
x="$(tool item add --force)"
if tool shell fish; then echo; fi
A=1 npx tool list \
  --sort size
tool list -vssize
echo `./bin/tool item remove`
```
Run `tool item add|wipe`."#;
    assert_eq!(lines(script), (8, vec![2, 3, 4, 5, 6, 8, 9, 11]));
}

#[test]
fn placeholders_output_and_other_programs_are_left_alone() {
    let page = r#"```console
$ tool --root list ls --sort=$KEY -h 2>&1 >out | jq --raw  # tool nope
tool finished without errors
$ echo "it's tool nope" && toolbox nope
```
```json
tool nope
```
`tool list [--sort name|age] [--json]`, `tool <command> --any`, `tool shell SHELL`, `tool item add -- --x`
## Planned
`tool sync`
## Today
`tool list -vs name`"#;
    assert_eq!(lines(page), (6, vec![]));
}
