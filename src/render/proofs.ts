import { type Place, placeOf, type Size, type Window } from '../engine/grid.ts';
import type { Bound, ProofStep, Rule, Step } from '../solver/conclusions.ts';
import { capitalised, counted, listed } from '../words.ts';
import { CIRCLED, Lettering, MAX_LISTED, nameClue, namePlaces, seenFrom } from './cell-names.ts';

// Puts the steps of a proof into words. A sentence is about one number or the bomb count, holds one
// sum at most, and names cells that the reader can find on the board.

/** Returns the parts of a bound on the count that are whole numbers, if there are several to sum. */
function summedIn({ rule, parts }: Bound): Bound[] {
  const isWhole = (part: Bound) => part.cells.length === part.rule.cells.length;
  const whole = rule.clue ? [] : parts.filter(isWhole);
  return whole.length > 1 ? whole : [];
}

/** Returns the other parts, with the longest first, so that each is told just before it is used. */
function toldIn(bound: Bound): Bound[] {
  const summed = new Set(summedIn(bound));
  const parts = bound.parts.filter((part) => !summed.has(part));
  return parts.sort((first, second) => second.parts.length - first.parts.length);
}

/** Returns the sets of cells that an argument comes back to, in the order of their first use. */
function setsIn(bound: Bound): (readonly number[])[] {
  return toldIn(bound).flatMap((part) => [...setsIn(part), part.cells]);
}

/** Tells one step. Its methods return sentences without their capital and full stop. */
class Telling {
  constructor(
    private readonly step: Step,
    private readonly letters: ReadonlyMap<number, string>,
    private readonly placeOf: (cell: number) => Place,
    private readonly window: Window,
    /** Whether it is the only step, so that all the circled numbers are its own. */
    private readonly isAlone: boolean,
  ) {}

  /** Names cells by their letters. A letter is used only if it stands for none but these cells. */
  private nameCells(cells: readonly number[]): string[] {
    const letters = new Set(cells.flatMap((cell) => this.letters.get(cell) ?? []));
    for (const [cell, letter] of this.letters) if (!cells.includes(cell)) letters.delete(letter);
    const others = cells.filter((cell) => !letters.has(this.letters.get(cell) ?? ''));
    return [...[...letters].sort(), ...this.namePlaces(others)];
  }

  private namePlaces(cells: readonly number[]): string[] {
    const places = cells.toSorted((first, second) => first - second).map(this.placeOf);
    return namePlaces(this.window, places);
  }

  private nameRule({ clue }: Rule): string {
    return clue ? nameClue(seenFrom(this.window, clue)) : 'the bomb count';
  }

  /** Returns such as `in A`, `at 3,4` or `among A and 3,4`. */
  private where(cells: readonly number[], more: string[] = []): string {
    const names = [...this.nameCells(cells), ...more];
    if (names.length > 1) return `among ${listed(names, 'and')}`;
    return `${cells.length === 1 ? 'at' : 'in'} ${names[0]}`;
  }

  private verdict(cells: readonly number[], isBomb: boolean): string {
    const names = this.nameCells(cells);
    const states = isBomb
      ? ['is a bomb', 'is all bombs', 'are bombs']
      : ['is safe', 'is safe', 'are safe'];
    const isGroup = names.length === 1 && this.letters.has(cells[0]);
    return `${listed(names, 'and')} ${states[cells.length === 1 ? 0 : isGroup ? 1 : 2]}`;
  }

  /** Returns a clause for what is known beside a number, but can't be seen on the board. */
  private given({ bombs, safe, marks }: Rule, needsSafe: boolean): string {
    const unseen = bombs.filter((cell) => !this.step.cells.includes(cell));
    const isSeen = unseen.length === 0 || unseen.join() === marks.join();
    const facts = [
      !isSeen &&
        `${unseen.length === 1 ? 'a bomb' : 'bombs'} at ${listed(this.namePlaces(unseen), 'and')}`,
      needsSafe && safe.length > 0 && `${listed(this.namePlaces(safe), 'and')} safe`,
    ].filter((fact) => fact !== false);
    return facts.length > 0 ? `with ${facts.join(', and ')}, ` : '';
  }

  /** Returns how many bombs a rule still needs. */
  private demand(rule: Rule, only = ''): string {
    const { clue, needs, bombs, total } = rule;
    const amount = (noun: string) => (needs === 0 ? `no ${noun}s` : only + counted(needs, noun));
    if (clue)
      return `${this.nameRule(rule)} needs ${amount(bombs.length > 0 ? 'more bomb' : 'bomb')}`;
    if (total === needs) return `the board has ${amount('bomb')} in all`;
    const left = `${amount(bombs.length > 0 ? 'other bomb' : 'bomb')} ${needs === 1 ? 'is' : 'are'} left`;
    return total === undefined
      ? left
      : `with ${total - needs} of the ${total} bombs found so far, ${left}`;
  }

  /** Returns the reason why one rule decides the cells. */
  private byOneRule(rule: Rule): string {
    const { clue, bombs, safe, needs } = rule;
    const name = this.nameRule(rule);
    if (!clue)
      return (
        this.demand(rule) + (this.step.isBomb ? `, and only ${counted(needs, 'hidden cell')}` : '')
      );
    if (this.step.isBomb && bombs.length + safe.length === 0)
      return `${name} touches only ${counted(needs, 'hidden cell')}`;
    if (this.step.isBomb)
      return `${this.given(rule, true)}${this.demand(rule)} and has only ${counted(needs, 'cell')} left`;
    if (bombs.length === 0) return `${name} touches no bomb`;
    const places = listed(this.namePlaces(bombs), 'and');
    return `${name} already has its ${bombs.length === 1 ? 'bomb' : 'bombs'} at ${places}`;
  }

  /** Names some of the step's numbers, or points at them if they are many. */
  private nameNumbers(rules: readonly Rule[]): string {
    const numbers = this.step.rules.filter(({ clue }) => clue);
    const sources = new Set(rules.map(({ source }) => source));
    if (rules.length <= (this.isAlone ? 2 : MAX_LISTED))
      return listed(
        rules.map((rule) => this.nameRule(rule)),
        'and',
      );
    if (!this.isAlone) return `${rules.length} of the ${CIRCLED} numbers`;
    const others = numbers.filter(({ source }) => !sources.has(source)).map(({ source }) => source);
    const but = others.length > 0 ? ` other than ${listed(this.namePlaces(others), 'and')}` : '';
    return `the ${rules.length} ${CIRCLED} numbers${but}`;
  }

  /** Returns the sentence that adds up what some numbers need, if there are any. */
  private sum(parts: readonly Bound[]): string[] {
    if (parts.length === 0) return [];
    const names = this.nameNumbers(parts.map(({ rule }) => rule));
    const bombs = parts.reduce((sum, part) => sum + part.bombs, 0);
    const noun = parts.some(({ rule }) => rule.bombs.length > 0) ? 'more bomb' : 'bomb';
    return [
      `${names} need ${counted(bombs, noun)} between them${parts[0].isLower ? ", and can't share any" : ''}`,
    ];
  }

  /** Returns the sentences for the parts of a bound, and then for the bound itself. */
  private argue(bound: Bound): string[] {
    const parts = toldIn(bound).flatMap((part) => this.argue(part));
    return [...parts, ...this.sum(summedIn(bound)), this.conclude(bound)];
  }

  /** Returns the limit that a bound's parts put on the other cells of its rule: `at most 1 in A`. */
  private limitOnRest(bound: Bound): string {
    const { rule, isLower, bombs, others } = bound;
    const shared = toldIn(bound).flatMap((part) => (part.bombs > 0 ? part.cells : []));
    const spare = isLower ? others.length + rule.farCells : 0;
    const words = summedIn(bound).length > 0 ? ["those numbers' cells"] : [];
    const isTooMany = !rule.clue && (spare > 3 || (isLower && rule.farCells > 0));
    if (isTooMany) words.push(counted(spare, 'other cell'));
    const rest = isLower && !isTooMany ? [...shared, ...others] : shared;
    return `at ${isLower ? 'most' : 'least'} ${rule.needs - bombs} ${this.where(rest, words)}`;
  }

  /** Returns the sentence that ends a supposition: its rule can't be met. */
  private contradict(bound: Bound): string {
    const { rule, isLower, bombs, parts } = bound;
    const held = rule.needs - bombs;
    const demand = this.given(rule, isLower) + this.demand(rule, isLower ? '' : 'only ');
    if (parts.some((part) => part.bombs > 0))
      return `${demand}, but there ${held === 1 ? 'is' : 'are'} ${this.limitOnRest(bound)}`;
    if (!isLower) return `${this.nameRule(rule)} has too many bombs`;
    return `${demand}, but has ${held === 0 ? 'no cell' : `only ${counted(held, 'cell')}`} left`;
  }

  /** Returns the reason why a rule has no bomb to spare: its parts give it all that it needs. */
  private exhaust(bound: Bound): string {
    const { rule } = bound;
    const parts = toldIn(bound);
    const addends = parts.length + Math.min(summedIn(bound).length, 1);
    if (!rule.clue)
      return `${addends > 1 ? `that makes ${rule.needs}, and ` : ''}${this.demand(rule, 'only ')}`;
    const all =
      (rule.bombs.length > 0 ? 'last ' : '') + (rule.needs === 1 ? 'bomb' : `${rule.needs} bombs`);
    const start = `${this.given(rule, false)}${this.nameRule(rule)} gets its ${all}`;
    const names = this.nameCells(parts.flatMap(({ cells }) => cells));
    if (parts.length === 1 || names.length === parts.length)
      return `${start} from ${listed(names, 'and')}`;
    return `${start}: ${parts.map(({ bombs, cells }) => `${bombs} ${this.where(cells)}`).join(', and ')}`;
  }

  /** Returns the sentence for a bound itself, once its parts are told. */
  private conclude(bound: Bound): string {
    const { rule, cells, isLower, bombs } = bound;
    if (cells.length === 0) return this.contradict(bound);
    const demand = this.given(rule, isLower) + this.demand(rule, isLower ? '' : 'only ');
    const isUnaided = rule.needs === bombs;
    if (bombs === (isLower ? cells.length : 0)) {
      const verdict = this.verdict(cells, isLower);
      if (!isLower) return `${isUnaided ? demand : this.exhaust(bound)}, so ${verdict}`;
      if (isUnaided) return `${demand} and has no other cell left, so ${verdict}`;
      const besides = rule.clue
        ? ''
        : `, and the board has only ${counted(cells.length, 'cell')} besides`;
      return `${demand}: ${this.limitOnRest(bound)}${besides}, so ${verdict}`;
    }
    const limit = `at ${isLower ? 'least' : 'most'} ${bombs} ${this.where(cells)}`;
    if (!isUnaided) return `${demand}: ${this.limitOnRest(bound)}, so ${limit}`;
    if (isLower) return `${demand} ${this.where(cells)}`;
    if (!rule.clue) return `${demand}, so ${limit}`;
    const amount = counted(bombs, rule.bombs.length > 0 ? 'more bomb' : 'bomb');
    return `${this.given(rule, false)}${this.nameRule(rule)} allows at most ${amount} ${this.where(cells)}`;
  }

  sentences(): string[] {
    const { rules, cells, isBomb, argument } = this.step;
    const verdict = this.verdict(cells, isBomb);
    if (!argument) {
      const numbers = this.nameNumbers(rules.filter(({ clue }) => clue));
      const count = rules.every(({ clue }) => clue) ? '' : ', with the bomb count,';
      return [`${numbers}${count} cannot all be met unless ${verdict}`];
    }
    if (argument.cells.length === 0) {
      const [first, ...rest] = new Set(this.argue(argument));
      return [
        `suppose that ${this.verdict([cells[0]], !isBomb)}`,
        `then ${first}`,
        ...rest,
        `that can't be, so ${verdict}`,
      ];
    }
    return argument.parts.length > 0
      ? this.argue(argument)
      : [`${this.byOneRule(argument.rule)}, so ${verdict}`];
  }
}

/** Returns the steps of a proof as the JSON has them, for a reader who sees `window`. */
export function describeProof(
  size: Size,
  proof: readonly Step[],
  window: Window = { row: 0, col: 0, rows: size.rows, cols: size.cols },
): ProofStep[] {
  const placeIn = (cell: number) => seenFrom(window, placeOf(size, cell));
  const lettering = new Lettering();
  const ignoresMarks = ({ marks, bombs }: Rule) => marks.some((mark) => !bombs.includes(mark));
  const firstToIgnore = proof.find(({ rules }) => rules.some(ignoresMarks));
  return proof.map((step) => {
    // These cells keep their own symbols on the board.
    const apart = [...step.cells, ...step.rules.flatMap(({ marks }) => marks)];
    const letters = lettering.letter(step.argument ? setsIn(step.argument) : [], apart);
    const sentences = new Telling(step, letters, placeIn, window, proof.length === 1).sentences();
    if (step === firstToIgnore) sentences[0] = `marks aside, ${sentences[0]}`;
    const places = step.cells.map(placeIn);
    return {
      numbers: step.rules.flatMap(({ clue, source }) => (clue ? placeIn(source) : [])),
      usesCount: step.rules.some(({ clue }) => !clue),
      safe: step.isBomb ? [] : places,
      bombs: step.isBomb ? places : [],
      groups: [...new Set(letters.values())].map((name) => ({
        name,
        cells: [...letters.keys()].filter((cell) => letters.get(cell) === name).map(placeIn),
      })),
      reason: `${[...new Set(sentences)].map(capitalised).join('. ')}.`,
    };
  });
}
