import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { printable } from '../escape.ts';
import { fileStore } from '../store/save-file.ts';
import type { Files, Tree } from './files.ts';
import { Git, GitError } from './git.ts';
import { hasSameText } from './page.ts';
import { type Runner, SetupError } from './runner.ts';

/** How often to play again after another run pushed first. Each time, some run made progress. */
const MAX_RACES = 50;
/** How often to try a step whose failure no other run explains. */
const MAX_FAILURES = 3;
const PAUSE_MS = 300;
const MOST_PAUSES = 5;

/** Git's complaints that another try would only repeat, each with its cure. */
const CURES: [complaint: RegExp, cure: string][] = [
  [
    // Only a refusal has one of these codes. A push that may bypass a rule names the rule too.
    /\bGH0(?:06|13)\b/,
    `The branch is protected, and the workflow's own token can't bypass that. Give the input "token" an App's or a personal token that can, or play in a repository of its own.`,
  ],
  [
    /permission to \S+ denied|write access to repository not granted/i,
    'The token may not write to this repository. Give the workflow "permissions: contents: write".',
  ],
  [
    /authentication failed|could not read username/i,
    'The server did not accept the token. Check that the input "token" is set, and has not expired.',
  ],
];

const NOT_MADE = 'The move was not made, and the repository is as it was.';
const UNKNOWN = 'The move may have landed: look at the branch before you run it again.';

/** What a run wants to change. */
export interface Update {
  readonly files: Files;
  /** The path of the page that holds the board. */
  readonly readme: string | undefined;
  readonly commitMessage: string;
}

function cureFor({ message }: GitError): string | undefined {
  return CURES.find(([pattern]) => pattern.test(message))?.[1];
}

function giveUp(error: GitError, outcome: string, reason?: string): never {
  const cause = reason ?? cureFor(error) ?? `git ${error.command} kept failing.`;
  throw new SetupError(`${cause} ${outcome} Git said: ${error.message}`);
}

/** Waits for a step, and returns the `GitError` that it throws, if any. */
async function catchGitError(step: Promise<void>): Promise<GitError | undefined> {
  try {
    await step;
    return undefined;
  } catch (error) {
    if (error instanceof GitError) return error;
    throw error;
  }
}

/** Waits for a random time, so that competing runs do not collide again. */
function backOff(setbacks: number): Promise<void> {
  return pause(PAUSE_MS * Math.random() * Math.min(1 + setbacks, MOST_PAUSES));
}

/** Runs a step, and retries it if git fails. `outcome` tells the user what giving up means. */
async function retrying<Value>(step: () => Promise<Value>, outcome = NOT_MADE): Promise<Value> {
  for (let failures = 1; ; failures++) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (cureFor(error) || failures === MAX_FAILURES) giveUp(error, outcome);
      await backOff(failures);
    }
  }
}

/** Unlike `existsSync`, this throws if the system can't tell. */
export function exists(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false }) !== undefined;
}

function workspaceTree({ workspace }: Runner): Tree {
  const at = (path: string) => join(workspace, path);
  return {
    list: async (folder) =>
      statSync(at(folder), { throwIfNoEntry: false })?.isDirectory() ? readdirSync(at(folder)) : [],
    read: async (path) => (exists(at(path)) ? readFileSync(at(path)) : undefined),
  };
}

/** Plays on the files of the workspace, and leaves the result there. */
export async function writeLocally<Result extends Update>(
  runner: Runner,
  savePath: string,
  play: (tree: Tree, ref: string) => Promise<Result>,
): Promise<Result> {
  const result = await play(workspaceTree(runner), runner.ref);
  for (const [path, bytes] of result.files) {
    const file = join(runner.workspace, path);
    mkdirSync(dirname(file), { recursive: true });
    if (path === savePath) fileStore(file).withLock((save) => save.write(String(bytes)), true);
    else writeFileSync(file, bytes);
  }
  return result;
}

/**
 * Throws if a commit changes any file but the game's, or the owner's text in the readme. This asks
 * git afresh, so that it also catches a fault in how the files were read.
 */
async function checkCommit(
  git: Git,
  parent: string,
  commit: string,
  { files, readme }: Update,
): Promise<void> {
  for (const { path, existed } of await git.changes(parent, commit)) {
    const keepsText = async () =>
      hasSameText(await git.file(parent, path), await git.file(commit, path));
    if (!files.has(path) || (path === readme && existed && !(await keepsText())))
      throw new SetupError(`The commit would change the owner's text in "${path}". ${NOT_MADE}`);
  }
}

/** Updates the checkout. The move has landed by now, so a failure is only a warning. */
async function catchUp(runner: Runner, git: Git, commit: string, savePath: string): Promise<void> {
  const error = await catchGitError(git.catchUp(commit, savePath));
  if (!error) return;
  runner.warn(
    printable(
      `The checkout could not be brought up to date with the branch, so a later step must commit its changes and run "git pull --rebase" before it can push. Git said: ${error.message}`,
    ),
  );
}

/**
 * Plays on the newest commit, and pushes the result. If another run pushes first, it plays again on
 * top of that. Only the push changes the repository, and a push is atomic.
 */
export async function commitAndPush<Result extends Update>(
  runner: Runner,
  savePath: string,
  play: (tree: Tree, ref: string) => Promise<Result>,
): Promise<Result> {
  const git = await Git.open(runner);
  const branch = await retrying(() => git.branch());
  const playOn = async (parent: string) => {
    const { list, read } = git.tree(parent);
    // An earlier step may have left a save in the workspace, which counts unless the branch has a newer.
    const hasNewer = (await git.changes('HEAD', parent)).some(({ path }) => path === savePath);
    const local = hasNewer ? undefined : await workspaceTree(runner).read(savePath);
    const save = local ?? (await read(savePath));
    const result = await play(
      { list, read: async (path) => (path === savePath ? save : read(path)) },
      branch,
    );
    if (result.files.size === 0) return { result, commit: parent };
    // The board in a commit must be that of its save, which may so far be only in the workspace.
    if (save && !result.files.has(savePath)) result.files.set(savePath, save);
    const commit = await git.commit(parent, result.files, result.commitMessage);
    await checkCommit(git, parent, commit, result);
    return { result, commit };
  };
  let tip = await retrying(() => git.fetch(branch));
  for (let races = 0, failures = 0; ; ) {
    const parent = tip;
    const { result, commit } = await retrying(() => playOn(parent));
    const error = commit === parent ? undefined : await catchGitError(git.push(commit, branch));
    if (error) {
      if (cureFor(error)) giveUp(error, NOT_MADE);
      runner.log('The push did not land. Looking for a newer save.');
      await backOff(races + failures);
      tip = await retrying(() => git.fetch(branch), UNKNOWN);
    }
    // A push can land although its answer was lost.
    if (!error || (await retrying(() => git.contains(tip, commit), UNKNOWN))) {
      await catchUp(runner, git, commit, savePath);
      return result;
    }
    if (tip === parent && ++failures === MAX_FAILURES) giveUp(error, NOT_MADE);
    if (tip !== parent && ++races === MAX_RACES)
      giveUp(error, NOT_MADE, 'Other runs kept getting in first. Run it again.');
  }
}
