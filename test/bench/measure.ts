import { execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { makeSave } from '../../src/index.ts';
import { KEY } from '../helpers/games.ts';

export const COMMAND = resolve('bin/minesweeper.cjs');
/** The commit to compare with: by default, the last release. */
export const RELEASE = process.env.RELEASE ?? '623f5a7';
export const folder = mkdtempSync(join(tmpdir(), 'minesweeper-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
// Without NODE_EXTRA_CA_CERTS, which slows Node's own start and so flatters every ratio.
const env = {
  PATH: `${process.env.PATH}:/usr/games`,
  HOME: join(folder, 'home'),
  TMPDIR: folder,
  MINESWEEPER_KEY: KEY,
};
mkdirSync(env.HOME);

export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const PEAK = file(
  'peak.cjs',
  `process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`,
);

export function spawn(program, args, stdout = 'pipe') {
  const stdio = ['pipe', stdout, 'pipe'];
  return spawnSync(program, args, {
    cwd: folder,
    env,
    stdio,
    encoding: 'latin1',
    maxBuffer: 2 ** 30,
  });
}

/** One call of the built command, each time from the same game. It must exit with `code`, or one of several. */
export function call(words, game, code = 0, command = COMMAND, stdout = 'pipe') {
  const save = game && makeSave(game);
  const run = (...nodeFlags) => {
    file('game.json', save ?? '');
    const started = performance.now();
    const result = spawn(
      process.execPath,
      [
        ...nodeFlags,
        command,
        '-s',
        'game.json',
        ...(Array.isArray(words) ? words : words.split(' ')),
      ],
      stdout,
    );
    if (![code].flat().includes(result.status))
      throw new Error(`"${words}" exited with ${result.status}: ${result.stderr}`);
    return { ms: performance.now() - started, stderr: result.stderr };
  };
  return {
    time: (...nodeFlags) => run(...nodeFlags).ms,
    megabytes: () => /peak (\d+)/.exec(run('-r', PEAK).stderr)[1] / 1000,
  };
}

export const emptyNode = {
  time() {
    const script = file('empty.cjs', '');
    const started = performance.now();
    spawn(process.execPath, [script]);
    return performance.now() - started;
  },
};

export function median(values) {
  return values.toSorted((first, second) => first - second)[values.length >> 1];
}

/** The median time of a call, and its median ratio to another. The two take turns to go first. */
export function paired(subject, baseline, rounds) {
  const pairs = Array.from({ length: rounds }, (_, round) =>
    round % 2 ? [subject.time(), baseline.time()].reverse() : [baseline.time(), subject.time()],
  );
  return {
    ms: median(pairs.map(([, ms]) => ms)),
    ratio: median(pairs.map(([base, ms]) => ms / base)),
  };
}

/** The wall time of some work in this process, in milliseconds. */
export function wallTime(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** The CPU time of some work in this process, in milliseconds. */
export function cpuTime(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Prints a figure. A missed limit fails the run. */
export function report(name, value, unit, { atMost, atLeast, detail } = {}) {
  const isMissed = value > atMost || value < atLeast;
  const limit = atMost ?? atLeast;
  const verdict =
    limit === undefined ? '' : `${isMissed ? 'MISSES' : 'meets'} ${Number(limit.toFixed(2))}`;
  const figure = `${Number(value.toPrecision(3))} ${unit}`;
  console.log(
    `  ${name.padEnd(46)}${figure.padEnd(20)}${verdict.padEnd(13)}${detail ?? ''}`.trimEnd(),
  );
  if (isMissed) process.exitCode = 1;
}

/** The command of a commit, built once and kept. */
export function commandAt(commit) {
  const folder = resolve(`node_modules/.cache/minesweeper-${commit}`);
  if (!existsSync(`${folder}/dist`)) {
    mkdirSync(folder, { recursive: true });
    execSync(`git archive ${commit} | tar -xC '${folder}' && cd '${folder}' && npm ci`, {
      stdio: 'ignore',
    });
  }
  return `${folder}/bin/minesweeper.cjs`;
}
