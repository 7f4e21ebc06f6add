// Prints the README's picture: the built command's real output, as SVG. Run by `npm run picture`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [CELL_WIDTH, LINE_HEIGHT, MARGIN] = [9, 20, 18];
const [PAPER, INK] = ['#14161b', '#e6e6e6'];

const folder = mkdtempSync(join(tmpdir(), 'minesweeper-'));

function minesweeper(words) {
  const args = [join(import.meta.dirname, '../bin/minesweeper.cjs'), ...words.split(' ')];
  return execFileSync(process.execPath, args, { cwd: folder, env: {}, encoding: 'utf8' });
}

/** A colour of the 256 from 16 on: a cube of 6x6x6, and then greys. */
function rgb(code) {
  const level = (step) => (step % 6 === 0 ? 0 : 55 + 40 * (step % 6));
  const cube = [36, 6, 1].map((unit) => level(Math.floor((code - 16) / unit)));
  return `rgb(${code < 232 ? cube : Array(3).fill(8 + 10 * (code - 232))})`;
}

function restyled(style, codes) {
  const [code, , colour] = codes.split(';').map(Number);
  if (code === 1 || code === 22) return { ...style, isBold: code === 1 };
  return { ...style, [code < 40 ? 'ink' : 'ground']: colour && rgb(colour) };
}

/** Each word has its own place, so that the grid lines up in any font. */
function drawn(text, col, row, { ink = INK, ground, isBold }) {
  const [x, y] = [MARGIN + col * CELL_WIDTH, MARGIN + row * LINE_HEIGHT];
  const box = `<rect x="${x - 3}" y="${y}" width="${text.length * CELL_WIDTH + 6}" height="${LINE_HEIGHT - 1}" rx="3" fill="${ground}"/>`;
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const escaped = word.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
    return `<text x="${x + index * CELL_WIDTH}" y="${y + 15}" fill="${ink}"${isBold ? ' font-weight="bold"' : ''}>${escaped}</text>`;
  });
  return ground ? [box, ...words] : words;
}

function drawnLine(line, row) {
  let [col, style] = [0, {}];
  return line.split('\x1b[').flatMap((part, at) => {
    const [, codes, text] = at === 0 ? [part, undefined, part] : /^([\d;]+)m(.*)/.exec(part);
    if (codes) style = restyled(style, codes);
    col += text.length;
    return drawn(text, col - text.length, row, style);
  });
}

minesweeper('new --seed picture --bombs 20 --no-guess');
minesweeper('auto --steps 14');
const lines = ['$ minesweeper hint', ...minesweeper('hint --color always').trimEnd().split('\n')];
rmSync(folder, { recursive: true });

const [width, height] = [80 * CELL_WIDTH + 2 * MARGIN, lines.length * LINE_HEIGHT + 2 * MARGIN];
console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="15">
<rect width="${width}" height="${height}" rx="8" fill="${PAPER}"/>
${lines.flatMap(drawnLine).join('\n')}
</svg>`);
