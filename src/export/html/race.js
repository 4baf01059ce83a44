// @ts-check
// Replays two strategies' searches of one maze, side by side.

/** What one strategy did on one maze.
 * @typedef {{name: string, result: Result, steps: number, code: string}} Search */

const RACE_KEYS = [
  ["explored square", "M16 8h0", "explored"],
  ["explored latest square", "M16 8h0", "explored last"],
  ["walked", "M6 8H26", "the path that it found"],
];

/** Each place with the step that first looked at it, from the code of strategy/exploration.rs.
 * @param {string} code */
function firstsOf(code) {
  const firsts = [];
  let step = 0;
  for (const word of code.split(" ")) {
    if (word[0] === "+") step += Number(word);
    else firsts.push({ place: Number(word), step: ++step });
  }
  return firsts;
}

/** One side of a race. */
class Lane {
  /** @param {Search} search */
  constructor(search) {
    const { maze, scene, trace } = search.result;
    const columns = maze.size[1] ?? 1;
    const isOfCells = maze.size.length > 1;
    this.search = search;
    this.firsts = firstsOf(search.code);
    const bare = /** @type {Scene} */ ({ ...scene, optimal: null });
    this.picture = new Picture(maze, bare, trace, false);
    this.picture.showsAll = true;
    this.picture.frame();
    const { layout } = this.picture;
    this.marks = this.firsts.map(({ place }) => {
      const at = layout.at({ row: Math.floor(place / columns), column: place % columns, times: 1 });
      return at ? `M${at.x} ${at.y}h0` : "";
    });
    this.layers = ["explored", "explored latest"].map((kind) =>
      svg("path", { class: isOfCells ? `${kind} square` : kind, "stroke-width": layout.patch }),
    );
    if (isOfCells) this.picture.drawn.before(...this.layers);
    else this.picture.element.append(...this.layers);
    this.status = html("output", "");
    this.element = html("figure", "", this.picture.element, this.status);
  }

  /** @param {number} step */
  show(step) {
    const { steps, result } = this.search;
    const count = this.firsts.findLastIndex((first) => first.step <= step) + 1;
    const isOver = step >= steps;
    const latest = Math.max(0, count - 1 - Math.floor(this.firsts.length / 60));
    this.layers[0].setAttribute("d", this.marks.slice(0, count).join(""));
    this.layers[1].setAttribute("d", isOver ? "" : this.marks.slice(latest, count).join(""));
    this.picture.drawn.toggleAttribute("hidden", !isOver);
    const taken = Math.min(step, steps).toLocaleString("en");
    const outcome = isOver
      ? html("span", `verdict ${toneOf(result.verdict)}`, result.message)
      : html("span", "verdict", "searching");
    const progress = html("b", "", `${count.toLocaleString("en")} explored in ${taken} steps`);
    this.status.replaceChildren(progress, outcome);
  }
}

/** It stops only at the steps where either search finds something new or ends.
 * @param {Lane[]} lanes */
function raceControls(lanes) {
  const ends = lanes.map((lane) => lane.search.steps);
  const finds = lanes.flatMap((lane) => lane.firsts.map(({ step }) => step));
  const moments = [...new Set([0, ...ends, ...finds])].sort((a, b) => a - b);
  const player = new Player(0, moments.length - 1, (index) => {
    for (const lane of lanes) lane.show(moments[index]);
  });
  player.go(player.last);
  return player.controls;
}

/** @param {string | undefined} game @returns {Search[]} */
function searchesOf(game) {
  const searches = [];
  for (const entrant of DATA.entrants.filter((one) => one.game === game)) {
    for (const [index, [steps, code]] of Object.entries(entrant.searches ?? {})) {
      const result = resultOf(entrant.cases[Number(index)]);
      if (result.scene) searches.push({ name: entrant.name, result, steps, code });
    }
  }
  return searches;
}

/** A pair with something to see, on a maze of a good size to watch: Dijkstra and A* if one is
 * clearly ahead, or else the slowest and the quickest to a shortest path.
 * @param {Search[]} searches */
function openingPair(searches) {
  /** @param {Search} search */
  const misfit = ({ result }) => Math.abs(Math.log(result.maze.size.reduce((a, b) => a * b) / 600));
  const { maze } = searches.toSorted((a, b) => misfit(a) - misfit(b))[0].result;
  const here = searches.filter(({ result }) => result.maze === maze);
  here.sort((a, b) => b.steps - a.steps);
  const usual = here.filter(({ name }) => name === "dijkstra" || name === "a-star");
  const exact = here.filter(({ result }) => result.verdict === "optimal");
  const isUneven = (/** @type {Search[]} */ some) =>
    some.length > 1 && some[0].steps > 1.25 * some[some.length - 1].steps;
  const chosen = [usual, exact].find(isUneven) ?? here;
  return [chosen[0], chosen[chosen.length - 1]];
}

/** @param {string} label @param {string[]} names @param {string} first */
function choice(label, names, first) {
  const select = html("select", "", ...[...new Set(names)].map((name) => new Option(name, name)));
  return Object.assign(select, { ariaLabel: label, value: first });
}

/** @param {HTMLElement} holder */
function setUpRace(holder) {
  const searches = searchesOf(holder.closest("section")?.id);
  if (!searches.length) return;
  const [left, right] = openingPair(searches);
  const names = searches.map(({ name }) => name);
  const mazes = searches.map(({ result }) => result.maze.name);
  const maze = choice("Maze", mazes, left.result.maze.name);
  const sides = [choice("Left", names, left.name), choice("Right", names, right.name)];
  const stage = html("div", "lanes");
  const controls = html("div", "controls");
  const start = () => {
    const here = searches.filter(({ result }) => result.maze.name === maze.value);
    const chosen = sides.map((side) => here.find(({ name }) => name === side.value));
    const lanes = chosen.map((search) => search && new Lane(search));
    stage.replaceChildren(...lanes.map((lane) => lane?.element ?? "It explored nothing here."));
    controls.replaceChildren(...raceControls(lanes.flatMap((lane) => lane ?? [])));
  };
  const enlarge = button("Full screen", () =>
    document.fullscreenElement ? document.exitFullscreen() : holder.requestFullscreen(),
  );
  holder.append(html("div", "controls", html("label", "", "Maze ", maze), enlarge));
  holder.append(html("div", "lanes", ...sides), stage, legend(RACE_KEYS, []), controls);
  holder.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && start());
  start();
}

all(".race").forEach(setUpRace);
