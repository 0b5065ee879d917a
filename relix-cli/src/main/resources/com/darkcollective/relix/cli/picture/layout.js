// Places the boxes of a plan. They come with each before its branches, so two loops do it, without recursion.

const BOX = {padding: 11, caption: 22, line: 17, foot: 8, sign: 72, source: 16};
const GAP = {across: 20, down: 30, margin: 24};

const measure = (() => {
  const context = document.createElement('canvas').getContext('2d');
  context.font = '12px ' + getComputedStyle(document.documentElement).getPropertyValue('--mono');
  return text => context.measureText(text).width;
})();

function sizeOf(label) {
  const lines = visible(label.shown).split('\n');
  const heading = 6 * label.caption.length + BOX.sign;
  const width = Math.ceil(Math.max(heading, ...lines.map(measure))) + 2 * BOX.padding;
  return {lines, width, height: BOX.caption + lines.length * BOX.line + BOX.foot};
}

const runsAt = source => `runs in ${source}`;

/** A box that says which source runs it has one more line. */
const withSource = (size, source) => !source ? size : {
  ...size,
  source,
  width: Math.max(size.width, Math.ceil(measure(visible(runsAt(source)))) + 2 * BOX.padding),
  height: size.height + BOX.source,
};

/** The boxes of a drawing, each with `x` at its middle and `y` at its top, and the size of the whole. */
function layOut(drawing, labels, sources = []) {
  const boxes = drawing.map(([number, , subquery, place], index) => {
    const label = labels[number];
    return {index, label, subquery, place, branches: [], ...withSource(label.size ??= sizeOf(label), sources[index])};
  });
  drawing.forEach(([, parent], index) => {
    boxes[index].parent = boxes[parent];
    boxes[parent]?.branches.push(boxes[index]);
  });

  const widest = Math.max(...boxes.map(box => box.width));
  for (const box of boxes.toReversed()) {
    box.count = box.branches.reduce((sum, branch) => sum + branch.count, 1);
    const trunk = box.branches.find(branch => branch.count >= 7 && branch.count > 2 * (box.count - branch.count));
    if (trunk) stack(box, trunk, widest); else spread(box);
    box.left = box.branches.reduce((most, branch) => Math.max(most, branch.left - branch.dx), box.width / 2);
    box.right = box.branches.reduce((most, branch) => Math.max(most, branch.right + branch.dx), box.width / 2);
    box.depth = box.branches.reduce((most, branch) => Math.max(most, branch.depth + branch.dy), box.height);
  }

  const [root] = boxes;
  for (const box of boxes) {
    box.x = box.parent ? box.parent.x + box.dx : GAP.margin + root.left;
    box.y = box.parent ? box.parent.y + box.dy : GAP.margin;
    box.level = box.parent ? box.parent.level + 1 : 1;
  }
  return {boxes, width: root.left + root.right + 2 * GAP.margin, height: root.depth + 2 * GAP.margin};
}

/** Branches of like size stand side by side, with their parent over the middle. */
function spread(box) {
  row(box, box.branches, 0);
  const middle = (box.branches[0]?.dx + box.branches.at(-1)?.dx) / 2;
  for (const branch of box.branches) branch.dx -= middle;
}

/**
 * A branch that holds most of the tree goes straight down, and the others hang beside it. So a long chain of joins is a
 * column, and not a diagonal. Only the trunk's own box is level with them: all that is under it is under them too.
 */
function stack(box, trunk, widest) {
  const at = box.branches.indexOf(trunk);
  const [onLeft, onRight] = [box.branches.slice(0, at), box.branches.slice(at + 1)];
  const clearance = widest / 2 + GAP.across;
  const shift = row(box, onLeft, 0) - GAP.across + clearance;
  for (const branch of onLeft) branch.dx -= shift;
  row(box, onRight, clearance);
  const beside = [...onLeft, ...onRight].reduce((most, branch) => Math.max(most, branch.depth), 0);
  trunk.dx = 0;
  trunk.dy = box.height + GAP.down + Math.max(0, beside - trunk.height);
}

/** Lines branches up under a box from `start` on, and gives the point at which another could start. */
function row(box, branches, start) {
  for (const branch of branches) {
    branch.dx = start + branch.left;
    branch.dy = box.height + GAP.down;
    start = branch.dx + branch.right + GAP.across;
  }
  return start;
}
