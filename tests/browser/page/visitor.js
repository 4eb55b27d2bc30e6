// Using the offline page in Chromium, as a person would. Every test that opens it also checks that
// the page had no fault, and asked for nothing but itself and the data that it holds.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { newFolder } from "../support.js";
import { PAGE } from "./inputs.js";

const PATIENCE_MS = 20000;

class Visitor {
  constructor(page) {
    this.page = page;
    this.report = page.frameLocator("iframe");
  }

  /** Waits until no work is left, and none follows it. */
  async idle() {
    for (let calm = 0; calm < 3;) {
      await this.page.evaluate(() => new Promise((done) => setTimeout(done, 20)));
      calm = (await this.page.locator(".working").isHidden()) ? calm + 1 : 0;
    }
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: typeof name === "string" }).first();
  }

  async press(...names) {
    for (const name of names) {
      await this.button(name).click();
      await this.idle();
    }
  }

  async #choose(control, paths) {
    const [dialog] = await Promise.all([this.page.waitForEvent("filechooser"), control.click()]);
    await dialog.setFiles(paths);
    await this.idle();
  }

  /** Picks files, or one folder, for the place with that id. */
  add(zone, ...paths) {
    const name = statSync(paths[0]).isDirectory() ? "Choose a folder" : "Choose files";
    return this.#choose(this.button(name, this.page.locator(`#${zone}`)), paths);
  }

  load(name, path) {
    return this.#choose(this.button(name), path);
  }

  /** Drops files and folders as the system's file manager does. */
  async drop(zone, ...files) {
    const place = this.page.locator(`#${zone} h3`);
    await place.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const { x, y } = await place.boundingBox();
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
    }
    await this.page.locator(`#${zone} :is(.source, .problem)`).first().waitFor();
    await this.idle();
  }

  /** Answers the question that has that title. */
  async answer(title, ...choices) {
    const form = this.page
      .locator("form", { has: this.page.getByText(title, { exact: true }) })
      .first();
    for (const choice of choices) {
      await form.locator(".choice", { has: this.page.getByText(choice, { exact: true }) }).click();
    }
    await this.button("Continue", form).click();
    await this.idle();
  }

  async setOption(name, value) {
    if (await this.page.locator(`#option-${name}`).isHidden()) {
      await this.page.getByText("Further options", { exact: true }).click();
    }
    const field = this.page.getByLabel(name, { exact: true });
    await (value === true ? field.check() : field.fill(value));
    await field.blur();
    await this.idle();
  }

  async start(reference, outputs, profile) {
    await this.add("reference", reference);
    await this.add("outputs", ...outputs);
    await this.press("Score");
    if (profile) {
      await this.answer("Which language is it?", profile);
    }
  }

  text(selector = "main") {
    return this.page.locator(selector).first().innerText();
  }

  /** Waits for the text of the first such element to match. */
  async sees(pattern, selector = "main") {
    const end = Date.now() + PATIENCE_MS;
    while (!pattern.test(await this.text(selector)) && Date.now() < end) {
      await this.idle();
    }
    assert.match(await this.text(selector), pattern);
  }

  /** Each system's WER and CER in the report. */
  async rates() {
    const figures = this.report.locator(".rate strong");
    await figures.first().waitFor();
    return figures.allTextContents();
  }

  /** Replaces each of the next drafts with the text for its id, by keyboard. */
  async correct(count, texts) {
    for (let done = 0; done < count; done++) {
      const id = await this.text(".checking .caption bdi");
      await this.page.keyboard.press("ControlOrMeta+a");
      await this.page.keyboard.insertText(texts.get(id));
      await this.page.keyboard.press("Enter");
    }
    await this.idle();
  }

  isAskedBeforeClosing() {
    return this.page.evaluate(
      () => !dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
  }

  /** Presses a button, and gives the path of what that downloads. */
  async download(name) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(name).click(),
    ]);
    const path = join(newFolder(), file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }
}

/** Opens the page in a profile of the browser, which keeps what the page stores. */
export async function visit(test, profile) {
  const page = await profile.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("request", (request) => {
    if (request.url() !== PAGE && !/^(blob|data):/.test(request.url())) {
      faults.push(`a request for ${request.url()}`);
    }
  });
  test.after(() => assert.deepEqual(faults, []));
  await page.goto(PAGE);
  await page.getByText("Add your files").waitFor();
  return Object.assign(new Visitor(page), { faults });
}

/** Opens the page in a new profile. */
export async function open(test, browser, options = {}) {
  const profile = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
  test.after(() => profile.close());
  return visit(test, profile);
}
