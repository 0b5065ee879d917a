// Starts the page, and leads through a query's stops: the overview, each step, what was declined, and the SQL.

const queries = JSON.parse(byId('data').textContent);
queries.forEach((query, i) => {
  if (!('input' in query)) query.input = queries[i - 1].input;
});

const comparison = new Comparison((was, is) => inspector.showOperator(was, is));
const inspector = new Inspector(places => {
  if (byId('plans').hidden) return;
  comparison.deselect();
  comparison.highlight(places);
});
const sqlView = new SqlView();

let stops;
let currentStop;

function showQuery(query) {
  const rules = mergedRules(query.steps);
  const firings = rules.reduce((sum, rule) => sum + rule.count, 0);
  const overview = {
    heading: 'Overview',
    subheading: firings === 0 ? 'No rule fired' : `${counted(firings, 'rewrite')} in ${counted(query.steps.length, 'step')}`,
    label: html('span', {class: 'text'}, 'Overview'),
    show() {
      showPlans(query, query.whole);
      inspector.showRules(rules, {isOverview: true});
    },
  };
  const steps = query.steps.map((step, i) => ({
    section: step.phase !== query.steps[i - 1]?.phase && step.phase,
    heading: capitalized(step.phase),
    subheading: `Step ${i + 1} of ${query.steps.length}`,
    label: [
      html('span', {class: 'ordinal'}, `${i + 1}`),
      html('span', {class: 'codes'}, step.rules.map(rule => [html('span', {}, rule.code), ' '])),
    ],
    show() {
      showPlans(query, step);
      if (step.change) comparison.revealChanges();
      inspector.showRules(step.rules);
    },
  }));
  const declined = {
    section: 'result',
    heading: 'Declined',
    subheading: `${counted(query.declinedCount, 'rewrite')} nearly applied`,
    label: [html('span', {class: 'text'}, 'Declined'), html('span', {class: 'times'}, `${query.declinedCount}`)],
    show() {
      showPlans(query, query.whole);
      inspector.showDeclined();
    },
  };
  const sql = {
    heading: 'SQL',
    subheading: 'The optimized plan',
    label: html('span', {class: 'text'}, 'SQL'),
    show() {
      showStage('sql');
      sqlView.show(query);
      inspector.showStart();
    },
  };

  stops = [overview, ...steps, declined, sql];
  stops.forEach((stop, i) => stop.button = button('stop', () => goTo(i), stop.label));
  fill(byId('stops'), stops.map(stop => [stop.section && html('h3', {}, stop.section), stop.button]));
  fill(byId('title'), query.title);
  inspector.setQuery(query);
  comparison.forgetScale();
  goTo(0);
}

/** Each rule once, with its firings in all the steps. */
function mergedRules(steps) {
  const byCode = new Map();
  for (const rule of steps.flatMap(step => step.rules)) {
    const {count, firings} = byCode.get(rule.code) ?? {count: 0, firings: []};
    byCode.set(rule.code, {...rule, count: count + rule.count, firings: firings.concat(rule.firings)});
  }
  return [...byCode.values()];
}

function goTo(index) {
  const stop = stops[index];
  if (!stop) return;
  const focused = document.activeElement;
  currentStop = index;
  makeCurrent(byId('stops'), stop.button);
  fill(byId('heading'), stop.heading);
  fill(byId('subheading'), stop.subheading);
  byId('previous').setAttribute('aria-disabled', index === 0);
  byId('next').setAttribute('aria-disabled', index === stops.length - 1);
  stop.show();
  stop.button.scrollIntoView({block: 'nearest', inline: 'nearest'});
  if (!focused.checkVisibility() || focused.matches('.stop')) stop.button.focus();
}

function showPlans(query, {change, undrawn}) {
  showStage(change ? 'plans' : 'undrawn');
  if (change) comparison.show(query, change); else fill(byId('undrawn').firstChild, undrawn);
}

function showStage(id) {
  for (const stage of document.querySelectorAll('.stage')) stage.hidden = stage.id !== id;
  byId('plan-tools').hidden = id !== 'plans';
  byId('sql-tools').hidden = id !== 'sql';
  document.querySelector('main').dataset.stage = id;
}

/** The button, if there is one, the keys, and what they do. */
const COMMANDS = [
  ['previous', ['['], () => goTo(currentStop - 1)],
  ['next', [']'], () => goTo(currentStop + 1)],
  ['next-change', ['n'], () => comparison.goToChange(1)],
  [null, ['p'], () => comparison.goToChange(-1)],
  ['zoom-in', ['+', '='], () => comparison.zoom(1.25)],
  ['zoom-out', ['-'], () => comparison.zoom(0.8)],
  ['zoom', ['1'], () => comparison.zoomTo(1)],
  ['fit', ['0'], () => comparison.fit()],
  [null, ['escape'], () => comparison.select()],
  ['theme', ['t'], switchTheme],
  ['help', ['?'], () => byId('keys').showModal()],
];

for (const [id, , run] of COMMANDS) byId(id)?.addEventListener('click', run);

addEventListener('keydown', event => {
  // Many keyboards type a bracket with AltGr or Option, so Alt is let through.
  const isBrowsers = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isBrowsers || byId('keys').open || event.target === byId('queries')) return;
  const [, , run] = COMMANDS.find(([, keys]) => keys.includes(event.key.toLowerCase())) ?? [];
  if (run) {
    event.preventDefault();
    run();
  }
});

chooseByArrows(byId('stops'));

if (queries.length > 1) {
  const menu = fill(byId('queries'), queries.map(query => html('option', {}, query.title)));
  menu.addEventListener('change', () => showQuery(queries[menu.selectedIndex]));
  menu.hidden = false;
  byId('title').hidden = true;
}

byId('app').hidden = false;
showQuery(queries[0]);
