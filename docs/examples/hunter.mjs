import { createInterface } from "node:readline";

const ALL = [...Array(100).keys()];
const row = (i) => Math.floor(i / 10);
const SQUARES = ALL.map((i) => `${"ABCDEFGHIJ"[i % 10]}${row(i) + 1}`);

function shoot({ rules, shots }) {
  const fired = shots.map((shot) => SQUARES.indexOf(shot.square));
  const hits = new Set(fired.filter((_, n) => shots[n].result === "hit"));
  // Forget the hits on a ship that has gone down.
  for (const { ship, position } of shots.filter((shot) => shot.result === "sunk")) {
    const start = SQUARES.indexOf(position.slice(0, -1));
    const step = position.endsWith("H") ? 1 : 10;
    for (let i = 0; i < rules.ships[ship]; i++) hits.delete(start + step * i);
  }
  // Beside a hit is best, then a chequerboard, in a scattered order.
  const distance = (i, j) => Math.abs((i % 10) - (j % 10)) + Math.abs(row(i) - row(j));
  const beside = (i) => [...hits].some((hit) => distance(i, hit) === 1);
  const score = (i) => 1000 * beside(i) + 100 * ((i + row(i)) % 2) + ((i * 37) % 100);
  return SQUARES[ALL.filter((i) => !fired.includes(i)).sort((i, j) => score(j) - score(i))[0]];
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const answer = request.type === "place" ? { fleet: null } : { square: shoot(request) };
  console.log(JSON.stringify(answer));
}
