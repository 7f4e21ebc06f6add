// npm run bench [SECTION...]. Exits with 1 where a figure misses its limit.
import { cpus } from 'node:os';
import { action } from './action.ts';
import { bounds, calls, grids, growth, installed, release } from './calls.ts';
import { bots, coverage, floor, library, reviews } from './players.ts';
import { games, hints, noGuess, parts, proofs } from './solver.ts';

const SECTIONS = {
  calls,
  installed,
  release,
  growth,
  bounds,
  grids,
  'no-guess': noGuess,
  hints,
  proofs,
  parts,
  games,
  library,
  reviews,
  bots,
  coverage,
  floor,
  action,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
if (names.some((name) => !(name in SECTIONS)))
  throw new Error(`The sections are ${Object.keys(SECTIONS)}.`);

console.log(
  `Node ${process.version} on ${process.platform}, ${cpus().length} x ${cpus()[0].model}`,
);
for (const name of names) {
  console.log(`\n${name}`);
  SECTIONS[name]();
}
