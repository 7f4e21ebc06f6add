import { neighboursOf } from '../../engine/grid.ts';
import type { Rule, Step } from '../conclusions.ts';
import { decidesAlone, findPair } from '../deduce.ts';
import { COUNT, type Evidence, type Goal, stepFrom } from './evidence.ts';
import { bySimplicity } from './simplest.ts';

// Finds a short proof of a cell that is known to be forced. It deduces forwards, by the simplest
// means that still decide something, until it reaches the cell. Then it works backwards, and drops
// every fact and every number that the proof can do without.

/** How many cells `shortestTo` compares. */
const CHOICES = 12;

/** Some cells, and what decides them. */
interface Deduction {
  readonly sources: readonly number[];
  readonly cells: readonly number[];
  readonly isBomb: boolean;
  /** Its rules, if they rest on no other deduction and would be costly to make again. */
  readonly rules?: readonly Rule[];
}

/** A deduction that a proof needs, with its index among all that were made. */
interface Kept extends Deduction {
  readonly at: number;
}

/** Finds one proof, of as many steps as it takes. */
export class ProofFinder {
  private readonly deductions: Deduction[] = [];
  /** For each cell that was deduced, the index of its deduction. */
  private readonly deducedAt = new Map<number, number>();

  constructor(private readonly evidence: Evidence) {}

  proofOf(goal: Goal): Step[] {
    this.deduceUntil(goal, () => this.deducedAt.has(goal.cell));
    return this.shortened(goal.cell);
  }

  /** Returns the shortest of the proofs of the first few safe cells. `cell` must be safe. */
  shortestToSafety(cell: number): Step[] {
    return this.shortestTo({ cell, isBomb: false }, ({ isBomb }) => !isBomb);
  }

  /** Returns the shortest of the proofs of the first few cells that are wanted, as `goal` must be. */
  shortestTo(goal: Goal, isWanted: (proved: Goal) => boolean): Step[] {
    const { deductions } = this;
    const { isInPart = () => true } = this.evidence;
    const wantedIn = ({ cells, isBomb }: Deduction) =>
      cells.find((cell) => isWanted({ cell, isBomb }) && isInPart(cell));
    let seen = 0;
    this.deduceUntil(goal, () => {
      while (seen < deductions.length && wantedIn(deductions[seen]) === undefined) seen++;
      return seen < deductions.length;
    });
    const countRules = (proof: Step[]) => proof.flatMap(({ rules }) => rules).length;
    return deductions
      .flatMap((deduction) => wantedIn(deduction) ?? [])
      .slice(0, CHOICES)
      .map((cell) => this.shortened(cell))
      .reduce((best, proof) => (countRules(proof) < countRules(best) ? proof : best));
  }

  /** Deduces in rounds, so that each fact rests on as short a chain as possible. */
  private deduceUntil(goal: Goal, isDone: () => boolean): void {
    const { evidence, deductions, deducedAt } = this;
    const { knowledge, position } = evidence;
    const { open, need } = knowledge;
    const cellsAt = (spots: number[]) => spots.map((spot) => knowledge.cellOf(spot));
    const around = (clues: number[], clue: number, mask: number, isBomb: boolean) => ({
      sources: cellsAt(clues),
      cells: cellsAt(knowledge.spotsAround(clue, mask)),
      isBomb,
    });
    const add = (deduction: Deduction) => {
      const cells = deduction.cells.filter((cell) => !deducedAt.has(cell));
      for (const cell of cells) {
        deducedAt.set(cell, deductions.length);
        evidence.addFact(cell, deduction.isBomb);
      }
      if (cells.length > 0) deductions.push({ ...deduction, cells });
    };
    // A low number rests on few bombs, so it goes first.
    const shownAt = (clue: number) => position.playerGrid[knowledge.cellOf(clue)];
    const undecided = new Set<number>();
    while (!isDone()) {
      const singles: number[] = [];
      for (const clue of knowledge.changed.splice(0)) {
        if (decidesAlone(knowledge, clue)) singles.push(clue);
        else if (open[clue] !== 0) undecided.add(clue);
      }
      for (const clue of singles.sort((first, second) => shownAt(first) - shownAt(second)))
        if (open[clue] !== 0) add(around([clue], clue, open[clue], need[clue] > 0));
      if (singles.length > 0) continue;
      const pairs = [...undecided].flatMap((clue) => findPair(knowledge, clue) ?? []);
      // A number may be in more pairs than the one that was found.
      undecided.clear();
      for (const { full, empty } of pairs) undecided.add(full).add(empty);
      pairs.sort((first, second) => shownAt(first.full) - shownAt(second.full));
      for (const { full, empty, fullOwn, emptyOwn } of pairs) {
        add(around([full, empty], empty, emptyOwn, false));
        add(around([full, empty], full, fullOwn, true));
      }
      if (pairs.length === 0) add(this.hardDeduction(goal));
    }
  }

  /** Returns the simplest deduction among the numbers that force the goal, which may be the goal. */
  private hardDeduction(goal: Goal): Deduction {
    const { evidence } = this;
    const rules = evidence.fewest(evidence.enoughFor(goal), [goal.cell], goal.isBomb);
    if (evidence.budget.left < 0) {
      const kept = this.deductions.length === 0 ? rules : undefined;
      const sources = rules.map(({ source }) => source);
      return { sources, cells: [goal.cell], isBomb: goal.isBomb, rules: kept };
    }
    const nearby = [...new Set(rules.flatMap(({ cells }) => cells))];
    const others = nearby.flatMap((cell) => {
      const isBomb = [true, false].find((verdict) => evidence.forces(rules, [cell], verdict));
      if (isBomb === undefined || cell === goal.cell) return [];
      return stepFrom(evidence.fewest(rules, [cell], isBomb), [cell], isBomb);
    });
    const [best] = [stepFrom(rules, [goal.cell], goal.isBomb), ...others].sort(bySimplicity);
    // Cells that are in the very same rules are decided alike.
    const isTwin = (cell: number) =>
      best.rules.every(({ cells }) => cells.includes(cell) === cells.includes(best.cells[0]));
    const cells = [...new Set([...best.cells, ...nearby.filter(isTwin)])];
    return { sources: best.rules.map(({ source }) => source), cells, isBomb: best.isBomb };
  }

  /** Returns the deductions that a cell rests on, with nothing that they can do without. */
  private shortened(goal: number): Step[] {
    const { evidence, deductions, deducedAt } = this;
    const dropped = new Set<number>();
    const kept: Kept[] = [];
    /** The kept deductions, by the sources that they use. */
    const users = new Map<number, Kept[]>();
    /** The goal, and the cells beside those sources. Only the count can need any other fact. */
    const beside = new Set([goal]);
    /** A deduction may use the facts that came before it, unless they were dropped. */
    const rulesFor = ({ sources, cells, at }: Kept) =>
      evidence.rulesFrom(
        sources,
        cells,
        (fact) => (deducedAt.get(fact) ?? at) < at && !dropped.has(fact),
      );
    const holds = (user: Kept) =>
      evidence.budget.left > 0 && evidence.forces(rulesFor(user), user.cells, user.isBomb);
    /** Drops a fact if the kept deductions hold without it, and returns whether it stays. */
    const stays = (cell: number) => {
      if (!beside.has(cell) && !users.has(COUNT)) return false;
      dropped.add(cell);
      const sources = [...neighboursOf(evidence.position, cell), COUNT];
      const isSpare =
        cell !== goal && sources.flatMap((source) => users.get(source) ?? []).every(holds);
      if (!isSpare) dropped.delete(cell);
      return !isSpare;
    };
    for (let at = deducedAt.get(goal) ?? 0; at >= 0; at--) {
      const cells = deductions[at].cells.filter(stays);
      if (cells.length === 0) continue;
      const deduction = { ...deductions[at], cells, at };
      kept.push(deduction);
      for (const source of deduction.sources) {
        users.set(source, [...(users.get(source) ?? []), deduction]);
        if (at > 0 && source !== COUNT)
          for (const near of neighboursOf(evidence.position, source)) beside.add(near);
      }
    }
    return kept.reverse().map((deduction) => {
      const { cells, isBomb } = deduction;
      const all = deduction.rules ?? rulesFor(deduction);
      const fewest = evidence.fewest(all, cells, isBomb);
      // The count's cells depend on the numbers beside it.
      const sources = fewest.map(({ source }) => source);
      return stepFrom(fewest === all ? all : rulesFor({ ...deduction, sources }), cells, isBomb);
    });
  }
}
