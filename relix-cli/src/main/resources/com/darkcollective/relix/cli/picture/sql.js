// The query as SQL: optimized for the engine that the reader chooses, or cut into a statement for each source.

const DIALECT_NAMES = {postgresql: 'PostgreSQL', duckdb: 'DuckDB', sqlite: 'SQLite', spark: 'Spark', mysql: 'MySQL'};

class SqlView {
  #text;

  constructor() {
    chooseByArrows(byId('dialects'));
    byId('copy').addEventListener('click', () => this.#copy());
  }

  show(query) {
    const tabs = Object.keys(DIALECT_NAMES).map(id => statementTab(query.statements.find(each => each.dialect === id)));
    if (query.execution) tabs.push(sourcesTab(query.execution));
    const first = tabs.find(tab => tab.id === address.get('dialect')) ?? tabs.find(tab => tab.id === query.dialect);
    fill(byId('dialects'), tabs.map(tab => tab.button = button('', () => {
      address.set({dialect: tab.id});
      this.#showTab(tab);
    }, tab.name)));
    this.#showTab(first);
  }

  #showTab({button, text, notices}) {
    makeCurrent(byId('dialects'), button);
    this.#text = text;
    fill(byId('copy'), 'Copy').disabled = text === null;
    fill(byId('sql'), notices.before, text !== null && new Listing(text, 'sql').element, notices.after).scrollTo(0, 0);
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

const notice = (heading, text) => html('p', {class: 'notice'}, html('b', {}, heading), text);

function statementTab({dialect, text, notes, declined}) {
  const name = DIALECT_NAMES[dialect];
  const reasons = new Set(declined.map(({code, subject, reason}) => `${code} ${subject}: ${reason}.`));
  return {
    id: dialect,
    name,
    text,
    notices: {
      before: notes.map(each => notice(text === null ? `No statement for ${name}` : 'Warning', each)),
      after: reasons.size > 0 && notice(`Declined for its cost on ${name}`, [...reasons].map(each => html('div', {}, each))),
    },
  };
}

function sourcesTab({pieces, refusal}) {
  const text = refusal ? null : pieces.map(describePiece).join('\n\n');
  return {id: 'sources', name: 'Sources', text, notices: {before: refusal && notice('It cannot be run', refusal)}};
}

/** A statement under comments that say who runs it. No name may end a comment. */
function describePiece({source, text, table, rows, keyFilters = []}) {
  const heading = rows === undefined ? `In ${source}` : `From ${source}${table ? `, as ${table}` : ''}: about ${counted(rows, 'row')}`;
  const comments = [heading, ...keyFilters.map(filter => `Key filter: ${filter}`)];
  if (text === null) comments.push('It is too long for this page; relix run --explain prints it.');
  return comments.map(each => '-- ' + each.replace(/[\r\n]/g, ' ')).concat(text === null ? [] : text + ';').join('\n');
}
