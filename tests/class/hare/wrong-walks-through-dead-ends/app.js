const fs = require('fs');
const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });

rl.question('maze file name please: ', (name) => {
  rl.close();
  const grid = fs.readFileSync(name, 'utf8').trim().split('\n').map((l) => l.trim().split('\t'));
  const best = { '0,0': { length: 0, path: [{ row: 0, col: 0 }] } };
  for (let r = 0; r < grid.length; r++) {
    for (let c = 0; c < grid[0].length; c++) {
      const cur = best[[r, c]];
      const tags = grid[r][c].split(',');
      if (!cur || tags === 'DE') continue;
      const num = (k) => parseInt((tags.find((t) => t[0] === k) || '').slice(1)) || 0;
      const down = tags.includes('XD') ? 0 : 1;
      const right = tags.includes('XR') ? 0 : 1;
      for (const [row, col] of [[r + down, c], [r, c + right], [r + down * num('D'), c + right * num('R')]]) {
        const length = cur.length + 1 + num('W');
        if (!best[[row, col]] || length < best[[row, col]].length) {
          best[[row, col]] = { length, path: [...cur.path, { row, col }] };
        }
      }
    }
  }
  const answer = best[[grid.length - 1, grid[0].length - 1]];
  if (!answer) return console.log('nothing found');
  console.table(answer.path);
  console.log('total cost', answer.length);
});
