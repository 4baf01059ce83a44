// @ts-check
// Gives a maze and an answer to the referee of src/checker, and shows what it says.

/** @typedef {{title: string, game: string, options: object,
 *   mazes: {name: string, text: ?string}[]}} Shelf */
/** @typedef {{memory: WebAssembly.Memory, input: (length: number) => number,
 *   check: () => number}} Exports */

const MOST_BYTES = 16 << 20;
/** @type {Shelf[]} */
const SHELVES = JSON.parse(all("#shelves")[0].textContent ?? "");
const CHOICE = /** @type {HTMLSelectElement} */ (all("#choice")[0]);
const RESULT = all("#result")[0];
/** What each option of the choice stands for. One without a name is a maze of the student's own.
 * @type {{shelf: Shelf, name?: string, text?: ?string}[]} */
const OFFERS = [];
/** @type {WebAssembly.Module | undefined} */
let referee;

/** A text that is typed, pasted, dropped or opened. */
class Field {
  /** @param {HTMLElement} holder @param {(name: string) => void} onFile */
  constructor(holder, onFile) {
    this.area = /** @type {HTMLTextAreaElement} */ (all("textarea", holder)[0]);
    this.onFile = onFile;
    /** A file goes to the referee as it was saved, until it is edited. @type {?Uint8Array} */
    this.saved = null;
    const picker = /** @type {HTMLInputElement} */ (all("input", holder)[0]);
    picker.addEventListener("change", async () => {
      await this.open(picker.files?.[0]);
      // Otherwise the same file could not be opened again after it has changed.
      picker.value = "";
    });
    holder.addEventListener("drop", (event) => this.open(event.dataTransfer?.files[0]));
    this.area.addEventListener("input", () => this.forget());
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    if (file.size > MOST_BYTES) return tell(`${file.name} is larger than the limit of 16 MiB.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    // PowerShell's `>` writes UTF-16.
    this.fill(new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes));
    this.saved = bytes;
    this.onFile(file.name);
  }

  /** @param {string} text */
  fill(text) {
    this.area.value = text;
    this.forget();
  }

  /** A verdict must never stand beside other text than it was given for. */
  forget() {
    this.saved = null;
    RESULT.replaceChildren();
  }

  bytes() {
    return this.saved ?? new TextEncoder().encode(this.area.value);
  }
}

/** @param {string} text */
function tell(text) {
  RESULT.replaceChildren(html("p", "remark comment", ...prose(text)));
}

/** @param {Uint8Array[]} inputs @returns {Result & {problems?: string, map?: string[]}} */
function judge(...inputs) {
  if (!referee) {
    const code = atob(all("#referee")[0].textContent ?? "");
    referee = new WebAssembly.Module(Uint8Array.from(code, (byte) => byte.charCodeAt(0)));
  }
  const { exports } = new WebAssembly.Instance(referee);
  const { memory, input, check } = /** @type {Exports} */ (exports);
  // Each call may grow the memory, which gives it a new buffer.
  for (const bytes of inputs) {
    const place = input(bytes.length) >>> 0;
    new Uint8Array(memory.buffer, place).set(bytes);
  }
  const place = check() >>> 0;
  const reply = new Uint8Array(memory.buffer, place);
  return JSON.parse(new TextDecoder().decode(reply.subarray(0, reply.indexOf(0))));
}

function showVerdict() {
  const { shelf } = OFFERS[CHOICE.selectedIndex];
  const options = new TextEncoder().encode(JSON.stringify(shelf.options));
  const result = judge(options, MAZE.bytes(), ANSWER.bytes());
  if (result.problems) return tell(`The maze cannot be read:\n${result.problems}`);
  DATA.maps[result.scene?.tiles?.map ?? ""] = result.map ?? [];
  if (result.maze.game === shelf.game) return RESULT.replaceChildren(resultView(result));
  const own = OFFERS.findIndex((offer) => !offer.name && offer.shelf.game === result.maze.game);
  if (own < 0) return tell("This is not a maze of the kind that this course has.");
  CHOICE.selectedIndex = own;
  showVerdict();
}

function checkAnswer() {
  try {
    showVerdict();
  } catch (error) {
    tell(`This browser could not judge the answer (${error}). Try a smaller maze.`);
  }
  RESULT.scrollIntoView({ block: "start" });
}

/** Keeps the rules that are chosen, unless the file is named as a maze of the course.
 * @param {string} [file] */
function chooseFor(file) {
  const { shelf } = OFFERS[CHOICE.selectedIndex];
  const named = OFFERS.filter(({ name }) => name && name.split("/").at(-1) === file);
  const rules = (named.find((offer) => offer.shelf === shelf) ?? named[0])?.shelf ?? shelf;
  CHOICE.selectedIndex = OFFERS.findIndex((offer) => offer.shelf === rules && !offer.name);
}

function showChoice() {
  const { name, text } = OFFERS[CHOICE.selectedIndex];
  if (!name) return RESULT.replaceChildren();
  MAZE.fill(text ?? "");
  if (!text) tell(`This maze is too large for the page. Open mazes/${name} as a maze file.`);
}

const MAZE = new Field(all("#maze")[0], chooseFor);
const ANSWER = new Field(all("#answer")[0], checkAnswer);
for (const shelf of SHELVES) {
  const group = CHOICE.appendChild(Object.assign(html("optgroup", ""), { label: shelf.title }));
  const own = SHELVES.length > 1 ? `A maze of my own: ${shelf.title}` : "A maze of my own";
  group.append(...shelf.mazes.map(({ name }) => new Option(name)), new Option(own));
  OFFERS.push(...shelf.mazes.map((maze) => ({ shelf, ...maze })), { shelf });
}
MAZE.area.addEventListener("input", () => chooseFor());
CHOICE.addEventListener("change", showChoice);
all("#check")[0].addEventListener("click", checkAnswer);
// A file that is dropped must not take the page's place.
for (const kind of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(kind, (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
showChoice();
