import { autoplay } from '../../src/game/autoplay.ts';
import { makeRecipe } from '../../src/game/new-game.ts';
import { hint, parseSave } from '../../src/index.ts';
import { text } from '../../src/render/text/layout.ts';
import { themeOf } from '../../src/render/text/theme.ts';
import { hintReport, subjectOfGame } from '../../src/session/reports.ts';
import { playBatch } from '../../src/simulate/series.ts';
import { dealt } from '../helpers/games.ts';
import { lattice } from '../helpers/positions.ts';
import { oneMove } from './calls.ts';
import {
  call,
  commandAt,
  cpuTime,
  file,
  median,
  paired,
  RELEASE,
  report,
  spawn,
  wallTime,
} from './measure.ts';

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
  const large = { rows: 100, cols: 100, bombs: 1500 };
  for (const settings of ['beginner', 'intermediate', 'expert', large]) {
    const [name, boards, atMost] =
      settings === large ? ['100x100/1500', 50, 2000] : [settings, 500, 50];
    for (const logic of ['easy', 'medium', 'hard']) {
      const deal = (_, seed) => dealt(settings, seed, { logic });
      const time = cpuTime(() => Array.from({ length: boards }, deal)) / boards;
      report(`${name}, --logic ${logic}`, time, 'ms', { atMost });
    }
  }
}

export function hints() {
  const [underWay, guesses] = [[], []];
  for (let seed = 0; seed < 1500; seed++) {
    const game = dealt('expert', seed, { firstClear: 'safe' });
    const early = game.clone();
    autoplay(early, { steps: 1 + ((seed * 37) % 300) });
    if (early.status === 'playing' && underWay.length < 61) underWay.push(early);
    while (game.status === 'playing' && autoplay(game, { noGuess: true }).nextGuess) {
      guesses.push({ game: game.clone(), ms: wallTime(() => autoplay(game, { steps: 1 })) });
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

/** Every hint of some expert games that needs more than two numbers, or the bomb count. */
function hardHints(games) {
  const hard = [];
  let longest = 0;
  for (let seed = 0; seed < games; seed++) {
    const game = dealt('expert', `r${seed}`);
    while (game.status === 'playing') {
      const started = performance.now();
      const answer = hint(game.view());
      const ms = performance.now() - started;
      longest = Math.max(longest, answer.proof.length);
      // The count alone is as easy as one number.
      if (answer.proof.some(({ numbers, usesCount }) => numbers.length > (usesCount ? 0 : 2)))
        hard.push({ ...answer, ms, game: game.clone() });
      game[answer.action](answer.row, answer.col);
    }
  }
  return { hard, longest };
}

/** Returns a game with its marks taken off, which makes proofs as long as they get. */
const unmarked = (game) =>
  parseSave(game.toSave().replace(/"playerGrid": \[[^\]]*/, (rows) => rows.replaceAll('M', 'o')));

export function proofs() {
  const { hard, longest } = hardHints(300);
  report('the most steps in a hint', longest, '', { atMost: 1 });
  const lengths = hard.map(({ reason }) => reason.length).sort((first, second) => first - second);
  report('the reason of a hard hint, median', median(lengths), 'characters', { atMost: 200 });
  report('the same, ninth decile', lengths[Math.floor(0.9 * lengths.length)], 'characters', {
    atMost: 300,
  });
  const vague = hard.filter(({ reason }) => reason.includes('those cells'));
  report('those that say "those cells"', vague.length, '', { atMost: 0 });
  const screen = { theme: themeOf(), width: 80, height: 24, menu: true };
  const fitting = hard.filter(
    ({ game }) => text.render(hintReport(subjectOfGame(game)), screen).split('\n').length <= 24,
  );
  report('those that fit 80x24 whole', (100 * fitting.length) / hard.length, '%', { atLeast: 90 });
  const spelled = hard.filter(({ reason }) => !reason.includes('cannot all be met'));
  report(`of ${hard.length} hard hints, spelled out`, (100 * spelled.length) / hard.length, '%', {
    atLeast: 95,
  });
  const hardest = hard.map(({ proof }) => Math.max(...proof.map(({ numbers }) => numbers.length)));
  report('their hardest step, median', median(hardest), 'numbers', {
    atMost: 3,
    detail: `at most ${Math.max(...hardest)}`,
  });
  const slowest = hard.toSorted((first, second) => second.ms - first.ms).slice(0, 20);
  for (const [name, callOf] of [
    ['a hard hint', ({ game }) => call('hint', game)],
    ['hint CELL there', ({ game, row, col }) => call(`hint ${row} ${col}`, game)],
    ['the same with no marks', ({ game, row, col }) => call(`hint ${row} ${col}`, unmarked(game))],
  ]) {
    const ratios = hard.slice(0, 101).map((found) => paired(callOf(found), oneMove, 1).ratio);
    report(`${name}, median`, median(ratios), 'moves', { atMost: 1.6 });
    report(`${name}, slowest`, Math.max(...slowest.map((found) => callOf(found).time())), 'ms', {
      atMost: 1000,
    });
  }
  const huge = dealt({ rows: 1000, cols: 1000, bombs: 150_000 }, 1, { noGuess: true });
  autoplay(huge, { steps: 200_000 });
  const { row, col } = hint(huge.view());
  const stuck = dealt({ rows: 1000, cols: 1000, bombs: 170_000 }, 5);
  autoplay(stuck, { steps: 527_758 });
  for (const [name, game, cells] of [
    ['1000x1000', huge, [`${row} ${col}`, '999 999']],
    ['1000x1000 with no marks', unmarked(huge), [`${row} ${col}`]],
    ['a late 1000x1000, no marks', unmarked(stuck), ['89 469']],
    ['the lattice', lattice(1000), ['500 500']],
  ]) {
    for (const words of ['hint', ...cells.map((cell) => `hint ${cell}`)]) {
      const subject = call(`${words} --json`, game);
      const { ms, ratio } = paired(subject, call('odds --json', game), 3);
      report(`${words} on ${name}`, ratio, 'x odds', { atMost: 2, detail: `${ms.toFixed(0)} ms` });
      report('its peak memory', subject.megabytes(), 'MB', { atMost: 512 });
    }
  }
  // Only the count proves a cell here, and it takes every number.
  for (const blocks of [100, 333]) {
    const rows = Array.from(
      { length: 3 * blocks + 1 },
      (_, row) => `${(row % 3 === 1 ? 'o1o' : 'ooo').repeat(blocks)}o`,
    );
    const words = `--bombs ${blocks ** 2} --position ${file('blocks.txt', rows.join('\n'))}`;
    for (const format of ['json', 'text']) {
      const subject = call(`hint -f ${format} ${words}`, huge);
      const { ms, ratio } = paired(subject, call(`odds -f ${format} ${words}`, huge), 3);
      report(`${format} hint on ${blocks ** 2} lone 1s`, ratio, 'x odds', {
        atMost: 2,
        detail: `${ms.toFixed(0)} ms`,
      });
      report('its peak memory', subject.megabytes(), 'MB', { atMost: 512 });
    }
  }
}

export function parts() {
  const huge = dealt({ rows: 1000, cols: 1000, bombs: 150_000 }, 1, { noGuess: true });
  autoplay(huge, { steps: 200_000 });
  const stuck = dealt('expert', 1);
  autoplay(stuck, { noGuess: true });
  for (const [name, game, rounds] of [
    ['expert', stuck, 41],
    ['1000x1000', huge, 5],
    ['the lattice', lattice(1000), 5],
  ]) {
    const { playerGrid, bombs } = game.view();
    const path = file('part.txt', playerGrid.join('\n').replaceAll(' ', '0'));
    for (const command of ['hint', 'odds']) {
      const subject = call(`${command} --json --position ${path}`, stuck);
      const counted = call(`${command} --json --position ${path} --bombs ${bombs}`, stuck);
      const { ms, ratio } = paired(subject, counted, rounds);
      const detail = `${ms.toFixed(0)} ms`;
      report(`${command} on ${name}, no count`, ratio, 'x with it', { atMost: 1.05, detail });
      report('its peak memory', subject.megabytes() / counted.megabytes(), 'x', { atMost: 1.05 });
    }
  }
  // Marks that nothing proves make a hint weigh the position a second time.
  const rowsOf = (game) => game.view().playerGrid.map((row) => row.replaceAll(' ', '0'));
  const withMark = (rows) => rows.with(0, `M${rows[0].slice(1)}`);
  for (const [name, rows, rounds] of [
    ['a corner', ['M232', '222M', 'ooo2'], 41],
    [
      'a corner of expert',
      rowsOf(stuck)
        .slice(8)
        .map((row) => row.slice(15)),
      41,
    ],
    ['a 60x60 lattice', withMark(rowsOf(lattice(60))), 9],
    ['the lattice', withMark(rowsOf(lattice(1000))), 5],
  ]) {
    const words = `hint --json --position ${file('part.txt', rows.join('\n'))}`;
    const before = call(words, stuck, 0, commandAt(RELEASE));
    const { ms, ratio } = paired(call(words, stuck), before, rounds);
    const detail = `${ms.toFixed(0)} ms`;
    report(`hint on ${name}, with marks`, ratio, `x ${RELEASE}`, { atMost: 2, detail });
  }
}

export function games() {
  const recipe = makeRecipe({ preset: 'expert', firstClear: 'safe' });
  for (const [strategy, games, speed, rate] of [
    ['safest', 20_000, 500, 38.5],
    ['best', 5000, 100],
  ]) {
    let played = [];
    const seconds =
      cpuTime(() => {
        played = playBatch({ recipe, seed: 'bench', strategy }, [...Array(games).keys()]);
      }) / 1000;
    const wins = played.filter(({ status }) => status === 'won').length;
    report(`${strategy}: expert games a CPU-second`, games / seconds, '', { atLeast: speed });
    if (rate)
      report(`${strategy}: wins in ${games} games`, (100 * wins) / games, '%', {
        atLeast: rate,
      });
  }
}
