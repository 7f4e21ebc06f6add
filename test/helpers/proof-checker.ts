// Checks a proof by trying layouts. It shares no code with the solver. A cell is `row * cols + col`.

function boardOf({ playerGrid, bombs }) {
  const [cols, symbols] = [playerGrid[0].length, playerGrid.join('').replaceAll(' ', '0')];
  const hidden = [...symbols].flatMap((symbol, cell) => (/[oM]/.test(symbol) ? cell : []));
  const touches = (first, second) =>
    Math.abs((first % cols) - (second % cols)) <= 1 &&
    Math.abs(Math.floor(first / cols) - Math.floor(second / cols)) <= 1;
  const around = (number) => hidden.filter((cell) => touches(cell, number));
  return { symbols, hidden, bombs, around, cellOf: ({ row, col }) => row * cols + col };
}

/** Whether some layout meets the numbers, and perhaps the count, with the `known` cells as given. */
function hasLayout(board, numbers, usesCount, known) {
  const sums = numbers.map((number) => [board.around(number), Number(board.symbols[number])]);
  const slackOf = ([cells, total]) => {
    const open = cells.filter((cell) => !layout.has(cell));
    const missing = total - cells.filter((cell) => layout.get(cell)).length;
    return {
      open,
      isBroken: missing < 0 || missing > open.length,
      ways: Math.min(missing, open.length - missing),
    };
  };
  const layout = new Map(known);
  return (function search() {
    const slacks = sums.map(slackOf);
    if (slacks.some(({ isBroken }) => isBroken)) return false;
    if (usesCount && slackOf([board.hidden, board.bombs]).isBroken) return false;
    const [tightest] = slacks
      .filter(({ open }) => open.length > 0)
      .sort((first, second) => first.ways - second.ways || first.open.length - second.open.length);
    if (!tightest) return true;
    return [false, true].some((isBomb) => {
      const fits = layout.set(tightest.open[0], isBomb) && search();
      layout.delete(tightest.open[0]);
      return fits;
    });
  })();
}

/** Returns true for a proved bomb, false for a cell that is proved safe, and otherwise undefined. */
export function verdictOn(view, place) {
  const board = boardOf(view);
  const numbers = [...board.symbols].flatMap((symbol, cell) =>
    /\d/.test(symbol) && board.around(cell).length > 0 ? cell : [],
  );
  return [true, false].find(
    (isBomb) =>
      !hasLayout(board, numbers, view.bombs !== undefined, [[board.cellOf(place), !isBomb]]),
  );
}

/** Returns the places of a symbol in a view. */
export function placesOf({ playerGrid }, symbol) {
  return playerGrid.flatMap((line, row) =>
    [...line].flatMap((found, col) => (found === symbol ? { row, col } : [])),
  );
}

/** Returns what is wrong with a proof that `place` is a bomb, or is safe. */
export function faultsOf(view, proof, place, isBomb, rightMarks) {
  const board = boardOf(view);
  const goal = board.cellOf(place);
  const steps = proof.map(({ numbers, usesCount, safe, bombs }) => ({
    numbers: numbers.map(board.cellOf),
    usesCount,
    facts: [
      ...safe.map((at) => [board.cellOf(at), false]),
      ...bombs.map((at) => [board.cellOf(at), true]),
    ],
  }));
  const given = rightMarks
    .map((mark) => [board.cellOf(mark), true])
    .filter(([cell]) => cell !== goal);
  const follows = ({ numbers, usesCount, facts }, earlier) => {
    const known = [...given, ...earlier.flatMap((step) => step.facts)];
    return facts.every(
      ([cell, is]) => !hasLayout(board, numbers, usesCount, [...known, [cell, !is]]),
    );
  };
  const isProof = (steps) =>
    steps.at(-1)?.facts.some(([cell, is]) => cell === goal && is === isBomb) &&
    steps.every((step, at) => follows(step, steps.slice(0, at)));
  if (!isProof(steps)) return ['It is not sound.'];
  return steps.flatMap((step, at) => {
    const { numbers, usesCount, facts } = step;
    const lesser = numbers.map((_, index) => ({ ...step, numbers: numbers.toSpliced(index, 1) }));
    if (usesCount) lesser.push({ ...step, usesCount: false });
    const faults = {
      'can be left out': isProof(steps.toSpliced(at, 1)),
      'has a number to spare': lesser.some((less) => follows(less, steps.slice(0, at))),
      'names a wrong cell':
        numbers.some((cell) => board.hidden.includes(cell)) ||
        facts.some(([cell]) => !board.hidden.includes(cell)),
    };
    return Object.keys(faults).flatMap((fault) =>
      faults[fault] ? `Step ${at + 1} ${fault}.` : [],
    );
  });
}
