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
function hasLayout(board, numbers, usesCount, known, ...otherSums) {
  const sums = numbers.map((number) => [board.around(number), Number(board.symbols[number])]);
  sums.push(...otherSums);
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

/** Whether the letters in a step's words are its groups: separate sets of cells beside its numbers. */
function hasRightGroups(board, { groups, numbers, reason }, moved) {
  const cells = groups.flatMap((group) => group.cells.map(board.cellOf));
  const beside = numbers.map(board.cellOf).flatMap(board.around);
  const letters = [...new Set(reason.match(/\b[A-Z]\b/g))].sort();
  return (
    String(letters) === String(groups.map(({ name }) => name).sort()) &&
    groups.every((group) => group.cells.length >= 2) &&
    new Set(cells).size === cells.length &&
    cells.every((cell) => beside.includes(cell)) &&
    // A number that is said to bound a group touches all of it.
    reason.split('. ').every((sentence) => {
      const [number] =
        sentence.match(/(?<=\b(?:\d|blank) at )\d+,\d+(?= (?:needs|allows|gets))/g) ?? [];
      const [row, col] = number?.split(',').map(Number) ?? [];
      const named = groups.filter(({ name }) => new RegExp(`\\b${name}\\b`).test(sentence));
      const around = number && board.around(board.cellOf(moved({ row, col })));
      return (
        !around ||
        named.every((group) => group.cells.every((place) => around.includes(board.cellOf(place))))
      );
    })
  );
}

/** Whether a step's words have `the 4` or `4 at` that is not the number shown at the place after it. */
function namesNoNumber(board, { reason }, moved) {
  const matches = reason.matchAll(
    /(?:\b[Tt]he (\d)\b|(?<![\d,])(\d)(?= at ))(?: at (\d+),(\d+))?/g,
  );
  return [...matches].some(([, first, second, row, col]) => {
    const cell = board.cellOf(moved({ row: Number(row), col: Number(col) }));
    return board.symbols[cell] !== (first ?? second);
  });
}

/** Returns each sum, as cells and their bombs, that a step's words rule out by "at most" or "at least". */
function claimsIn(board, { groups, reason }, moved) {
  if (/suppose/i.test(reason)) return [];
  const name = '(?:[A-Z]\\b|-?\\d+,-?\\d+)';
  const names = `(?<names>${name}(?:(?:, | and | or )${name})*)`;
  const limit = 'at (?<side>most|least) (?<limit>\\d+)';
  const claims = [
    `${limit}(?: more)?(?: bombs?)? (?:in|from|among) (?:the single cell )?${names}`,
    `so ${names} holds? ${limit}`,
  ].flatMap((claim) => [...reason.matchAll(new RegExp(claim, 'g'))]);
  return claims.flatMap(({ groups: { side, limit, names } }) => {
    const places = names.split(/, | and | or /).flatMap((one) => {
      const [row, col] = one.split(',').map(Number);
      return groups.find((group) => group.name === one)?.cells ?? moved({ row, col });
    });
    return Array.from({ length: places.length + 1 }, (_, bombs) => [
      places.map(board.cellOf),
      bombs,
    ]).filter(([, bombs]) => (side === 'most' ? bombs > limit : bombs < limit));
  });
}

/**
 * Returns what is wrong with a proof that `place` is a bomb, or is safe. `moved` finds in the view a
 * place that its words name.
 */
export function faultsOf(view, proof, place, isBomb, rightMarks, moved = (at) => at) {
  const faultsWith = (leansOnMarks) =>
    faultsIn({ view, proof, place, isBomb, rightMarks, moved, leansOnMarks });
  // Where some marks are in doubt, a proof may do without all of them.
  const mayIgnoreMarks = placesOf(view, 'M').length > rightMarks.length;
  return mayIgnoreMarks && faultsWith(false).length === 0 ? [] : faultsWith(true);
}

function faultsIn({ view, proof, place, isBomb, rightMarks, moved, leansOnMarks }) {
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
  const right = rightMarks.map(board.cellOf);
  const isMarked = (cell) => board.symbols[cell] === 'M';
  // No circle: a proof about a mark leans on none, and a step only if all beside it are right.
  const mayLean = ({ numbers }) =>
    !isMarked(goal) &&
    numbers.flatMap(board.around).every((cell) => !isMarked(cell) || right.includes(cell));
  const knownAt = (step, earlier) => [
    ...(leansOnMarks && mayLean(step) ? right.map((cell) => [cell, true]) : []),
    ...earlier.flatMap(({ facts }) => facts),
  ];
  const follows = (step, earlier) =>
    step.facts.every(
      ([cell, is]) =>
        !hasLayout(board, step.numbers, step.usesCount, [...knownAt(step, earlier), [cell, !is]]),
    );
  const isProof = (steps) =>
    steps.at(-1)?.facts.some(([cell, is]) => cell === goal && is === isBomb) &&
    steps.every((step, at) => follows(step, steps.slice(0, at)));
  if (!isProof(steps)) return ['It is not sound, or leans on a mark that it may not.'];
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
      'claims too much': claimsIn(board, proof[at], moved).some((sum) =>
        hasLayout(board, numbers, usesCount, knownAt(step, steps.slice(0, at)), sum),
      ),
      'has a count that looks like a number': namesNoNumber(board, proof[at], moved),
      'has a wrong group': !hasRightGroups(board, proof[at], moved),
    };
    return Object.keys(faults).flatMap((fault) =>
      faults[fault] ? `Step ${at + 1} ${fault}.` : [],
    );
  });
}
