import type { Command } from 'commander';
import { type StartOptions, startGame } from '../../game/saves.ts';
import { describeDeal, describeStatus } from '../../render/messages.ts';
import { defineCommand } from '../command.ts';
import type { Io } from '../io.ts';
import { firstClearOption, recipeOptionsOf, withRecipeOptions } from '../new-options.ts';
import { playAndSave, showSaved } from '../play.ts';
import { storeOf } from '../saves.ts';

const BOMBS_MAY_MOVE =
  'Bombs in the way of the first clear will still move: "reset --same --first-clear any" pins them.';

/** Adds the arguments and options of `new`. */
export function withNewOptions(command: Command) {
  return withRecipeOptions(command)
    .option(
      '--resume',
      'keep the saved game if it is on or, with --seed, if it came from that seed',
    )
    .option('--seal', 'hide the bombs in the save, under the key in $MINESWEEPER_KEY')
    .option('--force', 'replace a file that is not a valid save');
}

type NewCommand = ReturnType<typeof withNewOptions>;

/** The library's options for what was typed after `new`. */
export function startOptionsOf(
  given: ReturnType<NewCommand['opts']>,
  sizing: NewCommand['processedArgs'][0],
  io: Pick<Io, 'readInput'>,
): StartOptions {
  const { resume, seal, force } = given;
  return { ...recipeOptionsOf(given, sizing, io), resume, seal, force };
}

export const newCommand = defineCommand({
  name: 'new',
  destroys: true,
  summary: 'start a game',
  details: 'It replaces the game in the save.',
  examples: [
    ['minesweeper new', '10x10 with 15 bombs'],
    ['minesweeper new expert --no-guess', 'no luck needed'],
    ['minesweeper new 5x20 --bombs 12', 'rows and columns'],
    ['minesweeper new --resume --seed "$(date -u +%F)"', "today's board"],
  ],
  declare: withNewOptions,
  run(call, given, sizing) {
    const { key, expectTurn } = call.shared;
    const options = { ...startOptionsOf(given, sizing, call.io), key, expectTurn };
    const { game, isKept } = startGame(storeOf(call), options);
    const message = isKept
      ? `Resumed the saved game. ${describeStatus(game.status)}`
      : describeDeal(game.settings);
    return showSaved(call, game, { message });
  },
});

export const resetCommand = defineCommand({
  name: 'reset',
  destroys: true,
  summary: 'start again with the same settings',
  details: 'After --seed, the next seed follows from the last, so a script stays repeatable.',
  examples: [
    ['minesweeper reset', 'new bombs'],
    ['minesweeper reset --same', 'try this board again'],
    ['minesweeper reset --same --first-clear any', 'and let no bomb move'],
  ],
  declare: (command) =>
    command
      .option('--same', 'keep the bombs where they are')
      .addOption(firstClearOption('change the rule for the first clear: open, safe or any')),
  run: (call, { same, firstClear }) =>
    playAndSave(call, (game) => {
      const isProtected = game.reset({ same, firstClear }).firstClear !== undefined;
      const message = describeDeal(game.settings, same);
      return same && isProtected
        ? { message: `${message} ${BOMBS_MAY_MOVE}`, warning: BOMBS_MAY_MOVE }
        : { message };
    }),
});
