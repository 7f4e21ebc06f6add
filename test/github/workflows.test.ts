import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { makeSave } from '../../src/index.ts';
import { yamlWith } from '../helpers/docs.ts';
import { newFolder, ROOT } from '../helpers/folders.ts';
import { gameOf, KEY, movesOf } from '../helpers/games.ts';
import { serve } from '../helpers/git-server.ts';
import { ENV, needs, shell, start } from '../helpers/processes.ts';
import { git, newRepository, titlesIn, writeFiles } from '../helpers/repository.ts';

// The docs' workflows as they are printed, on the real runners' local twins.

const WORKFLOW = '.github/workflows/minesweeper.yml';
/** Npm needs this machine's settings and cache, and none that `npm test` has added. */
const NPM_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(registry|cache|userconfig))|NODE_ENV|GITHUB_|PATH$)/.test(name),
    ),
  ),
  HOME: homedir(),
};

/** This project's files as GitHub would hand them out: with nothing built. */
function sources() {
  const folder = newFolder();
  const paths = execFileSync('git', ['ls-files', '-coz', '--exclude-standard'], {
    cwd: ROOT,
    encoding: 'utf8',
  }).split('\0');
  for (const path of paths.filter((path) => path && existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(folder, path), { verbatimSymlinks: true });
  }
  return folder;
}

/** A stand-in for GitHub's API, which notes each request. */
async function newApi() {
  const requests = [];
  const url = await serve(async (request, response) => {
    requests.push({
      line: `${request.method} ${request.url}`,
      token: request.headers.authorization,
      version: request.headers['x-github-api-version'],
      ...JSON.parse(await text(request)),
    });
    response.setHeader('content-type', 'application/json').end('{}');
  });
  return { requests, url };
}

/** Only with `isCold` does each run install the action's packages, which is most of its time. */
async function newGitHub(context, files, { isCold } = {}) {
  needs(context, 'act');
  const [repository, api, action] = [newRepository(files), await newApi(), sources()];
  if (!isCold) symlinkSync(join(ROOT, 'node_modules'), join(action, 'node_modules'));
  async function run(event, payload) {
    const scratch = newFolder();
    writeFiles(scratch, {
      'event.json': JSON.stringify({ repository: { private: false }, ...payload }),
    });
    const args = [
      ...[
        event,
        '-e',
        join(scratch, 'event.json'),
        '-P',
        'ubuntu-latest=-self-hosted',
        '--container-daemon-socket',
        '-',
      ],
      ...[
        '--no-cache-server',
        '--action-offline-mode',
        '--action-cache-path',
        join(scratch, 'cache'),
      ],
      ...[
        '--local-repository',
        `OWNER/minesweeper@main=${action}`,
        '-s',
        `MINESWEEPER_KEY=${KEY}`,
        '-s',
        'GITHUB_TOKEN=a-token',
      ],
      ...['--env', `GITHUB_API_URL=${api.url}`, '--env', 'GITHUB_REPOSITORY=octo/game'],
    ];
    const env = {
      ...NPM_ENV,
      ACT_DISABLE_VERSION_CHECK: '1',
      XDG_CACHE_HOME: scratch,
      XDG_CONFIG_HOME: scratch,
    };
    const { code, out, err } = await start(repository.checkout(), 'act', args, env).done;
    return { code, log: out + err };
  }
  const open = (number, title) =>
    run('issues', {
      action: 'opened',
      issue: { number, title, user: { login: `visitor-${number}` } },
    });
  return { ...repository, requests: api.requests, run, open };
}

test("the README's workflow plays a move a run, and fails on a bad one", async (context) => {
  const github = await newGitHub(
    context,
    { [WORKFLOW]: yamlWith('runs-on', ['README.md']) },
    { isCold: true },
  );
  const dispatch = (moves) => github.run('workflow_dispatch', { inputs: { moves } });
  const first = await dispatch('clear 4 4; move 0 0');
  expect(first).toEqual({
    code: 0,
    log: expect.stringMatching(/\[38;5;.*Bombs remaining: 10.*status=playing.*Summary.*🟦/s),
  });
  expect([first.log + github.file('saves/game.json'), movesOf(github.game())]).toEqual([
    expect.not.stringMatching(/answerGrid|a key for/),
    ['clear 4 4'],
  ]);
  expect(await dispatch('jump $(touch owned)')).toEqual({
    code: 1,
    log: expect.stringMatching(/::error::Line 1: Expected move/),
  });
  expect(github.subjects()).toEqual(['Minesweeper: turn 1', 'Begin']);
});

test('the daily workflow deals the board of the day in UTC', async (context) => {
  const github = await newGitHub(context, { [WORKFLOW]: yamlWith('schedule') });
  const days = [new Date().toISOString().slice(0, 10)];
  expect(await github.run('schedule', {})).toMatchObject({ code: 0 });
  days.push(new Date().toISOString().slice(0, 10));
  const game = github.game();
  game.finish();
  expect(game.view()).toMatchObject({ rows: 16, seed: expect.toBeOneOf(days) });
});

test('two clicks at once win a game, and neither a doctored title nor an old click moves the next', async (context) => {
  const github = await newGitHub(context, {
    [WORKFLOW]: yamlWith('readme:'),
    'README.md': '# Hello\n',
    'saves/game.json': makeSave(gameOf('.x.', 'any', { seal: true, key: KEY, autoFinish: true })),
  });
  expect(await github.run('workflow_dispatch', {})).toMatchObject({ code: 0 });
  // Neither push goes through until both runs have played on the same save.
  writeFiles(github.origin, {
    'hooks/pre-receive':
      '#!/bin/sh\ntouch push.$$; until [ "$(ls push.* | wc -l)" -ge 2 ]; do sleep 0.1; done',
  });
  const [left, , right] = titlesIn(github.file('README.md'));
  const clicks = await Promise.all([github.open(1, left), github.open(2, right)]);
  expect([clicks.map(({ code }) => code), github.game().status]).toEqual([[0, 0], 'won']);
  expect(clicks.filter(({ log }) => log.includes('did not land')).length).toBe(1);
  await github.open(3, titlesIn(github.file('README.md'))[0]);
  const owned = join(newFolder(), 'owned');
  const late = await Promise.all([
    github.open(4, `minesweeper: clear 0,0 in game 2"; $(touch ${owned})`),
    github.open(5, left),
  ]);
  expect([late.map(({ code }) => code), existsSync(owned), github.subjects().length]).toEqual([
    [0, 0],
    false,
    5,
  ]);
  expect(github.game().view()).toMatchObject({ rows: 9, turn: 0 });
  const told = (number) =>
    github.requests.filter(({ line }) => line.includes(`/repos/octo/game/issues/${number}`));
  expect([1, 2, 3, 4].map((number) => told(number).length)).toEqual([2, 2, 2, 0]);
  expect(told(5)).toEqual([
    {
      line: 'POST /repos/octo/game/issues/5/comments',
      token: 'token a-token',
      version: '2026-03-10',
      body: expect.stringMatching(/Game 1 is over/),
    },
    {
      line: 'PATCH /repos/octo/game/issues/5',
      token: 'token a-token',
      version: '2026-03-10',
      state: 'closed',
    },
  ]);
});

test('the GitLab pipeline keeps a game between runs', async (context) => {
  needs(context, 'gitlab-ci-local');
  const [ours, prefix] = [sources(), newFolder()];
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'All']]) git(ours, ...args);
  const project = newRepository({ '.gitlab-ci.yml': yamlWith('resource_group') }).checkout();
  const variables = {
    GIT_CONFIG_COUNT: 1,
    GIT_CONFIG_KEY_0: `url.file://${ours}.insteadOf`,
    GIT_CONFIG_VALUE_0: 'https://example.com/minesweeper.git',
    npm_config_prefix: prefix,
    PATH: `${prefix}/bin:${process.env.PATH}`,
  };
  const run = (moves) => {
    const flags = Object.entries(variables).flatMap((pair) => ['--variable', pair.join('=')]);
    return start(
      project,
      'gitlab-ci-local',
      ['--shell-isolation', '--force-shell-executor', '--input', `moves=${moves}`, ...flags],
      NPM_ENV,
    ).done;
  };
  expect(await run('mark 0 0; mark 0 1')).toMatchObject({
    code: 0,
    out: expect.stringContaining('Turn 2.'),
  });
  // The command is installed now, and installing it again would only take as long.
  writeFileSync(join(prefix, 'bin/npm'), '#!/bin/sh\n', { mode: 0o755 });
  expect(await run('mark 0 2 # "$(exit 1)": text')).toMatchObject({
    code: 0,
    out: expect.stringContaining('Turn 3.'),
  });
});

test('a Node that is too old is named', async () => {
  // Before 20.11, Node has no `import.meta.dirname`.
  const folder = newFolder();
  const script = readFileSync(join(ROOT, 'esbuild.config.js'), 'utf8');
  writeFiles(folder, { 'old.mjs': `delete import.meta.dirname;\n${script}` });
  expect(await start(folder, process.execPath, ['old.mjs', 'action']).done).toMatchObject({
    code: 1,
    err: expect.stringMatching(/^::error::minesweeper needs Node 20.20 or later.*setup-node.*\n$/),
  });
});

test("the project's own workflow passes actionlint, and its game is won", async (context) => {
  needs(context, 'actionlint');
  const path = join(ROOT, '.github/workflows/test.yml');
  execFileSync('actionlint', [path], { env: ENV });
  const script = readFileSync(path, 'utf8').split('run: |\n')[1];
  const folder = newFolder();
  expect(await shell(folder, `set -e\n${script}`, { RUNNER_TEMP: folder })).toMatchObject({
    code: 0,
    out: expect.stringContaining('YOU WON'),
  });
});
