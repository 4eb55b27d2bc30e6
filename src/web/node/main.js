// The command `orthofold` under Node: the C program's own main, with Node's files.
import { readFileSync } from "node:fs";
import { Instance } from "../instance.js";
import { systemFunctions } from "../os.js";
import { nodeSystem } from "./system.js";

try {
  const module = new WebAssembly.Module(readFileSync(new URL("orthofold.wasm", import.meta.url)));
  const instance = new Instance();
  await instance.start(module, systemFunctions(instance, nodeSystem));
  const words = ["orthofold", ...process.argv.slice(2)].map((word) => instance.newText(word));
  const list = instance.allocate(4 * (words.length + 1));
  words.forEach((word, at) => instance.setWord(list + 4 * at, word));
  process.exitCode = instance.c.orthofold_main(words.length, list);
} catch (error) {
  console.error(`orthofold: the program stopped: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
