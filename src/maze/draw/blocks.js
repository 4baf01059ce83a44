// @ts-check
// Lays blocks and their doors, or nodes and their edges, out for viewer.js.

/** From one block to the next of its column, with room for its doors above it. */
const PITCH = 62;

/** A door within a column goes around the blocks between. @param {Point} from @param {Point} to */
function detour(from, to) {
  const apart = Math.abs(to.y - from.y);
  if (from.x !== to.x || apart <= PITCH) return null;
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
      points.set(id, { x: column * spacing, y: (row - (layer.length - 1) / 2) * PITCH });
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

/** Each block is a place, its moves from the start, and where it leads.
 * @param {number[][]} blocks @param {(place: number) => string} nameOf
 * @param {number[]} ends @param {boolean} isTwoWay */
function network(blocks, nameOf, ends, isTwoWay) {
  const names = [...ends, ...blocks.map(([id]) => id)].map(nameOf);
  const longest = Math.max(...names.map((name) => name.length));
  const radius = Math.max(15, 4 * Math.min(longest, 10) + 2);
  const spacing = 2 * radius + 46;
  const depths = [...new Set(blocks.map((block) => block[1] >>> 0))].sort((a, b) => a - b);
  const points = placeBlocks(blocks, depths, spacing);
  const reach = Math.max(...[...points.values()].map((point) => point.y)) + 46;
  const over = [];
  for (const [id, at] of points) {
    over.push(circle(ends.includes(id) ? "terminal" : "node", at, radius));
    over.push(caption("", at, nameOf(id)));
    if (id === ends[1]) over.push(caption("label", { x: at.x, y: at.y + radius + 10 }, "exit"));
  }
  /** @param {number} depth @param {number} column */
  const heading = (depth, column) => {
    const text = depth > 2 ** 31 ? "cut off" : depth || "start";
    return caption("axis", { x: column * spacing, y: -reach }, text);
  };
  const width = (depths.length - 1) * spacing + 90;
  return {
    box: { left: -40, top: -reach - 14, width, height: 2 * reach + 20 },
    keys: [["door", "M4 8H28M22 4l6 4l-6 4", "one way only"]],
    remark: "Columns are moves from the start.",
    patch: 2 * radius,
    under: [shape("door", doorLines(blocks, points, isTwoWay, radius))],
    over,
    axes: [depths.map(heading), []],
    link: (/** @type {Point} */ from, /** @type {Point} */ to) => segment(to, detour(from, to)),
    at: (/** @type {{row: number}} */ stop) => points.get(stop.row) ?? null,
  };
}

LAYOUTS.blocks = (scene, maze) => {
  const blocks = scene.blocks ?? [];
  const layout = network(blocks, String, [0, maze.size[0] - 1], maze.two_way);
  for (const [id, , ...doors] of blocks) {
    const at = layout.at({ row: id });
    if (at) layout.over.push(caption("label slots", { x: at.x, y: at.y - 25 }, doors.join(" ")));
  }
  const remark = `${layout.remark} Above each block are its four doors; -1 is none.`;
  return { ...layout, remark, name: (stop) => `block ${stop.row}` };
};

/** @typedef {{place: number, name: string, layer: number, edges: number[][]}} GraphNode */

LAYOUTS.nodes = (scene) => {
  /** @type {{all: GraphNode[], ends: number[], is_directed: boolean}} */
  const { all, ends, is_directed: isDirected } = Reflect.get(scene, "nodes");
  const names = new Map(all.map((node) => [node.place, node.name]));
  const nameOf = (/** @type {number} */ place) => names.get(place) ?? String(place);
  const blocks = all.map(({ place, layer, edges }) => [place, layer, ...edges.map(([to]) => to)]);
  const layout = network(blocks, nameOf, ends, !isDirected);
  const isWeighted = all.some((node) => node.edges.some(([, weight]) => weight !== 1));
  for (const { place, edges } of isWeighted ? all : []) {
    for (const [other, weight] of edges.filter(([other]) => isDirected || other > place)) {
      const [from, to] = [place, other].map((row) => layout.at({ row }));
      if (!from || !to) continue;
      // Near its own node, so that an edge and the one back keep their weights apart.
      const bow = detour(from, to) ?? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
      const x = 0.36 * from.x + 0.48 * bow.x + 0.16 * to.x;
      const y = 0.36 * from.y + 0.48 * bow.y + 0.16 * to.y;
      layout.over.push(caption("label", { x, y: y - 7 }, weight));
    }
  }
  return { ...layout, name: (stop) => `node ${nameOf(stop.row)}` };
};
