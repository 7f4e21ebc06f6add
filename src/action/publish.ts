import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileSlot } from '../store/save-file.ts';
import type { Files, Reader } from './files.ts';
import { Git } from './git.ts';
import { type Runner, SetupError } from './runner.ts';

/** What a run wants to change. */
export interface Change {
  readonly files: Files;
  readonly commitMessage: string;
}

/** How often to play again after another run got in first. Each time, some run has won. */
const MAX_RACES = 50;
/** How often to try again after a failure that no other run explains. */
const MAX_FAILURES = 3;
const PAUSE_MS = 300;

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
    if (path === savePath) fileSlot(file).update(() => String(bytes), true);
    else writeFileSync(file, bytes);
  }
  return result;
}

/** The files of the branch. A save that an earlier step wrote counts, unless the branch has a newer. */
function branchReader(runner: Runner, git: Git, tip: string, savePath: string): Reader {
  const [checkedOut, newest] = ['HEAD', tip].map((commit) => git.read(commit, savePath));
  const isCurrent = String(checkedOut) === String(newest);
  const save = (isCurrent ? workspaceReader(runner)(savePath) : undefined) ?? newest;
  return (path) => (path === savePath ? save : git.read(tip, path));
}

function giveUp(reason: string, complaint: string): never {
  throw new SetupError(
    `${reason} The move was not made, and the repository is as it was. Git said: ${complaint}`,
  );
}

/**
 * Plays on the newest commit and pushes the result. If another run gets in first, it plays again on
 * top of that. Nothing changes but by the push, which lands whole or not at all.
 */
export async function commitAndPush<Result extends Change>(
  runner: Runner,
  savePath: string,
  play: (read: Reader) => Result,
): Promise<Result> {
  const git = new Git(runner);
  const branch = git.branch();
  let last: { parent: string; commit: string; result: Result; complaint: string } | undefined;
  for (
    let races = 0, failures = 0;
    ;
    await pause(PAUSE_MS * Math.random() * Math.min(1 + races + failures, 5))
  ) {
    const { tip, complaint: fetchComplaint } = git.fetch(branch);
    // A push can land although its answer was lost.
    if (tip && last && git.contains(tip, last.commit)) {
      git.catchUp(last.commit, savePath);
      return last.result;
    }
    const complaint = tip ? last?.complaint : fetchComplaint;
    if (complaint !== undefined) {
      const cure = CURES.find(([pattern]) => pattern.test(complaint))?.[1];
      if (cure) giveUp(cure, complaint);
      const wasRace = tip !== undefined && tip !== last?.parent;
      if (wasRace && ++races === MAX_RACES)
        giveUp('Other runs kept getting in first. Run it again.', complaint);
      if (!wasRace && ++failures === MAX_FAILURES)
        giveUp(`The ${tip ? 'push' : 'fetch'} kept failing. Run it again later.`, complaint);
    }
    if (!tip) continue;
    const result = play(branchReader(runner, git, tip, savePath));
    const commit =
      result.files.size > 0 ? git.commit(tip, result.files, result.commitMessage) : undefined;
    const rejection = commit && git.push(commit, branch);
    if (commit === undefined || rejection === undefined) {
      if (commit || tip !== git.head()) git.catchUp(commit ?? tip, savePath);
      return result;
    }
    runner.log('The push did not land. Looking for a newer save.');
    last = { parent: tip, commit, result, complaint: rejection };
  }
}
