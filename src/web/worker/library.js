// Calling orthofold.h. Each call gets a new instance, so nothing needs freeing, and a call that runs
// out of memory leaves no trace.
import { Instance } from "../instance.js";
import { systemFunctions } from "../os.js";
import { MemoryFiles } from "./files.js";
/** @import {Job, Outcome, Progress, Refusal, Option} from "../messages.js" */

const NO_MEMORY = 4;
const OVER_A_LIMIT = 3;
const TAKES = /** @type {const} */ (["switch", "text", "path", "count", "number"]);

/**
 * @param {Instance} instance
 * @param {number} error an of_error
 * @returns {Refusal}
 */
function refusalOf(instance, error) {
  const { c } = instance;
  const choices = Array.from({ length: c.of_error_choice_count(error) }, (_, at) => {
    const [option, value, sample] = [0, 1, 2].map((part) =>
      instance.text(c.of_error_choice(error, at, part)),
    );
    return { option, value, sample };
  });
  // The message goes on to list the choices as a command line takes them.
  const [cause] = instance.text(c.of_error_message(error)).split("\nRun again with ");
  return {
    cause,
    choices,
    file: instance.text(c.of_error_file(error)),
    line: c.of_error_line(error),
  };
}

/**
 * @param {WebAssembly.Module} module
 * @param {Job} job
 * @param {(progress: Progress) => void} report
 * @returns {Promise<Outcome>}
 */
export async function runCommand(module, job, report) {
  const instance = new Instance();
  const files = new MemoryFiles(job.files);
  const decoder = new TextDecoder();
  /** @type {Outcome} */
  const outcome = { text: "", warnings: [], written: new Map() };
  await instance.start(module, {
    ...systemFunctions(instance, files),
    web_output(_context, bytes, size) {
      outcome.text += decoder.decode(instance.bytes(bytes, size), { stream: true });
      return 0;
    },
    web_warning: (_context, message) => outcome.warnings.push(instance.text(message)),
    web_progress: (_context, task, done, total) =>
      report({ task: instance.text(task), share: total ? done / total : 1 }),
  });
  const { c } = instance;
  const [options, json, error] = [c.of_options_new(), instance.allocate(4), instance.allocate(4)];
  const text = instance.newText.bind(instance);
  c.web_attach(options);
  let status = 0;
  for (const word of job.arguments) {
    status ||= c.of_options_add_argument(options, text(word), error);
  }
  for (const [name, value] of job.options) {
    status ||= c.of_options_set(options, text(name), value ? text(value) : 0, error);
  }
  status ||= c[`of_${job.command}`](options, json, error);
  if (status === NO_MEMORY) {
    throw new RangeError("out of memory");
  }
  if (files.unreadable) {
    const cause = "This file has changed or moved since you added it. Add it again.";
    return { ...outcome, refusal: { cause, choices: [], file: files.unreadable, line: 0 } };
  }
  if (status && status !== OVER_A_LIMIT) {
    return { ...outcome, refusal: refusalOf(instance, instance.getWord(error)) };
  }
  const result = JSON.parse(instance.text(instance.getWord(json)));
  return { ...outcome, result, written: files.newFiles() };
}

/**
 * The table of options, for each of those commands.
 * @param {WebAssembly.Module} module
 * @param {string[]} commands
 * @returns {Promise<Record<string, Option[]>>}
 */
export async function listOptions(module, commands) {
  const instance = new Instance();
  await instance.start(module, systemFunctions(instance, new MemoryFiles(new Map())));
  const { c } = instance;
  /** @param {number} command */
  const optionsOf = (command) => {
    /** @type {Option[]} */
    const options = [];
    for (let option; (option = c.of_option_at(command, options.length));) {
      const [name, value, group, help] = ["name", "value", "group", "help"].map((part) =>
        instance.text(c[`of_option_${part}`](option)),
      );
      const repeats = Boolean(c.of_option_repeats(option));
      options.push({ name, value, group, help, repeats, takes: TAKES[c.of_option_takes(option)] });
    }
    return options;
  };
  return Object.fromEntries(commands.map((name) => [name, optionsOf(instance.newText(name))]));
}
