import { placeOf } from '../../engine/grid.ts';
import type { Position } from '../../engine/position.ts';
import { ALL_DIRECTIONS, CLUE, Knowledge, PROVED_BOMB, UNKNOWN } from '../knowledge.ts';
import { unproved } from './estimate.ts';
import { Surveyor } from './survey.ts';

/** How far from a cell the clues are that count. */
const REACH = 4;
const SIDE = 2 * REACH + 3;
const WORK = 100_000;

let scratch: { blank: Knowledge; window: Knowledge; surveyor: Surveyor } | undefined;

/** Every call overwrites the window, so all reviews share one, which is slow to allocate. */
function sharedScratch(): NonNullable<typeof scratch> {
  const newWindow = () => new Knowledge({ rows: SIDE, cols: SIDE }, 0);
  scratch ??= { blank: newWindow(), window: newWindow(), surveyor: new Surveyor(newWindow()) };
  return scratch;
}

/** Judges cells by the clues near them alone, at a cost that does not grow with the board. */
export class Nearby {
  private readonly scratch = sharedScratch();

  constructor(private readonly knowledge: Knowledge) {}

  /**
   * Copies what is known around a cell into the middle of the window. Cells off the board are safe.
   */
  private look(position: Position, cell: number): void {
    const { knowledge } = this;
    const { blank, window } = this.scratch;
    const middle = placeOf(position, cell);
    const clues: [spot: number, shown: number][] = [];
    window.copyFrom(blank);
    for (let at = 0; at < SIDE * SIDE; at++) {
      const down = Math.floor(at / SIDE) - REACH - 1;
      const right = (at % SIDE) - REACH - 1;
      const row = middle.row + down;
      const col = middle.col + right;
      const near = row * position.cols + col;
      const isInside = row >= 0 && row < position.rows && col >= 0 && col < position.cols;
      const state = isInside ? knowledge.state[knowledge.spotOf(near)] : undefined;
      if (state === UNKNOWN) continue;
      window.settle(window.spotOf(at), state === PROVED_BOMB);
      const isInReach = Math.max(Math.abs(down), Math.abs(right)) <= REACH;
      if (state === CLUE && isInReach) clues.push([window.spotOf(at), position.playerGrid[near]]);
    }
    for (const [spot, shown] of clues) window.reveal(spot, shown);
  }

  /** The bomb chance of an unknown cell. 0 and 1 are proofs, and all else is an estimate. */
  chanceAt(position: Position, cell: number): number {
    const { knowledge } = this;
    const { window, surveyor } = this.scratch;
    const density = unproved(knowledge.bombsLeft / knowledge.unknownCount);
    if (knowledge.countAround(knowledge.spotOf(cell), CLUE) === 0)
      return knowledge.bombsLeft / knowledge.unknownCount;
    this.look(position, cell);
    const spot = window.spotOf((SIDE * SIDE) >> 1);
    const clue = window
      .spotsAround(spot, ALL_DIRECTIONS)
      .find((near) => window.open[near] !== 0) as number;
    surveyor.tiltTo(density / (1 - density));
    surveyor.finder.startRound();
    const region = surveyor.finder.regionOf(window, clue);
    const chances = surveyor.localChances(window, region, { left: WORK });
    return chances[region.groups.findIndex(({ spots }) => spots.includes(spot))] ?? density;
  }
}
