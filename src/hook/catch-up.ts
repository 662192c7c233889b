import { some } from '../base/words.ts';
import type { Memory } from '../recall/catalog.ts';
import type { Packet } from '../recall/packet.ts';
import type { Turn } from './turn.ts';

/** More new directives than this wait for the next briefing, or for a prompt that they bear on. */
const MOST_NEW = 10;

/** Brings a context up to date: the briefing if it is owed one, else what changed in memory since it last heard. */
export async function catchUp(turn: Turn, packet: Packet): Promise<void> {
  const { catalog, session } = turn;
  if (session.owesBriefing) return (await import('./briefing.ts')).addBriefing(turn, packet);
  const heard = session.heardKey;
  if (heard === catalog.key || catalog.failures.length || catalog.isPartial) return;
  session.note({ is: 'updated', key: catalog.key });
  if (heard === undefined) return;

  const { survey, withheld } = await import('../recall/survey.ts');
  const hidden = withheld(catalog, survey(catalog));
  const isInForce = ({ record, mark, doc }: Memory): boolean =>
    record.status === 'active' && mark !== 'gate-only' && !hidden.has(doc);
  const gone: string[] = [];
  for (const id of [...session.given.keys()]) {
    const current = catalog.tagged('id', id).filter(isInForce);
    if (!current.length) gone.push(id);
    for (const memory of current) packet.add('Changed since you saw it:', { memory, why: 'new version' });
  }
  if (
    gone.length &&
    packet.say('', `No longer in force (retired, replaced or done), so disregard: ${some(gone, 40)}`)
  ) {
    for (const id of gone) session.note({ is: 'withdrew', id });
  }

  if (!session.all('briefed').length) return;
  const { DIRECTIVES, standingDirectives } = await import('../recall/briefing.ts');
  const { docs, total } = standingDirectives(catalog, hidden);
  if (total > session.given.size + MOST_NEW) return;
  for (const doc of docs) packet.add(DIRECTIVES, { memory: catalog.memory(doc), why: 'new, always applies' });
}
