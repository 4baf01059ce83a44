const fs = require('fs');
const readline = require('readline');

function solve(grid) {
  const cache = new Map();
  function from(row, col) {
    const cell = grid[row]?.[col];
    if (!cell || cell === 'DE') return null;
    if (cell === 'T') return { length: 0, path: [{ row, col }] };
    const key = row + ':' + col;
    if (cache.has(key)) return cache.get(key);
    const n = (k) => (cell.includes('X' + k) ? 0 : Number(cell.match(k + '(\\d+)')?.[1] ?? 0));
    const options = [
      !cell.includes('XR') && from(row, col + 1),
      !cell.includes('XD') && from(row + 1, col),
      n('D') + n('R') > 0 && from(row + n('D'), col + n('R')),
    ].filter(Boolean).sort((a, b) => a.length - b.length);
    const here = n('W') ? { row, col, wait: n('W') } : { row, col };
    const best = options.length ? { length: options[0].length + 1 + n('W'), path: [here, ...options[0].path] } : null;
    cache.set(key, best);
    return best;
  }
  return from(0, 0);
}

const rl = readline.createInterface({ input: process.stdin, output: process.stdout });
rl.question('Maze file name? ', (name) => {
  rl.close();
  const grid = fs.readFileSync(name.trim(), 'utf8').trim().split(/\r?\n/).map((l) => l.trim().split('\t'));
  const result = solve(grid);
  if (result) console.dir(result, { maxArrayLength: null });
  else console.log('no path');
});
