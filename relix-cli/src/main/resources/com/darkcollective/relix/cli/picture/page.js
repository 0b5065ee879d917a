// Starts the page, and leads through a query's stops: the overview, each step, what was declined, and the SQL.

const queries = JSON.parse(byId('data').textContent);
queries.forEach((query, i) => {
  if (!('input' in query)) query.input = queries[i - 1].input;
});

const comparison = new Comparison((was, is) => inspector.showOperator(was, is));
const inspector = new Inspector(rewrites => {
  if (!comparison.isShown) return;
  comparison.deselect();
  comparison.outline(rewrites.map(rewrite => stops[currentStop].isStep ? rewrite.outline : rewrite.overview));
});
const search = new Search(comparison);
const sqlView = new SqlView();

let currentQuery;
let stops;
let currentStop;

/** Shows a query at the stop of that name, or else at its overview. */
function showQuery(query, stopName) {
  const rules = mergedRules(query.steps);
  const firings = rules.reduce((sum, rule) => sum + rule.count, 0);
  const overview = {
    heading: 'Overview',
    subheading: firings === 0 ? 'No rule fired' : `${counted(firings, 'rewrite')} in ${counted(query.steps.length, 'step')}`,
    label: html('span', {class: 'text'}, 'Overview'),
    show() {
      showPlans(query, query.whole);
      inspector.showRules(rules, {isOverview: true, joinOrder: query.whole.joinOrder});
    },
  };
  const steps = query.steps.map((step, i) => ({
    name: `${i + 1}`,
    isStep: true,
    section: step.phase !== query.steps[i - 1]?.phase && step.phase,
    heading: capitalized(step.phase),
    subheading: `Step ${i + 1} of ${query.steps.length}`,
    label: [
      html('span', {class: 'ordinal'}, `${i + 1}`),
      html('span', {class: 'rules'}, step.rules.map(rule => ruleName(rule))),
    ],
    show() {
      showPlans(query, step);
      if (step.change) comparison.revealChanges();
      inspector.showRules(step.rules, {joinOrder: step.joinOrder});
    },
  }));
  const declined = {
    name: 'declined',
    heading: 'Declined',
    subheading: `${counted(query.declinedCount, 'rewrite')} nearly applied`,
    label: [html('span', {class: 'text'}, 'Declined'), html('span', {class: 'times'}, `${query.declinedCount}`)],
    show() {
      showPlans(query, query.whole);
      inspector.showDeclined();
    },
  };
  const sql = {
    name: 'sql',
    heading: 'SQL',
    subheading: 'The optimized query',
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
  currentQuery = query;
  showTitle(query);
  inspector.setQuery(query);
  comparison.forgetScale();
  goTo(Math.max(0, stops.findIndex(stop => stop.name === stopName)));
}

function showTitle(query) {
  const index = queries.indexOf(query);
  fill(byId('title'), query.title);
  fill(byId('position'), `${index + 1} of ${queries.length}`);
  byId('queries').selectedIndex = index;
}

/** The titles without the folders that they all start with, which would push what differs out of a menu. */
function shortTitles() {
  const folders = queries[0].title.match(/[^/\\]*[/\\]/g) ?? [];
  while (!queries.every(query => query.title.startsWith(folders.join('')))) folders.pop();
  return queries.map(query => query.title.slice(folders.join('').length));
}

function followAddress() {
  showQuery(queries[address.get('query') - 1] ?? queries[0], address.get('step'));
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
  byId('stops').scrollTop += distanceToView(stop.button, byId('stops'));
  if (!isSeen(focused) || focused.matches('.stop')) stop.button.focus({preventScroll: true});
  address.set({query: queries.length > 1 ? queries.indexOf(currentQuery) + 1 : undefined, step: stop.name});
}

/** How far a list must scroll to show an entry, or its top. `scrollIntoView` would move the page as well. */
function distanceToView(entry, list) {
  const [inner, outer] = [entry, list].map(element => element.getBoundingClientRect());
  const bottom = outer.bottom - parseFloat(getComputedStyle(list).scrollPaddingBottom);
  return Math.min(inner.top - outer.top, Math.max(0, inner.bottom - bottom));
}

function showPlans(query, {change, undrawn}) {
  showStage(change ? 'plans' : 'undrawn');
  if (!change) return fill(byId('undrawn').firstChild, undrawn);
  comparison.show(query, change);
  search.refresh();
}

function showStage(id) {
  for (const stage of document.querySelectorAll('.stage')) stage.hidden = stage.id !== id;
  byId('plan-tools').hidden = id !== 'plans';
  byId('sql-tools').hidden = id !== 'sql';
  document.querySelector('main').dataset.stage = id;
}

chooseByArrows(byId('stops'));

const menu = fill(byId('queries'), shortTitles().map(title => html('option', {}, title)));
menu.addEventListener('change', () => showQuery(queries[menu.selectedIndex]));
menu.hidden = byId('position').hidden = queries.length === 1;

addEventListener('hashchange', followAddress);
byId('app').hidden = false;
followAddress();
