// Locking a text with the user's own files, so that it opens only for someone who has one of them.
// The text is encrypted with a random key. Each lock is that key, wrapped with the digest of a file
// or of a passage in it. Any one lock is enough, so that the files may be edited.
import { AUDIO } from "./picking.js";
/** @import {Source} from "./picking.js" */

/**
 * @typedef {{tag: string, key: CryptoKey}} Secret what one file or passage gives. The tag names its lock.
 * @typedef {{key: CryptoKey, locks: Record<string, string>}} Access a text's key, and its locks by their tags
 * @typedef {{locks: Record<string, string>, iv: string, data: string}} Box a locked text, in Base64
 */

const PARTS_OF_A_LIST = 8;
// Fewer could be guessed.
const FEWEST_BYTES = 256;
const MOST_BYTES = 1 << 20;
// Anyone may have a copy of these.
const COMMON_FILE = /\/(\.|licen[cs]e|copying|desktop\.ini|thumbs\.db)[^/]*$/i;

/** @param {ArrayBuffer} bytes */
const toBase64 = (bytes) =>
  btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/**
 * Each of the first pieces, with as many of the next ones as it needs to be long enough.
 * @param {Blob[]} pieces
 */
function partsOf(pieces) {
  const parts = pieces.slice(0, PARTS_OF_A_LIST).map((_, start) => {
    let end = start;
    for (let size = 0; size < FEWEST_BYTES && end < pieces.length; end++) {
      size += pieces[end].size;
    }
    return new Blob(pieces.slice(start, end)).slice(0, MOST_BYTES);
  });
  return parts.filter(({ size }, at) => at === 0 || size >= FEWEST_BYTES);
}

/**
 * @param {Blob} part
 * @returns {Promise<Secret>}
 */
async function secretOf(part) {
  // Not SHA-256, which published results give of their inputs.
  const digest = await crypto.subtle.digest("SHA-512", await part.arrayBuffer());
  const key = await crypto.subtle.importKey("raw", digest.slice(32), "AES-KW", false, [
    "wrapKey",
    "unwrapKey",
  ]);
  return { tag: toBase64(digest.slice(0, 12)), key };
}

/** @param {Blob[]} pieces one that cannot be read gives none */
async function secretsOf(pieces) {
  const found = await Promise.allSettled(partsOf(pieces).map(secretOf));
  return found.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
}

/** @param {Source} source its largest files count */
export function secretsOfFiles({ files }) {
  const own = [...files]
    .filter(([path, { size }]) => size && !AUDIO.test(path) && !COMMON_FILE.test(path))
    .sort(([pathA, a], [pathB, b]) => b.size - a.size || (pathA < pathB ? -1 : 1));
  return secretsOf(own.map(([, file]) => file));
}

/** @param {string[]} texts the longest count */
export function secretsOfTexts(texts) {
  const longest = [...new Set(texts)]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length || (a < b ? -1 : 1));
  return secretsOf(longest.slice(0, FEWEST_BYTES).map((text) => new Blob([text])));
}

/**
 * @param {string} text
 * @param {Secret[]} secrets
 * @param {Access} [earlier] of an earlier version of the text, whose locks are to open this one too
 * @returns {Promise<{box: Box, access: Access}>}
 */
export async function lock(text, secrets, earlier) {
  const { subtle } = crypto;
  const key =
    earlier?.key ??
    (await subtle.generateKey({ name: "AES-GCM", length: 256 }, true, ["encrypt", "decrypt"]));
  const locks = { ...earlier?.locks };
  for (const secret of secrets.filter(({ tag }) => !locks[tag])) {
    locks[secret.tag] = toBase64(await subtle.wrapKey("raw", key, secret.key, "AES-KW"));
  }
  if (!Object.keys(locks).length) {
    throw new Error("No file could open it again.");
  }
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const data = await subtle.encrypt({ name: "AES-GCM", iv }, key, new TextEncoder().encode(text));
  return { box: { locks, iv: toBase64(iv.buffer), data: toBase64(data) }, access: { key, locks } };
}

/**
 * It gives nothing if no secret fits, and throws if the box is damaged.
 * @param {Box} box
 * @param {Secret[]} secrets
 * @returns {Promise<{text: string, access: Access} | undefined>}
 */
export async function unlock({ locks, iv, data }, secrets) {
  const secret = secrets.find(({ tag }) => locks[tag]);
  if (!secret) {
    return undefined;
  }
  const { subtle } = crypto;
  const wrapped = fromBase64(locks[secret.tag]);
  const key = await subtle.unwrapKey("raw", wrapped, secret.key, "AES-KW", "AES-GCM", true, [
    "encrypt",
    "decrypt",
  ]);
  const bytes = await subtle.decrypt(
    { name: "AES-GCM", iv: fromBase64(iv) },
    key,
    fromBase64(data),
  );
  return { text: new TextDecoder().decode(bytes), access: { key, locks } };
}
