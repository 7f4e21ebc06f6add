import type { Size, Window } from '../engine/grid.ts';
import type { Bound, ProofStep, Rule, Step } from '../solver/conclusions.ts';
import { capitalised, counted, listed } from '../words.ts';
import { Lettering } from './cell-names.ts';
import { StepNames } from './step-names.ts';

// Puts the steps of a proof into words. A sentence is about one number or the bomb count, holds one
// sum at most, and names cells that the reader can find on the board.
//
// A step's argument is a tree of bounds: see `Bound`. The parts of a bound are told first, and then
// the bound itself. So the 1-2 pattern on an edge reads:
//
//     The 1 at 0,0 allows at most 1 bomb in A.                         a part
//     The 2 at 0,1 needs 2 bombs: at most 1 in A, so 1,2 is a bomb.    the bound

/** Returns the parts of a bound on the count that are added up in one sentence, if there are several. */
function summedIn({ rule, parts }: Bound): Bound[] {
  const coversItsNumber = (part: Bound) => part.cells.length === part.rule.cells.length;
  const whole = rule.clue ? [] : parts.filter(coversItsNumber);
  return whole.length > 1 ? whole : [];
}

/** Returns the other parts, with the longest first, so that each is told just before it is used. */
function toldIn(bound: Bound): Bound[] {
  const summed = new Set(summedIn(bound));
  const parts = bound.parts.filter((part) => !summed.has(part));
  return parts.sort((first, second) => second.parts.length - first.parts.length);
}

/** Returns the sets of cells that an argument comes back to, in the order of their first use. */
function setsIn(bound: Bound): (readonly number[])[] {
  return toldIn(bound).flatMap((part) => [...setsIn(part), part.cells]);
}

/** What a bound says of its cells. */
type Claim = 'contradiction' | 'all safe' | 'all bombs' | 'at least' | 'at most';

function claimOf({ cells, isLower, bombs }: Bound): Claim {
  if (cells.length === 0) return 'contradiction';
  if (isLower) return bombs === cells.length ? 'all bombs' : 'at least';
  return bombs === 0 ? 'all safe' : 'at most';
}

/** Returns whether a bound takes other rules, or other cells, into account. */
function isAided({ rule, bombs }: Bound): boolean {
  return rule.needs !== bombs;
}

/** Beside a number, a bomb that is already known makes the others `more`. */
function bombNoun(rules: readonly Rule[]): string {
  return rules.some(({ bombs }) => bombs.length > 0) ? 'more bomb' : 'bomb';
}

/** Tells one step. Its methods return sentences without their capital and full stop. */
class Telling {
  constructor(
    private readonly step: Step,
    private readonly names: StepNames,
  ) {}

  /** `with a bomb at 1,2, `: what is known beside a number, but can't be seen on the board. */
  private given({ bombs, safe, marks }: Rule, needsSafe: boolean): string {
    const facts: string[] = [];
    const known = bombs.filter((cell) => !this.step.cells.includes(cell));
    const areOnTheBoard = known.length === 0 || known.join() === marks.join();
    if (!areOnTheBoard)
      facts.push(`${known.length === 1 ? 'a bomb' : 'bombs'} at ${this.names.places(known)}`);
    if (needsSafe && safe.length > 0) facts.push(`${this.names.places(safe)} safe`);
    return facts.length > 0 ? `with ${facts.join(', and ')}, ` : '';
  }

  /** `the 2 at 0,1 needs 1 more bomb`, or `3 bombs are left`. */
  private demand(rule: Rule, only: '' | 'only ' = ''): string {
    const { clue, needs, bombs, total } = rule;
    const amount = (noun: string) => (needs === 0 ? `no ${noun}s` : only + counted(needs, noun));
    if (clue) return `${this.names.rule(rule)} needs ${amount(bombNoun([rule]))}`;
    if (total === needs) return `the board has ${amount('bomb')} in all`;
    const noun = bombs.length > 0 ? 'other bomb' : 'bomb';
    const left = `${amount(noun)} ${needs === 1 ? 'is' : 'are'} left`;
    if (total === undefined) return left;
    return `with ${total - needs} of the ${total} bombs found so far, ${left}`;
  }

  /** The demand of a bound's rule, after what is known beside it. */
  private premise({ rule, isLower }: Bound): string {
    return this.given(rule, isLower) + this.demand(rule, isLower ? '' : 'only ');
  }

  /** `the 1 at 2,1 touches only 1 hidden cell`: why one rule alone makes its cells bombs. */
  private whyBombs(rule: Rule): string {
    const hiddenCells = counted(rule.needs, 'hidden cell');
    if (!rule.clue) return `${this.demand(rule)}, and only ${hiddenCells}`;
    if (rule.bombs.length + rule.safe.length === 0)
      return `${this.names.rule(rule)} touches only ${hiddenCells}`;
    const demand = this.given(rule, true) + this.demand(rule);
    return `${demand} and has only ${counted(rule.needs, 'cell')} left`;
  }

  /** `the 1 at 2,2 already has its bomb at 1,2`: why one rule alone makes its cells safe. */
  private whySafe(rule: Rule): string {
    const { clue, bombs } = rule;
    if (!clue) return this.demand(rule);
    if (bombs.length === 0) return `${this.names.rule(rule)} touches no bomb`;
    const noun = bombs.length === 1 ? 'bomb' : 'bombs';
    return `${this.names.rule(rule)} already has its ${noun} at ${this.names.places(bombs)}`;
  }

  /** `the 1 at 0,0 and the 2 at 5,5 need 3 bombs between them, and can't share any`. */
  private sum(parts: readonly Bound[]): string {
    const rules = parts.map(({ rule }) => rule);
    const bombs = parts.reduce((sum, part) => sum + part.bombs, 0);
    const amount = counted(bombs, bombNoun(rules));
    const apart = parts[0].isLower ? ", and can't share any" : '';
    return `${this.names.numbers(rules)} need ${amount} between them${apart}`;
  }

  /** `at most 1 in A`: the limit that a bound's parts put on the other cells of its rule. */
  private limitOnRest(bound: Bound): string {
    const { rule, isLower, bombs, others } = bound;
    const named = toldIn(bound).flatMap((part) => (part.bombs > 0 ? part.cells : []));
    const unnamed = summedIn(bound).length > 0 ? ["those numbers' cells"] : [];
    if (isLower) {
      // The count covers the whole board, whose other cells are often too many to name.
      const areTooMany = !rule.clue && (others.length > 3 || rule.farCells > 0);
      if (areTooMany) unnamed.push(counted(others.length + rule.farCells, 'other cell'));
      else named.push(...others);
    }
    const where = this.names.where(named, unnamed);
    return `at ${isLower ? 'most' : 'least'} ${rule.needs - bombs} ${where}`;
  }

  /** `the 2 at 0,1 needs 2 bombs, but has only 1 cell left`, which ends a supposition. */
  private contradiction(bound: Bound): string {
    const { rule, isLower, bombs, parts } = bound;
    const held = rule.needs - bombs;
    if (parts.some((part) => part.bombs > 0)) {
      const verb = held === 1 ? 'is' : 'are';
      return `${this.premise(bound)}, but there ${verb} ${this.limitOnRest(bound)}`;
    }
    if (!isLower) return `${this.names.rule(rule)} has too many bombs`;
    const room = held === 0 ? 'no cell' : `only ${counted(held, 'cell')}`;
    return `${this.premise(bound)}, but has ${room} left`;
  }

  /** `the 1 at 0,2 gets its bomb from A`: its parts give a rule all the bombs that it needs. */
  private noBombToSpare(bound: Bound): string {
    const { rule } = bound;
    const parts = toldIn(bound);
    if (!rule.clue) {
      const addends = parts.length + (summedIn(bound).length > 0 ? 1 : 0);
      const total = addends > 1 ? `that makes ${rule.needs}, and ` : '';
      return total + this.demand(rule, 'only ');
    }
    const last = rule.bombs.length > 0 ? 'last ' : '';
    const amount = rule.needs === 1 ? 'bomb' : `${rule.needs} bombs`;
    const start = `${this.given(rule, false)}${this.names.rule(rule)} gets its ${last}${amount}`;
    const sources = this.names.cells(parts.flatMap(({ cells }) => cells));
    if (parts.length === 1 || sources.length === parts.length)
      return `${start} from ${listed(sources, 'and')}`;
    const shares = parts.map(({ bombs, cells }) => `${bombs} ${this.names.where(cells)}`);
    return `${start}: ${shares.join(', and ')}`;
  }

  /** `the 1 at 0,2 gets its bomb from A, so 1,2 is safe`. */
  private allSafe(bound: Bound): string {
    const reason = isAided(bound) ? this.noBombToSpare(bound) : this.premise(bound);
    return `${reason}, so ${this.names.verdict(bound.cells, false)}`;
  }

  /** `the 2 at 0,1 needs 2 bombs: at most 1 in A, so 1,2 is a bomb`. */
  private allBombs(bound: Bound): string {
    const { rule, cells } = bound;
    const verdict = this.names.verdict(cells, true);
    if (!isAided(bound)) return `${this.premise(bound)} and has no other cell left, so ${verdict}`;
    const besides = `, and the board has only ${counted(cells.length, 'cell')} besides`;
    const rest = this.limitOnRest(bound) + (rule.clue ? '' : besides);
    return `${this.premise(bound)}: ${rest}, so ${verdict}`;
  }

  /** `the 1 at 0,0 needs 1 bomb in A`, or `the 2 at 0,1 needs 2 bombs: at most 1 in A, so at least 1 in B`. */
  private atLeast(bound: Bound): string {
    const where = this.names.where(bound.cells);
    if (!isAided(bound)) return `${this.premise(bound)} ${where}`;
    return `${this.premise(bound)}: ${this.limitOnRest(bound)}, so at least ${bound.bombs} ${where}`;
  }

  /** `the 1 at 0,0 allows at most 1 bomb in A`. */
  private atMost(bound: Bound): string {
    const { rule, bombs } = bound;
    const where = this.names.where(bound.cells);
    if (isAided(bound))
      return `${this.premise(bound)}: ${this.limitOnRest(bound)}, so at most ${bombs} ${where}`;
    if (!rule.clue) return `${this.premise(bound)}, so at most ${bombs} ${where}`;
    const amount = counted(bombs, bombNoun([rule]));
    return `${this.given(rule, false)}${this.names.rule(rule)} allows at most ${amount} ${where}`;
  }

  /** Returns the sentence for a bound itself, once its parts are told. */
  private conclude(bound: Bound): string {
    switch (claimOf(bound)) {
      case 'contradiction':
        return this.contradiction(bound);
      case 'all safe':
        return this.allSafe(bound);
      case 'all bombs':
        return this.allBombs(bound);
      case 'at least':
        return this.atLeast(bound);
      case 'at most':
        return this.atMost(bound);
    }
  }

  /** Returns the sentences for the parts of a bound, and then for the bound itself. */
  private argue(bound: Bound): string[] {
    const told = toldIn(bound).flatMap((part) => this.argue(part));
    const summed = summedIn(bound);
    if (summed.length > 0) told.push(this.sum(summed));
    return [...told, this.conclude(bound)];
  }

  sentences(): string[] {
    const { rules, cells, isBomb, argument } = this.step;
    const verdict = this.names.verdict(cells, isBomb);
    if (!argument) {
      const numbers = this.names.numbers(rules.filter(({ clue }) => clue));
      const count = rules.every(({ clue }) => clue) ? '' : ', with the bomb count,';
      return [`${numbers}${count} cannot all be met unless ${verdict}`];
    }
    if (claimOf(argument) === 'contradiction') {
      const opposite = this.names.verdict([cells[0]], !isBomb);
      const [first, ...rest] = new Set(this.argue(argument));
      return [`suppose that ${opposite}`, `then ${first}`, ...rest, `that can't be, so ${verdict}`];
    }
    if (argument.parts.length > 0) return this.argue(argument);
    const reason = isBomb ? this.whyBombs(argument.rule) : this.whySafe(argument.rule);
    return [`${reason}, so ${verdict}`];
  }
}

/** Returns whether a step passes over a mark beside one of its numbers. */
function ignoresMarks({ rules }: Step): boolean {
  return rules.some(({ marks, bombs }) => marks.some((mark) => !bombs.includes(mark)));
}

/** Returns the letter of each cell that a step's argument comes back to. */
function lettersOf({ argument, cells, rules }: Step, lettering: Lettering): Map<number, string> {
  if (!argument?.parts.length) return new Map();
  // These cells keep their own symbols on the board.
  const apart = [...cells, ...rules.flatMap(({ marks }) => marks)];
  return lettering.letter(setsIn(argument), apart);
}

/** Returns the steps of a proof as the JSON has them, for a reader who sees `window`. */
export function describeProof(
  size: Size,
  proof: readonly Step[],
  window: Window = { row: 0, col: 0, rows: size.rows, cols: size.cols },
): ProofStep[] {
  const lettering = new Lettering();
  const firstToIgnore = proof.find(ignoresMarks);
  return proof.map((step) => {
    const letters = lettersOf(step, lettering);
    const names = new StepNames(step, letters, { size, window, isOnlyStep: proof.length === 1 });
    const told = new Telling(step, names).sentences();
    if (step === firstToIgnore) told[0] = `marks aside, ${told[0]}`;
    const places = step.cells.map(names.placeOf);
    return {
      numbers: step.rules.filter(({ clue }) => clue).map(({ source }) => names.placeOf(source)),
      usesCount: step.rules.some(({ clue }) => !clue),
      safe: step.isBomb ? [] : places,
      bombs: step.isBomb ? places : [],
      groups: names.groups(),
      reason: `${[...new Set(told)].map(capitalised).join('. ')}.`,
    };
  });
}
