// One plan in SVG.

/** Each mark has a sign and a word as well as a colour. */
const MARKS = {
  removed: {sign: '−', meaning: 'Only in the plan before'},
  added: {sign: '+', meaning: 'Only in the plan after'},
  changed: {sign: '~', meaning: 'In both, with another text'},
  moved: {sign: '↕', meaning: 'In both, over other operators'},
};

const badge = (mark, count) =>
  html('span', {class: `badge ${mark}`}, [MARKS[mark].sign, count, mark].filter(Boolean).join(' '));

class Pane {
  #section;
  #viewport;
  #tree = {boxes: []};
  #selected;

  /** `listener` is told of `select(box)`, `activate(pane)` and `zoom(factor, pane, point)`. */
  constructor(section, listener) {
    this.#section = section;
    this.#viewport = new Viewport(section.querySelector('.viewport'),
      target => listener.select(this.boxes.find(box => box.element.contains(target))),
      (factor, point) => listener.zoom(factor, this, point));
    section.addEventListener('focusin', () => listener.activate(this));
  }

  get id() {
    return this.#section.id;
  }

  get boxes() {
    return this.#tree.boxes;
  }

  get selected() {
    return this.#selected;
  }

  get fits() {
    return this.#viewport.fits;
  }

  /** Draws a tree. `marks` maps the positions of boxes to their marks. */
  show(tree, marks) {
    this.#tree = tree;
    this.select(undefined);
    for (const box of tree.boxes) {
      box.pane = this;
      box.mark = marks[box.index];
      box.element = drawBox(box, `${this.#section.id}-${box.index}`);
    }
    this.#viewport.draw(tree,
      svg('g', {'aria-hidden': true}, tree.boxes.slice(1).map(drawEdge)),
      tree.boxes.map(box => box.element));
    fill(this.#section.querySelector('.count'), counted(tree.boxes.length, 'operator'));
    fill(this.#section.querySelector('.tally'), Object.keys(MARKS).map(mark => {
      const count = tree.boxes.filter(box => box.mark === mark).length;
      return count > 0 && badge(mark, count);
    }));
  }

  /** What is under the pointer stays there. Without one, the selected or outlined operator stays in view, if it is. */
  setScale(scale, pointer) {
    const viewport = this.#viewport;
    if (pointer) return viewport.zoomAt(scale, pointer);
    const anchor = [this.#selected, ...this.boxes.filter(box => box.element.matches('.cited'))]
      .find(box => box && viewport.shows(shapeOf(box)));
    viewport.zoomAt(scale, centreOf(anchor ? shapeOf(anchor) : viewport.frame));
    viewport.settle();
    if (anchor) this.reveal(anchor);
  }

  select(box) {
    this.#selected?.element.removeAttribute('aria-selected');
    this.#selected = box;
    if (box) {
      box.element.setAttribute('aria-selected', 'true');
      this.#viewport.element.setAttribute('aria-activedescendant', box.element.id);
      this.reveal(box);
    } else {
      this.#viewport.element.removeAttribute('aria-activedescendant');
    }
  }

  focus() {
    this.#viewport.element.focus();
  }

  pan(right, down) {
    this.#viewport.element.scrollBy(right, down);
  }

  /** Outlines the boxes at these positions. */
  outline(positions) {
    const chosen = new Set(positions.map(position => this.boxes[position]));
    for (const box of this.boxes) box.element.classList.toggle('cited', chosen.has(box));
    if (chosen.size > 0) this.reveal([...chosen][0]);
  }

  reveal(box) {
    this.#viewport.reveal(shapeOf(box));
  }

  /** Scrolls to the top, and to the middle of what stands there, or to its left end if it is too wide. */
  rewind() {
    const {scale, frame, element} = this.#viewport;
    const top = this.boxes.filter(box => box.parent === undefined || box.y * scale < frame.height);
    const left = Math.min(...top.map(box => box.x - box.width / 2));
    const right = Math.max(...top.map(box => box.x + box.width / 2));
    element.scrollTo(Math.min((left + right) / 2 * scale - frame.width / 2, (left - GAP.margin) * scale), 0);
    this.reveal(this.boxes[0]);
  }
}

const shapeOf = box => box.element.getBoundingClientRect();

/** The box above or below, or the nearest branch to one side. At an edge of the tree, the box itself. */
function neighbour(box, across, down) {
  if (down) return (down < 0 ? box.parent : box.branches[0]) ?? box;
  for (let from = box; from.parent; from = from.parent) {
    const sibling = from.parent.branches[from.parent.branches.indexOf(from) + across];
    if (sibling) return sibling;
  }
  return box;
}

function drawBox(box, id) {
  const {width, height, label, mark, source} = box;
  return svg('g', {
    id,
    class: `box ${mark ?? 'kept'}${box.branches.length === 0 ? ' leaf' : ''}`,
    transform: `translate(${box.x - width / 2} ${box.y})`,
    role: 'treeitem',
    'aria-level': box.level,
    'aria-label': [label.caption, label.shown, mark, source].filter(Boolean).join(', '),
  },
  svg('rect', {class: 'halo', x: -4, y: -4, width: width + 8, height: height + 8, rx: 11}),
  svg('rect', {class: 'card', width, height, rx: 7}),
  svg('text', {class: 'caption', x: BOX.padding, y: 16}, label.caption),
  mark && svg('text', {class: 'sign', x: width - BOX.padding, y: 16}, `${MARKS[mark].sign} ${mark}`),
  source && svg('text', {class: 'runs-at', x: BOX.padding, y: height - BOX.foot}, runsAt(source)),
  box.lines.map((line, i) => svg('text', {x: BOX.padding, y: BOX.caption + 12 + i * BOX.line}, line)));
}

/** Down from the parent, across, and down again, with rounded corners. */
function drawEdge({parent, x, y, subquery}) {
  const top = parent.y + parent.height;
  const bend = top + GAP.down / 2;
  const radius = Math.min(8, Math.abs(x - parent.x) / 2);
  const turn = Math.sign(x - parent.x) * radius;
  const d = `M${parent.x} ${top}V${bend - radius}q0 ${radius} ${turn} ${radius}H${x - turn}q${turn} 0 ${turn} ${radius}V${y}`;
  return [
    svg('path', {class: subquery ? 'edge subquery' : 'edge', d}),
    subquery > 0 && svg('text', {class: 'number', x: x + 6, y: y - 5}, `@${subquery}`),
  ];
}
