import type { ViewRecord } from '../model.ts';
import { anchorOf, versionsOf } from './memory.ts';

const TABS = ['records', 'map', 'timeline', 'goals', 'attention'] as const;
export type Tab = (typeof TABS)[number];

/** The address is `#tab` or `#tab/id`, so links, the back button and a reload all work. */
export function route(): { tab: Tab; record?: ViewRecord } {
  const [name, id, version = 0] = location.hash.slice(1).split('/');
  return { tab: TABS.find((tab) => tab === name) ?? 'records', record: versionsOf(id)[Number(version)] };
}

export function linkTo(record: ViewRecord): string {
  return `#${route().tab}/${anchorOf(record)}`;
}
