import { closeSync, openSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { GameError, systemReason } from '../../errors.ts';
import { jsonText, printable } from '../../escape.ts';
import { makeRecipe } from '../../game/new-game.ts';
import { USUAL_WIDTH } from '../../render/text/layout.ts';
import { playWithBots } from '../../simulate/bot-games.ts';
import type { GameResult, Series } from '../../simulate/series.ts';
import { newArgumentsOf, seriesSeed } from '../../simulate/series.ts';
import { Tally } from '../../simulate/statistics.ts';
import { progressBar, standingsText } from '../../simulate/summary.ts';
import { playOnThreads } from '../../simulate/threads.ts';
import { STRATEGIES } from '../../solver/conclusions.ts';
import { writeAll } from '../../store/streams.ts';
import type { Call } from '../call.ts';
import { details } from '../help.ts';
import { PIPE, statedWidth, writeTo } from '../io.ts';
import { readDealOptions, withBoardOptions } from '../new-options.ts';
import type { Program } from '../options.ts';
import { choiceOption, secondsOption, textOption, wholeOption } from '../options.ts';

const DEFAULT_GAMES = 1000;
const MAX_GAMES = 1_000_000_000;
const MAX_JOBS = 256;
const DEFAULT_BOT_TIMEOUT = 10;
const PROGRESS_EVERY_MS = 200;
/** Back to the start of the line, and erase it. */
const ERASE_LINE = '\r\x1b[K';
const NOTED_FORFEITS = 3;

/** Stops a series whose results nobody reads any more. */
class ReaderGone extends Error {}

/** Reports a series as it runs: the tally, the results file, the progress bar and forfeits. */
class SeriesLog {
  readonly tally = new Tally();
  private readonly descriptor: number | undefined;
  private readonly showsProgress: boolean;
  private readonly newArguments: (seed: string) => string[];
  private shownAt = 0;

  constructor(
    private readonly call: Call,
    private readonly series: Series,
    private readonly resultsPath: string | undefined,
  ) {
    const { options, io } = call;
    this.newArguments = newArgumentsOf(series);
    this.showsProgress =
      !options.quiet &&
      io.stderr.kind() === 'terminal' &&
      io.env.TERM !== 'dumb' &&
      resultsPath !== PIPE;
    this.descriptor =
      resultsPath === undefined || resultsPath === PIPE
        ? undefined
        : this.writing(() => openSync(resultsPath, 'w'));
  }

  private writing<Value>(step: () => Value): Value {
    try {
      return step();
    } catch (error) {
      throw new GameError(
        'output-failed',
        `Can't write the results to ${this.resultsPath}: ${systemReason(error)}.`,
      );
    }
  }

  add(played: GameResult): void {
    const { call, tally, descriptor } = this;
    const { game, seed, status, moves, forfeit, solver, lostBy, poor } = played;
    tally.add(played);
    if (this.resultsPath !== undefined) {
      const line = `${jsonText({ game, seed, status, moves, forfeit, new: this.newArguments(seed), solver, lostBy, poor })}\n`;
      if (descriptor !== undefined) this.writing(() => writeAll(descriptor, line));
      else if (!writeTo(call.io.stdout, line)) throw new ReaderGone();
    }
    if (forfeit !== undefined && tally.forfeits <= NOTED_FORFEITS) {
      this.eraseProgress();
      const more =
        tally.forfeits === NOTED_FORFEITS ? ' Later forfeits show only in --results.' : '';
      call.note(printable(`Game ${game} is forfeit. ${forfeit}${more}`));
    }
    if (!this.showsProgress || Date.now() - this.shownAt < PROGRESS_EVERY_MS) return;
    this.shownAt = Date.now();
    const { stderr, env } = call.io;
    stderr.write(
      ERASE_LINE +
        progressBar(
          tally.games,
          this.series.games,
          tally.wins,
          statedWidth(stderr, env) ?? USUAL_WIDTH,
        ),
    );
  }

  private eraseProgress(): void {
    if (this.showsProgress) this.call.io.stderr.write(ERASE_LINE);
  }

  close(): void {
    this.eraseProgress();
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

function checkTimeout(bot: string | undefined, seconds: number | undefined): void {
  if (seconds === undefined) return;
  if (bot === undefined)
    throw new GameError('usage', '--bot-timeout is for a bot. Add --bot COMMAND.');
  if (seconds === 0) throw new GameError('usage', '--bot-timeout takes more than 0 seconds.');
}

export function addSimulateCommand(program: Program, call: Call): void {
  const command = program
    .command('simulate')
    .addOption(wholeOption('--games <n>', `how many (default: ${DEFAULT_GAMES})`, 1, MAX_GAMES))
    .addOption(textOption('--bot <command>', 'a shell command that plays in place of the solver'))
    .addOption(
      textOption(
        '--results <file>',
        'write a JSON line a game, with all that it takes to replay it',
      ),
    );
  withBoardOptions(command)
    .summary("measure the solver's win rate, or your bot's")
    .description(
      details(
        'Game i, from 0, is "new --seed SEED-i". It touches no save. A bot stays up, reads a --json view a line, and answers each with a line such as "clear 3 4".',
        ['minesweeper simulate beginner', '1000 games'],
        ['minesweeper simulate --games 500 --seed a --json', 'repeatable'],
        ['minesweeper simulate --bot "python3 bot.py"', 'against the solver'],
      ),
    )
    .addOption(
      wholeOption(
        '--jobs <n>',
        'threads or bots, which do not change the result (default: one a core)',
        1,
        MAX_JOBS,
      ),
    )
    .addOption(
      choiceOption(
        '--strategy <name>',
        'best (default), as hint and auto guess; or safest, the lowest odds alone',
        STRATEGIES,
      ),
    )
    .addOption(
      secondsOption(
        '--bot-timeout <seconds>',
        `how long it may take to answer (default: ${DEFAULT_BOT_TIMEOUT})`,
      ),
    )
    .action(async (size, given) => {
      const { games = DEFAULT_GAMES, jobs = availableParallelism(), strategy = 'best' } = given;
      const { bot, botTimeout, results } = given;
      const { format } = call.options;
      if (format !== 'text' && format !== 'json')
        throw new GameError('usage', 'simulate has no board to show. Use --format text or json.');
      checkTimeout(bot, botTimeout);
      call.noteUnusedSaveOptions('simulate');
      const seed = seriesSeed(games, given.seed);
      const options = readDealOptions(size, given, call.io);
      const recipe = makeRecipe({
        ...options,
        autoFinish: options.autoFinish || bot !== undefined,
      });
      const series = { recipe, seed, games, strategy, recordsMoves: results !== undefined };
      const log = new SeriesLog(call, series, results);
      const onGame = (played: GameResult) => log.add(played);
      const started = Date.now();
      const threads = { jobs, workerPath: join(call.io.buildFolder, 'worker.cjs') };
      const timeoutSeconds = botTimeout ?? DEFAULT_BOT_TIMEOUT;
      try {
        if (bot === undefined) await playOnThreads(series, threads, onGame);
        else await playWithBots(series, { ...threads, command: bot, timeoutSeconds }, onGame);
      } catch (error) {
        if (error instanceof ReaderGone) return;
        throw error;
      } finally {
        log.close();
      }
      const seconds = (Date.now() - started) / 1000;
      const standings = log.tally.standings(bot !== undefined);
      const output = standingsText(standings, seconds, series, log.tally.worstLoss);
      call.print({ kind: 'reply', output, fields: { ...standings, seconds } });
    });
}
