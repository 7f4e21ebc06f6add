import { Chalk, type ChalkInstance } from 'chalk';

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

/** Takes each colour from the 256. */
function richTheme(chalk: ChalkInstance | undefined): Theme {
  const ink = (colour: number) => chalk?.ansi256(colour) ?? plain;
  const onGround = (ink: number, ground: number) => chalk?.ansi256(ink).bgAnsi256(ground) ?? plain;
  return {
    digits: DIGIT_COLOURS.map((colour) => chalk?.bold.ansi256(colour) ?? plain),
    heat: HEAT_COLOURS.map((colour) => onGround(BLACK, colour)),
    groups: GROUP_COLOURS.map((colour) => onGround(BLACK, colour)),
    faint: ink(GREY),
    shaded: ink(SLATE),
    clue: onGround(BLACK, 153),
    strong: chalk?.bold ?? plain,
    mark: onGround(BLACK, 220),
    pointer: onGround(WHITE, 27),
    good: onGround(WHITE, 28),
    bad: onGround(WHITE, 160),
  };
}

/** Picks from the basic 16 by name, for a dark log. Rounding would turn most pastels into white. */
function basicTheme({ bold, black, whiteBright, gray, blue }: ChalkInstance): Theme {
  const { blueBright, green, redBright, magenta, yellow, cyan, magentaBright, yellowBright } = bold;
  const { bgGreen, bgGreenBright, bgCyan, bgWhite, bgYellowBright } = black;
  const { bgMagentaBright, bgMagenta, bgRedBright, bgRed } = black;
  return {
    digits: [blueBright, green, redBright, magenta, yellow, cyan, magentaBright, yellowBright],
    heat: [
      bgGreen,
      bgGreenBright,
      bgCyan,
      bgWhite,
      bgYellowBright,
      bgMagentaBright,
      bgRedBright,
      bgRed,
    ],
    groups: [bgMagentaBright, bgGreenBright, bgWhite, bgRedBright, bgMagenta],
    faint: gray,
    shaded: blue,
    clue: black.bgCyanBright,
    strong: bold,
    mark: black.bgYellow,
    pointer: whiteBright.bgBlue,
    good: whiteBright.bgGreen,
    bad: whiteBright.bgRed,
  };
}

/**
 * Returns the styles. Without colour, each leaves its text unchanged. `isBasic` keeps to the basic 16
 * colours. Chalk's own detection is no use, since CI logs report no support.
 */
export function themeOf(isColoured = false, isBasic = false): Theme {
  if (!isColoured) return richTheme(undefined);
  return isBasic ? basicTheme(new Chalk({ level: 1 })) : richTheme(new Chalk({ level: 2 }));
}
