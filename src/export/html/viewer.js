// @ts-check
// Draws one result: the maze, the paths, the replay and the program's output.
// Students' text only ever becomes text nodes.
"use strict";

/** @typedef {{code: string, focus: number, first_step?: number, is_fault?: boolean, is_on_arrival?: boolean, is_cut?: boolean}} Trace */
/** @typedef {{rows?: string[], map?: string, walls: string, costly: string, teleports: string, start: number[], targets: number[][]}} Tiles */
/** @typedef {{is_whole: boolean, corner: number[], rows?: string[], blocks?: number[][], tiles?: Tiles, optimal: ?Trace}} Scene */
/** @typedef {{name: string, game: string, about: string, size: number[], two_way: boolean, scenes: Record<string, Scene>}} Maze */
/** @typedef {[number, string, number, number, string, string, ?number, number, number, number]} Case */
/** @typedef {{name: string, sections: [string, string[]][], build: string, cases: Case[], roles?: Record<string, string>, searches?: Record<string, [number, string]>}} Entrant */
/** @typedef {{row: number, column: number, times: number}} Stop */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** A maze on the plane: what lies under the paths and over them, the numbers along its top and its
 * left, how a move is drawn, where each stop is, what the legend says, and how wide a place is.
 * @typedef {{box: Box, under: Element[], over: Element[], axes: Element[][], link: (from: Point, to: Point) => string, at: (stop: Stop) => ?Point, name: (stop: Stop) => string, keys: string[][], remark: string, patch: number}} Layout */

/** @type {{mazes: Maze[], entrants: Entrant[], texts: string[], paths: Trace[], maps: Record<string, string[]>}} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** One for each kind of scene. @type {Record<string, (scene: Scene, maze: Maze) => Layout>} */
const LAYOUTS = {};
const CELL = 44;
/** A larger maze is shown a part at a time. A phone gets a smaller part, so that it can be read. */
const VIEW = innerWidth < 600 ? { width: 8 * CELL, height: 10 * CELL } : { width: 22 * CELL, height: 16 * CELL };

/** @template {keyof HTMLElementTagNameMap} K @param {K} tag @param {string} className @param {(Node | string)[]} children */
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} [text] */
function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.textContent = text;
  return element;
}

/** @param {string} className @param {string} d */
const shape = (className, d) => svg("path", { class: className, d });
/** @param {string} className @param {Point} at @param {string | number} text */
const caption = (className, at, text) => svg("text", { class: className, ...at }, String(text));
/** @param {string} className @param {Point} at @param {number} r */
const circle = (className, at, r) => svg("circle", { class: className, cx: at.x, cy: at.y, r });

/** @param {string} text @param {() => void} action */
function button(text, action) {
  const element = html("button", "", text);
  element.addEventListener("click", action);
  return element;
}

/** Undoes the run-length code of maze/draw/trace.rs. @param {?Trace} trace @returns {Stop[]} */
function stopsOf(trace) {
  /** @type {Record<string, number[]>} */
  const ways = { R: [0, 1], D: [1, 0], L: [0, -1], U: [-1, 0], Q: [-1, -1], E: [-1, 1], Z: [1, -1], C: [1, 1], "+": [1, 0] };
  /** @type {Stop[]} */
  const stops = [];
  for (const word of trace?.code ? trace.code.split(" ") : []) {
    const [way, count, [row, column = 0]] = [ways[word[0]], Number(word.slice(1)), word.split(",").map(Number)];
    if (word[0] === "*") stops[stops.length - 1].times = count;
    else if (!way) stops.push({ row, column, times: 1 });
    for (let step = 0; way && step < count; step++) {
      const last = stops[stops.length - 1];
      stops.push({ row: last.row + way[0], column: last.column + way[1], times: 1 });
    }
  }
  return stops;
}

/** The two strokes of an arrow's head, `back` short of `to`. @param {Point} from @param {Point} to @param {number} back */
function arrowHead(from, to, back) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  /** @param {number} turn @param {number} far */
  const point = (turn, far) => `${to.x - back * Math.cos(angle) - far * Math.cos(angle + turn)} ${to.y - back * Math.sin(angle) - far * Math.sin(angle + turn)}`;
  return `M${point(0.5, 8)}L${point(0, 0)}L${point(-0.5, 8)}`;
}

/** The point that a jump bends towards, so that it is not mistaken for a walk. @param {Point} from @param {Point} to */
function bend(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const lift = 26 / (Math.hypot(dx, dy) || 1);
  return { x: (from.x + to.x) / 2 + dy * lift, y: (from.y + to.y) / 2 - dx * lift };
}

/** @param {Point} to @param {?Point} via */
const segment = (to, via) => (via ? `Q${via.x} ${via.y} ${to.x} ${to.y}` : `L${to.x} ${to.y}`);

/** @param {Layout} layout @param {Stop[]} stops */
function route(layout, stops) {
  return stops.map((stop, index) => {
    const [before, to] = [stops[index - 1], layout.at(stop)];
    const from = before && layout.at(before);
    if (!to || !from) return to ? `M${to.x} ${to.y}` : "";
    return layout.link(from, to);
  }).join("");
}

/** The part of `box` around a point. @param {Box} box @param {?Point} centre @returns {Box} */
function viewAround(box, centre) {
  const [width, height] = [Math.min(box.width, VIEW.width), Math.min(box.height, VIEW.height)];
  /** @param {number} middle @param {number} size @param {number} first @param {number} extent */
  const start = (middle, size, first, extent) => Math.max(first, Math.min(first + extent - size, middle - size / 2));
  return { left: start(centre?.x ?? 0, width, box.left, box.width), top: start(centre?.y ?? 0, height, box.top, box.height), width, height };
}

/** A maze with a path on it, which can be shown up to any of its stops. */
class Picture {
  /** @param {Maze} maze @param {Scene} scene @param {?Trace} trace @param {boolean} isOptimal */
  constructor(maze, scene, trace, isOptimal) {
    this.layout = LAYOUTS[scene.blocks ? "blocks" : scene.tiles ? "tiles" : "rows"](scene, maze);
    this.stops = stopsOf(trace);
    this.firstStep = trace?.first_step ?? 0;
    this.fault = trace?.is_fault ? trace.focus : Infinity;
    /** The last stop that is reached by legal steps. */
    this.legal = trace?.is_on_arrival ? this.fault : this.fault - 1;
    this.isCut = trace?.is_cut ?? false;
    this.showsAll = false;
    this.centre = this.stops.slice(0, (trace?.focus ?? 0) + 1).map(this.layout.at).findLast(Boolean) ?? stopsOf(scene.optimal).map(this.layout.at)[0] ?? null;
    this.drawn = svg("g", {});
    this.element = svg("svg", { class: "picture", role: "img", "aria-label": `${maze.name}, with the path drawn on it` });
    this.element.append(...this.layout.under, shape("best", isOptimal && trace ? this.route(0, Infinity) : route(this.layout, stopsOf(scene.optimal))), this.drawn);
    this.layout.over.forEach((part) => this.element.append(part));
    this.axes = this.layout.axes.map((numbers) => {
      const axis = this.element.appendChild(svg("g", {}));
      axis.append(...numbers);
      return axis;
    });
    const [first, last] = this.stretchInSight(scene.is_whole, trace?.focus ?? 0);
    this.first = first;
    this.last = last;
    this.show(this.stops.length - 1, false);
  }

  /** @param {Stop} stop */
  isInSight(stop) {
    const [at, { left, top, width, height }] = [this.layout.at(stop), this.layout.box];
    return at !== null && Math.min(at.x - left, at.y - top, left + width - at.x, top + height - at.y) >= CELL / 2;
  }

  /** The first and the last stop of a replay, which keeps to the part of the maze that is stored.
   * @param {boolean} isWhole @param {number} focus */
  stretchInSight(isWhole, focus) {
    if (isWhole) return [0, this.stops.length - 1];
    let [first, last] = [focus, focus];
    while (first > 0 && this.isInSight(this.stops[first - 1])) first--;
    while (last < this.stops.length - 1 && this.isInSight(this.stops[last + 1])) last++;
    return [first, last];
  }

  /** @param {number} first @param {number} last */
  route(first, last) {
    return route(this.layout, this.stops.slice(Math.max(0, first), last + 1));
  }

  /** @param {number} index @param {boolean} isReplay */
  show(index, isReplay) {
    const [here, faultAt] = [index, Math.min(this.fault, index)].map((at) => this.stops[at] && this.layout.at(this.stops[at]));
    this.drawn.replaceChildren(shape("walked", this.route(0, Math.min(index, this.legal))));
    if (index >= this.fault) this.drawn.append(shape("beyond", this.route(this.fault, index)), shape("fault", this.legal < this.fault ? this.route(this.legal, this.fault) : ""));
    const ringAt = index >= this.fault && (faultAt ?? this.centre);
    if (ringAt) this.drawn.append(circle("ring", ringAt, 20), caption("label", { x: ringAt.x + 20, y: ringAt.y - 20 }, "✗"));
    if (isReplay && here) this.drawn.append(circle("runner", (this.centre = here), 19));
    this.frame();
  }

  frame() {
    const view = this.showsAll ? this.layout.box : viewAround(this.layout.box, this.centre);
    this.element.setAttribute("viewBox", `${view.left} ${view.top} ${view.width} ${view.height}`);
    this.axes[0].setAttribute("transform", `translate(0 ${view.top - this.layout.box.top})`);
    this.axes[1].setAttribute("transform", `translate(${view.left - this.layout.box.left} 0)`);
    this.element.classList.toggle("far", view.width > 2 * VIEW.width || view.height > 2 * VIEW.height);
    this.element.style.maxWidth = `${view.width * 1.7}px`;
  }

  /** @param {number} index */
  describe(index) {
    const [stop, step] = [this.stops[index], this.stops.slice(0, index).reduce((sum, before) => sum + before.times, this.firstStep)];
    const fault = this.legal < this.fault ? ": the first illegal step" : ": the step is legal, and the path goes wrong here";
    const remark = index === this.fault ? fault : index > this.fault ? ", after the fault" : "";
    const outside = this.layout.at(stop) ? "" : " (outside the picture)";
    return `Step ${step}: ${this.layout.name(stop)}${stop.times > 1 ? `, written ${stop.times} times` : ""}${remark}${outside}`;
  }
}

/** @param {Picture} picture */
function replayControls(picture) {
  const [{ first, last }, status] = [picture, html("output", "", "Press Play, or drag the slider, to replay the path.")];
  const slider = Object.assign(html("input", ""), { type: "range", min: String(first), max: String(last), value: String(last), ariaLabel: "Step of the path" });
  let timer = 0;
  /** @param {number} index */
  const go = (index) => {
    slider.value = String(index);
    picture.show(slider.valueAsNumber, true);
    status.textContent = picture.describe(slider.valueAsNumber);
  };
  const pause = () => ((timer = (clearInterval(timer), 0)), (play.textContent = "Play"));
  const advance = () => (go(slider.valueAsNumber + 1), (slider.valueAsNumber === last || slider.valueAsNumber === picture.fault || !slider.checkVisibility()) && pause());
  const play = button("Play", () => {
    if (timer) return pause();
    go(slider.valueAsNumber === last ? first : slider.valueAsNumber);
    [timer, play.textContent] = [setInterval(advance, Math.max(40, Math.min(450, 9000 / (last - first + 1)))), "Pause"];
  });
  slider.addEventListener("input", () => (pause(), go(slider.valueAsNumber)));
  const steps = [-1, 1].map((by) => button(by < 0 ? "Back" : "Next", () => (pause(), go(by > 0 && slider.valueAsNumber === last ? first : slider.valueAsNumber + by))));
  return [play, ...steps, slider, status];
}

/** @param {Picture} picture */
function zoomButton(picture) {
  const toggle = button("Zoom out", () => {
    picture.showsAll = !picture.showsAll;
    toggle.textContent = picture.showsAll ? "Zoom in" : "Zoom out";
    picture.frame();
  });
  return picture.layout.box.width > VIEW.width || picture.layout.box.height > VIEW.height ? [toggle] : [];
}

/** A click or a tap zooms in on that spot. @param {Picture} picture @param {HTMLElement} toggle */
function zoomByTap(picture, toggle) {
  picture.element.style.cursor = "zoom-in";
  picture.element.addEventListener("click", (event) => {
    const toPlane = /** @type {SVGSVGElement} */ (picture.element).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlane);
    picture.centre = { x, y };
    if (picture.showsAll) toggle.click();
    else picture.frame();
  });
}

/** @param {Picture} picture @param {Scene} scene */
function legend(picture, scene) {
  const line = "M6 8H26";
  const paths = [picture.stops.length && ["walked", line, "the path"], scene.optimal && ["best", line, "a shortest path"], picture.legal < picture.fault && ["fault", line, "illegal step"]];
  const keys = [...paths, ...picture.layout.keys].flatMap((key) => {
    if (!key) return [];
    const sample = svg("svg", { viewBox: "0 0 32 16", "aria-hidden": "true" });
    sample.append(shape(key[0], key[1]));
    return html("span", "", sample, key[2]);
  });
  const cut = picture.isCut ? "The path is cut: only this stretch of it was kept." : "";
  const remarks = [picture.layout.remark, scene.is_whole ? "" : "Only the part that matters is shown, and the replay keeps to it.", cut];
  return html("figcaption", "legend", ...keys, html("small", "", remarks.join(" ")));
}

/** @param {Case} result */
function figureOf(result) {
  const [maze, trace] = [DATA.mazes[result[0]], result[6] === null ? null : DATA.paths[result[6]]];
  const scene = maze.scenes[result[5]];
  if (!scene) return html("p", "", "This picture is left out of the report. `mazejudge explain` draws it if it was stored.");
  const picture = new Picture(maze, scene, trace, result[1] === "optimal");
  const zoom = zoomButton(picture);
  zoom.forEach((toggle) => zoomByTap(picture, toggle));
  const controls = html("div", "controls", ...zoom, ...(picture.stops.length ? replayControls(picture) : []));
  return html("figure", "", picture.element, legend(picture, scene), controls);
}

/** @param {string} verdict */
const toneOf = (verdict) => ({ optimal: "ok", longer: "so", missing: "na", "judge-error": "na" })[verdict] ?? "no";
/** @param {string} title @param {string} text */
const quotation = (title, text) => (text.trim() ? [html("h3", "", title), Object.assign(html("pre", "", text), { tabIndex: 0 })] : []);

/** The picture, and beside it the verdict and what the program printed. @param {Case} result @param {Node[]} more */
function caseView(result, more) {
  const [maze, verdict, message, notes, cost, , , output, answer, errors] = result;
  const side = html("aside", "", html("p", `verdict ${toneOf(verdict)}`, html("b", "", verdict), `: ${DATA.texts[message]}`));
  side.append(...DATA.texts[notes].split("\n").filter(Boolean).map((note) => html("p", "", `Note: ${note}`)));
  side.append(html("p", "", html("small", "", [DATA.mazes[maze].about, cost].filter(Boolean).join("; "))));
  side.append(...quotation("Output", DATA.texts[output]), ...quotation("Answer file", DATA.texts[answer]), ...quotation("Errors", DATA.texts[errors]), ...more);
  return html("div", "case", figureOf(result), side);
}
