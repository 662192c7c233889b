import { posix } from 'node:path';
import { splitCommas } from '../record/tidy.ts';
import { scalar } from './header.ts';

export interface Scope {
  /** Path triggers, from the repository root. */
  paths: string[];
  /** Whether the rules hold only there. Cursor's `alwaysApply` overrides its globs. */
  limited: boolean;
}

export const EVERYWHERE: Scope = { paths: [], limited: false };

const TOOL_FOLDER =
  /(^|\/)(\.(claude|cursor|windsurf|gemini|codex|clinerules)\/|\.github\/(copilot-|instructions\/)).*/i;
const COVERS_ALL = /^(\*+\/)*\*+(\.\*)?$/;

/** The folder that an instruction file governs. Empty for the root. */
export function folderOf(path: string): string {
  const place = TOOL_FOLDER.exec(path) ?? /(^|\/)rules\/.+\.mdc$/i.exec(path);
  return place ? path.slice(0, place.index) : posix.dirname(path).replace(/^\.$/, '');
}

export function scopeOf(header: Map<string, string>, folder: string): Scope {
  const base = folder && `${folder}/`;
  const globs = ['globs', 'applyto', 'paths'].flatMap((key) => readGlobs(header.get(key) ?? ''));
  if (!globs.length || globs.some((glob) => COVERS_ALL.test(glob))) {
    return base ? { paths: [`${base}**`], limited: true } : EVERYWHERE;
  }
  const paths = globs.map(spellOut).map((glob) => (glob.startsWith(`${folder}/`) ? glob : base + glob));
  const always = /^true\b/i.test(scalar(header.get('alwaysapply')));
  return { paths: [...new Set(paths)], limited: Boolean(base) || !always };
}

/** Takes a flow list, a block list or a comma string, however it is quoted. Triggers have no way to exclude. */
function readGlobs(value: string): string[] {
  const bare = value.replace(/\s#.*/g, '').trim();
  const items = (/^\[[\s\S]*\]$/.test(bare) ? bare.slice(1, -1) : bare).split('\n');
  return items
    .flatMap((item) => splitCommas(item.replace(/^\s*- |["'`]/g, '')))
    .map((glob) => glob.replace(/^\.?\//, '').replace(/, +/g, ','))
    .filter((glob) => glob && !/^(!|(null|~|[>|][-+]?)$)/.test(glob));
}

/** Clients read `*.ts` and `**.ts` as any depth. */
function spellOut(typed: string): string {
  const glob = typed.replace(/\*\*\.(?=[\w{])/, '**/*.').replace(/\/$/, '/**');
  return glob.includes('/') ? glob : `**/${glob}`;
}
