import { resolve } from 'node:path';
import type { Progress } from './base/progress.ts';
import { requireRepo } from './git/locate.ts';
import { type Context, reading } from './memory/context.ts';
import { type Goals, goalsOf } from './memory/goals.ts';
import type { Handoff } from './memory/handoff.ts';
import type { Imported } from './memory/import.ts';
import { present, type StoredRecord } from './memory/present.ts';
import {
  exportRecords,
  type Filter,
  listRecords,
  type Recall,
  recallFor,
  type SearchResult,
  searchRecords,
} from './memory/read.ts';
import type { Receipt } from './memory/receipt.ts';
import type { Changes } from './memory/revise.ts';
import { type Status, statusOf } from './memory/status.ts';
import type { Draft, MemoryRecord } from './record/schema.ts';

export { ByheartError, type ErrorCode } from './base/errors.ts';
export type { GoalNode } from './memory/goals.ts';
export type { Notice } from './recall/notices.ts';
export type { Evidence, Fields, Triggers } from './record/schema.ts';
export type { Gate, RecordType } from './record/vocabulary.ts';
export type {
  Changes,
  Draft,
  Filter,
  Goals,
  Handoff,
  Imported,
  MemoryRecord,
  Progress,
  Recall,
  Receipt,
  SearchResult,
  Status,
  StoredRecord,
};

export interface OpenOptions {
  /** Names the agent that is acting. Its saves are then inferences by default, and it cannot weaken a gate. */
  agent?: string;
  session?: string;
  progress?: Progress;
}

export interface SaveOptions {
  store?: string;
}

const revise = (): Promise<typeof import('./memory/revise.ts')> => import('./memory/revise.ts');

/** The memory of one repository. Every call sees the stores as they are then, and there is nothing to close. */
export class Byheart {
  private readonly context: Context;

  constructor(folder: string = process.cwd(), { agent, session, progress }: OpenOptions = {}) {
    this.context = { repo: requireRepo(folder), cwd: resolve(folder), caller: { agent, session }, progress };
  }

  async add(draft: Draft, { store }: SaveOptions = {}): Promise<Receipt> {
    return (await import('./memory/save.ts')).saveRecord(this.context, draft, store);
  }

  async handoff(handoff: Handoff, { store }: SaveOptions = {}): Promise<Receipt> {
    return (await import('./memory/handoff.ts')).saveHandoff(this.context, handoff, store);
  }

  /** One commit, or nothing. An error's "line" counts the drafts from 1. */
  async import(drafts: Draft[], { store }: SaveOptions = {}): Promise<Imported> {
    const lines = drafts.map((draft) => JSON.stringify(draft)).join('\n');
    return (await import('./memory/import.ts')).importRecords(this.context, lines, store);
  }

  async edit(id: string, changes: Changes): Promise<Receipt> {
    return (await revise()).editRecord(this.context, id, changes);
  }

  async forget(id: string): Promise<Receipt> {
    return (await revise()).forgetRecord(this.context, id);
  }

  async done(id: string): Promise<Receipt> {
    return (await revise()).completeRecord(this.context, id);
  }

  async confirm(id: string): Promise<Receipt> {
    return (await revise()).confirmRecord(this.context, id);
  }

  async move(id: string, store: string): Promise<Receipt> {
    return (await revise()).moveRecord(this.context, id, store);
  }

  list(filter?: Filter): Promise<StoredRecord[]> {
    return reading(this.context, (catalog) => listRecords(catalog, filter));
  }

  export(filter?: Omit<Filter, 'all'>): Promise<MemoryRecord[]> {
    return reading(this.context, (catalog) => exportRecords(catalog, filter));
  }

  show(id: string): Promise<StoredRecord> {
    return reading(this.context, (catalog) => present(catalog, catalog.find(id)));
  }

  search(query: string, options?: Omit<Filter, 'all'> & { limit?: number }): Promise<SearchResult[]> {
    return reading(this.context, (catalog) => searchRecords(catalog, query, options));
  }

  recall(prompt: string): Promise<Recall> {
    return reading(this.context, (catalog) => recallFor(catalog, prompt));
  }

  goals(since?: string): Promise<Goals> {
    return reading(this.context, (catalog) => goalsOf(catalog, since));
  }

  status(): Promise<Status> {
    return reading(this.context, statusOf);
  }
}

/** Opens the memory of the repository around `folder`. */
export function open(folder?: string, options?: OpenOptions): Byheart {
  return new Byheart(folder, options);
}
