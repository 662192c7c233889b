// byheart's plugin for OpenCode. It passes each event to the hook that is pinned in the git directory.
// OpenCode rejects a plugin that exports anything but functions, and fails the turn when a hook throws.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const TIMEOUT_MS = 30_000;

/** The program's output. Empty when it is missing, fails or takes too long. */
function run(program, args, cwd, input = '') {
  return new Promise((done) => {
    const options = { cwd, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', windowsHide: true };
    const child = execFile(program, args, options, (error, output) => done(error ? '' : output));
    child.stdin.on('error', () => {}).end(input);
  }).catch(() => '');
}

export const Byheart = async ({ directory, client }) => {
  const places = await run('git', ['rev-parse', '--git-common-dir', '--show-toplevel'], directory);
  const [commonDir, root] = places.split('\n');
  if (!root) return {};
  const pinned = resolve(directory, commonDir, 'byheart/bin/hook.cjs');

  /** By OpenCode's session id. A subagent has one of its own, and reports under its top session's. */
  const sessions = new Map();
  const sessionOf = (id) => sessions.get(id) ?? sessions.set(id, { top: id }).get(id);
  // `opencode run` exits when its turn ends, so a request to go on would only be left in the history.
  const staysOpen = !process.argv.includes('run');
  let stopping;

  async function send(id, event, details) {
    try {
      const { top, agent } = sessionOf(id);
      const payload = JSON.stringify({ event, session: top, agent, cwd: directory, ...details });
      const hook = existsSync(pinned) ? pinned : join(root, '.byheart/hook.cjs');
      const answer = JSON.parse((await run('node', [hook, 'opencode'], directory, payload)) || '{}');
      if (answer.notice) client.tui.showToast({ body: { message: answer.notice, variant: 'info' } }).catch(() => {});
      return answer;
    } catch {
      return {};
    }
  }

  /** Asked for once per context, so that the system text stays the same and the provider's cache holds. */
  function briefing(id) {
    const session = sessionOf(id);
    session.briefing ??= send(id, 'start').then(({ context }) => context);
    return session.briefing;
  }

  async function stop(id) {
    const session = sessionOf(id);
    const { hold } = await send(id, 'stop', { mayHold: staysOpen && session.mayHold });
    if (!hold) return;
    session.hold = hold;
    const body = { ...session.settings, parts: [{ type: 'text', text: hold }] };
    await client.session.promptAsync({ path: { id }, body }).catch(() => {});
  }

  return {
    'experimental.chat.system.transform': async ({ sessionID }, output) => {
      const text = sessionID && (await briefing(sessionID));
      if (text) output.system.push(text);
    },

    'experimental.session.compacting': async ({ sessionID }) => {
      sessionOf(sessionID).briefing = undefined;
    },

    'chat.message': async ({ sessionID }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === 'text' && !part.synthetic);
      const prompt = typed.map((part) => part.text).join('\n');
      const session = sessionOf(sessionID);
      session.mayHold = prompt !== session.hold;
      session.settings = { agent: message.agent, model: message.model };
      // The briefing comes first, or the prompt would bring its records as well.
      await briefing(sessionID);
      if (typed.length === 0) return;
      const { context } = await send(sessionID, 'prompt', { prompt });
      if (!context) return;
      // Parts are ordered by id.
      const id = `${parts.at(-1).id}b`;
      parts.push({ id, sessionID, messageID: message.id, type: 'text', text: context, synthetic: true });
    },

    'tool.execute.before': async ({ sessionID, tool }, { args }) => {
      const { deny } = await send(sessionID, 'before-tool', { tool, args });
      // Here a throw refuses the one call, and its message becomes the result.
      if (deny) throw new Error(deny);
    },

    'tool.execute.after': async ({ sessionID, tool, args }, result) => {
      if (!result) return;
      const output = result.output ?? result.content;
      const { context } = await send(sessionID, 'after-tool', { tool, args, output, exit: result.metadata?.exit });
      if (!context) return;
      if (Array.isArray(result.content)) result.content.push({ type: 'text', text: context });
      else result.output = `${result.output ?? ''}\n\n${context}`;
    },

    'shell.env': async ({ sessionID }, { env }) => {
      if (sessionID) env.BYHEART_OPENCODE_SESSION = sessionOf(sessionID).top;
    },

    event: async ({ event: { type, properties } }) => {
      const { sessionID, info } = properties ?? {};
      if (type === 'session.created' && info.parentID) {
        sessions.set(info.id, { top: sessionOf(info.parentID).top, agent: { id: info.id, name: info.agent } });
      }
      // An error includes the person's interrupt, after which the agent must stay stopped.
      if (type === 'session.error' && sessionID) sessionOf(sessionID).mayHold = false;
      if (type === 'session.idle') stopping = stop(sessionID);
    },

    dispose: async () => stopping,
  };
};
