const fs = require("fs");
const readline = require("readline/promises");

async function main() {
  const rl = readline.createInterface({ input: process.stdin, output: process.stdout });
  const file = await rl.question("Name of the maze txt: ");
  rl.close();
  const maze = fs.readFileSync(file, "utf8").trim().split(/\r?\n/).map((l) => l.trim().split("\t"));
  const memo = {};
  function left(r, c) {
    const s = maze[r] && maze[r][c];
    if (!s || s == "DE") return { t: Infinity };
    if (s == "T") return { t: 0, r, c };
    if (memo[[r, c]]) return memo[[r, c]];
    const v = { W: 0, R: 0, D: 0 };
    for (const p of s.split(",")) if (/\d/.test(p)) v[p[0]] = +p.slice(1);
    const d = +!s.includes("XD"), e = +!s.includes("XR");
    let next = { t: Infinity };
    for (const [a, b] of [[d, 0], [0, e], [d * v.D, e * v.R]])
      if (a + b > 0 && left(r + a, c + b).t < next.t) next = left(r + a, c + b);
    return (memo[[r, c]] = { t: next.t + 1 + v.W, r, c, next });
  }
  const first = left(0, 0);
  if (first.t == Infinity) return console.log("Unsolvable maze");
  const pic = maze.map((row) => row.map(() => "."));
  for (let p = first; p; p = p.next) pic[p.r][p.c] = String(first.t - p.t);
  console.log("Follow the numbers (each is the time the hare arrives there):");
  for (const row of pic) console.log(row.map((x) => x.padStart(4)).join(""));
  console.log("Fastest time: " + first.t);
}
main();
