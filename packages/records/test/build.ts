// Writes plugin bytes without the code under test.
import { deflateSync } from "node:zlib";

const bytesOf = (part) => (typeof part === "string" ? Buffer.from(part, "latin1") : Buffer.from(part));
export const join = (...parts) => new Uint8Array(Buffer.concat(parts.map(bytesOf)));
export const words = (...numbers) => new Uint8Array(Uint32Array.from(numbers).buffer);
export const halves = (...numbers) => new Uint8Array(Uint16Array.from(numbers).buffer);
export const floats = (...numbers) => new Uint8Array(Float32Array.from(numbers).buffer);

export function sub(type, ...parts) {
  const data = join(...parts);
  if (data.length <= 0xffff) return join(type, halves(data.length), data);
  return join("XXXX", halves(4), words(data.length), type, halves(0), data);
}

export function record(type, formId, subrecords, flags = 0) {
  const data = join(...subrecords);
  return join(type, words(data.length, flags, formId, 0x1234, 44), data);
}

export function compressed(type, formId, subrecords, declaredSize) {
  const data = join(...subrecords);
  return record(type, formId, [words(declaredSize ?? data.length), deflateSync(data)], 0x40000);
}

export function grup(label, items, type = 0) {
  const data = join(...items);
  return join(
    "GRUP",
    words(data.length + 24),
    typeof label === "string" ? label : words(label),
    words(type, 7, 0),
    data,
  );
}

export function file(groups, { count = 0, masters = [], flags = 0, next = 0x800 } = {}) {
  const names = masters.flatMap((name) => [sub("MAST", name, "\0"), sub("DATA", words(0, 0))]);
  return join(record("TES4", 0, [sub("HEDR", floats(1.7), words(count, next)), ...names], flags), ...groups);
}

/** A file whose only record is 0x800. */
export const fileOf = (type, subrecords, options) =>
  file([grup(type, [record(type, 0x800, subrecords)])], options);

/** What a call throws. */
export function thrownBy(run) {
  try {
    run();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
