import type { Bound, Rule } from '../conclusions.ts';
import type { Budget } from '../odds/sweep.ts';

// Finds the argument by which some rules decide a cell. Each rule bounds the bombs on the cells that
// it shares with the next: a lower bound on some of its cells is an upper bound on the others. So
// the reader follows one sum at a time. One number, a pair and the plain count are the smallest cases.

const MAX_DEPTH = 6;
const WORK = 400_000;
/** With more rules than this, the only argument that is tried is a plain sum. */
const MAX_RULES = 60;

/** Returns the tightest bound that `rule` puts on `cells`, helped by other rules to a depth. */
function tightestBound(
  { rule, cells, isLower }: Pick<Bound, 'rule' | 'cells' | 'isLower'>,
  rules: readonly Rule[],
  depth: number,
  budget: Budget,
): Bound {
  const helpers = depth > 0 ? rules.filter((other) => other !== rule) : [];
  /** Finds the best way for the helpers from `first` on to bound the rule's `others`. */
  const cover = (others: readonly number[], first: number): Bound => {
    const bombs = rule.needs - (isLower ? others.length + rule.farCells : 0);
    let best: Bound = { rule, cells, isLower, bombs, supports: [], others };
    for (let at = first; at < helpers.length && budget.left > 0; at++) {
      budget.left -= others.length;
      const shared = others.filter((cell) => helpers[at].cells.includes(cell));
      if (shared.length === 0) continue;
      const question = { rule: helpers[at], cells: shared, isLower: !isLower };
      const support = tightestBound(question, helpers, depth - 1, budget);
      const saysNothing = isLower ? support.bombs >= shared.length : support.bombs <= 0;
      if (saysNothing) continue;
      const rest = cover(without(others, shared), at + 1);
      const bombs = rest.bombs - support.bombs;
      const isTighter = isLower ? bombs > best.bombs : bombs < best.bombs;
      if (isTighter) best = { ...rest, bombs, supports: [support, ...rest.supports] };
      // Doing without this helper can only pay if a later one wants its cells.
      if (!helpers.slice(at + 1).some(({ cells }) => shared.some((cell) => cells.includes(cell))))
        break;
    }
    return best;
  };
  return cover(without(rule.cells, cells), 0);
}

/** Returns what a rule says once a cell is taken to be a bomb, or safe. */
export function supposing(rule: Rule, cell: number, isBomb: boolean): Rule {
  if (!rule.cells.includes(cell)) return rule;
  const cells = without(rule.cells, [cell]);
  return isBomb
    ? { ...rule, cells, needs: rule.needs - 1, bombs: [...rule.bombs, cell] }
    : { ...rule, cells, safe: [...rule.safe, cell] };
}

function without(cells: readonly number[], some: readonly number[]): number[] {
  return cells.filter((cell) => !some.includes(cell));
}

/**
 * Returns the first bound on `cells` that is at least, or at most, `bombs`. Shallow ones come first.
 * `orders` holds the same rules in several orders.
 */
function findBound(
  orders: readonly (readonly Rule[])[],
  cells: readonly number[],
  isLower: boolean,
  bombs: number,
): Bound | undefined {
  const [rules] = orders;
  const budget = { left: WORK };
  const roots = rules.filter((rule) => cells.every((cell) => rule.cells.includes(cell)));
  for (let depth = 0; depth < Math.min(rules.length, MAX_DEPTH); depth++) {
    for (const order of orders) {
      for (const rule of roots) {
        const bound = tightestBound({ rule, cells, isLower }, order, depth, budget);
        if (isLower ? bound.bombs >= bombs : bound.bombs <= bombs) return bound;
      }
    }
  }
  return undefined;
}

/** Returns the argument that numbers with no cell in common need all the bombs, if they do. */
function plainSum(rules: readonly Rule[], cells: readonly number[]): Bound | undefined {
  const count = rules.find(({ clue }) => !clue);
  const numbers = rules.filter((rule) => rule !== count);
  const used = [...cells];
  for (const rule of numbers) used.push(...rule.cells);
  const all = new Int32Array(used).sort();
  const overlaps = all.some((cell, at) => cell === all[at + 1]);
  if (overlaps || count?.needs !== numbers.reduce((sum, { needs }) => sum + needs, 0))
    return undefined;
  const supports = numbers.map((rule) => ({
    rule,
    cells: rule.cells,
    isLower: true,
    bombs: rule.needs,
    supports: [],
    others: [],
  }));
  return { rule: count, cells, isLower: false, bombs: 0, supports, others: [] };
}

/**
 * Returns whether an argument subtracts from the bomb count a group that holds the very cell which it
 * proves. That is sound, but reads as if the cell were counted twice, so a supposition is clearer.
 */
function countsThrough({ rule, supports }: Bound, cell: number): boolean {
  return supports.some(
    (support) => (!rule.clue && support.cells.includes(cell)) || countsThrough(support, cell),
  );
}

/**
 * Returns an argument that cells are bombs, or are safe. One that bounds no cell supposes the
 * opposite of the first cell, and ends in a rule that can't be met.
 */
export function argumentFor(
  rules: readonly Rule[],
  cells: readonly number[],
  isBomb: boolean,
): Bound | undefined {
  if (rules.length > MAX_RULES) return isBomb ? undefined : plainSum(rules, cells);
  // Of two helpers that overlap, the first takes the shared cells, so their order matters.
  const directly = (orders: (readonly Rule[])[]) =>
    findBound(orders, cells, isBomb, isBomb ? cells.length : 0);
  const direct =
    directly([rules, rules.toReversed()]) ??
    directly(rules.map((last) => [...rules.filter((rule) => rule !== last), last]));
  if (direct && !countsThrough(direct, cells[0])) return direct;
  const supposed = rules.map((rule) => supposing(rule, cells[0], !isBomb));
  const orders = [supposed, supposed.toReversed()];
  // An empty set of cells holds exactly 0 bombs, so a bound of at least 1 or at most -1 on it is a
  // contradiction.
  return findBound(orders, [], true, 1) ?? findBound(orders, [], false, -1) ?? direct;
}
