export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few items, and how many more there are. */
export function some(items: string[], shown = 5): string {
  return items.slice(0, shown).join(', ') + (items.length > shown ? ` and ${items.length - shown} more` : '');
}

/** The name in `Name <email>`. */
export function nameOf(identity: string): string {
  return identity.split(' <')[0] as string;
}

export function age(since: number, now: number): string {
  const days = Math.floor((now - since) / 86_400_000);
  return days < 1 ? 'today' : `${plural(days, 'day')} ago`;
}
