/**
 * The parts of `data` of `fleet` that this page reads.
 * @typedef {"pass" | "fail" | "unknown" | "waived" | "not-applicable"} Status
 * @typedef {"blocking" | "required" | "recommended"} Severity
 * @typedef {{path: string, line: number, detail: string}} Evidence
 * @typedef {{status: Status, severity: Severity, violations: number, first?: Evidence, was?: Status}} Cell
 * @typedef {{id: string, description: string, remediation: string}} Rule
 * @typedef {{name: string, error?: {message: string, hint?: string}, profile?: {id: string, version: string},
 *   score?: number, previousScore?: number, compliant?: boolean, rules: Record<string, Cell>}} Entry
 * @typedef {Entry & {cells: Map<string, Cell>, change: number, standing: string}} Repository
 */

/** Only one page is in the document, so a fleet of any size redraws at the same cost. */
const PAGE_SIZE = 25;
const GLYPHS = { pass: "✓", unknown: "?", waived: "~", "not-applicable": "–" };
const FAILURE_GLYPHS = { blocking: "!", required: "✗", recommended: "○" };
const WORDS = {
  pass: "passes",
  fail: "fails",
  unknown: "undecided",
  waived: "waived",
  "not-applicable": "does not apply",
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const filters = /** @type {HTMLFormElement} */ (byId("filters"));
const map = /** @type {HTMLTableElement} */ (byId("map"));
const drill = /** @type {HTMLDialogElement} */ (byId("drill"));
const filter = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (filters.elements.namedItem(name));

/** @type {{rules: Rule[], repositories: Entry[]}} */
const fleet = JSON.parse(byId("data").textContent);
/** @type {Repository[]} */
const repositories = fleet.repositories.map((entry) => ({
  ...entry,
  cells: new Map(Object.entries(entry.rules)),
  change: entry.score === undefined ? 0 : entry.score - (entry.previousScore ?? entry.score),
  standing: entry.error ? "Not checked" : entry.compliant ? "Compliant" : "Not compliant",
}));
const view = { sortedBy: "score", descending: false, page: 0 };

/**
 * Strings become text nodes, never markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {Cell | undefined} cell */
const fails = (cell) => cell?.status === "fail" || cell?.status === "unknown";

/** Lower is worse. @param {Cell | undefined} cell */
function health(cell) {
  if (!cell) return 6;
  if (fails(cell)) return Object.keys(FAILURE_GLYPHS).indexOf(cell.severity);
  return 3 + ["waived", "pass", "not-applicable"].indexOf(cell.status);
}

/** @param {Cell} cell */
const verdict = (cell) => `${WORDS[cell.status]} (${cell.severity})${cell.was ? `; before: ${WORDS[cell.was]}` : ""}`;

/** @param {Cell} cell */
function mark(cell) {
  const glyph = cell.status === "fail" ? FAILURE_GLYPHS[cell.severity] : GLYPHS[cell.status];
  const style = `mark ${cell.status} ${cell.severity}${cell.was ? " changed" : ""}`;
  return element("span", { class: style, role: "img", "aria-label": verdict(cell) }, glyph);
}

function matching() {
  const [name, standing, profile, rule] = ["name", "standing", "profile", "rule"].map((it) => filter(it).value);
  return repositories.filter(
    (it) =>
      it.name.toLowerCase().includes(name.trim().toLowerCase()) &&
      ["", it.standing, it.change > 0 && "Rose", it.change < 0 && "Fell"].includes(standing) &&
      (!profile || it.profile?.id === profile) &&
      (!rule || fails(it.cells.get(rule))),
  );
}

const alphabet = new Intl.Collator("en", { numeric: true });

/** @param {Repository} a @param {Repository} b */
function compare(a, b) {
  if (view.sortedBy === "name") return alphabet.compare(a.name, b.name);
  if (view.sortedBy === "score") return (a.score ?? -1) - (b.score ?? -1);
  const rule = view.sortedBy.slice("rule:".length);
  return health(a.cells.get(rule)) - health(b.cells.get(rule));
}

/** The rules of these repositories: the widely held first, then those that fail most. @param {Repository[]} shown */
function columnsOf(shown) {
  const columns = fleet.rules.map((rule) => {
    const held = shown.filter((it) => it.cells.has(rule.id));
    return { rule, held: held.length, failing: held.filter((it) => fails(it.cells.get(rule.id))).length };
  });
  return columns.filter((it) => it.held).sort((a, b) => b.held - a.held || b.failing - a.failing);
}

/** @param {string} key @param {string} label @param {Record<string, string>} attributes */
function heading(key, label, attributes = {}) {
  const button = element("button", { type: "button", id: `sort-${key}` }, label);
  button.onclick = () => {
    Object.assign(view, { sortedBy: key, descending: view.sortedBy === key && !view.descending });
    draw(0);
    byId(button.id).focus();
  };
  const cell = element("th", { scope: "col", ...attributes }, button);
  if (view.sortedBy === key) cell.ariaSort = view.descending ? "descending" : "ascending";
  return cell;
}

/** @param {Repository} repository @param {Rule[]} rules */
function row(repository, rules) {
  const { name, profile, score, change, standing, error } = repository;
  const note = element("small", {}, profile?.id ?? "");
  if (!repository.compliant) note.prepend(element("b", { class: "bad" }, standing), profile ? " · " : "");
  const moved = change
    ? element("small", { class: change > 0 ? "good" : "bad" }, `${change > 0 ? "▲" : "▼"}${Math.abs(change)}`)
    : "";
  const cells = rules.map(({ id }) => {
    const cell = repository.cells.get(id);
    return cell
      ? element("td", { title: `${id}: ${verdict(cell)}`, "data-rule": id }, mark(cell))
      : element("td", { class: "absent" });
  });
  const node = element(
    "tr",
    {},
    element("th", { scope: "row" }, element("button", { type: "button", title: name }, name), note),
    element("td", { class: "score" }, element("b", {}, `${score ?? "–"}`), moved),
    ...(error ? [element("td", { class: "error", colspan: `${rules.length || 1}` }, error.message)] : cells),
  );
  node.onclick = ({ target }) => drillDown(repository, /** @type {Element} */ (target).closest("td")?.dataset.rule);
  return node;
}

/** @param {number} page */
function draw(page) {
  const shown = matching().sort((a, b) => (view.descending ? compare(b, a) : compare(a, b)));
  const columns = columnsOf(shown);
  const rules = columns.map((it) => it.rule);
  const pages = Math.ceil(shown.length / PAGE_SIZE);
  view.page = Math.max(0, Math.min(page, pages - 1));

  const ruleHeadings = rules.map((it) => heading(`rule:${it.id}`, it.id, { class: "rule", title: it.description }));
  map.tHead?.replaceChildren(
    element("tr", {}, heading("name", "Repository"), heading("score", "Score"), ...ruleHeadings),
  );
  const start = view.page * PAGE_SIZE;
  byId("rows").replaceChildren(...shown.slice(start, start + PAGE_SIZE).map((it) => row(it, rules)));
  const totals = columns.map((it) => element("td", {}, `${it.failing}`));
  map.tFoot?.replaceChildren(
    element("tr", {}, element("th", { scope: "row" }, "Failing"), element("td", {}), ...totals),
  );
  map.hidden = !shown.length;

  byId("matches").textContent = `${shown.length} of ${repositories.length} match`;
  byId("pages").hidden = pages < 2;
  byId("position").textContent = `Page ${view.page + 1} of ${pages}`;
  byId("previous").ariaDisabled = `${view.page === 0}`;
  byId("next").ariaDisabled = `${view.page === pages - 1}`;
  const chosen = fleet.rules.find((it) => it.id === filter("rule").value);
  byId("advice").hidden = !chosen;
  if (chosen) byId("advice").replaceChildren(element("b", {}, chosen.description), ` Fix: ${chosen.remediation}`);
}

/** @param {Rule} rule @param {Cell} cell */
function finding(rule, cell) {
  const { first, violations } = cell;
  const body = element(
    "div",
    { class: "grow" },
    element("b", { class: "id" }, rule.id),
    element("span", { class: "muted" }, ` ${verdict(cell)}`),
    element("p", {}, rule.description),
  );
  if (first) {
    const place = first.path ? `${first.path}:${first.line}` : "Not found";
    body.append(element("p", { class: "place" }, violations > 1 ? `${place}, and ${violations - 1} more` : place));
    if (first.detail) body.append(element("pre", {}, first.detail));
  }
  if (fails(cell)) body.append(element("p", {}, element("b", {}, "Fix: "), rule.remediation));
  return element("li", { "data-rule": rule.id, tabindex: "-1" }, mark(cell), body);
}

/** @param {Repository} repository @param {string | undefined} ruleId */
function drillDown({ name, standing, score, change, previousScore, profile, error, cells }, ruleId) {
  const rules = fleet.rules.toSorted((a, b) => health(cells.get(a.id)) - health(cells.get(b.id)));
  const findings = rules.flatMap((rule) => {
    const cell = cells.get(rule.id);
    return cell ? finding(rule, cell) : [];
  });
  const facts = error
    ? [error.message, error.hint]
    : [`score ${score}${change ? `, was ${previousScore}` : ""}`, `${profile?.id} ${profile?.version}`];
  byId("drill-name").textContent = name;
  byId("drill-body").replaceChildren(
    element("p", { class: "muted" }, [standing, ...facts].filter(Boolean).join(" · ")),
    element("ul", { class: "rows" }, ...findings),
  );
  drill.showModal();
  drill.scrollTop = 0;
  findings.find((it) => it.dataset.rule === ruleId)?.focus();
}

filters.oninput = () => draw(0);
filters.onsubmit = (event) => event.preventDefault();
byId("clear").onclick = () => {
  filters.reset();
  draw(0);
};
byId("previous").onclick = () => draw(view.page - 1);
byId("next").onclick = () => draw(view.page + 1);
byId("close").onclick = () => drill.close();
for (const button of document.querySelectorAll("#worst button")) {
  button.addEventListener("click", () => {
    filters.reset();
    filter("rule").value = button.getAttribute("data-rule") ?? "";
    draw(0);
    filter("rule").focus();
    byId("explorer").scrollIntoView();
  });
}
draw(0);
byId("explorer").hidden = false;
