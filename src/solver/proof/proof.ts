import { isCleared, neighboursOf, placeOf } from '../../engine/grid.ts';
import type { Position } from '../../engine/position.ts';
import type { Rule, Step } from '../conclusions.ts';
import { decidesAlone, findPair } from '../deduce.ts';
import { CLUE, Knowledge, UNKNOWN } from '../knowledge.ts';
import { RegionFinder } from '../odds/regions.ts';
import { argumentFor } from './argument.ts';
import { Forcer } from './forces.ts';

// Finds a short proof of a cell that is known to be forced. It deduces forwards, by the simplest
// means that still decide something, until it reaches the cell. Then it works backwards, and drops
// every fact and every number that the proof can do without.

/** Stands for the bomb count among the cells of numbers. */
const COUNT = -1;
/** The work for shortening one proof, in the steps of a `Budget`. Past it, the proof stays longer. */
const WORK = 12_000_000;
/** How many safe cells `shortestToSafety` compares. */
const SAFE_CHOICES = 12;

/** Some cells, and what decides them. */
interface Deduction {
  readonly sources: readonly number[];
  readonly cells: readonly number[];
  readonly isBomb: boolean;
}

/** Finds one proof in a position. */
export class ProofFinder {
  private readonly deductions: Deduction[] = [];
  /** For each cell that was deduced, the index of its deduction. */
  private readonly facts = new Map<number, number>();
  private givenCount = 0;
  private readonly budget = { left: WORK };
  private forcer: Forcer | undefined;

  /**
   * `isGiven` tells the marks that are proved right, which a proof may rely on. With `isInPart`, the
   * bomb count is unknown, and only the cells that it accepts are worth proving.
   */
  constructor(
    private readonly position: Position,
    private readonly isGiven: (cell: number) => boolean,
    private readonly isInPart?: (cell: number) => boolean,
  ) {}

  /** Returns the step by which the numbers at `sources`, all of them needed, decide a cell. */
  oneStep(sources: readonly number[], cell: number, isBomb: boolean): Step {
    return stepOf(this.rulesOf(sources, [cell]), [cell], isBomb);
  }

  proofOf(cell: number, isBomb: boolean): Step[] {
    this.deduceUntil(cell, isBomb, () => this.facts.has(cell));
    return this.shortened(cell);
  }

  /** Returns the shortest of the proofs of the first few safe cells. `cell` must be safe. */
  shortestToSafety(cell: number): Step[] {
    const safeCellIn = ({ cells, isBomb }: Deduction) =>
      isBomb ? undefined : cells.find(this.isInPart ?? (() => true));
    let seen = 0;
    this.deduceUntil(cell, false, () => {
      while (seen < this.deductions.length && safeCellIn(this.deductions[seen]) === undefined)
        seen++;
      return seen < this.deductions.length;
    });
    const lengthOf = (proof: Step[]) => proof.flatMap(({ rules }) => rules).length;
    return this.deductions
      .flatMap((deduction) => safeCellIn(deduction) ?? [])
      .slice(0, SAFE_CHOICES)
      .map((safe) => this.shortened(safe))
      .reduce((best, proof) => (lengthOf(proof) < lengthOf(best) ? proof : best));
  }

  /** Returns what some sources say, given the facts before a deduction, less those `dropped`. */
  private rulesOf(
    sources: readonly number[],
    goals: readonly number[],
    before = this.deductions.length,
    dropped?: Set<number>,
  ): Rule[] {
    const { position, facts, deductions } = this;
    const { playerGrid } = position;
    const isBombAt = (cell: number) => {
      const at = facts.get(cell) ?? before;
      if (at < before && !dropped?.has(cell)) return deductions[at].isBomb;
      return this.isGiven(cell) || undefined;
    };
    const rules = sources.flatMap((source): Rule[] => {
      if (source === COUNT) return [];
      const hidden = neighboursOf(position, source).filter((near) => !isCleared(playerGrid[near]));
      const [bombs, safe, cells] = [true, false, undefined].map((verdict) =>
        hidden.filter((cell) => isBombAt(cell) === verdict),
      );
      const clue = { ...placeOf(position, source), shown: playerGrid[source] };
      return [{ source, clue, needs: clue.shown - bombs.length, cells, farCells: 0, bombs, safe }];
    });
    if (!sources.includes(COUNT)) return rules;
    this.budget.left -= facts.size;
    const known = [...facts.keys()].map(isBombAt).filter((isBomb) => isBomb !== undefined);
    const cells = [...new Set([...goals, ...rules.flatMap((rule) => rule.cells)])];
    const unknown = playerGrid.length - position.clearedCount - this.givenCount - known.length;
    const needs = position.bombs - this.givenCount - known.filter(Boolean).length;
    const farCells = unknown - cells.length;
    return [...rules, { source: COUNT, needs, cells, farCells, bombs: [], safe: [] }];
  }

  private forces(rules: readonly Rule[], cells: readonly number[], isBomb: boolean): boolean {
    this.forcer ??= new Forcer(this.position, this.budget);
    return cells.every((cell) => this.forcer?.forces(rules, cell, isBomb));
  }

  /** Drops each rule that the others can do without, from the last to the first. */
  private fewest(rules: readonly Rule[], cells: readonly number[], isBomb: boolean) {
    for (let at = rules.length - 1; at >= 0 && rules.length > 1 && this.budget.left > 0; at--) {
      if (this.forces(rules.toSpliced(at, 1), cells, isBomb)) rules = rules.toSpliced(at, 1);
    }
    return rules;
  }

  /** Deduces in rounds, so that each fact rests on as short a chain as possible. */
  private deduceUntil(goal: number, isBomb: boolean, isDone: () => boolean): void {
    const knowledge = Knowledge.of(this.position);
    const { open, need } = knowledge;
    const cellsAt = (spots: number[]) => spots.map((spot) => knowledge.cellOf(spot));
    const around = (clues: number[], clue: number, mask: number, isBomb: boolean) => ({
      sources: cellsAt(clues),
      cells: cellsAt(knowledge.spotsAround(clue, mask)),
      isBomb,
    });
    for (const spot of knowledge.spotsIn(UNKNOWN)) {
      if (!this.isGiven(knowledge.cellOf(spot))) continue;
      knowledge.settle(spot, true);
      this.givenCount++;
    }
    const undecided = new Set<number>();
    // A low number rests on few bombs, so it goes first.
    const shownBy = ({ sources }: Deduction) => this.position.playerGrid[sources[0]];
    while (!isDone()) {
      let round: Deduction[] = [];
      for (const clue of new Set(knowledge.changed.splice(0))) {
        if (decidesAlone(knowledge, clue))
          round.push(around([clue], clue, open[clue], need[clue] > 0));
        else undecided.add(clue);
      }
      if (round.length === 0) {
        const pairs = [...undecided].flatMap((clue) => findPair(knowledge, clue) ?? []);
        round = pairs.flatMap(({ full, empty, fullOwn, emptyOwn }) => [
          around([full, empty], empty, emptyOwn, false),
          around([full, empty], full, fullOwn, true),
        ]);
        // A number may be in more pairs than the one that was found.
        undecided.clear();
        for (const { full, empty } of pairs) undecided.add(full).add(empty);
      }
      if (round.length === 0) round = [this.hardDeduction(knowledge, goal, isBomb)];
      for (const deduction of round.sort((first, second) => shownBy(first) - shownBy(second))) {
        const cells = deduction.cells.filter((cell) => !this.facts.has(cell));
        for (const cell of cells) {
          this.facts.set(cell, this.deductions.length);
          knowledge.settle(knowledge.spotOf(cell), deduction.isBomb);
        }
        if (cells.length > 0) this.deductions.push({ ...deduction, cells });
      }
    }
  }

  /** Returns rules that force a cell, nearest first: part of its region, or else the whole board. */
  private enoughFor(knowledge: Knowledge, goal: number, isBomb: boolean): Rule[] {
    const { row, col } = placeOf(this.position, goal);
    const distanceOf = (cell: number) => {
      const place = placeOf(this.position, cell);
      return (place.row - row) ** 2 + (place.col - col) ** 2;
    };
    const nearestFirst = (spots: number[]) =>
      spots.map((spot) => knowledge.cellOf(spot)).sort((a, b) => distanceOf(a) - distanceOf(b));
    const isOpen = (spot: number) => knowledge.open[spot] !== 0;
    const beside = knowledge.spotsAround(knowledge.spotOf(goal), 0xff).find(isOpen);
    const finder = new RegionFinder(knowledge);
    finder.startRound();
    const region =
      beside === undefined ? [] : nearestFirst(finder.regionOf(knowledge, beside).clues);
    for (let size = 4; size < 2 * Math.max(region.length, 3); size *= 2) {
      const rules = this.rulesOf(region.slice(0, size), [goal]);
      if (this.forces(rules, [goal], isBomb)) return rules;
    }
    if (this.isInPart) return this.rulesOf(region, [goal]);
    return this.rulesOf([...nearestFirst(knowledge.spotsIn(CLUE).filter(isOpen)), COUNT], [goal]);
  }

  /** Returns the simplest deduction among the numbers that force the goal, which may be the goal. */
  private hardDeduction(knowledge: Knowledge, goal: number, isBomb: boolean): Deduction {
    const rules = this.fewest(this.enoughFor(knowledge, goal, isBomb), [goal], isBomb);
    const nearby = this.budget.left > 0 ? [...new Set(rules.flatMap(({ cells }) => cells))] : [];
    const choices = [{ rules, cell: goal, isBomb }];
    for (const cell of nearby) {
      const isBomb = [true, false].find((verdict) => this.forces(rules, [cell], verdict));
      if (isBomb !== undefined)
        choices.push({ rules: this.fewest(rules, [cell], isBomb), cell, isBomb });
    }
    choices.sort((first, second) => first.rules.length - second.rules.length);
    const best =
      choices.find(
        ({ rules, cell, isBomb }) => nearby.length > 0 && argumentFor(rules, [cell], isBomb),
      ) ?? choices[0];
    const isTwin = (cell: number) =>
      best.rules.every(({ cells }) => cells.includes(cell) === cells.includes(best.cell));
    const cells = [...new Set([best.cell, ...nearby.filter(isTwin)])];
    return { sources: best.rules.map(({ source }) => source), cells, isBomb: best.isBomb };
  }

  /** Returns the deductions that a cell rests on, with nothing that they can do without. */
  private shortened(goal: number): Step[] {
    const dropped = new Set<number>();
    const kept: (Deduction & { at: number })[] = [];
    /** The kept deductions, by the sources that they use. */
    const users = new Map<number, typeof kept>();
    const rulesFor = ({ sources, cells, at }: (typeof kept)[0]) =>
      this.rulesOf(sources, cells, at, dropped);
    const isNeeded = (cell: number) => {
      dropped.add(cell);
      const near = [...neighboursOf(this.position, cell), COUNT];
      const holds = (user: (typeof kept)[0]) =>
        this.budget.left > 0 && this.forces(rulesFor(user), user.cells, user.isBomb);
      const isSpare = near.flatMap((source) => users.get(source) ?? []).every(holds);
      return (cell === goal || !isSpare) && dropped.delete(cell);
    };
    for (let at = this.facts.get(goal) ?? 0; at >= 0; at--) {
      const cells = this.deductions[at].cells.filter(isNeeded);
      if (cells.length === 0) continue;
      const deduction = { ...this.deductions[at], cells, at };
      kept.push(deduction);
      for (const source of deduction.sources)
        users.set(source, [...(users.get(source) ?? []), deduction]);
    }
    return kept.reverse().map((deduction) => {
      const { cells, isBomb } = deduction;
      const sources = this.fewest(rulesFor(deduction), cells, isBomb).map(({ source }) => source);
      return stepOf(rulesFor({ ...deduction, sources }), cells, isBomb);
    });
  }
}

function stepOf(rules: readonly Rule[], cells: readonly number[], isBomb: boolean): Step {
  return { rules, cells, isBomb, argument: argumentFor(rules, cells, isBomb) };
}
