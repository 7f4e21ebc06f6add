const NORMAL_95 = 1.959964;

export type Interval = [low: number, high: number];

/** Returns Wilson's score interval, which stays valid near 0 and 1 and for few games. */
export function interval95(wins: number, games: number): Interval {
  const square = NORMAL_95 * NORMAL_95;
  const middle = (wins + square / 2) / (games + square);
  const margin =
    (NORMAL_95 * Math.sqrt((wins * (games - wins)) / games + square / 4)) / (games + square);
  return [wins === 0 ? 0 : middle - margin, wins === games ? 1 : middle + margin];
}

/**
 * Returns the interval of one player's win rate minus another's on the same games, given how many
 * games only one of them won. It adds half a game of each kind (Agresti and Min), which keeps it
 * valid for few games.
 */
export function difference95(onlyFirst: number, onlySecond: number, games: number): Interval {
  const total = games + 2;
  const lead = onlyFirst - onlySecond;
  const margin = NORMAL_95 * Math.sqrt(onlyFirst + onlySecond + 1 - (lead * lead) / total);
  return [Math.max((lead - margin) / total, -1), Math.min((lead + margin) / total, 1)];
}

/** Returns the 97.5th percentile of Student's t, by its series in 1/n. That is too low below 3. */
function student95(freedom: number): number {
  if (freedom < 3) return freedom === 1 ? 12.706 : 4.303;
  return NORMAL_95 + 2.3723 / freedom + 2.8225 / freedom ** 2 + 2.5558 / freedom ** 3;
}

/** Shares are summed as whole multiples of one over this, so that their order does not matter. */
const FIXED_ONE = 2 ** 52;

/** The mean of shares from 0 to 1, such as how much of each board a bot cleared. */
export class MeanShare {
  private count = 0;
  private sum = 0n;
  private squares = 0n;

  add(share: number): void {
    this.count++;
    this.sum += BigInt(Math.round(share * FIXED_ONE));
    this.squares += BigInt(Math.round(share * share * FIXED_ONE));
  }

  get mean(): number {
    return Number(this.sum) / FIXED_ONE / this.count;
  }

  /**
   * Student's interval, with a share of 0 and one of 1 added. A few games may well all be alike, and
   * without those two they would claim a certainty.
   */
  get interval95(): Interval {
    if (this.count < 2) return [0, 1];
    const count = this.count + 2;
    const [middle, meanSquare] = [this.sum, this.squares].map(
      (sum) => (Number(sum) / FIXED_ONE + 1) / count,
    );
    const margin = student95(this.count - 1) * Math.sqrt((meanSquare - middle ** 2) / count);
    return [Math.max(middle - margin, 0), Math.min(middle + margin, 1)];
  }
}

/**
 * A share of trials that come in independent groups, as the good clears among a bot's clears come in
 * games. Its sums are whole numbers, so the order of the groups does not matter.
 */
export class GroupedShare {
  trials = 0;
  private successes = 0;
  private groups = 0;
  private trialSquares = 0;
  private successSquares = 0;
  private products = 0;

  add(successes: number, trials: number): void {
    this.groups++;
    this.trials += trials;
    this.successes += successes;
    this.trialSquares += trials * trials;
    this.successSquares += successes * successes;
    this.products += successes * trials;
  }

  /** Null with no trial. */
  get share(): number | null {
    return this.trials > 0 ? this.successes / this.trials : null;
  }

  /**
   * Wilson's interval, for as many independent trials as would vary as much as these groups do (Korn
   * and Graubard). Null with no trial.
   */
  get interval95(): Interval | null {
    const { share, groups } = this;
    if (share === null) return null;
    if (groups === 1) return [0, 1];
    const effective = Math.min(this.trialsByScatter(share), this.mostTrials());
    const size = effective * (NORMAL_95 / student95(groups - 1)) ** 2;
    return interval95(share * size, size);
  }

  /** Returns how many independent trials would vary as much. With no scatter, there is no limit. */
  private trialsByScatter(share: number): number {
    const { groups, trials } = this;
    // The sum of the squares by which each group's successes differ from its share of them.
    const scatter =
      this.successSquares - 2 * share * this.products + share ** 2 * this.trialSquares;
    const variance = (scatter * groups) / (groups - 1) / trials ** 2;
    return scatter > 1e-6 ? (share * (1 - share)) / variance : Infinity;
  }

  /**
   * Returns the most that the trials count for. A few groups can look alike by chance, so the trials
   * of a group are taken to have a correlation of at least one over the number of groups.
   */
  private mostTrials(): number {
    const { groups, trials } = this;
    const groupMates = Math.max(trials / groups - 1, 0);
    return trials / (1 + groupMates / groups);
  }
}
