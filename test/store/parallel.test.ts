import {
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../src/engine/random.ts';
import { parseSave } from '../../src/index.ts';
import { sleep } from '../../src/store/system.ts';
import { newCli } from '../helpers/cli.ts';
import { newFolder } from '../helpers/folders.ts';
import { movesOf } from '../helpers/games.ts';
import { command, needs, startCommand, until } from '../helpers/processes.ts';

const KILLS = Number(process.env.KILL_RUNS ?? 20);

async function newTable(settings) {
  const folder = newFolder();
  const saves = join(folder, 'saves');
  if (settings) await command(folder, `new -q ${settings}`);
  return {
    folder,
    saves,
    lock: join(saves, 'game.json.lock'),
    call: (words) => command(folder, words),
    atOnce: (count, words) =>
      Promise.all(Array.from({ length: count }, (_, at) => command(folder, words(at)))),
    moves: () => movesOf(parseSave(readFileSync(join(saves, 'game.json'), 'utf8'))),
  };
}

/** Waits with no timer or file watcher, either of which may fire only after a call is over. */
function spinUntil(condition) {
  for (const end = Date.now() + 60_000; !condition() && Date.now() < end; ) sleep(0.1);
}

/** A call that is frozen while it holds the lock, with its work on the mark at 0,1 still ahead. */
async function frozenHolder({ folder, lock }) {
  writeFileSync(join(folder, 'long.txt'), `${'move ds\n'.repeat(400_000)}mark 0 1\n`);
  const holder = startCommand(folder, 'run long.txt -q');
  onTestFinished(() => holder.kill('SIGKILL'));
  spinUntil(() => existsSync(lock));
  holder.kill('SIGSTOP');
  return holder;
}

test('64 parallel marks all land', async () => {
  const table = await newTable('--bombs 70');
  const results = await table.atOnce(64, (at) => `mark ${at >> 3} ${at & 7} -q --wait 200`);
  expect(results.filter(({ code }) => code !== 0)).toEqual([]);
  expect([new Set(table.moves()).size, readdirSync(table.saves)]).toEqual([64, ['game.json']]);
});

test('racing calls of new leave one valid game', async () => {
  const table = await newTable();
  const results = await table.atOnce(16, (at) => `new -q --rows ${100 + at}`);
  expect(results.filter(({ code }) => code !== 0)).toEqual([]);
  expect([table.moves(), readdirSync(table.saves)]).toEqual([[], ['game.json']]);
});

test('of several calls that expect one turn, exactly one moves', async () => {
  const table = await newTable('--seed 1');
  const results = await table.atOnce(10, (at) => `mark 0 ${at} -q --expect-turn 0`);
  const codes = results.map(({ code }) => code);
  expect([codes.toSorted(), table.moves()]).toEqual([
    [0, ...Array(9).fill(1)],
    [`mark 0 ${codes.indexOf(0)}`],
  ]);
});

test(`after each of ${KILLS} kills the save is old or new, and the next call neither waits nor leaves litter`, async () => {
  const table = await newTable('--rows 150 --cols 150');
  const random = createRandom('kills', 'test');
  const cli = newCli();
  let litterSeen = 0;
  for (let round = 0; round < KILLS; round++) {
    const before = table.moves();
    utimesSync(table.saves, 0, 0);
    const victim = startCommand(table.folder, 'mark 0 0 -q');
    // A kill while Node starts would prove nothing, so the clock runs from the first touch of the
    // folder.
    spinUntil(() => statSync(table.saves).mtimeMs > 0);
    const end = performance.now() + random(4000) ** 2 / 500_000;
    spinUntil(() => performance.now() >= end);
    victim.kill('SIGKILL');
    const { code } = await victim.done;
    const landed = [...before, 'mark 0 0'];
    expect(table.moves()).toBeOneOf(code === 0 ? [landed] : [before, landed]);
    if (readdirSync(table.saves).length > 1) litterSeen++;
    expect(
      await cli(['move', 'd', '-q', '--wait=0', `--save=${table.saves}/game.json`]),
    ).toMatchObject({ code: 0 });
    expect(readdirSync(table.saves)).toEqual(['game.json']);
  }
  expect(litterSeen).toBeGreaterThan(0);
});

test('a stuck holder is evicted, and cannot overwrite the save when it wakes', async () => {
  const table = await newTable('--seed 1');
  const holder = await frozenHolder(table);
  expect((await table.call('show')).code).toBe(0);
  const claim = join(table.lock, readdirSync(table.lock)[0]);
  const silentFor = (seconds) => utimesSync(claim, 0, Date.now() / 1000 - seconds);
  silentFor(2);
  expect((await table.call('mark 0 2 --wait 0')).code).toBe(3);
  silentFor(9.8);
  expect((await table.call('mark 0 2')).code).toBe(0);
  holder.kill('SIGCONT');
  expect(await holder.done).toMatchObject({
    code: 3,
    err: expect.stringMatching(/changed nothing/),
  });
  expect([table.moves(), readdirSync(table.saves)]).toEqual([['mark 0 2'], ['game.json']]);
});

test('an impatient caller gives up, and does not rob a holder', async () => {
  const table = await newTable('--seed 1');
  const holder = await frozenHolder(table);
  const { code, out } = await table.call('mark 0 2 --wait 0.1 --json');
  expect([code, JSON.parse(out).error?.code]).toEqual([3, 'save-busy']);
  holder.kill('SIGCONT');
  expect([(await holder.done).code, table.moves()]).toEqual([0, ['mark 0 1']]);
});

test('a holder at work renews its claim, however long it has held it', async () => {
  const table = await newTable('--seed 1');
  const holder = await frozenHolder(table);
  const claim = join(table.lock, readdirSync(table.lock)[0]);
  utimesSync(claim, 0, 0);
  // The time between two renewals.
  await pause(500);
  holder.kill('SIGCONT');
  const renewed = await until(() => {
    const stats = statSync(claim);
    return stats.mtimeMs > 0 && stats;
  });
  // Still empty, so it was not the writing of the save that renewed it.
  expect(renewed.size).toBe(0);
  expect([(await table.call('mark 0 2 --wait 200')).code, (await holder.done).code]).toEqual([
    0, 0,
  ]);
  expect(table.moves()).toEqual(['mark 0 1', 'mark 0 2']);
});

test('a holder has no file open in the folder that it renamed', async (context) => {
  needs(context, '/proc/self/fd');
  const table = await newTable('--seed 1');
  const descriptors = `/proc/${(await frozenHolder(table)).pid}/fd`;
  const paths = readdirSync(descriptors).map((name) => readlinkSync(join(descriptors, name)));
  expect(paths.filter((path) => path.startsWith(`${table.lock}/`))).toEqual([]);
});
