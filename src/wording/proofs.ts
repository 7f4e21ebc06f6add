import type { Size, Window } from '../engine/grid.ts';
import type { Bound, Rule, Step, WordedStep } from '../solver/conclusions.ts';
import { capitalised, counted, listed } from '../words.ts';
import { Lettering, MAX_LISTED } from './cell-names.ts';
import { type Mood, StepNames } from './step-names.ts';

// Puts the steps of a proof into words. A sentence is about one number or the bomb count, holds one
// sum at most, and names cells that the reader can find on the board.
//
// A step's argument is a tree of bounds: see `Bound`. The supports of a bound are told first, and then
// the bound itself. So the 1-2 pattern on an edge reads:
//
//     The 1 at 0,0 allows at most 1 bomb in A.                                   a support
//     The 2 at 0,1 needs 2 bombs, gets at most 1 from A, and has only 1 other
//     hidden cell, so 1,2 is a bomb.                                             the bound
//
// Only a cell's number ever follows "the" or comes before "at", so a count can't be taken for one.

/**
 * Returns the supports of a bound on the count that are too many to tell one by one, if any. They are
 * added up in one sentence.
 */
function summedIn({ rule, supports }: Bound): Bound[] {
  const coversItsNumber = (support: Bound) => support.cells.length === support.rule.cells.length;
  const whole = rule.clue ? [] : supports.filter(coversItsNumber);
  return whole.length > MAX_LISTED ? whole : [];
}

/** Returns `2 + 1 + 1 = 4`, or just `4` for one term. */
function addedUp(terms: readonly number[]): string {
  const total = terms.reduce((sum, term) => sum + term, 0);
  return terms.length > 1 ? `${terms.join(' + ')} = ${total}` : String(total);
}

/** Returns the other supports, with the longest first, so that each is told just before it is used. */
function toldIn(bound: Bound): Bound[] {
  const summed = new Set(summedIn(bound));
  const supports = bound.supports.filter((support) => !summed.has(support));
  return supports.sort((first, second) => second.supports.length - first.supports.length);
}

/** Returns the sets of cells that an argument comes back to, in the order of their first use. */
function setsIn(bound: Bound): (readonly number[])[] {
  return toldIn(bound).flatMap((support) => [...setsIn(support), support.cells]);
}

/** Returns the sets of cells that an argument names only to say that each cell holds at most 1 bomb. */
function uncoveredIn(bound: Bound): (readonly number[])[] {
  const isPlainlyFull =
    claimOf(bound) === 'all bombs' && bound.supports.every(({ bombs }) => bombs === 0);
  const own = bound.isLower && canNameOthers(bound) && !isPlainlyFull ? bound.others : [];
  return [own, ...toldIn(bound).flatMap(uncoveredIn)];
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

/** The count covers the whole board, whose other cells are often too many to name. */
function canNameOthers({ rule, others }: Bound): boolean {
  return rule.clue !== undefined || (others.length <= 3 && rule.farCells === 0);
}

/** Beside a number, a bomb that is already known makes the others `more`. */
function bombNoun(rules: readonly Rule[]): string {
  return rules.some(({ bombs }) => bombs.length > 0) ? 'more bomb' : 'bomb';
}

/** What is said of one bound. */
interface Told {
  /** Without their capitals and full stops. */
  readonly sentences: readonly string[];
  /** The cells that it settles. The last sentence then goes on: `, so 1,2 is a bomb`. */
  readonly verdict?: { cells: readonly number[]; readonly isBomb: boolean };
}

/** So many of a rule's bombs lie in some place, such as `A` or `3,4 or 3,5`. */
interface Share {
  readonly bombs: number;
  /** With its preposition: `from A`. */
  readonly where: string;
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
    const isSupposed = (cell: number) => this.step.cells.includes(cell);
    const proved = bombs.filter((cell) => !isSupposed(cell));
    const unseen = proved.join() === marks.join() ? bombs.filter(isSupposed) : bombs;
    if (unseen.length > 0)
      facts.push(`${unseen.length === 1 ? 'a bomb' : 'bombs'} at ${this.names.places(unseen)}`);
    if (needsSafe && safe.length > 0) facts.push(`${this.names.places(safe)} safe`);
    return facts.length > 0 ? `with ${facts.join(', and ')}, ` : '';
  }

  /** `the 2 at 0,1 needs 1 more bomb`, or `the board has 3 bombs left`. */
  private demand(rule: Rule, only: '' | 'only ' = ''): string {
    const { clue, needs, bombs, total } = rule;
    const amount = (noun: string) => (needs === 0 ? `no ${noun}s` : only + counted(needs, noun));
    if (clue) return `${this.names.rule(rule)} needs ${amount(bombNoun([rule]))}`;
    if (total === needs) return `the board has ${amount('bomb')} in all`;
    const left = `the board has ${amount(bombs.length > 0 ? 'other bomb' : 'bomb')} left`;
    if (total === undefined) return left;
    return `with ${total - needs} of its ${total} bombs found so far, ${left}`;
  }

  /** The demand of a bound's rule, after what is known beside it. */
  private premise({ rule, isLower }: Bound): string {
    return this.given(rule, isLower) + this.demand(rule, isLower ? '' : 'only ');
  }

  /** `the 1 at 2,1 touches only 1 hidden cell`: why one rule alone makes its cells bombs. */
  private whyBombs(rule: Rule): string {
    const hiddenCells = counted(rule.needs, 'hidden cell');
    if (!rule.clue) return `${this.demand(rule)} and only ${hiddenCells}`;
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

  /** `among the circled numbers, 12 need 1 bomb each and 3 need 2 each`, and then what that makes. */
  private sum(supports: readonly Bound[]): string[] {
    const rules = supports.map(({ rule }) => rule);
    const needs = [...new Set(supports.map(({ bombs }) => bombs))].sort();
    const counts = needs.map((need) => supports.filter(({ bombs }) => bombs === need).length);
    const kinds = needs.map((need, at) => {
      const amount = counted(need, bombNoun(rules));
      return counts[at] === 1 ? `one needs ${amount}` : `${counts[at]} need ${amount} each`;
    });
    const total = addedUp(needs.map((need, at) => need * counts[at]));
    return [
      `among ${this.names.numbers(rules)}, ${listed(kinds, 'and')}`,
      `they share no hidden cell, so they need ${total} bombs in all`,
    ];
  }

  /** Returns the share of a number's bombs that comes from some cells, or of the board's that lies in them. */
  private share({ clue }: Rule, bombs: number, cells: readonly number[]): Share {
    if (!clue) return { bombs, where: this.names.where(cells) };
    return { bombs, where: `from ${listed(this.names.cells(cells), bombs === 1 ? 'or' : 'and')}` };
  }

  /** Returns the most, or the least, that the cells of each support can hold. */
  private sharesOfSupports(bound: Bound): Share[] {
    const shares = toldIn(bound)
      .filter((support) => support.bombs > 0)
      .map(({ bombs, cells }) => this.share(bound.rule, bombs, cells));
    const summed = summedIn(bound).reduce((sum, support) => sum + support.bombs, 0);
    return summed > 0 ? [...shares, { bombs: summed, where: 'around those numbers' }] : shares;
  }

  /** The same for all the other cells of a bound's rule. One that no support covers holds at most 1. */
  private sharesOfRest(bound: Bound): Share[] {
    const { rule, isLower, others } = bound;
    const shares = this.sharesOfSupports(bound);
    const unbounded = isLower ? others.length + rule.farCells : 0;
    if (unbounded === 0) return shares;
    if (canNameOthers(bound)) {
      const names = this.names.list(others);
      const which =
        unbounded === 1 ? `the single cell ${names}` : `${names} (only ${unbounded} cells)`;
      const where = `${rule.clue ? 'from' : 'in'} ${which}`;
      return [...shares, { bombs: unbounded, where }];
    }
    const where = unbounded === 1 ? 'in one other cell' : `in ${unbounded} other cells`;
    return [...shares, { bombs: unbounded, where }];
  }

  /** `at most 1 from A and at most 1 from 3,4`: the limit on the other cells of a bound's rule. */
  private limitOnRest(bound: Bound): string {
    const limit = bound.isLower ? 'at most' : 'at least';
    const shares = this.sharesOfRest(bound).map(({ bombs, where }) => `${limit} ${bombs} ${where}`);
    return listed(shares, 'and');
  }

  /** `the 2 at 0,1 needs 2 bombs and gets at most 1 from A`, or `the board has 3 bombs left, with at most 1 in A`. */
  private premiseAndLimit(bound: Bound): string {
    const joint = bound.rule.clue ? ' and gets' : ', with';
    return `${this.premise(bound)}${joint} ${this.limitOnRest(bound)}`;
  }

  /** `the 2 at 0,1 needs 2 bombs, but only 1,2 is left`, which ends a supposition. */
  private contradiction(bound: Bound): string {
    const { rule, isLower, bombs, supports, others } = bound;
    if (supports.some((support) => support.bombs > 0)) {
      const verb = rule.clue ? 'gets' : 'would have';
      return `${this.premise(bound)}, but ${verb} ${this.limitOnRest(bound)}`;
    }
    if (!isLower) return `${this.names.rule(rule)} has too many bombs`;
    const held = rule.needs - bombs;
    if (held === 0) {
      const isNamed = rule.clue && rule.cells.length > 0;
      const safe = isNamed ? `${this.names.verdict(rule.cells, false, 'would be')} and ` : '';
      return `${this.premise(bound)}, but ${safe}it has no other hidden cell`;
    }
    const room = rule.clue ? this.names.list(others) : counted(held, 'cell');
    return `${this.premise(bound)}, but only ${room} ${held === 1 ? 'is' : 'are'} left`;
  }

  /** `the 1 at 0,2 gets its bomb from A`: its supports give a rule all the bombs that it needs. */
  private noBombToSpare(bound: Bound): string {
    const { rule } = bound;
    const shares = this.sharesOfRest(bound);
    if (!rule.clue) {
      const demand = this.demand(rule, 'only ');
      if (shares.length === 1) return `${demand} and none to spare`;
      const sum = addedUp(shares.map(({ bombs }) => bombs));
      // Where a term took a sum of its own, the reader needs to be told which term is which.
      const terms = shares.map(({ bombs, where }) => `${bombs} ${where}`).join(', plus ');
      const key = bound.supports.some(isAided) ? `${terms}: ` : '';
      return `that makes ${key}${sum} bombs, and ${demand}`;
    }
    const last = rule.bombs.length > 0 ? 'last ' : '';
    const amount = rule.needs === 1 ? 'bomb' : `${rule.needs} bombs`;
    const start = `${this.given(rule, false)}${this.names.rule(rule)} gets its ${last}${amount}`;
    if (shares.length === 1) return `${start} ${shares[0].where}`;
    return `${start}: ${shares.map(({ bombs, where }) => `${bombs} ${where}`).join(', and ')}`;
  }

  /** Returns why a bound's cells are safe: `the 1 at 0,2 gets its bomb from A`. */
  private whyAllSafe(bound: Bound): string {
    const { rule } = bound;
    if (isAided(bound)) return this.noBombToSpare(bound);
    if (!rule.clue || rule.bombs.length === 0) return this.premise(bound);
    if (rule.bombs.length === 1) return this.whySafe(rule);
    return `${this.given(rule, false)}${this.names.rule(rule)} has all ${rule.bombs.length} of its bombs`;
  }

  /** Returns why a bound's cells are bombs: the rule's other cells can't hold enough. */
  private whyAllBombs(bound: Bound): string[] {
    const { rule, cells, others } = bound;
    const shares = this.sharesOfSupports(bound);
    if (shares.length === 0) {
      const room = counted(rule.needs, 'cell');
      const safe = bound.supports.flatMap((support) => support.cells);
      const joint = safe.length > 0 ? `and, with ${this.names.list(safe)} safe,` : 'and';
      return [
        `${this.premise(bound)} ${joint} ${rule.clue ? `has only ${room} left` : `only ${room}`}`,
      ];
    }
    const rest = cells.length + others.length + rule.farCells;
    const isNamed = rest > cells.length && canNameOthers(bound);
    const named = isNamed ? ` (${this.names.list([...cells, ...others])})` : '';
    if (rule.clue) {
      const limits = shares.map(({ bombs, where }) => `at most ${bombs} ${where}`);
      const room = `only ${counted(rest, 'other hidden cell')}${named}`;
      return [`${this.premise(bound)}, gets ${listed(limits, 'and')}, and has ${room}`];
    }
    const sum = addedUp(shares.map(({ bombs }) => bombs));
    const total = shares.length > 1 ? [`that makes at most ${sum} bombs`] : [];
    const elsewhere = `${this.demand(rule)}, so at least ${rest} must lie elsewhere`;
    return [
      ...total,
      elsewhere,
      `only ${counted(rest, 'other cell')} ${rest === 1 ? 'is' : 'are'} hidden${named}`,
    ];
  }

  /** `the 1 at 0,0 needs 1 bomb in A`, or `the 2 at 0,1 needs 2 bombs and gets at most 1 from A, so B holds at least 1`. */
  private atLeast(bound: Bound): string {
    if (!isAided(bound)) return `${this.premise(bound)} ${this.names.where(bound.cells)}`;
    return `${this.premiseAndLimit(bound)}, so ${this.names.hold(bound.cells, 'at least', bound.bombs)}`;
  }

  /** `the 1 at 0,0 allows at most 1 bomb in A`. */
  private atMost(bound: Bound): string {
    const { rule, bombs, cells } = bound;
    if (isAided(bound) && !rule.clue) {
      const difference = `${rule.needs} - ${rule.needs - bombs} = ${bombs}`;
      return `${this.premiseAndLimit(bound)}, which leaves at most ${difference} for ${this.names.list(cells)}`;
    }
    const outcome = this.names.hold(cells, 'at most', bombs);
    if (isAided(bound)) return `${this.premiseAndLimit(bound)}, so ${outcome}`;
    if (!rule.clue) return `${this.premise(bound)}, so ${outcome}`;
    const amount = `${counted(bombs, bombNoun([rule]))} ${this.names.where(cells)}`;
    return `${this.given(rule, false)}${this.names.rule(rule)} allows at most ${amount}`;
  }

  /** Returns what there is to say of a bound itself, once its supports are told. */
  private conclude(bound: Bound): Told {
    const { cells } = bound;
    switch (claimOf(bound)) {
      case 'contradiction':
        return { sentences: [this.contradiction(bound)] };
      case 'all safe':
        return { sentences: [this.whyAllSafe(bound)], verdict: { cells, isBomb: false } };
      case 'all bombs':
        return { sentences: this.whyAllBombs(bound), verdict: { cells, isBomb: true } };
      case 'at least':
        return { sentences: [this.atLeast(bound)] };
      case 'at most':
        return { sentences: [this.atMost(bound)] };
    }
  }

  /** Returns what there is to say of the supports of a bound, and then of the bound itself. */
  private tell(bound: Bound): Told[] {
    const told = toldIn(bound).flatMap((support) => this.tell(support));
    const summed = summedIn(bound);
    if (summed.length > 0) told.push({ sentences: this.sum(summed) });
    return [...told, this.conclude(bound)];
  }

  /** Returns the sentences of an argument. A reason that comes up twice is given once, with all its cells. */
  private argue(argument: Bound, mood?: Mood): string[] {
    const byReason = new Map<string, Told>();
    for (const told of this.tell(argument)) {
      const reason = told.sentences.join();
      const earlier = byReason.get(reason);
      if (!earlier) byReason.set(reason, told);
      else if (earlier.verdict && told.verdict)
        earlier.verdict.cells = [...new Set([...earlier.verdict.cells, ...told.verdict.cells])];
    }
    return [...byReason.values()].flatMap(({ sentences, verdict }) => {
      if (!verdict) return sentences;
      const outcome = this.names.verdict(verdict.cells, verdict.isBomb, mood);
      return sentences.with(-1, `${sentences.at(-1)}, so ${outcome}`);
    });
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
      const [first, ...rest] = this.argue(argument, 'would be');
      return [`suppose that ${opposite}`, `then ${first}`, ...rest, `that can't be, so ${verdict}`];
    }
    if (argument.supports.length > 0) return this.argue(argument);
    const reason = isBomb ? this.whyBombs(argument.rule) : this.whySafe(argument.rule);
    return [`${reason}, so ${verdict}`];
  }
}

/** Returns whether a step passes over a mark beside one of its numbers. */
function ignoresMarks({ rules }: Step): boolean {
  return rules.some(({ marks, bombs }) => marks.some((mark) => !bombs.includes(mark)));
}

/**
 * Returns the sets of cells that a step's argument comes back to, in the pieces that may each have a
 * letter. Sets that overlap are split, so that a cell is in one piece. Pieces of one cell come last.
 */
function piecesOf({ argument, cells, rules }: Step): number[][] {
  if (!argument?.supports.length) return [];
  const sets = [...setsIn(argument), ...uncoveredIn(argument)];
  // These cells keep their own symbols on the board.
  const apart = [...cells, ...rules.flatMap(({ marks }) => marks)];
  const pieces = new Map<string, number[]>();
  for (const cell of new Set(sets.flat())) {
    const membership = sets.map((set) => set.includes(cell)).join();
    if (!apart.includes(cell)) pieces.set(membership, [...(pieces.get(membership) ?? []), cell]);
  }
  const isLone = (piece: number[]) => Number(piece.length === 1);
  return [...pieces.values()].sort((first, second) => isLone(first) - isLone(second));
}

/** Returns the steps of a proof in words, for a reader who sees `window`. */
export function describeProof(
  size: Size,
  proof: readonly Step[],
  window: Window = { row: 0, col: 0, rows: size.rows, cols: size.cols },
): WordedStep[] {
  const lettering = new Lettering();
  const firstToIgnore = proof.find(ignoresMarks);
  const isOnlyStep = proof.length === 1;
  const describe = (
    step: Step,
    letters: ReadonlyMap<number, string>,
    hinted?: number,
  ): WordedStep => {
    const names = new StepNames(step, letters, { size, window, isOnlyStep, hinted });
    const told = new Telling(step, names).sentences();
    if (step === firstToIgnore) told[0] = `marks aside, ${told[0]}`;
    const places = step.cells.map(names.placeOf);
    return {
      numbers: step.rules.filter(({ clue }) => clue).map(({ source }) => names.placeOf(source)),
      usesCount: step.rules.some(({ clue }) => !clue),
      safe: step.isBomb ? [] : places,
      bombs: step.isBomb ? places : [],
      groups: names.groups(),
      sentences: told.map((sentence) => `${capitalised(sentence)}.`),
      named: names.named,
      pointsAtCircles: names.hasPointedAtCircles,
    };
  };
  return proof.map((step) => {
    const pieces = piecesOf(step);
    const groups = lettering.letter(pieces.filter(({ length }) => length > 1));
    const worded = describe(step, groups);
    // Several steps have too many lone cells, which would keep each other's groups off the board.
    if (!isOnlyStep || pieces.length === 0) return worded;
    const [cell] = step.cells;
    const isMarked = step.rules.some(({ marks }) => marks.includes(cell));
    const hinted = isMarked ? undefined : cell;
    let drawn: WordedStep | undefined;
    const onBoard = () => {
      drawn ??= describe(step, lettering.letter(pieces), hinted);
      return drawn;
    };
    return { ...worded, onBoard };
  });
}
