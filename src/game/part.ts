import type { Place, Side, Window } from '../engine/grid.ts';
import { cellAt, HIDDEN, isCleared, isOnBoard, MARKED, placeOf } from '../engine/grid.ts';
import { type Position, positionOf } from '../engine/position.ts';
import { GameError } from '../errors.ts';
import { seenFrom } from '../render/cell-names.ts';
import { describeProof } from '../render/proofs.ts';
import type { Odds } from '../render/report.ts';
import { describeFlaw, describeOutlook, EDGES_WOULD_PROVE } from '../render/solver-messages.ts';
import { suggestMove } from '../solver/adviser.ts';
import { isGuess, ROUNDING, type Step, type Suggestion } from '../solver/conclusions.ts';
import { weighWithoutCount } from '../solver/flaws.ts';
import { type Premises, proveCell, proveSafety } from '../solver/proof/marks.ts';
import {
  type Answer,
  answerFor,
  askedCell,
  makeAnswer,
  oddsFor,
  provedAnswer,
  unprovedAnswer,
} from './hints.ts';

/** Returns a position with one more line of hidden cells on each open side, and where it lies there. */
function padded({ rows, cols, playerGrid }: Position, openSides: readonly Side[]) {
  const lines = (...sides: Side[]) => sides.filter((side) => openSides.includes(side)).length;
  const window = { row: lines('top'), col: lines('left'), rows, cols };
  const size = { rows: rows + lines('top', 'bottom'), cols: cols + lines('left', 'right') };
  const grid = new Uint8Array(size.rows * size.cols).fill(HIDDEN);
  for (let row = 0; row < rows; row++) {
    const start = cellAt(size, { row: window.row + row, col: window.col });
    grid.set(playerGrid.subarray(row * cols, (row + 1) * cols), start);
  }
  return { wider: positionOf(size, grid, 0, 'any'), window };
}

/** A position with no bomb count. What it proves holds for every board that it could be a part of. */
export class Part {
  private readonly wider: Position;
  private readonly window: Window;
  /** For the cells of `wider`. */
  readonly weighed: ReturnType<typeof weighWithoutCount>;

  /** Throws if no board could hold the position, whose `bombs` is not read. */
  constructor(
    private readonly position: Position,
    readonly openSides: readonly Side[],
  ) {
    ({ wider: this.wider, window: this.window } = padded(position, openSides));
    this.weighed = weighWithoutCount(this.wider);
    const { flaw } = this.weighed;
    if (!flaw) return;
    const clue = seenFrom(this.window, flaw.clue);
    throw new GameError('bad-position', describeFlaw({ ...flaw, clue }, position));
  }

  private widerCell(cell: number): number {
    const { position, wider, window } = this;
    const row = Math.floor(cell / position.cols);
    return (row + window.row) * wider.cols + (cell % position.cols) + window.col;
  }

  private readonly chanceAt = (cell: number) => this.weighed.chanceAt(this.widerCell(cell));

  /** Returns the first of the safest cells that are not cleared, and the first unmarked bomb. */
  private bestCells(): { safest?: Suggestion; bomb?: number } {
    const { playerGrid } = this.position;
    let safest: Suggestion | undefined;
    let bomb: number | undefined;
    for (let cell = 0; cell < playerGrid.length && safest?.bombChance !== 0; cell++) {
      if (isCleared(playerGrid[cell])) continue;
      const chance = this.chanceAt(cell);
      if (chance === 1 && playerGrid[cell] !== MARKED) bomb ??= cell;
      if (chance === 0 || chance < (safest?.bombChance ?? 1) - ROUNDING)
        safest = suggestMove(this.position, cell, chance);
    }
    return { safest, bomb };
  }

  private readonly isInPart = (cell: number) =>
    isOnBoard(this.window, seenFrom(this.window, placeOf(this.wider, cell)));

  /** Returns a cell of the part that is proved safe, as a cell of `wider`. */
  private safeCell(): number | undefined {
    const plain = this.weighed.plainlySafe.find(this.isInPart);
    const safest = plain === undefined ? this.bestCells().safest : undefined;
    return safest?.bombChance === 0 ? this.widerCell(cellAt(this.position, safest)) : plain;
  }

  private get premises(): Premises {
    const isRight = (mark: number) => this.weighed.chanceAt(mark) === 1;
    return { position: this.wider, isRight, isInPart: this.isInPart };
  }

  private answerBy(steps: Step[]): Answer {
    return provedAnswer(this.position, describeProof(this.wider, steps, this.window));
  }

  odds(): Odds {
    this.weighed.estimate();
    return oddsFor(this.position, { chanceAt: this.chanceAt, exact: false });
  }

  explain(place: Place): Answer {
    const cell = askedCell(this.position, place);
    if (this.chanceAt(cell) % 1 !== 0) this.weighed.estimate();
    const move = suggestMove(this.position, cell, this.chanceAt(cell));
    if (isGuess(move)) return unprovedAnswer(move, false, this.bestCells().safest as Suggestion);
    const goal = { cell: this.widerCell(cell), isBomb: move.action === 'mark' };
    return this.answerBy(proveCell(this.premises, goal));
  }

  /** Names a cell that is proved safe, or else a proved bomb, or else the safest guess. */
  hint(): Answer {
    const goal = this.safeCell();
    if (goal !== undefined) return this.answerBy(proveSafety(this.premises, goal));
    this.weighed.estimate();
    const { safest, bomb } = this.bestCells();
    if (bomb !== undefined) {
      const { hint, headline } = this.explain(placeOf(this.position, bomb));
      const outlook = safest ? `${describeOutlook(safest)} ` : '';
      return makeAnswer(hint, outlook + headline, hint.proof);
    }
    if (safest)
      return answerFor(this.position, safest, { kind: 'guess', method: 'safest', exact: false });
    const finish = { action: 'finish', row: 0, col: 0, bombChance: 0 } as const;
    if (this.openSides.length === 0) return answerFor(this.position, finish, { kind: 'done' });
    const message = 'No cell of this grid is left to clear or to mark. Give more of the board.';
    throw new GameError('bad-position', message);
  }

  /** Returns a sentence if nothing is proved, but a cell would be if the sides were edges. */
  adviceOnEdges(): string[] {
    if (this.openSides.length === 0 || this.safeCell() !== undefined) return [];
    if (this.bestCells().bomb !== undefined) return [];
    const closed = weighWithoutCount(this.position);
    if (closed.flaw) return [];
    const isProved = (value: number, cell: number) =>
      closed.chanceAt(cell) === 0
        ? !isCleared(value)
        : closed.chanceAt(cell) === 1 && value !== MARKED;
    return this.position.playerGrid.some(isProved) ? [EDGES_WOULD_PROVE] : [];
  }
}
