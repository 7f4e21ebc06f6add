/** The action's inputs, as `action.yml` describes them. An empty one was left out. */
export interface Inputs {
  readonly moves: string;
  readonly new: string;
  readonly save: string;
  readonly key: string;
  readonly readme: string;
  readonly commit: boolean;
  readonly token: string;
}

/** An issue that was just opened. Its title and author are a stranger's text. */
export interface Issue {
  readonly title: string;
  readonly author: string;
  comment(markdown: string): Promise<unknown>;
  close(): Promise<unknown>;
}

/** What a run needs from GitHub. Tests pass their own. */
export interface Runner {
  readonly inputs: Inputs;
  /** The folder of the caller's checkout. */
  readonly workspace: string;
  /** Such as `https://github.com`. */
  readonly serverUrl: string;
  /** `OWNER/NAME`. */
  readonly repository: string;
  /** Such as `refs/heads/main`. */
  readonly ref: string;
  /** The same of the default branch, where the event names it. */
  readonly defaultRef?: string;
  readonly isPublic: boolean;
  /** Whether GitHub shows the repository's README on its owner's profile. */
  readonly isProfile: boolean;
  /** Whether the run was started by anything that happened to an issue. */
  readonly isIssueEvent: boolean;
  readonly issue?: Issue;
  /** How long git may be silent before it is stopped. */
  readonly stallSeconds: number;
  readonly hasColour: boolean;
  log(text: string): void;
  warn(message: string): void;
  /** Fails the step, with an annotation. */
  fail(message: string): void;
  setOutput(name: string, value: string | number): void;
  addToSummary(markdown: string): Promise<void>;
}

/** A failure that the workflow's owner can fix. Its message says how. */
export class SetupError extends Error {}
