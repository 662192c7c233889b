import type { ViewRecord } from '../model.ts';
import { empty, h, paged } from './dom.ts';
import { capital } from './format.ts';
import { data, versionsOf } from './memory.ts';
import { mention } from './row.ts';

/** The concerns that name one of `records`, and those about no record. */
export function attention(records: ViewRecord[]): HTMLElement {
  const shown = new Set(records);
  const cards = data.concerns
    .map((concern) => ({ ...concern, about: [...new Set(concern.ids)].flatMap(versionsOf) }))
    .filter(({ about }) => !about.length || about.some((record) => shown.has(record)));
  if (!cards.length) return empty('Nothing here needs attention.');
  const list = paged(cards, ({ kind, message, about }) =>
    h(
      'section',
      { class: 'card' },
      h('h3', {}, capital(kind)),
      h('p', {}, message),
      paged(about, (one) => mention(one)),
    ),
  );
  return h('div', { class: 'padded' }, list);
}
