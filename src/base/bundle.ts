import { spawn } from 'node:child_process';
import { join } from 'node:path';

/** How to run byheart from any folder of a clone where it is not installed. */
export const RUN = 'node "$(git rev-parse --git-common-dir)/byheart/bin/byheart.cjs"';

/** The folder that holds the running bundles: the package's, `.byheart/` or the pin. */
export function bundleDir(): string {
  return __dirname;
}

/** Starts a byheart command that outlives this process and holds none of its pipes. */
export function runDetached(cwd: string, args: string[]): void {
  const options = { cwd, detached: true, stdio: 'ignore', windowsHide: true } as const;
  spawn(process.execPath, [join(bundleDir(), 'byheart.cjs'), ...args], options)
    .on('error', () => {})
    .unref();
}
