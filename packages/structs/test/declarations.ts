// Random C declarations, each with a value for every scalar that can be set without overlapping another.
import fc from "fast-check";

const INTEGERS = [
  ["char", 8, true],
  ["signed char", 8, true],
  ["uint8_t", 8, false],
  ["short", 16, true],
  ["unsigned short int", 16, false],
  ["int", 32, true],
  ["unsigned", 32, false],
  ["uint32_t", 32, false],
  ["long", 64, true],
  ["long unsigned long", 64, false],
  ["int64_t", 64, true],
  ["size_t", 64, false],
  ["enum natural", 32, false],
  ["enum whole", 32, true],
];

export const PRELUDE = "enum natural { ONE = 1 }; enum whole { MINUS_ONE = -ONE };\n";

/** `count` cases of `{ name, declaration, value, offsets }`, the same for the same seed. */
export function randomCases(count, seed) {
  const dice = fc.sample(fc.noBias(fc.nat()), { numRuns: 100_003, seed });
  let thrown = 0;
  const below = (limit) => dice[thrown++ % dice.length] % limit;
  const pick = (list) => list[below(list.length)];
  const attribute = (odds) =>
    below(odds) ? "" : `__attribute__((${pick(["packed", "packed", `aligned(${2 ** below(6)})`])}))`;
  let names = 0;

  function integer(bits, signed, isBig) {
    const raw = pick([-1n, 1n << BigInt(bits - 1), BigInt(below(2 ** 31)) ** 3n]);
    const value = signed ? BigInt.asIntN(bits, raw) : BigInt.asUintN(bits, raw);
    return isBig ? value : Number(value);
  }

  /** A type's text, and a function that makes values of it. */
  function type(depth) {
    if (depth < 3 && below(5) === 0) return record(depth + 1);
    if (below(5) === 0) return { text: pick(["float", "double"]), make: () => (below(2000) - 1000) / 8 };
    if (below(10) === 0) return { text: "bool", bits: 1, make: () => below(2) === 0 };
    const [text, bits, signed] = pick(INTEGERS);
    return { text, bits, make: (width = bits) => integer(width, signed, bits === 64) };
  }

  function member(depth) {
    const { text, bits, make, isRecord } = type(depth);
    const name = `m${names++}`;
    if (isRecord && below(3) === 0) return { text: `${text};`, make };
    if (bits && below(2) === 0) {
      const width = 1 + below(bits);
      const packed = below(8) ? "" : "__attribute__((packed))";
      const padding = below(4) ? "" : `${text} : ${pick([0, 1 + below(bits)])};`;
      const declared = `${text} ${name} : ${width} ${packed};`;
      return { text: pick([padding + declared, declared + padding]), make: () => ({ [name]: make(width) }) };
    }
    const lengths = Array.from({ length: pick([0, 0, 0, 1, 1, 2]) }, () => 1 + below(3));
    const fill = ([length, ...rest]) => (length ? Array.from({ length }, () => fill(rest)) : make());
    const suffix = lengths.map((length) => `[${length}]`).join("");
    return {
      name,
      text: `${text} ${name}${suffix} ${attribute(8)};`,
      make: () => ({ [name]: fill(lengths) }),
    };
  }

  function record(depth) {
    const kind = pick(["struct", "struct", "union"]);
    const members = Array.from({ length: 1 + below(6) }, () => member(depth));
    return {
      isRecord: true,
      members,
      text: `${kind} ${attribute(10)} { ${members.map(({ text }) => text).join(" ")} } ${attribute(10)}`,
      make: () =>
        Object.assign({}, ...(kind === "union" ? [pick(members)] : members).map(({ make }) => make())),
    };
  }

  return Array.from({ length: count }, (_, i) => {
    const { text, members, make } = record(0);
    const typedef = `typedef ${text} t${i};`;
    const declaration = below(4)
      ? typedef
      : `#pragma pack(push, ${2 ** below(5)})\n${typedef}\n#pragma pack(pop)`;
    return { name: `t${i}`, declaration, value: make(), offsets: members.flatMap(({ name }) => name ?? []) };
  });
}

/** Each scalar in a value, as `[path in C, scalar]`. */
export function leaves(value, path = "") {
  if (typeof value !== "object") return [[path, value]];
  return Object.entries(value).flatMap(([key, item]) =>
    leaves(item, path + (Array.isArray(value) ? `[${key}]` : `.${key}`)),
  );
}
