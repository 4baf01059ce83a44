// @ts-check
// Sorts the report's tables, says how much of them is in sight, and moves about in the grid.

const VERDICT_ORDER = ["optimal", "legal", "longer", "wrong-length", "illegal", "gave-up"];
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** @param {Element} row */
const entrantOf = (row) => DATA.entrants[Number(row.getAttribute("data-index"))];

/** Empty for a cell with nothing to sort by. @param {HTMLTableCellElement} cell */
function sortKey(cell) {
  if (VERDICT_ORDER.includes(cell.title)) return VERDICT_ORDER.indexOf(cell.title);
  const text = cell.title || (cell.dataset.key ?? cell.textContent ?? "").trim();
  return cell.tagName === "TD" && text !== "" && !Number.isNaN(Number(text)) ? Number(text) : text;
}

/** @param {string | number} a @param {string | number} b */
function compare(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return COLLATOR.compare(String(a), String(b));
}

/** Blanks go last, whichever way it sorts.
 * @param {HTMLTableElement} table @param {HTMLTableCellElement} heading */
function sortBy(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of all("[aria-sort]", table)) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const [body] = table.tBodies;
  const rows = [...body.rows].map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
  rows.sort((a, b) => Number(a.key === "") - Number(b.key === "") || sign * compare(a.key, b.key));
  body.append(...rows.map(({ row }) => row));
}

/** A grid is one stop for the Tab key, however many cells it has. @param {?Element} cell */
function makeTabStop(cell) {
  cell?.closest("table")?.querySelector("td[tabindex]")?.removeAttribute("tabindex");
  cell?.setAttribute("tabindex", "0");
}

/** @param {HTMLTableElement} table @param {HTMLTableCellElement} cell @param {string} key */
function neighbour(table, cell, key) {
  const rows = [...table.tBodies[0].rows].filter((row) => !row.hidden);
  const y = rows.findIndex((row) => row.contains(cell));
  const x = cell.cellIndex;
  const row = rows[{ ArrowUp: y - 1, ArrowDown: y + 1 }[key] ?? y];
  const last = rows[y].cells.length - 1;
  const column = { ArrowLeft: x - 1, ArrowRight: x + 1, Home: 1, End: last }[key] ?? x;
  const next = column > 0 ? row?.cells[column] : undefined;
  return next === cell ? undefined : next;
}

/** @param {HTMLTableElement} table @param {HTMLTableCellElement} cell */
function focusCell(table, cell) {
  makeTabStop(cell);
  cell.focus();
  // The browser would leave the cell under the headings, which stay in place.
  const { width, height } = all("thead th", table)[0].getBoundingClientRect();
  table.parentElement?.style.setProperty("scroll-padding", `${height}px 0 0 ${width}px`);
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {HTMLTableElement} table @param {Element} target */
function activate(table, target) {
  const cell = /** @type {?HTMLTableCellElement} */ (target.closest("td, th"));
  if (cell && target.closest("thead button")) sortBy(table, cell);
  if (!cell?.parentElement || !cell.matches(".grid td")) return;
  const entrant = entrantOf(cell.parentElement);
  const { maze } = resultOf(entrant.cases[cell.cellIndex - 1]);
  focusCell(table, cell);
  history.pushState(null, "", hashOf(addressOf(entrant, { maze: maze.name })));
  followAddress();
}

/** Under a box that hides rows stands how many there are, and a way to see them all.
 * @param {HTMLElement} box */
function signOverflow(box) {
  const unfold = button("", () => box.classList.add("unfolded"));
  const sign = html("p", "choices more", unfold);
  const update = () => {
    sign.hidden = box.scrollHeight <= box.clientHeight + 1;
    const count = all("tbody tr:not([hidden])", box).length;
    unfold.textContent = `↓ ${count} rows: scroll the table, or show them all`;
  };
  box.after(sign);
  const observer = new ResizeObserver(update);
  for (const sized of [box, ...box.children]) observer.observe(sized);
}

for (const table of document.querySelectorAll("table")) {
  table.addEventListener("click", ({ target }) => {
    if (target instanceof Element) activate(table, target);
  });
  table.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLTableCellElement) || event.altKey) return;
    const next = neighbour(table, event.target, event.key);
    if (next) focusCell(table, next);
    else if (event.key === "Enter" || event.key === " ") activate(table, event.target);
    else return;
    event.preventDefault();
  });
}
all(".scroll:has(table)").forEach(signOverflow);
