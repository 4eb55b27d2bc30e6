// The page's worker. Its first message is the module, and each later one a job.
import { COMMANDS, failure } from "../messages.js";
import { listOptions, runCommand } from "./library.js";
/** @import {Job, Progress} from "../messages.js" */

const PROGRESS_MS = 100;

/** @param {string} packed the module, compressed and in base64 */
async function compile(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    bytes[at] = text.charCodeAt(at);
  }
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

let reported = 0;

/** @param {Progress} progress */
function report(progress) {
  if (performance.now() - reported > PROGRESS_MS) {
    reported = performance.now();
    postMessage({ progress });
  }
}

/** @type {Promise<WebAssembly.Module>} */
let module;

onmessage = async (/** @type {MessageEvent<string | Job>} */ { data }) => {
  try {
    if (typeof data === "string") {
      module = compile(data);
      postMessage({ options: await listOptions(await module, COMMANDS) });
    } else {
      postMessage({ outcome: await runCommand(await module, data, report) });
    }
  } catch (error) {
    postMessage({ outcome: failure(error) });
  }
};
