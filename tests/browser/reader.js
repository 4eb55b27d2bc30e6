// Using report.html in Chromium as a reader would. A test also fails on a console error or a request.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch } from "./support.js";

const browser = await launch();
after(() => browser.close());

export async function open(context, { url }, { width = 1280, hash = "", expected = [] } = {}) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on(
    "request",
    (request) =>
      request.url() === url ||
      request.resourceType() === "media" ||
      (url.startsWith("http") && request.url().endsWith(".wav")) ||
      faults.push(request.url()),
  );
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, expected);
  });
  await page.goto(url + hash);
  return page;
}

export const ids = (page) => page.locator(".segment .toggle").allTextContents();
export const status = (page) => page.getByRole("status").textContent();
export const sortBy = (page, title) => page.locator("#segments th").getByText(title).click();
export const choose = (page, menu, label) =>
  page.locator("#segments").getByLabel(menu, { exact: true }).selectOption({ label });
export const search = (page, text) => page.getByLabel("Search segments").fill(text);

/** Opens a segment, and reads the first system's columns as [reference, hypothesis, label]. */
export async function alignment(page, id) {
  await search(page, id);
  await page.getByRole("button", { name: id, exact: true }).click();
  return page
    .locator(".alignment")
    .first()
    .locator(".column")
    .evaluateAll((columns) =>
      columns.map(({ children }) => [...children].map((part) => part.textContent)),
    );
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const openId = (page) => texts(page, '.toggle[aria-expanded="true"]');
/** The words of the column that the reader is at. */
export const current = (page) => texts(page, ".column.current bdi");

/** Whether the middle of an element is on the screen, with nothing over it. */
export function isInSight(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}
