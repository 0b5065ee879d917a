// The optimized plan as a statement, in the dialect that the reader chooses.

const DIALECT_NAMES = {postgresql: 'PostgreSQL', duckdb: 'DuckDB', sqlite: 'SQLite', spark: 'Spark', mysql: 'MySQL'};

class SqlView {
  #chosenDialect;
  #text;

  constructor() {
    chooseByArrows(byId('dialects'));
    byId('copy').addEventListener('click', () => this.#copy());
  }

  show(query) {
    fill(byId('dialects'), Object.entries(DIALECT_NAMES).map(([dialect, name]) => {
      const statement = query.statements.find(each => each.dialect === dialect);
      const choice = button('', () => {
        this.#chosenDialect = dialect;
        this.#showStatement(statement, choice);
      }, name);
      if (dialect === (this.#chosenDialect ?? query.dialect)) this.#showStatement(statement, choice);
      return choice;
    }));
  }

  #showStatement({dialect, text, notes}, choice) {
    makeCurrent(byId('dialects'), choice);
    this.#text = text;
    fill(byId('copy'), 'Copy').disabled = text === null;
    const heading = text === null ? `No statement for ${DIALECT_NAMES[dialect]}` : 'Warning';
    fill(byId('sql'),
      notes.map(each => html('p', {class: 'notice'}, html('b', {}, heading), each)),
      text !== null && new Listing(text).element).scrollTo(0, 0);
  }

  /** Where the browser refuses the clipboard, the statement is selected for the reader to copy. */
  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#text);
      fill(byId('copy'), 'Copied');
    } catch {
      getSelection().selectAllChildren(byId('sql').querySelector('.listing'));
      fill(byId('copy'), 'Selected');
    }
  }
}
