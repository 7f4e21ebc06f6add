import { setTimeout as pause } from 'node:timers/promises';
import { SetupError } from '../github/runner.ts';

/** How often to play again after another run got in first. Each time, some run has won. */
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

/** Decides whether git's complaints are worth another try, and throws if they are not. */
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

  /** For a random time, so that rivals fall out of step. */
  wait(): Promise<void> {
    return pause(PAUSE_MS * Math.random() * Math.min(1 + this.races + this.failures, MOST_PAUSES));
  }
}
