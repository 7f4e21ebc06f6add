import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { main } from '../../src/github/main.ts';
import { parseSave } from '../../src/index.ts';
import { newFolder, ROOT } from './folders.ts';
import { KEY } from './games.ts';
import { ENV, start } from './processes.ts';

const SETTINGS = [
  'user.name=Owner',
  'user.email=owner@example.com',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting]);

export function git(folder, ...args) {
  return execFileSync('git', [...SETTINGS, ...args], {
    cwd: folder,
    env: ENV,
    encoding: 'latin1',
    stdio: 'pipe',
  });
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: path.includes('hooks/') ? 0o755 : 0o644 });
  }
}

/** A bare repository in place of GitHub's, whose branch `main` has some files. */
export function newRepository(files = { 'README.md': '# Hello\n' }) {
  const [origin, first] = [newFolder(), newFolder()];
  writeFiles(first, files);
  // In one shell, since starting a process from a test is slow.
  const script = `git init --bare --template= -b main "$0"
    export GIT_DIR=$0 GIT_WORK_TREE=. GIT_INDEX_FILE=$0/first-index
    git add -A
    git "$@" commit -m Begin`;
  execFileSync('sh', ['-ec', script, origin, ...SETTINGS], { cwd: first, env: ENV, stdio: 'pipe' });
  const file = (path) => git(origin, 'show', `main:${path}`);
  return {
    origin,
    file,
    game: () => parseSave(file('saves/game.json'), { key: KEY }),
    subjects: () => git(origin, 'log', '--format=%s').trim().split('\n'),
    /** Shallow, as actions/checkout makes it. */
    checkout() {
      const folder = newFolder();
      git(folder, 'clone', '--template=', '--depth=1', `file://${origin}`, '.');
      return folder;
    },
  };
}

/** Runs the action in this process, and returns all that it told the runner. */
export async function runAction(workspace, inputs, { title, author = 'ada', issue, ...more } = {}) {
  const told = {
    log: '',
    warnings: [],
    failures: [],
    outputs: {},
    summary: '',
    answers: [],
    isClosed: false,
  };
  await main({
    inputs: {
      moves: '',
      new: '--preset beginner',
      save: 'saves/game.json',
      key: KEY,
      readme: '',
      commit: true,
      token: 'token',
      ...inputs,
    },
    workspace,
    serverUrl: 'https://github.com',
    repository: 'octo/game',
    ref: 'refs/heads/main',
    isPublic: true,
    stallSeconds: 30,
    hasColour: true,
    isIssueEvent: title !== undefined,
    issue:
      title === undefined
        ? undefined
        : {
            title,
            author,
            comment: async (text) => told.answers.push(text),
            close: async () => Object.assign(told, { isClosed: true }),
            ...issue,
          },
    log: (text) => Object.assign(told, { log: `${told.log}${text}\n` }),
    warn: (message) => told.warnings.push(message),
    fail: (message) => told.failures.push(message),
    setOutput: (name, value) => Object.assign(told.outputs, { [name]: value }),
    addToSummary: async (summary) => Object.assign(told, { summary }),
    ...more,
  });
  return told;
}

/** Starts the built action in a process of its own, as a runner does. */
export function spawnAction(workspace, env) {
  const defaults = { GITHUB_REPOSITORY: 'octo/game', INPUT_COMMIT: 'true' };
  const args = [join(ROOT, 'dist/action.cjs')];
  return start(workspace, process.execPath, args, { ...defaults, ...env });
}

/** Runs the built action to its end. */
export const startAction = (workspace, env) => spawnAction(workspace, env).done;

/** The titles of the issues that a page links to. */
export function titlesIn(page) {
  return [...page.matchAll(/issues\/new\?title=([^&"]+)/g)].map(([, title]) =>
    decodeURIComponent(title.replaceAll('+', ' ')),
  );
}
