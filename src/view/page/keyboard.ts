import { route } from './route.ts';

/** `/` searches, the arrows walk the links of `panel`, and Escape closes the open record. */
export function listenToKeys(input: HTMLInputElement, panel: HTMLElement): void {
  document.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const focused = document.activeElement;
    const links = (): HTMLElement[] => [...panel.querySelectorAll<HTMLElement>('a[href]')];
    const walking = focused === input || focused === document.body || panel.contains(focused);
    const { tab, record } = route();
    if (event.key === '/' && focused !== input) {
      input.focus();
      input.select();
    } else if (event.key === 'Escape' && record) location.hash = tab;
    else if (event.key === 'Enter' && focused === input) links()[0]?.focus();
    else if ((event.key === 'ArrowDown' || event.key === 'ArrowUp') && walking) {
      const all = links();
      const next = all.indexOf(focused as HTMLElement) + (event.key === 'ArrowDown' ? 1 : -1);
      (next < 0 ? input : all[next])?.focus();
    } else return;
    event.preventDefault();
  });
}

/** Redrawing replaces elements, so the focus moves to the new one with the same `data-focus`, else to `fallback`. */
export function keepingFocus(redraw: () => void, fallback: HTMLElement): void {
  const before = document.activeElement;
  redraw();
  if (!before || before.isConnected) return;
  const key = before.getAttribute('data-focus');
  const twin = [...document.querySelectorAll<HTMLElement>('[data-focus]')].find(({ dataset }) => dataset.focus === key);
  twin?.focus();
  if (document.activeElement === document.body) fallback.focus();
}
