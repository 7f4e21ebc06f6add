import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileStore } from '../store/save-file.ts';
import type { Files, Reader } from './files.ts';
import { Git } from './git.ts';
import type { Runner } from './runner.ts';
import { SetupError } from './runner.ts';

/**
 * How often to play again after another run pushed first. Each time, some run has made progress.
 */
const MAX_RACES = 50;
/** How often to try again after a failure that no other run explains. */
const MAX_FAILURES = 3;
const PAUSE_MS = 300;
const MOST_PAUSES = 5;

const CURES: [complaint: RegExp, cure: string][] = [
  [
    /protected branch|GH006|GH013|rule violation/i,
    'The branch is protected. Let the workflow push to it, or play in a repository of its own, or give the input "token" a token that may bypass the rule.',
  ],
  [
    /permission.*denied|write access|error: 40[13]|authentication failed|could not read username|not accessible/i,
    'The token may not write to this repository. Give the workflow "permissions: contents: write".',
  ],
];

function giveUp(reason: string, complaint: string): never {
  throw new SetupError(
    `${reason} The move was not made, and the repository is as it was. Git said: ${complaint}`,
  );
}

/** Counts failed fetches and pushes, and throws once another try is pointless. */
export class Retries {
  private races = 0;
  private failures = 0;

  /** `race` is a push that failed while the branch moved on. */
  allow(setback: 'race' | 'push' | 'fetch', complaint: string): void {
    const cure = CURES.find(([pattern]) => pattern.test(complaint))?.[1];
    if (cure) giveUp(cure, complaint);
    if (setback === 'race') {
      if (++this.races === MAX_RACES)
        giveUp('Other runs kept getting in first. Run it again.', complaint);
    } else if (++this.failures === MAX_FAILURES) {
      giveUp(`The ${setback} kept failing. Run it again later.`, complaint);
    }
  }

  /** Waits for a random time, so that competing runs do not collide again. */
  wait(): Promise<void> {
    return pause(PAUSE_MS * Math.random() * Math.min(1 + this.races + this.failures, MOST_PAUSES));
  }
}

/** What a run wants to change. */
export interface Change {
  readonly files: Files;
  readonly commitMessage: string;
}

function workspaceReader({ workspace }: Runner): Reader {
  return (path) =>
    existsSync(join(workspace, path)) ? readFileSync(join(workspace, path)) : undefined;
}

/** Plays on the files of the workspace, and leaves the result there. */
export function writeLocally<Result extends Change>(
  runner: Runner,
  savePath: string,
  play: (read: Reader) => Result,
): Result {
  const result = play(workspaceReader(runner));
  for (const [path, bytes] of result.files) {
    const file = join(runner.workspace, path);
    mkdirSync(dirname(file), { recursive: true });
    if (path === savePath) fileStore(file).withLock((save) => save.write(String(bytes)), true);
    else writeFileSync(file, bytes);
  }
  return result;
}

/**
 * Reads files from the branch's tip. A save that an earlier step wrote is used, unless the branch
 * has a newer one.
 */
function branchReader(runner: Runner, git: Git, tip: string, savePath: string): Reader {
  const [checkedOut, newest] = ['HEAD', tip].map((commit) => git.read(commit, savePath));
  const isCurrent = String(checkedOut) === String(newest);
  const save = (isCurrent ? workspaceReader(runner)(savePath) : undefined) ?? newest;
  return (path) => (path === savePath ? save : git.read(tip, path));
}

/**
 * Plays on the newest commit, and pushes the result. If another run pushes first, it plays again on
 * top of that. Only the push changes the repository, and a push is atomic.
 */
export async function commitAndPush<Result extends Change>(
  runner: Runner,
  savePath: string,
  play: (read: Reader) => Result,
): Promise<Result> {
  const git = new Git(runner);
  const branch = git.branch();
  const retries = new Retries();
  const newestCommit = async (): Promise<string> => {
    const { tip, complaint } = git.fetch(branch);
    if (tip) return tip;
    retries.allow('fetch', complaint);
    await retries.wait();
    return newestCommit();
  };
  for (let tip = await newestCommit(); ; ) {
    const result = play(branchReader(runner, git, tip, savePath));
    if (result.files.size === 0) {
      if (tip !== git.head()) git.catchUp(tip, savePath);
      return result;
    }
    const parent = tip;
    const commit = git.commit(parent, result.files, result.commitMessage);
    const complaint = git.push(commit, branch);
    if (complaint !== undefined) {
      runner.log('The push did not land. Looking for a newer save.');
      await retries.wait();
      tip = await newestCommit();
    }
    // A push can land although its answer was lost.
    if (complaint === undefined || git.contains(tip, commit)) {
      git.catchUp(commit, savePath);
      return result;
    }
    retries.allow(tip === parent ? 'push' : 'race', complaint);
  }
}
