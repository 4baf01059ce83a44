// @ts-check
// The report's sorting, filtering, keys and dialog.

const DIALOG = /** @type {HTMLDialogElement} */ (document.getElementById("detail"));
const VERDICT_ORDER = ["optimal", "longer", "wrong-length", "illegal", "gave-up"];

/** @param {Element} row */
const entrantOf = (row) => DATA.entrants[Number(row.getAttribute("data-entrant"))];

/** @param {string} title @param {Node[]} content */
function openDialog(title, ...content) {
  document.getElementById("detail-title")?.replaceChildren(title);
  document.getElementById("detail-body")?.replaceChildren(...content);
  if (DIALOG.open) DIALOG.querySelector("button")?.focus();
  else DIALOG.showModal();
  DIALOG.scrollTop = 0;
}

/** @param {Entrant} entrant */
function aboutEntrant(entrant) {
  const lists = entrant.sections.flatMap(([title, lines]) => [html("h3", "", title), html("ul", "", ...lines.map((line) => html("li", "", line)))]);
  const code = codeOf(entrant) ? [html("p", "choices", button("Read the code", () => openCode(entrant)))] : [];
  return [...code, ...quotation("Compiler output", entrant.build), ...lists];
}

/** @param {Entrant} entrant */
function openCode(entrant) {
  openDialog(`The code of ${entrant.name}`, html("p", "choices", button("Grade and results", () => openEntrant(entrant))), ...codeView(entrant));
}

/** @param {Entrant} entrant @param {Case} result */
function openResult(entrant, result) {
  openDialog(`${entrant.name} on ${DATA.mazes[result[0]].name}`, caseView(result, aboutEntrant(entrant)));
}

/** @param {Entrant} entrant */
function openEntrant(entrant) {
  const choices = entrant.cases.map((result, index) => {
    const choice = button("", () => openResult(entrant, result));
    choice.append(`${DATA.mazes[result[0]].name} `, html("b", toneOf(result[1]), result[1]));
    if (entrant.roles?.[index]) choice.append(" ", html("span", "tag", entrant.roles[index]));
    return choice;
  });
  openDialog(entrant.name, ...aboutEntrant(entrant), html("h3", "", "Results"), html("div", "choices", ...choices));
}

/** @param {HTMLTableCellElement} cell @returns {string | number} */
function sortKey(cell) {
  if (cell.title) return VERDICT_ORDER.includes(cell.title) ? VERDICT_ORDER.indexOf(cell.title) : cell.title;
  const text = (cell.dataset.key ?? cell.textContent ?? "").trim();
  return cell.tagName === "TD" && text !== "" && !Number.isNaN(Number(text)) ? Number(text) : text;
}

/** @param {HTMLTableElement} table @param {HTMLTableCellElement} heading */
function sortBy(table, heading) {
  const [sign, collator] = [heading.ariaSort === "ascending" ? -1 : 1, new Intl.Collator(undefined, { numeric: true })];
  table.querySelectorAll("[aria-sort]").forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const rows = [...table.tBodies[0].rows].map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
  rows.sort(({ key: a }, { key: b }) => sign * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b))));
  table.tBodies[0].append(...rows.map(({ row }) => row));
}

/** Without case and accents, which nobody types into a search. @param {string} text */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/[øłđıß]/g, (letter) => ({ ø: "o", ł: "l", đ: "d", ı: "i" })[letter] ?? "ss");

function filter() {
  const [text, verdict, students] = ["filter", "verdict", "students"].map((id) => /** @type {?HTMLInputElement} */ (document.getElementById(id)));
  const wanted = plain(text?.value.trim() ?? "");
  const hidden = new Set();
  const rows = [...document.querySelectorAll(".board tbody tr")];
  for (const row of rows) {
    const entrant = entrantOf(row);
    const isNamed = plain(`${entrant.name} ${row.querySelector("td.text")?.textContent ?? ""}`).includes(wanted);
    const hasVerdict = !verdict?.value || entrant.cases.some((result) => result[1] === verdict.value);
    if (!isNamed || !hasVerdict || (students?.checked && row.matches(".strategy"))) hidden.add(entrant);
  }
  document.querySelectorAll("tr[data-entrant]").forEach((row) => row.toggleAttribute("hidden", hidden.has(entrantOf(row))));
  document.getElementById("shown")?.replaceChildren(hidden.size ? `${rows.length - hidden.size} of ${rows.length} shown` : "");
  document.querySelectorAll(".grid").forEach((grid) => makeTabStop(grid.querySelector("tbody tr:not([hidden]) td")));
}

/** A grid is one stop for the Tab key, however many cells it has. @param {?Element} cell */
function makeTabStop(cell) {
  cell?.closest("table")?.querySelector("td[tabindex]")?.removeAttribute("tabindex");
  cell?.setAttribute("tabindex", "0");
}

/** @param {HTMLTableCellElement} cell @param {string} key */
function neighbour(cell, key) {
  const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const rows = /** @type {HTMLTableRowElement[]} */ ([...(row.parentElement?.children ?? [])].filter((other) => !other.hasAttribute("hidden")));
  const [y, x] = [rows.indexOf(row), cell.cellIndex];
  const to = { ArrowLeft: [y, x - 1], ArrowRight: [y, x + 1], ArrowUp: [y - 1, x], ArrowDown: [y + 1, x], Home: [y, 1], End: [y, row.cells.length - 1] }[key];
  return to && to[1] > 0 ? rows[to[0]]?.cells[to[1]] : undefined;
}

/** @param {HTMLTableCellElement} cell */
function focusCell(cell) {
  makeTabStop(cell);
  cell.focus();
  // The browser would leave the cell under the headings, which stay in place.
  const [table, corner] = [cell.closest("table"), cell.closest("table")?.querySelector("thead th")?.getBoundingClientRect()];
  table?.parentElement?.style.setProperty("scroll-padding", `${corner?.height ?? 0}px 0 0 ${corner?.width ?? 0}px`);
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {HTMLTableElement} table @param {Element} target */
function activate(table, target) {
  const [cell, row] = [/** @type {?HTMLTableCellElement} */ (target.closest("td, th")), target.closest("tr[data-entrant]")];
  if (cell?.closest("thead")) sortBy(table, cell);
  else if (row && target.closest("button.code")) openCode(entrantOf(row));
  else if (row && target.closest("button")) openEntrant(entrantOf(row));
  else if (row && cell?.matches(".grid td")) {
    focusCell(cell);
    openResult(entrantOf(row), entrantOf(row).cases[cell.cellIndex - 1]);
  }
}

document.querySelectorAll("table").forEach((table) => {
  table.addEventListener("click", (event) => event.target instanceof Element && activate(table, event.target));
  table.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLTableCellElement)) return;
    const next = neighbour(event.target, event.key);
    if (next) focusCell(next);
    else if (event.key === "Enter" || event.key === " ") activate(table, event.target);
    else return;
    event.preventDefault();
  });
});
document.getElementById("filters")?.addEventListener("input", filter);
document.getElementById("filters")?.addEventListener("submit", (event) => event.preventDefault());
// After Back, the browser fills the form in again and sends no event for it.
addEventListener("pageshow", () => (filter(), setTimeout(filter)));
filter();
