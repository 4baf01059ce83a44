// @ts-check
// Lays a grid out for viewer.js.

/** Adds a cell's marks to the strokes of each kind, and returns its labels.
 * @param {string} text @param {Point} at @param {Record<string, string>} strokes @returns {Element[]} */
function drawCell(text, at, strokes) {
  const [half, parts] = [CELL / 2, text.split(",")];
  const square = `M${at.x - half} ${at.y - half}h${CELL}v${CELL}h-${CELL}z`;
  if (text === "S" || text === "T") return [circle("terminal", at, 14), caption("end", at, text)];
  if (text === "DE") {
    strokes.wall += square;
    strokes.cross += `M${at.x - 7} ${at.y - 7}l14 14m0 -14l-14 14`;
  }
  if (text === "N" || text === "DE") return [];
  /** @type {Record<string, string>} */
  const bars = { XR: `M${at.x + half - 3} ${at.y - 17}v34`, XL: `M${at.x - half + 3} ${at.y - 17}v34`, XD: `M${at.x - 17} ${at.y + half - 3}h34`, XU: `M${at.x - 17} ${at.y - half + 3}h34` };
  parts.forEach((part) => (strokes.block += bars[part] ?? ""));
  const [wait, rungs] = [parts.find((part) => part[0] === "W"), parts.filter((part) => "RLDU".includes(part[0]))];
  strokes.wait += wait ? square : "";
  drawLadder(parts, at, strokes);
  const waitLabel = wait ? [caption("label", { x: at.x, y: at.y + 12 }, wait)] : [];
  return rungs.length ? [caption("label", { x: at.x, y: at.y - 12 }, rungs.join(",")), ...waitLabel] : waitLabel;
}

/** @param {string[]} parts @param {Point} at @param {Record<string, string>} strokes */
function drawLadder(parts, at, strokes) {
  /** @param {string} way */
  const length = (way) => (parts.includes(`X${way}`) ? 0 : Number(parts.find((part) => part[0] === way)?.slice(1) ?? 0) * CELL);
  const to = { x: at.x + length("R") - length("L"), y: at.y + length("D") - length("U") };
  const distance = Math.hypot(to.x - at.x, to.y - at.y);
  if (distance > 0 && distance < 200 * CELL) {
    strokes.ladder += `M${at.x} ${at.y}${segment(to, bend(at, to))}`;
    strokes.tip += arrowHead(bend(at, to), to, 0);
  }
}

LAYOUTS.hare = (scene) => {
  const [rows, [top, left]] = [(scene.rows ?? []).map((row) => row.split("\t")), scene.corner];
  const [width, height] = [rows[0].length * CELL, rows.length * CELL];
  /** @param {number} row @param {number} column */
  const centre = (row, column) => ({ x: (column + 0.5) * CELL, y: (row + 0.5) * CELL });
  /** @type {Record<string, string>} */
  const strokes = { wait: "", wall: "", lines: `M0 ${height}H${width}V0`, cross: "", block: "", ladder: "", tip: "" };
  const over = rows.flatMap((cells, row) => cells.flatMap((text, column) => drawCell(text, centre(row, column), strokes)));
  rows.forEach((_, row) => (strokes.lines += `M0 ${row * CELL}H${width}`));
  rows[0].forEach((_, column) => (strokes.lines += `M${column * CELL} 0V${height}`));
  const axes = [
    rows[0].map((_, column) => caption("axis", { x: centre(0, column).x, y: -14 }, left + column)),
    rows.map((_, row) => caption("axis", { x: -18, y: centre(row, 0).y }, top + row)),
  ];
  /** A stop outside the picture is drawn just beyond its edge. @param {number} index @param {number} count */
  const near = (index, count) => Math.max(-0.9, Math.min(count - 0.1, index));
  return {
    box: { left: -36, top: -36, width: width + 72, height: height + 72 },
    under: Object.entries(strokes).map(([kind, d]) => shape(kind, d)),
    over,
    axes,
    link: (from, to) => segment(to, Math.hypot(to.x - from.x, to.y - from.y) > CELL + 1 ? bend(from, to) : null),
    at: (stop) => {
      const [row, column] = [stop.row - top, stop.column - left];
      const isShown = scene.is_whole || (row >= -6 && column >= -6 && row < rows.length + 6 && column < rows[0].length + 6);
      return !isShown ? null : scene.is_whole ? centre(near(row, rows.length), near(column, rows[0].length)) : centre(row, column);
    },
    name: (stop) => `(${stop.row}, ${stop.column})`,
    keys: [["wait", "M9 1h14v14h-14z", "wait"], ["wall", "M9 1h14v14h-14z", "dead end"], ["block", "M16 0V16", "no way out on this side"], ["ladder", "M6 8H26", "ladder"]],
    remark: "",
    patch: CELL,
  };
};
