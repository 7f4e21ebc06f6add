import { cellAt, centreOf, isCleared, MARKED, placeOf } from '../engine/grid.ts';
import { type Position, protectionOf } from '../engine/position.ts';
import type { Logic } from '../engine/settings.ts';
import { Adviser, suggestMove } from './adviser.ts';
import type { Need, Reason, Suggestion } from './conclusions.ts';
import { deduce } from './deduce.ts';
import { Knowledge, PROVED_BOMB, UNKNOWN } from './knowledge.ts';
import { Logician } from './logic.ts';
import { Surveyor, settleProved } from './odds/survey.ts';
import { proveCell } from './proof/marks.ts';

/** Knowledge that lists its spots in the order in which they were settled. */
class LoggedKnowledge extends Knowledge {
  readonly settled: number[] = [];

  override settle(spot: number, isBomb: boolean): void {
    super.settle(spot, isBomb);
    this.settled.push(spot);
  }
}

/**
 * Names each move that the rules of a level prove, for `auto --logic`. These are the rules that deal
 * a board of that level, with two additions:
 *
 * - A mark that the numbers prove right counts as a bomb, however hard its proof. It may be the step
 *   that the player has just worked out.
 * - `hard` goes on with any proof. The dealer gives up on a long supposition, so where it stops depends
 *   on the order of its work.
 *
 * More knowledge never takes a proof away, so the order of the moves does not change where they end.
 */
export class LevelAdviser {
  private readonly knowledge: LoggedKnowledge;
  private readonly logician: Logician;
  private readonly surveyor: Surveyor;
  /** How many of the settled spots need no further move. */
  private done = 0;
  /** Proved bombs that had to wait because no mark was left. */
  private readonly unmarkedBombs: number[] = [];
  /** What the next move needs. It is known once `advise` has found no move. */
  need: Need = 'guess';

  /** `position` changes in place. The caller must pass each newly cleared cell to `see`. */
  constructor(
    private readonly position: Position,
    private readonly level: Logic,
  ) {
    const known = Knowledge.of(position);
    this.knowledge = new LoggedKnowledge(position, 0).copyFrom(known);
    this.knowledge.changed = known.changed;
    this.logician = new Logician(this.knowledge, level, { left: Infinity });
    this.surveyor = new Surveyor(known);
    // The solver's own opening may change from release to release, and the centre does not.
    if (protectionOf(position) !== 'any')
      this.knowledge.settle(known.spotOf(cellAt(position, centreOf(position))), false);
  }

  /** Returns the next move, or undefined if the level proves none. The game must be in progress. */
  advise(): Suggestion | undefined {
    const { position, knowledge } = this;
    do {
      const move = this.settledMove();
      if (move) return move;
      if (knowledge.unknownCount === 0)
        return { action: 'finish', ...placeOf(position, position.cursor), bombChance: 0 };
    } while (this.deduceMore());
    return undefined;
  }

  /** Returns the reason for the latest advice. A protected first clear has none. */
  reasonFor(move: Suggestion): Reason | undefined {
    const { position } = this;
    if (move.action === 'finish') return { kind: 'done' };
    if (protectionOf(position) !== 'any') return undefined;
    const goal = { cell: cellAt(position, move), isBomb: move.action === 'mark' };
    return { kind: 'proof', steps: proveCell(new Adviser(position).premises, goal) };
  }

  /** Takes note of cells that were just cleared. */
  see(cells: Iterable<number>): void {
    const { knowledge, position } = this;
    for (const cell of cells) knowledge.reveal(knowledge.spotOf(cell), position.playerGrid[cell]);
  }

  /** Returns the first move that the board still lacks for a settled spot. */
  private settledMove(): Suggestion | undefined {
    const { position, knowledge, unmarkedBombs } = this;
    const canMark = position.markedCount < position.bombs;
    if (canMark && unmarkedBombs.length > 0)
      return suggestMove(position, unmarkedBombs.pop() as number, 1);
    for (; this.done < knowledge.settled.length; this.done++) {
      const spot = knowledge.settled[this.done];
      const cell = knowledge.cellOf(spot);
      const shown = position.playerGrid[cell];
      if (isCleared(shown)) continue;
      if (knowledge.state[spot] !== PROVED_BOMB) return suggestMove(position, cell, 0);
      if (shown === MARKED) continue;
      if (canMark) return suggestMove(position, cell, 1);
      unmarkedBombs.push(cell);
    }
    return undefined;
  }

  /** Settles more spots, and returns whether there were any. */
  private deduceMore(): boolean {
    const { knowledge } = this;
    const { unknownCount } = knowledge;
    knowledge.provedSafe = [];
    this.logician.deduce();
    if (knowledge.unknownCount === unknownCount) this.lookBeyondLevel();
    return knowledge.unknownCount < unknownCount;
  }

  /** Finds all that any proof settles, and takes over what the level may use of that. */
  private lookBeyondLevel(): void {
    const { knowledge, position, level } = this;
    const proved = new Knowledge(position, 0).copyFrom(knowledge);
    const unknown = knowledge.spotsIn(UNKNOWN);
    proved.changed = unknown.flatMap((spot) => knowledge.cluesBeside(spot));
    deduce(proved);
    const hasPair = proved.unknownCount < knowledge.unknownCount;
    if (proved.unknownCount > 0) settleProved(proved, this.surveyor.survey(proved));
    const forced = unknown.filter((spot) => proved.state[spot] !== UNKNOWN);
    if (this.unmarkedBombs.length > 0) this.need = 'mark';
    else if (hasPair) this.need = 'pair';
    else this.need = forced.length > 0 ? 'argument' : 'guess';
    for (const spot of forced) {
      const isBomb = proved.state[spot] === PROVED_BOMB;
      const isRightMark = isBomb && position.playerGrid[knowledge.cellOf(spot)] === MARKED;
      if (isRightMark || level === 'hard') knowledge.settle(spot, isBomb);
    }
  }
}
