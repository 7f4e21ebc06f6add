import { chownSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { commitAndPush } from '../../src/github/publish.ts';
import { makeSave } from '../../src/index.ts';
import { newFolder } from '../helpers/folders.ts';
import { gameOf, KEY, movesOf, play } from '../helpers/games.ts';
import { newGitServer, SIGNED_IN, serve, TOKEN } from '../helpers/git-server.ts';
import { ENV, needs, start } from '../helpers/processes.ts';
import { git, newRepository, runAction, startAction, writeFiles } from '../helpers/repository.ts';

// The action in the checkouts that people have, and with servers that fail.

const SAVE = 'saves/game.json';
const CLONES = {
  full: [],
  shallow: ['--depth=1'],
  blobless: ['--filter=blob:none'],
  sparse: ['--depth=1', '--filter=blob:none', '--sparse'],
};
const withGame = (more) => newRepository({ [SAVE]: makeSave(gameOf('x.x.')), ...more });

/** Clones over HTTP and keeps no credentials. Then the branch moves on, by a mark and an edit. */
async function staleClone(kind) {
  const repository = withGame({ 'README.md': '# Old\n' });
  const [server, workspace] = [await newGitServer(repository.origin), newFolder()];
  const signIn = ['-c', `http.extraheader=AUTHORIZATION: ${SIGNED_IN}`];
  const clone = ['clone', '--template=', ...CLONES[kind], `${server.url}/octo/game`, '.'];
  expect(await start(workspace, 'git', [...signIn, ...clone]).done).toMatchObject({ code: 0 });
  const other = repository.checkout();
  writeFiles(other, {
    'README.md': '# Mine\n',
    [SAVE]: makeSave(play(gameOf('x.x.'), 'mark 0 0')),
  });
  git(other, 'commit', '-am', 'Edit');
  git(other, 'push');
  const run = (token = TOKEN) =>
    startAction(workspace, {
      GITHUB_SERVER_URL: server.url,
      INPUT_TOKEN: token,
      INPUT_README: 'README.md',
      INPUT_MOVES: 'mark 0 2',
    });
  return { repository, server, workspace, run };
}

/** Returns a cue that answers the first request of each kind with `answers[kind]`. */
function once(answers) {
  return (kind) => {
    const answer = answers[kind];
    delete answers[kind];
    return answer;
  };
}

test.each(Object.keys(CLONES))(
  'a %s clone plays through failures, and loses nothing',
  async (kind) => {
    const { repository, server, workspace, run } = await staleClone(kind);
    const answers = { fetch: 'fail', push: 'lose', blobs: 'fail' };
    server.cue = once(answers);
    expect(await run()).toMatchObject({ code: 0, out: expect.not.stringContaining('Git said') });
    expect(Object.keys(answers)).toEqual(
      CLONES[kind].includes('--filter=blob:none') ? [] : ['blobs'],
    );
    expect(repository.file('README.md')).toMatch(/^# Mine\n\n<!-- minesweeper -->/);
    expect(movesOf(repository.game())).toEqual(['mark 0 0', 'mark 0 2']);
    expect(git(workspace, 'rev-parse', 'HEAD')).toBe(git(repository.origin, 'rev-parse', 'main'));
  },
);

test.each(['blobless', 'sparse'])(
  'a %s clone that can read no file pushes nothing',
  async (kind) => {
    const { repository, server, run } = await staleClone(kind);
    server.cue = (kind) => (kind === 'blobs' ? 'fail' : undefined);
    expect(await run()).toMatchObject({
      code: 1,
      out: expect.stringMatching(/git cat-file kept failing. The move was not made.*502/),
    });
    expect(repository.subjects()).toEqual(['Edit', 'Begin']);
  },
);

test('a fetch or a push that stalls is stopped, and tried again', async () => {
  const { repository, server, workspace } = await staleClone('shallow');
  const answers = { fetch: 'stall', push: 'stall' };
  server.cue = once(answers);
  const runner = { serverUrl: server.url, stallSeconds: 1 };
  const { failures } = await runAction(workspace, { moves: 'mark 0 2', token: TOKEN }, runner);
  expect([failures, answers, movesOf(repository.game())]).toEqual([
    [],
    {},
    ['mark 0 0', 'mark 0 2'],
  ]);
});

test('a server that never answers ends the run, which names the time', async () => {
  const workspace = withGame().checkout();
  git(workspace, 'remote', 'set-url', 'origin', await serve(() => {}));
  expect((await runAction(workspace, {}, { stallSeconds: 0.3 })).failures).toEqual([
    expect.stringMatching(/kept failing. The move was not made.*after 0.3 s without progress/),
  ]);
});

test("the action's token replaces the one that the checkout left", async () => {
  const { repository, server, workspace, run } = await staleClone('shallow');
  git(workspace, 'config', `http.${server.url}/.extraheader`, 'AUTHORIZATION: basic b2xk');
  expect(await run()).toMatchObject({ code: 0 });
  expect(movesOf(repository.game())).toEqual(['mark 0 0', 'mark 0 2']);
});

test('a wrong token is named as the cause', async () => {
  const { run } = await staleClone('shallow');
  expect(await run('expired')).toMatchObject({
    code: 1,
    out: expect.stringContaining('did not accept the token'),
  });
});

test('a run that cannot learn whether its push landed says so', async () => {
  const { server, run } = await staleClone('shallow');
  server.cue = (kind) => {
    if (kind !== 'push') return undefined;
    server.cue = () => 'fail';
    return 'lose';
  };
  expect(await run()).toMatchObject({ code: 1, out: expect.stringContaining('may have landed') });
});

test("a commit that would change the owner's text is not pushed", async () => {
  const repository = withGame({ 'README.md': '# Mine\n' });
  const runner = { workspace: repository.checkout(), inputs: { token: '' }, stallSeconds: 30 };
  const page = Buffer.from('<!-- minesweeper -->\n<!-- /minesweeper -->\n');
  const change = {
    files: new Map([['README.md', page]]),
    readme: 'README.md',
    commitMessage: 'Oops',
  };
  await expect(commitAndPush(runner, SAVE, () => change)).rejects.toThrow(/owner's text/);
  expect(repository.subjects()).toEqual(['Begin']);
});

test.for(['git', 'git-2.35'])(
  'a checkout that belongs to another user plays with %s',
  async (name, context) => {
    const programs = newFolder();
    symlinkSync(needs(context, name), join(programs, 'git'));
    const repository = withGame();
    const workspace = repository.checkout();
    // Only root can give a folder away. For the rest, git has a switch for its own tests.
    if (process.getuid?.() === 0) chownSync(workspace, 1001, 1001);
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', INPUT_MOVES: 'mark 0 0' };
    const server = await newGitServer(repository.origin);
    git(workspace, 'config', '--file=.git/config', 'remote.origin.url', `${server.url}/octo/game`);
    const signedIn = { GITHUB_SERVER_URL: server.url, INPUT_TOKEN: TOKEN };
    const PATH = `${programs}:${ENV.PATH}`;
    expect(await startAction(workspace, { ...env, ...signedIn, PATH })).toMatchObject({ code: 0 });
    expect(movesOf(repository.game())).toEqual(['mark 0 0']);
  },
);

test('a missing checkout, one in a folder and a missing git are told apart', async () => {
  const workspace = newFolder();
  const said = async (env) => (await startAction(workspace, env)).out;
  expect(await said({ PATH: workspace })).toMatch(/Git is not installed/);
  expect(await said()).toMatch(/not checked out.*actions\/checkout@v7/);
  git(workspace, 'clone', withGame().origin, 'game');
  expect(await said()).toMatch(/in the folder "game".*"path"/);
});

test('the readme is found in any letter case, and no new one hides another', async () => {
  const repository = withGame({ 'readme.md': '# Mine\n', 'docs/README.rst': 'Mine' });
  const workspace = repository.checkout();
  await runAction(workspace, { readme: 'README.md' });
  expect(repository.file('readme.md')).toMatch(/^# Mine\n\n<!-- minesweeper -->/);
  expect(readdirSync(workspace)).not.toContain('README.md');
  expect((await runAction(workspace, { readme: 'docs/README.md' })).failures).toEqual([
    expect.stringContaining('would hide docs/README.rst'),
  ]);
});

test.each([true, false])(
  'a save that is a folder is not taken for absent (commit: %s)',
  async (commit) => {
    const { failures } = await runAction(withGame().checkout(), { save: 'saves', commit });
    expect(failures).toEqual([expect.stringMatching(/^(?!.*bug).*(folder|directory)/)]);
  },
);

test("an earlier step's edit of the readme stays, with a warning whose advice works", async () => {
  const block = '<!-- minesweeper -->\n<!-- /minesweeper -->\n';
  const repository = withGame({ 'README.md': `# Old\n\nText\n\n${block}` });
  const workspace = repository.checkout();
  writeFiles(workspace, { 'README.md': `# New\n\nText\n\n${block}` });
  const told = await runAction(workspace, { readme: 'README.md', moves: 'mark 0 0', key: '' });
  expect(told.warnings[0]).toMatch(/git pull --rebase.*README.md/);
  expect(git(workspace, 'status', '--porcelain')).toBe(` M README.md\n M ${SAVE}\n`);
  expect(readFileSync(join(workspace, SAVE), 'utf8')).toBe(repository.file(SAVE));
  for (const args of [['commit', '-am', 'Mine'], ['pull', '--rebase'], ['push']])
    git(workspace, ...args);
  expect(repository.file('README.md')).toMatch(/^# New\n.*<img/s);
});

/** Runs a click against an API that gives `refusals` in turn, and then accepts every request. */
async function clickWithApi(refusals, env) {
  const [workspace, methods, times] = [newFolder(), [], []];
  const url = await serve(async (request, response) => {
    await text(request);
    methods.push(request.method);
    times.push(Date.now());
    const [status, message, seconds = 1] = refusals.shift() ?? [200];
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after': seconds });
    response.end(JSON.stringify({ message }));
  });
  const issue = { number: 1, title: 'minesweeper: start game 1', user: { login: 'ada' } };
  writeFiles(workspace, { 'event.json': JSON.stringify({ action: 'opened', issue }) });
  const result = await startAction(workspace, {
    GITHUB_API_URL: url,
    GITHUB_EVENT_NAME: 'issues',
    GITHUB_EVENT_PATH: 'event.json',
    INPUT_COMMIT: 'false',
    INPUT_README: 'README.md',
    INPUT_TOKEN: TOKEN,
    INPUT_KEY: KEY,
    ...env,
  });
  return { ...result, methods, times };
}

test('the API is asked again after a 502 and after a rate limit', async () => {
  const limit = [403, 'You have exceeded a secondary rate limit.'];
  expect(await clickWithApi([[502, 'Bad Gateway'], [201], limit])).toMatchObject({
    code: 0,
    methods: ['POST', 'POST', 'PATCH', 'PATCH'],
  });
});

test.each([
  ['Resource not accessible by integration', true],
  ['Unable to create comment because issue is locked.', false],
])('after "%s" the issue is still closed; a permission is asked for: %s', async (message, asks) => {
  const { code, out, methods } = await clickWithApi([[403, message]]);
  expect({ code, methods }).toEqual({ code: 1, methods: ['POST', 'PATCH'] });
  expect(out).toContain(`GitHub said: ${message}`);
  expect(out.includes('issues: write')).toBe(asks);
});

test('no request is sent before the time that a 429 names', async () => {
  const { code, methods, times } = await clickWithApi([[429, 'Too Many Requests', 2]]);
  expect({ code, methods }).toEqual({ code: 0, methods: ['POST', 'POST', 'PATCH'] });
  expect(times[1] - times[0]).toBeGreaterThan(1990);
  expect(await clickWithApi([[429, 'Too Many Requests', 3600]])).toMatchObject({
    code: 1,
    methods: ['POST'],
  });
});

test('an empty input is its default, or an error that names it', async () => {
  const workspace = withGame().checkout();
  const run = (env) => startAction(workspace, { INPUT_MOVES: 'mark 0 0', ...env });
  expect((await run({ INPUT_COMMIT: '' })).code).toBe(0);
  expect(git(workspace, 'log', '-1', '--format=%s')).toMatch(/turn 1/);
  expect((await run({ INPUT_COMMIT: 'yes' })).out).toMatch(/^::error::The input "commit" takes/);
  expect(await clickWithApi([], { INPUT_TOKEN: '' })).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^::error::The input "token" is empty/),
  });
});

test('NO_COLOR keeps colour out of the log', async () => {
  const run = (env) => startAction(newFolder(), { INPUT_COMMIT: 'false', ...env });
  const logs = [await run({ NO_COLOR: '' }), await run({ NO_COLOR: '1' })];
  expect(logs.map(({ out }) => out.includes('\x1b'))).toEqual([true, false]);
});

test('the way back leads to the branch that holds the game', async () => {
  const repository = withGame();
  const workspace = repository.checkout();
  git(workspace, 'checkout', '-b', 'games/mine');
  git(workspace, 'push', 'origin', 'HEAD');
  const title = 'minesweeper: clear 0,1 in game 1';
  const { answers } = await runAction(workspace, { readme: 'README.md' }, { title });
  expect(answers[0]).toContain('/octo/game/blob/games/mine/README.md>');
});
