// How long to listen for a line that a bot writes unasked.
//
// Once the next view has gone out, such a line looks like its answer, and the bot stays an answer
// behind. So we wait a moment before we send one. A bot that is in step spends that moment idle, and
// the waits therefore come out of allowances that grow with the time of the run.

/** The share of a run's time that each allowance may use. */
const SHARE_OF_RUN = 0.03;
/** A timer can't wait for less. */
const SHORTEST_MS = 1;
const AFTER_ANSWER_MS = { least: 2, most: 50 };
const ON_SUSPICION_MS = 50;
/** More than one, since a model's time to answer varies widely. */
const THOROUGH_WAITS = 3;

class Allowance {
  private readonly startedAt = performance.now();

  constructor(private balance: number) {}

  /** Returns as many of the wanted milliseconds as there are left. */
  take(wanted: number): number {
    const earned = (performance.now() - this.startedAt) * SHARE_OF_RUN;
    const taken = Math.min(wanted, this.balance + earned);
    if (taken < SHORTEST_MS) return 0;
    this.balance -= taken;
    return taken;
  }
}

/** The waits of one job, in milliseconds. */
export class Listening {
  private readonly routine = new Allowance(100);
  private readonly suspicious = new Allowance(1000);
  private answers = 0;
  private answeringMs = 0;
  private lastAnswerMs = 0;
  private thoroughWaitsLeft = THOROUGH_WAITS;

  /** Returns the wait for a second line, after an answer that took the bot so long. */
  afterAnswer(milliseconds: number): number {
    this.answers++;
    this.answeringMs += milliseconds;
    this.lastAnswerMs = milliseconds;
    const { least, most } = AFTER_ANSWER_MS;
    return this.routine.take(Math.min(least + milliseconds * SHARE_OF_RUN, most));
  }

  /** Returns the wait, as far as the allowance goes, for a bot that may still have a view to answer. */
  onSuspicion(): number {
    return this.suspicious.take(this.timeToAnswer());
  }

  /** Like `onSuspicion`, but the first few of these waits are never cut short, however slow the bot. */
  thorough(): number {
    return this.thoroughWaitsLeft-- > 0 ? this.timeToAnswer() : this.onSuspicion();
  }

  /** Call it after a bot was out of step: once restarted, it may well be so again. */
  distrust(): void {
    this.thoroughWaitsLeft = THOROUGH_WAITS;
  }

  private timeToAnswer(): number {
    const usual = this.answeringMs / Math.max(this.answers, 1);
    return ON_SUSPICION_MS + 2 * Math.max(usual, this.lastAnswerMs);
  }
}
