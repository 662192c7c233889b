export { nameOf as person } from '../../base/words.ts';

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', year: 'numeric' });
const NUMBER = new Intl.NumberFormat('en');

export const day = (at: number): string => DAY.format(at);
export const number = (value: number): string => NUMBER.format(value);
export const count = (value: number, noun: string): string => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const VERBS = new Map(
  Object.entries({
    add: 'captured',
    import: 'imported',
    absorb: 'absorbed',
    confirm: 'confirmed',
    forget: 'retired',
    done: 'finished',
    move: 'moved',
    undo: 'undid a change to',
    merge: 'merged',
  }),
);

export const verb = (action: string): string => VERBS.get(action) ?? 'edited';
