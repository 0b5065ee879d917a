// The strip under the plans: a list to choose from, the details of what is chosen, and its place in the query.

class Inspector {
  #onCite;
  #query;
  #listing;
  #showChoice = () => {};

  /** `onCite` gets the places that the details now speak of. */
  constructor(onCite) {
    this.#onCite = onCite;
    chooseByArrows(byId('choices'));
  }

  setQuery(query) {
    if (!this.#query || query.input !== this.#query.input) {
      this.#listing = query.input === null ? undefined : new Listing(query.input);
      fill(byId('source'), this.#listing?.element ?? note('The input is too long for this page.'));
    }
    this.#query = query;
  }

  /** Lists rules. The details are those of the first, unless the list is an overview. */
  showRules(rules, {isOverview} = {}) {
    const choices = rules.map(rule => this.#choice(() => this.#showRule(rule),
      html('b', {}, rule.code),
      html('span', {class: 'text', title: rule.summary}, rule.summary),
      html('span', {class: 'times'}, `×${rule.count.toLocaleString('en')}`)));
    this.#list('Rules', choices, rules.length === 0 && note('No rule fired.'));
    if (isOverview) this.#introduce('Choose a rule to see its law and place, or an operator to read it in full.');
    else choices[0].click();
  }

  showDeclined() {
    const {declined, declinedCount} = this.#query;
    const choices = declined.map(rewrite => this.#choice(() => this.#showRewrite(rewrite),
      html('b', {}, rewrite.code), html('span', {class: 'text'}, rewrite.subject)));
    this.#list('Declined', choices, declinedCount === 0 ? note('None.') : unlisted(declinedCount - declined.length));
    if (choices.length > 0) choices[0].click(); else this.#introduce('No rewrite was declined.');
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
        this.#placeName(box.places[0])),
      box.mark === 'changed' ? [form('Before', was), form('After', is)] : form('', box));
    this.#showPlace(box.places[0]);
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
    return button('choice', chosen => {
      makeCurrent(byId('choices'), chosen);
      this.#showChoice = show;
      show();
    }, children);
  }

  #list(heading, ...children) {
    fill(byId('choices-heading'), heading);
    fill(byId('choices'), children).scrollTo(0, 0);
  }

  #detail(heading, ...children) {
    fill(byId('detail-heading'), heading);
    fill(byId('detail'), children).scrollTo(0, 0);
  }

  #introduce(text) {
    this.#showChoice = () => {
      this.#detail('Details', note(text), html('dl', {class: 'legend'}, Object.entries(MARKS).map(([mark, {meaning}]) =>
        [html('dt', {}, badge(mark)), html('dd', {}, meaning)])));
      this.showStart();
    };
    this.#showChoice();
  }

  #showRule(rule) {
    const firings = rule.firings.map(({detail, place}) => button('firing', chosen => {
      makeCurrent(byId('detail'), chosen);
      this.#cite([place]);
    }, html('span', {class: 'text'}, detail), this.#placeName(place)));
    this.#detail('Rule', describe(rule), firings, unlisted(rule.count - firings.length));
    this.#cite(rule.firings.map(firing => firing.place));
  }

  #showRewrite(rewrite) {
    this.#detail('Why not',
      html('p', {class: 'lead'}, html('b', {}, rewrite.reason), this.#placeName(rewrite.place)),
      html('pre', {}, rewrite.subject),
      describe(rewrite));
    this.#cite([rewrite.place]);
  }

  #cite(places) {
    this.#showPlace(places[0]);
    this.#onCite(places);
  }

  #placeName(number) {
    const [line, column, otherFile] = this.#query.places[number] ?? [];
    return line && html('span', {class: 'place'}, `${otherFile === undefined ? 'line ' : otherFile + ':'}${line}:${column}`);
  }
}

const describe = ({code, summary, law}) =>
  [html('p', {}, html('b', {}, code), ' ', summary), law && html('p', {class: 'law'}, law)];

const note = text => html('p', {class: 'note'}, text);

const unlisted = count => count > 0 && note(`And ${count.toLocaleString('en')} more, which --to tree --why lists.`);
