// Saves the README's two pictures in the folder that is named.
import { join } from "node:path";
import { CORRECT, HASTY, SOURCE } from "./page/inputs.js";
import { open } from "./page/visitor.js";
import { EXAMPLE, launch, score } from "./support.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
await page.goto(score(...EXAMPLE).url);
const { y, height } = await page.locator("#stages").boundingBox();
await page.screenshot({
  path: join(process.argv[2], "report.png"),
  fullPage: true,
  clip: { x: 0, y: 0, width: 1200, height: y + height + 19 },
});

const user = await open({ after() {} }, browser, { viewport: { width: 1100, height: 540 } });
await user.start(SOURCE, [HASTY], "ckb");
await user.press("Check a sample");
await user.correct(19, CORRECT);
await user.page.screenshot({ path: join(process.argv[2], "page.png"), animations: "disabled" });
await browser.close();
