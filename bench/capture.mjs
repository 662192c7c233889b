// How often the prompt hook's detector flags durable and ordinary prompts.
// Usage: node bench/capture.mjs DATA, where DATA/prompts.jsonl has rows of { text, durable, borderline, form, source }.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI } from './support.mjs';

const KINDS = {
  'clear durable': (row) => row.durable && !row.borderline,
  'borderline durable': (row) => row.durable && row.borderline,
  'all ordinary': (row) => !row.durable,
  'ordinary with cue words': (row) => row.form === 'hard-negative',
};

const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function ask(prompts) {
  const cwd = mkdtempSync(join(tmpdir(), 'byheart-capture-'));
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd }, encoding: 'utf8', maxBuffer: 2 ** 28 };
  try {
    execFileSync('git', ['init', '--quiet'], options);
    const input = prompts.map((prompt) => `${JSON.stringify(prompt)}\n`).join('');
    return parseLines(execFileSync(process.execPath, [CLI, 'recall', '--stdin'], { ...options, input }));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function rate(rows) {
  const flagged = rows.filter((row) => row.flagged).length;
  return rows.length ? `${flagged}/${rows.length} (${((100 * flagged) / rows.length).toFixed(1)}%)` : '-';
}

const rates = (rows) => Object.fromEntries(Object.entries(KINDS).map(([kind, is]) => [kind, rate(rows.filter(is))]));

const folder = process.argv[2];
if (!folder) {
  console.error('Usage: node bench/capture.mjs DATA, a folder that holds prompts.jsonl');
  process.exit(2);
}
const prompts = parseLines(readFileSync(join(folder, 'prompts.jsonl'), 'utf8'));
const answers = ask(prompts.map((row) => row.text));
if (answers.length !== prompts.length) throw new Error(`${prompts.length} prompts gave ${answers.length} answers`);

const rows = prompts.map((row, i) => ({
  ...row,
  repo: row.source.split('@')[0],
  flagged: Boolean(answers[i].durable),
}));
const table = { overall: rates(rows) };
for (const repo of new Set(rows.map((row) => row.repo))) table[repo] = rates(rows.filter((row) => row.repo === repo));
console.table(table);
