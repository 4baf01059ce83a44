// @ts-check
// Lays a prison out for viewer.js.

/** A door within a column goes around the blocks between. @param {Point} from @param {Point} to */
function detour(from, to) {
  const apart = Math.abs(to.y - from.y);
  return from.x === to.x && apart > 50 ? { x: from.x + Math.min(90, 44 + apart / 8), y: (from.y + to.y) / 2 } : null;
}

/** Columns by distance from the start, each ordered by where its blocks' neighbours lie.
 * @param {number[][]} blocks @param {number} spacing */
function placeBlocks(blocks, spacing) {
  const depths = [...new Set(blocks.map((block) => block[1] >>> 0))].sort((a, b) => a - b);
  /** @type {Map<number, Point>} */
  const points = new Map();
  depths.forEach((depth, column) => {
    /** @param {number[]} block */
    const pull = (block) => {
      const near = blocks.filter((other) => other.includes(block[0], 2) || block.includes(other[0], 2)).flatMap((other) => points.get(other[0])?.y ?? []);
      return near.reduce((sum, y) => sum + y, 0) / (near.length || 1);
    };
    const layer = blocks.filter((block) => block[1] >>> 0 === depth).map((block) => [pull(block), block[0]]).sort((a, b) => a[0] - b[0]);
    layer.forEach(([, id], row) => points.set(id, { x: column * spacing, y: (row - (layer.length - 1) / 2) * 50 }));
  });
  return { points, depths };
}

LAYOUTS.prison = (scene, maze) => {
  const [blocks, exit] = [scene.blocks ?? [], maze.size[0] - 1];
  const radius = Math.max(15, 4 * String(exit).length + 2);
  const { points, depths } = placeBlocks(blocks, 2 * radius + 46);
  const doors = new Map(blocks.map(([id, , ...own]) => [id, own]));
  /** @param {Point} from @param {Point} to */
  const link = (from, to) => segment(to, detour(from, to));
  const lines = [...points].flatMap(([id, from]) => (doors.get(id) ?? []).map((door) => {
    const [to, hasDoorBack] = [points.get(door), maze.two_way || doors.get(door)?.includes(id)];
    if (!to || door === id || (doors.get(door)?.includes(id) && door < id)) return "";
    return `M${from.x} ${from.y}${link(from, to)}${hasDoorBack ? "" : arrowHead(detour(from, to) ?? from, to, radius + 1)}`;
  }));
  const reach = Math.max(...[...points.values()].map((point) => point.y)) + 40;
  const over = [...points].flatMap(([id, at]) => [circle(id === 0 || id === exit ? "terminal" : "node", at, radius), caption("", at, id)]);
  const axes = [depths.map((depth, column) => caption("axis", { x: column * (2 * radius + 46), y: -reach }, depth > 2 ** 31 ? "cut off" : depth || "start")), []];
  [points.get(exit)].forEach((at) => at && over.push(caption("label", { x: at.x, y: at.y + radius + 10 }, "exit")));
  const box = { left: -40, top: -reach - 14, width: (depths.length - 1) * (2 * radius + 46) + 90, height: 2 * reach + 20 };
  const [keys, remark] = [[["door", "M4 8H28M22 4l6 4l-6 4", "one-way door"]], "Columns are moves from the start."];
  return { box, keys, remark, patch: 2 * radius, under: [shape("door", lines.join(""))], over, axes, link, at: (stop) => points.get(stop.row) ?? null, name: (stop) => `block ${stop.row}` };
};
