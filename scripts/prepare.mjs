// npm runs this after `npm ci`, before `npm pack`, and in its own clone when installing from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const here = process.cwd();
const { npm_execpath: npm, npm_config_global_prefix: prefix = '' } = process.env;

// `npm install --global <git URL>` hands --global down to the install in its temporary clone. That install then
// fetches no build tools, and turns the package's global folder into a link to the clone, which npm soon deletes.
if (!existsSync('node_modules/esbuild')) {
  const flags = ['--global=false', `--prefix=${here}`, '--include=dev', '--ignore-scripts'];
  execFileSync(process.execPath, [npm, 'ci', ...flags], { stdio: 'inherit' });
}
const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/byheart');
const isLink = existsSync(installed) && lstatSync(installed).isSymbolicLink();
// The last run, which packs the clone, is the outer install's; the inner one still needs its link.
if (
  isLink &&
  basename(here).startsWith('git-clone') &&
  realpathSync(installed) === here &&
  !process.env._PACOTE_NO_PREPARE_
) {
  unlinkSync(installed);
  mkdirSync(installed);
}
await import('./build.mjs');
