import { jsonText } from '../escape.ts';
import { unknownPlaceholders } from '../render/markdown.ts';
import type { RenderOptions } from '../render/render.ts';
import { leftOut, rendererOf } from '../render/render.ts';
import type { Report } from '../render/report.ts';
import { pathWord } from '../store/system.ts';
import { listed } from '../words.ts';
import { chooseTheme } from './colour.ts';
import type { Io, Output } from './io.ts';
import { asNote, statedWidth, writeTo } from './io.ts';
import type { SharedOptions } from './options.ts';

/** An answer that has no board. It has `fields` in JSON, and is `output` in every other format. */
export interface Reply {
  readonly output: string | Uint8Array;
  readonly fields: object;
}

/** Prints a call's answers in its format. With `--quiet`, it prints nothing. */
export class Printer {
  /** Worked out at the first report, since a call that prints none need not ask the terminal. */
  private renderOptions: RenderOptions | undefined;

  /** With `isAside`, reports go to standard error, because a piped save has standard output. */
  constructor(
    private readonly io: Io,
    private readonly options: SharedOptions,
    private readonly isAside = false,
  ) {}

  /** Prints a report, and on standard error what the format has no place for. */
  report(report: Report): void {
    this.draw(report, { isLast: true });
  }

  /** The same for a report that another will follow. Returns false if the reader has gone. */
  earlierReport(report: Report): boolean {
    return this.draw(report, { isLast: false });
  }

  reply({ output, fields }: Reply): void {
    if (this.options.quiet) return;
    const isJson = this.options.format === 'json';
    writeTo(this.io.stdout, isJson ? `${jsonText({ ok: true, ...fields })}\n` : output);
  }

  /** Writes a message on standard error. */
  note(message: string): void {
    if (!this.options.quiet) writeTo(this.io.stderr, asNote(message, this.io));
  }

  private draw(report: Report, { isLast }: { isLast: boolean }): boolean {
    const { format, quiet } = this.options;
    if (quiet) return true;
    const output = this.isAside ? this.io.stderr : this.io.stdout;
    this.renderOptions ??= this.renderOptionsFor(output);
    const menu = this.options.menu && isLast && !this.isAside;
    const { render, gap = '' } = rendererOf(format);
    const text = render(report, { ...this.renderOptions, menu });
    const hasReader = writeTo(output, isLast ? text : text + gap);
    const rest = leftOut(report, format);
    if (rest) this.note(rest);
    return hasReader;
  }

  private renderOptionsFor(output: Output): RenderOptions {
    const { colour, link, save } = this.options;
    const unknown = link === undefined ? [] : unknownPlaceholders(link);
    if (unknown.length > 0) {
      const names = listed(unknown, 'and');
      this.note(
        `--link fills in only {row}, {col} and {turn}, so every link holds ${names} as it is.`,
      );
    }
    const isTerminal = output.kind() === 'terminal';
    return {
      theme: chooseTheme(colour, this.io.env, output),
      width: statedWidth(output, this.io.env),
      // A terminal that reports no height is taken to have room for anything.
      height: isTerminal ? output.rows() || Infinity : undefined,
      saveWord: save && pathWord(save),
      link,
    };
  }
}
