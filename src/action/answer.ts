import type { Layout } from '../github/files.ts';
import { linkTo, urlPath } from '../github/readme-board.ts';
import type { Turn } from '../github/turn.ts';

// What a visitor is told. It holds none of their text, and never a shell command.

export const SORRY =
  "Sorry, your move could not be saved, and the board is as it was. The owner can see why in the workflow's log. Do try again later.";

export function answerTo({ game, ledger, message }: Turn, { site, readme = '' }: Layout): string {
  const page = /^readme\.md$/i.test(readme) ? '#readme' : `/blob/HEAD/${urlPath(readme)}`;
  const links = [`[Back to the board](<${site.repositoryUrl}${page}>)`];
  if (game.status !== 'playing')
    links.push(`[Start the next game](<${linkTo(site, { game: ledger.game + 1 }, '&')}>)`);
  return `${message}\n\n${links.join(' · ')}\n`;
}
