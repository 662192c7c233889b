// What a sync of 10 changes costs in a large store, beside plain git and one save; then ten clones at once.
// Usage: node bench/sync.mjs [RECORDS] [ROUNDS], by default 10000 and 9. The remote is a bare repository on disk.
import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const [size = 10_000, rounds = 9] = process.argv.slice(2).map(Number);
const dist = resolve(fileURLToPath(new URL('..', import.meta.url)), process.env.BYHEART_DIST ?? 'dist');
const CLI = join(dist, 'bin/byheart.cjs');
const { open } = createRequire(import.meta.url)(join(dist, 'index.cjs'));
const folder = mkdtempSync(join(tmpdir(), 'byheart-sync-'));
process.env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: '1' };
writeFileSync(join(folder, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.com\n[gc]\nauto = 0\n');

const git = (cwd, ...args) => execFileSync('git', args, { cwd, stdio: 'pipe' });
const byheart = (cwd, ...args) => execFileSync(process.execPath, [CLI, ...args], { cwd, stdio: 'pipe' });
const median = (times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1]);
let serial = 0;
const draft = () => ({ type: 'fact', text: `Service s${++serial} keeps its queue in table t${serial * 7}.` });

function clone(name) {
  git(folder, 'clone', '-q', `file://${folder}/origin`, name);
  return join(folder, name);
}

function time(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

async function save(dir, count) {
  for (let i = 0; i < count; i++) await open(dir).add(draft());
}

git(folder, 'init', '-q', '--bare', 'origin');
const ada = clone('ada');
await open(ada).import(Array.from({ length: size }, draft));
await open(ada).sync();
const ben = clone('ben');
await open(ben).sync();

/** Ben receives `incoming` saves of Ada's, and sends `outgoing` of his own. */
async function timeSync(incoming, outgoing) {
  await open(ada).sync();
  await save(ada, incoming);
  await open(ada).sync();
  await save(ben, outgoing);
  return time(() => byheart(ben, 'sync'));
}

/** Plain git has nothing to merge here: it fetches five commits and pushes five. */
async function timeGit() {
  await open(ada).sync();
  await save(ada, 5);
  await open(ada).sync();
  const fetch = time(() => git(ben, 'fetch', '-q'));
  await save(ben, 5);
  const push = time(() => git(ben, 'push', '-q', 'origin', 'byheart/memory'));
  await open(ben).sync();
  return fetch + push;
}

const cases = {
  'git fetch + git push': timeGit,
  'byheart add': () => time(() => byheart(ben, 'add', 'fact', draft().text)),
  'sync, nothing to do': async () => {
    await timeSync(0, 0);
    return timeSync(0, 0);
  },
  'sync, 10 out': () => timeSync(0, 10),
  'sync, 10 in': () => timeSync(10, 0),
  'sync, 5 in and 5 out': () => timeSync(5, 5),
};
const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let round = 0; round < rounds; round++)
  for (const [name, measure] of Object.entries(cases)) times[name].push(await measure());
const plain = median(times['git fetch + git push']) + median(times['byheart add']);
console.log(`${size} records, median of ${rounds}; ratios are to fetch + push + add`);
for (const [name, taken] of Object.entries(times))
  console.log(`${name.padEnd(24)}${String(median(taken)).padStart(5)} ms  ${(median(taken) / plain).toFixed(2)}`);

const crowd = Array.from({ length: 10 }, (_, i) => clone(`clone-${i}`));
for (const dir of crowd) await save(dir, 1);
const started = performance.now();
await Promise.all(crowd.map((cwd) => promisify(execFile)(process.execPath, [CLI, 'sync'], { cwd })));
console.log(`ten clones at once: all finished in ${((performance.now() - started) / 1000).toFixed(1)} s`);
rmSync(folder, { recursive: true, force: true });
