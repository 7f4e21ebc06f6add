import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './folders.ts';

export const read = (page) => readFileSync(join(ROOT, page), 'utf8');

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The code blocks in a language, each with its page. */
export function blocks(language, pages = PAGES) {
  const pattern = new RegExp(`^\`{3,}${language}\n(.*?)^\`\`\``, 'gms');
  return pages.flatMap((page) => [...read(page).matchAll(pattern)].map(([, code]) => [page, code]));
}

/** The one YAML block that holds some text. */
export function yamlWith(text, pages = ['docs/ci.md']) {
  return blocks('yaml', pages).find(([, code]) => code.includes(text))[1];
}

/** The name and the code of each block that follows a sentence such as: Save this as `bot.py`. */
export function savedFiles() {
  const pattern = /[Ss]ave (?:this|it) as `([\w.]+)`[^\n]*(?:\n[^\n]+)*\n\n```\w+\n(.*?)^```/gms;
  return PAGES.flatMap((page) => [...read(page).matchAll(pattern)].map(([, ...file]) => file));
}
