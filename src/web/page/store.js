// Keeping sheets in the browser. They are locked with the transcript and the recognisers' output,
// since in Chromium every page that is opened from disk shares one store.
import { lock, secretsOfFiles, secretsOfTexts, unlock } from "./locks.js";
import { systems, watch, work } from "./work.js";
/** @import {Access, Box, Secret} from "./locks.js" */
/** @import {Purpose, Row, Sheet} from "./sheets.js" */

/**
 * @typedef {{purpose: Purpose, owner: string, done: number}} Label all that is stored unlocked
 *
 * @typedef {object} Entry a sheet that is open
 * @property {Sheet} sheet
 * @property {Access} [access]
 * @property {string} [stored] what the browser had of it when this page last looked
 * @property {object} [change] stands for the latest change, until that is stored
 */

const PREFIX = "orthofold work ";

/** @type {Map<string, Entry>} by the sheet's id */
const entries = new Map();
/** @type {Promise<Secret[]>} of the present files */
let secrets = Promise.resolve([]);
const joined = async (/** @type {Promise<Secret[]>[]} */ lists) =>
  (await Promise.all(lists)).flat();
watch(() => {
  const sources = [...(work.reference ? [work.reference] : []), ...systems()];
  secrets = joined(sources.map(secretsOfFiles));
});

/** @type {Promise<unknown>} */
let lastTask = Promise.resolve();
/**
 * @template T
 * @param {() => Promise<T>} task starts when the earlier ones have ended. It may not throw.
 */
function inTurn(task) {
  const done = lastTask.then(task);
  lastTask = done;
  return done;
}

/** @returns {{id: string, stored: string, label: Label, box: Box}[]} */
function records() {
  try {
    return Object.entries(localStorage)
      .filter(([name]) => name.startsWith(PREFIX))
      .map(([name, stored]) => ({ ...JSON.parse(stored), id: name.slice(PREFIX.length), stored }));
  } catch {
    return []; // A browser may be set to store nothing.
  }
}

export const openSheets = () => [...entries.values()].map(({ sheet }) => sheet);
export const lockedSheets = () => records().filter(({ id }) => !entries.has(id));
export const isAllStored = () => ![...entries.values()].some(({ change }) => change);

/** Opens the sheets that the present files unlock, and takes up what other tabs have changed. */
export const unlockSheets = () =>
  inTurn(async () => {
    const present = await secrets;
    for (const { id, stored, box } of records()) {
      if (entries.get(id)?.stored !== stored) {
        const found = await unlock(box, present).catch(() => undefined);
        if (found && !entries.get(id)?.change) {
          entries.set(id, { sheet: JSON.parse(found.text), access: found.access, stored });
        }
      }
    }
    const current = new Set(records().map(({ stored }) => stored));
    for (const [id, { stored = "", change }] of entries) {
      if (!change && !current.has(stored)) {
        entries.delete(id);
      }
    }
  });

/**
 * The segments' texts outlast an edit of the files, as when one spreadsheet holds both.
 * @param {Row[]} rows all of the present files
 */
export function unlockWithTexts(rows) {
  const columns = [rows.map((row) => row.reference), rows.map((row) => row.draft)];
  secrets = joined([secrets, ...columns.map(secretsOfTexts)]);
  return unlockSheets();
}

/**
 * The sheet is among the open ones at once.
 * @param {Sheet} sheet
 * @param {Label} label
 * @returns {Promise<boolean>} false if the browser refused it
 */
export function keep(sheet, label) {
  const [change, present] = [{}, secrets];
  /** @type {Entry} */
  const entry = Object.assign(entries.get(sheet.id) ?? {}, { sheet, change });
  entries.set(sheet.id, entry);
  const write = async () => {
    const { box, access } = await lock(JSON.stringify(sheet), await present, entry.access);
    if (entries.get(sheet.id) === entry) {
      const stored = JSON.stringify({ label, box });
      localStorage.setItem(PREFIX + sheet.id, stored);
      Object.assign(entry, { access, stored }, entry.change === change && { change: undefined });
    }
    return true;
  };
  return inTurn(async () => entry.change !== change || write().catch(() => false));
}

/** @param {string} id of a sheet, open or locked */
export function discard(id) {
  entries.delete(id);
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Then it was never stored.
  }
}
