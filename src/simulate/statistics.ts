const NORMAL_95 = 1.959964;

export type Interval = [low: number, high: number];

/** Wilson's score interval, which stays sound near 0 and 1 and for few games. */
export function interval95(wins: number, games: number): Interval {
  const square = NORMAL_95 * NORMAL_95;
  const middle = (wins + square / 2) / (games + square);
  const margin =
    (NORMAL_95 * Math.sqrt((wins * (games - wins)) / games + square / 4)) / (games + square);
  return [wins === 0 ? 0 : middle - margin, wins === games ? 1 : middle + margin];
}

/**
 * For one player's win rate less another's on the same games, from the games that only one of them
 * won. As Agresti and Min do, it adds half a game of each kind, which keeps it sound for few games.
 */
export function difference95(onlyFirst: number, onlySecond: number, games: number): Interval {
  const total = games + 2;
  const lead = onlyFirst - onlySecond;
  const margin = NORMAL_95 * Math.sqrt(onlyFirst + onlySecond + 1 - (lead * lead) / total);
  return [Math.max((lead - margin) / total, -1), Math.min((lead + margin) / total, 1)];
}
