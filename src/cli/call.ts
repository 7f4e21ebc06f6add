import { GameError, systemReason } from '../errors.ts';
import type { Look } from '../formats/script.ts';
import type { Game } from '../game/game.ts';
import { gameReport, lookReport } from '../game/reports.ts';
import { loadGame, updateGame } from '../game/saves.ts';
import { Trace } from '../game/trace.ts';
import { unknownPlaceholders } from '../render/markdown.ts';
import type { Summary } from '../render/messages.ts';
import { render } from '../render/render.ts';
import type { Report } from '../render/report.ts';
import { themeOf } from '../render/text/theme.ts';
import type { SaveStore } from '../store/save-file.ts';
import { fileStore, pipeStore } from '../store/save-file.ts';
import { pathWord } from '../store/system.ts';
import { listed } from '../words.ts';
import type { Io, Output } from './io.ts';
import { PIPE, statedWidth, wantsColour } from './io.ts';
import type { GivenOptions, SharedOptions } from './options.ts';
import { flagOf, resolveOptions } from './options.ts';

const LOST_EXIT_CODE = 4;

/**
 * Changes a game, adds each step to the trace if there is one, and says what happened. With a
 * `look`, that is printed in place of the message.
 */
export type Change = (game: Game, trace?: Trace) => Summary & { look?: Look };

/** One call of the command: its options, its save and its output. */
export class Call {
  options: SharedOptions;
  exitCode = 0;
  /** The game that was loaded, if any. A refused change leaves it as the save has it. */
  game: Game | undefined;
  /** Whether the save was written, after which no failure may claim that nothing changed. */
  hasSaved = false;

  constructor(readonly io: Io) {
    this.options = resolveOptions({}, io.env);
  }

  setOptions(given: GivenOptions): void {
    this.options = resolveOptions(given, this.io.env);
  }

  /** Whether the save comes from standard input, and replaces the board on standard output. */
  get isPiped(): boolean {
    return this.options.savePath === PIPE;
  }

  get store(): SaveStore {
    const { io, options } = this;
    return this.isPiped
      ? pipeStore(io.readInput, io.stdout.write)
      : fileStore(options.savePath, options.wait);
  }

  /** Loads the game, for a command that changes nothing. */
  load(): Game {
    const game = loadGame(this.store, this.options);
    this.game = game;
    this.setExitCode(game);
    return game;
  }

  /** Loads the game, applies a change, saves the game, and prints it. */
  play(change: Change, wantsTrace?: boolean): void {
    const trace = wantsTrace && !this.options.quiet ? new Trace() : undefined;
    const { game, summary } = updateGame(this.store, this.options, (game) => {
      this.game = game;
      return { game, summary: change(game, trace) };
    });
    this.hasSaved = true;
    const { look, warning } = summary;
    if (trace) this.printTrace(trace, game, summary);
    if (look) {
      if (!this.options.quiet) this.printAnswer(lookReport(game, look), this.boardOutput);
      if (warning && !trace) this.note(warning);
    } else if (!trace) this.printSaved(game, summary);
    this.setExitCode(game);
  }

  /** Where a trace or a script's look goes, since a piped save takes standard output. */
  private get boardOutput(): Output {
    return this.isPiped ? this.io.stderr : this.io.stdout;
  }

  /** Prints a game that was just saved, unless the save itself went to standard output. */
  printSaved(game: Game, { message, warning }: Summary): void {
    this.hasSaved = true;
    if (!this.isPiped && !this.options.quiet) this.print(gameReport(game, message));
    if (warning && (this.isPiped || !this.showsMessage)) this.note(warning);
    this.setExitCode(game);
  }

  /** Prints a board for each step. The last is the saved game, with the summary and the menu. */
  private printTrace(trace: Trace, saved: Game, summary: ReturnType<Change>): void {
    const { message, warning, look } = summary;
    const { format } = this.options;
    const output = this.boardOutput;
    const renderReport = this.rendererFor(output);
    const separator = format === 'text' || format === 'grid' ? '\n' : '';
    for (const [step, game] of trace.earlierSteps()) {
      const report = { ...gameReport(game, step.message), step: step.name };
      if (!this.write(renderReport(report, false) + separator, output)) break;
    }
    const report = { ...gameReport(saved, message), step: trace.lastStep?.name };
    const last = renderReport(report, !this.isPiped && !look);
    this.write(look ? last + separator : last, output);
    if (warning && !this.showsMessage) this.note(warning);
  }

  private setExitCode({ status }: Game): void {
    if (this.options.failOnLoss && status === 'lost') this.exitCode = LOST_EXIT_CODE;
  }

  /** Whether the output format has a place for a message. */
  private get showsMessage(): boolean {
    return this.options.format !== 'grid' && this.options.format !== 'cells';
  }

  /** Prints a report or some text, unless the call is quiet. */
  print(result: Report | string | Uint8Array, output = this.io.stdout): void {
    if (this.options.quiet) return;
    const isReport = typeof result === 'object' && 'view' in result;
    this.write(
      isReport ? this.rendererFor(output)(result, output === this.io.stdout) : result,
      output,
    );
  }

  /**
   * Prints a look. A finding of the solver's that the format has no place for goes to standard
   * error.
   */
  printAnswer(report: Report, output = this.io.stdout): void {
    const { format } = this.options;
    this.print(report, output);
    if (!report.hint && !report.odds && !report.reviewed) return;
    const isOnlyOdds =
      report.odds &&
      (format === 'cells' || (report.cells && ['text', 'markdown', 'emoji'].includes(format)));
    const missed = isOnlyOdds ? report.warning : !this.showsMessage && report.message;
    if (missed) this.note(missed);
  }

  /** Prints a message on standard error, unless the call is quiet. */
  note(message: string): void {
    if (!this.options.quiet) this.write(`minesweeper: ${message}\n`, this.io.stderr);
  }

  /** Notes each option about the save that was given to `user`, which uses no save. */
  noteUnusedSaveOptions(user: string): void {
    for (const name of ['save', 'expectTurn', 'wait', 'failOnLoss'] as const) {
      if (this.options[name] !== undefined)
        this.note(`${flagOf(name)} has no effect here, since ${user} uses no save.`);
    }
  }

  /**
   * Writes even if the call is quiet. Returns false if the reader has gone, which is not an error.
   */
  write(data: string | Uint8Array, output = this.io.stdout): boolean {
    try {
      return output.write(data);
    } catch (error) {
      throw new GameError(
        'output-failed',
        `Can't write the output: ${systemReason(error)}. Any move of this call is in the save.`,
      );
    }
  }

  private rendererFor(output: Output): (report: Report, withMenu: boolean) => string {
    const { format, colour, link, menu, save } = this.options;
    const unknown = link === undefined ? [] : unknownPlaceholders(link);
    if (unknown.length > 0) {
      this.note(
        `--link fills in only {row}, {col} and {turn}, so every link holds ${listed(unknown, 'and')} as it is.`,
      );
    }
    const options = {
      theme: themeOf(format === 'text' && wantsColour(colour, this.io.env, output)),
      width: statedWidth(output, this.io.env),
      height: output.kind() === 'terminal' ? output.rows() || Number.POSITIVE_INFINITY : undefined,
      saveWord: save && pathWord(save),
      link,
    };
    return (report, withMenu) => render(report, format, { ...options, menu: withMenu && menu });
  }
}
