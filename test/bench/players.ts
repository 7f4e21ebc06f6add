import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom } from '../../src/engine/random.ts';
import { autoplay } from '../../src/game/autoplay.ts';
import { review } from '../../src/index.ts';
import { GroupedShare, MeanShare } from '../../src/simulate/statistics.ts';
import { dealt, secretIn } from '../helpers/games.ts';
import {
  COMMAND,
  call,
  commandAt,
  file,
  median,
  paired,
  RELEASE,
  report,
  spawn,
  wallTime,
} from './measure.ts';

const HINT_LOOP = `const { hint, newGame } = await import(process.argv[2]);
for (let seed = 0; seed < 1000; seed++) {
  const game = newGame({ preset: 'beginner', seed: String(seed) });
  while (game.status === 'playing') {
    const { action, row, col } = hint(game.view());
    game[action](row, col);
  }
}`;

/** Beside eeed513, the last release whose hints did not search for the simplest step. */
export function library() {
  const script = file('hints.mjs', HINT_LOOP);
  const loopOf = (command) => ({
    time: () =>
      wallTime(() =>
        assert.equal(
          spawn(process.execPath, [script, join(command, '../../dist/index.js')]).status,
          0,
        ),
      ),
  });
  const { ms, ratio } = paired(loopOf(COMMAND), loopOf(commandAt(RELEASE)), 15);
  const detail = `${(ms / 1000).toFixed(1)} s`;
  report('1,000 beginner games by hint(game.view())', ratio, `x ${RELEASE}`, {
    atMost: 1.05,
    detail,
  });
}

/** A player who knows the bombs clears cells at random, which is all risks to the eye. */
function afterLuckyClears(settings, clears) {
  const game = dealt(settings, 1);
  // The first clear may move bombs.
  game.clear(0, 0);
  const { answerGrid, cols } = secretIn(game);
  const random = createRandom('lucky', 'bench');
  while (game.turn < clears) {
    const cell = random(answerGrid.length);
    if (!answerGrid[cell]) game.clear(Math.floor(cell / cols), cell % cols);
  }
  return game;
}

export function reviews() {
  const games = Array.from({ length: 100 }, (_, seed) => dealt('expert', seed));
  for (const game of games) autoplay(game);
  const [slowest] = games
    .map((game) => [wallTime(() => review(game)), game])
    .sort(([first], [second]) => second - first);
  const timeOf = (game) => median(Array.from({ length: 3 }, () => call('review -q', game).time()));
  report('the slowest review of 100 expert games', timeOf(slowest[1]), 'ms', { atMost: 1000 });
  report('a review of 150 lucky clears on expert', timeOf(afterLuckyClears('expert', 150)), 'ms', {
    atMost: 1000,
  });
  const huge = { rows: 1000, cols: 1000, bombs: 150_000 };
  const bySolver = (steps) => {
    const game = dealt(huge, 1, { noGuess: true });
    autoplay(game, { steps });
    return game;
  };
  for (const [name, after] of [
    ["the solver's moves", bySolver],
    ['lucky clears', (clears) => afterLuckyClears(huge, clears)],
  ]) {
    const times = [2000, 20_000, 200_000].map((moves) => timeOf(after(moves)));
    const detail = `${times.map(Math.round).join(', ')} ms for 2,000 to 200,000`;
    report(`1000x1000, ${name}`, Math.max(times[1] / times[0], times[2] / times[1]), 'x per 10x', {
      atMost: 10,
      detail,
    });
  }
}

const FIRST_CELL = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { status, playerGrid, cols } = JSON.parse(line);
  const cell = playerGrid.join('').indexOf('o');
  if (status === 'playing') process.stdout.write(\`clear \${Math.floor(cell / cols)} \${cell % cols}\\n\`);
});`;

export const TRIVIAL_BOT = file('bot.cjs', FIRST_CELL);

export function bots() {
  const results = file('results.jsonl', '');
  const run = (games, jobs, start = '--force') =>
    call([
      'simulate',
      'beginner',
      '--seed=bench',
      `--games=${games}`,
      `--jobs=${jobs}`,
      `--results=${results}`,
      start,
      `--bot=node ${TRIVIAL_BOT}`,
    ]);
  for (const [jobs, atLeast] of [[1, 5000], [2]]) {
    // Other work on the machine only ever slows it, so the best of three is the steadiest figure.
    const seconds = Math.min(...Array.from({ length: 3 }, () => run(20_000, jobs).time())) / 1000;
    // The first clear of each game is ours.
    const moves = readFileSync(results, 'utf8').match(/,"clear /g).length;
    report(`a trivial bot in Node, --jobs ${jobs}`, moves / seconds / jobs, 'moves/s a job', {
      atLeast,
    });
  }
  /** Takes out every other game, so that a resumed run reads, plays and tidies. */
  function resumedPeak(games) {
    file('results.jsonl', readFileSync(results, 'utf8').replace(/^{"game":\d*[13579],.*\n/gm, ''));
    return run(games, 1, '--resume').megabytes();
  }
  const [few, many] = [10_000, 100_000].map((games) => ({
    fresh: run(games, 1).megabytes(),
    resumed: resumedPeak(games),
  }));
  for (const kind of ['fresh', 'resumed'])
    report(`memory for ten times the games, ${kind}`, many[kind] / few[kind], 'x', {
      atMost: 1.25,
      detail: `${Math.round(few[kind])}, ${Math.round(many[kind])} MB`,
    });
}

/** Plays as the solver does from the centre, but clears any hidden cell on one move in `carelessness`. */
function carelessGame(preset, seed, carelessness, random) {
  const game = dealt(preset, seed, { autoFinish: true });
  const { rows, cols } = game.view();
  game.clear(rows >> 1, cols >> 1);
  const { safeCellsLeft } = game.view();
  while (game.status === 'playing') {
    const symbols = [...game.view().playerGrid.join('')];
    const hidden = symbols.flatMap((symbol, cell) => (symbol === 'o' ? [cell] : []));
    const cell = hidden[random(hidden.length)];
    if (random(carelessness) === 0) game.clear(Math.floor(cell / cols), cell % cols);
    else autoplay(game, { steps: 1 });
  }
  const clears = review(game).clears.slice(1);
  const good = clears.filter(({ grade, poor }) => grade === 'sure' || (grade === 'guess' && !poor));
  const cleared = safeCellsLeft === 0 ? 1 : 1 - game.view().safeCellsLeft / safeCellsLeft;
  return { good: good.length, all: clears.length, cleared, won: Number(game.status === 'won') };
}

function truthOf(games) {
  const total = (field) => games.reduce((sum, game) => sum + game[field], 0);
  const [cleared, won] = ['cleared', 'won'].map((field) => total(field) / games.length);
  return { accuracy: total('good') / total('all'), cleared, won };
}

/** What a player scores who clears hidden cells at random. */
export function floor() {
  const random = createRandom('floor', 'bench');
  for (const preset of ['beginner', 'intermediate', 'expert']) {
    const games = Array.from({ length: 10_000 }, (_, seed) =>
      carelessGame(preset, seed, 1, random),
    );
    for (const [name, share] of Object.entries(truthOf(games)))
      report(`${preset}, ${name}`, share * 100, '%');
  }
}

/** How often each interval covers the figure of 5,000 real games, in 4,000 runs drawn from them. */
export function coverage() {
  const random = createRandom('coverage', 'bench');
  const players = {
    weak: () => 1,
    fair: () => 3,
    strong: () => 20,
    moody: () => [1, 50][random(2)],
  };
  for (const [name, carelessness] of Object.entries(players)) {
    const games = Array.from({ length: 5000 }, (_, seed) =>
      carelessGame('beginner', seed, carelessness(), random),
    );
    const truth = truthOf(games);
    for (const length of [5, 20, 200]) {
      const runs = Array.from({ length: 4000 }, () => {
        const run = { accuracy: new GroupedShare(), cleared: new MeanShare() };
        for (const game of Array.from({ length }, () => games[random(games.length)])) {
          run.accuracy.add(game.good, game.all);
          run.cleared.add(game.cleared);
        }
        return run;
      });
      for (const figure of ['accuracy', 'cleared']) {
        const covers = ([low, high]) => low <= truth[figure] && truth[figure] <= high;
        const covered = runs.filter((run) => covers(run[figure].interval95)).length / 40;
        const detail = `the truth is ${truth[figure].toFixed(3)}`;
        report(`${figure}95, ${name} player, ${length} games`, covered, '%', {
          atLeast: 93,
          detail,
        });
      }
    }
  }
}
