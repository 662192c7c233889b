// The memory of an imaginary ticket shop, for the browser tests and the screenshot.

const PEOPLE = {
  ada: { by: 'Ada <ada@example.com>', agent: 'claude-code' },
  ben: { by: 'Ben <ben@example.com>', agent: 'codex' },
  mei: { by: 'Mei <mei@example.com>', agent: 'opencode' },
  sam: { by: 'Sam <sam@example.com>', agent: 'claude-code' },
};

export const PUSH = 'k3f9x2m7qa';
export const WEBHOOKS = 'w8hq4tz2nc';
export const LAUNCH = 'g5m2rd7xbe';
const REFUNDS = 'r2vn6ke9hs';
const POLLING = 'b7cy3pw5fj';
const HOLD = 'h4tj8sa6dm';

const cite = (...files) => ({ evidence: files.map((file) => ({ file })) });
const WEBHOOK_FILE = 'src/payments/webhook.ts';
const HOLD_FILE = 'src/seats/hold.ts';
const REFUND_FILE = 'src/payments/refund.ts';

/** Days ago, person, type and kind, text, other fields. */
const ROWS = [
  [
    1,
    'mei',
    'handoff',
    'Partial refunds work for card payments. Next: gift cards, whose refund test still fails.',
    cite(REFUND_FILE),
  ],
  [
    2,
    'ben',
    'directive correction',
    'Keep payment amounts in integer cents, never in floats.',
    { triggers: { paths: ['src/payments/**'] } },
  ],
  [
    3,
    'ada',
    'fact lesson',
    'The provider retries a webhook for three days, so one payment can arrive twice. Insert the event id into `processed_events` **in the same transaction** as the order, and answer 200 to a repeat.',
    {
      id: WEBHOOKS,
      title: 'Payment webhooks must be idempotent',
      aliases: ['duplicate charge', 'retries'],
      supersedes: [POLLING],
      triggers: { paths: ['src/payments/**'], errors: ['duplicate key value'] },
      evidence: [{ file: WEBHOOK_FILE }, { url: 'https://example.com/incidents/42' }],
      confidence: 'high',
    },
  ],
  [
    4,
    'sam',
    'fact',
    'A seat hold lasts 15 minutes at checkout.',
    { contradicts: [HOLD], source: 'agent', ...cite(HOLD_FILE) },
  ],
  [
    6,
    'ada',
    'directive rule',
    'Any push to main needs my explicit approval.',
    { id: PUSH, triggers: { commands: ['git push main'] }, gate: 'ask' },
  ],
  [
    8,
    'mei',
    'directive rule',
    'Never edit a migration that has shipped. Add a new migration.',
    { triggers: { paths: ['db/migrations/**'] }, gate: 'pause' },
  ],
  [
    9,
    'ben',
    'fact lesson',
    'Checkout tests are flaky unless the clock is frozen, because seat holds expire mid-test.',
    { source: 'agent', ...cite(HOLD_FILE) },
  ],
  [
    11,
    'sam',
    'directive rule',
    'Deploy only through the pipeline, never from a laptop.',
    { triggers: { commands: ['fly deploy'] }, gate: 'deny' },
  ],
  [13, 'mei', 'goal todo', 'Refund gift cards to the original card', { parent: REFUNDS }],
  [
    15,
    'ada',
    'fact decision',
    'Two buyers raced for one seat while locks lived in Redis. `SELECT … FOR UPDATE` is fast enough.',
    { title: 'Seat locks live in Postgres', ...cite(HOLD_FILE, 'db/schema.sql') },
  ],
  [16, 'ben', 'directive preference', 'Use pnpm, not npm.', { triggers: { commands: ['npm install'] } }],
  [18, 'sam', 'fact lesson', 'Staging shares its Redis with preview deploys, so flushing it logs testers out.'],
  [20, 'mei', 'fact', 'A refund goes back to the original payment method, less the booking fee.', cite(REFUND_FILE)],
  [22, 'mei', 'goal todo', 'Email the buyer when a refund settles', { parent: REFUNDS, status: 'done' }],
  [23, 'ben', 'fact', 'Webhook signatures are checked against the raw body, before parsing.', cite(WEBHOOK_FILE)],
  [27, 'sam', 'goal todo', 'Load-test checkout with 5,000 buyers', { parent: LAUNCH }],
  [29, 'ada', 'directive rule', 'Never log an email address or a payment token.'],
  [33, 'sam', 'fact', 'A deploy runs migrations on staging first, and stops if one takes over a minute.'],
  [34, 'mei', 'goal', 'Self-service refunds', { id: REFUNDS, parent: LAUNCH }],
  [
    38,
    'ben',
    'fact lesson',
    'Create Postgres indexes concurrently: a plain migration locks the orders table.',
    cite('db/schema.sql'),
  ],
  [41, 'ada', 'goal todo', 'Make the seat picker usable by keyboard', { parent: LAUNCH, status: 'done' }],
  [45, 'sam', 'fact', 'Ticket emails leave through a Redis queue, never from a webhook.', cite(WEBHOOK_FILE)],
  [52, 'ada', 'fact', 'A seat hold lasts 10 minutes at checkout.', { id: HOLD, ...cite(HOLD_FILE) }],
  [55, 'ada', 'goal milestone', 'Open sales for the summer festival', { id: LAUNCH }],
  [61, 'ben', 'fact decision', 'Poll the provider for payment status every minute.', { id: POLLING }],
  [64, 'ben', 'directive preference', 'Tests use a real Postgres, never a mock.'],
  [70, 'ada', 'fact', 'TypeScript, Fastify and Postgres, with Redis for queues.', { key: 'project.stack' }],
];

const DEMO_FILES = [WEBHOOK_FILE, HOLD_FILE, REFUND_FILE, 'db/schema.sql'];

/** Oldest first. */
export const DEMO = ROWS.map(([days, who, sort, text, fields]) => {
  const [type, kind] = sort.split(' ');
  const at = new Date(Date.now() - days * 86_400_000).toISOString();
  return { type, kind, text, source: 'person', captured: { ...PEOPLE[who], at }, ...fields };
}).reverse();

/** Saves the records one by one, each as its own person on its own day. */
export function fillWithDemo(repo) {
  repo.commit(Object.fromEntries(DEMO_FILES.map((file) => [file, `// ${file}\n`])));
  const as = ({ by, at }) => {
    const [name, email] = by.split(/ <|>/);
    return repo.at('.', {
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_AUTHOR_DATE: at,
      GIT_COMMITTER_DATE: at,
    });
  };
  for (const record of DEMO) as(record.captured).import([record]);
  repo.git('mv', REFUND_FILE, 'src/payments/refunds.ts');
  return repo.commit();
}
