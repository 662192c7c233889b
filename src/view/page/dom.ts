export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Strings become text nodes, never markup. An attribute that is a function is a listener. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function empty(message: string): HTMLElement {
  return h('p', { class: 'empty' }, message);
}

const PAGE = 20;

/** A list that draws a page of items at a time, and the next when its end comes into sight. */
export function paged<T>(items: T[], draw: (item: T, at: number) => Child): HTMLElement {
  const list = h('ul', { class: 'rows' });
  let drawn = 0;
  const watcher = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && extend());
  const extend = (): void => {
    watcher.disconnect();
    for (const item of items.slice(drawn, drawn + PAGE)) list.append(h('li', {}, draw(item, drawn++)));
    if (drawn < items.length) watcher.observe(list.lastElementChild as Element);
  };
  extend();
  return list;
}
