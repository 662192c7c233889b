import { RUN } from '../base/bundle.ts';
import { plural } from '../base/words.ts';
import { pinDiffers } from '../install/pin.ts';
import { brief } from '../recall/briefing.ts';
import { noticesOf, pinNotice } from '../recall/notices.ts';
import type { Packet } from '../recall/packet.ts';
import { inline } from '../recall/render.ts';
import { survey } from '../recall/survey.ts';
import { continuity } from '../session/continuity.ts';
import { readInbox } from '../session/inbox.ts';
import type { Turn } from './turn.ts';

const INBOX_SHOWN = 3;

/** Fills a packet with the briefing. A subagent gets memory, and none of the clone's own news. */
export function addBriefing(turn: Turn, packet: Packet): void {
  const { catalog, repo, session, event } = turn;
  const overview = survey(catalog);
  const notices = [...(pinDiffers(repo) ? [pinNotice(RUN)] : []), ...noticesOf(catalog, overview, RUN)];
  const handedOff =
    catalog.index.count('active', 'handoff') &&
    catalog
      .tagged('branch', catalog.branch)
      .some((memory) => memory.record.type === 'handoff' && catalog.isActive(memory));
  const local = event.agent ? [] : [...(handedOff ? [] : continuity(repo, session, catalog.branch)), ...inbox(turn)];
  brief(catalog, overview, packet, notices, local);
  session.note({ is: 'briefed', key: catalog.key });
}

function inbox({ repo }: Turn): string[] {
  const items = readInbox(repo);
  if (!items.length) return [];
  return [
    `The inbox holds ${plural(items.length, 'remark')} of the person's that nobody saved. Save what is meant to last; dismiss the rest with: ${RUN} inbox drop ID`,
    ...items.slice(-INBOX_SHOWN).map(({ id, text }) => `  > (${id}) ${inline(text).slice(0, 240)}`),
  ];
}
