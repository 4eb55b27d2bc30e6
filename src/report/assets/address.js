// What the reader is looking at, kept in the address as #section?key=value, so that a link, a reload
// and Back all lead there. Everything else on the page follows it.

/** @typedef {Record<string, string | number | null>} Changes null removes a key */

// Browsers ignore or refuse a page that rewrites its address too often, as a held key would.
const QUICK_WRITES = 40;
const QUICK_WRITES_MS = 30000;
const SLOW_WRITE_MS = 600;

function readAddress() {
  const [, name = "", query = ""] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  return { section: name, values: new URLSearchParams(query) };
}

let address = readAddress();
/** @type {(() => void)[]} */
const followers = [];
const writes = { recent: 0, timer: 0 };

/**
 * Null when the address does not have the key.
 * @param {string} key
 */
export function wanted(key) {
  return address.values.get(key);
}

/**
 * @param {string} key
 * @returns {number} -1 unless it is a whole number
 */
export function wantedNumber(key) {
  return /^\d{1,9}$/.test(wanted(key) ?? "") ? Number(wanted(key)) : -1;
}

/** @param {() => void} follower is called after each change */
export function follow(follower) {
  followers.push(follower);
}

/** @param {"pushState" | "replaceState"} method */
function writeAddress(method) {
  const query = String(address.values);
  const hash = `#${address.section}${query && "?"}${query}`;
  clearTimeout(writes.timer);
  writes.timer = 0;
  history[hash === location.hash ? "replaceState" : method]("visited", "", hash);
}

function rewriteAddress() {
  if (writes.recent < QUICK_WRITES) {
    writes.recent++;
    setTimeout(() => writes.recent--, QUICK_WRITES_MS);
    writeAddress("replaceState");
  } else {
    writes.timer ||= setTimeout(writeAddress, SLOW_WRITE_MS, "replaceState");
  }
}

/**
 * @param {Changes} changes
 * @param {{section?: string, afresh?: boolean, inPlace?: boolean}} how `afresh` drops every other
 *   key, and `inPlace` makes no step for Back to undo
 */
export function go(changes, { section: name = "segments", afresh = false, inPlace = false } = {}) {
  if (writes.timer && !inPlace) {
    writeAddress("replaceState");
  }
  address = { section: name, values: afresh ? new URLSearchParams() : address.values };
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) {
      address.values.delete(key);
    } else {
      address.values.set(key, String(value));
    }
  }
  if (inPlace) {
    rewriteAddress();
  } else {
    writeAddress("pushState");
  }
  followers.forEach((follower) => follower());
}

/**
 * Starts following the browser. Back and Forward put the page where it was by themselves.
 * @param {(section: string) => void} arrive is called now, and for each address that is new
 */
export function onArrival(arrive) {
  window.addEventListener("popstate", ({ state }) => {
    clearTimeout(writes.timer);
    writes.timer = 0;
    address = readAddress();
    followers.forEach((follower) => follower());
    if (!state) {
      history.replaceState("visited", "");
      arrive(address.section);
    }
  });
  history.replaceState("visited", "");
  arrive(address.section);
}
