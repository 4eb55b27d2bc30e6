// Writing and reading ZIP files. The browser deflates; a gzip stream is an entry's bytes between a
// header and their CRC-32, so that is computed and checked by the browser too.

const [LOCAL, CENTRAL, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [STORED, DEFLATED] = [0, 8];
const GZIP_HEAD = [0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0];
const [ENCRYPTED, UTF8_NAMES, VERSION] = [1, 0x800, 20];
const [MOST_ENTRIES, MOST_BYTES, MOST_EXPANSION] = [0xfffe, 0xfffffffe, 1000];

/**
 * Little-endian numbers, each after its size in bytes.
 * @param {[2 | 4, number][]} fields
 */
function packed(fields) {
  return Uint8Array.from(
    fields.flatMap(([size, value]) => Array.from({ length: size }, (_, at) => value >>> (8 * at))),
  );
}

/**
 * @param {Blob} blob
 * @param {GenericTransformStream} stream
 */
const through = (blob, stream) => new Response(blob.stream().pipeThrough(stream)).blob();
/** @param {Blob} blob */
const viewOf = async (blob) => new DataView(await blob.arrayBuffer());

/** @param {Blob} content */
async function deflated(content) {
  const gzip = await through(content, new CompressionStream("gzip"));
  const crc = (await viewOf(gzip.slice(-8))).getUint32(0, true);
  return { data: gzip.slice(GZIP_HEAD.length, -8), crc };
}

/** @returns {[2, number][]} the time and the date, as DOS counts them */
function now() {
  const at = new Date();
  return [
    [2, (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1)],
    [2, ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate()],
  ];
}

/** @param {Map<string, Blob>} files by their paths */
export async function zip(files) {
  /** @type {BlobPart[][]} */
  const [body, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of files) {
    const name = new TextEncoder().encode(path);
    const { data, crc } = await deflated(content);
    // prettier-ignore
    const shared = packed([[2, VERSION], [2, UTF8_NAMES], [2, DEFLATED], ...now(), [4, crc],
      [4, data.size], [4, content.size], [2, name.length], [2, 0]]);
    body.push(packed([[4, LOCAL]]), shared, name, data);
    // prettier-ignore
    directory.push(packed([[4, CENTRAL], [2, VERSION]]), shared,
      packed([[2, 0], [2, 0], [2, 0], [4, 0], [4, offset]]), name);
    offset += 4 + shared.length + name.length + data.size;
    if (files.size > MOST_ENTRIES || Math.max(offset, content.size) > MOST_BYTES) {
      throw new Error("The results are past what a ZIP file holds: 65,534 files or 4 GB.");
    }
  }
  const listing = new Blob(directory);
  // prettier-ignore
  const end = packed([[4, END], [4, 0], [2, files.size], [2, files.size], [4, listing.size],
    [4, offset], [2, 0]]);
  return new Blob([...body, listing, end], { type: "application/zip" });
}

/** @param {boolean} holds */
function check(holds) {
  if (!holds) {
    throw new RangeError("unreadable ZIP file");
  }
}

/**
 * @param {Blob} archive
 * @param {DataView} entry starts at its record in the directory
 * @param {string} name
 */
async function contentOf(archive, entry, name) {
  const [flags, method] = [8, 10].map((at) => entry.getUint16(at, true));
  const [crc, packedSize, size, offset] = [16, 20, 24, 42].map((at) => entry.getUint32(at, true));
  const local = await viewOf(archive.slice(offset, offset + 30));
  const nameEnd = offset + 30 + local.getUint16(26, true);
  const start = nameEnd + local.getUint16(28, true);
  const data = archive.slice(start, start + packedSize);
  check(local.getUint32(0, true) === LOCAL && !(flags & ENCRYPTED) && data.size === packedSize);
  check(name === (await archive.slice(offset + 30, nameEnd).text()));
  if (method === STORED) {
    check((await deflated(data)).crc === crc);
    return data;
  }
  check(method === DEFLATED);
  // prettier-ignore
  const gzip = new Blob([Uint8Array.from(GZIP_HEAD), data, packed([[4, crc], [4, size]])]);
  return through(gzip, new DecompressionStream("gzip"));
}

/**
 * Throws for a file that is damaged or encrypted, or that expands far more than text does.
 * @param {Blob} archive
 * @returns {Promise<Map<string, Blob>>} by their paths
 */
export async function unzip(archive) {
  // The last record may be followed by a comment.
  const tail = await viewOf(archive.slice(-(22 + 0xffff)));
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== END) {
    end--;
  }
  const [size, start] = [12, 16].map((at) => tail.getUint32(end + at, true));
  const listing = await archive.slice(start, start + size).arrayBuffer();
  const files = new Map();
  let [at, expanded] = [0, 0];
  for (let left = tail.getUint16(end + 10, true); left > 0; left--) {
    const entry = new DataView(listing, at);
    const [nameSize, extra, comment] = [28, 30, 32].map((field) => entry.getUint16(field, true));
    const name = new TextDecoder().decode(new Uint8Array(listing, at + 46, nameSize));
    const parts = name.split(/[/\\]/).filter((part) => part !== ".");
    const path = parts.filter(Boolean).join("/");
    expanded += entry.getUint32(24, true);
    check(entry.getUint32(0, true) === CENTRAL && expanded <= MOST_EXPANSION * archive.size);
    const content = await contentOf(archive, entry, name);
    if (parts.at(-1) && parts[0] !== "__MACOSX") {
      // Names in a legacy encoding may come out alike.
      check(!parts.includes("..") && !files.has(path));
      files.set(path, content);
    }
    at += 46 + nameSize + extra + comment;
  }
  check(at === size);
  return files;
}
