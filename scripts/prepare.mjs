// npm runs this after `npm ci`, before `npm pack`, and in its own clone when installing from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// `npm install --global <git URL>` hands --global down to that clone, which then gets no build tools.
if (!existsSync('node_modules/esbuild')) {
  const flags = ['--global=false', `--prefix=${process.cwd()}`, '--include=dev', '--ignore-scripts'];
  execFileSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: 'inherit' });
}
await import('./build.mjs');
