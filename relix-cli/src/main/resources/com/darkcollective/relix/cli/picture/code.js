// Shows SQL or algebra with numbered lines, lightly coloured.

const KEYWORDS = new Set(`all and any as asc between by case cast create cross def desc distinct else end except exists
  false from full group having in inner insert intersect into is join key lateral left like limit not null offset on or
  order outer over partition primary query recursive right select table then true union using values view when where
  with`.split(/\s+/));

const TOKEN = /(--.*|\/\*[^]*?(?:\*\/|$))|('[^']*'?|\d[\d.]*)|"[^"]*"?|`[^`]*`?|[\p{L}_][\p{L}\p{N}_]*|\s+|[^]/gu;

/** A longer text is not coloured, which saves an element for each word. */
const LONGEST_COLOURED = 50_000;

class Listing {
  #lines = [[]];
  #markedLine;

  constructor(text) {
    const plain = text.length > LONGEST_COLOURED;
    for (const [token, comment, literal] of text.replace(/\r\n?/g, '\n').trimEnd().matchAll(TOKEN)) {
      const kind = comment ? 'comment' : literal ? 'literal' : KEYWORDS.has(token.toLowerCase()) && 'keyword';
      token.split('\n').forEach((part, i) => {
        if (i > 0) this.#lines.push([]);
        this.#lines.at(-1).push({text: part, kind: !plain && kind});
      });
    }
    this.element = html('div', {class: 'listing'}, this.#lines.map((_, i) => html('div', {}, this.#code(i + 1))));
  }

  /** Marks the token at a place, or with no arguments, nothing. Gives the mark's element. */
  mark(line, column) {
    if (this.#markedLine) this.#redraw(this.#markedLine);
    this.#markedLine = line <= this.#lines.length ? line : undefined;
    return this.#markedLine && this.#redraw(line, column).querySelector('mark');
  }

  #redraw(line, column) {
    return fill(this.element.children[line - 1], this.#code(line, column));
  }

  /** Columns count code points, from 1. */
  #code(line, column) {
    let end = 1;
    const code = html('code', {}, this.#lines[line - 1].map(({text, kind}) => {
      const start = end;
      end += [...text].length;
      return start <= column && column < end ? html('mark', {}, text) : kind ? html('span', {class: kind}, text) : text;
    }));
    code.normalize();
    return code;
  }
}
