import type { ViewRecord } from '../model.ts';
import { empty, h, paged } from './dom.ts';
import { day, person } from './format.ts';
import { children, versionsOf } from './memory.ts';
import { badges, mention } from './row.ts';

const OPEN_DEPTH = 3;
/** Goals drawn before anyone asks; past this, branches start closed. */
const OPEN_BUDGET = 60;

const isGoal = (record: ViewRecord): boolean => record.type === 'goal';
const isOpen = (goal: ViewRecord): boolean => goal.state === 'active';
const inOrder = (goals: ViewRecord[]): ViewRecord[] =>
  goals.sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)) || (a.at ?? 0) - (b.at ?? 0));

/** Each goal's parts, with the roots under `undefined`. A loop of parents is cut where it closes. */
function treeOf(goals: ViewRecord[]): Map<ViewRecord | undefined, ViewRecord[]> {
  const parts = new Map<ViewRecord | undefined, ViewRecord[]>();
  const placedBy = new Map<ViewRecord, ViewRecord>();
  for (const start of goals) {
    for (let goal: ViewRecord | undefined = start; goal && !placedBy.has(goal); ) {
      placedBy.set(goal, start);
      const named: ViewRecord | undefined = versionsOf(goal.parent).find(isGoal);
      const parent: ViewRecord | undefined = named && placedBy.get(named) === start ? undefined : named;
      const siblings = parts.get(parent) ?? [];
      siblings.push(goal);
      parts.set(parent, siblings);
      goal = parent;
    }
  }
  return parts;
}

function progress(goal: ViewRecord): HTMLElement | false {
  const parts = children.get(goal.id)?.filter((part) => isGoal(part) && (isOpen(part) || part.state === 'done')) ?? [];
  const done = parts.filter((part) => !isOpen(part)).length;
  const bar = h('progress', { value: done, max: parts.length, 'aria-hidden': true });
  return parts.length > 0 && h('small', {}, bar, `${done} of ${parts.length} done`);
}

/** The goals among `records`, under their ancestors. */
export function goals(records: ViewRecord[]): HTMLElement {
  const tree = treeOf(records.filter(isGoal));
  let budget = OPEN_BUDGET;

  const level = (parent: ViewRecord | undefined, depth: number): HTMLElement =>
    paged(inOrder(tree.get(parent) ?? []), (goal) => {
      const facts = [goal.kind, goal.by && person(goal.by), goal.at && day(goal.at)].filter(Boolean).join(' · ');
      const line = mention(goal, ...badges(goal), progress(goal), h('small', { class: 'aside' }, facts));
      const node = h('div', { class: 'branch' }, line);
      budget--;
      if (!tree.has(goal)) return node;
      let parts: HTMLElement | undefined;
      const toggle = (): void => {
        parts?.remove();
        parts = parts ? undefined : node.appendChild(level(goal, depth + 1));
        button.ariaExpanded = String(Boolean(parts));
      };
      const button = h('button', { class: 'twist', 'aria-label': 'Parts', 'aria-expanded': false, click: toggle });
      node.prepend(button);
      if (depth < OPEN_DEPTH && budget > 0) toggle();
      return node;
    });

  return tree.size ? h('div', { class: 'padded goals' }, level(undefined, 0)) : empty('No goals here.');
}
