/** The rules as plainly as they can be written, sharing no code with the engine. */
export class Model {
  constructor(board) {
    this.bombs = board.split('/').map((row) => [...row].map((symbol) => symbol === 'x'));
    this.grid = this.bombs.map((row) => row.map(() => 'o'));
    this.status = 'playing';
    this.cursor = [0, 0];
    this.past = [];
    /** The line of each move that was made, and of each that was taken back, oldest first. */
    this.made = [];
    this.undone = [];
  }

  around(row, col) {
    return [-1, 0, 1]
      .flatMap((down) => [-1, 0, 1].map((right) => [row + down, col + right]))
      .filter(([r, c]) => this.grid[r]?.[c] !== undefined && (r !== row || c !== col));
  }

  get remaining() {
    return (
      this.bombs.flat().filter(Boolean).length - this.grid.flat().filter((s) => s === 'M').length
    );
  }

  remember() {
    this.past.push(this.grid.map((row) => [...row]));
  }

  open(row, col) {
    if (this.grid[row][col] !== 'o') return;
    if (this.bombs[row][col]) {
      this.status = 'lost';
      return;
    }
    const count = this.around(row, col).filter(([r, c]) => this.bombs[r][c]).length;
    this.grid[row][col] = String(count);
    if (count === 0) for (const [r, c] of this.around(row, col)) this.open(r, c);
  }

  clear(row, col) {
    if (this.grid[row][col] === 'M') return false;
    if (this.grid[row][col] === 'o') this.remember();
    this.open(row, col);
    return true;
  }

  mark(row, col) {
    const symbol = this.grid[row][col];
    if (symbol !== 'M' && (symbol !== 'o' || this.remaining === 0)) return false;
    this.remember();
    this.grid[row][col] = symbol === 'M' ? 'o' : 'M';
    return true;
  }

  chord(row, col) {
    const near = (symbol) => this.around(row, col).filter(([r, c]) => this.grid[r][c] === symbol);
    if (near('M').length === 0 || this.grid[row][col] !== String(near('M').length)) return false;
    if (near('o').length > 0) this.remember();
    for (const [r, c] of near('o')) this.open(r, c);
    return true;
  }

  finish() {
    if (this.status !== 'playing') return true;
    this.remember();
    const isRight = (symbol, r, c) => symbol !== 'o' && (symbol === 'M') === this.bombs[r][c];
    this.status = this.grid.every((row, r) => row.every((s, c) => isRight(s, r, c)))
      ? 'won'
      : 'lost';
    return true;
  }

  undo(count = 1) {
    if (count > this.past.length) return false;
    [this.grid] = this.past.splice(-count);
    this.undone.unshift(...this.made.splice(-count));
    this.status = 'playing';
    return true;
  }

  redo(count = 1) {
    if (count > this.undone.length) return false;
    const later = this.undone.slice(count);
    for (const line of this.undone.slice(0, count)) this.apply(line);
    this.undone = later;
    return true;
  }

  move(key) {
    const [down, right] = { w: [-1, 0], a: [0, -1], s: [1, 0], d: [0, 1] }[key];
    const [row, col] = [this.cursor[0] + down, this.cursor[1] + right];
    if (this.grid[row]?.[col] !== undefined) this.cursor = [row, col];
    return true;
  }

  /** Returns whether the line was allowed. */
  apply(line) {
    const [verb, ...words] = line.split(' ');
    if (verb === 'move') return this.move(words[0]);
    if (verb === 'undo' || verb === 'redo') return this[verb](...words.map(Number));
    const cell = words.length > 0 ? words.map(Number) : this.cursor;
    if (verb === 'finish') this.finish();
    else if (this.status !== 'playing' || !this[verb](...cell)) return false;
    this.cursor = cell;
    if (this.past.length > this.made.length) {
      this.made.push(verb === 'finish' ? verb : `${verb} ${cell.join(' ')}`);
      this.undone = [];
    }
    return true;
  }

  get shown() {
    const revealed = (symbol, r, c) => (this.bombs[r][c] ? 'x' : symbol.replace('o', '0'));
    return this.grid
      .map((row, r) => row.map((s, c) => (this.status === 'lost' ? revealed(s, r, c) : s)).join(''))
      .join('/');
  }
}
