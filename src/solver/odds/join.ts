import type { Budget, Failure } from './sweep.ts';
import {
  type ByBombs,
  chanceOf,
  fromLogs,
  logChoose,
  RELIABLE_TOTAL,
  rescale,
  zeros,
} from './weights.ts';

/** The unknown spots that touch no number, and the bombs that they share with the regions. */
export interface Interior {
  readonly spots: number;
  readonly bombsLeft: number;
  /** The logarithm of the tilt in the regions' weights. */
  readonly logTilt: number;
}

export interface Joined {
  /** The logarithm of the number of layouts of the whole board. */
  readonly logLayouts: number;
  readonly interiorChance: number;
  readonly exact: boolean;
  /** Computes, for each region and each of its bomb totals, the weight of the rest of the board. */
  outsides(): number[][];
}

interface JoinNode extends ByBombs {
  readonly halves?: readonly [JoinNode, JoinNode];
}

const NOTHING: JoinNode = { fewest: 0, weights: [1], logScale: 0 };
/** If the regions' total varies by less than this, no weight that matters can underflow. */
const SPAN_THAT_NEEDS_TILT = 40;

/** Multiplies parts pairwise, which keeps time and memory small for thousands of regions. */
function multiply(parts: readonly ByBombs[], start: number, end: number): JoinNode {
  if (end - start <= 1) return parts[start] ?? NOTHING;
  const middle = (start + end) >> 1;
  const left = multiply(parts, start, middle);
  const right = multiply(parts, middle, end);
  const weights = zeros(left.weights.length + right.weights.length - 1);
  for (let leftAt = 0; leftAt < left.weights.length; leftAt++) {
    for (let rightAt = 0; rightAt < right.weights.length; rightAt++) {
      weights[leftAt + rightAt] += left.weights[leftAt] * right.weights[rightAt];
    }
  }
  const logScale = left.logScale + right.logScale + rescale(weights);
  return { fewest: left.fewest + right.fewest, weights, logScale, halves: [left, right] };
}

/** Hands the weight of all that is outside a tree down to its leaves, in their order. */
function distribute({ halves }: JoinNode, outside: number[], outsides: number[][]): void {
  if (!halves) {
    outsides.push(outside);
    return;
  }
  for (let side = 0; side < 2; side++) {
    const sibling = halves[1 - side].weights;
    const weights = zeros(halves[side].weights.length);
    for (let at = 0; at < weights.length; at++) {
      let sum = 0;
      for (let siblingAt = 0; siblingAt < sibling.length; siblingAt++) {
        sum += sibling[siblingAt] * outside[at + siblingAt];
      }
      weights[at] = sum;
    }
    rescale(weights);
    distribute(halves[side], weights, outsides);
  }
}

function tilted({ fewest, weights, logScale }: ByBombs, logTilt: number): ByBombs {
  const logs = weights.map((weight, at) => Math.log(weight) + at * logTilt);
  return fromLogs(fewest, logs, logScale + fewest * logTilt);
}

function meanBombs({ fewest, weights }: ByBombs): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return fewest + weights.reduce((sum, weight, at) => sum + weight * at, 0) / total;
}

/** Finds by bisection the extra tilt under which the expected bombs equal the actual count. */
function balancingTilt(parts: readonly ByBombs[], { spots, bombsLeft, logTilt }: Interior): number {
  const varying = parts.filter(({ weights }) => weights.length > 1);
  const fixed = parts.reduce((sum, part) => sum + (part.weights.length > 1 ? 0 : part.fewest), 0);
  let extra = 0;
  for (let step = 10; step > 0.002; step /= 2) {
    let expected = fixed + spots / (1 + Math.exp(-logTilt - extra));
    for (const part of varying) expected += meanBombs(tilted(part, extra));
    extra += expected < bombsLeft ? step : -step;
  }
  return extra;
}

/** Returns the interior's weight for each total of the regions, or undefined if no total fits. */
function interiorWeights(
  regions: ByBombs,
  { spots, bombsLeft, logTilt }: Interior,
): ByBombs | undefined {
  const most = Math.min(bombsLeft - regions.fewest, spots);
  const fewest = Math.max(bombsLeft - regions.fewest - regions.weights.length + 1, 0);
  if (fewest > most) return undefined;
  const logs = regions.weights.map(() => -Infinity);
  for (let bombs = fewest, log = 0; bombs <= most; bombs++) {
    logs[bombsLeft - regions.fewest - bombs] = log;
    log += Math.log((spots - bombs) / (bombs + 1)) + logTilt;
  }
  return fromLogs(regions.fewest, logs, logChoose(spots, fewest) + fewest * logTilt);
}

/** Ties regions and the interior together by the bomb count. */
export function joinRegions(
  parts: readonly ByBombs[],
  interior: Interior,
  budget: Budget,
): Joined | Failure {
  let span = 0;
  for (const { weights } of parts) span += weights.length - 1;
  // A step of these loops costs a fraction of a step in a sweep.
  budget.left -= (span * span) / 32;
  if (budget.left < 0) return 'too hard';
  const extra = span > SPAN_THAT_NEEDS_TILT ? balancingTilt(parts, interior) : 0;
  const { spots, bombsLeft } = interior;
  const logTilt = interior.logTilt + extra;
  const tree = multiply(extra ? parts.map((part) => tilted(part, extra)) : parts, 0, parts.length);
  const rest = interiorWeights(tree, { spots, bombsLeft, logTilt });
  if (!rest) return 'impossible';
  let total = 0;
  let bomb = 0;
  let safe = 0;
  for (let at = 0; at < tree.weights.length; at++) {
    const weight = tree.weights[at] * rest.weights[at];
    const interiorBombs = bombsLeft - tree.fewest - at;
    total += weight;
    bomb += weight * interiorBombs;
    safe += weight * (spots - interiorBombs);
  }
  if (total === 0) return 'impossible';
  return {
    logLayouts: Math.log(total) + tree.logScale + rest.logScale - bombsLeft * logTilt,
    interiorChance: chanceOf(bomb, safe),
    exact: total >= RELIABLE_TOTAL,
    outsides() {
      const outsides: number[][] = [];
      if (parts.length > 0) distribute(tree, rest.weights, outsides);
      if (!extra) return outsides;
      return outsides.map((weights) => tilted({ fewest: 0, weights, logScale: 0 }, extra).weights);
    },
  };
}
