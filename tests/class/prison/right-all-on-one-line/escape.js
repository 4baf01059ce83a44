const fs = require('fs');
const rl = require('readline').createInterface({ input: process.stdin });
const lines = rl[Symbol.asyncIterator]();

async function ask(text) {
  process.stdout.write(text);
  return (await lines.next()).value.trim();
}

function bfs(n, nums) {
  const parent = new Map([[0, -1]]);
  for (const u of parent.keys())
    for (const v of nums.slice(u * 5 + 1, u * 5 + 5))
      if (v !== -1 && !parent.has(v)) parent.set(v, u);
  const path = [];
  for (let v = n - 1; parent.has(v); v = parent.get(v)) path.unshift(v);
  return path;
}

(async () => {
  const [n, ...nums] = fs.readFileSync(await ask('maze> '), 'utf8').trim().split(/\s+/).map(Number);
  const path = bfs(n, nums);
  console.log(`${path.join(' -> ')} (${path.length - 1} doors)`);
  fs.writeFileSync(await ask('save to> '), `${path.join(' ')}    ${path.length - 1}`);
  rl.close();
})();
