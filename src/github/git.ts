import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '../store/streams.ts';
import type { Files } from './files.ts';
import { type Runner, SetupError } from './runner.ts';

const BOT = {
  NAME: 'github-actions[bot]',
  EMAIL: '41898282+github-actions[bot]@users.noreply.github.com',
};

interface GitOptions {
  readonly input?: Buffer | string;
  readonly env?: Record<string, string>;
}

/** Runs git in the checkout, without a shell. Making a commit does not touch the work tree. */
export class Git {
  constructor(private readonly runner: Runner) {}

  private attempt(
    args: string[],
    { input, env }: GitOptions = {},
  ): { output?: Buffer; complaint: string } {
    const { status, stdout, stderr, error } = spawnSync('git', ['--literal-pathspecs', ...args], {
      cwd: this.runner.workspace,
      input,
      maxBuffer: 2 * MAX_FILE_BYTES,
      env: { ...process.env, GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C', ...env },
    });
    if (status === 0) return { output: stdout, complaint: '' };
    return {
      complaint: (error?.message ?? String(stderr))
        .replace(/^hint:.*/gm, '')
        .replace(/\s+/g, ' ')
        .trim(),
    };
  }

  private run(args: string[], options?: GitOptions): string {
    const { output, complaint } = this.attempt(args, options);
    if (!output) throw new SetupError(`git ${args[0]} failed: ${complaint}`);
    return String(output).trim();
  }

  private ask(...args: string[]): string | undefined {
    return this.attempt(args).output?.toString().trim();
  }

  /** The input `token` takes the place of the one that the checkout left behind. */
  private signedIn(): GitOptions {
    const { serverUrl, inputs } = this.runner;
    if (inputs.token === '') return {};
    const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
    const credentials = Buffer.from(`x-access-token:${inputs.token}`).toString('base64');
    const settings = ['', `AUTHORIZATION: basic ${credentials}`].flatMap((value, at) => [
      [`GIT_CONFIG_KEY_${first + at}`, `http.${serverUrl}/.extraheader`],
      [`GIT_CONFIG_VALUE_${first + at}`, value],
    ]);
    return { env: { ...Object.fromEntries(settings), GIT_CONFIG_COUNT: String(first + 2) } };
  }

  /** Returns the full name of the branch to play on. Throws if no branch is checked out. */
  branch(): string {
    if (this.ask('rev-parse', '--show-prefix') !== '' || !this.ask('remote', 'get-url', 'origin')) {
      throw new SetupError(
        'The repository is not checked out. Add the step "- uses: actions/checkout@v6" before this one.',
      );
    }
    const branch = this.ask('symbolic-ref', '-q', 'HEAD') ?? this.runner.ref;
    if (branch.startsWith('refs/heads/')) return branch;
    throw new SetupError(
      'No branch is checked out, so there is nowhere to commit. Give actions/checkout a branch as "ref", or set "commit: false".',
    );
  }

  /** Fetches the branch's newest commit, since the checkout may be behind. */
  fetch(branch: string): { tip?: string; complaint: string } {
    const { output, complaint } = this.attempt(
      ['fetch', '--quiet', '--no-tags', 'origin', branch],
      this.signedIn(),
    );
    return { tip: output && this.run(['rev-parse', 'FETCH_HEAD']), complaint };
  }

  head(): string | undefined {
    return this.ask('rev-parse', 'HEAD');
  }

  read(commit: string, path: string): Buffer | undefined {
    return this.attempt(['cat-file', 'blob', `${commit}:${path}`]).output;
  }

  contains(tip: string, commit: string): boolean {
    return this.ask('merge-base', '--is-ancestor', commit, tip) !== undefined;
  }

  /**
   * Commits some files on top of `parent`, using a temporary index. The Move-Id keeps two runs that
   * make the same move in the same second from creating the same commit.
   */
  commit(parent: string, files: Files, message: string): string {
    const folder = mkdtempSync(join(tmpdir(), 'minesweeper-index-'));
    const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) =>
      Object.entries(BOT).map(([part, value]) => [`GIT_${role}_${part}`, value]),
    );
    const env = { GIT_INDEX_FILE: join(folder, 'index'), ...Object.fromEntries(identity) };
    try {
      this.run(['read-tree', parent], { env });
      for (const [path, input] of files) {
        const mode = this.run(['ls-tree', parent, '--', path]).startsWith('100755')
          ? '100755'
          : '100644';
        const blob = this.run(['hash-object', '-w', '--stdin'], { input });
        this.run(['update-index', '--add', '--cacheinfo', mode, blob, path], { env });
      }
      return this.run(['commit-tree', this.run(['write-tree'], { env }), '-p', parent], {
        env,
        input: `${message}\n\nMove-Id: ${randomUUID()}\n`,
      });
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Returns git's complaint, if the push failed. */
  push(commit: string, branch: string): string | undefined {
    const { output, complaint } = this.attempt(
      ['push', '--quiet', 'origin', `${commit}:${branch}`],
      this.signedIn(),
    );
    return output ? undefined : complaint;
  }

  /**
   * Updates the checkout for later steps: always the save, and the rest unless local changes
   * conflict.
   */
  catchUp(commit: string, savePath: string): void {
    this.attempt(['checkout', '--quiet', commit, '--', savePath]);
    this.attempt(['merge', '--quiet', '--ff-only', commit]);
  }
}
