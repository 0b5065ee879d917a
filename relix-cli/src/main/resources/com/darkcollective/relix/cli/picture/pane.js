// One plan in SVG, in a viewport that scrolls.

/** Each mark has a sign and a word as well as a colour. */
const MARKS = {
  removed: {sign: '−', meaning: 'Only in the plan before'},
  added: {sign: '+', meaning: 'Only in the plan after'},
  changed: {sign: '~', meaning: 'In both, with another text'},
  moved: {sign: '↕', meaning: 'In both, over other operators'},
};

const badge = (mark, count) =>
  html('span', {class: `badge ${mark}`}, [MARKS[mark].sign, count, mark].filter(Boolean).join(' '));

const ARROWS = {ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0]};

class Pane {
  #section;
  #viewport;
  #canvas;
  #tree = {boxes: [], width: 1, height: 1};
  #scale = 1;
  #selected;

  /** `listener` is told of `select(pane, box)` and `zoom(factor, pane, point)`. */
  constructor(section, listener) {
    this.#section = section;
    this.#viewport = section.querySelector('.viewport');
    this.#canvas = section.querySelector('svg');
    this.#listenToKeys(listener);
    this.#listenToPointer(listener);
  }

  get boxes() {
    return this.#tree.boxes;
  }

  /** Draws a tree. `marks` maps the positions of boxes to their marks. */
  show(tree, marks) {
    this.#tree = tree;
    this.select(undefined);
    for (const box of tree.boxes) {
      box.mark = marks[box.index];
      box.element = drawBox(box, `${this.#section.id}-${box.index}`);
    }
    this.#canvas.setAttribute('viewBox', `0 0 ${tree.width} ${tree.height}`);
    fill(this.#canvas,
      svg('g', {'aria-hidden': true}, tree.boxes.slice(1).map(drawEdge)),
      tree.boxes.map(box => box.element));
    fill(this.#section.querySelector('.count'), counted(tree.boxes.length, 'operator'));
    fill(this.#section.querySelector('.tally'), Object.keys(MARKS).map(mark => {
      const count = tree.boxes.filter(box => box.mark === mark).length;
      return count > 0 && badge(mark, count);
    }));
  }

  /** The scales at which the plan's width, and the whole plan, just fit. */
  get fits() {
    const width = (this.#viewport.clientWidth - 1) / this.#tree.width;
    return {width, whole: Math.min(width, (this.#viewport.clientHeight - 1) / this.#tree.height)};
  }

  /** What is at `point` of the window, by default the middle of the viewport, stays there. */
  setScale(scale, point = this.#middle()) {
    const old = this.#canvas.getBoundingClientRect();
    const [x, y] = [(point.x - old.left) / this.#scale, (point.y - old.top) / this.#scale];
    this.#scale = scale;
    this.#canvas.setAttribute('width', this.#tree.width * scale);
    this.#canvas.setAttribute('height', this.#tree.height * scale);
    const now = this.#canvas.getBoundingClientRect();
    this.#viewport.scrollBy(now.left + x * scale - point.x, now.top + y * scale - point.y);
  }

  select(box) {
    this.#selected?.element.removeAttribute('aria-selected');
    this.#selected = box;
    if (box) {
      box.element.setAttribute('aria-selected', 'true');
      this.#viewport.setAttribute('aria-activedescendant', box.element.id);
      this.reveal(box);
    } else {
      this.#viewport.removeAttribute('aria-activedescendant');
    }
  }

  /** Outlines the boxes that hold any of these places: those with a mark, if there are such. */
  highlight(places) {
    const holders = this.boxes.filter(box => box.places.some(place => places.has(place)));
    const marked = holders.filter(box => box.mark);
    const chosen = new Set(marked.length > 0 ? marked : holders);
    for (const box of this.boxes) box.element.classList.toggle('cited', chosen.has(box));
    if (chosen.size > 0) this.reveal([...chosen][0]);
  }

  /** Brings a box to the middle, along each axis on which it is not wholly in view. */
  reveal(box) {
    const [view, shape] = [this.#viewport, box.element].map(element => element.getBoundingClientRect());
    const middle = this.#middle();
    const inWidth = shape.left >= view.left && shape.right <= view.left + this.#viewport.clientWidth;
    const inHeight = shape.top >= view.top && shape.bottom <= view.top + this.#viewport.clientHeight;
    this.#viewport.scrollBy(
      inWidth ? 0 : shape.left + shape.width / 2 - middle.x,
      inHeight ? 0 : shape.top + shape.height / 2 - middle.y);
  }

  /** Scrolls to the top, and to the middle of what stands there, or to its left end if it is too wide. */
  rewind() {
    const top = this.boxes.filter(box => box.parent === undefined || box.y * this.#scale < this.#viewport.clientHeight);
    const left = Math.min(...top.map(box => box.x - box.width / 2));
    const right = Math.max(...top.map(box => box.x + box.width / 2));
    const centred = (left + right) / 2 * this.#scale - this.#viewport.clientWidth / 2;
    this.#viewport.scrollTo(Math.min(centred, (left - GAP.margin) * this.#scale), 0);
    this.reveal(this.boxes[0]);
  }

  #middle() {
    const {left, top} = this.#viewport.getBoundingClientRect();
    return {x: left + this.#viewport.clientWidth / 2, y: top + this.#viewport.clientHeight / 2};
  }

  #listenToKeys(listener) {
    this.#viewport.addEventListener('keydown', event => {
      if (!(event.key in ARROWS) || hasModifier(event)) return;
      event.preventDefault();
      const [across, down] = ARROWS[event.key];
      if (event.shiftKey) {
        this.#viewport.scrollBy(80 * across, 80 * down);
      } else {
        listener.select(this, this.#selected ? neighbour(this.#selected, across, down) : this.boxes[0]);
      }
    });
  }

  /** The browser itself scrolls by wheel and by touch. */
  #listenToPointer(listener) {
    const viewport = this.#viewport;
    let dragged = 0;
    viewport.addEventListener('pointerdown', () => dragged = 0);
    viewport.addEventListener('pointermove', event => {
      if (event.pointerType !== 'mouse' || event.buttons !== 1) return;
      dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      if (dragged > 4) viewport.setPointerCapture(event.pointerId);
      viewport.scrollBy(-event.movementX, -event.movementY);
    });
    viewport.addEventListener('click', event => {
      const element = event.target.closest('.box');
      if (dragged <= 4) listener.select(this, this.boxes.find(box => box.element === element));
    });
    viewport.addEventListener('wheel', event => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const turn = Math.max(-25, Math.min(25, event.deltaY));
      listener.zoom(Math.exp(-turn / 125), this, {x: event.clientX, y: event.clientY});
    }, {passive: false});
  }
}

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
  const {width, height, label, mark} = box;
  return svg('g', {
    id,
    class: `box ${mark ?? 'kept'}${box.branches.length === 0 ? ' leaf' : ''}`,
    transform: `translate(${box.x - width / 2} ${box.y})`,
    role: 'treeitem',
    'aria-level': box.level,
    'aria-label': [label.caption, label.shown, mark].filter(Boolean).join(', '),
  },
  svg('rect', {class: 'halo', x: -4, y: -4, width: width + 8, height: height + 8, rx: 11}),
  svg('rect', {class: 'card', width, height, rx: 7}),
  svg('text', {class: 'caption', x: BOX.padding, y: 16}, label.caption),
  mark && svg('text', {class: 'sign', x: width - BOX.padding, y: 16}, `${MARKS[mark].sign} ${mark}`),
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
