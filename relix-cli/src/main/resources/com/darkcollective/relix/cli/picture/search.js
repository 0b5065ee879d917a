// Finds the operators that name a table or a column, in both plans.

class Search {
  #field = byId('search');
  #comparison;
  #matches = [];
  #current = -1;

  constructor(comparison) {
    this.#comparison = comparison;
    this.#field.addEventListener('input', () => {
      this.refresh();
      if (this.#matches.length > 0) this.#go(1); else comparison.select();
    });
    this.#field.addEventListener('keydown', event => this.#onKey(event));
    byId('matches').addEventListener('click', () => this.#go(1));
  }

  focus() {
    this.#field.focus();
    this.#field.select();
  }

  /** Marks the matches in the plans that are now shown. */
  refresh() {
    const sought = this.#field.value.trim().replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
    const part = new RegExp(sought, 'iu');
    const whole = new RegExp(`(?<![\\p{L}\\p{N}_])${sought}(?![\\p{L}\\p{N}_])`, 'iu');
    const isMatch = box => sought !== '' && box !== undefined && part.test(box.label.text);
    // A table of that name comes first, then what has the whole name, and last what has it within another.
    const rank = box => !whole.test(box.label.text) ? 2 : box.branches.length > 0 ? 1 : 0;
    const operators = this.#comparison.operators;
    for (const box of operators.flat()) box?.element.classList.toggle('found', isMatch(box));
    this.#matches = operators.flatMap(forms => forms.findLast(isMatch) ?? []).sort((a, b) => rank(a) - rank(b));
    this.#current = -1;
    byId('matches').hidden = sought === '';
    fill(byId('matches'), this.#matches.length === 0 ? 'None' : `${this.#matches.length} found`);
  }

  #go(step) {
    if (this.#matches.length === 0) return;
    this.#current = around(this.#current, step, this.#matches.length);
    this.#comparison.select(this.#matches[this.#current]);
    fill(byId('matches'), `${this.#current + 1} of ${this.#matches.length}`);
  }

  #onKey(event) {
    const step = {Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1}[event.key];
    if (event.isComposing || (!step && event.key !== 'Escape')) return;
    event.preventDefault();
    if (step) return this.#go(step);
    this.#field.value = '';
    this.refresh();
    this.#comparison.focus();
  }
}
