// Layouts are too many for a double, so we keep weights: counts with a common factor taken out.
// A weight is 0 only where there is no layout. One that would underflow is held at a floor, which
// is why a chance of exactly 0 or 1 is a proof.

const WEIGHT_FLOOR = 1e-100;
/** A total this small may be made of floors, so the chances that come from it are estimates. */
export const RELIABLE_TOTAL = 1e-70;

/** Weights by the number of bombs used: `weights[0]` is for `fewest`. */
export interface ByBombs {
  readonly fewest: number;
  readonly weights: number[];
  /** The logarithm of the factor taken out. */
  readonly logScale: number;
}

/**
 * Returns a list of zeros that V8 already stores as doubles, so that a later fraction does not make
 * it convert the list.
 */
export function zeros(length: number): number[] {
  const values = [0.5];
  values[0] = 0;
  while (values.length < length) values.push(0);
  return values;
}

/** Brings a run of weights back into range. Returns the logarithm of the factor taken out. */
export function rescale(weights: number[] | Float64Array, start = 0, end = weights.length): number {
  let largest = 0;
  let hasTiny = false;
  for (let at = start; at < end; at++) {
    const weight = weights[at];
    if (weight > largest) largest = weight;
    if (weight < WEIGHT_FLOOR && weight > 0) hasTiny = true;
  }
  if (largest === 0 || (!hasTiny && largest > 1e-10 && largest < 1e10)) return 0;
  for (let at = start; at < end; at++) {
    if (weights[at] > 0) weights[at] = Math.max(weights[at] / largest, WEIGHT_FLOOR);
  }
  return Math.log(largest);
}

/** Weights from their logarithms. */
export function fromLogs(fewest: number, logs: number[], logScale: number): ByBombs {
  let largest = -Infinity;
  for (const log of logs) if (log > largest) largest = log;
  const weights = zeros(logs.length);
  for (let at = 0; at < logs.length; at++) {
    if (Number.isFinite(logs[at]))
      weights[at] = Math.max(Math.exp(logs[at] - largest), WEIGHT_FLOOR);
  }
  return { fewest, weights, logScale: logScale + largest };
}

/** Returns the share of `bomb` in the total. It is 0 or 1 only if one side has no layout. */
export function chanceOf(bomb: number, safe: number): number {
  if (bomb === 0 || safe === 0) return bomb === 0 ? 0 : 1;
  return Math.min(Math.max(bomb / (bomb + safe), Number.EPSILON), 1 - Number.EPSILON);
}

const LOG_FACTORIALS = [0];
for (let at = 1; at < 64; at++) LOG_FACTORIALS.push(LOG_FACTORIALS[at - 1] + Math.log(at));

/** Uses the table, and beyond it Stirling's series, which is accurate to a double there. */
function logFactorial(count: number): number {
  if (count < LOG_FACTORIALS.length) return LOG_FACTORIALS[count];
  const series = 1 / (12 * count) - 1 / (360 * count * count * count);
  return (count + 0.5) * Math.log(count) - count + Math.log(2 * Math.PI) / 2 + series;
}

/** The logarithm of the ways to lay bombs on free spots. */
export function logChoose(spots: number, bombs: number): number {
  return logFactorial(spots) - logFactorial(bombs) - logFactorial(spots - bombs);
}
