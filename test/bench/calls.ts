import { copyGame } from '../../src/library/play.ts';
import { auto } from '../../src/library/solve.ts';
import { dealt, movesOf, play, positionIn } from '../helpers/games.ts';
import { lattice } from '../helpers/positions.ts';
import { call, emptyNode, file, median, paired, report } from './measure.ts';

const expert = play(dealt('expert', 1), 'clear 8 15');
const hidden = positionIn(expert).playerGrid.indexOf(9);
export const oneMove = call(`mark ${Math.floor(hidden / 30)} ${hidden % 30}`, expert);

function reportPair(name, subject, baseline, unit, atMost, rounds = 41) {
  const { ms, ratio } = paired(subject, baseline, rounds);
  report(name, ratio, unit, { atMost, detail: `${ms.toFixed(0)} ms` });
}

export function calls() {
  reportPair('one move on expert', oneMove, emptyNode, 'x node', 1.7, 101);
  reportPair(
    'the same, in colour',
    call('mark 0 0 --color always', expert),
    emptyNode,
    'x node',
    1.7,
  );
  reportPair('new --preset expert', call('new --preset expert'), emptyNode, 'x node');
  const lines = Array.from(
    { length: 2500 },
    (_, at) => `mark 0 0\nmove ${at % 16} ${at % 30}\nmark 0,0\nclear 8 15\n`,
  );
  reportPair(
    'a 10,000-line run',
    call(`run ${file('moves.txt', lines.join(''))}`, expert),
    oneMove,
    'moves',
    4,
  );
  const million = call('clear 0 0 -q', dealt({ rows: 1000, cols: 1000, bombs: 1 }, 1));
  reportPair('the million-cell clear', million, oneMove, 'moves', 5, 15);
  report('its peak memory', million.megabytes(), 'MB', { atMost: 200 });
}

/** The calls whose cost should follow the cells, on a board that the solver wins. */
function callsOfSide(side) {
  const bombs = Math.round(side * side * 0.15);
  const fresh = dealt({ rows: side, cols: side, bombs }, 1, {
    noGuess: true,
    start: { row: 0, col: 0 },
  });
  const won = copyGame(fresh);
  auto(won);
  return {
    new: call(`new --rows ${side} --cols ${side} -q`),
    'clear (every cell)': call('clear 0 0 -q', dealt({ rows: side, cols: side, bombs: 1 }, 1)),
    'show (a won game)': call('show', won),
    'undo (a won game)': call('undo -q', won),
    'run (a whole game)': call(
      `run -q ${file(`game-${side}.txt`, movesOf(won).join('\n'))}`,
      fresh,
    ),
    'auto (a whole game)': call('auto -q', fresh),
  };
}

export function growth() {
  const sizes = [100, 316, 1000].map(callsOfSide);
  for (const name of Object.keys(sizes[0])) {
    const times = sizes.map((size) => median(Array.from({ length: 5 }, size[name].time)));
    const peaks = sizes.map((size) => size[name].megabytes());
    for (const [what, unit, values] of [
      ['time', 'ms', times],
      ['memory', 'MB', peaks],
    ]) {
      const steepest = Math.max(values[1] / values[0], values[2] / values[1]);
      const detail = `${values.map(Math.round).join(', ')} ${unit}`;
      report(`${name}: ${what}`, steepest, 'x per 10x', { atMost: 10, detail });
    }
  }
}

export function bounds() {
  const rows = Array(5000).fill(`"${'x.'.repeat(2500)}"`);
  const hugeSave = file('huge.json', `{"version":1,"answerGrid":[${rows}],"playerGrid":[${rows}]}`);
  for (const [name, subject, seconds, megabytes] of [
    ['refusing endless input', call('run /dev/zero', expert, 2), 1, 256],
    ['refusing a 5000x5000 save', call(`show -s ${hugeSave}`, expert, 3), 1, 256],
    ['odds on a 60x60 lattice', call('odds --json', lattice(60)), 5, 512],
    ['odds on a 1000x1000 lattice', call('odds --json', lattice(1000)), 5, 512],
    [
      'no-guess giving up on 30x16/420',
      call('new --no-guess --preset expert --bombs 420 --seed 1', undefined, 1),
      10,
    ],
    [
      'no-guess giving up on 1000x1000',
      call('new --no-guess --rows 1000 --cols 1000 --bombs 500000 --seed 1', undefined, 1),
      10,
    ],
  ]) {
    report(`${name}: time`, median(Array.from({ length: 3 }, subject.time)) / 1000, 's', {
      atMost: seconds,
    });
    if (megabytes) report(`${name}: memory`, subject.megabytes(), 'MB', { atMost: megabytes });
  }
}
