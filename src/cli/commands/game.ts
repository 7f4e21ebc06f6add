import { Argument } from 'commander';
import type { Action, CellAction } from '../../engine/actions.ts';
import type { Place } from '../../engine/grid.ts';
import { parseCellList } from '../../formats/cell-list.ts';
import { DIRECTION_WORDS, markMode, parseCursorMove, VERB_ALIASES } from '../../formats/script.ts';
import { parsePlaces, parseWhole } from '../../formats/values.ts';
import { playAction } from '../../session/changes.ts';
import { gameReport, turnReport } from '../../session/reports.ts';
import { restoreGame, startGame } from '../../session/saves.ts';
import { describeDeal } from '../../wording/moves.ts';
import type { Call } from '../call.ts';
import { details } from '../help.ts';
import { PIPE } from '../io.ts';
import { firstClearOption, readDealOptions, withNewOptions } from '../new-options.ts';
import { type Program, turnOption } from '../options.ts';

const CELLS_HELP =
  'ROW COL or ROW,COL, counted from 0 (default: the cursor); - reads a cell a line from standard input';
const JSON_FIELDS = `With --json, this and every move print one object:
  ok              true; or false, and then error has code and message
  status          playing, won or lost
  playerGrid      its rows: o hidden, M marked, 1 to 8, and a space for 0; after
                  a loss, x is a bomb, and a hidden safe cell is a space too
  rows, cols      the size; cursor has a row and a col, counted from 0
  bombs           how many in all; remainingBombs is that less the marks
  safeCellsLeft   at 0, "mark --rest" and then "finish" win
  turn, lastMove  how many moves were made, and the last of them
  message         what happened, for people`;

function playMove(call: Call, action: Action): void {
  call.play((game) => playAction(game, action));
}

/** Plays a move on the cells that some words name, or for `-` on those of standard input. */
function playOnCells(call: Call, words: string[], actionOn: (places: Place[]) => CellAction): void {
  const isList = words.join() === PIPE;
  const places = isList
    ? call.readMoves('cells', PIPE, parseCellList)
    : parsePlaces(words.join(' '));
  if (places.length > 0 || !isList) playMove(call, actionOn(places));
  else call.play(() => ({ message: 'No cell was given, so no move was made.' }));
}

export function addNewCommand(program: Program, call: Call): void {
  withNewOptions(program.command('new'))
    .summary('start a game')
    .description(
      details(
        'It replaces the game in the save. If that was on, restore brings it back.',
        ['minesweeper new', '10x10 with 15 bombs'],
        ['minesweeper new expert --no-guess', 'no luck needed'],
        ['minesweeper new 5x20 --bombs 12', 'rows and columns'],
        ['minesweeper new --resume --seed "$(date -u +%F)"', 'a daily board'],
      ),
    )
    .action((size, given) => {
      const { key, expectTurn } = call.options;
      const options = { ...readDealOptions(size, given, call.io), key, expectTurn };
      call.afterSaving(startGame(call.store, options));
    });
}

/** Adds the other six commands of the simple game. */
export function addPlayingCommands(program: Program, call: Call): void {
  program
    .command('move')
    .summary('move the cursor')
    .description(
      details(
        'A step off the edge stays at the edge.',
        ['minesweeper move down 3', 'three rows down'],
        ['minesweeper move ddss', 'two right, two down'],
        ['minesweeper move 4 7', 'to row 4, column 7'],
      ),
    )
    .addArgument(
      new Argument(
        '[where...]',
        'up, down, left or right with an optional count; a run of w a s d; or ROW COL',
      )
        // The choices are only for completion, so the parser accepts any word.
        .choices(DIRECTION_WORDS)
        .argParser((word, words: string[] = []) => [...words, word]),
    )
    .action((words = []) => playMove(call, parseCursorMove(words.join(' '))));

  program
    .command('clear')
    .aliases(VERB_ALIASES.clear)
    .summary('uncover cells: a bomb loses')
    .description(
      details(
        'Several cells are taken in order, all or nothing.',
        ['minesweeper clear', 'at the cursor'],
        ['minesweeper clear 3 4', 'row 3, column 4'],
        ['minesweeper clear 0,0 0,9 9,0', 'three cells'],
      ),
    )
    .argument('[cell...]', CELLS_HELP)
    .action((words) => playOnCells(call, words, (places) => ({ verb: 'clear', places })));

  program
    .command('mark')
    .aliases(VERB_ALIASES.mark)
    .summary('mark cells as bombs, or take marks off')
    .description(
      details(
        'There is one mark for each bomb.',
        ['minesweeper mark', 'toggle the mark at the cursor'],
        ['minesweeper mark --set 3,4 3,5', 'make sure that two cells are marked'],
        ['minesweeper unmark 3 4', 'the same as mark --unset'],
        ['minesweeper mark --rest', 'the last bombs, before finish'],
      ),
    )
    .argument('[cell...]', CELLS_HELP)
    .option('--set', 'only put marks on, so that it is safe to repeat')
    .option('--unset', 'only take marks off')
    .option('--rest', 'mark all that is left, once every safe cell is clear')
    .action((words, flags) => {
      const mode = markMode(program.args[0], flags, words.length > 0);
      playOnCells(call, words, (places) => ({ verb: 'mark', places, mode }));
    });

  program
    .command('finish')
    .summary('end the game: a win if no hidden cell is left')
    .description(
      details(
        'It wins if every bomb is marked and every other cell is clear, and otherwise loses.',
        ['minesweeper finish', 'win or lose'],
        ['minesweeper finish --fail-on-loss', 'fail a CI job on a loss'],
      ),
    )
    .action(() => playMove(call, { verb: 'finish' }));

  program
    .command('reset')
    .summary('start again with the same settings')
    .description(
      details(
        'If the game was on, restore brings it back. After --seed, the next seed follows from the last, so a script stays repeatable.',
        ['minesweeper reset', 'new bombs'],
        ['minesweeper reset --same', 'try this board again'],
      ),
    )
    .option('--same', 'the same board: no bomb moves, even for the first clear')
    .addOption(firstClearOption('change the rule for the first clear: open, safe or any'))
    .action(({ same, firstClear }) =>
      call.play((game) => {
        game.reset({ same, firstClear });
        return { message: describeDeal(game, same) };
      }),
    );

  program
    .command('show')
    .summary('print the board')
    .description(
      details(
        `It never writes.\n\n${JSON_FIELDS}`,
        ['minesweeper show -f cells', 'a line a cell, for awk'],
        ['minesweeper show -f markdown', 'for a job summary'],
      ),
    )
    .addOption(turnOption())
    .action(({ turn }) => {
      const game = call.load();
      call.printer.report(turn === undefined ? gameReport(game) : turnReport(game, turn));
    });
}

/** Adds `chord`, `undo`, `redo` and `restore`. */
export function addMoreMoves(program: Program, call: Call): void {
  program
    .command('chord')
    .summary('clear around a number that has all its marks')
    .description(
      details('A wrong mark makes it clear a bomb.', [
        'minesweeper chord 3 4',
        'clear the unmarked neighbours of row 3, column 4',
      ]),
    )
    .argument('[cell...]', CELLS_HELP)
    .action((words) => playOnCells(call, words, (places) => ({ verb: 'chord', places })));

  program
    .command('undo')
    .summary('take back moves, a losing one too')
    .description(
      details(
        'The bombs stay where they are.',
        ['minesweeper undo', 'the last move'],
        ['minesweeper undo 3', 'the last three'],
      ),
    )
    .argument('[n]', 'how many moves (default: 1)', (text) => parseWhole('undo', text, 1))
    .action((count = 1) => playMove(call, { verb: 'undo', count }));

  program
    .command('redo')
    .summary('make again the moves that undo took back')
    .description(
      details(
        'Any other move that takes a turn forgets them, and so does reset.',
        ['minesweeper redo', 'the last move that was taken back'],
        ['minesweeper redo 3', 'three of them'],
      ),
    )
    .argument('[n]', 'how many moves (default: 1)', (text) => parseWhole('redo', text, 1))
    .action((count = 1) => playMove(call, { verb: 'redo', count }));

  program
    .command('restore')
    .summary('bring back the game that new or reset replaced')
    .description(
      details('They keep a game that was on as SAVE.replaced, and this swaps the two files.', [
        'minesweeper restore',
        'a second one goes back',
      ]),
    )
    .action(() => call.afterSaving(restoreGame(call.store, call.options)));
}
