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
  element.addEventListener('click', () => onClick(element));
  return element;
}

/** Makes one button the current one among those in a container. */
function makeCurrent(container, current) {
  container.querySelector('[aria-current]')?.removeAttribute('aria-current');
  current?.setAttribute('aria-current', 'true');
}

/** Lets the arrow keys choose among the buttons in a container. */
function chooseByArrows(container) {
  container.addEventListener('keydown', event => {
    const step = {ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1}[event.key];
    if (!step || hasModifier(event)) return;
    event.preventDefault();
    const buttons = [...container.querySelectorAll('button')];
    const next = buttons[buttons.indexOf(event.target) + step];
    next?.focus();
    next?.click();
  });
}

const hasModifier = event => event.ctrlKey || event.metaKey || event.altKey;

const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

const capitalized = text => text.charAt(0).toUpperCase() + text.slice(1);
