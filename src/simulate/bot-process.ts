import type { Readable, Writable } from 'node:stream';
import { GameError, systemCode, systemReason } from '../errors.ts';
import { MAX_LINE_LENGTH } from '../formats/text.ts';
import { quoted } from '../words.ts';
import { GRACE_MS, type LaunchedBot, launch } from './bot-launch.ts';

/** The bot broke the protocol. The message tells its author how. */
export class Forfeit extends Error {}

/** The bot crashed or ran out of time, which says nothing of how it would have played. */
export class BotFailure extends Forfeit {}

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
  /** Output that has not been taken as an answer yet. */
  private unread = '';
  private ending: string | undefined;
  private killing: Promise<void> | undefined;
  private wake = () => {};

  /** Starts a bot. Throws if the system can't, which is no fault of the bot's. */
  static async start(command: string, timeoutSeconds: number): Promise<BotProcess> {
    try {
      return new BotProcess(await launch(command), timeoutSeconds);
    } catch (error) {
      const advice = SHORTAGES.includes(systemCode(error) ?? '')
        ? ' Use fewer --jobs, or raise the limit with ulimit.'
        : '';
      throw new GameError('bad-bot', `Can't start the bot: ${systemReason(error)}.${advice}`);
    }
  }

  private constructor(
    private readonly launched: LaunchedBot,
    private readonly timeoutSeconds: number,
  ) {
    const { child } = launched;
    this.input = child.stdin as Writable;
    this.output = child.stdout as Readable;
    const wake = () => this.wake();
    for (const stream of [this.input, this.output]) stream.on('error', wake).on('close', wake);
    this.input.on('drain', wake);
    this.output.setEncoding('utf8').on('data', (text: string) => {
      this.unread += text;
      if (this.unread.length > MAX_LINE_LENGTH) this.output.pause();
      this.wake();
    });
    child.on('exit', (code, signal) => {
      this.ending = describeExit(code, signal);
      // Its children may still hold the pipes open.
      this.killing ??= launched.kill();
      this.wake();
    });
  }

  /**
   * Waits until a condition holds. Returns false once we have been idle for `milliseconds`: while
   * this thread is busy, a bot may be waiting for it to write or read.
   */
  private async until(holds: () => boolean, milliseconds: number): Promise<boolean> {
    const deadline = performance.nodeTiming.idleTime + milliseconds;
    while (!holds()) {
      const left = deadline - performance.nodeTiming.idleTime;
      if (left <= 0) return false;
      const timer = setTimeout(() => this.wake(), Math.min(left, LONGEST_TIMER_MS));
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      clearTimeout(timer);
    }
    return true;
  }

  /** Sends a line. The end of one game and the start of the next go in one write. */
  async tell(line: string): Promise<void> {
    this.input.cork();
    process.nextTick(() => this.input.uncork());
    if (this.input.write(line)) return;
    if (await this.until(() => !this.input.writableNeedDrain, this.timeoutSeconds * 1000)) return;
    throw new BotFailure(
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
    if (end < 0 && this.unread.length > MAX_LINE_LENGTH)
      throw new Forfeit(`The bot wrote over ${MAX_LINE_LENGTH} characters with no line end.`);
    if (end < 0) throw new BotFailure(this.whyNoLine());
    const line = this.unread.slice(0, end);
    this.unread = this.unread.slice(end + 1);
    return line;
  }

  private whyNoLine(): string {
    const { unread, timeoutSeconds } = this;
    if (unread !== '')
      return `The bot wrote ${quoted(unread)} with no line end. End each answer with a newline.`;
    return (
      this.ending ??
      `The bot was silent for ${timeoutSeconds} s. Most often its answer is stuck in a buffer: flush the output after each line. If it is only slow, raise --bot-timeout.`
    );
  }

  /** Closes the bot's input, and gives it a moment to exit by itself. */
  async dismiss(): Promise<void> {
    this.input.end();
    await this.until(() => this.ending !== undefined, GRACE_MS);
  }

  /** Kills the bot and every process that it started. */
  async stop(): Promise<void> {
    this.killing ??= this.launched.kill();
    await this.killing;
    for (const stream of [this.input, this.output]) stream.destroy();
  }
}
