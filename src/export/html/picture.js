// @ts-check
// Draws a maze with a path on it.

/** @typedef {{code: string, focus: number, first_step?: number, is_fault?: boolean,
 *   is_on_arrival?: boolean, is_cut?: boolean}} Trace */
/** @typedef {{rows?: string[], map?: string, walls: string, costly: string, teleports: string,
 *   start: number[], targets: number[][]}} Tiles */
/** @typedef {{is_whole: boolean, corner: number[], rows?: string[], blocks?: number[][],
 *   tiles?: Tiles, optimal: ?Trace}} Scene */
/** @typedef {{name: string, game: string, about: string, size: number[], two_way: boolean,
 *   scenes: Record<string, Scene>}} Maze */
/** @typedef {{row: number, column: number, times: number}} Stop */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** A maze on the plane.
 * @typedef {object} Layout
 * @property {Box} box
 * @property {Element[]} under What lies under the paths.
 * @property {Element[]} over
 * @property {Element[][]} axes The numbers along its top and its left.
 * @property {(from: Point, to: Point) => string} link How a move is drawn.
 * @property {(stop: Stop) => ?Point} at
 * @property {(stop: Stop) => string} name
 * @property {string[][]} keys For the legend: a class, a shape and its meaning.
 * @property {string} remark
 * @property {number} patch How wide a place is. */

/** One for each kind of scene. @type {Record<string, (scene: Scene, maze: Maze) => Layout>} */
const LAYOUTS = {};
const CELL = 44;
/** The breadth of the strip that an axis's numbers stand on. */
const AXIS = 30;
/** A larger maze is shown a part at a time. A phone gets a smaller part, so that it can be read. */
const VIEW =
  innerWidth < 600
    ? { width: 8 * CELL, height: 10 * CELL }
    : { width: 22 * CELL, height: 16 * CELL };
/** The letters of a trace, each with its rows down and columns right.
 * @type {Record<string, number[]>} */
const WAYS = {
  ...{ R: [0, 1], D: [1, 0], L: [0, -1], U: [-1, 0], "+": [1, 0] },
  ...{ Q: [-1, -1], E: [-1, 1], Z: [1, -1], C: [1, 1] },
};

/** Undoes the run-length code of maze/draw/trace.rs. @param {?Trace} trace */
function stopsOf(trace) {
  /** @type {Stop[]} */
  const stops = [];
  for (const word of trace?.code ? trace.code.split(" ") : []) {
    const way = WAYS[word[0]];
    const count = Number(word.slice(1));
    const [row, column = 0] = word.split(",").map(Number);
    if (word[0] === "*") stops[stops.length - 1].times = count;
    else if (!way) stops.push({ row, column, times: 1 });
    for (let step = 0; way && step < count; step++) {
      const last = stops[stops.length - 1];
      stops.push({ row: last.row + way[0], column: last.column + way[1], times: 1 });
    }
  }
  return stops;
}

/** The two strokes of an arrow's head, `back` short of `to`.
 * @param {Point} from @param {Point} to @param {number} back */
function arrowHead(from, to, back) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const tip = { x: to.x - back * Math.cos(angle), y: to.y - back * Math.sin(angle) };
  /** @param {number} turn */
  const barb = (turn) =>
    `${tip.x - 8 * Math.cos(angle + turn)} ${tip.y - 8 * Math.sin(angle + turn)}`;
  return `M${barb(0.5)}L${tip.x} ${tip.y}L${barb(-0.5)}`;
}

/** The point that a jump bends towards, so that it is not mistaken for a walk.
 * @param {Point} from @param {Point} to */
function bend(from, to) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const lift = 26 / (Math.hypot(dx, dy) || 1);
  return { x: (from.x + to.x) / 2 + dy * lift, y: (from.y + to.y) / 2 - dx * lift };
}

/** @param {Point} to @param {?Point} via */
const segment = (to, via) => (via ? `Q${via.x} ${via.y} ${to.x} ${to.y}` : `L${to.x} ${to.y}`);

/** @param {Layout} layout @param {Stop[]} stops */
function route(layout, stops) {
  let line = "";
  let from = null;
  for (const to of stops.map(layout.at)) {
    if (to) line += from ? layout.link(from, to) : `M${to.x} ${to.y}`;
    from = to;
  }
  return line;
}

/** The part of `box` around a point. @param {Box} box @param {?Point} centre @returns {Box} */
function viewAround(box, centre) {
  const width = Math.min(box.width, VIEW.width);
  const height = Math.min(box.height, VIEW.height);
  const left = Math.min(box.left + box.width - width, (centre?.x ?? 0) - width / 2);
  const top = Math.min(box.top + box.height - height, (centre?.y ?? 0) - height / 2);
  return { left: Math.max(box.left, left), top: Math.max(box.top, top), width, height };
}

/** The layout's box, with room between the axes and the maze for a step off its edge.
 * @param {Layout} layout @param {Stop[]} stops @returns {Box} */
function roomFor({ box, at, axes }, stops) {
  const points = stops.flatMap((stop) => at(stop) ?? []);
  const left = axes[1].length && points.some(({ x }) => x < box.left + AXIS) ? CELL : 0;
  const top = points.some(({ y }) => y < box.top + AXIS) ? CELL : 0;
  const corner = { left: box.left - left, top: box.top - top };
  return { ...corner, width: box.width + left, height: box.height + top };
}

/** The numbers of each axis, on a strip that hides whatever slides under them.
 * @param {Layout} layout */
function axesOf({ box, axes }) {
  const strips = [
    { x: box.left - CELL, y: box.top, width: box.width + CELL, height: AXIS },
    { x: box.left, y: box.top - CELL, width: AXIS, height: box.height + CELL },
  ];
  return axes.map((numbers, index) => {
    const axis = svg("g", {});
    if (numbers.length) axis.append(svg("rect", { class: "strip", ...strips[index] }), ...numbers);
    return axis;
  });
}

/** A maze with a path on it, which can be shown up to any of its stops. */
class Picture {
  /** @param {Maze} maze @param {Scene} scene @param {?Trace} trace @param {boolean} isOptimal */
  constructor(maze, scene, trace, isOptimal) {
    const kind = Object.keys(LAYOUTS).find((name) => name in scene) ?? "rows";
    const focus = trace?.focus ?? 0;
    const best = stopsOf(isOptimal && trace ? trace : scene.optimal);
    this.layout = LAYOUTS[kind](scene, maze);
    this.stops = stopsOf(trace);
    this.box = roomFor(this.layout, this.stops);
    this.firstStep = trace?.first_step ?? 0;
    this.fault = trace?.is_fault ? focus : Infinity;
    /** The last stop that is reached by legal steps. */
    this.legal = trace?.is_on_arrival ? this.fault : this.fault - 1;
    this.showsAll = false;
    const soFar = [...best.slice(0, 1), ...this.stops.slice(0, focus + 1)];
    this.centre = soFar.map(this.layout.at).findLast(Boolean) ?? null;
    this.drawn = svg("g", {});
    this.axes = axesOf(this.layout);
    const label = `${maze.name}, with the path drawn on it`;
    this.element = svg("svg", { class: "picture", role: "img", "aria-label": label });
    this.element.append(...this.layout.under, shape("best", route(this.layout, best)), this.drawn);
    // A large maze has more of these than a call can take at once.
    for (const part of this.layout.over) this.element.append(part);
    this.element.append(...this.axes);
    this.show(this.stops.length - 1, false);
  }

  /** @param {Stop} stop */
  isInSight(stop) {
    const at = this.layout.at(stop);
    const { left, top, width, height } = this.layout.box;
    if (!at) return false;
    return Math.min(at.x - left, at.y - top, left + width - at.x, top + height - at.y) >= CELL / 2;
  }

  /** The first and the last of the stops in sight around one. @param {number} focus */
  stretchInSight(focus) {
    let first = focus;
    let last = focus;
    while (first > 0 && this.isInSight(this.stops[first - 1])) first--;
    while (last < this.stops.length - 1 && this.isInSight(this.stops[last + 1])) last++;
    return { first, last };
  }

  /** @param {number} first @param {number} last */
  route(first, last) {
    return route(this.layout, this.stops.slice(Math.max(0, first), last + 1));
  }

  /** @param {number} index @param {boolean} isReplay */
  show(index, isReplay) {
    this.drawn.replaceChildren(shape("walked", this.route(0, Math.min(index, this.legal))));
    if (index >= this.fault) this.showFault(index);
    const here = isReplay && this.layout.at(this.stops[index]);
    if (here) {
      this.centre = here;
      this.drawn.append(circle("runner", here, 19));
    }
    this.frame();
  }

  /** The first bad step, and the path from there on. @param {number} last */
  showFault(last) {
    const step = this.legal < this.fault ? this.route(this.legal, this.fault) : "";
    this.drawn.append(shape("beyond", this.route(this.fault, last)), shape("fault", step));
    const at = this.layout.at(this.stops[this.fault]) ?? this.centre;
    if (!at) return;
    // Above the ring, the axis would cover it.
    const cross = caption("label", { x: at.x + 20, y: at.y + 20 }, "✗");
    this.drawn.append(circle("ring", at, 20), cross);
  }

  frame() {
    const view = this.showsAll ? this.box : viewAround(this.box, this.centre);
    const isFar = view.width > 2 * VIEW.width || view.height > 2 * VIEW.height;
    this.element.setAttribute("viewBox", `${view.left} ${view.top} ${view.width} ${view.height}`);
    this.axes[0].setAttribute("transform", `translate(0 ${view.top - this.layout.box.top})`);
    this.axes[1].setAttribute("transform", `translate(${view.left - this.layout.box.left} 0)`);
    this.element.classList.toggle("far", isFar);
    // The element keeps the view's shape, so that nothing shows beside the axes.
    const tallest = `${(64 * view.width) / view.height}vh`;
    this.element.style.maxWidth = `min(${view.width * 1.7}px, ${tallest})`;
  }

  /** @param {number} index */
  describe(index) {
    const stop = this.stops[index];
    const step = this.stops.slice(0, index).reduce((sum, { times }) => sum + times, this.firstStep);
    let text = `Step ${step}: ${this.layout.name(stop)}`;
    if (stop.times > 1) text += `, written ${stop.times} times`;
    if (index > this.fault) text += ", after the fault";
    else if (index > this.legal) text += ": the first illegal step";
    else if (index === this.fault) text += ": the step is legal, and the path goes wrong here";
    return this.layout.at(stop) ? text : `${text} (outside the picture)`;
  }
}
