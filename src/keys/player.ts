import type { Key } from 'node:readline';
import type { Place } from '../engine/grid.ts';
import type { View } from '../engine/view.ts';
import { GameError } from '../errors.ts';
import { printable } from '../escape.ts';
import type { Game } from '../game/game.ts';
import { canUndo } from '../game/game.ts';
import { optionsOf } from '../game/new-game.ts';
import { displayView } from '../render/display.ts';
import type { HintReport, NudgeReport, Report } from '../render/report.ts';
import { explainLoss, hintReport, nudgeReport, subjectOfGame } from '../session/reports.ts';
import type { LoadOptions, Saved } from '../session/saves.ts';
import { canRestore, loadGame, restoreGame, startGame, updateGame } from '../session/saves.ts';
import type { SaveStore } from '../store/save-file.ts';
import { MEANINGS } from '../symbols.ts';
import {
  describeDeal,
  describeLossesUndone,
  describeReplaced,
  describeResult,
  describeStatus,
} from '../wording/moves.ts';
import { counted, placeName, sentences } from '../words.ts';
import type { KeyRequest } from './bindings.ts';
import { isRestoreKey, requestOf } from './bindings.ts';

/** What the screen shows. */
export interface Scene {
  readonly report: Report;
  /** A question or a refusal, which the player must not miss. */
  readonly alert?: string;
  /** The cell to keep in sight. */
  readonly focus: Place;
}

const YES_OR_NO = 'Y: yes. Any other key: no.';

const ADVICE: Partial<Record<GameError['code'], string>> = {
  'game-over': 'Press R for a new game.',
  'cell-marked': 'Press M to take the mark off first.',
  'no-marks-left': 'Press M on a mark to take it off.',
  'save-missing': 'Press R to start a game.',
  'save-busy': 'Press the key again.',
};

/** Returns the question to ask before a request that would throw the game away, if any. */
function questionBefore({ verb }: KeyRequest, game: Game): string | undefined {
  if (game.status !== 'playing' || (verb !== 'finish' && verb !== 'reset')) return undefined;
  const view = game.view();
  if (verb === 'reset')
    return view.turn === 0 ? undefined : `Give up this game, and start another? ${YES_OR_NO}`;
  const { safeCellsLeft, remainingBombs } = view;
  if (safeCellsLeft > 0) {
    return `With ${counted(safeCellsLeft + remainingBombs, 'cell')} neither cleared nor marked, finishing loses. Finish anyway? ${YES_OR_NO}`;
  }
  return remainingBombs > 0
    ? `Mark the ${counted(remainingBombs, 'bomb')} left, and win? ${YES_OR_NO}`
    : undefined;
}

/** Says what a cell holds, for a player who hears the screen or reads it in braille. */
function describeCell(view: View, { row, col }: Place): string {
  const symbol = displayView(view)[row][col];
  const meaning = { o: 'hidden', M: 'marked', ' ': 'blank', ...MEANINGS }[symbol];
  return `${placeName({ row, col })}: ${meaning ?? `number ${symbol}`}.`;
}

function describeUnknownKey({ sequence = '' }: Key): string {
  const name = /^[\p{L}\p{N}]$/u.test(sequence) ? `The key ${sequence}` : 'That key';
  return `${name} does nothing here. The arrows work on any keyboard layout.`;
}

/** Returns whether an error means that there is no saved game, as opposed to a broken one. */
export function isSaveAbsent(error: unknown): boolean {
  return (
    error instanceof GameError && (error.code === 'save-missing' || error.facts.file === 'empty')
  );
}

/** Turns keys into moves on a save, which others may be playing too. */
export class Player {
  /** The last hint or nudge, which stays in sight until the board changes. */
  private hint: HintReport | NudgeReport | undefined;
  private alert: string | undefined;
  /** The request that waits for a yes or no. */
  private unconfirmed: KeyRequest | undefined;
  /** The game as it was last shown, to tell when someone else has played. */
  private shown = '';
  /** The alert is about the save, so it goes once the save loads again. */
  private isSaveUnusable = false;

  constructor(
    private readonly store: SaveStore,
    private readonly options: LoadOptions,
    private game: Game,
    private message: string,
  ) {}

  scene(): Scene {
    const view = this.game.view();
    this.shown = JSON.stringify(view);
    const canWin = view.status === 'playing' && view.safeCellsLeft === 0;
    const message = sentences(
      this.message,
      canWin && 'Every safe cell is clear: press F to win.',
      view.status === 'won' && describeLossesUndone(view),
    );
    const hinted = this.hintOn(this.game);
    const { alert } = this;
    if (!hinted)
      return { report: { kind: 'game', view, headline: message }, alert, focus: view.cursor };
    // A hint that was just asked for has no other message, and is scrolled into sight.
    const report = { ...hinted, view, headline: sentences(message, hinted.headline) };
    const target = hinted.kind === 'hint' ? hinted.hint : hinted.nudge.numbers[0];
    return { report, alert, focus: this.message === '' && target ? target : view.cursor };
  }

  /** Plays keys with as few loads and writes as it can, so that it keeps up with a held key. */
  press(keys: readonly Key[]): void {
    const waiting = [...keys];
    while (waiting.length > 0) {
      const key = waiting.shift() as Key;
      if (isRestoreKey(key) && !this.unconfirmed)
        this.tolerate(() => this.switchTo(restoreGame(this.store, this.options)));
      // A keystroke that changes nothing needs no lock, and works on a sealed save without its key.
      else if (!this.mayWrite(key)) this.tolerate(() => this.pressKey(this.load(), key));
      else this.tolerate(() => this.playBatch(key, waiting));
    }
  }

  /**
   * Plays a key and those that wait behind it, under one lock. A confirmed reset is a batch of its
   * own, so that the save which is kept has every move before it.
   */
  private playBatch(first: Key, waiting: Key[]): void {
    try {
      const { game, replacedTurn } = updateGame(this.store, this.options, (game) => {
        this.tolerate(() => this.pressKey(game, first));
        while (waiting.length > 0 && !isRestoreKey(waiting[0])) {
          if (this.unconfirmed || game.resets.underWay > 0) return;
          this.tolerate(() => this.pressKey(game, waiting.shift() as Key));
        }
      });
      this.game = game;
      this.message = sentences(this.message, replacedTurn && describeReplaced(replacedTurn, 'B'));
    } catch (error) {
      // The other keys would meet the same error, perhaps each after a wait.
      const dropped = [first, ...waiting.splice(0)];
      if (!isSaveAbsent(error) || !dropped.some((key) => requestOf(key)?.verb === 'reset'))
        throw error;
      // The save was deleted, so R starts a game with the same settings.
      const options = { ...optionsOf(this.game.settings), ...this.options, resume: true };
      this.switchTo(startGame(this.store, options));
    }
  }

  /** Goes on with a game that has just taken the place of the old one in the save. */
  private switchTo({ game, message }: Saved & { message: string }): void {
    this.startAfresh();
    this.game = game;
    this.message = message;
  }

  /** Reloads the save, in case another process changed it. */
  refresh(): void {
    this.tolerate(() => {
      if (JSON.stringify(this.load().view()) === this.shown && !this.isSaveUnusable) return;
      this.startAfresh();
      this.message = `The save was changed from elsewhere. ${describeStatus(this.game.view())}`;
    });
  }

  private load(): Game {
    this.game = loadGame(this.store, this.options);
    return this.game;
  }

  private hintOn(game: Game): HintReport | NudgeReport | undefined {
    const boardOf = ({ status, playerGrid }: View) => `${status}${playerGrid}`;
    if (this.hint && boardOf(this.hint.view) !== boardOf(game.view())) this.hint = undefined;
    return this.hint;
  }

  private mayWrite(key: Key): boolean {
    if (this.unconfirmed) return key.name === 'y';
    const verb = requestOf(key)?.verb;
    // A second H moves the cursor to the hint.
    if (verb === 'hint') return this.hintOn(this.game)?.kind === 'hint';
    return verb !== undefined && verb !== 'nudge';
  }

  private startAfresh(): void {
    this.alert = undefined;
    this.isSaveUnusable = false;
    this.unconfirmed = undefined;
  }

  /** Runs `step`. A `GameError` becomes an alert, and play goes on. */
  private tolerate(step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      this.unconfirmed = undefined;
      this.isSaveUnusable = error.code.startsWith('save-');
      const isAtStart = error.code === 'nothing-to-undo' && canRestore(this.store);
      const advice = isAtStart ? 'B restores the game that was last replaced.' : ADVICE[error.code];
      this.alert = sentences(printable(error.message), advice);
    }
  }

  private pressKey(game: Game, key: Key): void {
    const { unconfirmed } = this;
    if (unconfirmed) {
      this.startAfresh();
      this.message = key.name === 'y' ? this.carryOut(game, unconfirmed) : 'The game goes on.';
      return;
    }
    const request = requestOf(key);
    if (!request) {
      this.alert = describeUnknownKey(key);
      return;
    }
    this.startAfresh();
    this.alert = questionBefore(request, game);
    if (this.alert) this.unconfirmed = request;
    else this.message = this.carryOut(game, request);
  }

  /** Applies a request, and returns its message. */
  private carryOut(game: Game, request: KeyRequest): string {
    if (request.verb === 'hint') {
      const shown = this.hintOn(game);
      if (shown?.kind === 'hint') return this.carryOut(game, { verb: 'move', to: shown.hint });
      this.hint = hintReport(subjectOfGame(game));
      return '';
    }
    if (request.verb === 'nudge') {
      this.hint = nudgeReport(subjectOfGame(game));
      return '';
    }
    if (request.verb === 'reset') {
      game.reset();
      return describeDeal(game);
    }
    if (request.verb === 'finish' && game.status === 'playing' && game.view().safeCellsLeft === 0)
      game.move({ verb: 'mark', places: [], mode: 'rest' });
    const { turn } = game;
    const result = game.move(request);
    const message = describeResult(result, game.history(turn));
    if (result.kind === 'redone' && game.status === 'lost')
      return `${message} ${explainLoss(game)}`;
    if (result.kind === 'exploded') return `Boom! ${explainLoss(game)}`;
    if (result.kind === 'finished' && result.hidden > 0 && canUndo(game))
      return `${message} U takes that back.`;
    if (result.kind === 'moved') return describeCell(game.view(), result);
    if (result.kind !== 'cleared') return message;
    const view = game.view();
    return `${message} ${describeCell(view, view.cursor)}`;
  }
}
