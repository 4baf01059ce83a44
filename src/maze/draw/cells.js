// @ts-check
// Lays rows and columns out for viewer.js: a table of words, or tiles of one character each.

/** @typedef {Tiles & {locks?: string, edges?: string[]}} AllTiles */

const TILE = 30;
const KEY_SQUARE = "M9 1h14v14h-14z";

/** @param {number} row @param {number} column @param {number} size */
const centreOf = (row, column, size) => ({ x: (column + 0.5) * size, y: (row + 0.5) * size });

/** What both have in common. A move that is longer than `reach` is drawn as a bow.
 * @param {Scene} scene @param {string[][]} rows @param {number} size @param {number} reach */
function frameOf(scene, rows, size, reach) {
  const [top, left] = scene.corner;
  const height = rows.length;
  const width = rows[0].length;
  /** A stop outside the picture is drawn just beyond its edge.
   * @param {number} index @param {number} count */
  const near = (index, count) => Math.max(-0.9, Math.min(count - 0.1, index));
  /** @param {number} index */
  const middle = (index) => (index + 0.5) * size;
  return {
    box: { left: -36, top: -36, width: width * size + 72, height: height * size + 72 },
    axes: [
      rows[0].map((_, column) => caption("axis", { x: middle(column), y: -14 }, left + column)),
      rows.map((_, row) => caption("axis", { x: -18, y: middle(row) }, top + row)),
    ],
    link: (/** @type {Point} */ from, /** @type {Point} */ to) =>
      segment(to, Math.hypot(to.x - from.x, to.y - from.y) > reach ? bend(from, to) : null),
    at: (/** @type {Stop} */ stop) => {
      const row = stop.row - top;
      const column = stop.column - left;
      if (scene.is_whole) return centreOf(near(row, height), near(column, width), size);
      const isClose = row >= -6 && column >= -6 && row < height + 6 && column < width + 6;
      return isClose ? centreOf(row, column, size) : null;
    },
    name: (/** @type {Stop} */ stop) => `(${stop.row}, ${stop.column})`,
    remark: "",
    patch: size,
  };
}

/** The lines between the cells. A huge map has only those around it.
 * @param {string[][]} rows @param {number} size */
function ruling(rows, size) {
  const width = rows[0].length * size;
  const height = rows.length * size;
  const border = `M0 0H${width}V${height}H0z`;
  if (rows.length * rows[0].length > 10000) return border;
  const across = rows.map((_, row) => `M0 ${row * size}H${width}`);
  const down = rows[0].map((_, column) => `M${column * size} 0V${height}`);
  return border + across.join("") + down.join("");
}

/** Adds a cell's marks to the strokes of each kind, and returns its labels.
 * @param {string} text @param {Point} at @param {Record<string, string>} strokes */
function drawCell(text, at, strokes) {
  const half = CELL / 2;
  const square = `M${at.x - half} ${at.y - half}h${CELL}v${CELL}h-${CELL}z`;
  if (text === "S" || text === "T") return [circle("terminal", at, 14), caption("end", at, text)];
  if (text === "DE") {
    strokes.wall += square;
    strokes.cross += `M${at.x - 7} ${at.y - 7}l14 14m0 -14l-14 14`;
  }
  if (text === "N" || text === "DE") return [];
  /** @type {Record<string, string>} */
  const bars = {
    XR: `M${at.x + half - 3} ${at.y - 17}v34`,
    XL: `M${at.x - half + 3} ${at.y - 17}v34`,
    XD: `M${at.x - 17} ${at.y + half - 3}h34`,
    XU: `M${at.x - 17} ${at.y - half + 3}h34`,
  };
  const parts = text.split(",");
  for (const part of parts) strokes.block += bars[part] ?? "";
  const wait = parts.find((part) => part[0] === "W");
  const rungs = parts.filter((part) => "RLDU".includes(part[0]));
  const labels = [];
  if (rungs.length) labels.push(caption("label", { x: at.x, y: at.y - 12 }, rungs.join(",")));
  if (wait) labels.push(caption("label", { x: at.x, y: at.y + 12 }, wait));
  if (wait) strokes.wait += square;
  drawLadder(parts, at, strokes);
  return labels;
}

/** @param {string[]} parts @param {Point} at @param {Record<string, string>} strokes */
function drawLadder(parts, at, strokes) {
  /** @param {string} way */
  const length = (way) => {
    const part = parts.find((part) => part[0] === way);
    return part && !parts.includes(`X${way}`) ? Number(part.slice(1)) * CELL : 0;
  };
  const to = { x: at.x + length("R") - length("L"), y: at.y + length("D") - length("U") };
  const distance = Math.hypot(to.x - at.x, to.y - at.y);
  if (distance > 0 && distance < 200 * CELL) {
    strokes.ladder += `M${at.x} ${at.y}${segment(to, bend(at, to))}`;
    strokes.tip += arrowHead(bend(at, to), to, 0);
  }
}

LAYOUTS.rows = (scene) => {
  const rows = (scene.rows ?? []).map((row) => row.split("\t"));
  const lines = ruling(rows, CELL);
  /** @type {Record<string, string>} */
  const strokes = { wait: "", wall: "", lines, cross: "", block: "", ladder: "", tip: "" };
  const over = rows.flatMap((cells, row) =>
    cells.flatMap((text, column) => drawCell(text, centreOf(row, column, CELL), strokes)),
  );
  const keys = [
    ["wait", KEY_SQUARE, "wait"],
    ["wall", KEY_SQUARE, "dead end"],
    ["block", "M16 0V16", "no way out on this side"],
    ["ladder", "M6 8H26", "ladder"],
  ];
  const under = Object.entries(strokes).map(([kind, d]) => shape(kind, d));
  return { ...frameOf(scene, rows, CELL, CELL + 1), under, over, keys };
};

/** One rectangle for each run of these characters in a row.
 * @param {string[][]} rows @param {string} glyphs */
function tileRuns(rows, glyphs) {
  let runs = "";
  for (const [row, cells] of rows.entries()) {
    for (let column = 0; column < cells.length; column++) {
      const left = column * TILE;
      while (column < cells.length && glyphs.includes(cells[column])) column++;
      if (column * TILE > left) runs += `M${left} ${row * TILE}H${column * TILE}v${TILE}H${left}z`;
    }
  }
  return runs;
}

/** The ends, and on all but a huge map the costs, the teleports, the keys and the doors.
 * @param {string[][]} rows @param {AllTiles} tiles @param {number[]} corner */
function tileLabels(rows, tiles, [top, left]) {
  const named = tiles.costly + tiles.teleports + (tiles.locks ?? "");
  const labels = [];
  for (const [row, cells] of rows.length * rows[0].length <= 10000 ? rows.entries() : []) {
    for (const [column, glyph] of cells.entries()) {
      if (named.includes(glyph)) labels.push(caption("label", centreOf(row, column, TILE), glyph));
    }
  }
  for (const [index, [row, column]] of [tiles.start, ...tiles.targets].entries()) {
    const glyph = rows[row - top]?.[column - left];
    const at = centreOf(row - top, column - left, TILE);
    const letter = /\p{L}/u.test(glyph) ? glyph : index ? "E" : "S";
    if (glyph) labels.push(circle("terminal", at, 12), caption("end", at, letter));
  }
  return labels;
}

/** A wall from the top left corner of a room.
 * @param {number} row @param {number} column @param {number} width @param {number} height */
const bar = (row, column, width, height) =>
  `M${column * TILE - 2} ${row * TILE - 2}h${width + 4}v${height + 4}h-${width + 4}z`;

/** A digit has 1 for a wall to the right of its room, plus 2 for one below.
 * The maze's border adds those above its first row and to the left of its first column.
 * @param {string[]} edges @param {number[]} first the row and column of the first digit */
function thinWalls(edges, [top, left]) {
  let walls = "";
  for (const [row, digits] of edges.entries()) {
    for (const [column, digit] of [...digits].entries()) {
      if (Number(digit) & 1) walls += bar(row, column + 1, 0, TILE);
      if (Number(digit) & 2) walls += bar(row + 1, column, TILE, 0);
      if (left + column === 0) walls += bar(row, 0, 0, TILE);
      if (top + row === 0) walls += bar(0, column, TILE, 0);
    }
  }
  return walls;
}

LAYOUTS.tiles = (scene) => {
  const tiles = /** @type {AllTiles} */ (scene.tiles);
  const rows = (tiles.rows ?? DATA.maps[tiles.map ?? ""]).map((row) => [...row]);
  const under = [
    shape("wait", tileRuns(rows, tiles.costly)),
    shape("portal", tileRuns(rows, tiles.teleports)),
    shape("lines", ruling(rows, TILE)),
    shape("wall", tileRuns(rows, tiles.walls) + thinWalls(tiles.edges ?? [], scene.corner)),
  ];
  const keys = [];
  if (tiles.walls) keys.push(["wall", KEY_SQUARE, "wall"]);
  if (tiles.costly) keys.push(["wait", KEY_SQUARE, "costs more"]);
  if (tiles.teleports) keys.push(["portal", KEY_SQUARE, "teleport"]);
  const over = tileLabels(rows, tiles, scene.corner);
  return { ...frameOf(scene, rows, TILE, 1.5 * TILE), under, over, keys };
};
