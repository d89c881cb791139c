// The summary, the matrix, and the keys. detail.js comes before this.

const view = { build: report.chosen, cause: null, cases: [], row: 0, column: report.chosen };
const cursor = make('div');
const rowOf = new Map();
const ROW_HEIGHT = 22;
const cellWidth = report.builds.length <= 16 ? 28 : 16;
const isFailing = (status) => !['passed', 'absent', 'skipped', 'known_failure'].includes(status);

function statusBefore(each, build) {
  while (--build >= 0) if (statusOf(each, build) !== 'absent') return statusOf(each, build);
  return 'absent';
}

const filters = {
  all: () => true,
  failing: (each) => !['passed', 'absent'].includes(statusOf(each, view.build)),
  broken: (each) => isFailing(statusOf(each, view.build)) && statusBefore(each, view.build) === 'passed',
  changed: (each) => new Set(each.statuses.replaceAll('-', '')).size > 1,
  signoff: (each) => each.signoff,
};

function cells(status, count) {
  const element = make('i', `cells ${status}`);
  element.style.setProperty('--count', count);
  return element;
}

function caseRow(each) {
  const slash = each.name.lastIndexOf('/') + 1;
  const name = make('span', 'name', make('span', 'faint', each.name.slice(0, slash)), each.name.slice(slash));
  name.title = each.name;
  const runs = [...each.statuses.matchAll(/(.)\1*/g)].map((run) => cells(statusOf(each, run.index), run[0].length));
  return make('div', 'row', name, ...runs, make('span', 'why'));
}

function describeCell(row, column) {
  const each = view.cases[row];
  byId('pointed').replaceChildren();
  if (!each) return;
  byId('pointed').append(badge(statusOf(each, column)), ` ${each.name} in ${report.builds[column].name} `,
    make('span', 'faint', remarkOn(each, column)?.message));
}

function moveCursor(row, column, scroll = true) {
  view.row = Math.max(0, Math.min(row, view.cases.length - 1));
  view.column = Math.max(0, Math.min(column, report.builds.length - 1));
  document.querySelector('.row.here')?.classList.remove('here');
  rowOf.get(view.cases[view.row])?.classList.add('here');
  cursor.hidden = !view.cases.length;
  cursor.style.top = `${view.row * ROW_HEIGHT}px`;
  cursor.style.left = `calc(var(--name) + ${view.column * cellWidth}px)`;
  describeCell(view.row, view.column);
  if (scroll) cursor.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function openCursor() {
  if (view.cases.length) showCase(view.cases[view.row], view.column);
}

function stepToFailure(step) {
  const count = view.cases.length;
  for (let i = 1; i <= count; ++i) {
    const row = (view.row + step * i + count) % count;
    if (isFailing(statusOf(view.cases[row], view.column))) return moveCursor(row, view.column);
  }
}

// What fails in the chosen build comes first.
function showCases() {
  const terms = byId('search').value.toLowerCase().split(/\s+/);
  const fits = (each) => {
    const remark = remarkOn(each, view.build);
    const text = `${each.name} ${remark?.message ?? ''} ${remark?.title ?? ''}`.toLowerCase();
    return terms.every((term) => text.includes(term)) && (!view.cause || remark?.cause === view.cause);
  };
  const rank = (each) => (isFailing(statusOf(each, view.build)) ? 0 : filters.failing(each) ? 1 : 2);
  view.cases = report.cases.filter(filters[byId('filter').value]).filter(fits).sort((a, b) => rank(a) - rank(b));
  const rows = document.createDocumentFragment();
  for (const each of view.cases) {
    if (!rowOf.has(each)) rowOf.set(each, caseRow(each));
    rowOf.get(each).classList.remove('here');
    rowOf.get(each).lastChild.textContent = remarkOn(each, view.build)?.message ?? (each.signoff ? `sign-off ${each.signoff.state}` : '');
    rows.append(rowOf.get(each));
  }
  byId('rows').replaceChildren(view.cases.length ? rows : make('p', 'faint', 'No case fits.'), cursor);
  byId('shown').textContent = `${number(view.cases.length)} of ${counted(report.cases.length, 'case')}`;
  byId('matrix').scrollTop = 0;
  moveCursor(0, view.build, false);
}

function chooseCause(cause, title) {
  view.cause = view.cause === cause ? null : cause;
  byId('cause-chip').hidden = !view.cause;
  byId('cause-chip').textContent = `× ${title}`;
  for (const button of byId('causes').querySelectorAll('button')) {
    button.setAttribute('aria-pressed', button.dataset.cause === view.cause);
  }
  showCases();
}

function showCauses() {
  const groups = new Map();
  for (const each of report.cases) {
    const remark = remarkOn(each, view.build);
    if (statusOf(each, view.build) !== 'failed' || !remark?.cause) continue;
    if (!groups.has(remark.cause)) groups.set(remark.cause, { ...remark, example: each.name, count: 0 });
    ++groups.get(remark.cause).count;
  }
  const buttons = [...groups.values()].sort((a, b) => b.count - a.count).map((group) => {
    const button = make('button', '', make('b', 'bad', number(group.count)), make('span', 'grow', group.title),
      make('span', 'faint', group.example));
    button.title = group.title;
    button.dataset.cause = group.cause;
    button.onclick = () => chooseCause(group.cause, group.title);
    return button;
  });
  byId('cause-count').textContent = groups.size || '';
  byId('causes').replaceChildren(...(groups.size ? buttons : [make('p', 'faint', 'Nothing diverges in this build.')]));
}

function showRegressions() {
  const buttons = report.regressions.map((regression) => {
    const button = make('button', '', make('b', 'faint', `No. ${regression.id}`), make('span', 'grow', regression.title),
      make('span', 'faint', `since ${regression.first_bad}`));
    button.onclick = () => showRegression(regression);
    return button;
  });
  const fixed = report.fixed_regressions ? ` (${number(report.fixed_regressions)} fixed)` : '';
  byId('regression-count').textContent = `${buttons.length || ''}${fixed}`;
  byId('regressions').replaceChildren(...(buttons.length ? buttons : [make('p', 'faint', 'None is open.')]));
}

function showTiles() {
  const tile = (count, tone, label) => make('div', 'tile', make('b', count ? tone : '', number(count)), label);
  const tiles = report.statuses.flatMap((status) => {
    const count = report.cases.filter((each) => statusOf(each, view.build) === status).length;
    return count || status === 'passed' || status === 'failed' ? [tile(count, toneOf(status), words(status))] : [];
  });
  const mended = (each) => statusOf(each, view.build) === 'passed' && ['failed', 'known_failure', 'error'].includes(statusBefore(each, view.build));
  tiles.push(tile(report.cases.filter(filters.broken).length, 'bad', 'newly broken'));
  tiles.push(tile(report.cases.filter(mended).length, 'good', 'mended'));
  const marked = report.cases.filter(filters.signoff);
  const approved = marked.filter((each) => each.signoff.state === 'approved').length;
  if (marked.length) tiles.push(tile(approved, 'good', `of ${number(marked.length)} signed off`));
  byId('tiles').replaceChildren(...tiles);
}

function chooseBuild(index) {
  const build = report.builds[index];
  view.build = index;
  byId('build').value = index;
  byId('build-name').textContent = build.name;
  byId('verdict').textContent = build.verdict;
  byId('verdict').className = `badge ${toneOf(build.verdict)}`;
  byId('build-facts').textContent = byId('build-facts').title = build.facts.join('  ·  ');
  byId('build-excused').hidden = !build.excused.length;
  byId('build-excused').onclick = () => showDialog([build.name], excusedSection(build.excused));
  [...byId('heads').children].forEach((head, i) => head.classList.toggle('chosen', i === index));
  showTiles();
  showCauses();
  chooseCause(null, '');
}

function cellUnder(event) {
  const row = Math.floor((event.clientY - byId('rows').getBoundingClientRect().top) / ROW_HEIGHT);
  const column = Math.floor((event.clientX - byId('heads').firstChild.getBoundingClientRect().left) / cellWidth);
  return [row, column >= 0 && column < report.builds.length ? column : view.build];
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}

const toggleTheme = () => setTheme(document.documentElement.dataset.theme !== 'dark');

const matrixKeys = {
  ArrowUp: () => moveCursor(view.row - 1, view.column),
  ArrowDown: () => moveCursor(view.row + 1, view.column),
  ArrowLeft: () => moveCursor(view.row, view.column - 1),
  ArrowRight: () => moveCursor(view.row, view.column + 1),
  PageUp: () => moveCursor(view.row - 20, view.column),
  PageDown: () => moveCursor(view.row + 20, view.column),
  Home: () => moveCursor(0, view.column),
  End: () => moveCursor(view.cases.length, view.column),
  Enter: openCursor,
};

function jumpToFailure(step) {
  stepToFailure(step);
  if (byId('detail').open) openCursor();
  else byId('matrix').focus();
}

const pageKeys = { '/': () => byId('search').focus(), t: toggleTheme, n: () => jumpToFailure(1), p: () => jumpToFailure(-1) };
const searchKeys = { Enter: () => byId('matrix').focus(), ArrowDown: () => byId('matrix').focus() };

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.tagName === 'SELECT') return;
  const inMatrix = event.target === byId('matrix');
  const keys = event.target === byId('search') ? searchKeys : { ...pageKeys, ...(inMatrix ? matrixKeys : {}) };
  if (!Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
}

function start() {
  setTheme(matchMedia('(prefers-color-scheme: dark)').matches);
  cursor.id = 'cursor';
  byId('matrix').style.setProperty('--builds', report.builds.length);
  byId('matrix').style.setProperty('--cell', `${cellWidth}px`);
  report.builds.forEach((build, index) => {
    const head = make('span', '', build.name);
    head.title = build.name;
    head.onclick = () => chooseBuild(index);
    byId('heads').append(head);
    byId('build').prepend(new Option(build.name, index));
  });
  for (const status of report.statuses) byId('legend').append(cells(status, 1), make('span', '', words(status)));
  byId('build').onchange = () => chooseBuild(Number(byId('build').value));
  byId('search').oninput = byId('filter').onchange = showCases;
  byId('cause-chip').onclick = () => chooseCause(null, '');
  byId('theme').onclick = toggleTheme;
  byId('close').onclick = () => byId('detail').close();
  byId('detail').onclick = (event) => event.target === byId('detail') && byId('detail').close();
  byId('rows').onmousemove = (event) => describeCell(...cellUnder(event));
  byId('rows').onmouseleave = () => describeCell(view.row, view.column);
  byId('rows').onclick = (event) => {
    moveCursor(...cellUnder(event), false);
    openCursor();
  };
  document.addEventListener('keydown', onKey);
  showRegressions();
  chooseBuild(view.build);
}

start();
