import { countBombs, moveBombsAway, placeBombs } from '../engine/bombs.ts';
import type { Board } from '../engine/grid.ts';
import { placeOf } from '../engine/grid.ts';
import { openingAround } from '../engine/position.ts';
import type { Random } from '../engine/random.ts';
import { LOGIC_LEVELS, type Logic, type Settings } from '../engine/settings.ts';
import { GameError } from '../errors.ts';
import { beat } from '../heartbeat.ts';
import { BIT_COUNT, CLUE, Knowledge, PROVED_BOMB, UNKNOWN } from '../solver/knowledge.ts';
import { Logician } from '../solver/logic.ts';
import type { Budget } from '../solver/odds/sweep.ts';
import { counted, placeName } from '../words.ts';

// Dealing again until a board is solvable fails as bombs get dense, so we repair. A pass solves the
// board from its start. Where logic sticks, it picks a number and makes all of its unknown
// neighbours bombs, or all of them safe, by swapping with cells elsewhere, and solves on. A swap
// can spoil an earlier step, so passes repeat until one needs no repair: that pass is the proof.
//
// For a level of logic, the passes use the rules of that level. If those of the level below solve the
// board too, it is dealt again.
//
// Released seeds must give the same boards for ever: no draw in this file may change.

/** The bound on work, in steps of about one cell solved. */
const MAX_WORK = 12_000_000;
/** A board that still needs repairs after this many passes is dealt again. */
const MAX_PASSES = 60;
/** How many random cells are looked at for a swap before a worse kind of cell will do. */
const TRIES = 24;

/** One run of the solver over a board, which it repairs as it goes. */
class Pass {
  private readonly knowledge: Knowledge;
  private readonly logician: Logician;
  /** Each list holds every spot of its kind, and also stale spots, which `draw` removes. */
  private readonly clues: number[] = [];
  private unknowns: number[] | undefined;

  constructor(
    private readonly board: Board,
    bombs: number,
    /** The start cell first, then the other cells that must stay free of bombs. */
    private readonly opening: number[],
    private readonly random: Random,
    private readonly work: Budget,
    level: Logic,
  ) {
    this.knowledge = new Knowledge(board, bombs);
    this.logician = new Logician(this.knowledge, level, work);
  }

  /** Solves as far as the rules go, and returns whether that is the whole board. It changes no bomb. */
  solves(): boolean {
    const { knowledge, work } = this;
    work.left -= 100;
    knowledge.settle(knowledge.spotOf(this.opening[0]), false);
    this.solve();
    return knowledge.unknownCount === 0;
  }

  /** Returns whether the board was solved without a repair. */
  run(): boolean {
    const { knowledge, work } = this;
    if (this.solves()) return true;
    for (let patience = knowledge.unknownCount + TRIES; knowledge.unknownCount > 0; patience--) {
      if (patience === 0 || work.left < 0) break;
      beat();
      this.repair();
      this.solve();
    }
    return false;
  }

  private solve(): void {
    const { knowledge, board } = this;
    do {
      for (const spot of knowledge.provedSafe.splice(0)) {
        knowledge.reveal(spot, countBombs(board, knowledge.cellOf(spot)));
        if (knowledge.open[spot] !== 0) this.clues.push(spot);
      }
      const { unknownCount } = knowledge;
      this.logician.deduce();
      this.work.left -= 1 + unknownCount - knowledge.unknownCount;
    } while (knowledge.provedSafe.length > 0);
  }

  /** Returns a random spot that passes `isCurrent`, and removes the stale ones that it meets. */
  private draw(spots: number[], isCurrent: (spot: number) => boolean): number | undefined {
    while (spots.length > 0) {
      const at = this.random(spots.length);
      if (isCurrent(spots[at])) return spots[at];
      spots[at] = spots[spots.length - 1];
      spots.pop();
    }
    return undefined;
  }

  private drawUnknown(): number {
    const { knowledge } = this;
    this.unknowns ??= knowledge.spotsIn(UNKNOWN);
    return this.draw(this.unknowns, (spot) => knowledge.state[spot] === UNKNOWN) as number;
  }

  private isBomb(spot: number): boolean {
    return this.board.answerGrid[this.knowledge.cellOf(spot)] === 1;
  }

  private repair(): void {
    const { knowledge } = this;
    const { open, need } = knowledge;
    const clue = this.draw(this.clues, (spot) => open[spot] !== 0);
    if (clue === undefined) {
      this.breachWall();
      return;
    }
    // These chances move as many bombs in as out, so the board stays evenly dense.
    const fill = this.random(BIT_COUNT[open[clue]]) < need[clue];
    const spots = knowledge.spotsAround(clue, open[clue]);
    for (const spot of spots) if (this.isBomb(spot) !== fill) this.swap(spot, spots);
  }

  /** What is left lies behind bombs, where no number reaches it. Moves one of those bombs. */
  private breachWall(): void {
    const { knowledge } = this;
    const { state, offsets } = knowledge;
    for (let tries = 0; tries < TRIES; tries++) {
      const wall = this.drawUnknown() + offsets[this.random(8)];
      if (state[wall] === PROVED_BOMB && knowledge.countAround(wall, CLUE) > 0) {
        this.swap(wall, []);
        return;
      }
    }
    this.work.left -= TRIES;
  }

  /** Swaps a bomb with a safe spot or the reverse, preferring one that touches no number yet. */
  private swap(spot: number, spared: number[]): void {
    const { knowledge } = this;
    const cellCount = this.board.answerGrid.length;
    for (let tries = 0; tries < 4 * TRIES; tries++) {
      this.work.left -= 1;
      const other =
        tries < 2 * TRIES ? this.drawUnknown() : knowledge.spotOf(this.random(cellCount));
      if (this.isBomb(other) === this.isBomb(spot)) continue;
      if (tries < TRIES && knowledge.countAround(other, CLUE) > 0) continue;
      if (spared.includes(other) || this.opening.includes(knowledge.cellOf(other))) continue;
      this.flip(spot);
      this.flip(other);
      return;
    }
  }

  /** Adds or removes a bomb, and keeps the knowledge true. */
  private flip(spot: number): void {
    const change = this.isBomb(spot) ? -1 : 1;
    this.board.answerGrid[this.knowledge.cellOf(spot)] += change;
    this.knowledge.changeBomb(spot, change);
  }
}

/** Returns an `answerGrid` that logic alone solves from `start`. Throws after `MAX_WORK` steps. */
export function placeSolvableBombs(settings: Settings, start: number, random: Random): Uint8Array {
  const { rows, cols, bombs, logic } = settings;
  const opening = openingAround(settings, bombs, start);
  const work = { left: MAX_WORK };
  const easier: Logic | undefined = logic && LOGIC_LEVELS[LOGIC_LEVELS.indexOf(logic) - 1];
  while (work.left >= 0) {
    const answerGrid = placeBombs(settings, bombs, random);
    moveBombsAway(answerGrid, opening, random);
    const passAt = (level: Logic) =>
      new Pass({ rows, cols, answerGrid }, bombs, opening, random, work, level);
    let isSolved = false;
    for (let pass = 0; !isSolved && pass < MAX_PASSES && work.left >= 0; pass++) {
      work.left -= answerGrid.length >> 3;
      isSolved = passAt(logic ?? 'medium').run();
    }
    if (isSolved && !(easier && passAt(easier).solves())) return answerGrid;
    beat();
  }
  const board = `${rows}x${cols} board with ${counted(bombs, 'bomb')}`;
  const demand = logic ? `needs exactly ${logic} logic` : 'logic alone solves';
  throw new GameError(
    'no-guess-failed',
    `Found no ${board} that ${demand} from ${placeName(placeOf(settings, start))}.`,
    { needsMoreLogic: easier !== undefined },
  );
}
