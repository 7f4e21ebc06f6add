import { type Command, Option, type OptionValues } from 'commander';
import { SIDES, type Side } from '../../engine/grid.ts';
import { LOGIC_LEVELS } from '../../engine/settings.ts';
import { GameError } from '../../errors.ts';
import { parsePosition } from '../../formats/position.ts';
import type { PositionOptions } from '../../formats/position-symbols.ts';
import { NUDGE_TAKES_NO_CELL } from '../../formats/script.ts';
import { decodeText } from '../../formats/text.ts';
import { parseChoice, parsePlace, parsePlaces } from '../../formats/values.ts';
import { grid } from '../../render/machine-formats.ts';
import type { Report } from '../../render/report.ts';
import { playAuto } from '../../session/changes.ts';
import type { Subject } from '../../session/reports.ts';
import {
  hintReport,
  nudgeReport,
  oddsReport,
  reviewReport,
  subjectOfGame,
  subjectOfPasted,
} from '../../session/reports.ts';
import { listed } from '../../words.ts';
import type { Call } from '../call.ts';
import { details } from '../help.ts';
import { parseInput } from '../input.ts';
import { bombsOption } from '../new-options.ts';
import type { GivenOptions } from '../options.ts';
import { choiceOption, type Program, turnOption, wholeOption } from '../options.ts';

/** The options that choose a position, as they were typed. */
type GivenPosition = Omit<PositionOptions, 'isWhole'> & {
  readonly position?: string;
  readonly edges?: Side[];
  readonly turn?: number;
};

/** Parses `top,left` or `all`, and adds the sides of any earlier `--edges`. */
function parseEdges(text: string, earlier: Side[] = []): Side[] {
  const names = text.split(',').map((name) => parseChoice('--edges', name, ['all', ...SIDES]));
  return SIDES.filter((side) => [...names, ...earlier].includes(side) || names.includes('all'));
}

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Adds the options that choose an earlier turn, or a pasted position in place of the save. */
function withPositionOptions<Own extends OptionValues>(
  command: Command<[], Own, GivenOptions>,
): Command<[], Own & GivenPosition, GivenOptions> {
  const declared = command
    .addOption(turnOption())
    .option('--position <file>', 'read a position, not the save; - for standard input')
    .addOption(bombsOption("the position's bombs in all, marked ones included", 0))
    .addOption(
      new Option('--edges <sides>', "with no count, the sides that are the board's edges")
        .choices(['all', ...SIDES])
        .argParser(parseEdges),
    )
    .option('--hidden <chars>', "the position's symbols for a hidden cell", collect)
    .option('--blank <chars>', 'those for a blank one', collect)
    .option('--marked <chars>', 'and those for a mark', collect);
  // The type checker can't work out commander's type for this while `Own` is unknown.
  return declared as unknown as Command<[], Own & GivenPosition, GivenOptions>;
}

function pastedSubject(call: Call, path: string, given: GivenPosition): Subject {
  if (given.turn !== undefined)
    throw new GameError(
      'usage',
      'A position has no earlier turns. Leave out --turn or --position.',
    );
  call.noteUnusedSaveOptions('--position');
  const isWhole = given.bombs !== undefined || given.edges?.length === SIDES.length;
  const parse = (bytes: Uint8Array) => parsePosition(decodeText(bytes), { ...given, isWhole });
  const fields = parseInput('position', path, call.io, parse);
  const input = { ...fields, bombs: given.bombs ?? fields.bombs, edges: given.edges };
  return subjectOfPasted(input, fields.labels);
}

/** Returns the pasted position if there is one, and otherwise the saved game's. */
function readSubject(call: Call, given: GivenPosition): Subject {
  if (given.position !== undefined) return pastedSubject(call, given.position, given);
  const stray = ['bombs', 'edges', 'hidden', 'blank', 'marked'].find((name) => name in given);
  if (stray)
    throw new GameError('usage', `--${stray} describes a pasted position. Add --position FILE.`);
  return subjectOfGame(call.load(), given.turn);
}

/** Shows how a position was read, beside an answer that has no board. */
function noteReading(call: Call, report: Report): void {
  if (call.options.format === 'json') return;
  const { rows, cols } = report.view;
  const drawn = grid.render(report, {}).trimEnd();
  call.printer.note(`The position is ${rows}x${cols}:\n${drawn}`);
}

/** Adds `hint`, `odds`, `review` and `auto`. */
export function addSolverCommands(program: Program, call: Call): void {
  const nudgeHelp = 'circle the numbers to look at, and give no move away';
  withPositionOptions(program.command('hint').option('--nudge', nudgeHelp))
    .summary('name the best next move, and say why')
    .description(
      details(
        'It sees only what you see.',
        ['minesweeper hint', 'a proof, or the best guess'],
        ['minesweeper hint 3 4', 'is it safe, and why'],
        ['minesweeper hint --position f.txt', 'for any game, or a part'],
      ),
    )
    .argument('[cell...]', 'ROW COL: explain this cell')
    .action((words, given) => {
      const cell = words.length > 0 ? parsePlace('hint', words.join(' ')) : undefined;
      if (cell && given.nudge) throw new GameError('usage', NUDGE_TAKES_NO_CELL);
      const subject = readSubject(call, given);
      call.printer.report(given.nudge ? nudgeReport(subject) : hintReport(subject, cell));
    });

  withPositionOptions(program.command('odds'))
    .summary("show each hidden cell's chance of being a bomb")
    .description(
      details(
        'A wrong mark does not mislead it.',
        ['minesweeper odds', 'a heat map'],
        ['minesweeper odds 3,4 3,5', 'just two cells'],
        ['minesweeper odds --position f.txt', 'for any game, or a part'],
      ),
    )
    .argument('[cell...]', 'ROW COL or ROW,COL (default: every cell)')
    .action((words, given) => {
      const cells = parsePlaces(words.join(' '));
      const report = oddsReport(readSubject(call, given), cells);
      call.printer.report(report);
      if (given.position !== undefined && cells.length > 0) noteReading(call, report);
    });

  program
    .command('review')
    .summary('grade each clear, and tell bad luck from a mistake')
    .description(
      details(
        'It judges by what you could see at each turn, works during a game too, and never writes.',
        ['minesweeper review', 'the verdict, and the risks that you took'],
        ['minesweeper review --json', 'every clear'],
      ),
    )
    .action(() => call.printer.report(reviewReport(call.load())));

  program
    .command('auto')
    .summary('let the solver play to the end')
    .description(
      details(
        'It follows its own hints, marks and finish included.',
        ['minesweeper auto', 'to a win or a loss'],
        ['minesweeper auto --no-guess', 'only the proved moves'],
        ['minesweeper auto --logic easy', 'up to a step that one number does not prove'],
        ['minesweeper auto --steps 5 --trace', 'five moves, with their reasons'],
      ),
    )
    .option('--no-guess', 'stop before a guess, and so never lose')
    .addOption(
      choiceOption(
        '--logic <level>',
        `make only the moves that this level proves: ${listed(LOGIC_LEVELS)}`,
        LOGIC_LEVELS,
      ),
    )
    .addOption(wholeOption('--steps <n>', 'stop after this many moves', 1))
    .option('--trace', 'print the board after every step')
    .action(({ guess, logic, steps, trace }) =>
      call.play((game, record) => playAuto(game, { steps, logic, noGuess: !guess }, record), trace),
    );
}
