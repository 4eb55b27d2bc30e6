// Saves the top of the example's report as the PNG file that is named.
import { EXAMPLE, launch, score } from "./support.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
await page.goto(score(...EXAMPLE).url);
const { y, height } = await page.locator("#stages").boundingBox();
await page.screenshot({
  path: process.argv[2],
  fullPage: true,
  clip: { x: 0, y: 0, width: 1200, height: y + height + 19 },
});
await browser.close();
