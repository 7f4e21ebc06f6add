import type { Command } from 'commander';
import type { Position } from '../engine/position.ts';
import { viewOfPosition } from '../engine/view.ts';
import { GameError, within } from '../errors.ts';
import { decodeText } from '../formats/text.ts';
import type { PositionInput } from '../game/hints.ts';
import type { Report } from '../render/report.ts';
import { describeReadings, UNSETTLED } from '../render/solver-messages.ts';
import { noteSaveOptions } from './call.ts';
import type { Call } from './command.ts';
import { inputName, readInputFile } from './inputs.ts';
import { bombsOption } from './new-options.ts';
import { flagOf, textOption } from './option-types.ts';
import { readGame } from './saves.ts';

/** Adds what lets a command look at a position from any game, in place of the save. */
export function withPositionOptions<Operands extends unknown[]>(command: Command<Operands>) {
  return command
    .addOption(
      textOption(
        '--position <file>',
        'a position from any Minesweeper, in place of the save; - for standard input',
      ),
    )
    .addOption(bombsOption("the bombs of the position's whole board, marked ones included", 0))
    .addOption(textOption('--hidden <chars>', "the position's symbols for a hidden cell"));
}

type GivenPosition = ReturnType<ReturnType<typeof withPositionOptions>['opts']>;

/** What the solver is asked about. */
export interface Subject {
  readonly position: Position;
  readonly report: Pick<Report, 'view' | 'isPasted'>;
  /** Sentences on how it was read, which the user must see. */
  readonly caveats: string[];
}

async function pastedSubject(
  call: Call,
  path: string,
  { bombs, hidden }: GivenPosition,
): Promise<Subject> {
  const { checkedPosition } = await import('../game/hints.ts');
  const { parsePosition } = await import('../formats/position.ts');
  noteSaveOptions(call, '--position');
  const text = decodeText(readInputFile('position', path, call.io));
  const name = `The position ${inputName(path)}`;
  const { fields, readings } = within(name, () => parsePosition(text, hidden), 'bad-position');
  const input = { ...fields, bombs: bombs ?? fields.bombs };
  if (input.bombs === undefined) {
    throw new GameError(
      'usage',
      `${name} does not say how many bombs there are. Give the whole board's count with --bombs.`,
    );
  }
  const caveats = describeReadings(readings);
  try {
    const { position, isSurelyPossible } = checkedPosition(input as PositionInput);
    if (!isSurelyPossible) caveats.push(UNSETTLED);
    return {
      position,
      caveats,
      report: { view: viewOfPosition(position, 0), isPasted: true },
    };
  } catch (error) {
    throw error instanceof GameError
      ? new GameError('bad-position', [error.message, ...caveats].join(' '))
      : error;
  }
}

/** The pasted position, or else the saved game's. */
export async function subjectOf(call: Call, given: GivenPosition): Promise<Subject> {
  if (given.position !== undefined) return pastedSubject(call, given.position, given);
  const stray = (['bombs', 'hidden'] as const).find((name) => given[name] !== undefined);
  if (stray)
    throw new GameError(
      'usage',
      `${flagOf(stray)} describes a pasted position. Add --position FILE.`,
    );
  const game = readGame(call);
  return { position: game.position(), caveats: [], report: { view: game.view() } };
}
