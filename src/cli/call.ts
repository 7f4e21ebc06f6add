import { GameError, ignoreSystemErrors, LOST_EXIT_CODE, STOPPED_EXIT_CODE } from '../errors.ts';
import { printable } from '../escape.ts';
import { decodeText } from '../formats/text.ts';
import type { Game } from '../game/game.ts';
import { gameReport, type Outcome, outcomeReport } from '../session/reports.ts';
import type { Saved } from '../session/saves.ts';
import { loadGame, updateGame } from '../session/saves.ts';
import { Trace } from '../session/trace.ts';
import type { SaveStore } from '../store/save-file.ts';
import { fileStore, pipeStore } from '../store/save-file.ts';
import { describeReplaced, describeStop } from '../wording/moves.ts';
import { flagOf, sentences } from '../words.ts';
import { parseInput } from './input.ts';
import type { Io } from './io.ts';
import { asNote, PIPE } from './io.ts';
import type { SharedOptions } from './options.ts';
import { resolveOptions } from './options.ts';
import { Printer } from './printer.ts';

/** Changes a game, adds each step to the trace if there is one, and says what happened. */
export type Change = (game: Game, trace?: Trace) => Outcome;

/** The options that are only about the save. */
const SAVE_OPTIONS = ['save', 'expectTurn', 'wait', 'failOnLoss'] as const;

/** One call of the command: its options, its save, and how it ended. */
export class Call {
  options: SharedOptions;
  /** The game that was loaded, if any. A refused change leaves it as the save has it. */
  game: Game | undefined;
  /** Whether the save was written, after which no failure may claim that nothing changed. */
  hasSaved = false;
  private isStopped = false;

  constructor(readonly io: Io) {
    this.options = resolveOptions({}, io.env);
  }

  /** Whether the save comes from standard input, and replaces the board on standard output. */
  private get isPiped(): boolean {
    return this.options.savePath === PIPE;
  }

  get exitCode(): number {
    if (this.isStopped) return STOPPED_EXIT_CODE;
    return this.options.failOnLoss && this.game?.status === 'lost' ? LOST_EXIT_CODE : 0;
  }

  get store(): SaveStore {
    const { io, options } = this;
    if (this.isPiped) return pipeStore(io.readInput, io.stdout.write);
    return fileStore(options.savePath, options.wait);
  }

  get printer(): Printer {
    return new Printer(this.io, this.options, this.hasSaved && this.isPiped);
  }

  /** Reads the script or the cells for a change to the game. */
  readMoves<Value>(kind: 'script' | 'cells', path: string, parse: (text: string) => Value): Value {
    if (path === PIPE && this.isPiped)
      throw new GameError(
        'usage',
        `The save and the ${kind} cannot both come from standard input.`,
      );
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

  /** Takes note of a game that was just saved, and prints it. */
  afterSaving(saved: Saved & Outcome, trace?: Trace): void {
    this.game = saved.game;
    this.hasSaved = true;
    if (!this.options.quiet) this.printSaved(saved.game, withKeptGame(saved), trace);
    if (!saved.stop) return;
    this.isStopped = true;
    // Like any error, this is printed under `--quiet` too.
    const line = asNote(printable(describeStop(saved.stop.message)), this.io);
    ignoreSystemErrors(() => this.io.stderr.write(line));
  }

  /** Prints the earlier steps of a trace, then the game, and then a script's closing look. */
  private printSaved(game: Game, outcome: Outcome, trace: Trace | undefined): void {
    const { printer } = this;
    const { lookAt, warning } = outcome;
    for (const [step, earlier] of trace?.earlierSteps() ?? []) {
      const hasReader = printer.earlierReport({ ...gameReport(earlier, step), step: step.name });
      if (!hasReader) break;
    }
    // A look or a piped save takes the place of the game, unless that is the last step of a trace.
    const showsGame = trace !== undefined || !(lookAt || this.isPiped);
    const step = trace?.steps.at(-1)?.name;
    if (showsGame && lookAt) printer.earlierReport({ ...gameReport(game, outcome), step });
    if (showsGame || lookAt) printer.report(outcomeReport(game, outcome, step));
    if (warning && !showsGame) printer.note(warning);
  }

  /** Notes each option about the save that was given to `user`, which uses no save. */
  noteUnusedSaveOptions(user: string): void {
    for (const name of SAVE_OPTIONS) {
      if (this.options[name] !== undefined)
        this.printer.note(`${flagOf(name)} has no effect here, since ${user} uses no save.`);
    }
  }
}

/** Adds a sentence on the game that a change replaced, if that was kept. */
function withKeptGame(saved: Saved & Outcome): Outcome {
  const kept = saved.replacedTurn && describeReplaced(saved.replacedTurn, '"restore"');
  const { message, warning, lookAt, stop } = saved;
  return { message: sentences(message, kept), warning: sentences(warning, kept), lookAt, stop };
}
