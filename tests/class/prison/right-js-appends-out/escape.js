const fs = require('fs');
const rl = require('readline').createInterface({ input: process.stdin });
const lines = rl[Symbol.asyncIterator]();

async function ask(question) {
  process.stdout.write(question);
  return (await lines.next()).value.trim();
}

function shortest(numbers) {
  const n = numbers[0];
  const paths = new Map([[0, [0]]]);
  // a Map also loops over entries added later, so it works as the queue
  for (const [id, path] of paths) {
    for (const door of numbers.slice(id * 5 + 2, id * 5 + 6)) {
      if (door !== -1 && !paths.has(door)) paths.set(door, [...path, door]);
    }
  }
  return paths.get(n - 1) || [];
}

async function main() {
  const text = fs.readFileSync(await ask('prison map> '), 'utf8');
  const path = shortest(text.trim().split(/\s+/).map(Number));
  const name = (await ask('output name (.out is added)> ')) + '.out';
  fs.writeFileSync(name, path.join('\n') + '\n\n' + (path.length - 1));
  console.log(`wrote ${name}`);
  rl.close();
}

main();
