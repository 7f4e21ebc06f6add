import { BIT_COUNT, type Knowledge } from '../knowledge.ts';
import type { Region } from './regions.ts';

// A region's layouts are too many to list, so we sweep along its groups and give each its bombs.
// All that the past means for the future is what the half-done numbers still need. Partial layouts
// that agree on that are one state, and the layouts are the paths through the graph of states.

/** Work that may still be done, in steps of about one multiplication. */
export interface Budget {
  left: number;
}

/** Why a count has no result: no layout fits, or the budget ran out. */
export type Failure = 'impossible' | 'too hard';

export function isFailure(result: object | Failure): result is Failure {
  return typeof result === 'string';
}

/** The graph of one region. State 0 is the start, and the last state is the end. */
export interface Sweep {
  /** Three entries an edge: from state, to state, bombs given to the group. */
  readonly edges: number[];
  /** Where each group's edges begin, and then the end of the last. */
  readonly firstEdge: number[];
  /** The first state before each group, then the end state, then the number of states. */
  readonly firstState: number[];
  /** The fewest and most bombs on a path to each state. */
  readonly fewest: number[];
  readonly most: number[];
}

const EDGE_COST = 12;
const MAX_LAYER_STATES = 1 << 16;
/** A state holds 4 bits for each half-done number, 7 numbers to a word. */
const SLOTS_A_WORD = 7;
const MAX_WORDS = 8;

// Scratch space, shared by all sweeps: the states of two layers, and a hash table of the newer.
let current = new Int32Array(64 * MAX_WORDS);
let following = new Int32Array(64 * MAX_WORDS);
let table = new Int32Array(256);
/** For the current group: the needs of the numbers that it is the first to touch, each in its slot. */
const opened = new Int32Array(MAX_WORDS);
/** For the current group: a 1 in the slot of each of its numbers, which a bomb subtracts. */
const unit = new Int32Array(MAX_WORDS);

/** Gives each number a slot, which is reused once it is done. Returns the words in a state. */
function assignSlots({ groups }: Region, spotsLeft: number[], slots: number[]): number {
  const free: number[] = [];
  let slotCount = 0;
  for (const { clues, spots } of groups) {
    for (const clue of clues) if (slots[clue] < 0) slots[clue] = free.pop() ?? slotCount++;
    for (const clue of clues) {
      spotsLeft[clue] -= spots.length;
      if (spotsLeft[clue] === 0) free.push(slots[clue]);
    }
  }
  return Math.ceil(slotCount / SLOTS_A_WORD);
}

/** Makes room for a layer of up to `states` states, and returns the mask of an empty table. */
function prepareLayer(states: number, words: number): number {
  if (following.length < (states + 1) * words) following = new Int32Array(2 * (states + 1) * words);
  // A power of two, so that the table is less than half full.
  const tableSize = 1 << (33 - Math.clz32(states));
  if (table.length < tableSize) table = new Int32Array(tableSize);
  for (let at = 0; at < tableSize; at++) table[at] = -1;
  return tableSize - 1;
}

/**
 * Looks up the state that was just written at index `count`. Returns the index of an equal earlier
 * state, or else `count`.
 */
function intern(count: number, words: number, tableMask: number): number {
  let hash = 0;
  for (let word = 0; word < words; word++) {
    hash = Math.imul(hash ^ following[count * words + word], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  for (let at = hash & tableMask; ; at = (at + 1) & tableMask) {
    const known = table[at];
    if (known < 0) {
      table[at] = count;
      return count;
    }
    let word = 0;
    while (word < words && following[known * words + word] === following[count * words + word])
      word++;
    if (word === words) return known;
  }
}

/** Builds the graph of a region's layouts. */
export function sweepRegion(knowledge: Knowledge, region: Region, budget: Budget): Sweep | Failure {
  const { open, need } = knowledge;
  const spotsLeft = region.clues.map((clue) => BIT_COUNT[open[clue]]);
  const slots = region.clues.map(() => -1);
  const words = assignSlots(region, spotsLeft.slice(), slots);
  if (words === 0 || words > MAX_WORDS) return 'too hard';
  const sweep: Sweep = { edges: [], firstEdge: [0], firstState: [0, 1], fewest: [0], most: [0] };
  const { edges, fewest, most } = sweep;
  for (let word = 0; word < words; word++) current[word] = 0;
  let layerStart = 0;
  for (const { clues, spots } of region.groups) {
    for (let word = 0; word < words; word++) {
      opened[word] = 0;
      unit[word] = 0;
    }
    for (const clue of clues) {
      const spot = region.clues[clue];
      const word = (slots[clue] / SLOTS_A_WORD) | 0;
      const shift = (slots[clue] % SLOTS_A_WORD) * 4;
      if (spotsLeft[clue] === BIT_COUNT[open[spot]]) opened[word] += need[spot] << shift;
      unit[word] += 1 << shift;
      spotsLeft[clue] -= spots.length;
    }
    const layerEnd = fewest.length;
    const tableMask = prepareLayer((layerEnd - layerStart) * (spots.length + 1), words);
    let count = 0;
    for (let from = layerStart; from < layerEnd; from++) {
      const base = (from - layerStart) * words;
      let lowerLimit = 0;
      let upperLimit = spots.length;
      for (const clue of clues) {
        const word = (slots[clue] / SLOTS_A_WORD) | 0;
        const needed =
          ((current[base + word] + opened[word]) >> ((slots[clue] % SLOTS_A_WORD) * 4)) & 15;
        lowerLimit = Math.max(lowerLimit, needed - spotsLeft[clue]);
        upperLimit = Math.min(upperLimit, needed);
      }
      for (let bombs = lowerLimit; bombs <= upperLimit; bombs++) {
        for (let word = 0; word < words; word++) {
          following[count * words + word] =
            current[base + word] + opened[word] - bombs * unit[word];
        }
        const to = layerEnd + intern(count, words, tableMask);
        if (to === layerEnd + count) {
          count++;
          fewest.push(fewest[from] + bombs);
          most.push(most[from] + bombs);
        } else {
          fewest[to] = Math.min(fewest[to], fewest[from] + bombs);
          most[to] = Math.max(most[to], most[from] + bombs);
        }
        edges.push(from, to, bombs);
        budget.left -= EDGE_COST + most[from] - fewest[from];
      }
    }
    if (count === 0) return 'impossible';
    if (count > MAX_LAYER_STATES || budget.left < 0) return 'too hard';
    sweep.firstEdge.push(edges.length);
    sweep.firstState.push(fewest.length);
    layerStart = layerEnd;
    const done = current;
    current = following;
    following = done;
  }
  return sweep;
}
