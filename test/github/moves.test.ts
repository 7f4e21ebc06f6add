import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeSave } from '../../src/index.ts';
import { isDead } from '../../src/store/processes.ts';
import { newFolder } from '../helpers/folders.ts';
import { bombsOf, dealt, gameOf, KEY, movesOf, play } from '../helpers/games.ts';
import { until } from '../helpers/processes.ts';
import {
  git,
  newRepository,
  runAction,
  spawnAction,
  titlesIn,
  writeFiles,
} from '../helpers/repository.ts';

const SAVE = 'saves/game.json';
const withGame = (board) => newRepository({ [SAVE]: makeSave(gameOf(board)), notes: 'old' });

/** Runs the action on a plain folder, which is quicker where git plays no part. */
const inFolder = (folder, inputs, more) => runAction(folder, { commit: false, ...inputs }, more);

test('a run deals, plays, shows and commits; one that only shows commits nothing', async () => {
  const repository = newRepository();
  const workspace = repository.checkout();
  const told = await runAction(workspace, {
    new: 'beginner --seed "a b"',
    key: '',
    moves: 'clear 4 4; move up',
  });
  expect(told).toMatchObject({
    failures: [],
    outputs: { status: 'playing', turn: 1 },
    summary: expect.stringContaining('🟦'),
  });
  expect([told.log.includes('\x1b['), told.warnings]).toEqual([true, []]);
  expect(repository.file(SAVE)).toBe(
    makeSave(play(dealt('beginner', 'a b'), 'clear 4 4', 'move up')),
  );
  expect([
    git(workspace, 'status', '--porcelain'),
    readFileSync(join(workspace, SAVE), 'utf8'),
  ]).toEqual(['', repository.file(SAVE)]);
  await runAction(workspace, { key: '' });
  expect(repository.subjects()).toEqual(['Minesweeper: turn 1', 'Begin']);
});

test("it plays on the newest save, and leaves the workspace's own work alone", async () => {
  const repository = withGame('x.x.');
  const stale = repository.checkout();
  await runAction(repository.checkout(), { moves: 'mark 0 0' });
  writeFiles(stale, { notes: 'new', staged: 'mine' });
  git(stale, 'add', 'staged');
  await runAction(stale, { moves: 'mark 0 2' });
  expect([movesOf(repository.game()), repository.file('notes')]).toEqual([
    ['mark 0 0', 'mark 0 2'],
    'old',
  ]);
  expect(git(stale, 'status', '--porcelain')).toBe(' M notes\nA  staged\n');
});

test('a save that an earlier step wrote is played on', async () => {
  const repository = newRepository();
  const workspace = repository.checkout();
  writeFiles(workspace, { [SAVE]: makeSave(gameOf('.x.')) });
  await runAction(workspace, { moves: 'clear 0 0' });
  expect(repository.game().view().playerGrid).toEqual(['1oo']);
});

const BYPASSED = 'Bypassed rule violations for refs/heads/main: Cannot change a protected branch';

test.each(['', BYPASSED])(
  'when another run gets in first, it plays its move again (%#)',
  async (remark) => {
    const repository = withGame('x.x.');
    const [workspace, rival] = [repository.checkout(), repository.checkout()];
    writeFiles(rival, { [SAVE]: makeSave(play(gameOf('x.x.'), 'mark 0 0')) });
    git(rival, 'commit', '-am', 'Rival');
    writeFiles(workspace, {
      '.git/hooks/pre-push': `#!/bin/sh\nrm "$0"; git -C '${rival}' push -q`,
    });
    writeFiles(repository.origin, { 'hooks/pre-receive': `#!/bin/sh\necho '${remark}' >&2` });
    expect(await runAction(workspace, { moves: 'mark 0 2' })).toMatchObject({
      failures: [],
      outputs: { turn: 2 },
    });
    expect(movesOf(repository.game())).toEqual(['mark 0 0', 'mark 0 2']);
  },
);

test.each(['SIGINT', 'SIGTERM'])(
  '%s ends a run that waits for git, leaves no child, and leaves the repository whole',
  async (signal) => {
    const repository = withGame('.x.');
    const workspace = repository.checkout();
    const hang =
      "trap '' INT TERM; sleep 99 & echo $PPID $$ $! > .git/new; mv .git/new .git/pids; wait";
    writeFiles(workspace, { '.git/hooks/pre-push': `#!/bin/sh\n${hang}` });
    const run = spawnAction(workspace, { INPUT_MOVES: 'clear 0 0' });
    await until(() => existsSync(join(workspace, '.git/pids')));
    run.kill(signal);
    await run.done;
    expect(run.signalCode).toBe(signal);
    const processIds = readFileSync(join(workspace, '.git/pids'), 'utf8').split(' ').map(Number);
    await expect
      .poll(() => processIds.map(isDead), { timeout: 10_000 })
      .toEqual([true, true, true]);
    expect([repository.subjects(), git(workspace, 'status', '--porcelain')]).toEqual([
      ['Begin'],
      '',
    ]);
  },
);

test('a git that is slow, but shows progress, is not stopped', async () => {
  const repository = withGame('.x.');
  const slow = `#!/bin/sh\nfor _ in ${'x '.repeat(15)}; do echo working >&2; sleep 0.2; done`;
  writeFiles(repository.origin, { 'hooks/pre-receive': slow });
  expect(
    await runAction(repository.checkout(), { moves: 'clear 0 0' }, { stallSeconds: 2 }),
  ).toMatchObject({ failures: [], log: expect.not.stringContaining('did not land') });
});

test('a push that landed, though it seemed to fail, is not made twice', async () => {
  const repository = withGame('x.x.');
  const workspace = repository.checkout();
  writeFiles(workspace, {
    '.git/hooks/pre-push':
      '#!/bin/sh\nrm "$0"; read _ commit _; git push -q origin $commit:main; exit 1',
  });
  expect((await runAction(workspace, { moves: 'mark 0 2' })).failures).toEqual([]);
  expect(movesOf(repository.game())).toEqual(['mark 0 2']);
});

test.each([
  ['GH006: Protected branch update failed for refs/heads/main.', /branch is protected/],
  ['Permission to octo/game.git denied to github-actions[bot].', /contents: write/],
  ['Internal Server Error', /git push kept failing.*Internal Server Error/],
])(
  'a push that meets "%s" changes and shows nothing, and names the cure',
  async (complaint, cure) => {
    const repository = withGame('.x.');
    writeFiles(repository.origin, {
      'hooks/pre-receive': `#!/bin/sh\necho '${complaint}' >&2; exit 1`,
    });
    const workspace = repository.checkout();
    const told = await runAction(workspace, { moves: 'clear 0 1' });
    expect(told).toMatchObject({
      failures: [expect.stringMatching(cure)],
      summary: '',
      log: expect.not.stringMatching(/Boom/),
    });
    expect([repository.subjects(), git(workspace, 'status', '--porcelain')]).toEqual([
      ['Begin'],
      '',
    ]);
  },
);

test.each([
  [{ moves: 'clear 0 0; jump ::error::x' }, /^Line 1, part 2: Expected move/],
  [{ moves: 'clear 0 0; mark 0 0' }, /^Line 1, part 2: 0,0 is already clear/],
  [{ new: '--rows 0' }, /^The input "new": --rows takes/],
  [{ new: '--seed "a' }, /quote is not closed/],
  [{ save: '../game.json' }, /inside the repository/],
  [{ save: '.git/config' }, /inside the repository/],
  [{ save: 'notes' }, /not JSON.*delete it/],
  [{ save: 'other.json', key: 'too short' }, /openssl rand.*input "key"/],
  [{ save: 'other.json', new: '--start 1,1' }, /Add --no-guess/],
])('the inputs %j fail the step, and change nothing', async (inputs, message) => {
  const folder = newFolder();
  writeFiles(folder, { [SAVE]: makeSave(gameOf('.x.')), notes: 'mine' });
  const { failures } = await inFolder(folder, inputs);
  expect([failures, readFileSync(join(folder, SAVE), 'utf8')]).toEqual([
    [expect.stringMatching(message)],
    makeSave(gameOf('.x.')),
  ]);
  expect(failures[0]).not.toMatch(/::|minesweeper /);
});

test('a move inside a comment is not played', async () => {
  const told = await inFolder(newFolder(), { moves: '# not yet; finish' });
  expect(told).toMatchObject({ failures: [], outputs: { status: 'playing', turn: 0 } });
});

test('a loss does not fail the step, and a sealed seed never deals the board that it showed', async () => {
  const folder = newFolder();
  const boards = [];
  for (let game = 0; game < 3; game++) {
    const told = await inFolder(folder, { new: 'beginner --seed 1', moves: 'finish' });
    expect(told).toMatchObject({ failures: [], warnings: [], outputs: { status: 'lost' } });
    boards.push(JSON.parse(readFileSync(join(folder, SAVE))).answerGrid.join('/'));
  }
  expect([new Set(boards).size, boards[0]]).toEqual([
    3,
    bombsOf(dealt('beginner', 1, { seal: true, key: KEY })),
  ]);
});

test('a resumed game with other settings gets a warning', async () => {
  const folder = newFolder();
  const run = async (size) =>
    (await inFolder(folder, { new: `${size} --resume --seed D` })).warnings;
  expect([await run('beginner'), await run('beginner'), await run('expert')]).toEqual([
    [],
    [],
    [expect.stringMatching(/other settings.*rows, cols and bombs/)],
  ]);
});

test.each([undefined, 'minesweeper: clear 0,0 in game 9'])(
  "a board is committed with the earlier step's save that it shows (issue: %s)",
  async (title) => {
    const repository = withGame('x.x.');
    const workspace = repository.checkout();
    writeFiles(workspace, { [SAVE]: makeSave(gameOf('.x')) });
    await runAction(workspace, { readme: 'README.md' }, { title });
    expect([repository.game().view().cols, titlesIn(repository.file('README.md')).length]).toEqual([
      2, 2,
    ]);
    expect(git(workspace, 'status', '--porcelain')).toBe('');
  },
);

test.each([
  ['clear 1,2; mark 1,2', /part 2: 1,2 is already clear/, 'clear 1 2'],
  ['chord 0,0 0,1', /Line 1: The 2 at 0,1 has 1 mark/, 'chord 0 0'],
])('on a sealed game, "%s" lands its moves and then fails', async (moves, cause, lastMove) => {
  const game = play(gameOf('..x/.x./..x', 'any', { seal: true, key: KEY }), 'clear 0 0; mark 1 1');
  const repository = newRepository({ [SAVE]: makeSave(game) });
  expect(await runAction(repository.checkout(), { moves, key: KEY })).toMatchObject({
    failures: [expect.stringMatching(cause)],
    outputs: { turn: 3 },
  });
  expect(JSON.parse(repository.file(SAVE)).moves.at(-1)).toBe(lastMove);
});
