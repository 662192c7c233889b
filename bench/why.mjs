// How long `why` takes on a packed memory branch of 10,000 commits, for a record from the first of them.
import { pathToFileURL } from 'node:url';
import { generator } from './corpus.mjs';
import { byheart, git, median, newRepo, run } from './support.mjs';

const COMMITS = 10_000;
const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
const { words } = generator(1);
const commits = Array.from({ length: COMMITS }, (_, i) => {
  const n = i % 1000 ? i : 0;
  const header = `commit refs/heads/byheart/memory\ncommitter Ada <ada@example.com> ${1_750_000_000 + i * 60} +0000\n`;
  const file = `M 644 inline memory/facts/${n % 256}/r${n}.md\n${data(`---\nid: r${n}\n---\n${words(10, 45)}\n`)}`;
  return header + data(`Add fact\n\nMemory-Id: r${n}\nMemory-Action: add\n`) + file;
});
const origin = newRepo();
run(origin, ['git', 'fast-import', '--quiet'], commits.join(''));
git(origin, 'clone', '-q', pathToFileURL(origin).href, 'clone');
const times = Array.from({ length: 8 }, () => run(`${origin}/clone`, byheart('why', 'r0')).ms);
console.log(`why: ${median(times.slice(1)).toFixed(0)} ms`);
