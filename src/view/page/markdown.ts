import MarkdownIt from 'markdown-it';
import { h } from './dom.ts';

const markdown = MarkdownIt({ html: false, linkify: false });
const { rules } = markdown.renderer;
const { escapeHtml } = markdown.utils;

/** Other schemes can run code, and a relative address would point into the reader's disk. */
const isOutside = (url: string): boolean => /^(https?:\/\/|mailto:)/i.test(url);
const OUTSIDE = { target: '_blank', rel: 'noopener noreferrer' };

rules.link_open = (tokens, at, options, _, renderer) => {
  const token = tokens[at] as (typeof tokens)[number];
  const href = String(token.attrGet('href'));
  token.attrs = Object.entries({ title: href, ...(isOutside(href) && { href, ...OUTSIDE }) });
  return renderer.renderToken(tokens, at, options);
};

// An image would be a request, and so a way to learn who opened the page.
rules.image = (tokens, at) => {
  const token = tokens[at] as (typeof tokens)[number];
  return `<span class="image">Image: ${escapeHtml(`${token.content} (${token.attrGet('src')})`)}</span>`;
};

// Tables align their cells with style attributes, which the page's policy refuses.
rules.th_open = rules.td_open = (tokens, at) => {
  const token = tokens[at] as (typeof tokens)[number];
  return `<${token.tag} class="${String(token.attrGet('style') ?? '').replace('text-align:', '')}">`;
};

/** The one place where the page parses markup. */
export function prose(text: string): HTMLElement {
  const element = h('div', { class: 'prose', dir: 'auto' });
  element.innerHTML = markdown.render(text);
  return element;
}

export function outsideLink(url: string): HTMLElement {
  return isOutside(url) ? h('a', { href: url, ...OUTSIDE }, url) : h('code', {}, url);
}

/** The start of a text, on one line and without its Markdown marks. */
export function plain(text: string): string {
  return markdown
    .parse(text.slice(0, 400), {})
    .map(
      ({ children, content }) =>
        children?.map((part) => (part.type.endsWith('break') ? ' ' : part.content)).join('') ?? content,
    )
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();
}
