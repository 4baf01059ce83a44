const fs = require('fs');
const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });

function solve(grid) {
  const best = grid.map(row => row.map(() => null));
  best[0][0] = { cost: 0, text: 'r0c0' };
  grid.forEach((row, r) => row.forEach((cell, c) => {
    const here = best[r][c];
    if (!here || cell === 'DE') return;
    const n = k => (cell.includes('X' + k) ? 0 : Number(cell.match(k + '(\\d+)')?.[1] ?? 0));
    const moves = [['ladder', n('D'), n('R')]];
    if (!cell.includes('XR')) moves.push(['right', 0, 1]);
    if (!cell.includes('XD')) moves.push(['down', 1, 0]);
    for (const [label, dr, dc] of moves) {
      const old = best[r + dr]?.[c + dc];
      const cost = here.cost + 1 + n('W');
      if (old === undefined || (old && old.cost <= cost)) continue;
      const wait = n('W') ? ` (+${n('W')})` : '';
      best[r + dr][c + dc] = { cost, text: `${here.text}${wait} --${label}--> r${r + dr}c${c + dc}` };
    }
  }));
  return best.at(-1).at(-1);
}

rl.question('Which maze? ', file => {
  const grid = fs.readFileSync(file.trim(), 'utf8').trim().split('\n').map(l => l.trim().split('\t'));
  const result = solve(grid);
  console.log(result ? `${result.text}\n${result.cost} steps in total` : 'no way through');
  rl.close();
});
