import { needsPerson } from '../../record/vocabulary.ts';
import type { ViewRecord } from '../model.ts';
import { section } from './detail.ts';
import { type Child, h } from './dom.ts';
import { filterButton, tally } from './filters.ts';
import { count, day, number } from './format.ts';
import { data } from './memory.ts';
import { badges, mention } from './row.ts';

const LISTED = 5;

function some(title: string, records: ViewRecord[]): Child {
  const rest = records.length - LISTED;
  return section(
    title,
    ...records.slice(0, LISTED).map((record) => mention(record, ...badges(record))),
    rest > 0 && h('small', {}, `and ${number(rest)} more`),
  );
}

/** What stands beside the list until a record is opened. */
export function overview(): HTMLElement {
  const active = data.records.filter(({ state }) => state === 'active');
  const people = tally(data.records, 'Person').length;
  const authors = people ? `, from ${people === 1 ? 'one person' : `${number(people)} people`}` : '';
  const tiles = tally(active, 'Type').map(([type, total]) =>
    h('div', { class: `tile ${type}` }, h('b', {}, number(total)), total === 1 ? type : `${type}s`),
  );
  const topics = tally(active, 'Topic').slice(0, 14);
  return h(
    'div',
    { class: 'overview' },
    h('h2', {}, `What ${data.project} knows by heart`),
    h('small', {}, `${count(active.length, 'record')} in force on ${day(data.writtenAt)}${authors}`),
    h('div', { class: 'tiles' }, ...tiles),
    some(
      'Guarded actions',
      active.filter(({ gate }) => needsPerson(gate)),
    ),
    some(
      'In every briefing',
      active.filter(({ standing }) => standing),
    ),
    section(
      'Topics',
      topics.length > 0 &&
        h('p', { class: 'chips' }, ...topics.map(([topic, total]) => filterButton('Topic', topic, 'chip', total))),
    ),
    h(
      'small',
      { class: 'keys' },
      h('kbd', {}, '/'),
      ' search ',
      h('kbd', {}, '↑ ↓'),
      ' move ',
      h('kbd', {}, 'Enter'),
      ' open ',
      h('kbd', {}, 'Esc'),
      ' close',
    ),
  );
}
