import { revealOf, type Secret } from '../engine/bombs.ts';
import { cellAt, HIDDEN } from '../engine/grid.ts';
import { replay } from '../engine/history.ts';
import { neighboursWith } from '../engine/moves.ts';
import { blankPosition, protectionOf } from '../engine/position.ts';
import type { Settings } from '../engine/settings.ts';
import type { GameState } from '../engine/state.ts';
import { clearedSince, clearGrid, newHistory } from '../engine/state.ts';
import { type View, viewOfPosition } from '../engine/view.ts';
import { describeProof } from '../render/proofs.ts';
import { Adviser } from '../solver/adviser.ts';
import type {
  DetailedReview,
  Doubt,
  GradedClear,
  ProofStep,
  Review,
} from '../solver/conclusions.ts';
import { Judge } from '../solver/judge.ts';
import { proveCell, proveSafety } from '../solver/proof/marks.ts';

/**
 * Returns the 3BV, the fewest clears that open a board: one for each opening, and one for each safe
 * cell that touches no opening.
 */
function countThreeBV(settings: Settings, secret: Secret): number {
  const position = blankPosition(settings, settings.bombs, 'any');
  const state = { settings, position, history: newHistory(position) };
  const reveal = revealOf(secret);
  const { playerGrid } = position;
  let openings = 0;
  for (let cell = 0; cell < playerGrid.length; cell++) {
    if (playerGrid[cell] !== HIDDEN || reveal(cell) !== 0) continue;
    clearGrid(state, cell, reveal);
    openings++;
  }
  return openings + playerGrid.length - settings.bombs - position.clearedCount;
}

/** Grades a game by replaying it. Returns undefined if its moves do not lead to its grid. */
export function reviewGame(
  game: GameState,
  secret: Secret | undefined,
  firstTurn: number,
  isBrief: boolean,
): DetailedReview | undefined {
  const clears: GradedClear[] = [];
  const doubts: Doubt[] = [];
  let judge: Judge | undefined;
  let seen = 0;
  let missed: { before: View; proof: ProofStep[] } | undefined;
  const replayed = replay(game, secret, (state, move) => {
    const { position, history } = state;
    if (history.moves.length + 1 < firstTurn) return;
    if (move.verb !== 'clear' && move.verb !== 'chord') return;
    judge?.see(clearedSince(state, seen));
    judge ??= new Judge(position, isBrief);
    seen = position.clearedCount;
    const cell = cellAt(position, move);
    const cells = move.verb === 'clear' ? [cell] : neighboursWith(position, cell, HIDDEN);
    const isAtRisk = protectionOf(position) === 'any' && position.playerGrid[cells[0]] === HIDDEN;
    const verdict = isAtRisk ? judge.judge(cells) : undefined;
    const clear = {
      turn: history.moves.length + 1,
      row: move.row,
      col: move.col,
      bombChance: verdict?.riskiest.bombChance ?? 0,
      grade: verdict?.grade ?? 'sure',
      ...(verdict?.isPoor && { poor: true as const }),
    } as const;
    clears.push(clear);
    if (!verdict) return;
    const { grade, riskiest, safest, advised } = verdict;
    const isFatal = game.position.status === 'lost' && clear.turn === game.history.moves.length;
    if (isFatal && grade !== 'guess' && !isBrief) {
      const { premises } = new Adviser(position);
      const steps =
        grade === 'blunder'
          ? proveCell(premises, { cell: cellAt(position, riskiest), isBomb: true })
          : proveSafety(premises, cellAt(position, safest));
      const before = viewOfPosition(position, clear.turn - 1);
      missed = { before, proof: describeProof(position, steps) };
    }
    doubts.push({
      ...clear,
      advised,
      safest: { ...safest, ...missed?.proof.at(-1)?.safe[0] },
      riskiest: move.verb === 'chord' ? riskiest : undefined,
    });
  });
  if (!replayed) return undefined;
  const { settings, position } = game;
  const { lossesUndone } = game.history;
  const review: Review = {
    clears,
    luck: doubts.reduce((luck, { bombChance }) => luck * (1 - bombChance), 1),
    ...(position.status !== 'playing' &&
      secret &&
      firstTurn === 1 && { threeBV: countThreeBV(settings, secret) }),
    ...(lossesUndone > 0 && { lossesUndone }),
    ...(judge?.exact === false && { exact: false }),
    ...(missed && { proof: missed.proof }),
  };
  return { review, doubts, before: missed?.before };
}
