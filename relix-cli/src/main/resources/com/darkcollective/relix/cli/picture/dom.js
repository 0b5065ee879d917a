// Builds elements. A string only ever becomes a text node, so nothing from a query can be read as markup.

const byId = id => document.getElementById(id);

/** Spells out the characters that would be hidden, or would reorder the text around them. */
const visible = text => text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, hidden =>
  hidden.split('').map(unit => '\\u' + unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')).join(''));

/** Replaces an element's children by nodes, strings and arrays of them. What is false, null or empty is left out. */
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child) element.append(typeof child === 'string' ? visible(child) : child);
  }
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

const html = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  build(document.createElementNS(document.querySelector('svg').namespaceURI, tag), attributes, children);

function button(className, onClick, ...children) {
  const element = html('button', {class: className}, children);
  element.addEventListener('click', event => onClick(element, event));
  return element;
}

/** Makes one button the current one among those in a container. */
function makeCurrent(container, current) {
  container.querySelector('[aria-current]')?.removeAttribute('aria-current');
  current?.setAttribute('aria-current', 'true');
}

const ARROWS = {ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0]};

/** Lets the arrow keys choose among the buttons in a container. Past either end, they scroll to what else it holds. */
function chooseByArrows(container) {
  container.addEventListener('keydown', event => {
    const buttons = [...container.querySelectorAll('button')];
    if (!(event.key in ARROWS) || hasModifier(event) || buttons.length === 0) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key];
    const next = buttons[buttons.indexOf(event.target) + across + down];
    if (!next) return container.scrollBy(0, 80 * down);
    next.focus();
    next.click();
  });
}

const hasModifier = event => event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;

/** The position a step away in a ring of `count`. From -1, which is none, it is the first or the last. */
const around = (position, step, count) => position < 0 && step < 0 ? count - 1 : (position + step + count) % count;

const isSeen = element => element.checkVisibility({visibilityProperty: true});

const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const capitalized = text => text.charAt(0).toUpperCase() + text.slice(1);
