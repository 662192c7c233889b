import { isDeepStrictEqual } from 'node:util';
import { ByheartError } from '../base/errors.ts';
import type { Identity } from '../git/identity.ts';
import type { Memory } from '../recall/catalog.ts';
import { parseDraft } from '../record/parse.ts';
import { makeId } from '../record/paths.ts';
import type { MemoryRecord } from '../record/schema.ts';
import { headline } from '../record/standing.ts';
import { isMapping } from '../record/tidy.ts';
import type { Action } from '../store/message.ts';
import { findStore } from '../store/stores.ts';
import { cite, renew } from './cite.ts';
import { type Context, reading } from './context.ts';
import { contentOf, protectGates } from './edits.ts';
import { type Receipt, reported } from './receipt.ts';
import { capturedBy, now, planSave, requireTriggerForGate, type Saved } from './save.ts';
import { type Plan, writeMemory } from './write.ts';

/** Fields to set, and `text`. Null removes a field. Kinds of trigger that are not given stay. */
export type Changes = Record<string, unknown>;

type Change = (before: Memory, identity: Identity) => MemoryRecord;

/** One commit to the store that holds the record. A change that returns a new id is saved beside it. */
async function changeRecord(context: Context, name: string, action: Action, change: Change): Promise<Receipt> {
  const { store, record: found } = await reading(context, (catalog) => catalog.find(name));
  const { result, commit, paths } = await writeMemory(context, store, (catalog, identity): Plan<Saved> => {
    const before = catalog.find(found.id);
    const record = change(before, identity);
    if (record.id !== found.id) return planSave(context, catalog, store, record);
    if (record.parent && record.parent !== before.record.parent) record.parent = catalog.find(record.parent).record.id;
    const edits = isDeepStrictEqual(JSON.parse(JSON.stringify(record)), before.record) ? [] : [{ before, record }];
    return {
      edits,
      audit: { action, subject: `${record.id}: ${headline(record, 50)}` },
      result: { record, path: before.path },
    };
  });
  return { id: result.record.id, store: store.name, commit, ...result, path: result.path ?? (paths[0] as string) };
}

export function editRecord(context: Context, name: string, changes: Changes): Promise<Receipt> {
  const change: Change = ({ record: old }, identity) => {
    const triggers = isMapping(changes.triggers) ? { ...old.triggers, ...changes.triggers } : changes.triggers;
    const given = Object.entries({ ...changes, triggers }).filter(([, value]) => value !== undefined);
    const draft = parseDraft({ ...old, ...Object.fromEntries(given) });
    if (draft.triggers && !Object.keys(draft.triggers).length) delete draft.triggers;
    if (changes.gate) requireTriggerForGate(draft);
    if (changes.evidence && draft.evidence) draft.evidence = cite(context, draft.evidence);
    const record: MemoryRecord = {
      ...draft,
      id: old.id,
      status: draft.status ?? 'active',
      source: draft.source ?? old.source,
    };
    const isInference = context.caller.agent && (changes.source ?? 'agent') === 'agent';
    if (!isInference || old.source !== 'person')
      return isInference && record.text !== old.text ? { ...record, source: 'agent' } : record;
    if (record.text === old.text) return { ...record, source: old.source };
    return { ...record, id: makeId(), source: 'agent', supersedes: [old.id], captured: capturedBy(context, identity) };
  };
  return reported(context, () => changeRecord(context, name, 'edit', change));
}

/** Retires a record. Its text stays in the file and in history. */
export function forgetRecord(context: Context, name: string): Promise<Receipt> {
  return changeRecord(context, name, 'forget', ({ record }) => ({ ...record, status: 'retired' }));
}

export function completeRecord(context: Context, name: string): Promise<Receipt> {
  return changeRecord(context, name, 'done', ({ record }, identity) => {
    if (record.type !== 'goal' && record.type !== 'handoff') {
      throw new ByheartError(
        'invalid',
        `${record.id} is a ${record.type}; only goals and handoffs can be done.`,
        'To retire it, use `forget`.',
      );
    }
    return record.status === 'done'
      ? record
      : { ...record, status: 'done', closed: { by: identity.person, at: now() } };
  });
}

/** Says that a record still holds, which renews its evidence. */
export function confirmRecord(context: Context, name: string): Promise<Receipt> {
  return changeRecord(context, name, 'confirm', ({ record }) => {
    const evidence = record.evidence && renew(context, record.evidence);
    return { ...record, evidence: evidence?.length ? evidence : undefined };
  });
}

/** Adds the record to the new store before it leaves the old, so that a failure in between loses nothing. */
export async function moveRecord(context: Context, name: string, storeName: string): Promise<Receipt> {
  const target = findStore(context.repo, storeName);
  const { origin, content } = await reading(context, (catalog) => {
    const memory = catalog.find(name);
    protectGates(context, catalog, { before: memory });
    return { origin: memory, content: contentOf(memory) };
  });
  const { record, path } = origin;
  if (origin.store.slot === target.slot)
    throw new ByheartError('invalid', `${record.id} is in the ${target.name} store already.`);
  const copyIn = (memories: Memory[], slot: string): Memory | undefined =>
    memories.find(({ store, mark }) => store.slot === slot && mark !== 'gate-only');
  const { commit, paths } = await writeMemory(context, target, (catalog) => {
    const before = copyIn(catalog.tagged('id', record.id), target.slot);
    const edits = [{ before, record, file: { path: before?.path ?? path, content } }];
    return {
      edits,
      audit: { action: 'move', subject: `${record.id} here: ${headline(record, 44)}` },
      result: undefined,
    };
  });
  await writeMemory(context, origin.store, (catalog) => {
    const before = copyIn(catalog.tagged('id', record.id), origin.store.slot);
    return {
      edits: before ? [{ before }] : [],
      audit: { action: 'move', subject: `${record.id} to the ${target.name} store` },
      result: undefined,
    };
  });
  return { id: record.id, store: target.name, path: paths[0] as string, commit, record };
}
