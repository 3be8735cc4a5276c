// Just enough of the zip format. It does not use Python, so work can be downloaded while a cell hangs.

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_ENTRY = 0x02014b50;
const DIRECTORY_END = 0x06054b50;
const VERSION = 20;
const UTF8_NAMES = 0x800;
const STORED = 0;

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

const short = (number) => [number & 0xff, (number >>> 8) & 0xff];
const long = (number) => [...short(number), ...short(number >>> 16)];

function dosMoment(date) {
  const time = (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1);
  const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return [...short(time), ...short(day)];
}

/** A zip of files that each have a `path`, a `text` and the date on which they were `changed`. */
export function zip(files) {
  const parts = [];
  const directory = [];
  let offset = 0;
  for (const file of files) {
    const name = new TextEncoder().encode(file.path);
    const data = new TextEncoder().encode(file.text);
    const kind = [...short(VERSION), ...short(UTF8_NAMES), ...short(STORED), ...dosMoment(file.changed)];
    const sizes = [...long(data.length), ...long(data.length), ...short(name.length), ...short(0)];
    const fields = [...kind, ...long(crc32(data)), ...sizes];
    const unused = Array(10).fill(0); // comment, disk and attributes

    const header = Uint8Array.from([...long(LOCAL_HEADER), ...fields, ...name]);
    parts.push(header, data);
    directory.push(...long(DIRECTORY_ENTRY), ...short(VERSION), ...fields, ...unused, ...long(offset), ...name);
    offset += header.length + data.length;
  }
  const counts = [...long(0), ...short(files.length), ...short(files.length)];
  const end = [...long(DIRECTORY_END), ...counts, ...long(directory.length), ...long(offset), ...short(0)];
  return new Blob([...parts, Uint8Array.from([...directory, ...end])], { type: "application/zip" });
}

async function textOf(view, entry) {
  const header = view.getUint32(entry + 42, true);
  const start = header + 30 + view.getUint16(header + 26, true) + view.getUint16(header + 28, true);
  const packed = new Blob([new Uint8Array(view.buffer, start, view.getUint32(entry + 20, true))]).stream();
  const stored = view.getUint16(entry + 10, true) === STORED;
  const unpacked = stored ? packed : packed.pipeThrough(new DecompressionStream("deflate-raw"));
  const data = new Uint8Array(await new Response(unpacked).arrayBuffer());
  if (crc32(data) !== view.getUint32(entry + 16, true)) throw new RangeError("wrong checksum");
  return new TextDecoder().decode(data);
}

/** Each file's `path`, and a function to `read` it. Both throw if the zip is damaged. */
export function unzip(buffer) {
  const view = new DataView(buffer);
  let end = view.byteLength - 22;
  while (view.getUint32(end, true) !== DIRECTORY_END) end--;

  const files = [];
  let next = view.getUint32(end + 16, true);
  while (view.getUint32(next, true) === DIRECTORY_ENTRY) {
    const entry = next;
    const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(entry + field, true));
    const path = new TextDecoder().decode(new Uint8Array(buffer, entry + 46, name));
    files.push({ path: path.replaceAll("\\", "/"), read: () => textOf(view, entry) });
    next += 46 + name + extra + comment;
  }
  return files;
}
