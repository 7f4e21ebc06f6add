import { readFileSync } from 'node:fs';
import { recipeOf } from '../../src/game/new-game.ts';
import { parseSave } from '../../src/index.ts';
import { playBatch } from '../../src/simulate/series.ts';
import { chancesOf } from '../../src/solver/odds/survey.ts';
import { dealt, positionIn } from '../helpers/games.ts';
import { oneMove } from './calls.ts';
import { call, cpuTime, median, paired, report, spawn, wallTime } from './measure.ts';

export function noGuess() {
  for (const [rows, cols, bombs, boards] of [
    [16, 30, 99, 500],
    [16, 30, 170, 100],
    [100, 100, 2000, 30],
  ]) {
    const settings = { rows, cols, bombs, noGuess: true };
    const ours =
      cpuTime(() => Array.from({ length: boards }, (_, seed) => dealt(settings, seed))) / boards;
    const peer = spawn('bash', [
      '-c',
      `TIMEFORMAT='%U %S'; time sgt-mines --generate ${boards} ${cols}x${rows}n${bombs}`,
    ]);
    const [user, system] = peer.stderr.trim().split('\n').at(-1).split(' ').map(Number);
    const theirs = peer.status === 0 ? ((user + system) * 1000) / boards : undefined;
    const detail = theirs
      ? 'the limit is what sgt-mines took'
      : 'not compared: sgt-mines is not installed';
    report(`${cols}x${rows}/${bombs}, CPU time a board`, ours, 'ms', { atMost: theirs, detail });
  }
}

/** $POSITIONS names a JSON list of {answer, player, probabilities, peerMs} from another solver. */
export function odds() {
  if (!process.env.POSITIONS) {
    console.log('  Skipped: POSITIONS names no file of positions from another solver.');
    return;
  }
  const positions = JSON.parse(readFileSync(process.env.POSITIONS, 'utf8'));
  let [total, peerTotal, worst] = [0, 0, 0];
  const views = positions.map(({ answer, player }) =>
    positionIn(parseSave(JSON.stringify({ version: 1, answerGrid: answer, playerGrid: player }))),
  );
  for (let round = 0; round < 5; round++) views.map(chancesOf);
  for (const [at, { probabilities, peerMs }] of positions.entries()) {
    const { chances } = chancesOf(views[at]);
    for (const [cell, chance] of probabilities.flat().entries()) {
      if (chance !== null) worst = Math.max(worst, Math.abs(chance - chances[cell]));
    }
    total += median(Array.from({ length: 9 }, () => wallTime(() => chancesOf(views[at]))));
    peerTotal += peerMs;
  }
  report(`${positions.length} positions, warm`, total, 'ms', {
    atMost: peerTotal / 5,
    detail: `the peer took ${peerTotal.toFixed(1)} ms`,
  });
  report('the largest difference from the peer', worst * 1e8, 'e-8', { atMost: 2 });
}

export function hints() {
  const [underWay, guesses] = [[], []];
  for (let seed = 0; seed < 1500; seed++) {
    const game = dealt('expert', seed, { firstClear: 'safe' });
    const early = game.clone();
    early.auto({ steps: 1 + ((seed * 37) % 300) });
    if (early.status === 'playing' && underWay.length < 61) underWay.push(early);
    while (game.status === 'playing' && game.auto({ noGuess: true }).nextGuess) {
      guesses.push({ game: game.clone(), ms: wallTime(() => game.auto({ steps: 1 })) });
    }
  }
  const ratioOn = (games) =>
    median(games.map((game) => paired(call('hint', game), oneMove, 1).ratio));
  report('hint at a random turn of expert, median', ratioOn(underWay), 'moves', { atMost: 1.5 });
  report(
    'hint where it has to guess, median',
    ratioOn(guesses.slice(0, 61).map(({ game }) => game)),
    'moves',
    { atMost: 1.5 },
  );
  const hardest = guesses.toSorted((first, second) => second.ms - first.ms).slice(0, 10);
  const slowest = Math.max(...hardest.map(({ game }) => call('hint', game).time()));
  report(`the slowest hint of ${guesses.length} guesses`, slowest, 'ms', { atMost: 1000 });
}

export function games() {
  const recipe = recipeOf({ preset: 'expert', firstClear: 'safe' });
  for (const [strategy, games, speed, rate] of [
    ['safest', 20_000, 500, 38.5],
    ['best', 5000, 100],
  ]) {
    let played = [];
    const seconds =
      cpuTime(() => {
        played = playBatch({ recipe, seed: 'bench', strategy }, 0, games);
      }) / 1000;
    const wins = played.filter(({ status }) => status === 'won').length;
    report(`${strategy}: expert games a CPU-second`, games / seconds, '', { atLeast: speed });
    if (rate)
      report(`${strategy}: wins in ${games} games`, (100 * wins) / games, '%', {
        atLeast: rate,
      });
  }
}
