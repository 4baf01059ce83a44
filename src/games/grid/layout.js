// @ts-check
// Lays a character grid out for viewer.js.

const TILE = 30;

/** One rectangle for each run of these characters in a row. @param {string[][]} rows @param {string} glyphs */
function tileRuns(rows, glyphs) {
  const parts = [];
  for (const [row, cells] of rows.entries()) {
    for (let column = 0; column < cells.length; column++) {
      const first = column;
      while (column < cells.length && glyphs.includes(cells[column])) column++;
      if (column > first) parts.push(`M${first * TILE} ${row * TILE}H${column * TILE}v${TILE}H${first * TILE}z`);
    }
  }
  return parts.join("");
}

/** The ends, and on all but a huge map the costs and the teleports.
 * @param {string[][]} rows @param {Tiles} tiles @param {number[]} corner @param {(row: number, column: number) => Point} centre */
function tileLabels(rows, tiles, [top, left], centre) {
  const named = rows.length * rows[0].length <= 10000 ? tiles.costly + tiles.teleports : "";
  const labels = named ? rows.flatMap((cells, row) => cells.flatMap((glyph, column) => (named.includes(glyph) ? caption("label", centre(row, column), glyph) : []))) : [];
  const ends = [tiles.start, ...tiles.targets].flatMap(([row, column], index) => {
    const [glyph, at] = [rows[row - top]?.[column - left], centre(row - top, column - left)];
    return glyph ? [circle("terminal", at, 12), caption("end", at, /\p{L}/u.test(glyph) ? glyph : index ? "E" : "S")] : [];
  });
  return [...labels, ...ends];
}

LAYOUTS.grid = (scene) => {
  const [tiles, [top, left]] = [/** @type {Tiles} */ (scene.tiles), scene.corner];
  const rows = (tiles.rows ?? DATA.maps[tiles.map ?? ""]).map((row) => [...row]);
  const [width, height] = [rows[0].length * TILE, rows.length * TILE];
  /** @param {number} row @param {number} column */
  const centre = (row, column) => ({ x: (column + 0.5) * TILE, y: (row + 0.5) * TILE });
  const lines = rows.length * rows[0].length > 10000 ? ["M0 0H" + width, "M0 0V" + height] : [...rows.map((_, row) => `M0 ${row * TILE}H${width}`), ...rows[0].map((_, column) => `M${column * TILE} 0V${height}`)];
  /** A stop outside the picture is drawn just beyond its edge. @param {number} index @param {number} count */
  const near = (index, count) => Math.max(-0.9, Math.min(count - 0.1, index));
  const square = "M9 1h14v14h-14z";
  return {
    box: { left: -36, top: -36, width: width + 72, height: height + 72 },
    under: [shape("wait", tileRuns(rows, tiles.costly)), shape("portal", tileRuns(rows, tiles.teleports)), shape("lines", `${lines.join("")}M0 ${height}H${width}V0`), shape("wall", tileRuns(rows, tiles.walls))],
    over: tileLabels(rows, tiles, scene.corner, centre),
    axes: [
      rows[0].map((_, column) => caption("axis", { x: centre(0, column).x, y: -14 }, left + column)),
      rows.map((_, row) => caption("axis", { x: -18, y: centre(row, 0).y }, top + row)),
    ],
    link: (from, to) => segment(to, Math.hypot(to.x - from.x, to.y - from.y) > 1.5 * TILE ? bend(from, to) : null),
    at: (stop) => {
      const [row, column] = [stop.row - top, stop.column - left];
      if (scene.is_whole) return centre(near(row, rows.length), near(column, rows[0].length));
      return row >= -6 && column >= -6 && row < rows.length + 6 && column < rows[0].length + 6 ? centre(row, column) : null;
    },
    name: (stop) => `(${stop.row}, ${stop.column})`,
    keys: [["wall", square, "wall"], ["wait", square, "costs more"], ["portal", square, "teleport"]].filter((_, index) => [tiles.walls, tiles.costly, tiles.teleports][index]),
    remark: "",
    patch: TILE,
  };
};
