// The dialog that shows one case or one regression. Stored text only ever becomes text nodes.
'use strict';

const report = JSON.parse(document.getElementById('data').textContent);
const byId = (id) => document.getElementById(id);
const words = (name) => name.replaceAll('_', ' ');
const number = (count) => count.toLocaleString('en');
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child));
  return element;
}

function toneOf(name) {
  if (['passed', 'match', 'approved', 'fixed'].includes(name)) return 'good';
  return ['failed', 'diverged', 'error', 'unexpected_pass', 'rejected', 'open'].includes(name) ? 'bad' : 'doubt';
}

const badge = (name) => make('span', `badge ${toneOf(name)}`, words(name));
const statusOf = (each, build) => report.statuses[each.statuses[build]] ?? 'absent';
const remarkOn = (each, build) => report.remarks[each.remarks[build]];

// One side of a row, with the differing fields marked.
function diffCells(side, tone, fields) {
  if (!side) return [make('td'), make('td')];
  const text = make('td', tone);
  for (const word of side.text.split(' ')) {
    text.append(fields.includes(word.split('=')[0]) ? make('mark', '', word) : word, ' ');
  }
  return [make('td', `number ${tone}`, side.line ? String(side.line) : ''), text];
}

function diffRow(row) {
  const fields = row.fields ?? [];
  return make('tr', row.equal ? 'equal' : 'differs', ...diffCells(row.expected, row.equal ? '' : 'minus', fields),
    ...diffCells(row.actual, row.equal ? '' : 'plus', fields));
}

function foldRow(content) {
  const cell = make('td', '', content);
  cell.colSpan = 4;
  return make('tr', 'fold', cell);
}

const plainRow = (row) => (row.omitted ? foldRow(`${counted(row.omitted, 'equal call')} left out`) : diffRow(row));

// A run of equal rows keeps a few beside each difference, and the rest opens with a button.
function foldedRun(rows, isFirst, isLast) {
  const context = 3;
  const from = isFirst ? 0 : context;
  const to = isLast ? rows.length : rows.length - context;
  if (to - from < 2) return rows.map(plainRow);
  const hidden = rows.slice(from, to);
  const button = make('button', '', `⋯ ${counted(hidden.reduce((sum, row) => sum + (row.omitted ?? 1), 0), 'equal call')}`);
  const fold = foldRow(button);
  button.onclick = () => {
    fold.replaceWith(...hidden.map(plainRow));
    byId('detail-body').focus();
  };
  return [...rows.slice(0, from).map(plainRow), fold, ...rows.slice(to).map(plainRow)];
}

function diffTable(excerpt) {
  const body = make('tbody');
  let run = [];
  for (const row of excerpt.rows) {
    if (row.equal || row.omitted) {
      run.push(row);
    } else {
      body.append(...foldedRun(run, !body.firstChild, false), diffRow(row));
      run = [];
    }
  }
  body.append(...foldedRun(run, false, true));
  if (excerpt.cut) body.append(foldRow('The later differences are left out.'));
  const columns = make('colgroup', '', make('col', 'number'), make('col'), make('col', 'number'), make('col'));
  const heads = make('tr', '', make('th'), make('th', '', 'expected'), make('th'), make('th', '', 'actual'));
  return make('table', 'diff', columns, make('thead', '', heads), body);
}

// No red and no green, which mean failed and passed.
const MOTION_HUES = [215, 42, 275, 180, 315, 65, 245, 25];

function chartLane(side, excerpt, hues) {
  const lane = make('div', 'lane');
  const span = side.by_tick ? excerpt.ticks : side.calls;
  const percent = (at) => `${(100 * at) / Math.max(span, 1)}%`;
  const place = (element, at, title) => {
    element.style.left = percent(at);
    element.title = `${title}, at ${side.by_tick ? 'tick' : 'call'} ${at}`;
    lane.append(element);
    return element;
  };
  side.cycles.forEach(([at, name], i) => {
    const bar = place(make('span', '', name), at, name);
    if (!hues.has(name)) hues.set(name, MOTION_HUES[hues.size % MOTION_HUES.length]);
    bar.style.width = percent((side.cycles[i + 1]?.[0] ?? side.end) - at);
    bar.style.setProperty('--hue', hues.get(name));
  });
  for (const [at, name] of side.marks) place(make('b'), at, name);
  if (side.by_tick && excerpt.tick !== undefined) place(make('u'), excerpt.tick, 'The first divergence');
  return lane;
}

function motionChart(excerpt) {
  const chart = make('div', 'chart');
  const hues = new Map();
  for (const object of excerpt.objects) {
    for (const side of ['expected', 'actual']) {
      const label = `${object.id} ${side}${object[side].by_tick ? '' : ' (in order; no clock)'}`;
      chart.append(make('div', 'faint', label), chartLane(object[side], excerpt, hues));
    }
  }
  const key = `▼ an action, stance, turn or sidestep${excerpt.tick === undefined ? '' : `  ·  the red line is the first divergence, at tick ${excerpt.tick}`}`;
  const axis = ['tick 0', key, `tick ${number(excerpt.ticks)}`].map((text) => make('span', '', text));
  chart.append(make('div'), make('div', 'axis faint', ...axis));
  return chart;
}

const section = (title, content) => [make('h3', '', title), content];

function failureSections(remark) {
  const parts = [];
  const excerpt = report.excerpts[remark.excerpt];
  const text = report.reports[remark.report];
  if (excerpt?.objects.length) parts.push(...section('Motions over time', motionChart(excerpt)));
  if (excerpt?.rows.length) parts.push(...section('Side by side', diffTable(excerpt)));
  if (text) {
    const fold = make('details', '', make('summary', '', 'The full report'), make('pre', '', text));
    fold.open = !excerpt?.rows.length;
    parts.push(fold);
  }
  if (remark.left_out) {
    parts.push(make('p', 'faint', 'This older failure is not on the page, to keep it small. See acreplay report show.'));
  }
  if (remark.command) parts.push(...section('To run it again', make('pre', 'command', remark.command)));
  return parts;
}

function signoffSections(each) {
  const parts = [];
  if (each.signoff) {
    const { state, by, note } = each.signoff;
    parts.push(...section('Sign-off', make('p', '', badge(state), by && ` ${by}`, note && `: ${note}`)));
  }
  if (each.sheet) {
    const picture = make('img');
    picture.src = `data:image/png;base64,${each.sheet}`;
    picture.alt = 'Frames of the case, in order';
    parts.push(...section('Contact sheet', picture));
  }
  return parts;
}

function showDialog(title, parts) {
  byId('detail-title').replaceChildren(...title);
  byId('detail-body').replaceChildren(...parts);
  if (!byId('detail').open) byId('detail').showModal();
  byId('detail-body').focus();
  byId('detail-body').scrollTop = 0;
}

// Where its present spell of failure began, among the builds on the page.
function brokeIn(each, build) {
  let first = build;
  for (let i = build - 1; i >= 0; --i) {
    if (statusOf(each, i) === 'passed') {
      return `; first bad in ${report.builds[first].name}, last good in ${report.builds[i].name}`;
    }
    if (statusOf(each, i) !== 'absent') first = i;
  }
  return '';
}

function excusedSection(lines) {
  return lines?.length ? section('Not compared', make('pre', '', lines.join('\n'))) : [];
}

function showCase(each, build) {
  const status = statusOf(each, build);
  const remark = remarkOn(each, build) ?? {};
  const facts = `In ${report.builds[build].name}${status === 'failed' ? brokeIn(each, build) : ''}. Compared with ${each.origin}.`;
  showDialog([each.name, ' ', badge(status)], [make('p', '', remark.message), make('p', 'faint', facts),
    ...failureSections(remark), ...excusedSection(build === report.chosen && each.excused), ...signoffSections(each)]);
}

function showRegression(regression) {
  const builds = `First bad in ${regression.first_bad}; last good in ${regression.last_good || 'no stored build'}.`;
  showDialog([regression.title, ' ', badge('open')], [make('p', '', builds),
    make('p', 'faint', `${counted(regression.cases.length, 'case')}: ${regression.cases.slice(0, 20).join(', ')}`),
    ...section('Scenario', make('pre', '', regression.scenario)),
    ...section('Divergence', make('pre', '', regression.divergence)),
    ...section('To reproduce', make('pre', 'command', regression.command))]);
}
