// @ts-check
// The report's filter. It hides all that does not match, so that the matches stand right under it.

const FILTERS = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
/** Letters that have no accent to take off. @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss" };

/** Without case and accents, which nobody types into a search. @param {string} text */
function plain(text) {
  const bare = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return bare.replace(/[øłđıß]/g, (letter) => PLAIN_LETTERS[letter]);
}

/** @param {HTMLElement} row @param {FormData} asked */
function matches(row, asked) {
  const entrant = entrantOf(row);
  const words = plain(`${entrant.name}, ${row.dataset.words}`);
  const verdict = asked.get("verdict");
  if (asked.has("students") && row.matches(".strategy")) return false;
  if (verdict && !entrant.cases.some((packed) => packed[1] === verdict)) return false;
  return words.includes(plain(String(asked.get("words")).trim()));
}

function filter() {
  const asked = new FormData(FILTERS);
  const rows = all(".board tr[data-index]");
  const found = rows.filter((row) => matches(row, asked));
  const shown = new Set(found.map(entrantOf));
  const isSearching = Boolean(String(asked.get("words")).trim() || asked.get("verdict"));
  for (const row of all("tr[data-index]")) row.hidden = !shown.has(entrantOf(row));
  for (const section of all("section[data-game]")) {
    section.hidden = isSearching && !found.some((row) => section.contains(row));
  }
  for (const grid of all(".grid")) makeTabStop(grid.querySelector("tbody tr:not([hidden]) td"));
  document.body.classList.toggle("searching", isSearching);
  const count = shown.size ? `${shown.size} of ${DATA.entrants.length} shown` : "Nobody matches";
  all("#shown")[0].textContent = found.length < rows.length ? count : "";
}

FILTERS.addEventListener("input", filter);
FILTERS.addEventListener("submit", (event) => {
  event.preventDefault();
  const links = all(".board tr:not([hidden]) a.name");
  links[0]?.focus();
  if (new Set(links.map((one) => one.getAttribute("href"))).size === 1) links[0].click();
});
for (const shortcut of all("button[data-filter]")) {
  shortcut.addEventListener("click", () => {
    FILTERS.words.value = shortcut.dataset.filter;
    filter();
    FILTERS.words.focus();
  });
}
// After Back, the browser fills the form in again and sends no event for it.
addEventListener("pageshow", () => setTimeout(filter));
filter();
