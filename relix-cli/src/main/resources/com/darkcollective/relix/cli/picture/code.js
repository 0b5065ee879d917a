// Shows SQL or algebra with numbered lines, lightly coloured.

const KEYWORDS = new Set(`all and any as asc between by case cast create cross def desc distinct else end except exists
  false from full group having in inner insert intersect into is join key lateral left like limit not null offset on or
  order outer over partition primary query recursive right select table then true union using values view when where
  with`.split(/\s+/));

/** A kind of token, and a function that gives the end of one that starts at an offset, or else false. */
function tokenForm(kind, pattern) {
  const sticky = new RegExp(pattern, 'yu');
  return [kind, (text, start) => {
    sticky.lastIndex = start;
    return sticky.test(text) && sticky.lastIndex;
  }];
}

/** SQL's block comments nest. */
function nestedComment(text, start) {
  if (!text.startsWith('/*', start)) return false;
  const brackets = /\/\*|\*\//g;
  brackets.lastIndex = start;
  for (let open = 0, found; found = brackets.exec(text);) {
    open += found[0] === '/*' ? 1 : -1;
    if (open === 0) return brackets.lastIndex;
  }
  return text.length;
}

const [, QUESTION_SIGNS] = tokenForm('sign', /@?\?(?:(?!--)[?|&#-])*/);

/** A question mark is part of an operator where it follows a value. Elsewhere it is a parameter. */
function questionOperator(text, start) {
  const end = QUESTION_SIGNS(text, start);
  const [, last] = end && /(\p{IDC}+|['")\]])\s*$/u.exec(text.slice(Math.max(0, start - 200), start)) || [];
  return last && !KEYWORDS.has(last.toLowerCase()) && end;
}

/** Strings with a line break between them are one. */
const NEXT_LINE = /'(?:[^\S\n]*(?:--.*)?\n)+[^\S\n]*'/u.source;

/** The tokens of each language, as its reader's lexer has them. The first form that matches counts. */
const TOKEN_FORMS = {
  sql: [
    tokenForm('comment', /--[^\n]*/),
    ['comment', nestedComment],
    tokenForm('literal', String.raw`[Ee]'(?:[^'\\]+|\\[^]|''|${NEXT_LINE})*'?`),
    tokenForm('literal', `(?:[NnBbXx]|[Uu]&)?'(?:[^']+|''|${NEXT_LINE})*'?`),
    tokenForm('literal', /(\$(?!\d)\p{IDC}*\$)[^]*?(?:\1|$)/u),
    tokenForm('literal', /(?=\.?\d)[\d_]*(?:\.[\d_]*)?(?:[Ee][+-]\d)?[\p{IDC}$]*/u),
    tokenForm('name', /(?:[Uu]&)?(?:"[^"]*"?)+/),
    tokenForm('name', /[\p{IDS}_][\p{IDC}$]*|\$\p{IDC}+/u),
    ['sign', questionOperator],
    tokenForm('name', /\?\d*/),
    // An operator may end in + or - only if it has one of these other characters: a<-1 is a < -1.
    tokenForm('sign', /(?:(?!--|\/\*)[-+*/<>=])*[~!@#%^&|](?:(?!--|\/\*)[-+*/<>=~!@#%^&|])*/),
    tokenForm('sign', /(?:(?!--|\/\*)[-+*/<>=])*(?!\/\*)[*/<>=]|::|:=/),
  ],
  algebra: [
    tokenForm('comment', /--[^\n]*|\/\*[^]*?(?:\*\/|$)/),
    tokenForm('row', /\|(?:[^\n]*\|)?/),
    tokenForm('literal', /[Ee](['"])(?:\\[^]|\1\1|(?!\1)[^])*\1?/),
    tokenForm('literal', /(?:'[^']*'?)+|(?:"[^"]*"?)+|(?=\.?\d)\d*(?:\.\d*)?(?:[Ee][+-]?\d+)?/),
    tokenForm('name', /[Ee]`(?:\\[^]|``|[^`])*`?|(?:`[^`]*`?)+/),
    tokenForm('sign', /->|!=|<>|<=|>=|><|:=|\/\/|[σπργωτλδΔ](?!\p{Script=Greek})/u),
    tokenForm('name', /[\p{L}_][\p{L}\p{Nd}\p{Mn}\p{Mc}_]*|\$\d+/u),
  ],
};

const OTHER_TOKENS = [tokenForm('space', /\s+/), tokenForm('sign', /[^]/)];

function tokenAt(text, start, language) {
  for (const forms of [TOKEN_FORMS[language], OTHER_TOKENS]) {
    for (const [kind, scan] of forms) {
      const end = scan(text, start);
      if (end) return {start, end, kind: kind === 'name' && KEYWORDS.has(text.slice(start, end).toLowerCase()) ? 'keyword' : kind};
    }
  }
}

const COLOURED = new Set(['comment', 'literal', 'keyword']);

/** A longer text is not coloured, which saves an element for each word. */
const LONGEST_COLOURED = 50_000;

class Listing {
  #text;
  #language;
  /** Each has its stretch of the text, and the coloured tokens that reach into it. */
  #lines = [];
  #markedLines = [];

  /** The language is `sql` or `algebra`. */
  constructor(text, language = 'sql') {
    this.#text = text = text.replace(/\r\n?/g, '\n').trimEnd();
    this.#language = language;
    for (const line of text.split('\n')) {
      const start = (this.#lines.at(-1)?.end ?? -1) + 1;
      this.#lines.push({start, end: start + line.length, tokens: []});
    }
    for (let start = 0, line = 0; start < text.length && text.length <= LONGEST_COLOURED;) {
      const token = tokenAt(text, start, language);
      while (this.#lines[line].end < start) line++;
      if (COLOURED.has(token.kind)) this.#linesOf(token, line).forEach(i => this.#lines[i].tokens.push(token));
      start = token.end;
    }
    this.element = html('div', {class: 'listing'}, this.#lines.map(line => html('div', {}, this.#code(line))));
  }

  /**
   * Marks the token at a place, or with no arguments, nothing. Gives the mark's first element. Columns count code
   * points, from 1. The token is read from its own start, so nothing before it, such as the rows of a COPY, can mislead.
   */
  mark(line, column) {
    this.#markedLines.forEach(i => this.#redraw(i));
    this.#markedLines = [];
    if (!this.#lines[line - 1]) return undefined;
    const {start, end} = this.#lines[line - 1];
    const offset = start + [...this.#text.slice(start, end)].slice(0, column - 1).join('').length;
    if (offset === end) return undefined;
    const token = {...tokenAt(this.#text, offset, this.#language), kind: 'mark'};
    this.#markedLines = this.#linesOf(token, line - 1);
    return this.#markedLines.map(i => this.#redraw(i, token))[0].querySelector('mark');
  }

  #linesOf(token, first) {
    const lines = [];
    for (let i = first; this.#lines[i]?.start < token.end; i++) lines.push(i);
    return lines;
  }

  #redraw(index, marked) {
    return fill(this.element.children[index], this.#code(this.#lines[index], marked));
  }

  #code({start, end, tokens}, marked) {
    const shown = !marked ? tokens
      : [...tokens.filter(token => token.end <= marked.start), marked, ...tokens.filter(token => token.start >= marked.end)];
    let done = start;
    const upTo = offset => this.#text.slice(done, done = Math.max(done, Math.min(offset, end)));
    return html('code', {}, shown.map(token => [
      upTo(token.start),
      token === marked ? html('mark', {}, upTo(token.end)) : html('span', {class: token.kind}, upTo(token.end)),
    ]), upTo(end));
  }
}
