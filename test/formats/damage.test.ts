import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/engine/random.ts';
import { autoplay } from '../../src/game/autoplay.ts';
import { printGrid } from '../../src/index.ts';
import { newCli } from '../helpers/cli.ts';
import {
  ADDITIONS,
  CUTS,
  OUR_FORMATS,
  originOf,
  printed,
  SCUFFS,
  spelledOut,
  textOf,
} from '../helpers/damage.ts';
import { bombsOf, dealt, gridOf } from '../helpers/games.ts';

const RUNS = Number(process.env.FUZZ_RUNS ?? 4000);
const SIZES = [
  'beginner',
  'beginner',
  { rows: 5, cols: 7, bombs: 7 },
  { rows: 14, cols: 4, bombs: 12 },
];

/** Plays a game for a while, and pastes the whole board or a part, with some damage. */
function paste(seed, hasAddition) {
  const random = createRandom('damage', String(seed));
  const pick = (choices) => choices[random(choices.length)];
  const upTo = (most) => 1 + random(Math.max(most, 1));
  const game = dealt(seed % 20 === 0 ? 'expert' : pick(SIZES), seed);
  autoplay(game, { steps: upTo(25), noGuess: true });
  const view = game.view();
  if (view.status !== 'playing') return undefined;

  const format = hasAddition ? undefined : pick([undefined, undefined, pick(OUR_FORMATS)]);
  const isWhole = format !== undefined || random(3) === 0;
  const rows = isWhole ? view.rows : 1 + upTo(3);
  const cols = isWhole ? view.cols : 1 + upTo(Math.min(view.cols - 1, 6));
  const [top, left] = [random(view.rows - rows + 1), random(view.cols - cols + 1)];
  function written() {
    const part = gridOf(game)
      .split('/')
      .slice(top, top + rows)
      .map((row) => row.slice(left, left + cols));
    // Each turn is spelled in the same way.
    const spelling = createRandom('spelling', String(seed));
    return spelledOut(part, (choices) => choices[spelling(choices.length)]);
  }
  const text = format ? printed(printGrid(view, { format }), format, cols) : written();

  // A separator that closes each row may be a column of hidden cells, with or without an addition.
  const size = { rows, cols: cols + Number(/,$/m.test(textOf(text.lines))) };

  const damages = { ...SCUFFS, ...CUTS };
  const done = hasAddition
    ? [pick(Object.keys(ADDITIONS))]
    : Array.from({ length: random(3) }, () => pick(Object.keys(damages)));
  if (hasAddition) {
    autoplay(game, { steps: upTo(5), noGuess: true });
    text.lines = ADDITIONS[done[0]](text, written(), pick);
    if (!text.lines) return undefined;
  } else for (const name of done) text.lines = damages[name](text, upTo);
  const isCut = done.some((name) => name in CUTS);
  const isEdge = {
    top: top === 0,
    bottom: top + rows === view.rows,
    left: left === 0,
    right: left + cols === view.cols,
  };
  const edges = Object.keys(isEdge).filter((side) => isEdge[side] && random(2));
  let options = edges.length > 0 && !isCut && !format ? `--edges ${edges}` : '';
  if (isWhole && !isCut && random(2)) options = `--bombs ${view.bombs}`;

  const origin = originOf(text.lines);
  const bombs = bombsOf(game).split('/');
  const isBomb = ({ row, col }) => bombs[top + origin.row + row]?.[left + origin.col + col] === 'x';
  return { input: textOf(text.lines), options, isBomb, done, size };
}

/** Returns each cell that an answer calls safe or a bomb. The solver's marks are all right. */
function claimsIn({ odds, hint }) {
  const chances = odds.flatMap((line, row) => line.map((chance, col) => ({ row, col, chance })));
  if (hint && hint.action !== 'finish') {
    const { row, col, bombChance, assumes } = hint;
    chances.push({ row, col, chance: assumes?.bombChance ?? bombChance });
  }
  return chances.filter(({ chance }) => chance === 0 || chance === 1);
}

/** Asks about many pastes, and checks each answer against the real bombs. Returns how many were read. */
async function checkPastes(runs, hasAddition) {
  const cli = newCli();
  const firstSeed = (fc.readConfigureGlobal().seed - 1) * runs;
  const tally = { whole: 0, wholeRead: 0, damagedRead: 0, claims: 0 };
  const lies = [];
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const pasted = paste(seed, hasAddition);
    if (!pasted) continue;
    const { input, options, isBomb, done, size } = pasted;
    const { odds, error, rows } = await cli.json(`odds --position - ${options}`, { input });
    if (done.length === 0) tally.whole++;
    if (error) {
      expect(error.code, input).toBe('bad-position');
      continue;
    }
    tally[done.length === 0 ? 'wholeRead' : 'damagedRead']++;
    const { hint } = await cli.json(`hint --position - ${options}`, { input });
    const claims = claimsIn({ odds, hint });
    tally.claims += claims.length;
    const hasGrown = hasAddition && (rows > size.rows || odds[0].length > size.cols);
    const lie = hasGrown || claims.find((claim) => isBomb(claim) !== (claim.chance === 1));
    if (lie) lies.push(JSON.stringify({ seed, done, options, input, lie }));
  }
  expect(lies).toEqual([]);
  return tally;
}

test('two turns, a prefix, brackets or the numbers of a list never become cells', async () => {
  expect((await checkPastes(RUNS, true)).damagedRead).toBeGreaterThan(RUNS / 20);
});

test('a damaged paste is refused, or each cell that is called safe or a bomb is one', async () => {
  const tally = await checkPastes(RUNS, false);
  // To refuse everything would keep the promise too.
  expect(tally.wholeRead / tally.whole).toBeGreaterThan(0.75);
  expect(tally.damagedRead).toBeGreaterThan(RUNS / 5);
  expect(tally.claims).toBeGreaterThan(RUNS);
});
