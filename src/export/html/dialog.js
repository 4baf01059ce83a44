// @ts-check
// The report's dialog. What it shows is in the address, so links lead there and Back leads back.

const DIALOG = /** @type {HTMLDialogElement} */ (document.getElementById("detail"));

/** @typedef {{game: string, entrant?: string, maze?: string, show?: string}} Address */
/** @typedef {{title: string, content: Node[]}} Sheet */

/** @param {Address} address */
const hashOf = (address) => `#${new URLSearchParams(/** @type {{}} */ (address))}`;

/** @param {Entrant} entrant @param {Partial<Address>} more */
const addressOf = (entrant, more = {}) => ({ game: entrant.game, entrant: entrant.name, ...more });

/** @param {Address} address @param {(Node | string)[]} content */
function link(address, ...content) {
  return Object.assign(html("a", "", ...content), { href: hashOf(address) });
}

/** @param {Entrant} entrant @param {number} index */
function isCounterexample(entrant, index) {
  return Boolean(entrant.has_counterexample) && index === entrant.cases.length - 1;
}

/** @param {Entrant} entrant @param {number} index @param {string} text */
function resultLink(entrant, index, text) {
  const { maze, verdict } = resultOf(entrant.cases[index]);
  const address = addressOf(entrant, { maze: maze.name });
  return link(address, `${text} `, html("b", toneOf(verdict), verdict));
}

/** Why its grade is held, with the commands that settle it. @param {Entrant} entrant */
function holdOf(entrant) {
  const held = all(`#held [data-game=${entrant.game}] .held`);
  const own = held.find((one) => one.dataset.name === entrant.name);
  if (!own) return [];
  const copy = html("div", "remark", html("h3", "", "Held"), ...own.cloneNode(true).childNodes);
  for (const remedy of all("template", copy)) {
    remedy.replaceWith(/** @type {HTMLTemplateElement} */ (remedy).content);
  }
  for (const command of all(".command", copy)) command.after(copyButton(command));
  return [copy];
}

/** @param {Entrant} entrant @returns {Sheet} */
function entrantSheet(entrant) {
  const first = html("p", "choices");
  const results = html("div", "choices results");
  for (const [index, packed] of entrant.cases.entries()) {
    if (isCounterexample(entrant, index)) {
      first.append(resultLink(entrant, index, "Smallest failing maze"));
      continue;
    }
    const choice = resultLink(entrant, index, resultOf(packed).maze.name);
    if (entrant.roles?.[index]) choice.append(" ", html("span", "tag", entrant.roles[index]));
    results.append(choice);
  }
  if (codeOf(entrant)) first.append(link(addressOf(entrant, { show: "code" }), "Read the code"));
  /** @type {Node[]} */
  const content = [first, ...holdOf(entrant), ...quotation("Compiler output", entrant.build)];
  for (const [title, lines] of entrant.sections) {
    const items = lines.map((line) => html("li", "", ...prose(line)));
    content.push(html("h3", "", title), html("ul", "", ...items));
  }
  return { title: entrant.name, content: [...content, html("h3", "", "Results"), results] };
}

/** @param {Entrant} entrant @param {string | null} name @param {string | null} show
 * @returns {Sheet} */
function sheetOf(entrant, name, show) {
  const ways = html("p", "choices", link(addressOf(entrant), `All about ${entrant.name}`));
  if (show === "code") {
    return { title: `The code of ${entrant.name}`, content: [ways, ...codeView(entrant)] };
  }
  const index = entrant.cases.findIndex((packed) => resultOf(packed).maze.name === name);
  if (name === null || index < 0) return entrantSheet(entrant);
  const isGenerated = isCounterexample(entrant, index);
  if (!isGenerated) ways.append(link({ game: entrant.game, maze: name }, `Everyone on ${name}`));
  const title = `${entrant.name} on ${isGenerated ? "its smallest failing maze" : name}`;
  return { title, content: [ways, resultView(resultOf(entrant.cases[index]))] };
}

/** The maze, and who got which verdict on it. @param {Maze} maze @returns {Sheet} */
function mazeSheet(maze) {
  /** @type {Map<string, HTMLElement[]>} */
  const byVerdict = new Map();
  for (const entrant of DATA.entrants) {
    const verdict = entrant.cases.find((packed) => DATA.mazes[packed[0]] === maze)?.[1];
    const choice = link(addressOf(entrant, { maze: maze.name }), entrant.name);
    if (verdict) byVerdict.set(verdict, [...(byVerdict.get(verdict) ?? []), choice]);
  }
  const side = html("aside", "", html("p", "", ...prose(maze.about)));
  // The table is in order of rank, so the worst verdicts tend to come last.
  for (const [verdict, choices] of [...byVerdict].reverse()) {
    const heading = html("h3", "", html("b", toneOf(verdict), verdict), ` ${choices.length}`);
    side.append(heading, html("div", "choices", ...choices));
  }
  const [scene] = Object.values(maze.scenes);
  const figure = figureOf({ maze, scene, trace: null, verdict: "", message: "", notes: [] });
  return { title: maze.name, content: [html("div", "case", figure, side)] };
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key @returns {(one: Entrant | Maze) => boolean} */
  const named = (key) => (one) => one.game === asked.get("game") && one.name === asked.get(key);
  const entrant = DATA.entrants.find(named("entrant"));
  const maze = DATA.mazes.find(named("maze"));
  const sheet = entrant
    ? sheetOf(entrant, asked.get("maze"), asked.get("show"))
    : maze && mazeSheet(maze);
  if (!sheet) return DIALOG.close();
  all("h2", DIALOG)[0].replaceChildren(sheet.title);
  all("#detail-body")[0].replaceChildren(...sheet.content);
  if (DIALOG.open) all("button", DIALOG)[0].focus();
  else DIALOG.showModal();
  DIALOG.scrollTop = 0;
}

/** A link of the template names what it leads to, and stands in an element that names the game.
 * @param {HTMLElement} anchor */
function completeLink(anchor) {
  const game = anchor.closest("[data-game]")?.getAttribute("data-game") ?? "";
  anchor.setAttribute("href", hashOf({ game, ...anchor.dataset }));
}

all("a[data-entrant], a[data-maze]").forEach(completeLink);
addEventListener("hashchange", followAddress);
DIALOG.addEventListener("close", () => {
  // Closing is a step of its own, so Back opens the dialog again.
  if (!DIALOG.open && location.hash.includes("=")) history.pushState(null, "", "#");
});
followAddress();
