// Finds the code in a Markdown page, where a marker is only an example. Each function returns as many
// lines as it got, with the word `code` in place of each line of code.

/** Three backticks or tildes, perhaps after the `>` of a quote or the `1.` of a list. */
const FENCE = /^[ \t>*+\-\d.)]*(`{3,}|~{3,})(.*)/;
const INDENTED = /^(?: {4}|\t)/;
/** A heading or an empty line. Only after one of those does an indented line begin code. */
const ENDS_BLOCK = /^(?:#|\s*$)/;
const OPENS_ELEMENT = /<(?:pre|code)\b/i;
const CLOSES_ELEMENT = /<\/(?:pre|code)>/i;

/** Hides each fenced block that is closed. */
export function withoutFences(lines: readonly string[]): string[] {
  const shown = [...lines];
  let opening: { at: number; mark: string } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, mark, rest] = FENCE.exec(line) ?? [];
    // With more backticks on its line, it is a span within a paragraph.
    if (mark === undefined || rest.includes('`')) continue;
    if (!opening) {
      opening = { at, mark };
    } else if (mark.startsWith(opening.mark) && rest.trim() === '') {
      shown.fill('code', opening.at, at + 1);
      opening = undefined;
    }
  }
  return shown;
}

/** Hides indented code, and each `pre` or `code` element that is closed. */
export function withoutOtherCode(lines: readonly string[]): string[] {
  const shown = [...lines];
  let elementStart: number | undefined;
  let isBetweenBlocks = true;
  for (const [at, line] of lines.entries()) {
    if (isBetweenBlocks && INDENTED.test(line)) shown[at] = 'code';
    else isBetweenBlocks = ENDS_BLOCK.test(line);

    if (OPENS_ELEMENT.test(line)) elementStart = at;
    if (elementStart !== undefined && CLOSES_ELEMENT.test(line)) {
      shown.fill('code', elementStart, at + 1);
      elementStart = undefined;
    }
  }
  return shown;
}
