// Arrays and records as plain loops. `unrolled.ts` has their faster twins, for where `eval` is allowed.
import { type Codec, memberOf, type Slot, toList, toObject, within } from "./codec.ts";

/** Builds the parts of codecs that loop over members, elements or characters. */
export interface Containers {
  /** Makes a string of exactly `length` ASCII bytes. */
  ascii(length: number): (bytes: Uint8Array, at: number) => string;
  array(element: Codec, stride: number, length: number): Codec;
  /**
   * `keys` are read into the value, and `slots` are written from it. They differ where unions overlap.
   * `checkPartial` sees a value that may lack a key, so a complete one pays nothing for it.
   */
  record(
    keys: readonly Required<Slot>[],
    slots: readonly Slot[],
    checkPartial: (value: object) => void,
  ): Codec;
}

export const loops: Containers = {
  ascii(length) {
    const codes = Array.from({ length }, () => 0);
    return (bytes, at) => {
      for (let i = 0; i < length; i++) codes[i] = bytes[at + i]!;
      return String.fromCharCode.apply(undefined, codes);
    };
  },

  array: (element, stride, length) => ({
    read(view, bytes, at) {
      const list = new Array(length);
      for (let i = 0; i < length; i++) list[i] = element.read(view, bytes, at + i * stride);
      return list;
    },
    write(view, bytes, at, value) {
      if (value === undefined || value === null) return;
      const list = toList(value, length);
      let i = 0;
      try {
        for (; i < list.length; i++) element.write(view, bytes, at + i * stride, list[i]);
      } catch (thrown) {
        throw within(thrown, i);
      }
    },
  }),

  record(keys, slots, checkPartial) {
    const names = keys.map((key) => key.name);
    const blank: Record<string, unknown> = Object.fromEntries(names.map((name) => [name, undefined]));
    return {
      read(view, bytes, at) {
        const object = { ...blank };
        for (const { name, offset, codec } of keys) object[name] = codec.read(view, bytes, at + offset);
        return object;
      },
      write(view, bytes, at, value) {
        if (value === undefined || value === null) return;
        const object = toObject(value, names);
        let isPartial = false;
        for (const { name, offset, codec } of slots) {
          const member = name ? memberOf(object, name) : object;
          isPartial ||= !name || member === undefined;
          try {
            codec.write(view, bytes, at + offset, member);
          } catch (thrown) {
            throw within(thrown, name);
          }
        }
        if (isPartial) checkPartial(object);
      },
    };
  },
};
