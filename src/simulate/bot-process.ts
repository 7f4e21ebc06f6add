import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Duplex, Readable, Writable } from 'node:stream';
import { GameError, ignoreSystemErrors, systemCode, systemReason } from '../errors.ts';
import { MAX_LINE_LENGTH } from '../formats/text.ts';
import { quoted } from '../words.ts';

/** The bot broke the protocol. The message tells its author how. */
export class Forfeit extends Error {}

// The launcher starts a guard in the bot's process group. The guard reads a pipe from us, which
// closes however we exit, and then kills the group. On Linux it first kills any process that left
// the group, which it finds by an environment variable that only the bot's descendants have.
const LAUNCHER = `(
  trap '' HUP INT TERM
  read _ <&3
  for file in $(grep -ls "$2" /proc/[0-9]*/environ); do file=\${file%/*}; kill -9 "\${file##*/}"; done
  kill -9 0
) </dev/null >/dev/null 2>&1 &
exec env "$2" /bin/sh -c "$1" 3<&-`;

/** How long a bot gets to exit by itself, and how long its guard gets to kill it. */
const GRACE_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const NOT_FOUND = 127;
/** How a system says that it has run out of files, processes or memory. */
const SHORTAGES = ['EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM'];

function describeExit(code: number | null, signal: string | null): string {
  if (code === NOT_FOUND)
    return `The bot ended with exit code ${code}, which means that the shell did not find its command.`;
  const how = code === null ? `was killed by ${signal}` : `ended with exit code ${code}`;
  return `The bot ${how} before it answered. It must stay up and read line after line, from game to game.`;
}

/** One run of a bot's command. Whatever the bot does, time and memory here stay bounded. */
export class BotProcess {
  private readonly input: Writable;
  private readonly output: Readable;
  private readonly guard: Duplex;
  /** Output that has not been taken as an answer yet. */
  private unread = '';
  private ending: string | undefined;
  private wake = () => {};

  /** Starts a bot. Throws if the system can't, which is no fault of the bot's. */
  static async start(command: string, timeoutSeconds: number): Promise<BotProcess> {
    const marker = `MINESWEEPER_BOT_${randomBytes(8).toString('hex')}=1`;
    try {
      const child = spawn('/bin/sh', ['-c', LAUNCHER, 'sh', command, marker], {
        detached: true,
        stdio: ['pipe', 'pipe', 'inherit', 'pipe'],
      });
      if (child.pid === undefined) throw (await once(child, 'error'))[0];
      return new BotProcess(child, timeoutSeconds);
    } catch (error) {
      const advice = SHORTAGES.includes(systemCode(error) ?? '')
        ? ' Use fewer --jobs, or raise the limit with ulimit.'
        : '';
      throw new GameError('bad-bot', `Can't start the bot: ${systemReason(error)}.${advice}`);
    }
  }

  private constructor(
    private readonly child: ChildProcess,
    private readonly timeoutSeconds: number,
  ) {
    [this.input, this.output, , this.guard] = this.child.stdio as unknown as [
      Writable,
      Readable,
      null,
      Duplex,
    ];
    const wake = () => this.wake();
    for (const stream of [this.input, this.output, this.guard])
      stream.on('error', wake).on('close', wake);
    this.input.on('drain', wake);
    this.guard.resume();
    this.output.setEncoding('utf8').on('data', (text: string) => {
      this.unread += text;
      if (this.unread.length > MAX_LINE_LENGTH) this.output.pause();
      this.wake();
    });
    this.child.on('exit', (code, signal) => this.noteEnd(describeExit(code, signal)));
  }

  private noteEnd(ending: string): void {
    this.ending = ending;
    // Its children may still hold the pipes open.
    this.guard.end();
    this.wake();
  }

  /**
   * Waits until a condition holds. Returns false once we have been idle for `milliseconds`: while
   * this thread is busy, a bot may be waiting for it to write or read.
   */
  private async until(holds: () => boolean, milliseconds: number): Promise<boolean> {
    if (holds()) return true;
    const deadline = performance.nodeTiming.idleTime + milliseconds;
    let isLate = false;
    const check = () => {
      const left = deadline - performance.nodeTiming.idleTime;
      isLate = left <= 0;
      if (isLate) this.wake();
      else timer = setTimeout(check, Math.min(left, LONGEST_TIMER_MS));
    };
    let timer = setTimeout(check, Math.min(milliseconds, LONGEST_TIMER_MS));
    while (!holds() && !isLate) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    clearTimeout(timer);
    return holds();
  }

  /** Sends a line. The end of one game and the start of the next go in one write. */
  async tell(line: string): Promise<void> {
    this.input.cork();
    process.nextTick(() => this.input.uncork());
    if (this.input.write(line)) return;
    if (await this.until(() => !this.input.writableNeedDrain, this.timeoutSeconds * 1000)) return;
    throw new Forfeit(
      `The bot has not read its input for ${this.timeoutSeconds} s. It must read a view before each answer.`,
    );
  }

  /** Returns the next line of the bot's output. Throws a `Forfeit` if none comes in time. */
  async answer(): Promise<string> {
    const isOver = () => this.ending !== undefined && this.output.closed;
    const isDecided = () =>
      this.unread.includes('\n') || this.unread.length > MAX_LINE_LENGTH || isOver();
    if (this.unread.length <= MAX_LINE_LENGTH) this.output.resume();
    await this.until(isDecided, this.timeoutSeconds * 1000);
    const end = this.unread.indexOf('\n');
    if (end < 0) throw new Forfeit(this.whyNoLine());
    const line = this.unread.slice(0, end);
    this.unread = this.unread.slice(end + 1);
    return line;
  }

  private whyNoLine(): string {
    const { unread, timeoutSeconds } = this;
    if (unread.length > MAX_LINE_LENGTH)
      return `The bot wrote over ${MAX_LINE_LENGTH} characters with no line end.`;
    if (unread !== '')
      return `The bot wrote ${quoted(unread)} with no line end. End each answer with a newline.`;
    return (
      this.ending ??
      `The bot was silent for ${timeoutSeconds} s. Most often its answer is stuck in a buffer: flush the output after each line.`
    );
  }

  /** Closes the bot's input, and gives it a moment to exit by itself. */
  async dismiss(): Promise<void> {
    this.input.end();
    await this.until(() => this.ending !== undefined, GRACE_MS);
  }

  /** Kills the bot and every process that it started. */
  async stop(): Promise<void> {
    const { child, guard } = this;
    guard.end();
    await Promise.all([
      closing(guard, 'close', guard.closed),
      closing(child, 'exit', this.ending !== undefined),
    ]);
    if (!guard.closed || this.ending === undefined)
      ignoreSystemErrors(() => child.pid && process.kill(-child.pid, 'SIGKILL'));
    for (const stream of [this.input, this.output, guard]) stream.destroy();
  }
}

/** Waits for an event, unless it has already happened, for at most `GRACE_MS`. */
function closing(
  source: NodeJS.EventEmitter,
  event: string,
  hasHappened: boolean,
): Promise<void> | undefined {
  if (hasHappened) return undefined;
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, GRACE_MS);
    source.once(event, () => resolve(clearTimeout(timer)));
  });
}
