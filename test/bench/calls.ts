import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { autoplay } from '../../src/game/autoplay.ts';
import { exportAs } from '../../src/session/exports.ts';
import { dealt, KEY, movesOf, play, positionIn } from '../helpers/games.ts';
import { lattice, scattered } from '../helpers/positions.ts';
import {
  COMMAND,
  call,
  commandAt,
  emptyNode,
  file,
  folder,
  median,
  paired,
  RELEASE,
  report,
} from './measure.ts';
import { TRIVIAL_BOT } from './players.ts';

/** The costliest of the first twenty. */
const SCATTERED_SEED = 0;

const expert = play(dealt('expert', 1), 'clear 8 15');
const hidden = positionIn(expert).playerGrid.indexOf(9);
const MOVE = `mark ${Math.floor(hidden / 30)} ${hidden % 30}`;
export const oneMove = call(MOVE, expert);

const scriptLines = Array.from(
  { length: 2500 },
  (_, at) => `mark 0 0\nmove ${at % 16} ${at % 30}\nmark 0,0\nclear 8 15\n`,
);
const LONG_RUN = `run ${file('moves.txt', scriptLines.join(''))}`;
const TRACED_RUN = `run --trace ${file('traced.txt', scriptLines.slice(0, 50).join(''))}`;
const sparse = () => dealt({ rows: 1000, cols: 1000, bombs: 1 }, 1);

function reportPair(name, subject, baseline, unit, atMost, rounds = 41) {
  const { ms, ratio } = paired(subject, baseline, rounds);
  report(name, ratio, unit, { atMost, detail: `${ms.toFixed(0)} ms` });
}

export function calls() {
  reportPair('one move on expert', oneMove, emptyNode, 'x node', 1.5, 101);
  reportPair(
    'the same, in colour',
    call('mark 0 0 --color always', expert),
    emptyNode,
    'x node',
    1.6,
  );
  reportPair(
    'the same, into /dev/null',
    call(MOVE, expert, 0, COMMAND, 'ignore'),
    oneMove,
    'moves',
    1.02,
    101,
  );
  reportPair('new --preset expert', call('new --preset expert'), emptyNode, 'x node');
  const sealed = play(dealt('expert', 1, { seal: true, key: KEY }), 'clear 8 15');
  reportPair('a sealed move on expert', call(MOVE, sealed), oneMove, 'moves', 1.4, 101);
  reportPair('a 10,000-line run', call(LONG_RUN, expert), oneMove, 'moves', 4);
  const million = call('clear 0 0 -q', sparse());
  reportPair('the million-cell clear', million, oneMove, 'moves', 5, 15);
  report('its peak memory', million.megabytes(), 'MB', { atMost: 200 });
}

/** Builds and packs the package under another Node, and returns the command of that tarball. */
function packedUnder(node) {
  const script = `mkdir packing && cd packing
    (cd "$1" && git ls-files -coz --exclude-standard | tar -c --null -T -) | tar -x
    ln -s "$1/node_modules" .
    PATH="$2:$PATH" npm pack --silent --pack-destination .. && tar -xzf ../*.tgz -C ..`;
  execFileSync('bash', ['-ec', script, '-', resolve('.'), dirname(node)], { cwd: folder });
  return join(folder, 'package/bin/minesweeper.cjs');
}

/** A tarball that was packed under `$OTHER_NODE`, beside this Node's own build. */
export function installed() {
  if (!process.env.OTHER_NODE) return console.log('  Skipped: set OTHER_NODE to another node.');
  const command = packedUnder(process.env.OTHER_NODE);
  const move = call(MOVE, expert, 0, command);
  const firstMove = {
    time() {
      rmSync(join(folder, 'node-compile-cache'), { recursive: true, force: true });
      return move.time();
    },
  };
  reportPair('the first move', firstMove, oneMove, 'x a build', 2, 101);
  reportPair('a later move', move, oneMove, 'x a build', undefined, 101);
  report('files in the home', readdirSync(join(folder, 'home')).length, '', { atMost: 0 });
}

/** Beside `RELEASE`. */
export function release() {
  const command = commandAt(RELEASE);
  const simulate = (preset, games) => `simulate --preset ${preset} --seed bench --games ${games}`;
  for (const [name, words, game, limit, rounds] of [
    ['one move on expert', MOVE, expert, 1, 301],
    ['new expert', 'new expert', expert, 1, 201],
    ['hint on expert', 'hint', expert, 1, 201],
    ['a traced script of 200 lines', TRACED_RUN, expert, 1.03, 101],
    ['a 10,000-line run', LONG_RUN, expert, 1.15, 101],
    ['the million-cell clear', 'clear 0 0 -q', sparse(), 1.1, 41],
    ['simulate on expert', simulate('expert', 600), undefined, 1.03, 25],
    ['simulate on beginner', simulate('beginner', 10_000), undefined, 1.03, 25],
    [
      'a trivial bot',
      [...simulate('beginner', 5000).split(' '), '--jobs=1', `--bot=node ${TRIVIAL_BOT}`],
      undefined,
      1.1,
      15,
    ],
  ]) {
    reportPair(
      name,
      call(words, game),
      call(words, game, 0, command),
      `x ${RELEASE}`,
      limit,
      rounds,
    );
  }
}

export function grids() {
  const words = `new -q --board ${file('board.txt', exportAs(dealt({ rows: 1000, cols: 1000 }, 1), 'board'))}`;
  const before = call(words, expert, 0, commandAt(RELEASE));
  reportPair('loading a 1000x1000 board', call(words, expert), before, `x ${RELEASE}`, 1.1, 81);
  const symbols = [...' \t\n\u0301\u200d\ufdfa💣─', ...'!"#\'(*+,-.01:;=?[]_`axo|'];
  const times = symbols.flatMap((symbol) =>
    ['', 'z\n0 | o  o |'].flatMap((end) => {
      const path = file('junk.txt', symbol.repeat(999_000 / Buffer.byteLength(symbol)) + end);
      return [`new --board ${path}`, `odds --bombs 1 --position ${path}`].map((words) =>
        call(words, expert, [0, 2]).time(),
      );
    }),
  );
  report('a megabyte of one symbol, read or refused', Math.max(...times) / 1000, 's', {
    atMost: 2,
  });
  const size = 64 * 2 ** 20;
  for (const [name, unit] of [
    ['prose', 'The quick brown fox jumps over the lazy dog.\n'],
    ['short lines', 'x\n'],
    ['empty lines', '\n'],
    ['one line', '1,'],
    ['wide lines', `${'é '.repeat(200_000)}\n`],
    ['brackets', '['],
  ]) {
    const path = file('junk.txt', Buffer.alloc(size, unit));
    const times = [`new --board ${path}`, `odds --bombs 1 --position ${path}`].map((words) =>
      call(words, expert, 2).time('--max-old-space-size=256'),
    );
    report(`refusing 64 MiB of ${name}`, Math.max(...times) / 1000, 's', { atMost: 2 });
  }
}

/** The calls whose cost should follow the cells, on a board that the solver wins. */
function callsOfSide(side) {
  const bombs = Math.round(side * side * 0.15);
  const fresh = dealt({ rows: side, cols: side, bombs }, 1, {
    noGuess: true,
    start: { row: 0, col: 0 },
  });
  const won = fresh.clone();
  autoplay(won);
  return {
    new: call(`new --rows ${side} --cols ${side} -q`),
    'clear (every cell)': call('clear 0 0 -q', dealt({ rows: side, cols: side, bombs: 1 }, 1)),
    'show (a won game)': call('show', won),
    'undo (a won game)': call('undo -q', won),
    'run (a whole game)': call(
      `run -q ${file(`game-${side}.txt`, movesOf(won).join('\n'))}`,
      fresh,
    ),
    'review (a won game)': call('review', won),
    'auto (a whole game)': call('auto -q', fresh),
  };
}

export function growth() {
  const sizes = [100, 316, 1000].map(callsOfSide);
  for (const name of Object.keys(sizes[0])) {
    const times = sizes.map((size) => median(Array.from({ length: 5 }, () => size[name].time())));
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
  const keys = file('keys.json', `{${Array.from({ length: 5_000_000 }, (_, at) => `"${at}":0`)}}`);
  const zeros = file('zeros.json', `{"version":1,"moves":[${'0,'.repeat(33_000_000)}0]}`);
  for (const [name, subject, seconds, megabytes] of [
    ['refusing five million keys', call(`show -s ${keys}`, expert, 3), 2, 256],
    ['refusing 33 million moves', call(`show -s ${zeros}`, expert, 3), 2, 256],
    ['auto on scattered numbers', call('auto -q', scattered(SCATTERED_SEED)), 3, 256],
    [
      'refusing six million marks',
      call(`run ${file('marks.txt', 'mark 0 0\n'.repeat(6e6))}`, expert, 2),
      3,
      512,
    ],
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
    report(`${name}: time`, median(Array.from({ length: 3 }, () => subject.time())) / 1000, 's', {
      atMost: seconds,
    });
    if (megabytes) report(`${name}: memory`, subject.megabytes(), 'MB', { atMost: megabytes });
  }
}
