// Code search on real packages: hit@5 beside git grep, and the cost of a query, an update and a commit.
// Usage: node bench/code.mjs [--set held-out|tuning] [--keep FOLDER] [--no-timing]
// It fetches the packages with `npm pack`. --keep builds the repository in FOLDER, or reuses the one there.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { bareNodeTimes, byheart, ENV, git, median, ratio, run, SCRATCH } from './support.mjs';

const PACKAGES = `axios@1.6.7 core-js@3.35.0 eslint@8.57.0 express@4.18.2 fastify@4.26.0 lodash@4.17.21 mongoose@8.1.0
npm@10.4.0 rxjs@7.8.1 three@0.160.0 undici@5.28.4 webpack@5.90.0 ws@8.16.0`.split(/\s/);
const FILLER = new Set(
  'a after against an and are as at be because by can does for from how in into is it its of on or s that the to up when where whether which with'.split(
    ' ',
  ),
);

const { values: flags } = parseArgs({
  options: { set: { type: 'string' }, keep: { type: 'string' }, 'no-timing': { type: 'boolean' } },
});
const home = flags.keep ? resolve(flags.keep) : SCRATCH;
const cwd = join(home, 'repo');
const index = join(cwd, '.git/byheart/code');
const code = (...args) => run(cwd, byheart('code', ...args));

function makeRepository() {
  mkdirSync(cwd, { recursive: true });
  execFileSync('npm', ['pack', '--silent', ...PACKAGES], { cwd: home });
  for (const spec of PACKAGES) {
    const folder = join(cwd, spec.split('@')[0]);
    mkdirSync(folder);
    execFileSync('tar', ['xzf', join(home, `${spec.replace('@', '-')}.tgz`), '--strip-components=1', '-C', folder]);
  }
  // Under its own name this would be skipped as vendored.
  renameSync(join(cwd, 'npm/node_modules'), join(cwd, 'npm/deps'));
  git(cwd, 'init', '-q');
  git(cwd, 'add', '-f', '.');
  git(cwd, 'commit', '-qm', 'Start');
  git(cwd, 'gc', '-q');
}

/** One `git grep` a word, leaving out builds and docs. Files with more of the words come first, then those with more lines. */
function grep(question) {
  const words = new Set(
    question
      .toLowerCase()
      .match(/\w+/g)
      .filter((word) => !FILLER.has(word)),
  );
  const skipped = ['*/dist/*', '*/build/*', '*/node_modules/*', '*.min.js', '*.map', '*.md'].map((glob) => `:!${glob}`);
  const files = new Map();
  for (const word of words) {
    const root = word.length > 5 ? word.replace(/(ed|ing|es|s)$/, '') : word;
    const { stdout } = spawnSync('git', ['grep', '-IiFc', '-e', root, '--', ...skipped], {
      cwd,
      env: ENV,
      encoding: 'utf8',
    });
    for (const [, path, lines] of stdout.matchAll(/^(.+):(\d+)$/gm))
      files.set(path, (files.get(path) ?? 0) + 1e6 + Number(lines));
  }
  return [...files.keys()].sort((a, b) => files.get(b) - files.get(a));
}

function quality(questions) {
  const tools = {
    'byheart code': (question) => JSON.parse(code(question, '--json').stdout).map(({ path }) => path),
    'git grep': grep,
  };
  const table = {};
  for (const set of flags.set ? [flags.set] : ['held-out', 'tuning']) {
    const asked = questions.filter((row) => row.set === set);
    for (const [name, ask] of Object.entries(tools)) {
      const ranks = asked.map(({ question, answers }) => ask(question).findIndex((path) => answers.includes(path)));
      const within = (top) => `${ranks.filter((at) => at >= 0 && at < top).length}/${asked.length}`;
      table[`${name}, ${set}`] = { 'hit@1': within(1), 'hit@5': within(5), 'hit@10': within(10) };
    }
  }
  console.table(table);
}

async function timing(questions) {
  const query = ratio((i) => code(questions[i % questions.length].question).ms, questions.length);
  console.log(`A query takes ${query.toFixed(2)} times node -e 0, which took ${median(bareNodeTimes).toFixed(0)} ms`);
  const files = git(cwd, 'ls-files', 'webpack/lib', 'eslint/lib').stdout.trim().split('\n');
  const commit = (count) => {
    for (const path of files.slice(0, count)) appendFileSync(join(cwd, path), '// changed\n');
    return git(cwd, 'commit', '-qam', 'Change').ms;
  };
  const report = async (name, runs, work) => {
    const times = [];
    while (times.length < runs) times.push(await work());
    console.log(`${name}: ${median(times).toFixed(0)} ms`);
  };
  for (const count of [1, 10, 100])
    await report(`Update, ${count} changed`, 5, () => commit(count) && code('--update').ms);
  run(cwd, byheart('init', '--local', '--harness', 'claude'));
  const settled = () => setTimeout(400, commit(1));
  await report('Commit with the hook and a code index', 15, settled);
  rmSync(index, { recursive: true });
  await report('Commit with the hook alone', 15, settled);
  run(cwd, byheart('uninstall'));
}

if (!existsSync(cwd)) makeRepository();
const lines = readFileSync(new URL('code-questions.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');
const questions = lines.map((line) => JSON.parse(line));
const missing = questions.flatMap(({ answers }) => answers).filter((path) => !existsSync(join(cwd, path)));
if (missing.length) throw new Error(`Answers name files that are not there: ${missing.join(', ')}`);
rmSync(index, { recursive: true, force: true });
const seconds = code('--update').ms / 1000;
const bytes = readdirSync(index).reduce((sum, name) => sum + statSync(join(index, name)).size, 0);
const count = git(cwd, 'ls-files').stdout.split('\n').length - 1;
console.log(
  `A repository of ${count} files, indexed in ${seconds.toFixed(1)} s into ${Math.round(bytes / 2 ** 20)} MB`,
);
quality(questions);
if (!flags['no-timing']) await timing(questions);
