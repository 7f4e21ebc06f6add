// A user's text must stay text. Besides control characters, CI runners act on `::name` at the start
// of a line and on `##[name]` or `##vso[name]` anywhere in it, so doubled `:` and `#` are escaped.

function unicodeEscape(text: string): string {
  return text.replace(
    /[\s\S]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Writes each UTF-8 byte of some text as a prefix and two hex digits. */
function byteEscapes(text: string, prefix: string): string {
  const escapeOf = (byte: number) => prefix + byte.toString(16).padStart(2, '0');
  return Array.from(new TextEncoder().encode(text), escapeOf).join('');
}

/** Escapes text to one line that is safe to print: `::x` is `:\u003ax`. Letters of any script stay readable. */
export function printable(text: string): string {
  return text.replace(/[\p{C}\p{Zl}\p{Zp}]|(?<=:):|(?<=#)#/gu, unicodeEscape);
}

/** Escapes JSON to ASCII that is safe to print, and parses to the same value. */
export function printableJson(json: string): string {
  return json.replace(/[\x7f-\uffff]|::+|##+/g, unicodeEscape);
}

/** Serialises a value as one line of `printableJson`. */
export function jsonText(value: unknown): string {
  return printableJson(JSON.stringify(value));
}

/** Quotes text as one shell word, in ASCII: `a.json` as it is, `'a b'`, or `$'\xc3\xa9'` for `é`. */
export function shellWord(text: string): string {
  if (/^[\w./@%+,-][\w./@%+,=-]*$/.test(text)) return text;
  if (!/[^ -~]|::|##/.test(text)) return `'${text.replaceAll("'", "'\\''")}'`;
  return `$'${text.replace(/[^ -~]|['\\:#]/gu, (character) => byteEscapes(character, '\\x'))}'`;
}

/** Wraps text in a Markdown code span that it can't break out of. */
export function markdownCode(text: string): string {
  return `\`${jsonText(text).replace(/[`|<>[\]]/g, unicodeEscape)}\``;
}

/** Percent-encodes a URL, with `%29` for `)`, so that it can't break out of a Markdown link or table. */
export function markdownUrl(text: string): string {
  return text
    .replace(/[^\w\-.~:/?#@!$&+,;=%]|(?<=:):|(?<=#)#/gu, (character) =>
      byteEscapes(character, '%').toUpperCase(),
    )
    .replace(/&(?=#?\w+;)/g, '&amp;');
}
