const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME = /(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? *([ap]m)? *(z|utc|gmt|[+-]\d\d:?\d\d)?$/i;

/**
 * A date as people type it, in ISO form; a time with no zone is UTC. Text that names no single date,
 * such as 01/02/2027, comes back as it is, for the schema to refuse.
 */
export function isoDate(text: string): string {
  if (/^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?$/.test(text)) return text;
  const time = TIME.exec(text.trim());
  const day = isoDay(text.trim().slice(0, time?.index));
  if (!day || !time) return day ?? text;
  const [, hour, minute, second = '00', half, zone = 'Z'] = time;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(-2)}` : 'Z';
  const typed = `${day}T${pad(hours)}:${minute}:${second}${offset}`;
  // In UTC, times sort as text.
  return offset === 'Z' ? typed : (new Date(typed).toJSON()?.replace('.000', '') ?? text);
}

function isoDay(text: string): string | undefined {
  const numbers = (/^\d{8}$/.test(text) ? text.replace(/(....)(..)/, '$1-$2-') : text).match(/\d+/g) ?? [];
  const named = MONTHS.findIndex((month) => text.toLowerCase().includes(month)) + 1;
  const year = numbers.findIndex((part) => part.length === 4);
  if (year < 0 || numbers.length !== (named ? 2 : 3)) return undefined;
  const [a = 0, b = 0] = numbers.filter((_, i) => i !== year).map(Number);
  const date = (month: number, day: number): string => `${numbers[year]}-${pad(month)}-${pad(day)}`;
  if (named) return date(named, a);
  if (year === 0 || b > 12 || a === b) return date(a, b);
  return a > 12 || text.includes('.') ? date(b, a) : undefined;
}

function pad(value: number): string {
  return String(value).padStart(2, '0');
}
