/**
 * A 52-bit string hash, for hooks that cannot afford to load node:crypto. It is no defence against an adversary.
 * Derived ids and shard names come from it, so its results are part of the stored format.
 */
export function hash(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  low = Math.imul(low ^ (low >>> 16), 0x85ebca6b) ^ high;
  high = Math.imul(high ^ (low >>> 13), 0xc2b2ae35);
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** `hash` as eleven characters that are safe in a file name. */
export function digest(text: string): string {
  return hash(text).toString(32).padStart(11, '0');
}
