import type { Place, Size, Window } from '../engine/grid.ts';
import { placeOf } from '../engine/grid.ts';
import type { Group, Rule, Step } from '../solver/conclusions.ts';
import { counted, listed, placeName } from '../words.ts';
import { CIRCLED, MAX_LISTED, nameClue, seenFrom } from './cell-names.ts';

/** What the reader of a proof has in sight. */
export interface Sight {
  /** The grid that the proof's cells are indexes into. */
  readonly size: Size;
  /** The part of it that is shown. */
  readonly window: Window;
  /** If the proof has one step, all the circled numbers are that step's. */
  readonly isOnlyStep: boolean;
  /** The cell that the board shows as `?`, if the reader has the board. */
  readonly hinted?: number;
}

/** Takes the place of `is` in what follows from a supposition. */
export type Mood = 'would be';

/** Names the cells and the numbers of one step of a proof, and keeps a note of how it did so. */
export class StepNames {
  /** The cells that it has named by their places. */
  readonly named: Place[] = [];
  hasPointedAtCircles = false;

  /** `letters` has the letter of each cell that is in a group. */
  constructor(
    private readonly step: Step,
    private readonly letters: ReadonlyMap<number, string>,
    private readonly sight: Sight,
  ) {}

  readonly placeOf = (cell: number): Place =>
    seenFrom(this.sight.window, placeOf(this.sight.size, cell));

  groups(): Group[] {
    const { letters } = this;
    return [...new Set(letters.values())].map((name) => ({
      name,
      cells: [...letters.keys()].filter((cell) => letters.get(cell) === name).map(this.placeOf),
    }));
  }

  private placeNames(cells: readonly number[]): string[] {
    const places = cells.toSorted((first, second) => first - second).map(this.placeOf);
    for (const place of places) this.named.push(place);
    return places.map(placeName);
  }

  /** Returns `1,2 and 1,3`, with no letters. */
  places(cells: readonly number[]): string {
    return listed(this.placeNames(cells), 'and');
  }

  /** Like `lettered`, but among other cells, the hint's cell is called as the board shows it. */
  cells(cells: readonly number[]): string[] {
    const others = cells.filter((cell) => cell !== this.sight.hinted);
    const isAmongOthers = others.length > 0 && others.length < cells.length;
    return isAmongOthers ? [...this.lettered(others), 'the ? cell'] : this.lettered(cells);
  }

  /** Returns such as `A` and `3,4`. A letter is used only if it stands for none but these cells. */
  private lettered(cells: readonly number[]): string[] {
    if (this.letters.size === 0) return this.placeNames(cells);
    const letters = new Set(cells.flatMap((cell) => this.letters.get(cell) ?? []));
    for (const [cell, letter] of this.letters) if (!cells.includes(cell)) letters.delete(letter);
    const others = cells.filter((cell) => !letters.has(this.letters.get(cell) ?? ''));
    return [...[...letters].sort(), ...this.placeNames(others)];
  }

  /** Returns `A and 3,4`. */
  list(cells: readonly number[]): string {
    return listed(this.cells(cells), 'and');
  }

  /** Returns `in A`, `in 3,4` or `among A and 3,4`. */
  where(cells: readonly number[]): string {
    const names = this.cells(cells);
    return `${names.length > 1 ? 'among' : 'in'} ${listed(names, 'and')}`;
  }

  /** Returns `A holds at most 1`, or `there is at most 1 bomb among A and 3,4`. */
  hold(cells: readonly number[], limit: 'at least' | 'at most', bombs: number): string {
    const names = this.cells(cells);
    if (names.length === 1) return `${names[0]} holds ${limit} ${bombs}`;
    const amount = `${bombs === 1 ? 'is' : 'are'} ${limit} ${counted(bombs, 'bomb')}`;
    return `there ${amount} among ${listed(names, 'and')}`;
  }

  /** Returns `3,4 is a bomb`, `A is all bombs` or `3,4 and 3,5 would be safe`. */
  verdict(cells: readonly number[], isBomb: boolean, mood?: Mood): string {
    const names = this.lettered(cells);
    const subject = `${listed(names, 'and')} ${mood ?? (names.length === 1 ? 'is' : 'are')}`;
    if (!isBomb) return `${subject} safe`;
    if (cells.length === 1) return `${subject} a bomb`;
    return `${subject} ${names.length === 1 ? 'all bombs' : 'bombs'}`;
  }

  /** Returns `the 2 at 0,1` or `the bomb count`. */
  rule({ clue }: Rule): string {
    return clue ? nameClue(seenFrom(this.sight.window, clue)) : 'the bomb count';
  }

  /** Names some of the step's numbers. Many are pointed at, if that is shorter: `the circled numbers other than 0,1`. */
  numbers(rules: readonly Rule[]): string {
    const { isOnlyStep } = this.sight;
    const meant = new Set(rules.map(({ source }) => source));
    const others = this.step.rules.filter(({ clue, source }) => clue && !meant.has(source));
    const canPoint = isOnlyStep && rules.length > 2 * (others.length + 1);
    if (!canPoint && rules.length <= MAX_LISTED)
      return listed(
        rules.map((rule) => this.rule(rule)),
        'and',
      );
    this.hasPointedAtCircles = true;
    // No cell shows a number this large, so the count can't be mistaken for one.
    if (!isOnlyStep) return `${rules.length} of the ${CIRCLED} numbers`;
    const exceptions = others.map(({ source }) => source);
    const but = exceptions.length > 0 ? ` other than ${this.places(exceptions)}` : '';
    return `the ${CIRCLED} numbers${but}`;
  }
}
