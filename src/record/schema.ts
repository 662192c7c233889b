import * as z from 'zod/mini';
import en from 'zod/v4/locales/en.js';
import { CONFIDENCES, GATES, KINDS, SOURCES, STATUSES, TYPES } from './vocabulary.ts';

z.config(en());

function about<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  const optional = z.optional(schema);
  z.globalRegistry.add(optional, { description });
  return optional;
}

const line = z.string().check(z.minLength(1), z.maxLength(1000));
const lines = z.array(line).check(z.maxLength(200));
const id = z
  .string()
  .check(z.regex(/^[a-z][a-z0-9_-]{0,63}$/, 'must start with a letter and hold only a-z, 0-9, - and _'));
const date = z.union([z.iso.date(), z.iso.datetime({ offset: true })], 'must be a date such as 2027-01-31');

export const triggersSchema = z.strictObject({
  start: about(z.boolean(), 'Deliver in every briefing'),
  keywords: about(lines, 'Words or phrases in a prompt; literal, any case'),
  commands: about(lines, 'Shell commands, as program then arguments in order: "git push main"'),
  paths: about(lines, 'Globs of files being changed, from the repository root: "db/migrations/**"'),
  tools: about(lines, 'Tool names or globs: "WebFetch", "mcp__github__*"'),
  errors: about(lines, 'Text in the output of a failed tool; literal, any case'),
});

export const evidenceSchema = z.looseObject({
  file: about(line, 'Path from the repository root'),
  lines: about(z.string().check(z.regex(/^[1-9]\d*(-[1-9]\d*)?$/, 'must be like 12 or 12-20')), 'Cited lines'),
  fingerprint: about(line, 'Digest of the cited text, which tells changed text from moved text'),
  commit: about(line, 'A commit id'),
  url: about(line, 'A link'),
});

const stamp = { by: about(line, 'Git identity of the person'), at: about(date, 'When') };

/** The front matter of a record. Every key is optional, and unknown keys are kept. */
export const fieldsSchema = z.looseObject({
  id: about(id, 'Any unique prefix names the record. Derived from the path when absent'),
  type: about(
    z.enum(TYPES, `must be one of ${TYPES.join(', ')}; a rule is a directive`),
    'A directive is a standing instruction. From the folder when absent',
  ),
  kind: about(
    z.enum(Object.values(KINDS).flat()),
    'directive: rule, preference, correction. fact: fact, decision, lesson. goal: milestone, roadmap, goal, todo',
  ),
  title: about(line, 'A heading'),
  aliases: about(lines, 'Other words that a prompt might use for this'),
  key: about(line, 'What this answers, such as project.stack. Saving under a key supersedes its current record'),
  status: about(z.enum(STATUSES), 'Active when absent'),
  supersedes: about(z.array(id), 'Ids of the records that this replaces'),
  contradicts: about(z.array(id), 'Ids of records that disagree with this one, until a person retires one side'),
  parent: about(id, 'Id of the goal that this belongs to'),
  branch: about(line, 'Applies only on this code branch'),
  expires: about(date, 'Applies only until this date, inclusive'),
  triggers: about(triggersSchema, 'When to deliver the record, besides ranked recall'),
  gate: about(
    z.enum(GATES),
    'On a triggered call. inform: remind. pause: refuse once. ask: the person must approve. deny: refuse',
  ),
  examples: about(
    z.strictObject({ match: z.optional(lines), ignore: z.optional(lines) }),
    'Prompts, commands or paths that the triggers must match and must ignore',
  ),
  evidence: about(z.array(evidenceSchema).check(z.maxLength(200)), 'What the record rests on'),
  source: about(z.enum(SOURCES), 'person: they said it. agent: inferred. import: from a file'),
  confidence: about(z.enum(CONFIDENCES), 'How sure the source is'),
  captured: about(
    z.looseObject({
      ...stamp,
      agent: about(line, 'The client, and the subagent after a slash'),
      session: about(line, 'Session id'),
      commit: about(line, 'The code commit that was checked out'),
    }),
    'Who saved the record',
  ),
  revised: about(z.looseObject(stamp), 'Who last changed the text'),
  closed: about(z.looseObject(stamp), 'Who marked the record done'),
  absorbed: about(
    z.looseObject({
      file: line,
      digest: line,
      gone: about(z.boolean(), 'Retired because its source went, so it returns if that does'),
      asked: about(line, 'For a file that was named and not found: the form it was read as'),
      project: about(line, 'The project, in a store that several share'),
    }),
    'The instruction file that the record came from, and a digest of what was taken',
  ),
});

export type Triggers = z.infer<typeof triggersSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type Fields = z.infer<typeof fieldsSchema>;

/** A record with its defaults filled in. `text` is the Markdown body. */
export type MemoryRecord = Fields & Required<Pick<Fields, 'id' | 'type' | 'status' | 'source'>> & { text: string };

/** What a caller gives to save a record. */
export type Draft = Fields & Required<Pick<Fields, 'type'>> & { text: string };

/** `memory/config.yaml` on the memory branch. */
export const configSchema = z.looseObject({
  format: about(z.int().check(z.minimum(1)), 'The version of the record format; 1 when absent'),
  review: about(z.boolean(), 'Share saves as pull requests, not direct pushes'),
  checks: about(
    z.strictObject({
      consult: about(z.boolean(), 'Refuse the first edit of a session, once, if memory was not consulted'),
      handoff: about(z.boolean(), 'Hold, once, a session that changed files and left no handoff'),
    }),
    'Checks on how agents use memory',
  ),
  stores: about(z.record(z.string(), line), 'Suggested stores, name to URL. None is cloned until a person adds it'),
});

export type Config = z.infer<typeof configSchema>;
