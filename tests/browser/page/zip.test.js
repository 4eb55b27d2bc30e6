// The page's ZIP files against Python's, and its reader on damaged ones.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzip, zip } from "../../../src/web/page/zip.js";
import { newFolder } from "../support.js";
import { files, unpack } from "./inputs.js";

let state = 1;
const random = (size) => (state = (state * 48271) % 0x7fffffff) % size;
const CONTENTS = {
  "orthofold-results/empty": Buffer.alloc(0),
  "orthofold-results/چیرۆک/a b.txt": Buffer.from("ئەمڕۆ هەوا ".repeat(300)),
  "orthofold-results/noise": Buffer.from(Array.from({ length: 300 }, () => random(256))),
};

async function read(bytes) {
  const entries = [...(await unzip(new Blob([bytes])))];
  return Object.fromEntries(
    await Promise.all(
      entries.map(async ([name, blob]) => [name, Buffer.from(await blob.arrayBuffer())]),
    ),
  );
}

function packedByPython(method, names = Object.keys(CONTENTS)) {
  const path = files(CONTENTS);
  const script = `import sys, zipfile
with zipfile.ZipFile("a.zip", "w", zipfile.${method}) as archive:
    archive.comment = b"a comment"
    for name in sys.argv[1:]:
        archive.writestr(name, open(name.removeprefix("../"), "rb").read())`;
  execFileSync("python3", ["-c", script, ...names], { cwd: path() });
  return readFileSync(path("a.zip"));
}

test("Python reads what the page packs", async () => {
  const packed = await zip(
    new Map(Object.entries(CONTENTS).map(([name, bytes]) => [name, new Blob([bytes])])),
  );
  const path = join(newFolder(), "a.zip");
  writeFileSync(path, Buffer.from(await packed.arrayBuffer()));
  const folder = unpack(path);
  for (const [name, bytes] of Object.entries(CONTENTS)) {
    assert.deepEqual(readFileSync(join(folder, "..", name)), bytes);
  }
});

test("the page reads what Python packs, and refuses what it cannot", async () => {
  assert.deepEqual(await read(packedByPython("ZIP_DEFLATED")), CONTENTS);
  assert.deepEqual(await read(packedByPython("ZIP_STORED")), CONTENTS);
  await assert.rejects(read(packedByPython("ZIP_BZIP2")));
  await assert.rejects(read(packedByPython("ZIP_STORED", ["../orthofold-results/noise"])));
});

test("a damaged file is refused, or still gives every file whole", async () => {
  for (const method of ["ZIP_DEFLATED", "ZIP_STORED"]) {
    const whole = packedByPython(method);
    let refused = 0;
    for (let trial = 0; trial < 1000; trial++) {
      const bytes = Buffer.from(whole.subarray(0, trial % 10 ? undefined : random(whole.length)));
      // The directory is at the end.
      bytes[bytes.length - 1 - random(trial % 2 ? 300 : whole.length)] ^= 1 + random(255);
      const found = await read(bytes).catch(() => void refused++);
      assert.deepEqual(found ?? CONTENTS, CONTENTS, `${method}, trial ${trial}`);
    }
    assert.ok(refused > 300);
  }
});
