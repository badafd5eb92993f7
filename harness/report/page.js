/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// The filter of the HTML report. The page is complete without it, and it writes only text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

const text = element("text", HTMLInputElement);
const verdict = element("verdict", HTMLSelectElement);
const group = element("group", HTMLSelectElement);
const entries = [...document.querySelectorAll("details")];
const cases = entries.filter((entry) => entry.matches(".case"));
const causes = entries.filter((entry) => entry.matches(".cause"));
const contents = new Map([...cases, ...causes].map((entry) => [entry, (entry.textContent ?? "").toLowerCase()]));

/** @param {HTMLDetailsElement} entry */
function hasWords(entry) {
  const words = text.value.toLowerCase().split(/\s+/);
  return words.every((word) => contents.get(entry)?.includes(word));
}

/** @param {HTMLElement | null} entry A case. */
function isChosen(entry) {
  return ["", entry?.dataset.verdict].includes(verdict.value) && ["", entry?.dataset.group].includes(group.value);
}

/** @param {string} hash */
function caseAt(hash) {
  return document.getElementById(hash.slice(1));
}

function applyFilter() {
  for (const entry of cases) entry.hidden = !(isChosen(entry) && hasWords(entry));
  for (const cause of causes) {
    const owners = [...cause.querySelectorAll("a")].map((link) => caseAt(link.hash));
    cause.hidden = !((isChosen(null) || owners.some(isChosen)) && hasWords(cause));
  }
  const shown = cases.filter((entry) => !entry.hidden).length;
  element("count", HTMLOutputElement).value = `${shown} of ${cases.length} cases`;
}

/**
 * Opens the case that a link names, even if the filter hides it.
 * @param {string} hash
 */
function reveal(hash) {
  const entry = caseAt(hash);
  if (!(entry instanceof HTMLDetailsElement)) return;
  entry.hidden = false;
  entry.open = true;
}

for (const name of new Set(cases.map((entry) => entry.dataset.group))) group.add(new Option(name));
for (const link of document.querySelectorAll("a")) link.addEventListener("click", () => reveal(link.hash));
const filter = element("filter", HTMLDivElement);
filter.addEventListener("input", applyFilter);
filter.hidden = false;
applyFilter();
reveal(location.hash);
