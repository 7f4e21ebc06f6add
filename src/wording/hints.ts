import type { Labels, Place, Side, Size } from '../engine/grid.ts';
import type { FirstClear, Position } from '../engine/position.ts';
import type { View } from '../engine/view.ts';
import type {
  Assumption,
  Flaw,
  GuessMethod,
  GuessReason,
  Odds,
  OpeningReason,
  Reason,
  Suggestion,
} from '../solver/conclusions.ts';
import { isGuess } from '../solver/conclusions.ts';
import { capitalised, counted, listed, percent, placeName, sentences } from '../words.ts';
import { MAX_LISTED, nameClue } from './cell-names.ts';
import { cellNames } from './moves.ts';

// Puts the solver's conclusions into words.

const OPENING_REASONS: Record<FirstClear, string> = {
  open: 'the first clear is protected, and one a little way in from a corner opens the most',
  safe: 'the first clear is protected, and a corner is the likeliest to open up',
  any: 'nothing is known yet, and a corner is the likeliest to open up',
};

/** Why a guess is better than another cell, which may be safer. */
const GUESS_REASONS: Record<GuessMethod, string | undefined> = {
  safest: undefined,
  endgame: 'no other guess wins the game more often',
  isolated:
    "no number from outside can reach this cell's pocket, so it takes a guess sooner or later",
  'fifty-fifty':
    "this cell's only risk is a 50/50 that no number will settle, so waiting gains nothing",
  'look-ahead': 'this cell is likelier to show a number that helps with the next moves',
};

export const NO_MARK_LEFT = "Your marks can't all be right, since none is left for a proved bomb.";

function prospects(winChance: number | undefined): string | false {
  return (
    winChance !== undefined && `With the best play, you win ${percent(winChance)} of the time.`
  );
}

function describeGuess(
  { bombChance }: Suggestion,
  { method, safer, winChance, lacksMark }: GuessReason,
): string {
  const start = lacksMark ? `${NO_MARK_LEFT} No cell is proved safe` : 'Nothing is proved';
  const why = GUESS_REASONS[method];
  // A cell is worth naming only if the reader can see that it is safer.
  if (safer && why && percent(safer.bombChance) !== percent(bombChance)) {
    const other = `${placeName(safer)} is less risky, at ${percent(safer.bombChance)}`;
    return sentences(`${start}. ${other}, but ${why}.`, prospects(winChance));
  }
  const isForced = why && (method === 'isolated' || method === 'fifty-fifty');
  return sentences(
    `${start}, and no cell is safer.`,
    isForced && `${capitalised(why)}.`,
    prospects(winChance),
  );
}

function describeOpening({ protection, winChance }: OpeningReason): string {
  if (winChance === undefined) return `${OPENING_REASONS[protection]}.`;
  const start = protection === 'any' ? 'nothing is known yet' : 'the first clear is protected';
  return `${start}, and no other cell wins more often. ${prospects(winChance)}`;
}

/** Returns the script line that makes a move, such as `mark --set 3 4`. It is safe to repeat. */
export function scriptLineOf({ action, row, col }: Suggestion): string {
  if (action === 'finish') return action;
  const words = { clear: 'clear', mark: 'mark --set', unmark: 'mark --unset' }[action];
  return `${words} ${row} ${col}`;
}

/** Returns the sentence that names a move, with its reason unless that is a proof. */
export function describeMove(move: Suggestion, reason?: Reason): string {
  const { action, bombChance } = move;
  const words = `${capitalised(action)} ${placeName(move)}`;
  if (!reason || reason.kind === 'proof')
    return action === 'unmark' ? `${words}: that mark is wrong.` : `${words}.`;
  if (reason.kind === 'done') return 'Finish: every bomb is marked and every other cell is clear.';
  const isEstimate = reason.kind === 'guess' && !reason.exact;
  const chance = `${isEstimate ? 'an estimated' : 'a'} bomb chance of ${percent(bombChance)}`;
  const purpose = action === 'unmark' ? ' to clear it' : '';
  const start = words + purpose + (bombChance > 0 ? `, a guess with ${chance}` : '');
  if (reason.kind === 'guess') return `${start}. ${describeGuess(move, reason)}`;
  return `${start}: ${describeOpening(reason)}`;
}

/** Names the best move, after an answer that is about something else. */
export function describeBest(best: Suggestion): string {
  const risk = isGuess(best)
    ? `a guess with a bomb chance of ${percent(best.bombChance)}`
    : 'which is safe';
  return `The best cell to clear is ${placeName(best)}, ${risk}.`;
}

/** Names the best guess, before a hint that is about a proved bomb. */
export function describeOutlook(guess: Suggestion): string {
  return `No cell is proved safe. ${describeBest(guess)}`;
}

/** Names the safest cell of a part, where a marked cell is never a guess. */
export function describeUnmarkedGuess(move: Suggestion): string {
  const guess = `a guess with an estimated bomb chance of ${percent(move.bombChance)}`;
  return `Clear ${placeName(move)}, ${guess}. Nothing is proved, and no unmarked cell is safer.`;
}

/** Returns `the mark at 0,0 is right`. It names every mark, unless they are more than `most`. */
function marksAreRight(marks: readonly Place[], most = MAX_LISTED): string {
  if (marks.length > most) return 'the marks are right';
  const places = listed(marks.map(placeName), 'and');
  return marks.length === 1 ? `the mark at ${places} is right` : `the marks at ${places} are right`;
}

/** Names a move that leans on marks, with its chance if they are right and by the numbers alone. */
export function describeAssumed(move: Suggestion, { marks, bombChance }: Assumption): string {
  const words = `${capitalised(move.action)} ${placeName(move)}`;
  const alone = `By the numbers alone, its bomb chance is ${percent(move.bombChance)}.`;
  if (bombChance === 0)
    return `${words}: it is safe if ${marksAreRight(marks, Infinity)}. ${alone}`;
  if (bombChance === 1)
    return `${words}: if ${marksAreRight(marks)}, every cell that is left is a bomb. ${alone}`;
  const guess = `a guess with an estimated bomb chance of ${percent(bombChance)}`;
  return `${words}, ${guess} if ${marksAreRight(marks)}. No unmarked cell is then safer. ${alone}`;
}

/** Names the best move by the marks, after an answer that is about something else. */
export function describeBestAssumed(best: Place, { bombChance }: Assumption): string {
  const risk =
    bombChance === 0 ? 'which is safe' : `a guess with a bomb chance of ${percent(bombChance)}`;
  return `If the marks are right, the best cell to clear is ${placeName(best)}, ${risk}.`;
}

export const MARKS_DO_NOT_FIT = 'No layout fits the marks, so at least one of them is wrong.';

/** Names a hint's cell by the labels of a pasted grid, if they differ from ours. */
export function describeLabels(move: Suggestion, labels: Labels = {}): string | false {
  // A wide grid may show only the last digit of each label.
  const labelAt = (all: readonly string[], at: number) =>
    /\d/.test(all[0]) ? String(Number(all[0]) + at) : all[at];
  const row = labels.rows && labelAt(labels.rows, move.row);
  const col = labels.cols && labelAt(labels.cols, move.col);
  const areOurs = [labels.rows, labels.cols].every((all) => all === undefined || all[0] === '0');
  if (areOurs || move.action === 'finish') return false;
  const names = [row && `row ${row}`, col && `column ${col}`].filter(Boolean);
  return `By your labels, ${placeName(move)} is in ${names.join(', ')}.`;
}

/** Summarises odds in a sentence or two. */
export function describeOdds({ odds }: Odds, protection: FirstClear): string {
  let safest = { row: 0, col: 0, chance: Infinity };
  let safeCells = 0;
  for (const [row, chances] of odds.entries()) {
    for (let col = 0; col < chances.length; col++) {
      const chance = chances[col];
      if (chance === 0) safeCells++;
      if (chance !== null && chance < safest.chance) safest = { row, col, chance };
    }
  }
  if (safest.chance >= 1) return 'Every cell that is not cleared is a bomb.';
  const chance = percent(safest.chance);
  if (protection !== 'any')
    return `Every cell has a bomb chance of ${chance}, but the first clear is protected.`;
  return safeCells > 0
    ? `Proved safe: ${counted(safeCells, 'cell')}, the first at ${placeName(safest)}.`
    : `No cell is proved safe. The lowest bomb chance is ${chance}, at ${placeName(safest)}.`;
}

/** Returns a sentence on the marks that stand on cells that are proved safe, if there are any. */
export function describeWrongMarks({ playerGrid }: View, { odds }: Odds): string | false {
  const wrong = playerGrid
    .flatMap((symbols, row) =>
      Array.from(symbols.matchAll(/M/g), ({ index: col }) => ({ row, col })),
    )
    .filter(({ row, col }) => odds[row][col] === 0);
  if (wrong.length === 1) return `The mark at ${placeName(wrong[0])} is wrong.`;
  return wrong.length > 0 && `The marks at ${cellNames(wrong)} are wrong.`;
}

export const ESTIMATED = 'These odds are estimates, not exact: the position is too hard to count.';
export const UNSETTLED =
  'Whether any layout fits this position could not be settled, since it is too hard to count.';

function nameSides(sides: readonly Side[]): string {
  return sides.length === 4 ? 'every side' : `the ${listed(sides, 'and')}`;
}

/** Says why an argument on a part names cells beyond some of its sides. */
export function describeCrossing({ rows, cols }: Size, sides: readonly Side[]): string {
  const lines = {
    top: 'row -1',
    bottom: `row ${rows}`,
    left: 'column -1',
    right: `column ${cols}`,
  };
  const names = sides.map((side) => lines[side]);
  return `The board may go on beyond ${nameSides(sides)}, so this counts ${listed(names, 'and')} too.`;
}

/** Says what the chances on a part assume. `sides` are those beyond which a number counts cells. */
export function describeDensity(sides: readonly Side[]): string {
  const beyond = sides.length > 0 ? `, also beyond ${nameSides(sides)}` : '';
  return `With no bomb count, the chances assume that one unseen cell in five is a bomb${beyond}.`;
}

export const EDGES_WOULD_PROVE = 'If this is the whole board, --edges all would prove a cell.';

/** Returns a line for each cell, with its chance. */
export function describeCells({ odds }: Odds, cells: readonly Place[]): string[] {
  return cells.map((place) => {
    const chance = odds[place.row][place.col];
    if (chance === null) return `${placeName(place)}: clear`;
    const line = `${placeName(place)}: ${percent(chance)}`;
    if (chance === 0) return `${line}, proved safe`;
    return chance === 1 ? `${line}, a proved bomb` : line;
  });
}

/** Says why no layout fits a position. */
export function describeFlaw(flaw: Flaw, { rows, cols, bombs }: Position): string {
  const start = `No layout fits this ${rows}x${cols} position:`;
  if (flaw.kind === 'clue') {
    const why = flaw.isAlone
      ? 'has too few hidden cells beside it'
      : "can't be met along with the numbers around it";
    return `${start} ${nameClue(flaw.clue)} ${why}.`;
  }
  const why = {
    'too few bombs': 'its numbers need more than',
    'too many bombs': 'it has no room for',
    'wrong count': "its numbers can't be met with exactly",
  };
  return `${start} ${why[flaw.kind]} ${counted(bombs, 'bomb')}. The bomb count is the whole board's, marked ones included.`;
}
