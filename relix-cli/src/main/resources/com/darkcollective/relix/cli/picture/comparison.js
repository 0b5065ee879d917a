// The two panes together: one scale, and a selection that follows an operator from one to the other.

/** At first a plan is shown whole, unless its text would be smaller than this. */
const SMALLEST_READABLE = 0.68;

class Comparison {
  #before = new Pane(byId('before'), this);
  #after = new Pane(byId('after'), this);
  #panes = [this.#before, this.#after];
  #onSelect;
  #scale = 1;
  #chosenScale;
  #changes = [];
  #change = -1;

  /** `onSelect` gets the selected operator as it was and as it is, either of which may be missing. */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    addEventListener('resize', () => this.#isShown() && this.#setScale(this.#chosenScale ?? this.#readableScale()));
  }

  show(query, {before, after, partners}) {
    this.#before.show(layOut(query.drawings[before.drawing], query.labels), before.marks);
    this.#after.show(layOut(query.drawings[after.drawing], query.labels), after.marks);
    for (const box of this.#before.boxes) {
      box.partner = this.#after.boxes[partners[box.index]];
      if (box.partner) box.partner.partner = box;
    }
    this.#changes = [
      ...this.#before.boxes.filter(box => box.mark === 'removed').map(box => [this.#before, box]),
      ...this.#after.boxes.filter(box => box.mark).map(box => [this.#after, box]),
    ];
    this.#change = -1;
    byId('next-change').disabled = this.#changes.length === 0;
    this.#setScale(this.#chosenScale ?? this.#readableScale());
    this.#panes.forEach(pane => pane.rewind());
  }

  /** Brings each pane's first change into view. */
  revealChanges() {
    for (const pane of this.#panes) {
      const first = pane.boxes.find(box => box.mark);
      const other = this.#panes.find(each => each !== pane).boxes.find(box => box.mark);
      const target = first ?? nearestPartner(other);
      if (target) pane.reveal(target);
    }
  }

  select(pane, box) {
    const [was, is] = pane === this.#before ? [box, box?.partner] : [box?.partner, box];
    this.#before.select(was);
    this.#after.select(is);
    this.#onSelect(was, is);
  }

  deselect() {
    this.#panes.forEach(pane => pane.select(undefined));
  }

  highlight(places) {
    this.#panes.forEach(pane => pane.highlight(new Set(places.filter(place => place >= 0))));
  }

  goToChange(step) {
    const count = this.#changes.length;
    if (!this.#isShown() || count === 0) return;
    this.#change = this.#change < 0 && step < 0 ? count - 1 : (this.#change + step + count) % count;
    this.select(...this.#changes[this.#change]);
  }

  zoom(factor, pane, point) {
    this.zoomTo(Math.min(3, Math.max(Math.min(0.2, this.#fitting('whole')), this.#scale * factor)), pane, point);
  }

  /** A scale that the reader chose lasts from step to step. */
  zoomTo(scale, pane, point) {
    if (!this.#isShown()) return;
    this.#chosenScale = scale;
    this.#setScale(scale, pane, point);
  }

  fit() {
    this.zoomTo(this.#fitting('whole'));
  }

  forgetScale() {
    this.#chosenScale = undefined;
  }

  #isShown() {
    return !byId('plans').hidden;
  }

  #fitting(what) {
    return Math.min(1, ...this.#panes.map(pane => pane.fits[what]));
  }

  #readableScale() {
    const whole = this.#fitting('whole');
    return whole >= SMALLEST_READABLE ? whole : Math.max(SMALLEST_READABLE, this.#fitting('width'));
  }

  #setScale(scale, pointedPane, point) {
    this.#scale = scale;
    for (const pane of this.#panes) pane.setScale(scale, pane === pointedPane ? point : undefined);
    byId('plans').classList.toggle('distant', scale < 0.3);
    fill(byId('zoom'), scale < 0.01 ? '<1%' : `${Math.round(scale * 100)}%`);
  }
}

/** Where a box would be in the other plan: at the partner of the nearest box above that has one. */
function nearestPartner(box) {
  while (box && !box.partner) box = box.parent;
  return box?.partner;
}
