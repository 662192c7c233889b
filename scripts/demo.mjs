// The main job in a temporary folder: Ada saves and shares two rules, and Ben's agent gets them from a plain clone.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../dist/bin/byheart.cjs', import.meta.url));
const root = mkdtempSync(join(tmpdir(), 'byheart-demo-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** Runs programs as a person with a home and a project folder of their own. */
function person(name) {
  const HOME = join(root, name);
  const cwd = join(HOME, 'project');
  mkdirSync(cwd, { recursive: true });
  const run = (program, args, input) =>
    execFileSync(program, args, { cwd, env: { PATH: process.env.PATH, HOME }, input, encoding: 'utf8', stdio: 'pipe' });
  const git = (...args) => run('git', args);
  git('config', '--global', 'user.name', name);
  git('config', '--global', 'user.email', `${name.toLowerCase()}@example.com`);
  return { cwd, run, git };
}

const origin = join(root, 'origin.git');
const ada = person('Ada');
function byheart(...args) {
  console.log(`\nada$ byheart ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}`);
  console.log(ada.run(process.execPath, [cli, ...args]).trimEnd());
}

ada.git('init', '--bare', '-b', 'main', origin);
ada.git('init', '-b', 'main');
ada.git('remote', 'add', 'origin', origin);
byheart('init', '--harness', 'claude');
ada.git('add', '-A');
ada.git('commit', '-m', 'Add byheart');
ada.git('push', 'origin', 'main');
byheart('add', 'directive', 'Install packages with pnpm, never npm', '--keyword', 'install');
byheart('add', 'directive', 'Any push to main needs my approval', '--command', 'git push main', '--gate', 'ask');
byheart('sync');

console.log('\nben$ git clone …    (Ben has only Node and git)');
const ben = person('Ben');
ben.git('clone', origin, '.');
const { hooks } = JSON.parse(readFileSync(join(ben.cwd, '.claude/settings.json'), 'utf8'));

/** Runs the command in the cloned settings, with the payload that Claude Code would send. */
function hook(title, event, fields, expected) {
  const payload = JSON.stringify({ session_id: 'demo', cwd: ben.cwd, hook_event_name: event, ...fields });
  const answer = JSON.parse(ben.run('sh', ['-c', hooks[event][0].hooks[0].command], payload)).hookSpecificOutput;
  const text = answer.permissionDecisionReason ?? answer.additionalContext;
  console.log(`\n${title}\n${text}`);
  if (!text.includes(expected)) throw new Error('The rule did not arrive.');
}

hook(
  'Ben types "install the date library". His agent gets:',
  'UserPromptSubmit',
  { prompt: 'install the date library' },
  'pnpm',
);
hook(
  'His agent tries `git push`. Before it runs, Ben is asked:',
  'PreToolUse',
  { tool_name: 'Bash', tool_input: { command: 'git push' } },
  'needs my approval',
);
