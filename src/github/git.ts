import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { Files, Tree } from './files.ts';
import { type GitCall, type GitResult, NOT_FOUND, runGit } from './git-process.ts';
import { type Runner, SetupError } from './runner.ts';

const BOT_NAME = 'github-actions[bot]';
const BOT_EMAIL = '41898282+github-actions[bot]@users.noreply.github.com';
const FILE_MODE = '100644';

/** A git command failed. The message is git's own, on one line. */
export class GitError extends Error {
  constructor(
    readonly command: string,
    { complaint }: GitResult,
  ) {
    super(complaint);
  }
}

interface TreeEntry {
  readonly mode: string;
  readonly id: string;
  readonly path: string;
}

export interface ChangedPath {
  readonly path: string;
  /** Whether the parent has it too. */
  readonly existed: boolean;
}

type GitOptions = Partial<Pick<GitCall, 'input' | 'env'>>;

/**
 * Returns the environment of every git command. Each gets the token, because in a partial clone
 * even a read may fetch.
 */
function environmentFor({ serverUrl, inputs, workspace }: Runner): NodeJS.ProcessEnv {
  // In a container job, the checkout belongs to another user.
  const settings = [['safe.directory', realpathSync(workspace)]];
  // A fetch then shows its progress however few objects it has, and starts no background work.
  settings.push(['fetch.unpackLimit', '1'], ['maintenance.auto', 'false']);
  if (inputs.token !== '') {
    const header = `http.${serverUrl}/.extraheader`;
    const credentials = Buffer.from(`x-access-token:${inputs.token}`).toString('base64');
    // The empty value drops the token that the checkout left behind.
    settings.push([header, ''], [header, `AUTHORIZATION: basic ${credentials}`]);
  }
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const variables = settings.flatMap(([key, value], at) => [
    [`GIT_CONFIG_KEY_${first + at}`, key],
    [`GIT_CONFIG_VALUE_${first + at}`, value],
  ]);
  return {
    ...process.env,
    ...Object.fromEntries(variables),
    GIT_CONFIG_COUNT: String(first + settings.length),
    GIT_AUTHOR_NAME: BOT_NAME,
    GIT_AUTHOR_EMAIL: BOT_EMAIL,
    GIT_COMMITTER_NAME: BOT_NAME,
    GIT_COMMITTER_EMAIL: BOT_EMAIL,
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
}

function requireCheckout(workspace: string): void {
  const isCheckout = (folder: string) => existsSync(join(workspace, folder, '.git'));
  if (isCheckout('.')) return;
  const folder = readdirSync(workspace).find(isCheckout);
  throw new SetupError(
    folder === undefined
      ? 'The repository is not checked out. Add the step "- uses: actions/checkout@v7" before this one.'
      : `The checkout is in the folder "${folder}", but the action plays at the top of the workspace. Leave "path" out of actions/checkout.`,
  );
}

/**
 * Runs git in the checkout. A method throws a `GitError` if git fails or stalls, so that a failure
 * is never taken for an answer. Only `catchUp` changes the work tree.
 */
export class Git {
  private readonly env: NodeJS.ProcessEnv;

  private constructor(private readonly runner: Runner) {
    this.env = environmentFor(runner);
  }

  /** Throws if git is missing, or the workspace is no checkout. */
  static async open(runner: Runner): Promise<Git> {
    const git = new Git(runner);
    const { status } = await git.spawn(['rev-parse', '--git-dir']);
    // First, because without git, actions/checkout downloads the files and makes no repository.
    if (status === NOT_FOUND) {
      throw new SetupError(
        'Git is not installed, so nothing can be committed. Install it before the checkout step, or set "commit: false".',
      );
    }
    requireCheckout(runner.workspace);
    // Before 2.38, git takes no `safe.directory` from us, but trusts a repository that is named to
    // it. That is a last resort, since the owner's hooks inherit the name.
    if (status !== 0) git.env.GIT_DIR = join(realpathSync(runner.workspace), '.git');
    return git;
  }

  private spawn(args: string[], { input, env }: GitOptions = {}): Promise<GitResult> {
    const { workspace: cwd, stallSeconds } = this.runner;
    const call = { cwd, input, env: { ...this.env, ...env }, stallSeconds };
    return runGit(['--literal-pathspecs', ...args], call);
  }

  private async bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    const result = await this.spawn(args, options);
    if (result.status !== 0) throw new GitError(args[0], result);
    return result.stdout;
  }

  private async run(args: string[], options?: GitOptions): Promise<string> {
    return String(await this.bytes(args, options)).trim();
  }

  /** Runs a command that answers "no" with exit code 1 and no complaint. */
  private async isTrue(args: string[]): Promise<boolean> {
    const result = await this.spawn(args);
    if (result.status === 1 && result.complaint === '') return false;
    if (result.status !== 0) throw new GitError(args[0], result);
    return true;
  }

  /** Returns the full name of the branch to play on. Throws if no branch is checked out. */
  async branch(): Promise<string> {
    const askName = ['symbolic-ref', '--quiet', 'HEAD'];
    const branch = (await this.isTrue(askName)) ? await this.run(askName) : this.runner.ref;
    if (branch.startsWith('refs/heads/')) return branch;
    throw new SetupError(
      'No branch is checked out, so there is nowhere to commit. Give actions/checkout a branch as "ref", or set "commit: false".',
    );
  }

  /** Fetches the branch's newest commit, since the checkout may be behind. */
  async fetch(branch: string): Promise<string> {
    await this.run(['fetch', '--progress', '--no-tags', 'origin', branch]);
    return this.run(['rev-parse', 'FETCH_HEAD']);
  }

  /** Lists the entry at a path, or those in it if the path ends with a slash. */
  private async entries(commit: string, path: string): Promise<TreeEntry[]> {
    const listing = await this.run(['ls-tree', '-z', commit, '--', path]);
    // Such as `100644 blob 9daeafb⇥README.md`.
    const entries = listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g);
    return Array.from(entries, ([, mode, id, path]) => ({ mode, id, path }));
  }

  /** Returns the files of a commit. A file is absent only if git lists nothing at its path. */
  tree(commit: string): Tree {
    return {
      list: async (folder) =>
        (await this.entries(commit, `${folder}/`)).map(({ path }) => posix.basename(path)),
      read: async (path) => {
        const [entry] = await this.entries(commit, path);
        if (entry && !entry.mode.startsWith('100'))
          throw new SetupError(`In the repository, "${path}" is a folder or a link. Name a file.`);
        return entry && this.bytes(['cat-file', 'blob', entry.id]);
      },
    };
  }

  /** Returns the content of a file that must be in a commit. */
  file(commit: string, path: string): Promise<Buffer> {
    return this.bytes(['cat-file', 'blob', `${commit}:${path}`]);
  }

  /** Returns each path that a commit changed. */
  async changes(parent: string, commit: string): Promise<ChangedPath[]> {
    const listing = await this.run(['diff-tree', '-r', '-z', '--name-status', parent, commit]);
    // Such as `M`, and then `README.md`.
    const changes = listing.matchAll(/(\w)\0([^\0]+)\0/g);
    return Array.from(changes, ([, status, path]) => ({ path, existed: status !== 'A' }));
  }

  contains(tip: string, commit: string): Promise<boolean> {
    return this.isTrue(['merge-base', '--is-ancestor', commit, tip]);
  }

  /**
   * Commits some files on top of `parent`, using a temporary index. The Move-Id keeps two runs that
   * make the same move in the same second from creating the same commit.
   */
  async commit(parent: string, files: Files, message: string): Promise<string> {
    const folder = mkdtempSync(join(tmpdir(), 'minesweeper-index-'));
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    try {
      await this.run(['read-tree', parent], { env });
      for (const [path, input] of files) {
        const mode = (await this.entries(parent, path))[0]?.mode ?? FILE_MODE;
        const blob = await this.run(['hash-object', '-w', '--stdin'], { input });
        await this.run(['update-index', '--add', '--cacheinfo', mode, blob, path], { env });
      }
      // Without --missing-ok, a partial clone would download every file.
      const tree = await this.run(['write-tree', '--missing-ok'], { env });
      return await this.run(['commit-tree', tree, '-p', parent], {
        input: `${message}\n\nMove-Id: ${randomUUID()}\n`,
      });
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  async push(commit: string, branch: string): Promise<void> {
    await this.run(['push', '--progress', 'origin', `${commit}:${branch}`]);
  }

  /**
   * Fast-forwards the checkout, for later steps. If the checkout's own changes prevent that, this
   * updates only the save, and throws.
   */
  async catchUp(commit: string, savePath: string): Promise<void> {
    const fastForward = ['merge', '--quiet', '--ff-only', commit];
    if ((await this.spawn(fastForward)).status === 0) return;
    // The change in the way may be a save that an earlier step wrote, which the commit replaces.
    await this.run(['checkout', '--quiet', commit, '--', savePath]);
    try {
      await this.run(fastForward);
    } catch (error) {
      await this.run(['reset', '--quiet', '--', savePath]);
      throw error;
    }
  }
}
