// The cost of a sweep grows steeply with the clues that are half done at a time, so order matters.

/** An order that looks costlier than this is worth a search for a better one. */
const COSTLY_ORDER = 50_000;
/** That search looks at about this many groups. */
const SEARCH_WORK = 20_000;

interface Linked {
  /** The indexes of its clues. */
  readonly clues: number[];
}

interface Order<Group> {
  readonly groups: Group[];
  /** A rough count of the states that a sweep would meet. */
  readonly cost: number;
}

/** From a first clue on, always finishes the started clue with the fewest groups left. */
function orderFrom<Group extends Linked>(
  first: number,
  groups: Group[],
  groupsOf: number[][],
): Order<Group> {
  const left = groupsOf.map((list) => list.length);
  const isPlaced = groups.map(() => false);
  const ordered: Group[] = [];
  const started: number[] = [];
  let cost = 0;
  for (let next = first; next >= 0; ) {
    for (const index of groupsOf[next]) {
      if (isPlaced[index]) continue;
      isPlaced[index] = true;
      ordered.push(groups[index]);
      for (const clue of groups[index].clues) {
        if (left[clue]-- === groupsOf[clue].length) started.push(clue);
      }
    }
    next = -1;
    let kept = 0;
    for (const clue of started) {
      if (left[clue] === 0) continue;
      started[kept++] = clue;
      if (next < 0 || left[clue] < left[next]) next = clue;
    }
    while (started.length > kept) started.pop();
    cost += kept < 30 ? 1 << kept : 2 ** kept;
  }
  return { groups: ordered, cost };
}

/**
 * Returns the order to sweep groups in. It starts at the last clue, which is at a far end, unless
 * that is costly.
 */
export function sweepOrder<Group extends Linked>(groups: Group[], clueCount: number): Group[] {
  if (groups.length <= 3) return groups;
  const groupsOf: number[][] = [];
  for (let clue = 0; clue < clueCount; clue++) groupsOf.push([]);
  for (let index = 0; index < groups.length; index++) {
    for (const clue of groups[index].clues) groupsOf[clue].push(index);
  }
  let best = orderFrom(clueCount - 1, groups, groupsOf);
  if (best.cost < COSTLY_ORDER) return best.groups;
  const stride = Math.ceil((clueCount * groups.length) / SEARCH_WORK);
  for (let first = clueCount - 1 - stride; first >= 0; first -= stride) {
    const order = orderFrom(first, groups, groupsOf);
    if (order.cost < best.cost) best = order;
  }
  return best.groups;
}
