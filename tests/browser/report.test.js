import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAdapts, goldpath, HELD_TO_HOUSE, HOSTILE, HOUSE, pageOf, visit, words, write } from "./support.js";

const config = `catalogs = ['./standards']\n${HELD_TO_HOUSE}`;
const waiver = (/** @type {string} */ rule, /** @type {string} */ expires) =>
  `[[waivers]]\nrule = '${rule}'\nreason = 'Agreed'\nexpires = ${expires}\n`;

const folder = write({ ...HOUSE, "goldpath.toml": config, "old.txt": "TODO old" });
goldpath(folder, "baseline");
const changes = {
  "goldpath.toml": config + waiver("has-license", "2999-01-01") + waiver("has-readme", "2001-01-01"),
  "README.md": "# Shop",
  [`${HOSTILE}.txt`]: `\nTODO ${HOSTILE}</pre>`,
};
const address = pageOf(write(changes, folder), "check", "--min-score", "90");

test("the verdict says what blocks, what is new and what is excused", () =>
  visit(address, async (page) => {
    assert.match(await words(page, "#gate"), /Fails fail-on blocking, min-score 90/);
    assert.match(await words(page, "#blockers"), /minimum of 90.*no-todo.*stops the gate/);
    assert.match(await words(page, "#ratchet"), /1 new 1 known/);
    assert.match(await words(page, "#rule-no-todo"), /:2 new .* old\.txt:1 known TODO old/);
    assert.match(await words(page, "#fixed"), /has-readme/);
    assert.match(await words(page, "#waivers"), /has-license Agreed until 2999-01-01 .* active has-readme .* unused/);
  }));

test("a hostile file name and source line stay text", () =>
  visit(address, async (page) => {
    assert.equal(await words(page, "#rule-no-todo .place >> nth=0"), `${HOSTILE}.txt:2`);
    assert.equal(await words(page, "#rule-no-todo pre >> nth=0"), `TODO ${HOSTILE}</pre>`);
    assert.equal(await page.locator("img, script").count(), 0);
  }));

test("the keyboard opens a passing rule's evidence", () =>
  visit(address, async (page) => {
    assert.doesNotMatch(await words(page, "#rule-has-readme"), /# Shop/);
    await page.locator("#rule-has-readme summary").press("Enter");
    assert.match(await words(page, "#rule-has-readme"), /README\.md:1 # Shop/);
  }));

test("a file that could not be judged is listed", () =>
  visit(pageOf(write({ "package.json": "{" }), "check", "repository-baseline"), async (page) => {
    assert.match(await words(page, "#coverage"), /package\.json/);
  }));

test("the page follows the colour scheme and fits a phone", () => assertAdapts(address));
