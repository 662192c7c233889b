import { RUN } from '../base/bundle.ts';
import { attempt } from '../base/files.ts';
import { type Action, readAction } from '../recall/action.ts';
import { type Fired, firedBy } from '../recall/gates.ts';
import { HOW_TO_SEARCH } from '../recall/how-to.ts';
import type { Packet } from '../recall/packet.ts';
import { byLiteral, recalled } from '../recall/relevant.ts';
import { inline, renderItem } from '../recall/render.ts';
import { announceCall } from '../session/callers.ts';
import { catchUp } from './catch-up.ts';
import type { Answer, ToolCall } from './event.ts';
import { threatOf } from './guard.ts';
import { type OwnCall, ownCalls } from './own-calls.ts';
import { deliver, newPacket, RELEVANT, type Turn } from './turn.ts';
import { askPerson, refuse } from './verdict.ts';

const MOST_RANKED_FOR_A_CALL = 2;
const CONSULTS = ['search', 'read', 'show', 'recall', 'list'];
/** The end of an output says what went wrong. */
const OUTPUT_READ = 200_000;

export async function beforeTool(turn: Turn<'before-tool'>): Promise<Answer> {
  const { event, repo, catalog } = turn;
  const action = await readAction(event.call, event.cwd, repo.root);
  const calls = ownCalls(event.call, action);
  const fired = firedBy(catalog, action);
  const threat = threatOf(catalog, action, calls);
  const verdict = judge(turn, action, fired, threat, calls);
  if (verdict?.kind === 'deny') return { verdict };
  const agent = [event.client.name, event.agent?.name].filter(Boolean).join('/');
  for (const { signature } of calls)
    attempt(() => announceCall(repo, signature, { agent, session: event.session, cleared: Boolean(threat) }));
  if (!turn.reminds || event.client.remindsAfterTool) return { verdict };
  const packet = newPacket(turn);
  remind(turn, packet, action, fired, calls);
  await catchUp(turn, packet);
  // If the person says no, the model never sees this context, so it does not count as delivered.
  return { verdict, context: verdict ? packet.toText() : deliver(turn, packet) };
}

function judge(
  turn: Turn<'before-tool'>,
  action: Action,
  fired: Fired[],
  threat: string | undefined,
  calls: OwnCall[],
): Answer['verdict'] {
  const { event, repo, catalog, session } = turn;
  const at = (gate: Fired['gate']): Fired[] => fired.filter((item) => item.gate === gate);
  if (at('deny').length)
    return refuse(['This call is forbidden by a saved rule. Do not work around it.', ...cite(turn, at('deny'))]);
  if (calls.some(({ verb }) => verb === 'approve') && threat && !event.client.canAsk) {
    return refuse(['Only the person can approve a call, in their own terminal.']);
  }
  // A pause comes first, so that an approval is not used up by a call that is then refused.
  const pauses = turn.reminds
    ? at('pause').filter(({ memory }) => !session.happened(`paused ${memory.record.id}`))
    : [];
  const unread =
    turn.reminds &&
    catalog.config?.checks?.consult &&
    isEdit(action) &&
    !session.hasDone('consult') &&
    session.firstTime('consult-check');
  if (pauses.length || unread) {
    for (const { memory } of pauses) session.once(`paused ${memory.record.id}`);
    const lines = [
      ...(pauses.length
        ? ['Paused once, so that you read this first. If the call keeps to it, repeat the call.', ...cite(turn, pauses)]
        : []),
      ...(unread
        ? [`This team asks that memory is consulted before the first edit. Use ${HOW_TO_SEARCH}, then repeat the call.`]
        : []),
    ];
    // A pause that cannot be recorded would refuse every retry too.
    if (session.flush()) return refuse(lines);
  }
  const asks = at('ask');
  const blind = catalog.failures.filter(({ store }) => !catalog.layerOf(store) && !action.readOnly);
  const why = [
    ...cite(turn, asks),
    ...(threat ? [`It ${inline(threat)}.`] : []),
    ...blind.map(({ store }) => `The gates of the ${store.name} store could not be read. See: ${RUN} status`),
  ];
  const ids = [...asks.map(({ memory }) => memory.record.id), ...(threat || blind.length ? ['guard'] : [])];
  return why.length ? askPerson(repo, event, ids, why) : undefined;
}

/** The gates' records, for a reason. A refusal carries more than context does, but not without bound. */
function cite({ catalog, session }: Turn, fired: Fired[]): string[] {
  let room = 20_000;
  return fired.slice(0, 50).map((item) => {
    const { record, blob, store } = item.memory;
    const text = renderItem(catalog, item);
    room -= Buffer.byteLength(text);
    if (room < 0) return `[${record.id}] is too long to quote: ${RUN} show ${record.id}`;
    // Claude Code shows an `ask` reason to the person alone.
    if (item.gate !== 'ask')
      session.note({ is: 'gave', id: record.id, blob, store: store.name, why: `${item.gate}: ${item.why}` });
    return text;
  });
}

function isEdit({ paths }: Action): boolean {
  return paths.some((path) => !path.startsWith('../'));
}

function remind(
  { catalog, event }: Turn<'before-tool' | 'after-tool'>,
  packet: Packet,
  action: Action,
  fired: Fired[],
  calls: OwnCall[],
): void {
  for (const item of fired) packet.add(RELEVANT, item);
  if (action.readOnly || calls.length) return;
  for (const item of recalled(catalog, subjectOf(event.call, action)).slice(0, MOST_RANKED_FOR_A_CALL))
    packet.add(RELEVANT, item);
}

function subjectOf({ command, input }: ToolCall, { paths }: Action): string {
  if (command !== undefined || paths.length) return command ?? paths.join(' ');
  return Object.values(input)
    .filter((value) => typeof value === 'string')
    .join(' ');
}

export async function afterTool(turn: Turn<'after-tool'>): Promise<Answer> {
  const { event, repo, catalog, session } = turn;
  if (!turn.reminds) return {};
  const action = await readAction(event.call, event.cwd, repo.root);
  const calls = ownCalls(event.call, action);
  if (!event.failed) {
    const known = new Set(session.all('touched').map(({ path }) => path));
    for (const path of action.paths.slice(0, 50))
      if (!path.startsWith('../') && !known.has(path)) session.note({ is: 'touched', path });
    if (!action.readOnly && !calls.length) session.firstTime('work');
    if (calls.some(({ verb }) => CONSULTS.includes(verb))) session.firstTime('consult');
  }
  if (event.mute) return {};
  const packet = newPacket(turn);
  // Where the client does not say, a file that was only read is no failure, whatever it holds.
  if ((event.failed ?? !action.readOnly) && !calls.length) {
    for (const item of byLiteral(catalog, 'errors', event.output.slice(-OUTPUT_READ))) packet.add(RELEVANT, item);
  }
  if (event.client.remindsAfterTool) remind(turn, packet, action, firedBy(catalog, action), calls);
  await catchUp(turn, packet);
  return { context: deliver(turn, packet) };
}
