import { cellsWith, isCleared, type Size } from '../engine/grid.ts';
import type { Position } from '../engine/position.ts';

// The solver pads the grid, so that a neighbour is always a fixed offset away and needs no bounds
// check. An index into the padded grid is a "spot". Spots keep the reading order of their cells.
// A "clue" is a cleared spot, with the number that it shows.

export const UNKNOWN = 0;
/** Proved safe, and not cleared yet. */
export const PROVED_SAFE = 1;
export const PROVED_BOMB = 2;
export const CLUE = 3;
export const OUTSIDE = 4;

/** Rows down and columns right of the eight neighbours. Direction 7 - d is the opposite of d. */
export const DIRECTIONS = [-1, 0, 1]
  .flatMap((down) => [-1, 0, 1].map((right) => ({ down, right })))
  .filter(({ down, right }) => down !== 0 || right !== 0);

export const ALL_DIRECTIONS = 0b1111_1111;
const LAST_DIRECTION = 0b1000_0000;

/** How many directions each mask holds. */
export const BIT_COUNT = new Uint8Array(256);
for (let mask = 1; mask < 256; mask++) BIT_COUNT[mask] = BIT_COUNT[mask >> 1] + (mask & 1);

const OFFSETS_BY_STRIDE = new Map<number, Int32Array>();

/** Returns how far each neighbour lies from a spot. Boards of one width share the list. */
function offsetsFor(stride: number): Int32Array {
  const offsets =
    OFFSETS_BY_STRIDE.get(stride) ??
    Int32Array.from(DIRECTIONS, ({ down, right }) => down * stride + right);
  OFFSETS_BY_STRIDE.set(stride, offsets);
  return offsets;
}

/** What is known of a position, and what each number still says about the rest. */
export class Knowledge {
  readonly size: Size;
  readonly stride: number;
  /** From a spot to its neighbour in each direction. */
  readonly offsets: Int32Array;
  readonly state: Uint8Array;
  /** For a number, the directions of its unknown neighbours as bits. 0 for every other spot. */
  readonly open: Uint8Array;
  /** For a number, the bombs among its unknown neighbours. */
  readonly need: Int8Array;
  unknownCount: number;
  /** The bombs among the unknown spots. */
  bombsLeft: number;
  /** Numbers that changed since a reader last emptied this list. May hold repeats. */
  changed: number[] = [];
  /** Spots proved safe since a reader last emptied this list. */
  provedSafe: number[] = [];
  /** The first clue that was found impossible to meet. */
  brokenClue: number | undefined = undefined;
  /** No spot before this one is unknown. */
  private unknownFrom = 0;

  constructor({ rows, cols }: Size, bombs: number) {
    this.size = { rows, cols };
    this.stride = cols + 2;
    this.offsets = offsetsFor(this.stride);
    const length = (rows + 4) * this.stride + 2;
    // On a small board, getting memory costs more than filling it, so the three share one block.
    const memory = new ArrayBuffer(3 * length);
    this.state = new Uint8Array(memory, 0, length).fill(OUTSIDE);
    this.open = new Uint8Array(memory, length, length);
    this.need = new Int8Array(memory, 2 * length, length);
    for (let row = 0; row < rows; row++) {
      const first = this.spotOf(row * cols);
      this.state.fill(UNKNOWN, first, first + cols);
    }
    this.unknownCount = rows * cols;
    this.bombsLeft = bombs;
  }

  /** Reads a position's numbers. Marks may be wrong, so they are ignored. */
  static of(position: Position): Knowledge {
    const knowledge = new Knowledge(position, position.bombs);
    const { playerGrid } = position;
    const { state } = knowledge;
    const { rows, cols } = position;
    for (let row = 0; row < rows; row++) {
      const shift = knowledge.spotOf(row * cols) - row * cols;
      for (let cell = row * cols; cell < (row + 1) * cols; cell++)
        if (isCleared(playerGrid[cell])) state[cell + shift] = CLUE;
    }
    knowledge.unknownCount -= position.clearedCount;
    for (let row = 0; row < rows; row++) {
      const shift = knowledge.spotOf(row * cols) - row * cols;
      for (let cell = row * cols; cell < (row + 1) * cols; cell++)
        if (isCleared(playerGrid[cell])) knowledge.reveal(cell + shift, playerGrid[cell]);
    }
    return knowledge;
  }

  /** The padding is two rows above and below, and two columns that adjacent rows share. */
  spotOf(cell: number): number {
    return cell + 2 * ((cell / this.size.cols) | 0) + 2 * this.stride + 2;
  }

  cellOf(spot: number): number {
    const shifted = spot - 2 * this.stride - 2;
    return shifted - 2 * ((shifted / this.stride) | 0);
  }

  /** Becomes a copy of another position of the same size, with empty lists. */
  copyFrom(other: Knowledge): this {
    this.state.set(other.state);
    this.open.set(other.open);
    this.need.set(other.need);
    this.unknownCount = other.unknownCount;
    this.bombsLeft = other.bombsLeft;
    this.changed = [];
    this.provedSafe = [];
    this.brokenClue = undefined;
    this.unknownFrom = 0;
    return this;
  }

  /** Records what an unknown spot is. */
  settle(spot: number, isBomb: boolean): void {
    const { open, need, offsets } = this;
    this.state[spot] = isBomb ? PROVED_BOMB : PROVED_SAFE;
    this.unknownCount--;
    if (isBomb) this.bombsLeft--;
    else this.provedSafe.push(spot);
    for (let direction = 0; direction < 8; direction++) {
      const clue = spot + offsets[direction];
      if (open[clue] === 0) continue;
      open[clue] &= ~(LAST_DIRECTION >> direction);
      if (isBomb) need[clue]--;
      this.noteChange(clue);
    }
  }

  /** Records the number that a spot shows. */
  reveal(spot: number, shown: number): void {
    const { state, offsets } = this;
    if (state[spot] === UNKNOWN) {
      this.settle(spot, false);
      this.provedSafe.pop();
    }
    state[spot] = CLUE;
    let open = 0;
    let need = shown;
    for (let direction = 0; direction < 8; direction++) {
      const near = state[spot + offsets[direction]];
      if (near === UNKNOWN) open |= 1 << direction;
      else if (near === PROVED_BOMB) need--;
    }
    this.open[spot] = open;
    this.need[spot] = need;
    if (open !== 0 || need !== 0) this.noteChange(spot);
  }

  /** Updates the knowledge when the no-guess dealer adds a bomb to a spot, or removes one. */
  changeBomb(spot: number, change: 1 | -1): void {
    const { state, open, need } = this;
    if (state[spot] === UNKNOWN) {
      this.bombsLeft += change;
      for (const clue of this.spotsAround(spot, ALL_DIRECTIONS)) {
        if (open[clue] === 0) continue;
        need[clue] += change;
        this.changed.push(clue);
      }
    } else if (change > 0) {
      state[spot] = PROVED_BOMB;
      open[spot] = 0;
      need[spot] = 0;
      this.provedSafe = this.provedSafe.filter((safe) => safe !== spot);
    } else {
      state[spot] = PROVED_SAFE;
      this.provedSafe.push(spot);
    }
  }

  private noteChange(clue: number): void {
    const need = this.need[clue];
    if (need < 0 || need > BIT_COUNT[this.open[clue]]) this.brokenClue ??= clue;
    this.changed.push(clue);
  }

  /** The neighbours of a spot in the directions of a mask. */
  spotsAround(spot: number, mask: number): number[] {
    const spots: number[] = [];
    for (let direction = 0; direction < 8; direction++) {
      if (mask & (1 << direction)) spots.push(spot + this.offsets[direction]);
    }
    return spots;
  }

  /** The numbers beside a spot that still have unknown neighbours. */
  cluesBeside(spot: number): number[] {
    return this.spotsAround(spot, ALL_DIRECTIONS).filter((near) => this.open[near] !== 0);
  }

  /** How many neighbours of a spot are in a state. */
  countAround(spot: number, wanted: number): number {
    let count = 0;
    for (let direction = 0; direction < 8; direction++) {
      if (this.state[spot + this.offsets[direction]] === wanted) count++;
    }
    return count;
  }

  /** The first unknown spot in reading order. There must be one. */
  firstUnknown(): number {
    this.unknownFrom = this.state.indexOf(UNKNOWN, this.unknownFrom);
    return this.unknownFrom;
  }

  /** Every spot in a state, in reading order. */
  spotsIn(wanted: number): number[] {
    return cellsWith(this.state, wanted);
  }
}
