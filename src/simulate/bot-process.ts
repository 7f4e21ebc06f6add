import type { Readable, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { GameError, systemCode, systemReason } from '../errors.ts';
import { MAX_LINE_LENGTH } from '../formats/text.ts';
import { quoted, sentences } from '../words.ts';
import { GRACE_MS, type LaunchedBot, launch } from './bot-launch.ts';
import type { Listening } from './listening.ts';

/** The bot broke the protocol. The message tells its author how. */
export class Forfeit extends Error {}

/** The bot crashed, ran out of time or fell out of step, which says nothing of how it would have played. */
export class BotFailure extends Forfeit {}

const ONE_LINE = 'It must write one line for each view, and anything else to standard error.';
const NO_LAST_ANSWER = 'It must not answer the view of a game that has ended.';
/** A wait is counted in steps of this, so that a run which is suspended loses one step at most. */
const STEP_MS = 100;
const NOT_FOUND = 127;
/** How a system says that it has run out of files, processes or memory. */
const SHORTAGES = ['EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM'];

function describeExit(code: number | null, signal: string | null): string {
  if (code === NOT_FOUND)
    return `The bot ended with exit code ${code}, which means that the shell did not find its command.`;
  const how = code === null ? `was killed by ${signal}` : `ended with exit code ${code}`;
  const advice = code === 0 && 'It must stay up and read line after line, from game to game.';
  return sentences(`The bot ${how} before it answered.`, advice);
}

/** One run of a bot's command. Whatever the bot does, time and memory here stay bounded. */
export class BotProcess {
  private readonly input: Writable;
  private readonly output: Readable;
  /** Output that has not been taken as an answer yet. */
  private unread = '';
  private ending: string | undefined;
  private killing: Promise<void> | undefined;
  /** How long we have waited for the bot, in all. */
  private waitedMs = 0;
  private lastAnswer = '';
  private hasEndedGame = false;
  private hasPassedEnd = false;
  private wake = () => {};

  /** Starts a bot. Throws if the system can't, which is no fault of the bot's. */
  static async start(
    command: string,
    timeoutSeconds: number,
    listening: Listening,
  ): Promise<BotProcess> {
    try {
      return new BotProcess(await launch(command), timeoutSeconds, listening);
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
    private readonly listening: Listening,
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
    const deadline = this.waitedMs + milliseconds;
    while (!holds()) {
      const step = Math.min(deadline - this.waitedMs, STEP_MS);
      if (step <= 0) return false;
      const idleBefore = performance.nodeTiming.idleTime;
      const timer = setTimeout(() => this.wake(), step);
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
      clearTimeout(timer);
      this.waitedMs += Math.min(performance.nodeTiming.idleTime - idleBefore, STEP_MS);
    }
    return true;
  }

  /** Returns whether the bot took a line. The end of one game and the start of the next go in one write. */
  private async send(line: string): Promise<boolean> {
    this.input.cork();
    process.nextTick(() => this.input.uncork());
    if (this.input.write(line)) return true;
    return this.until(() => !this.input.writableNeedDrain, this.timeoutSeconds * 1000);
  }

  /** Sends a view that takes an answer. Throws a `Forfeit` if the bot does not read it. */
  async tell(view: string): Promise<void> {
    if (await this.send(view)) return;
    throw new BotFailure(
      `The bot has not read its input for ${this.timeoutSeconds} s. It must read a view before each answer.`,
    );
  }

  /** Returns the next line of the bot's output. Throws a `Forfeit` if none comes in time, or two do. */
  async answer(): Promise<string> {
    const isOver = () => this.ending !== undefined && this.output.closed;
    const isDecided = () =>
      this.unread.includes('\n') || this.unread.length > MAX_LINE_LENGTH || isOver();
    if (this.unread.length <= MAX_LINE_LENGTH) this.output.resume();
    const askedAt = this.waitedMs;
    await this.until(isDecided, this.timeoutSeconds * 1000);
    const end = this.unread.indexOf('\n');
    if (end < 0 && this.unread.length > MAX_LINE_LENGTH)
      throw new Forfeit(`The bot wrote over ${MAX_LINE_LENGTH} characters with no line end.`);
    if (end < 0) throw new BotFailure(this.whyNoLine());
    const line = this.unread.slice(0, end);
    this.unread = this.unread.slice(end + 1);
    this.lastAnswer = line;
    await this.expectSilence(this.listening.afterAnswer(this.waitedMs - askedAt));
    return line;
  }

  /** Throws if the bot has written a line unasked, or does so within some milliseconds. */
  private async expectSilence(milliseconds: number, advice = ONE_LINE): Promise<void> {
    await this.until(() => this.unread.includes('\n') || this.ending !== undefined, milliseconds);
    const end = this.unread.indexOf('\n');
    if (end < 0) return;
    this.listening.distrust();
    const [last, stray] = [this.lastAnswer, this.unread.slice(0, end)].map((line) =>
      quoted(line.trim()),
    );
    throw new BotFailure(
      `The bot is out of step: it wrote a line unasked. Its last two were ${last} and ${stray}. ${advice}`,
    );
  }

  /** Throws if the bot has written a line since its answer. It does not wait for one. */
  async checkInStep(): Promise<void> {
    // It takes two turns of the event loop to be sure that Node has polled for input.
    await nextTurn();
    await nextTurn();
    await this.expectSilence(0);
  }

  /** The same after a line that was refused or repeated, which may be one that was not asked for. */
  async checkAfterOddLine(): Promise<void> {
    await this.expectSilence(this.listening.onSuspicion());
  }

  /**
   * Like `checkInStep`, but it waits as long as an answer takes. For the moments when a stray line
   * is likeliest, or would cause a forfeit.
   */
  async checkThoroughly(): Promise<void> {
    await this.expectSilence(this.listening.thorough());
  }

  /** Throws if the bot has answered the last view of the game before. */
  async beginGame(): Promise<void> {
    // A bot that answers an ended game does so after every game, so we wait for that only once.
    const isUntried = this.hasEndedGame && !this.hasPassedEnd;
    await this.expectSilence(isUntried ? this.listening.onSuspicion() : 0, NO_LAST_ANSWER);
    this.hasPassedEnd = this.hasEndedGame;
  }

  /** Sends the view of an ended game. Returns false if the bot does not take it. */
  async endGame(view: string): Promise<boolean> {
    this.hasEndedGame = true;
    return this.send(view);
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
