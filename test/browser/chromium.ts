import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';

let browser: Browser;
const visits = [];

beforeAll(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser || true']);
  if (!executablePath.length) throw new Error('These tests need chromium on the PATH.');
  browser = await chromium.launch({ executablePath: executablePath.toString().trim() });
});
afterAll(() => browser?.close());

// Every test also holds that its page made no request and logged nothing. A refusal by the policy is logged.
afterEach(async () => {
  for (const { context, troubles } of visits.splice(0)) {
    await context.close();
    expect(troubles).toEqual([]);
  }
});

export async function visit(file, { hash = '', ...options } = {}) {
  const url = pathToFileURL(file).href;
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  const troubles = [];
  visits.push({ context, troubles });
  context.setDefaultTimeout(15_000);
  context.on('request', (request) => request.url() === url || troubles.push(`request: ${request.url()}`));
  context.on('page', () => troubles.push('a new window'));
  page.on('console', (message) => troubles.push(`console: ${message.text()}`));
  page.on('pageerror', (error) => troubles.push(`error: ${error.message}`));
  page.on('dialog', (dialog) => troubles.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  await page.goto(url + hash);
  await page.locator('input[aria-busy="false"]').waitFor();
  return page;
}

/** The texts of the matching elements, to assert on once they settle. */
export const texts = (page, selector) =>
  expect.poll(() => page.locator(selector).allTextContents(), { timeout: 10_000 });
