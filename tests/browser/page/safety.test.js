// What goes wrong, what must not leave the page, and using it without a mouse or in the dark.
import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { launch } from "../support.js";
import { CAREFUL, HASTY, PAGE, SOURCE, files, nativeRates, tsv } from "./inputs.js";
import { open } from "./visitor.js";

const browser = await launch();
after(() => browser.close());

const manyRows = (count, text) =>
  `id\ttext\n${Array.from({ length: count }, (_, at) => `u${at}\t${text} w${at}\n`).join("")}`;

test("the page is under 10 MB, and has the libraries' notices", () => {
  assert.ok(statSync(new URL(PAGE)).size < 10_000_000);
  const text = readFileSync(new URL(PAGE), "utf8");
  for (const name of ["icu", "libsndfile", "mpg123", "expat"]) {
    assert.ok(text.includes(`==== ${name} `), name);
  }
  assert.ok(text.includes("GNU LESSER GENERAL PUBLIC LICENSE"));
});

test("the policy stops requests from the page, its worker and the report", async (context) => {
  const requests = [];
  const server = createServer((request, response) =>
    response.end(String(requests.push(request.url))),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}`;
  const fetching = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "sent",
      () => "stopped",
    );
  const showing = (url) =>
    Promise.all(
      ["img", "script", "audio"].map((tag) =>
        new Promise((onerror) =>
          document.body.append(
            Object.assign(document.createElement(tag), { onerror, onload: onerror, src: url }),
          ),
        ).then(() => {}),
      ),
    );
  const user = await open(context, browser);
  await user.press("Try the example", "Score");
  await user.rates();
  const [frames, [worker]] = [user.page.frames(), user.page.workers()];
  assert.equal(frames.length, 2);
  for (const place of [...frames, worker]) {
    assert.equal(await place.evaluate(fetching, `${address}/page`), "stopped");
  }
  await Promise.all(frames.map((frame) => frame.evaluate(showing, `${address}/element`)));
  // A page with no policy does reach that server.
  assert.equal(await (await browser.newPage()).evaluate(fetching, `${address}/other`), "sent");
  assert.deepEqual(requests, ["/other"]);
  user.faults.length = 0;
});

test("bad input gets a message, and the rest stays", async (context) => {
  const path = files({
    "photo.tsv": Buffer.from([0x89, 0x50, 0, 0, 1]),
    "cut.zip": "PK\x03\x04",
    "gone.tsv": tsv("a"),
  });
  const user = await open(context, browser);
  await user.add("reference", SOURCE);
  await user.add("reference", path("cut.zip"));
  await user.sees(/cut.zip cannot be opened here.*source.tsv/s, "#reference");
  await user.add("outputs", path("photo.tsv"));
  await user.press("Score");
  await user.sees(/photo.tsv, line 1: .*not text/, "[role=alert]");
  await user.press("Back to the files", "Remove photo.tsv");
  await user.add("outputs", path("gone.tsv"));
  rmSync(path("gone.tsv"));
  await user.press("Score");
  await user.sees(/gone.tsv: This file has changed or moved/, "[role=alert]");
  await user.press("Back to the files", "Remove gone.tsv");
  await user.add("outputs", HASTY);
  await user.press("Score");
  await user.answer("Which language is it?", "ckb");
  assert.deepEqual(await user.rates(), nativeRates(SOURCE, HASTY, "--profile", "ckb"));
  // The browser logs its own failure to read that file.
  user.faults.splice(
    0,
    Infinity,
    ...user.faults.filter((fault) => !fault.includes("ERR_FILE_NOT_FOUND")),
  );
});

test("long work shows its progress, and can be cancelled", async (context) => {
  const path = files({ "ref.tsv": manyRows(20000, "a b c"), "hyp.tsv": manyRows(20000, "a b x") });
  const user = await open(context, browser);
  await user.add("reference", path("ref.tsv"));
  await user.add("outputs", path("hyp.tsv"));
  await user.setOption("resamples", "1000000");
  await user.button("Score").click();
  await user.page.locator("progress[value]").waitFor();
  await user.press("Cancel");
  await user.sees(/Cancelled. Nothing that you gave or typed is lost/);
  await user.press("Files", "Forget resamples", "Score");
  assert.equal((await user.rates())[0], "25.00%");
});

test("running out of memory gets a message, and the page goes on", async (context) => {
  const small = await launch("--js-flags=--wasm-max-mem-pages=1000");
  context.after(() => small.close());
  const path = files({
    "huge.tsv": manyRows(400000, "one two three four five six seven eight nine ten"),
  });
  const user = await open(context, small);
  await user.start(path("huge.tsv"), [path("huge.tsv")]);
  await user.sees(
    /ran out of memory. Your files, answers and typed work are still here/,
    "[role=alert]",
  );
  await user.press("Files", "Remove huge.tsv", "Remove huge.tsv", "Try the example", "Score");
  assert.deepEqual(await user.rates(), nativeRates(SOURCE, CAREFUL, HASTY, "--profile", "ckb"));
});

test("markup and formulas in names and texts stay text", async (context) => {
  const markup = "<img src=x onerror=alert(1)>";
  const path = files({
    [`${markup}.tsv`]: `id\t${markup}\tother\n</script>\t=1+1 ${markup} kurd\tb\n`,
    "hyp.tsv": "id\ttext\n</script>\t@کورد ئەمڕۆ هەوا زۆر خۆشە\n",
  });
  const user = await open(context, browser);
  const check = async () => {
    assert.ok((await user.text()).includes(markup));
    assert.equal(await user.page.locator("img").count(), 0);
  };
  await user.add("reference", path(`${markup}.tsv`));
  await check();
  await user.answer("Which column holds the speech?", markup);
  await check();
  await user.setOption("markup", "none");
  await user.setOption("profile", "ckb");
  await user.add("outputs", path("hyp.tsv"));
  await user.press("Score");
  await user.rates();
  assert.equal(await user.report.locator("img").count(), 0);
  await user.press("Check a sample");
  await check();
  assert.match(
    readFileSync(await user.download("Save the sheet"), "utf8"),
    /\n<\/script>,'=1\+1 <img.*,'@/,
  );
  await user.press("Save");
  await check();
});

test("the keyboard alone scores, checks and saves", async (context) => {
  const user = await open(context, browser);
  const activate = async (name, key = "Tab") => {
    for (
      let step = 0;
      (await user.page.evaluate(() => document.activeElement.textContent)) !== name;
      step++
    ) {
      assert.ok(step < 40, `${name} is out of reach`);
      await user.page.keyboard.press(key);
    }
    await user.page.keyboard.press("Enter");
    await user.idle();
  };
  await activate("Try the example");
  await activate("Score");
  await activate("Measure the recogniser's share");
  await user.page.keyboard.press("Enter");
  await user.page.keyboard.press("PageUp");
  await user.sees(/Segment 1 of 40 · \w+ · done/, ".checking");
  await activate("Save", "Shift+Tab");
  await Promise.all([user.page.waitForEvent("download"), activate("Save as a ZIP file")]);
});

test("the page and its report follow dark mode", async (context) => {
  const lightness = (element) => {
    const { color, backgroundColor } = getComputedStyle(element);
    return [color, backgroundColor].map((colour) =>
      Number(colour.match(/\d+/)[0]) > 128 ? "light" : "dark",
    );
  };
  for (const [colorScheme, ink] of [
    ["dark", "light"],
    ["light", "dark"],
  ]) {
    const user = await open(context, browser, { colorScheme });
    assert.deepEqual(await user.page.locator("#reference").evaluate(lightness), [ink, colorScheme]);
    await user.press("Try the example", "Score");
    assert.deepEqual(await user.report.locator("#stages").evaluate(lightness), [ink, colorScheme]);
  }
});
