// Scratch repositories, paired timing and tables, for the benchmarks.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const DIST = resolve(fileURLToPath(new URL('..', import.meta.url)), process.env.BYHEART_DIST ?? 'dist');
export const CLI = join(DIST, 'bin/byheart.cjs');
export const SCRATCH = realpathSync(mkdtempSync(join(tmpdir(), 'byheart-bench-')));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 5 }));

/** Nothing is inherited. With NODE_EXTRA_CA_CERTS set, Node starts three times slower and every ratio flatters. */
export const ENV = { PATH: process.env.PATH, HOME: join(SCRATCH, 'home'), GIT_CONFIG_NOSYSTEM: '1' };
mkdirSync(ENV.HOME);
writeFileSync(
  join(ENV.HOME, '.gitconfig'),
  '[user]\nname = Ada\nemail = ada@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
);

/** Runs a program, and gives its output and its wall time in milliseconds. Throws when it fails. */
export function run(cwd, [program, ...args], input) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env: ENV, input, maxBuffer: 2 ** 30 });
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`${program} ${args.join(' ').slice(0, 200)} exited with ${status}: ${stderr}`);
  return { ms, stdout: stdout.toString(), stderr: stderr.toString() };
}

export const git = (cwd, ...args) => run(cwd, ['git', ...args]);
export const byheart = (...args) => [process.execPath, CLI, ...args];

export function newRepo() {
  const dir = mkdtempSync(join(SCRATCH, 'repo-'));
  git(dir, 'init', '-q');
  git(dir, 'commit', '-q', '--allow-empty', '-m', 'Start');
  return dir;
}

export function importRecords(dir, records, ...flags) {
  return run(dir, byheart('import', '-', ...flags), jsonLines(records));
}

export const jsonLines = (values) => values.map((value) => JSON.stringify(value)).join('\n');

/** As `run`, with the peak resident memory of the largest process in MB. Needs GNU time. */
export function runMeasured(cwd, command, input) {
  const result = run(cwd, ['/usr/bin/time', '-f', '%M', ...command], input);
  return { ...result, mb: Number(result.stderr.trim().split('\n').at(-1)) / 1024 };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export const bareNodeTimes = [];
const WARM_UP = 5;

/** The median of `work(i)` in milliseconds over a `node -e 0` run just after it. */
export function ratio(work, runs) {
  const ratios = [];
  for (let i = 0; i < WARM_UP + runs; i++) {
    const ms = work(i);
    bareNodeTimes.push(run(SCRATCH, [process.execPath, '-e', '0']).ms);
    if (i >= WARM_UP) ratios.push(ms / bareNodeTimes.at(-1));
  }
  return median(ratios);
}

export function printTable(header, rows) {
  const lines = [header, header.map(() => '---'), ...rows];
  console.log(lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n'));
}
