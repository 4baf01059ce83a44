// @ts-check
// Shows one result: the picture with its replay, the verdict and the program's output.

/** A result as data.rs packs it.
 * @typedef {[number, string, number, number, string, string, ?number, number, number, number]
 * } Case */
/** @typedef {{maze: Maze, scene?: Scene, trace: ?Trace, verdict: string, message: string,
 *   notes: string[], cost?: string, output?: string, answer?: string, errors?: string}} Result */
/** @typedef {{name: string, game: string, has_counterexample?: boolean, build: string,
 *   sections: [string, string[]][], cases: Case[], roles?: Record<string, string>,
 *   searches?: Record<string, [number, string]>}} Entrant */

/** @type {{mazes: Maze[], entrants: Entrant[], texts: string[], paths: Trace[],
 *   maps: Record<string, string[]>}} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** As `tone` in mod.rs has them. @type {Record<string, string>} */
const TONES = { optimal: "ok", legal: "ok", longer: "so", missing: "na", "judge-error": "na" };

/** @param {string} verdict */
const toneOf = (verdict) => TONES[verdict] ?? "no";

/** @param {Case} packed @returns {Result} */
function resultOf([maze, verdict, message, notes, cost, scene, path, output, answer, errors]) {
  return {
    maze: DATA.mazes[maze],
    scene: DATA.mazes[maze].scenes[scene],
    trace: path === null ? null : DATA.paths[path],
    verdict,
    message: DATA.texts[message],
    notes: DATA.texts[notes].split("\n").filter(Boolean),
    cost,
    output: DATA.texts[output],
    answer: DATA.texts[answer],
    errors: DATA.texts[errors],
  };
}

/** The replay keeps to the part of the maze that is stored.
 * @param {Picture} picture @param {Scene} scene @param {Trace} trace */
function replayControls(picture, scene, trace) {
  const whole = { first: 0, last: picture.stops.length - 1 };
  const { first, last } = scene.is_whole ? whole : picture.stretchInSight(trace.focus);
  const status = html("output", "", "Press Play, or drag the slider, to replay the path.");
  const player = new Player(first, last, (index) => {
    picture.show(index, true);
    status.textContent = picture.describe(index);
  });
  player.halt = picture.fault;
  return [...player.controls, status];
}

/** A click or a tap on the picture zooms in on that spot. @param {Picture} picture */
function zoomControls(picture) {
  if (picture.box.width <= VIEW.width && picture.box.height <= VIEW.height) return [];
  /** @param {boolean} showsAll */
  const zoom = (showsAll) => {
    picture.showsAll = showsAll;
    toggle.textContent = showsAll ? "Zoom in" : "Zoom out";
    picture.frame();
  };
  const toggle = button("Zoom out", () => zoom(!picture.showsAll));
  picture.element.style.cursor = "zoom-in";
  picture.element.addEventListener("click", (event) => {
    const toPlane = /** @type {SVGSVGElement} */ (picture.element).getScreenCTM()?.inverse();
    picture.centre = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlane);
    zoom(false);
  });
  return [toggle];
}

/** @param {string[][]} keys @param {string[]} remarks */
function legend(keys, remarks) {
  const samples = keys.map(([className, line, meaning]) => {
    const sample = svg("svg", { viewBox: "0 0 32 16", "aria-hidden": "true" });
    sample.append(shape(className, line));
    return html("span", "", sample, meaning);
  });
  return html("figcaption", "legend", ...samples, html("small", "", remarks.join(" ")));
}

/** @param {Result} result */
function figureOf({ maze, scene, trace, verdict }) {
  const absent = "This picture is left out. `mazejudge explain` draws it if it was stored.";
  if (!scene) return html("p", "", ...prose(absent));
  const picture = new Picture(maze, scene, trace, verdict === "optimal");
  const keys = [];
  if (trace) keys.push(["walked", "M6 8H26", "the path"]);
  if (scene.optimal) keys.push(["best", "M6 8H26", "a shortest path"]);
  if (picture.legal < picture.fault) keys.push(["fault", "M6 8H26", "illegal step"]);
  const remarks = [picture.layout.remark];
  if (!scene.is_whole) remarks.push("Only the part that matters is shown and replayed.");
  if (trace?.is_cut) remarks.push("The path is cut: only this stretch of it was kept.");
  const controls = html("div", "controls", ...zoomControls(picture));
  if (trace && picture.stops.length) controls.append(...replayControls(picture, scene, trace));
  const meanings = legend([...keys, ...picture.layout.keys], remarks);
  return html("figure", "", picture.element, meanings, controls);
}

/** Carets and drawn mazes must keep their columns, so only a text with a very long line wraps.
 * @param {string} title */
function quotation(title, text = "") {
  const quoted = html("pre", /.{200}/.test(text) ? "wraps" : "", text);
  quoted.tabIndex = 0;
  return text.trim() ? [html("h4", "", title), quoted] : [];
}

/** The verdict, the picture, and what the program printed. @param {Result} result */
function resultView(result) {
  const { maze, verdict, message, notes, cost } = result;
  const words = [html("b", "", verdict), ": ", ...prose(message)];
  const side = html("aside", "", ...notes.map((note) => html("p", "", "Note: ", ...prose(note))));
  side.append(
    html("p", "", html("small", "", ...prose(cost ? `${maze.about}; ${cost}` : maze.about))),
    ...quotation("Output", result.output),
    ...quotation("Answer file", result.answer),
    ...quotation("Errors", result.errors),
  );
  const headline = html("p", `verdict ${toneOf(verdict)}`, ...words);
  return html("div", "case", headline, figureOf(result), side);
}
