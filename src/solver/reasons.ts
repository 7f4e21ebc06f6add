import { cellName } from '../engine/grid.ts';
import type { PlayerView } from '../engine/player-view.ts';
import { counted, percent } from '../words.ts';
import type { Advice } from './adviser.ts';
import type { Guess } from './guess/guess.ts';
import type { Knowledge } from './knowledge.ts';

const OPENING_REASONS = {
  open: 'the first clear is protected, and one a little way in from a corner opens the most',
  safe: 'the first clear is protected, and a corner is the likeliest to open up',
  any: 'nothing is known yet, and a corner is the likeliest to open up',
};

const GUESS_REASONS = {
  safest: 'no cell is safer',
  endgame: 'no other cell wins more of the layouts that are left',
  isolated: 'this pocket is walled in, so it takes a guess sooner or later',
  'fifty-fifty': 'its only risk is a 50/50 that no number will settle, which is best taken now',
  'look-ahead': 'it is the best bet to survive and to lead on',
};

function bombsInWords(count: number): string {
  return count === 1 ? 'a bomb' : `${count} bombs`;
}

function explainGuess({ method, winChance }: Guess): string {
  const prospects =
    winChance === undefined ? '' : `; the best play wins ${percent(winChance)} from here`;
  return `nothing is proved, and ${GUESS_REASONS[method]}${prospects}`;
}

function groundsOf({ action, basis }: Advice, view: PlayerView, knowledge: Knowledge): string {
  const isBomb = action === 'mark';
  const shown = (spot: number) => view.playerGrid[knowledge.cellOf(spot)];
  const named = (spot: number) =>
    `the ${shown(spot) || 'blank'} at ${cellName(view, knowledge.cellOf(spot))}`;
  switch (basis.kind) {
    case 'single': {
      const { number } = basis;
      if (isBomb)
        return `${named(number)} touches only ${counted(shown(number), 'cell')} that could hold a bomb`;
      if (shown(number) === 0) return `${named(number)} touches no bomb`;
      return `${named(number)} already touches ${bombsInWords(shown(number))}`;
    }
    case 'pair': {
      const { full, empty } = basis.pair;
      const shared = counted(knowledge.need[empty], 'more bomb');
      return isBomb
        ? `${named(full)} needs ${counted(knowledge.need[full], 'more bomb')}, and the cells that it shares with ${named(empty)} can hold only ${knowledge.need[empty]}`
        : `${named(full)} puts ${shared} in the cells that it shares with ${named(empty)}, which needs no more than that`;
    }
    case 'count':
      return isBomb
        ? 'there are as many bombs left as hidden cells'
        : 'every bomb is accounted for';
    case 'region':
      return `every way to satisfy the numbers around it ${isBomb ? 'puts a bomb there' : 'leaves it safe'}`;
    case 'board':
      return `with ${counted(knowledge.bombsLeft, 'bomb')} left to find, every layout that fits ${isBomb ? 'has one there' : 'leaves it safe'}`;
    case 'wrong-mark':
      return 'that mark is wrong, since no layout that fits the numbers has a bomb there';
    case 'opening':
      return OPENING_REASONS[view.protection];
    case 'guess':
      return explainGuess(basis.guess);
    case 'done':
      return 'every bomb is marked and every other cell is clear';
  }
}

/** A piece of advice and its reason, as one sentence. */
export function explain(advice: Advice, view: PlayerView, knowledge: Knowledge): string {
  const { action, cell, bombChance, basis } = advice;
  const grounds = groundsOf(advice, view, knowledge);
  if (action === 'finish') return `Finish: ${grounds}.`;
  const name = cellName(view, cell);
  if (action === 'mark') return `Mark ${name}: ${grounds}.`;
  const move =
    action === 'unmark'
      ? `Unmark ${name}${basis.kind === 'wrong-mark' ? '' : ' to clear it'}`
      : `Clear ${name}`;
  if (bombChance === 0) return `${move}: ${grounds}.`;
  const roughly = basis.kind === 'guess' && !basis.exact ? 'an estimated' : 'a';
  return `${move}, a guess with ${roughly} bomb chance of ${percent(bombChance)}: ${grounds}.`;
}
