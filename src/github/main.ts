import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { withFlags } from '../cli/failure.ts';
import { GameError, systemCode, within } from '../errors.ts';
import { printable } from '../escape.ts';
import { decodeText } from '../formats/text.ts';
import { type Game, gameFromSave } from '../game/game.ts';
import { resumeNote } from '../game/new-game.ts';
import { describeStop } from '../wording/moves.ts';
import { HOW_TO_SEAL, type RunOptions, readRunOptions } from './deals.ts';
import { findPage, GameFiles, type Tree } from './files.ts';
import { answerTo, type Click, parseTitle, SORRY } from './issues.ts';
import { renderTurn } from './log.ts';
import type { Update } from './publish.ts';
import { commitAndPush, exists, writeLocally } from './publish.ts';
import { type Issue, type Runner, SetupError } from './runner.ts';
import { safeLogin } from './scores.ts';
import { playClick, playMoves, type Turn } from './turn.ts';

/** How the API refuses a token that lacks a permission. A rate limit has the same status. */
const NO_PERMISSION = /not accessible by/i;
const ADVICE: Partial<Record<GameError['code'], string>> = {
  'key-missing': 'Keep it in a secret, and pass that as the input "key".',
  'key-wrong': 'Pass the right secret as the input "key", or delete the save to start afresh.',
  'save-invalid': 'Mend the save, or delete it to start afresh.',
  'save-too-new': 'Use a newer version of this action.',
};

/** Returns an input's path relative to the repository, with symlinks resolved. */
function pathIn({ workspace, inputs }: Runner, name: 'save' | 'readme'): string {
  const root = realpathSync(workspace);
  const full = resolve(root, inputs[name]);
  const path = relative(root, exists(full) ? realpathSync(full) : full).replaceAll(sep, '/');
  const isOutside = isAbsolute(path) || /^(\.\.|\.git)(\/|$)/.test(path);
  if (path !== '' && !isOutside) return path;
  throw new SetupError(`The input "${name}" must name a file inside the repository.`);
}

function savedGame({ inputs }: Runner, bytes: Buffer | undefined): Game | undefined {
  if (!bytes?.length) return undefined;
  return within(`The save ${inputs.save}`, () => gameFromSave(decodeText(bytes), inputs.key));
}

/** Warns where visitors can read the bombs. Whoever can use the form could read the key too. */
function warnIfOpen(runner: Runner, game: Game, { seal, lacksKey }: RunOptions): void {
  if (game.settings.isSealed || runner.inputs.readme === '') return;
  const open = 'This game was dealt without a key, so its save shows the bombs.';
  if (seal) runner.warn(`${open} The next one will be sealed.`);
  else if (lacksKey) runner.warn(`${open} No other will be dealt without one. ${HOW_TO_SEAL}`);
}

async function show(runner: Runner, turn: Turn, options: RunOptions): Promise<void> {
  const { game } = turn;
  const { inputs } = runner;
  runner.setOutput('status', game.status);
  runner.setOutput('turn', game.turn);
  warnIfOpen(runner, game, options);
  const otherSettings = resumeNote(game, options);
  if (otherSettings) runner.warn(`The input "new": ${otherSettings}`);
  // A workflow for clicks passes no moves, so it has no form to type them into.
  const hasForm = inputs.readme === '' || (inputs.moves !== '' && !runner.isIssueEvent);
  const { log, summary } = renderTurn(turn, options, { hasForm, hasColour: runner.hasColour });
  runner.log(log);
  await runner.addToSummary(summary);
}

interface TurnUpdate extends Update {
  readonly turn: Turn;
  readonly gameFiles: GameFiles;
}

/** Plays a click, or else the input `moves`, and commits the result. */
async function playAndPublish(
  runner: Runner,
  options: RunOptions,
  click: Click | undefined,
): Promise<TurnUpdate> {
  const { inputs, issue } = runner;
  const savePath = pathIn(runner, 'save');
  const readmePath = inputs.readme ? pathIn(runner, 'readme') : undefined;
  if (readmePath?.toLowerCase() === savePath.toLowerCase())
    throw new SetupError('The inputs "save" and "readme" name one file. Give each its own.');
  const play = async (tree: Tree, ref: string): Promise<TurnUpdate> => {
    const page = readmePath === undefined ? undefined : await findPage(tree, readmePath);
    const gameFiles = new GameFiles(runner, tree, ref, savePath, page);
    const saved = savedGame(runner, await tree.read(savePath));
    await gameFiles.checkRoom(options, saved);
    const turn = click
      ? playClick(saved, options, click, safeLogin(issue?.author ?? ''))
      : playMoves(saved, options, inputs.moves);
    return {
      turn,
      gameFiles,
      files: await gameFiles.changedBy(turn, options),
      readme: page?.path,
      commitMessage: `Minesweeper: ${turn.subject ?? 'draw the board'}`,
    };
  };
  return (inputs.commit ? commitAndPush : writeLocally)(runner, savePath, play);
}

/** Returns the message with which an error fails the step. */
export function explain(error: unknown): string {
  if (error instanceof SetupError) return printable(error.message);
  if (error instanceof GameError)
    return printable([withFlags(error), ADVICE[error.code]].filter(Boolean).join(' '));
  if (systemCode(error) !== undefined) return printable((error as Error).message);
  const lines = String(error instanceof Error ? error.stack : error).split('\n');
  return ['This is a bug in minesweeper.', ...lines].map(printable).join('\n');
}

/** Comments on an issue, and closes it even if the comment failed. */
async function answer(runner: Runner, issue: Issue, markdown: string): Promise<void> {
  const report = (step: string) => (error: unknown) => {
    const said = error instanceof Error ? error.message : String(error);
    const cure = NO_PERMISSION.test(said) ? 'Give the workflow "permissions: issues: write". ' : '';
    runner.fail(printable(`The issue could not be ${step}. ${cure}GitHub said: ${said}`));
  };
  await issue.comment(markdown).catch(report('answered'));
  await issue.close().catch(report('closed'));
}

/** One run of the action. */
export async function main(runner: Runner): Promise<void> {
  const { issue, inputs } = runner;
  const isVisit = inputs.readme !== '' && runner.isIssueEvent;
  const click = isVisit && issue ? parseTitle(issue.title) : undefined;
  if (isVisit && !click) {
    runner.log('This issue is no new move, so it is left alone.');
    return;
  }
  if (click && inputs.token === '') {
    runner.fail('The input "token" is empty, so no issue could be answered. No move was made.');
    return;
  }
  let reply = SORRY;
  try {
    const options = readRunOptions(runner);
    const { turn, gameFiles } = await playAndPublish(runner, options, click);
    reply = answerTo(turn, gameFiles.site);
    const hiddenBy = !runner.isProfile && gameFiles.page?.hiddenBy;
    if (hiddenBy) {
      runner.warn(
        `The front page shows ${hiddenBy}, and so not the board. To put it there, name that file in the input "readme".`,
      );
    }
    await show(runner, turn, options);
    if (turn.stop) runner.fail(printable(describeStop(turn.stop.message)));
  } catch (error) {
    runner.fail(explain(error));
  }
  if (click && issue) await answer(runner, issue, reply);
}
