import { Chalk } from 'chalk';

/** Styles one line of text, and closes the style after it. */
export type Paint = (text: string) => string;

export const plain: Paint = (text) => text;

/**
 * The colours of the digits 1 to 8. Terminal themes redefine the basic 16, so these are from the
 * fixed part of the 256. Each has a contrast of 3.5 or more on white and on black, and of 3 or more
 * on the Nord, Dracula and Solarized Dark backgrounds.
 */
const DIGIT_COLOURS = [33, 65, 196, 135, 166, 31, 199, 100];
const GREY = 244;
const SLATE = 67;
const BLACK = 16;
const WHITE = 231;
/** Backgrounds from proved safe to proved bomb. */
export const HEAT_COLOURS = [77, 151, 187, 229, 222, 216, 209, 203];

/** Backgrounds for the groups of a proof, in turn. None is near that of a mark, a clue or the hint. */
const GROUP_COLOURS = [218, 157, 183, 216, 251];

export interface Theme {
  /** From 1 to 8. */
  readonly digits: readonly Paint[];
  readonly heat: readonly Paint[];
  readonly groups: readonly Paint[];
  readonly faint: Paint;
  /** A second faint shade, for alternate blocks of hidden cells. */
  readonly shaded: Paint;
  readonly strong: Paint;
  readonly clue: Paint;
  readonly mark: Paint;
  readonly pointer: Paint;
  readonly good: Paint;
  readonly bad: Paint;
}

/** Returns the red, green and blue of one of the 256 colours, past the basic 16. */
export function toRgb(colour: number): [number, number, number] {
  const grey = 8 + 10 * (colour - 232);
  const level = (step: number) => [0, 95, 135, 175, 215, 255][Math.floor((colour - 16) / step) % 6];
  return colour >= 232 ? [grey, grey, grey] : [level(36), level(6), level(1)];
}

/**
 * Returns the styles. Without colour, each leaves its text unchanged. `isBasic` takes the nearest of
 * the basic 16 colours. Chalk's own detection is no use, since CI logs report no support.
 */
export function themeOf(isColoured = false, isBasic = false): Theme {
  const chalk = isColoured ? new Chalk({ level: isBasic ? 1 : 2 }) : undefined;
  const inInk = (colour: number, base = chalk) =>
    isBasic ? base?.rgb(...toRgb(colour)) : base?.ansi256(colour);
  const onGround = (ink: number, ground: number) =>
    (isBasic ? inInk(ink)?.bgRgb(...toRgb(ground)) : inInk(ink)?.bgAnsi256(ground)) ?? plain;
  return {
    digits: DIGIT_COLOURS.map((colour) => inInk(colour, chalk?.bold) ?? plain),
    heat: HEAT_COLOURS.map((colour) => onGround(BLACK, colour)),
    groups: GROUP_COLOURS.map((colour) => onGround(BLACK, colour)),
    faint: inInk(GREY) ?? plain,
    shaded: inInk(SLATE) ?? plain,
    clue: onGround(BLACK, 153),
    strong: chalk?.bold ?? plain,
    mark: onGround(BLACK, 220),
    pointer: onGround(WHITE, 27),
    good: onGround(WHITE, 28),
    bad: onGround(WHITE, 160),
  };
}
