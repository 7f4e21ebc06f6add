import { isOnBoard, type Place, placeOf, type Size, type Window } from '../engine/grid.ts';
import type { Bound, Clue, ProofStep, Rule, Step } from '../solver/conclusions.ts';
import { capitalised, counted, listed, placeName } from '../words.ts';

// Puts the steps of a proof into words. A sentence names cells that the reader can find on the
// board, and holds one sum at most.

/** More numbers than this are not named. */
const MAX_NAMED = 12;

/** Returns a place as it is counted from the corner of a window. */
export function seenFrom<Found extends Place>(window: Window, place: Found): Found {
  return { ...place, row: place.row - window.row, col: place.col - window.col };
}

export function nameClue(clue: Clue): string {
  return `the ${clue.shown || 'blank'} at ${placeName(clue)}`;
}

/** Returns names for cells that lie just outside a grid, one for each side. */
function namesBeyond({ rows, cols }: Size, places: Place[]): string[] {
  const bySide = new Map<string, number[]>();
  for (const { row, col } of places) {
    const upright = row < 0 ? 'top' : row >= rows && 'bottom';
    const across = col < 0 ? 'left' : col >= cols && 'right';
    const side = upright && across ? `${upright} ${across} corner` : `${upright || across}`;
    bySide.set(side, [...(bySide.get(side) ?? []), upright ? col : row]);
  }
  return Array.from(bySide, ([side, lines]) => {
    const plural = lines.length > 1 ? 's' : '';
    const line = side === 'top' || side === 'bottom' ? 'column' : 'row';
    const where = side.endsWith('corner')
      ? ''
      : ` at ${line}${plural} ${listed(lines.map(String), 'and')}`;
    return `the cell${plural} beyond the ${side}${where}`;
  });
}

function sentencesOf(
  size: Size,
  window: Window,
  { rules, cells, isBomb, argument }: Step,
): string[] {
  const namesOf = (some: readonly number[]) => {
    const places = some
      .toSorted((first, second) => first - second)
      .map((cell) => seenFrom(window, placeOf(size, cell)));
    const beyond = places.filter((place) => !isOnBoard(window, place));
    return [
      ...places.filter((place) => isOnBoard(window, place)).map(placeName),
      ...namesBeyond(window, beyond),
    ];
  };
  const names = (some: readonly number[], joint = 'and') => listed(namesOf(some), joint);
  const named = (clue: Clue) => nameClue(seenFrom(window, clue));
  const are = (some: readonly number[], asBombs: boolean) =>
    `${names(some)} ${some.length === 1 ? `is ${asBombs ? 'a bomb' : 'safe'}` : `are ${asBombs ? 'bombs' : 'safe'}`}`;
  const verdict = are(cells, isBomb);
  const where = ({ rule, cells, bombs }: Bound) => {
    if (rule.clue && cells.length > 3 && cells.length === rule.cells.length)
      return `among its ${cells.length} hidden cells`;
    return bombs === 1 ? `at ${names(cells, 'or')}` : `among ${names(cells)}`;
  };
  const given = ({ safe }: Rule) => (safe.length > 0 ? `with ${names(safe)} safe, ` : '');
  const demand = ({ clue, needs, bombs }: Rule, only = '') =>
    clue
      ? `${named(clue)} needs ${needs === 0 ? 'no more bombs' : only + counted(needs, bombs.length > 0 ? 'more bomb' : 'bomb')}`
      : `the board has ${only}${counted(needs, 'bomb')} left to find`;

  function alone(rule: Rule): string {
    const { clue, bombs, safe, needs } = rule;
    if (isBomb && clue && bombs.length + safe.length === 0)
      return `${named(clue)} touches only ${counted(needs, 'hidden cell')}`;
    if (isBomb) return `${given(rule)}${demand(rule)} and has only ${counted(needs, 'cell')} left`;
    if (!clue) return 'every bomb on the board is found';
    if (bombs.length === 0) return `${named(clue)} touches no bomb`;
    return `${named(clue)} already has its ${bombs.length === 1 ? 'bomb' : 'bombs'} at ${names(bombs)}`;
  }

  /** Returns the sentences for the parts of a bound, and then for the bound itself. */
  function told(bound: Bound): string[] {
    const { rule, isLower, bombs, others } = bound;
    // Long parts go first, so that the cells of all the parts are named just before they are used.
    const parts = bound.parts.toSorted((first, second) => second.parts.length - first.parts.length);
    const held = parts.reduce((sum, part) => sum + part.bombs, 0);
    const clues = parts.flatMap(({ rule, bombs, others }) =>
      rule.clue && rule.needs === bombs && others.length === 0 ? rule.clue : [],
    );
    const earlier =
      !rule.clue && !isLower && clues.length > 2 && clues.length === parts.length
        ? [
            `${listed(clues.map(named), 'and')} share no hidden cell, and still need ${parts.map(({ bombs }) => bombs).join(' + ')} bombs`,
          ]
        : parts.flatMap(told);
    const shared = parts.flatMap(({ cells }) => cells);
    const those = shared.length === 1 || parts[1]?.parts.length ? names(shared) : 'those cells';
    const [start, limit] = isLower
      ? [given(rule) + demand(rule), 'least']
      : [demand(rule, 'only '), 'most'];
    const spare = others.length + rule.farCells;
    const rest = rule.farCells > 0 ? [counted(spare, 'other cell')] : namesOf(others);
    const room = listed([...(held > 0 ? [those] : []), ...(isLower ? rest : [])], 'and');
    const holds = isLower ? `can hold only ${held + spare}` : `hold at least ${held}`;
    if (bound.cells.length === 0)
      return [...earlier, `${start}, but ${room ? `${room} ${holds}` : 'has no cell left'}`];
    const isDecided = bombs === (isLower ? bound.cells.length : 0);
    const end = isDecided
      ? are(bound.cells, isLower)
      : `at ${limit} ${bombs} ${isLower ? 'must' : 'can'} be ${where(bound)}`;
    if (!room && isLower)
      return [
        ...earlier,
        start + (isDecided ? ` and has no other cell left, so ${end}` : `, ${where(bound)}`),
      ];
    if (!room) return [...earlier, `${start}, so ${end}`];
    if (isLower || !isDecided) return [...earlier, `${start}, and ${room} ${holds}, so ${end}`];
    const last = rule.bombs.length > 0 || !rule.clue ? 'last ' : '';
    const all = last + (held === 1 ? 'bomb' : `${held} bombs`);
    const source = rule.clue
      ? `${named(rule.clue)} gets its ${all} from ${those}`
      : `${held === 1 ? 'that is' : 'those are'} the ${all} on the board`;
    return [...earlier, `${source}, so ${end}`];
  }

  if (argument?.cells.length === 0)
    return [
      `suppose that ${are([cells[0]], !isBomb)}`,
      ...told(argument),
      `that can't be, so ${verdict}`,
    ];
  if (argument)
    return argument.parts.length > 0 ? told(argument) : [`${alone(argument.rule)}, so ${verdict}`];
  const sources = rules.map(({ clue }) => (clue ? named(clue) : 'the bomb count'));
  const all =
    sources.length > MAX_NAMED
      ? `the highlighted numbers${rules.at(-1)?.clue ? '' : ' and the bomb count'}`
      : listed(sources, 'and');
  return [`${all} cannot all be met unless ${verdict}`];
}

/** Returns the steps of a proof as the JSON has them, for a reader who sees `window`. */
export function describeProof(
  size: Size,
  proof: readonly Step[],
  window: Window = { row: 0, col: 0, rows: size.rows, cols: size.cols },
): ProofStep[] {
  const placeIn = (cell: number) => seenFrom(window, placeOf(size, cell));
  return proof.map((step) => {
    const places = step.cells.map(placeIn);
    return {
      numbers: step.rules.flatMap(({ clue, source }) => (clue ? placeIn(source) : [])),
      usesCount: step.rules.some(({ clue }) => !clue),
      safe: step.isBomb ? [] : places,
      bombs: step.isBomb ? places : [],
      reason: `${sentencesOf(size, window, step).map(capitalised).join('. ')}.`,
    };
  });
}
