// @ts-check
// Lays blocks and their doors out for viewer.js.

/** A door within a column goes around the blocks between. @param {Point} from @param {Point} to */
function detour(from, to) {
  const apart = Math.abs(to.y - from.y);
  if (from.x !== to.x || apart <= 50) return null;
  return { x: from.x + Math.min(90, 44 + apart / 8), y: (from.y + to.y) / 2 };
}

/** Columns by distance from the start, each ordered by where its blocks' neighbours lie.
 * @param {number[][]} blocks @param {number[]} depths @param {number} spacing */
function placeBlocks(blocks, depths, spacing) {
  /** @type {Map<number, Point>} */
  const points = new Map();
  /** @param {number[]} block */
  const pull = (block) => {
    const near = blocks
      .filter((other) => other.includes(block[0], 2) || block.includes(other[0], 2))
      .flatMap((other) => points.get(other[0])?.y ?? []);
    return near.reduce((sum, y) => sum + y, 0) / (near.length || 1);
  };
  for (const [column, depth] of depths.entries()) {
    const layer = blocks.filter((block) => block[1] >>> 0 === depth);
    const ordered = layer.map((block) => [pull(block), block[0]]).sort((a, b) => a[0] - b[0]);
    for (const [row, [, id]] of ordered.entries()) {
      points.set(id, { x: column * spacing, y: (row - (layer.length - 1) / 2) * 50 });
    }
  }
  return points;
}

/** A pair of doors is one line, and a one-way door has an arrow.
 * @param {number[][]} blocks @param {Map<number, Point>} points
 * @param {boolean} isTwoWay @param {number} radius */
function doorLines(blocks, points, isTwoWay, radius) {
  const doors = new Map(blocks.map(([id, , ...own]) => [id, own]));
  let lines = "";
  for (const [id, from] of points) {
    for (const door of doors.get(id) ?? []) {
      const to = points.get(door);
      const isListedBack = doors.get(door)?.includes(id);
      if (!to || door === id || (isListedBack && door < id)) continue;
      lines += `M${from.x} ${from.y}${segment(to, detour(from, to))}`;
      if (!isTwoWay && !isListedBack) lines += arrowHead(detour(from, to) ?? from, to, radius + 1);
    }
  }
  return lines;
}

LAYOUTS.blocks = (scene, maze) => {
  const blocks = scene.blocks ?? [];
  const exit = maze.size[0] - 1;
  const radius = Math.max(15, 4 * String(exit).length + 2);
  const spacing = 2 * radius + 46;
  const depths = [...new Set(blocks.map((block) => block[1] >>> 0))].sort((a, b) => a - b);
  const points = placeBlocks(blocks, depths, spacing);
  const reach = Math.max(...[...points.values()].map((point) => point.y)) + 40;
  const over = [];
  for (const [id, at] of points) {
    const kind = id === 0 || id === exit ? "terminal" : "node";
    over.push(circle(kind, at, radius), caption("", at, id));
    if (id === exit) over.push(caption("label", { x: at.x, y: at.y + radius + 10 }, "exit"));
  }
  /** @param {number} depth @param {number} column */
  const heading = (depth, column) => {
    const text = depth > 2 ** 31 ? "cut off" : depth || "start";
    return caption("axis", { x: column * spacing, y: -reach }, text);
  };
  const width = (depths.length - 1) * spacing + 90;
  return {
    box: { left: -40, top: -reach - 14, width, height: 2 * reach + 20 },
    keys: [["door", "M4 8H28M22 4l6 4l-6 4", "one-way door"]],
    remark: "Columns are moves from the start.",
    patch: 2 * radius,
    under: [shape("door", doorLines(blocks, points, maze.two_way, radius))],
    over,
    axes: [depths.map(heading), []],
    link: (from, to) => segment(to, detour(from, to)),
    at: (stop) => points.get(stop.row) ?? null,
    name: (stop) => `block ${stop.row}`,
  };
};
