// Running commands in a worker, one after another, with their progress and a way to cancel them.
import { button, html } from "../../report/assets/dom.js";
import { failure } from "../messages.js";
/** @import {Job, Option, Outcome} from "../messages.js" */

/** @param {string} id */
export const embedded = (id) => document.getElementById(id)?.textContent ?? "";

/** Thrown by a job that was stopped, so that whatever waited for it ends too. */
export class Stopped extends Error {}

/** @type {{job: Job, label: string, resolve: (outcome: Outcome) => void, reject: (error: Error) => void}[]} */
const queue = [];
/** @type {Worker} */
let worker;
/** @type {() => void} */
let afterCancel = () => {};

const label = html("span", { role: "status" });
const bar = html("progress", { "aria-label": "Progress" });
const cancel = button("Cancel", () => {
  stopAll();
  afterCancel();
});
export const workingBar = html("div", { class: "working", hidden: "" }, label, bar, cancel);
/** @type {string[]} what the browser is doing outside the worker */
const chores = [];

/** @param {() => void} handler */
export function onCancel(handler) {
  afterCancel = handler;
}

function showWork() {
  workingBar.hidden = !queue.length && !chores.length;
  cancel.hidden = !queue.length;
  label.textContent = queue[0]?.label ?? chores[0] ?? "";
  bar.removeAttribute("value");
}

/**
 * @template T
 * @param {string} title says what is being done, while it lasts
 * @param {Promise<T>} chore
 */
export function whileShowing(title, chore) {
  chores.push(title);
  showWork();
  return chore.finally(() => {
    chores.splice(chores.indexOf(title), 1);
    showWork();
  });
}

function sendFirst() {
  showWork();
  if (queue.length) {
    worker.postMessage(queue[0].job);
  }
}

/** @param {Outcome} outcome */
function finishFirst(outcome) {
  queue.shift()?.resolve(outcome);
  sendFirst();
}

/** @returns {Promise<Record<string, Option[]>>} each command's options, once the worker is ready */
export function startWorker() {
  const script = new Blob([JSON.parse(embedded("worker"))], { type: "text/javascript" });
  const own = (worker = new Worker(URL.createObjectURL(script)));
  own.postMessage(embedded("module"));
  return new Promise((resolve, reject) => {
    /** @param {Outcome} outcome */
    const finish = (outcome) => {
      reject(new Error(outcome.refusal?.cause));
      finishFirst(outcome);
    };
    own.onerror = ({ message }) => finish(failure(message));
    own.onmessage = ({ data }) => {
      if (own !== worker) {
        return;
      }
      if (data.options) {
        resolve(data.options);
      } else if (data.progress) {
        bar.value = data.progress.share;
      } else {
        finish(data.outcome);
      }
    };
  });
}

/**
 * @param {string} title says what is being done, while it lasts
 * @param {Job} job
 * @returns {Promise<Outcome>}
 */
export function run(title, job) {
  return new Promise((resolve, reject) => {
    if (queue.push({ job, label: title, resolve, reject }) === 1) {
      sendFirst();
    }
  });
}

/** A worker that is busy reads no message, so it is replaced. */
export function stopAll() {
  if (queue.length) {
    worker.terminate();
    queue.splice(0).forEach(({ reject }) => reject(new Stopped()));
    sendFirst();
    startWorker().catch(() => {}); // Its first job then fails, and says why.
  }
}
