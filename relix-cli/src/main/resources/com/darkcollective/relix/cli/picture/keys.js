// The keys, and the buttons that do the same. They work wherever the focus is, unless text is being typed.

/** The button, if there is one, the keys, and what they do. */
const PAGE_COMMANDS = [
  ['previous', ['['], () => goTo(currentStop - 1)],
  ['next', [']'], () => goTo(currentStop + 1)],
  ['theme', ['t'], switchTheme],
  ['help', ['?'], () => byId('keys').showModal()],
];

/** These need plans to be shown. */
const PLAN_COMMANDS = [
  ['next-change', ['n'], event => goToChange(1, event)],
  [null, ['p'], event => goToChange(-1, event)],
  ['zoom-in', ['+', '='], () => comparison.zoom(1.25)],
  ['zoom-out', ['-'], () => comparison.zoom(0.8)],
  ['zoom', ['1'], () => comparison.zoomTo(1)],
  ['fit', ['0'], () => comparison.fit()],
  [null, ['/'], () => search.focus()],
  [null, ['escape'], () => comparison.hasSelection && comparison.select()],
];

/** After the key, the arrows go on from the change. The button keeps the focus, to be pressed again. */
function goToChange(step, event) {
  comparison.goToChange(step);
  if (event.type === 'keydown') comparison.focus();
}

/** The arrows are the plans', unless the focus is in something that chooses or scrolls by them. */
function arrowCommand({key, shiftKey, altKey, target}) {
  if (altKey || !comparison.isShown || byId('keys').open) return undefined;
  if (shiftKey) return () => comparison.pan(...ARROWS[key]);
  return target.closest('select, [role=region]') ? undefined : () => comparison.walk(...ARROWS[key]);
}

function commandOf(event) {
  if (event.key in ARROWS) return arrowCommand(event);
  const commands = comparison.isShown ? [...PAGE_COMMANDS, ...PLAN_COMMANDS] : PAGE_COMMANDS;
  return commands.find(([, keys]) => keys.includes(event.key.toLowerCase()))?.[2];
}

for (const [id, , run] of [...PAGE_COMMANDS, ...PLAN_COMMANDS]) byId(id)?.addEventListener('click', run);

addEventListener('keydown', event => {
  // Many keyboards type a bracket with AltGr or Option, so Alt is let through.
  const isBrowsers = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isBrowsers || event.defaultPrevented || event.target === byId('search')) return;
  const run = commandOf(event);
  if (!run) return;
  event.preventDefault();
  const wasHelping = byId('keys').open;
  byId('keys').close();
  if (!wasHelping || !['?', 'Escape'].includes(event.key)) run(event);
});
