/** @import {Marker, Xterm} from './xterm_api.js' */
/** @typedef {{row: number, column: number}} Point In the normal buffer, whose row 0 is the oldest that is kept. */

/**
 * @param {Point} first
 * @param {Point} second
 */
const isBefore = (first, second) =>
    first.row < second.row || (first.row === second.row && first.column < second.column);

/**
 * The buffer of xterm.js as the tracker's grid: an anchor, and the text after it. docs/own-grid.md has the contract.
 *
 * A marker follows the anchor's row as it scrolls. But xterm.js disposes of the markers on a row that it erases, and
 * has none for a buffer that is not showing. At such times the anchor is *detached*: only a position on the screen.
 */
export class XtermGrid {
  #terminal;
  #subscriptions;
  #column = 0;
  /** @type {number | undefined} The anchor's row on the screen, while it is detached. */
  #detachedRow;
  /** @type {Marker | undefined} */
  #row;
  /** @type {Marker | undefined} The first row of the anchor's line. It and `#cells` outlast a reflow. */
  #line;
  #cells = 0;
  #wasAlternate;

  /** @param {Xterm} terminal */
  constructor(terminal) {
    this.#terminal = terminal;
    this.#wasAlternate = this.#isAlternate;
    this.#subscriptions = [
      // These run before xterm.js handles the sequence, and do not replace its handlers.
      ...[...'JKLMST'].map((final) => terminal.parser.registerCsiHandler({final}, ([parameter]) => {
        if (!this.#isAlternate) this.#beforeEditing(final, typeof parameter === 'number' ? parameter : 0);
        return false;
      })),
      terminal.parser.registerEscHandler({final: 'c'}, () => {
        this.#detach(0, 0);
        return false;
      }),
      terminal.onScroll(() => this.#attach(1)),
      terminal.onWriteParsed(() => this.#attach()),
      terminal.onResize(() => this.#afterReflow()),
      terminal.buffer.onBufferChange(() => {
        if (!this.#isAlternate && !this.#wasAlternate) this.#detach(0, 0);  // A reset has made a new buffer.
        this.#wasAlternate = this.#isAlternate;
        this.#attach();
      }),
    ];
    this.moveAnchor();
  }

  dispose() {
    this.#detach(0, 0);
    for (const subscription of this.#subscriptions) subscription.dispose();
  }

  state() {
    const {cols, buffer} = this.#terminal;
    return {columns: cols, cursorColumn: Math.min(buffer.active.cursorX, cols - 1), alternate: this.#isAlternate};
  }

  cursorRow() {
    const {row} = this.#cursor;
    const written = this.#endOf(row, ['']);
    if (this.#buffer.cursorY === 0) return {written};
    const wrappedTextEnd = this.#endOf(row - 1, ['', ' ']);
    // xterm.js forgets a wrap when the second row is erased, as fish does, but the blanks that caused it are still there.
    const isPadded = wrappedTextEnd < this.#terminal.cols && this.#endOf(row - 1, ['']) === this.#terminal.cols;
    return this.#wraps(row - 1) || isPadded ? {written, wrappedTextEnd} : {written};
  }

  moveAnchor() {
    this.#detach(this.#buffer.cursorY, this.#buffer.cursorX);
    this.#attach();
  }

  /** @param {boolean} toEnd Whether to go on past the cursor, to the last cell that is not blank. */
  read(toEnd) {
    const anchor = this.#anchor;
    const start = anchor ?? {row: 0, column: 0};
    const cursor = this.#cursor;
    let lastRow = toEnd ? this.#buffer.length - 1 : cursor.row;
    while (lastRow > cursor.row && !this.#buffer.getLine(lastRow)?.translateToString(true)) lastRow--;

    const lines = [''];
    for (let row = start.row; row <= lastRow; row++) {
      const end = row === lastRow && !toEnd ? cursor.column : this.#width(row);
      const begin = row === start.row ? start.column : 0;
      lines[lines.length - 1] += this.#buffer.getLine(row)?.translateToString(false, begin, end) ?? '';
      if (row < lastRow && !this.#wraps(row)) lines.push('');
    }
    const text = lines.map((line, index) => index < lines.length - 1 || toEnd ? withoutTrailingBlanks(line) : line);
    return {text: text.join('\n'), truncated: anchor === undefined};
  }

  /** A marker for the cursor's line, or none on the alternate screen. It is on the first row, which a reflow keeps. */
  markCursor() {
    return this.#isAlternate ? undefined : this.#mark(this.#firstRow(this.#cursor.row));
  }

  get #buffer() {
    return this.#terminal.buffer.normal;
  }

  get #isAlternate() {
    return this.#terminal.buffer.active.type === 'alternate';
  }

  get #cursor() {
    return {row: this.#buffer.baseY + this.#buffer.cursorY, column: this.#buffer.cursorX};
  }

  /** Undefined once its row has left the scrollback. */
  get #anchor() {
    if (this.#detachedRow !== undefined) return {row: this.#buffer.baseY + this.#detachedRow, column: this.#column};
    return this.#row?.isDisposed === false ? {row: this.#row.line, column: this.#column} : undefined;
  }

  /** @param {number} row */
  #wraps(row) {
    // The buffer is a ring, so the row after the last one is the first.
    return row + 1 < this.#buffer.length && this.#buffer.getLine(row + 1)?.isWrapped === true;
  }

  /**
   * The columns that belong to a row's line. The last one is skipped if a wide character did not fit in it.
   * @param {number} row
   */
  #width(row) {
    const {cols} = this.#terminal;
    if (!this.#wraps(row) || this.#buffer.getLine(row + 1)?.getCell(0)?.getWidth() !== 2) return cols;
    const last = this.#buffer.getLine(row)?.getCell(cols - 1);
    return last?.getChars() === '' && last.getWidth() === 1 ? cols - 1 : cols;
  }

  /**
   * The column after a row's last character that is not one of these. An erased cell has the empty string.
   * @param {number} row
   * @param {string[]} skipped
   */
  #endOf(row, skipped) {
    const line = this.#buffer.getLine(row);
    for (let column = this.#terminal.cols - 1; column >= 0; column--) {
      const cell = line?.getCell(column);
      if (cell && !skipped.includes(cell.getChars())) return column + cell.getWidth();
    }
    return 0;
  }

  /** @param {number} row */
  #firstRow(row) {
    while (row > 0 && this.#wraps(row - 1)) row--;
    return row;
  }

  /** @param {number} row */
  #mark(row) {
    return this.#terminal.registerMarker(row - this.#cursor.row);
  }

  /**
   * @param {number} screenRow
   * @param {number} column
   */
  #detach(screenRow, column) {
    this.#row?.dispose();
    this.#line?.dispose();
    this.#row = this.#line = undefined;
    this.#detachedRow = screenRow;
    this.#column = column;
  }

  /** @param {number} [scrolled] How far the screen has moved up since the anchor was detached. */
  #attach(scrolled = 0) {
    if (this.#detachedRow === undefined || this.#isAlternate) return;
    const row = this.#buffer.baseY + this.#detachedRow - scrolled;
    this.#detachedRow = undefined;
    if (row < 0) return;
    const first = this.#firstRow(row);
    this.#row = this.#mark(row);
    this.#line = this.#mark(first);
    this.#cells = this.#column;
    for (let above = first; above < row; above++) this.#cells += this.#width(above);
  }

  #afterReflow() {
    if (this.#line?.isDisposed !== false) return;
    let row = this.#line.line;
    let cells = this.#cells;
    while (this.#wraps(row) && cells >= this.#width(row)) cells -= this.#width(row++);
    this.#detach(row - this.#buffer.baseY, Math.min(cells, this.#terminal.cols));
    this.#attach();
  }

  /**
   * Moves the anchor as a function that erases or shifts rows is about to move its cell.
   * @param {string} final
   * @param {number} parameter
   */
  #beforeEditing(final, parameter) {
    const anchor = this.#anchor;
    const top = this.#buffer.baseY;
    if (!anchor) return;
    if (final === 'J' && parameter === 3) {
      this.#detach(Math.max(anchor.row - top, 0), anchor.row < top ? 0 : anchor.column);
    } else if (anchor.row >= top) {
      const moved = final === 'J' || final === 'K' ? this.#afterErasing(anchor, final, parameter) :
                                                     this.#afterShifting(anchor, final, parameter || 1);
      if (moved) this.#detach(moved.row - top, moved.column);
    }
  }

  /**
   * @param {Point} anchor
   * @param {'J' | 'K'} final
   * @param {number} part 0 is from the cursor, 1 is up to it, and 2 is all.
   * @returns {Point | undefined} The start of what is erased, if that holds the anchor.
   */
  #afterErasing(anchor, final, part) {
    const cursor = this.#cursor;
    if (part > 2 || (final === 'K' && anchor.row !== cursor.row)) return undefined;
    if (part === 0) return isBefore(cursor, anchor) ? cursor : undefined;
    if (part === 1 && isBefore(cursor, anchor)) return undefined;
    if (final === 'K') return anchor.column > 0 ? {row: cursor.row, column: 0} : undefined;
    const {options} = this.#terminal;
    if (part === 2 && 'scrollOnEraseInDisplay' in options && options.scrollOnEraseInDisplay) {
      this.#attach();  // The rows go to the scrollback, with their markers.
      return undefined;
    }
    return {row: this.#buffer.baseY, column: 0};
  }

  /**
   * xterm.js does not expose its scrolling region, so this takes it to be the whole screen.
   * @param {Point} anchor
   * @param {string} final L and M insert and delete rows at the cursor; T and S do so at the top.
   * @param {number} count
   * @returns {Point | undefined}
   */
  #afterShifting({row, column}, final, count) {
    const from = final === 'L' || final === 'M' ? this.#cursor.row : this.#buffer.baseY;
    const bottom = this.#buffer.baseY + this.#terminal.rows - 1;
    if (row < from) return undefined;
    if (final === 'M' || final === 'S') return row - count < from ? {row: from, column: 0} : {row: row - count, column};
    if (row === from && column === 0) return {row, column};  // The new rows come after the anchor, like any text.
    return row + count > bottom ? {row: bottom, column: 0} : {row: row + count, column};
  }
}

/** @param {string} line */
function withoutTrailingBlanks(line) {
  let end = line.length;
  while (line[end - 1] === ' ') end--;
  return line.slice(0, end);
}
