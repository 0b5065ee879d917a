// The two panes together: one scale, and a selection that follows an operator from one to the other.

/** At first a plan is shown whole, unless its text would be smaller than this. */
const SMALLEST_READABLE = 0.68;

class Comparison {
  #before = new Pane(byId('before'), this);
  #after = new Pane(byId('after'), this);
  #panes = [this.#before, this.#after];
  #active;
  #onSelect;
  #scale = 1;
  #chosenScale;

  /** Each operator as it was and as it is, either of which may be missing, from the top of the plans down. */
  operators = [];

  /** `onSelect` gets the selected operator as it was and as it is, either of which may be missing. */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    addEventListener('resize', () => this.#refit());
    for (const pane of this.#panes) byId(`show-${pane.id}`).addEventListener('click', () => this.activate(pane));
    this.activate(this.#after);
  }

  get isShown() {
    return !byId('plans').hidden;
  }

  get hasSelection() {
    return this.#panes.some(pane => pane.selected);
  }

  show(query, {before, after, partners}) {
    this.#before.show(layOut(query.drawings[before.drawing], query.labels), before.marks);
    this.#after.show(layOut(query.drawings[after.drawing], query.labels, after.sources), after.marks);
    for (const box of this.#before.boxes) {
      box.partner = this.#after.boxes[partners[box.index]];
      if (box.partner) box.partner.partner = box;
    }
    this.operators = interleaved(this.#before.boxes, this.#after.boxes);
    byId('next-change').disabled = !this.operators.some(isChange);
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

  /** Gives a pane the arrow keys. In a narrow window it is the one that is seen. */
  activate(pane) {
    const hadFocus = this.#active && byId(this.#active.id).contains(document.activeElement);
    this.#active = pane;
    byId('plans').dataset.side = pane.id;
    makeCurrent(byId('sides'), byId(`show-${pane.id}`));
    if (hadFocus) pane.focus();
  }

  focus() {
    this.#active.focus();
  }

  /** Selects an operator in both plans, or with no box, none. */
  select(box) {
    const [was, is] = box?.pane === this.#before ? [box, box.partner] : [box?.partner, box];
    if (box) this.activate(box.pane);
    this.#before.select(was);
    this.#after.select(is);
    this.#onSelect(was, is);
  }

  deselect() {
    this.#panes.forEach(pane => pane.select(undefined));
  }

  /** Outlines what some rewrites worked on. Each has the positions of its boxes `before` and `after`. */
  outline(outlines) {
    for (const pane of this.#panes) pane.outline(outlines.flatMap(outline => outline[pane.id]));
  }

  /** Selects the next change after the selected operator, or with a step of -1, the last before it. */
  goToChange(step) {
    if (!this.operators.some(isChange)) return;
    const selected = this.#after.selected ?? this.#before.selected;
    let at = selected ? this.operators.findIndex(forms => forms.includes(selected)) : -1;
    do at = around(at, step, this.operators.length); while (!isChange(this.operators[at]));
    this.select(this.operators[at].findLast(Boolean));
  }

  walk(across, down) {
    const {selected, boxes} = this.#active;
    this.select(selected ? neighbour(selected, across, down) : boxes[0]);
    this.focus();
  }

  pan(across, down) {
    this.#active.pan(80 * across, 80 * down);
  }

  zoom(factor, pane, point) {
    this.zoomTo(Math.min(3, Math.max(Math.min(0.2, this.#fitting('whole')), this.#scale * factor)), pane, point);
  }

  /** A scale that the reader chose lasts from step to step. */
  zoomTo(scale, pane, point) {
    this.#chosenScale = scale;
    this.#setScale(scale, pane, point);
  }

  fit() {
    this.zoomTo(this.#fitting('whole'));
  }

  forgetScale() {
    this.#chosenScale = undefined;
  }

  #refit() {
    if (!this.isShown) return;
    this.#setScale(this.#chosenScale ?? this.#readableScale());
    this.#panes.forEach(pane => pane.select(pane.selected));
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

const isChange = forms => forms.some(box => box?.mark);

/** The boxes after, each with its partner, and among them each removed box, behind the one that it followed. */
function interleaved(before, after) {
  const removedBehind = new Map([undefined, ...after].map(box => [box, []]));
  let last;
  for (const box of before) {
    if (box.partner) last = box.partner; else removedBehind.get(last).push([box, undefined]);
  }
  return [...removedBehind].flatMap(([box, removed]) => box ? [[box.partner, box], ...removed] : removed);
}

/** Where a box would be in the other plan: at the partner of the nearest box above that has one. */
function nearestPartner(box) {
  while (box && !box.partner) box = box.parent;
  return box?.partner;
}
