import { runDetached } from '../base/bundle.ts';
import { ageOf, attempt, replaceFile } from '../base/files.ts';
import { isTrue, localConfig } from '../git/config.ts';
import type { Repo } from '../git/locate.ts';
import type { Answer } from '../harness/event.ts';
import { Packet } from '../recall/packet.ts';
import { pruneLocalState } from '../session/continuity.ts';
import { addBriefing } from './briefing.ts';
import { deliver, type Turn } from './turn.ts';

const SYNC_EVERY_MS = 5 * 60_000;

export function onStart(turn: Turn<'start'>): Answer {
  const { event, session, catalog, repo } = turn;
  if (!event.kept) session.note({ is: 'reset' });
  if (!event.agent) attempt(() => keepHouse(repo));
  if (!turn.reminds) return {};
  // On resume the whole briefing goes again: clients drop start context that they have, or replace the old with it.
  const packet = new Packet(catalog, event.client.limit);
  addBriefing(turn, packet);
  return { context: deliver(turn, packet) };
}

function keepHouse(repo: Repo): void {
  pruneLocalState(repo);
  const marker = `${repo.stateDir}/cache/auto-sync`;
  if (!isTrue(localConfig(repo)['byheart.autosync']) || ageOf(marker) < SYNC_EVERY_MS) return;
  replaceFile(marker, '');
  runDetached(repo.root ?? repo.gitDir, ['sync', '--auto']);
}
