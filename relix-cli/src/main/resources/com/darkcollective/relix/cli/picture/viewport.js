// A window on a drawing, which scrolls and zooms. Points and shapes are in the coordinates of the browser's window.

const centreOf = ({left, top, width, height}) => ({x: left + width / 2, y: top + height / 2});

class Viewport {
  #canvas;
  #width = 1;
  #height = 1;
  #scale = 1;

  /** `onClick` gets the element that was clicked, and `onZoom` a factor and the pointer's position. */
  constructor(element, onClick, onZoom) {
    this.element = element;
    this.#canvas = element.querySelector('svg');
    this.#listen(onClick, onZoom);
  }

  draw({width, height}, ...shapes) {
    [this.#width, this.#height] = [width, height];
    this.#canvas.setAttribute('viewBox', `0 0 ${width} ${height}`);
    fill(this.#canvas, shapes);
  }

  /** The part of the window that shows the drawing, without the scroll bars. */
  get frame() {
    const {left, top} = this.element.getBoundingClientRect();
    return new DOMRect(left, top, this.element.clientWidth, this.element.clientHeight);
  }

  get scale() {
    return this.#scale;
  }

  /** The scales at which the drawing's width, and the whole drawing, just fit. */
  get fits() {
    const width = (this.element.clientWidth - 1) / this.#width;
    return {width, whole: Math.min(width, (this.element.clientHeight - 1) / this.#height)};
  }

  /** What is at `point` stays exactly there, even if that leaves space beside the drawing. */
  zoomAt(scale, point) {
    const [old, frame] = [this.#canvas.getBoundingClientRect(), this.frame];
    const factor = scale / this.#scale;
    this.#scale = scale;
    this.#canvas.setAttribute('width', this.#width * scale);
    this.#canvas.setAttribute('height', this.#height * scale);
    this.#place(point.x - frame.left - (point.x - old.left) * factor, point.y - frame.top - (point.y - old.top) * factor);
  }

  /** Takes up the space beside the drawing. One that is narrower than the frame stands in its middle. */
  settle() {
    const [drawing, frame] = [this.#canvas.getBoundingClientRect(), this.frame];
    this.#canvas.style.margin = '';
    this.element.scrollTo(frame.left - drawing.left, frame.top - drawing.top);
  }

  shows(shape) {
    const frame = this.frame;
    return shape.right > frame.left && shape.left < frame.right && shape.bottom > frame.top && shape.top < frame.bottom;
  }

  /** Brings a shape to the middle, along each axis on which it is not wholly in view. */
  reveal(shape) {
    const frame = this.frame;
    const [from, to] = [shape, frame].map(centreOf);
    this.element.scrollBy(
      shape.left >= frame.left && shape.right <= frame.right ? 0 : from.x - to.x,
      shape.top >= frame.top && shape.bottom <= frame.bottom ? 0 : from.y - to.y);
  }

  /** Puts the drawing's corner at a distance from the frame's. Scrolling is by whole pixels, and margins do the rest. */
  #place(left, top) {
    const [x, y] = [left, top].map(distance => Math.max(0, Math.ceil(-distance)));
    const right = x && Math.max(0, this.element.offsetWidth - left - this.#width * this.#scale);
    const bottom = y && Math.max(0, this.element.offsetHeight - top - this.#height * this.#scale);
    this.#canvas.style.margin = `${top + y}px ${right}px ${bottom}px ${left + x}px`;
    this.element.scrollTo(x, y);
  }

  /** The browser itself scrolls by wheel and by touch. */
  #listen(onClick, onZoom) {
    const element = this.element;
    let dragged = 0;
    element.addEventListener('pointerdown', () => dragged = 0);
    element.addEventListener('pointermove', event => {
      if (event.pointerType !== 'mouse' || event.buttons !== 1) return;
      dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      if (dragged > 4) element.setPointerCapture(event.pointerId);
      element.scrollBy(-event.movementX, -event.movementY);
    });
    element.addEventListener('click', event => dragged <= 4 && onClick(event.target));
    element.addEventListener('wheel', event => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const turn = Math.max(-25, Math.min(25, event.deltaY));
      onZoom(Math.exp(-turn / 125), {x: event.clientX, y: event.clientY});
    }, {passive: false});
  }
}
