import { PARTNERS } from '../deduce.ts';
import { BIT_COUNT, type Knowledge, UNKNOWN } from '../knowledge.ts';

/**
 * Returns whether a spot is "dead", so that its number would tell nothing: it has no unknown
 * neighbour, or some number already counts exactly those neighbours. Other spots are "living".
 */
export function isPlainlyDead(knowledge: Knowledge, spot: number): boolean {
  const { open, stride } = knowledge;
  const unknownAround = knowledge.countAround(spot, UNKNOWN);
  if (unknownAround === 0) return true;
  if (unknownAround > 4) return false;
  for (let index = 0; index < PARTNERS.length; index++) {
    const { down, right, sharedBack } = PARTNERS[index];
    const counted = open[spot + down * stride + right];
    if (BIT_COUNT[counted & sharedBack] !== unknownAround) continue;
    const countsSpot =
      Math.abs(down) <= 1 && Math.abs(right) <= 1 && knowledge.state[spot] === UNKNOWN;
    if (BIT_COUNT[counted] === unknownAround + (countsSpot ? 1 : 0)) return true;
  }
  return false;
}
