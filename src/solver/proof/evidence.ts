import { isCleared, MARKED, neighboursOf, placeOf } from '../../engine/grid.ts';
import type { Position } from '../../engine/position.ts';
import type { Rule, Step } from '../conclusions.ts';
import { CLUE, Knowledge, UNKNOWN } from '../knowledge.ts';
import { RegionFinder } from '../odds/regions.ts';
import { argumentFor } from './argument.ts';
import { Forcer } from './forces.ts';

/** Stands for the bomb count among the cells of numbers. */
export const COUNT = -1;
/** The work for shortening one proof, in the steps of a `Budget`. Past it, the proof stays longer. */
const WORK = 12_000_000;
/** Shared by the rules, of which a proof from the count may have a hundred thousand. */
const NONE: readonly number[] = [];

/** A cell that is known to be forced. */
export interface Goal {
  readonly cell: number;
  readonly isBomb: boolean;
}

export function stepFrom(rules: readonly Rule[], cells: readonly number[], isBomb: boolean): Step {
  return { rules, cells, isBomb, argument: argumentFor(rules, cells, isBomb) };
}

/** What it takes a pass over the whole board to know. */
interface WholeReading {
  readonly knowledge: Knowledge;
  /** How many marks are given. */
  readonly marks: number;
  regions?: RegionFinder;
}

/** Tells the facts that a step may rely on. */
type Usable = (cell: number) => boolean;

/** What one proof may use: the numbers, the count, some marks, and the facts that it has proved. */
export class Evidence {
  readonly budget = { left: WORK };
  /** For each cell that is proved so far, whether it is a bomb. */
  readonly facts = new Map<number, boolean>();
  private given: WholeReading | undefined;
  private forcer: Forcer | undefined;

  /**
   * `isGiven` tells the marks that a proof may lean on. With `isInPart`, the bomb count is unknown,
   * and only the cells that it accepts are worth proving.
   */
  constructor(
    readonly position: Position,
    private readonly isGiven: (cell: number) => boolean,
    readonly isInPart?: (cell: number) => boolean,
  ) {}

  /** Reads the whole board, which a step of one or two numbers can do without. */
  private read(): WholeReading {
    if (this.given) return this.given;
    const knowledge = Knowledge.of(this.position);
    const marks = knowledge.spotsIn(UNKNOWN).filter((spot) => this.isGiven(knowledge.cellOf(spot)));
    for (const spot of marks) knowledge.settle(spot, true);
    this.given = { knowledge, marks: marks.length };
    return this.given;
  }

  /** The numbers, the given marks and the facts. */
  get knowledge(): Knowledge {
    return this.read().knowledge;
  }

  addFact(cell: number, isBomb: boolean): void {
    this.facts.set(cell, isBomb);
    this.knowledge.settle(this.knowledge.spotOf(cell), isBomb);
  }

  /** Returns what some numbers, and perhaps `COUNT`, say when only the `usable` facts are known. */
  rulesFrom(
    sources: readonly number[],
    goals: readonly number[],
    usable: Usable = () => true,
  ): Rule[] {
    const numbers = sources.filter((source) => source !== COUNT);
    const rules = numbers.map((source) => this.ruleOfNumber(source, usable));
    if (sources.includes(COUNT)) rules.push(this.ruleOfCount(rules, goals, usable));
    return rules;
  }

  private ruleOfNumber(source: number, usable: Usable): Rule {
    const { position, facts } = this;
    const { playerGrid } = position;
    const isBombAt = (cell: number): boolean | undefined => {
      if (facts.has(cell) && usable(cell)) return facts.get(cell);
      return this.isGiven(cell) ? true : undefined;
    };
    const hidden = neighboursOf(position, source).filter((near) => !isCleared(playerGrid[near]));
    const only = (passes: (cell: number) => boolean) =>
      hidden.some(passes) ? hidden.filter(passes) : NONE;
    const bombs = only((cell) => isBombAt(cell) === true);
    const safe = only((cell) => isBombAt(cell) === false);
    const isNothingKnown = bombs.length + safe.length === 0;
    const cells = isNothingKnown ? hidden : only((cell) => isBombAt(cell) === undefined);
    const marks = only((cell) => playerGrid[cell] === MARKED);
    const { row, col } = placeOf(position, source);
    const clue = { row, col, shown: playerGrid[source] };
    return {
      source,
      clue,
      needs: clue.shown - bombs.length,
      cells,
      farCells: 0,
      bombs,
      safe,
      marks,
    };
  }

  /** The count lists only the goals and the cells of some other rules. The rest are its far cells. */
  private ruleOfCount(others: readonly Rule[], goals: readonly number[], usable: Usable): Rule {
    const { position, facts } = this;
    this.budget.left -= facts.size;
    const cells: number[] = [];
    const isListed = new Uint8Array(position.playerGrid.length);
    const list = (cell: number) => {
      if (!isListed[cell]) cells.push(cell);
      isListed[cell] = 1;
    };
    goals.forEach(list);
    for (const rule of others) for (const cell of rule.cells) list(cell);

    const { marks } = this.read();
    const known = [...facts.keys()].filter(usable);
    const provedBombs = known.filter((cell) => facts.get(cell)).length;
    const unknown = position.playerGrid.length - position.clearedCount - marks - known.length;
    const isAsShown = marks === position.markedCount && provedBombs === 0;
    return {
      source: COUNT,
      needs: position.bombs - marks - provedBombs,
      cells,
      farCells: unknown - cells.length,
      total: isAsShown ? undefined : position.bombs,
      bombs: [],
      safe: [],
      marks: [],
    };
  }

  /** Returns whether some rules force some cells. Once the budget is spent, it answers no. */
  forces(rules: readonly Rule[], cells: readonly number[], isBomb: boolean): boolean {
    this.forcer ??= new Forcer(this.position, this.budget);
    return cells.every((cell) => this.forcer?.forces(rules, cell, isBomb));
  }

  /** Drops each rule that the others can do without, from the last to the first. */
  fewest(rules: readonly Rule[], cells: readonly number[], isBomb: boolean): readonly Rule[] {
    for (let at = rules.length - 1; at >= 0 && rules.length > 1 && this.budget.left > 0; at--) {
      if (this.forces(rules.toSpliced(at, 1), cells, isBomb)) rules = rules.toSpliced(at, 1);
    }
    return rules;
  }

  /** Returns the cells of some spots, nearest to `goal` first. */
  private nearestFirst(spots: number[], goal: number): number[] {
    const { cols } = this.position;
    const distance = (cell: number) =>
      (Math.floor(cell / cols) - Math.floor(goal / cols)) ** 2 +
      ((cell % cols) - (goal % cols)) ** 2;
    const cells = spots.map((spot) => this.knowledge.cellOf(spot));
    return cells.sort((first, second) => distance(first) - distance(second));
  }

  /** Returns the spots of the numbers beside a cell that still have unknown neighbours. */
  numbersBeside(cell: number): number[] {
    return this.knowledge.cluesBeside(this.knowledge.spotOf(cell));
  }

  /** Returns the rules of all such numbers, nearest to `goal` first, and then that of the count. */
  wholeBoard(goal: number): Rule[] {
    const { knowledge } = this;
    const open = knowledge.spotsIn(CLUE).filter((spot) => knowledge.open[spot] !== 0);
    return this.rulesFrom([...this.nearestFirst(open, goal), COUNT], [goal]);
  }

  /**
   * Returns rules that force a cell, nearest first: a part of its region with `least` numbers or
   * more, or else the whole board.
   */
  enoughFor({ cell, isBomb }: Goal, least = 4): Rule[] {
    const given = this.read();
    const [beside] = this.numbersBeside(cell);
    given.regions ??= new RegionFinder(given.knowledge);
    given.regions.startRound();
    const clues = beside === undefined ? [] : given.regions.regionOf(given.knowledge, beside).clues;
    const region = this.nearestFirst(clues, cell);
    for (let size = least; size === least || size < 2 * region.length; size *= 2) {
      const rules = this.rulesFrom(region.slice(0, size), [cell]);
      if (this.forces(rules, [cell], isBomb)) return rules;
    }
    return this.isInPart ? this.rulesFrom(region, [cell]) : this.wholeBoard(cell);
  }
}
