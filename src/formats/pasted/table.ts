import type { Labels } from '../../engine/grid.ts';
import type { Line } from '../text.ts';
import { checkShape, type Row } from './cells.ts';
import type { Dialect } from './dialect.ts';
import { addFillerRows } from './fillers.ts';
import { removeFrame } from './frame.ts';
import { checkColumnLabels, removeLabels } from './labels.ts';
import { sortLines } from './lines.ts';
import { removeMargins } from './margins.ts';
import { type Splitter, splitRows } from './separator.ts';

export interface Table {
  /** All equally long. */
  readonly rows: Row[];
  readonly labels: Labels;
  /** Splits other text in the way that the rows were split. */
  readonly split: Splitter;
}

/** Reads lines that hold only a grid. Each stage settles one fact about the layout. */
export function readTable(lines: Line[], dialect: Dialect): Table {
  const sorted = sortLines(lines, dialect);
  const unlabelled = removeLabels(sorted, dialect);
  const unframed = removeFrame(unlabelled);
  const split = splitRows(unframed, dialect);
  const filled = addFillerRows(split, dialect);
  const rows = checkShape(removeMargins(filled, dialect));
  checkColumnLabels(unlabelled, rows[0].cells.length);
  const labels = { rows: unlabelled.rowLabels, cols: unlabelled.columns?.labels };
  return { rows, labels, split: split.syntax.split };
}
