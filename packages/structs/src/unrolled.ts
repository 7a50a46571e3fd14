// The loops of `loops.ts`, compiled for one type so that the engine sees fixed keys and offsets. All checks
// and conversions stay in the codecs that they call. Of a declaration, the source holds only computed
// numbers, and member names as string literals; the parser admits no name but a C identifier.
import { type Codec, memberOf, type Slot, toList, toObject, within } from "./codec.ts";
import type { Containers } from "./loops.ts";

// Up to this many members, joining their bytes takes less than copying them into an image.
const FEW_MEMBERS = 12;

let allowed: boolean | undefined;

/** Whether this realm compiles source text. A Content Security Policy may forbid it. */
export function canUnroll(): boolean {
  try {
    allowed ??= new Function("return true")();
  } catch {
    allowed = false;
  }
  return allowed === true;
}

/** Collects the values that generated source refers to, and compiles it. */
class Source {
  readonly #names = new Map<unknown, string>();

  /** A variable that holds `value`. */
  ref(value: unknown): string {
    if (!this.#names.has(value)) this.#names.set(value, `$${this.#names.size}`);
    return this.#names.get(value)!;
  }

  read({ direct, read }: Codec, at: string): string {
    return direct ? `view.get${direct.accessor}(${at}, true)` : `${this.ref(read)}(view, bytes, ${at})`;
  }

  write({ direct, write }: Codec, at: string, value: string): string {
    const call = `{ if (x === undefined) isPartial = true; ${this.ref(write)}(view, bytes, ${at}, x); }`;
    if (!direct) return `x = ${value}; ${call}`;
    const fits = `typeof x === "number" && x >= ${direct.min} && x <= ${direct.max}`;
    return `x = ${value}; if (${fits}) view.set${direct.accessor}(${at}, x, true); else ${call}`;
  }

  compile(read: string, write: string, readInPlace?: string): Codec {
    const variables = [...this.#names.values()].map((name, i) => `const ${name} = values[${i}];`);
    const body = `"use strict"; ${variables.join("\n")}
      return {
        read(view, bytes, at) { ${read} },
        ${readInPlace ? `readInPlace(bytes, at) { ${readInPlace} },` : ""}
        write(view, bytes, at, value) {
          if (value === undefined || value === null) return;
          let x, i = 0, isPartial = false;
          ${write}
        },
      };`;
    return new Function("values", body)([...this.#names.keys()]);
  }
}

export const unrolled: Containers = {
  ascii(length) {
    const codes = Array.from({ length }, (_, i) => `bytes[at + ${i}]`);
    return new Function("bytes", "at", `return String.fromCharCode(${codes});`) as ReturnType<
      Containers["ascii"]
    >;
  },

  array(element, stride, length) {
    const source = new Source();
    const place = `at + i * ${stride}`;
    return source.compile(
      `const list = new Array(${length});
       for (let i = 0; i < ${length}; i++) list[i] = ${source.read(element, place)};
       return list;`,
      `const list = ${source.ref(toList)}(value, ${length});
       try { for (; i < list.length; i++) { ${source.write(element, place, "list[i]")} } }
       catch (thrown) { throw ${source.ref(within)}(thrown, i); }`,
    );
  },

  record(keys, slots, checkPartial) {
    const source = new Source();
    const valueFor = ({ name }: Slot): string => {
      if (!name) return "object";
      const key = JSON.stringify(name);
      return name in Object.prototype ? `${source.ref(memberOf)}(object, ${key})` : `object[${key}]`;
    };
    const returning = (values: (string | undefined)[]): string =>
      `return { ${keys.map(({ name }, i) => `${JSON.stringify(name)}: ${values[i]}`).join(",\n")} };`;
    const inPlace = keys.map(({ codec, offset }, i) =>
      i < FEW_MEMBERS && codec.readInPlace
        ? `${source.ref(codec.readInPlace)}(bytes, at + ${offset})`
        : undefined,
    );
    const writes = slots.map(
      (slot, i) => `i = ${i}; ${source.write(slot.codec, `at + ${slot.offset}`, valueFor(slot))}`,
    );
    const [keyNames, slotNames] = [keys, slots].map((list) => source.ref(list.map(({ name }) => name)));
    return source.compile(
      returning(keys.map(({ codec, offset }) => source.read(codec, `at + ${offset}`))),
      `const object = ${source.ref(toObject)}(value, ${keyNames});
       try { ${writes.join("\n")} }
       catch (thrown) { throw ${source.ref(within)}(thrown, ${slotNames}[i]); }
       if (isPartial || ${slots.some(({ name }) => !name)}) ${source.ref(checkPartial)}(object);`,
      inPlace.every(Boolean) ? returning(inPlace) : undefined,
    );
  },
};
