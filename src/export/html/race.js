// @ts-check
// Replays two strategies' searches of one maze, side by side.

/** What one strategy did on one maze: each place with the step that first looked at it.
 * @typedef {{name: string, result: Case, steps: number, firsts: [number, number][]}} Search */

/** Undoes the code of graph/exploration.rs. @param {string} code @returns {[number, number][]} */
function firstsOf(code) {
  let step = 0;
  return code.split(" ").flatMap((word) => (word[0] === "+" ? ((step += Number(word)), []) : [[Number(word), ++step]]));
}

/** One side of a race. */
class Lane {
  /** @param {Search} search */
  constructor(search) {
    const [maze, path] = [DATA.mazes[search.result[0]], search.result[6]];
    this.search = search;
    this.picture = new Picture(maze, { ...maze.scenes[search.result[5]], optimal: null }, path === null ? null : DATA.paths[path], false);
    this.picture.showsAll = true;
    this.picture.frame();
    const [layout, columns] = [this.picture.layout, maze.size[1] ?? 1];
    this.marks = search.firsts.map(([place]) => layout.at({ row: Math.floor(place / columns), column: place % columns, times: 1 })).map((at) => (at ? `M${at.x} ${at.y}h0` : ""));
    this.layers = ["explored", "explored latest"].map((kind) => svg("path", { class: `${kind}${maze.size.length > 1 ? " square" : ""}`, "stroke-width": layout.patch }));
    if (maze.size.length > 1) this.picture.drawn.before(...this.layers);
    else this.picture.element.append(...this.layers);
    this.status = html("output", "");
    this.element = html("figure", "", this.picture.element, this.status);
  }

  /** @param {number} step */
  show(step) {
    const { firsts, steps, result } = this.search;
    const [count, isOver] = [firsts.findLastIndex(([, first]) => first <= step) + 1, step >= steps];
    this.layers[0].setAttribute("d", this.marks.slice(0, count).join(""));
    this.layers[1].setAttribute("d", isOver ? "" : this.marks.slice(Math.max(0, count - 1 - Math.floor(firsts.length / 60)), count).join(""));
    this.picture.drawn.toggleAttribute("hidden", !isOver);
    const progress = `${count.toLocaleString("en")} explored in ${Math.min(step, steps).toLocaleString("en")} steps`;
    this.status.replaceChildren(html("b", "", progress), html("span", isOver ? `verdict ${toneOf(result[1])}` : "verdict", isOver ? DATA.texts[result[2]] : "searching"));
  }
}

/** The steps at which either search finds something new or ends. Long stretches between them are skipped.
 * @param {Lane[]} lanes */
const momentsOf = (lanes) => [...new Set([0, ...lanes.flatMap(({ search }) => [search.steps, ...search.firsts.map(([, step]) => step)])])].sort((a, b) => a - b);

/** @param {Lane[]} lanes */
function raceControls(lanes) {
  const moments = momentsOf(lanes);
  const last = moments.length - 1;
  const slider = Object.assign(html("input", ""), { type: "range", min: "0", max: String(last), ariaLabel: "Step of the searches" });
  let timer = 0;
  /** @param {number} index */
  const go = (index) => ((slider.value = String(index)), lanes.forEach((lane) => lane.show(moments[slider.valueAsNumber])));
  const pause = () => ((timer = (clearInterval(timer), 0)), (play.textContent = "Play"));
  const advance = () => (go(slider.valueAsNumber + Math.ceil(last / 300)), (slider.valueAsNumber === last || !slider.isConnected) && pause());
  const play = button("Play", () => {
    if (timer) return pause();
    go(slider.valueAsNumber === last ? 0 : slider.valueAsNumber);
    [timer, play.textContent] = [setInterval(advance, Math.max(40, Math.min(400, 12000 / (last + 1)))), "Pause"];
  });
  slider.addEventListener("input", () => (pause(), go(slider.valueAsNumber)));
  const steps = [-1, 1].map((by) => button(by < 0 ? "Back" : "Next", () => (pause(), go(by > 0 && slider.valueAsNumber === last ? 0 : slider.valueAsNumber + by))));
  go(last);
  return [play, ...steps, slider];
}

/** @param {string} label @param {string[]} names @param {string | undefined} first */
function choice(label, names, first) {
  const select = Object.assign(html("select", "", ...names.map((name) => new Option(name, name))), { ariaLabel: label });
  select.value = first ?? names[0];
  return select;
}

/** @param {Element} holder */
function setUpRace(holder) {
  const game = holder.closest("section")?.id;
  const searches = DATA.entrants.flatMap(({ name, cases, searches }) => Object.entries(searches ?? {}).map(([index, [steps, code]]) => ({ name, result: cases[Number(index)], steps, code, maze: DATA.mazes[cases[Number(index)][0]] })));
  const own = searches.filter(({ maze, result }) => maze.game === game && maze.scenes[result[5]]);
  if (!own.length) return;
  const [names, mazes] = [[...new Set(own.map(({ name }) => name))], [...new Set(own.map(({ maze }) => maze))]];
  const fitness = (/** @type {Maze} */ maze) => Math.abs(Math.log(maze.size.reduce((a, b) => a * b) / 600));
  const maze = choice("Maze", mazes.map(({ name }) => name), mazes.toSorted((a, b) => fitness(a) - fitness(b))[0].name);
  const sides = [["dijkstra", names[0]], ["a-star", names.at(-1)]].map(([usual, other], side) => choice(side ? "Right strategy" : "Left strategy", names, names.find((name) => name === usual) ?? other));
  const [stage, controls] = [html("div", "lanes"), html("div", "controls")];
  const start = () => {
    const chosen = sides.map((side) => own.find((one) => one.name === side.value && one.maze.name === maze.value));
    const lanes = chosen.map((one) => one && new Lane({ ...one, firsts: firstsOf(one.code) }));
    stage.replaceChildren(...lanes.map((lane) => lane?.element ?? html("p", "", "It explored nothing here.")));
    controls.replaceChildren(...raceControls(lanes.flatMap((lane) => lane ?? [])));
  };
  holder.replaceChildren(html("div", "controls", html("label", "", "Maze ", maze), button("Full screen", () => (document.fullscreenElement ? document.exitFullscreen() : holder.requestFullscreen()))), html("div", "lanes", ...sides), stage, controls);
  [maze, ...sides].forEach((select) => select.addEventListener("change", start));
  start();
}

document.querySelectorAll(".race").forEach(setUpRace);
