import { GameError, ignoreSystemErrors, LOST_EXIT_CODE, STOPPED_EXIT_CODE } from '../errors.ts';
import { jsonText, printable } from '../escape.ts';
import type { Look } from '../formats/script.ts';
import { decodeText } from '../formats/text.ts';
import type { Game } from '../game/game.ts';
import { gameReport, lookReport } from '../game/reports.ts';
import { loadGame, type Saved, updateGame } from '../game/saves.ts';
import { Trace } from '../game/trace.ts';
import { unknownPlaceholders } from '../render/markdown.ts';
import { describeReplaced, describeStop, type Summary } from '../render/messages.ts';
import { leftOut, type RenderOptions, rendererOf } from '../render/render.ts';
import type { Report } from '../render/report.ts';
import { fileStore, pipeStore, type SaveStore } from '../store/save-file.ts';
import { pathWord } from '../store/system.ts';
import { flagOf, listed, sentences } from '../words.ts';
import type { Io, Output } from './io.ts';
import { chooseTheme, PIPE, parseInput, statedWidth, writeTo } from './io.ts';
import { resolveOptions, type SharedOptions } from './options.ts';

/**
 * Changes a game, adds each step to the trace if there is one, and says what happened. With a
 * `look`, that is printed in place of the message.
 */
export type Change = (game: Game, trace?: Trace) => Summary & { look?: Look };

/** An answer that has no board. It has `fields` in JSON, and is `output` in every other format. */
interface Reply {
  readonly kind: 'reply';
  readonly output: string | Uint8Array;
  readonly fields: object;
}

/** One call of the command: its options, its save and its output. */
export class Call {
  options: SharedOptions;
  /** The game that was loaded, if any. A refused change leaves it as the save has it. */
  game: Game | undefined;
  /** Whether the save was written, after which no failure may claim that nothing changed. */
  hasSaved = false;
  private isStopped = false;
  private renderOptions: RenderOptions | undefined;

  constructor(readonly io: Io) {
    this.options = resolveOptions({}, io.env);
  }

  /** Whether the save comes from standard input, and replaces the board on standard output. */
  get isPiped(): boolean {
    return this.options.savePath === PIPE;
  }

  get exitCode(): number {
    if (this.isStopped) return STOPPED_EXIT_CODE;
    return this.options.failOnLoss && this.game?.status === 'lost' ? LOST_EXIT_CODE : 0;
  }

  get store(): SaveStore {
    const { io, options } = this;
    return this.isPiped
      ? pipeStore(io.readInput, io.stdout.write)
      : fileStore(options.savePath, options.wait);
  }

  /** Reads the script or the cells for a change to the game. */
  readMoves<Value>(kind: 'script' | 'cells', path: string, parse: (text: string) => Value): Value {
    const clash = `The save and the ${kind} cannot both come from standard input.`;
    if (path === PIPE && this.isPiped) throw new GameError('usage', clash);
    return parseInput(kind, path, this.io, (bytes) => parse(decodeText(bytes)));
  }

  /** Loads the game, for a command that changes nothing. */
  load(): Game {
    this.game = loadGame(this.store, this.options);
    return this.game;
  }

  /** Loads the game, applies a change, saves the game, and prints it. */
  play(change: Change, wantsTrace?: boolean): void {
    const trace = wantsTrace && !this.options.quiet ? new Trace() : undefined;
    const { result, ...saved } = updateGame(this.store, this.options, (game) => {
      this.game = game;
      return change(game, trace);
    });
    this.afterSaving({ ...result, ...saved }, trace);
  }

  /** Prints the steps of a trace, the game that was just saved, and a closing look or a stop. */
  afterSaving(saved: ReturnType<Change> & Saved, trace?: Trace): void {
    this.game = saved.game;
    this.hasSaved = true;
    if (!this.options.quiet) this.printSaved(saved, trace);
    if (!saved.stop) return;
    this.isStopped = true;
    const line = `minesweeper: ${printable(describeStop(saved.stop.message))}\n`;
    ignoreSystemErrors(() => this.io.stderr.write(line));
  }

  private printSaved(saved: ReturnType<Change> & Saved, trace?: Trace): void {
    const { game, look, stop, replacedTurn } = saved;
    const kept = replacedTurn && describeReplaced(replacedTurn, '"restore"');
    const warning = sentences(saved.warning, kept);
    const summary = { message: sentences(saved.message, kept), warning, stop };
    for (const [step, earlier] of trace?.earlierSteps() ?? []) {
      if (!this.print({ ...gameReport(earlier, step), step: step.name }, true)) break;
    }
    const showsGame = trace !== undefined || !(look || this.isPiped);
    if (showsGame)
      this.print({ ...gameReport(game, summary), step: trace?.steps.at(-1)?.name }, !!look);
    if (look) this.print(lookReport(game, look));
    if (warning && !showsGame) this.note(warning);
  }

  /**
   * Prints an answer in the call's format, and on standard error what that format has no place for.
   * Returns false if the reader has gone. Every command prints through this.
   */
  print(report: Report | Reply, isFollowed = false): boolean {
    const { format, quiet, menu } = this.options;
    if (quiet) return true;
    if (report.kind === 'reply') {
      const json = format === 'json' && `${jsonText({ ok: true, ...report.fields })}\n`;
      return writeTo(this.io.stdout, json || report.output);
    }
    // A piped save has taken standard output.
    const isAside = this.hasSaved && this.isPiped;
    const output = isAside ? this.io.stderr : this.io.stdout;
    const { render, gap = '' } = rendererOf(format);
    this.renderOptions ??= this.renderOptionsFor(output);
    const text = render(report, { ...this.renderOptions, menu: menu && !isAside && !isFollowed });
    const hasReader = writeTo(output, isFollowed ? text + gap : text);
    const rest = leftOut(report, format);
    if (rest) this.note(rest);
    return hasReader;
  }

  /** Writes a message on standard error, unless the call is quiet. */
  note(message: string): void {
    if (!this.options.quiet) writeTo(this.io.stderr, `minesweeper: ${message}\n`);
  }

  /** Notes each option about the save that was given to `user`, which uses no save. */
  noteUnusedSaveOptions(user: string): void {
    for (const name of ['save', 'expectTurn', 'wait', 'failOnLoss'] as const) {
      if (this.options[name] !== undefined)
        this.note(`${flagOf(name)} has no effect here, since ${user} uses no save.`);
    }
  }

  private renderOptionsFor(output: Output): RenderOptions {
    const { colour, link, save } = this.options;
    const unknown = link === undefined ? [] : unknownPlaceholders(link);
    if (unknown.length > 0) {
      this.note(
        `--link fills in only {row}, {col} and {turn}, so every link holds ${listed(unknown, 'and')} as it is.`,
      );
    }
    return {
      theme: chooseTheme(colour, this.io.env, output),
      width: statedWidth(output, this.io.env),
      height: output.kind() === 'terminal' ? output.rows() || Infinity : undefined,
      saveWord: save && pathWord(save),
      link,
    };
  }
}
