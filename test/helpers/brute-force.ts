// Slow and plain references for the solver. They share no code with it.

/** The cells around each cell. */
export function neighbourLists({ rows, cols }) {
  return Array.from({ length: rows * cols }, (_, cell) =>
    [-1, 0, 1]
      .flatMap((down) =>
        [-1, 0, 1].map((right) => [Math.floor(cell / cols) + down, (cell % cols) + right]),
      )
      .filter(([row, col]) => row >= 0 && row < rows && col >= 0 && col < cols)
      .map(([row, col]) => row * cols + col)
      .filter((near) => near !== cell),
  );
}

/** Every layout that fits a view, each as a list of 0 and 1. */
export function allLayouts(view) {
  const around = neighbourLists(view);
  const cells = [...view.playerGrid.keys()];
  const hidden = cells.filter((cell) => view.playerGrid[cell] > 8);
  const numbers = cells.filter((cell) => view.playerGrid[cell] <= 8);
  const layout = cells.map(() => 0);
  const excess = (cell) =>
    around[cell].reduce((sum, near) => sum + layout[near], 0) - view.playerGrid[cell];
  const layouts = [];
  (function lay(from, bombs) {
    if (numbers.some((cell) => excess(cell) > 0)) return;
    if (bombs === 0 && numbers.every((cell) => excess(cell) === 0)) layouts.push([...layout]);
    for (let at = from; bombs > 0 && at + bombs <= hidden.length; at++) {
      layout[hidden[at]] = 1;
      lay(at + 1, bombs - 1);
      layout[hidden[at]] = 0;
    }
  })(0, view.bombs);
  return layouts;
}

/** Each cell's share of the layouts that have a bomb there. */
export function bruteOdds(view) {
  const layouts = allLayouts(view);
  return layouts[0].map(
    (_, cell) => layouts.filter((layout) => layout[cell]).length / layouts.length,
  );
}

/** The chance that the best play wins after clearing each cell, by trying every order of clears. */
export function bruteWinChances(view) {
  const around = neighbourLists(view);
  const layouts = allLayouts(view);
  const cells = [...view.playerGrid.keys()];
  const known = new Map();
  function winsAfter(cell, ids, hidden) {
    const parts = [];
    for (const id of ids.filter((id) => !layouts[id][cell])) {
      const shown = around[cell].filter((near) => layouts[id][near]).length;
      parts[shown] = [...(parts[shown] ?? []), id];
    }
    const rest = hidden.filter((other) => other !== cell);
    return parts.reduce((sum, part) => sum + wins(part, rest), 0);
  }
  function wins(ids, hidden) {
    if (ids.length === 1) return 1;
    const key = `${ids}/${hidden}`;
    if (!known.has(key))
      known.set(key, Math.max(...hidden.map((cell) => winsAfter(cell, ids, hidden))));
    return known.get(key);
  }
  const hidden = cells.filter((cell) => view.playerGrid[cell] > 8);
  const ids = [...layouts.keys()];
  return cells.map((cell) =>
    hidden.includes(cell) ? winsAfter(cell, ids, hidden) / ids.length : 0,
  );
}

/**
 * Whether some layout gives `cell` the other value than it has. `sets` are cells with their counts of
 * bombs. The rest of the `unknown` cells take what is left of `bombs`.
 */
function couldDiffer(cell, value, sets, unknown, bombs) {
  // Cells in the order of their distance from `cell`, so that a dead end shows early.
  const order = new Set([cell]);
  for (const reached of order)
    for (const { cells } of sets)
      if (cells.includes(reached)) for (const near of cells) order.add(near);
  for (const { cells } of sets) for (const other of cells) order.add(other);
  const cells = [...order];
  const setsAt = cells.map((at) => sets.filter((set) => set.cells.includes(at)));
  const laid = new Map();
  const mayFit = (set) =>
    set.cells.filter((at) => laid.get(at) === 1).length <= set.bombs &&
    set.cells.filter((at) => laid.get(at) !== 0).length >= set.bombs;
  function lay(index, left) {
    if (left < 0 || left > unknown - index) return false;
    if (index === cells.length) return true;
    const fits = (index === 0 ? [1 - value] : [0, 1]).some((choice) => {
      laid.set(cells[index], choice);
      return setsAt[index].every(mayFit) && lay(index + 1, left - choice);
    });
    laid.delete(cells[index]);
    return fits;
  }
  return lay(0, bombs);
}

/**
 * The cells that a level of logic leaves open. `easy` takes one number at a time, `medium` also two, and
 * `hard` tries every layout. At each level, the count settles the last cells if they are all alike.
 */
export function unsettledBy(board, start, level) {
  const { answerGrid } = board;
  const around = neighbourLists(board);
  const unknown = new Set(answerGrid.keys());
  const numbers = [];
  const bombsIn = (cells) => cells.filter((cell) => answerGrid[cell]).length;
  function settle(cells, asBomb) {
    for (const cell of cells) {
      if (answerGrid[cell] !== Number(asBomb)) throw new Error('The checker made a wrong step.');
      if (unknown.delete(cell) && !asBomb) numbers.push(cell);
    }
  }
  settle([start], false);
  for (let before = -1; unknown.size !== before; ) {
    before = unknown.size;
    // The bombs among a number's unknown neighbours are public: the number less the bombs found.
    const sets = numbers
      .map((cell) => around[cell].filter((near) => unknown.has(near)))
      .filter((set) => set.length);
    for (const set of [...sets, [...unknown]]) {
      if (bombsIn(set) === 0 || bombsIn(set) === set.length) settle(set, bombsIn(set) > 0);
    }
    if (unknown.size < before || level === 'easy') continue;
    for (const first of sets) {
      for (const second of sets) {
        const own = first.filter((cell) => !second.includes(cell));
        if (bombsIn(first) - bombsIn(second) !== own.length) continue;
        settle(own, true);
        settle(
          second.filter((cell) => !first.includes(cell)),
          false,
        );
      }
    }
    if (unknown.size < before || level === 'medium') continue;
    const counted = sets.map((cells) => ({ cells, bombs: bombsIn(cells) }));
    const bombs = bombsIn([...unknown]);
    // The cells that touch no number are all alike, so one stands for them.
    const inland = [...unknown].find((cell) => !sets.flat().includes(cell)) ?? [];
    const forced = [...new Set([...sets, inland].flat())].find(
      (cell) => !couldDiffer(cell, answerGrid[cell], counted, unknown.size, bombs),
    );
    if (forced !== undefined) settle([forced], answerGrid[forced] === 1);
  }
  return [...unknown];
}

export const isSolvable = (board, start, level = 'medium') =>
  unsettledBy(board, start, level).length === 0;
