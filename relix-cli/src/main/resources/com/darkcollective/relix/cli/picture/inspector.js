// The strip under the plans: a list to choose from, the details of what is chosen, and its place in the query.

const REORDERING_RULES = ['JOIN-007', 'JOIN-008'];

class Inspector {
  #onCite;
  #query;
  #listing;
  #showChoice = () => {};

  /** `onCite` gets the firings or declined rewrites that the details now speak of. */
  constructor(onCite) {
    this.#onCite = onCite;
    chooseByArrows(byId('choices'));
    chooseByArrows(byId('detail'));
    chooseByArrows(byId('tabs'));
    for (const tab of ['choices', 'detail', 'source']) byId(`${tab}-tab`).addEventListener('click', () => this.#open(tab));
  }

  setQuery(query) {
    if (!this.#query || query.input !== this.#query.input) {
      this.#listing = query.input === null ? undefined : new Listing(query.input, query.language);
      fill(byId('source'), this.#listing?.element ?? note('The input is too long for this page.'));
    }
    this.#query = query;
  }

  /** Lists rules. The details are those of the first, unless the list is an overview. */
  showRules(rules, {isOverview, joinOrder}) {
    const choices = rules.map(rule => this.#choice(() => this.#showRule(rule, joinOrder),
      ruleName(rule),
      html('span', {class: 'times'}, `×${rule.count.toLocaleString('en')}`)));
    this.#list('Rules', choices, rules.length === 0 && note('No rule fired.'));
    if (isOverview) this.#introduce('Choose a rule to see its law and place, or an operator to read it in full.', joinOrder);
    else choices[0].click();
    this.#open(isOverview ? 'choices' : 'detail');
  }

  showDeclined() {
    const {declined, declinedCount} = this.#query;
    const choices = declined.map(rewrite => this.#choice(() => this.#showRewrite(rewrite),
      ruleName(rewrite, rewrite.subject), costBadge(rewrite)));
    this.#list('Declined', choices, declinedCount === 0 ? note('None.') : unlisted(declinedCount - declined.length));
    if (choices.length > 0) choices[0].click(); else this.#introduce('No rewrite was declined.');
    this.#open('detail');
  }

  /** An operator in full. With neither form of it, goes back to what was chosen in the list. */
  showOperator(was, is) {
    const box = is ?? was;
    if (!box) return this.#showChoice();
    const form = (heading, {label}) => [heading && html('h4', {}, heading), html('pre', {}, label.text)];
    this.#detail('Operator',
      html('p', {class: 'lead'},
        html('b', {}, capitalized(box.label.caption)),
        box.mark && badge(box.mark),
        this.#placeName(box.place)),
      box.source && html('p', {class: 'runs-at'}, capitalized(runsAt(box.source))),
      box.mark === 'changed' ? [form('Before', was), form('After', is)] : form('', box));
    this.#showPlace(box.place);
    this.#open('detail');
  }

  /** Scrolls to the query, which may come after many declarations. */
  showStart() {
    this.#showPlace(this.#query.place);
    this.#listing?.mark();
  }

  #showPlace(number) {
    const [line, column, otherFile] = this.#query.places[number] ?? [];
    const mark = otherFile === undefined ? this.#listing?.mark(line, column) : this.#listing?.mark();
    if (mark) {
      const source = byId('source');
      source.scrollBy(0, mark.getBoundingClientRect().top - source.getBoundingClientRect().top - source.clientHeight / 3);
    }
  }

  #choice(show, ...children) {
    return button('choice', (chosen, event) => {
      makeCurrent(byId('choices'), chosen);
      this.#showChoice = show;
      show();
      if (event.isTrusted) this.#open('detail'); // An arrow key only passes through the list.
    }, children);
  }

  /** A narrow window has room for one of the three parts. */
  #open(tab) {
    const focused = document.activeElement;
    byId('inspector').dataset.tab = tab;
    makeCurrent(byId('tabs'), byId(`${tab}-tab`));
    if (byId('inspector').contains(focused) && !isSeen(focused)) byId('detail').focus();
  }

  #list(heading, choices, ...children) {
    fill(byId('choices-heading'), heading);
    fill(byId('choices-tab'), heading, html('span', {class: 'times'}, `${choices.length}`));
    fill(byId('choices'), choices, children).scrollTo(0, 0);
  }

  #detail(heading, ...children) {
    fill(byId('detail-heading'), heading);
    fill(byId('detail-tab'), heading);
    fill(byId('detail'), children).scrollTo(0, 0);
  }

  #introduce(text, joinOrder) {
    this.#showChoice = () => {
      this.#detail('Details', describeOrder(joinOrder), note(text), html('dl', {class: 'legend'},
        Object.entries(MARKS).map(([mark, {meaning}]) => [html('dt', {}, badge(mark)), html('dd', {}, meaning)])));
      this.#cite([]);
      this.showStart();
    };
    this.#showChoice();
  }

  #showRule(rule, joinOrder) {
    const firings = rule.firings.map(firing => button('firing', chosen => {
      makeCurrent(byId('detail'), chosen);
      this.#cite([firing]);
    }, html('span', {class: 'text'}, firing.detail), this.#placeName(firing.place)));
    const order = REORDERING_RULES.includes(rule.code) && describeOrder(joinOrder);
    this.#detail('Rule', describe(rule), order, firings, unlisted(rule.count - firings.length));
    this.#cite(rule.firings);
  }

  #showRewrite(rewrite) {
    this.#detail('Why not',
      html('p', {class: 'lead'}, html('b', {}, rewrite.reason), costBadge(rewrite), this.#placeName(rewrite.place)),
      html('pre', {}, rewrite.subject),
      describe(rewrite));
    this.#cite([rewrite]);
  }

  #cite(rewrites) {
    this.#showPlace(rewrites[0]?.place);
    this.#onCite(rewrites);
  }

  #placeName(number) {
    const [line, column, otherFile] = this.#query.places[number] ?? [];
    return line && html('span', {class: 'place'}, `${otherFile === undefined ? 'line ' : otherFile + ':'}${line}:${column}`);
  }
}

/** What a rule does, in words, then its code and what it was tried on. */
const ruleName = ({code, summary}, subject) => html('span', {class: 'text'},
  summary.replace(/\.$/, ''), ' ', html('span', {class: 'code'}, code), subject && html('span', {class: 'subject'}, subject));

const costBadge = ({cost}) =>
  cost && html('span', {class: 'badge cost', title: 'The rewrite is right, but would not pay'}, 'cost');

/** A product that became a join is no new order, so the signs are not compared. */
function describeOrder(order) {
  if (!order) return undefined;
  const trees = (heading, list) => list.length > 0 && [html('h4', {}, heading), list.map(tree => html('pre', {}, tree))];
  const shape = list => list.join().replace(/[×⨝⟕⟖⟗]/g, '');
  return html('div', {class: 'join-order'}, shape(order.before) === shape(order.after)
    ? trees('Join order, unchanged', order.after)
    : [trees('Join order before', order.before), trees('Join order chosen', order.after)]);
}

const describe = ({code, summary, law}) =>
  [html('p', {}, html('b', {}, code), ' ', summary), law && html('p', {class: 'law'}, law)];

const note = text => html('p', {class: 'note'}, text);

const unlisted = count => count > 0 && note(`And ${count.toLocaleString('en')} more, which --to tree --why lists.`);
