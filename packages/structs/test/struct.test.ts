import { Protocol, struct } from "@loadout/structs";
import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";

describe.each([true, false])("values (eval allowed: %s)", (allowed) => {
  let make: typeof struct;
  beforeAll(async () => {
    vi.resetModules();
    vi.doMock("../src/unrolled.ts", async (original) => ({
      ...(await original()),
      canUnroll: () => allowed,
    }));
    make = (await import("../src/index.ts")).struct;
  });

  test.each([
    ["uint8_t a;", { a: 256 }, 'field "a" of the struct must be a number from 0 to 255, not 256.'],
    ["int a;", { a: Number.NaN }, "not NaN"],
    ["int a;", { a: "1" }, 'not "1"'],
    ["uint64_t a;", { a: 2n ** 64n }, "0 to 18446744073709551615"],
    ["int64_t a;", { a: 2 ** 63 }, 'field "a"'],
    ["int a : 4;", { a: 8 }, "from -8 to 7"],
    ["float a;", { a: 1e39 }, 'field "a"'],
    ["char a[4];", { a: "abcé" }, "at most 4 bytes of UTF-8"],
    ["uint8_t a[2];", { a: [1, 256] }, 'field "a[1]"'],
    ["uint8_t a[2];", { a: new Uint8Array(3) }, "a list of at most 2"],
    ["short a[2];", { a: 5 }, "a list"],
    ["struct { short b[2][2]; } a[3];", { a: [{}, { b: [[], [0, 1e5]] }] }, 'field "a[1].b[1][1]"'],
    ["struct { int b; } a;", { a: 1 }, "must be an object"],
    ["union { int a; float b; };", { b: "x" }, 'field "b"'],
    ["int level;", { levle: 4 }, 'has the unknown key "levle" and lacks "level"'],
    ["int hit_points;", { hitPoints: 4 }, '"hitPoints" and lacks "hit_points"'],
    ["int hp;", { HP: 4 }, '"HP" and lacks "hp"'],
    ["char name[4];", { nmae: "a" }, '"nmae" and lacks "name"'],
    ["int gold;", { gld: 1 }, '"gld" and lacks "gold"'],
    [
      "struct { int count; } a[2];",
      { a: [{}, { cuont: 1 }] },
      'field "a[1]" of the struct has the unknown key',
    ],
    ["union { int whole; float real; };", { rael: 1 }, '"rael" and lacks "real"'],
    ["struct { int b; } a;", { a: Promise.resolve({ b: 1 }) }, "not a Promise"],
    ["struct { int b, size; } a;", { a: new Map([["b", 1]]) }, "not a Map"],
    ["struct { int b; } a;", { a: new ArrayBuffer(4) }, "not an ArrayBuffer"],
    ["union { int b; float c; } a;", { a: new Date() }, "not a Date"],
    ["struct { float x, y; } a;", { a: new Float32Array(3) }, "a list of at most 2"],
    ["char a[8];", { a: "ab\0cd" }, "without a NUL"],
    ["char a[64];", { a: `${"é".repeat(25)}\0x` }, "without a NUL"],
    ["union { int a; float b; };", { a: 5, b: 1.5 }, 'disagree: "a", "b"'],
    ["union { int a; float b; };", { a: 0, b: "x" }, 'field "b"'],
    ["int a;", undefined, "the value of the struct must be an object"],
  ])("%s refuses what it cannot hold, and leaves the buffer alone (%#)", (declaration, value, message) => {
    const layout = make(`uint8_t first; ${declaration}`);
    const bytes = new Uint8Array(layout.size).fill(7);
    expect(() => layout.encodeInto(value && { first: 1, ...value }, bytes)).toThrow(message);
    expect(bytes.every((byte) => byte === 7)).toBe(true);
  });

  test("missing keys and padding are 0, whatever was in the buffer or was encoded before", () => {
    const layout = make("uint8_t a; short b[2]; char c[3];");
    const bytes = new Uint8Array(12).fill(7);
    layout.encode({ a: 9, b: [-1, -1], c: "abc" });
    expect(layout.encodeInto({ b: [1], c: null }, bytes, 1)).toBe(11);
    expect([...bytes]).toEqual([7, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 7]);
  });

  test("fractions go towards zero, and a list fills members in order", () => {
    const layout = make("uint8_t a; int8_t b; uint16_t c; int64_t d;");
    expect(layout.decode(layout.encode([1.9, -1.9, 65535.9, -2.5]))).toEqual({
      a: 1,
      b: -1,
      c: 65535,
      d: -2n,
    });
  });

  test("text ends at its first NUL or fills its array, and bytes are copied out", () => {
    const layout = make("char a[4]; unsigned char b[40]; uint8_t c[2]; signed char d[2];");
    const value = { a: "full", b: `\ufeff${"é".repeat(18)}`, c: Uint8Array.of(1, 2), d: [-1, 2] };
    const bytes = layout.encode(value);
    const decoded = layout.decode(bytes);
    bytes[1] = bytes[44] = 0;
    expect(layout.decode(bytes).a).toBe("f");
    expect(decoded).toEqual(value);
  });

  test("a decoded union encodes to the same bytes, even where its first member is the shorter", () => {
    const layout = make("union { int32_t i; double d; };");
    const bytes = layout.encode({ d: 1.5 });
    expect(layout.encode(layout.decode(bytes))).toEqual(bytes);
    expect(layout.encode({ i: 5, d: undefined })).toEqual(layout.encode({ i: 5 }));
  });

  test.each([
    "uint32_t n; float f[2]; uint8_t b[8];",
    "bool on; uint8_t low : 3; uint32_t n;",
    "char text[4]; uint32_t n;",
    "float f; uint32_t n; bool on;",
    "struct { uint8_t a; uint32_t b; }; uint32_t n;",
    "union { float f; int16_t h; } inner; uint32_t n;",
  ])("a decoded union of %s encodes back, but not with one member changed", (members) => {
    const layout = make(`union { ${members} };`);
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 127, 255));
    const roundTrip = (list) => {
      const value = layout.decode(Uint8Array.from(list));
      expect(layout.decode(layout.encode(value))).toEqual(value);
    };
    fc.assert(fc.property(fc.array(byte, { minLength: 8, maxLength: 8 }), roundTrip), {
      seed: 1,
      numRuns: 300,
    });
    const changed = { ...layout.decode(layout.encode({ n: 65 })), n: 66 };
    expect(() => layout.encode(changed)).toThrow("disagree");
  });

  test("a missing key, an extra key, and both where they are not alike, are no mistake", () => {
    const layout = make("uint8_t x, z, time, level;");
    class Point {
      x = 1;
      [Symbol.toStringTag] = "Point";
    }
    expect([...layout.encode({ x: 1 })]).toEqual([1, 0, 0, 0]);
    expect([...layout.encode({ level: 2, levle: 3 })]).toEqual([0, 0, 0, 2]);
    expect([...layout.encode({ level: undefined, label: "a" })]).toEqual([0, 0, 0, 0]);
    expect([...layout.encode({ x: 1, w: 5, type: 6, sprite: {} })]).toEqual([1, 0, 0, 0]);
    expect([...layout.encode(new Point())]).toEqual([1, 0, 0, 0]);
    expect(() => layout.encode(Promise.resolve({ x: 1 }))).toThrow("not a Promise");
  });

  test("a typed array fills members in order, and bytes may hold a NUL", () => {
    const layout = make("struct { float x, y; } at; uint8_t raw[3];");
    expect(layout.decode(layout.encode({ at: Float32Array.of(1.5, 2), raw: "a\0b" }))).toEqual({
      at: { x: 1.5, y: 2 },
      raw: Uint8Array.of(97, 0, 98),
    });
  });

  test("names that mean something in JavaScript are only keys", () => {
    const layout = make("int constructor, valueOf, x, view, at, object, value, class, eval;");
    expect(Object.values(layout.decode(layout.encode({ view: 1, class: 2 })))).toEqual([
      0, 0, 0, 1, 0, 0, 0, 2, 0,
    ]);
    expect(layout.decode(layout.encode({ constructor: 3 })).constructor).toBe(3);
  });

  test("a getter can encode with the same struct", () => {
    const layout = make("uint8_t a, b;");
    const value = {
      a: 1,
      get b() {
        return layout.encode({ a: 2 })[0];
      },
    };
    expect([...layout.encode(value)]).toEqual([1, 2]);
  });
});

test("a short buffer names the field that does not fit", () => {
  const layout = struct("uint16_t id; float x; char end;");
  expect(() => layout.decode(new Uint8Array(9), 2)).toThrow('has 7 from offset 2: field "x" does not fit');
  expect(() => layout.encodeInto({}, new Uint8Array(9))).toThrow('the padding after field "end"');
  for (const offset of [-1, 0.5])
    expect(() => layout.decode(new Uint8Array(99), offset)).toThrow("whole number");
  expect(() => layout.decode(new ArrayBuffer(99))).toThrow("new Uint8Array(buffer)");
});

test.each([
  [
    "int a;\n  flaot b;",
    'line 2, column 3: "flaot" is not a type that has been declared. Did you mean "float"?',
  ],
  ["int a\r\nint b;", 'line 2, column 1: expected ";"'],
  ["#define N 3\nint a[N];", "line 1, column 1: the only directive"],
  ["char *name;", "column 6: a pointer"],
  ["int a[];", "column 7: expected an integer"],
  ["int a[1 - 1];", "column 7: an array needs"],
  ["int a[1 / 0];", "column 9: this divides by zero"],
  ["int a[1 << 99];", "column 9: a shift"],
  ["char a[1 << 20][1 << 20];", "the limit is 64 MiB"],
  ["int a; union { int a; };", 'column 8: there are two members named "a"'],
  ["uint8_t a : 9;", "column 13: the width must be 1 to 8"],
  ["float a : 1;", "only an integer"],
  ["long double a;", "not a supported type"],
  ["struct a { struct a b; };", 'column 12: "struct a" is not a type'],
  ["int a; /* open", "column 8: this comment is never closed"],
  ["", "expected a member"],
  ["int __proto__;", "column 5: expected a name"],
  ['int a"]; globalThis.ran = 1; //', "column 6"],
  ["int a[process.exit()];", '"process" is not an enum constant'],
  [`int a[${"(".repeat(9999)}`, "nested more than"],
  ["struct {".repeat(9999), "nested more than"],
  [
    Array.from({ length: 31 }, (_, i) => `typedef union { ${i ? `u${i - 1}` : "int"} a, b; } u${i};`).join(
      "",
    ),
    "1 GiB",
  ],
])("a bad declaration gives its place and cause (%#)", (declaration, message) => {
  expect(() => struct(declaration)).toThrow(message);
  expect(() => struct(declaration)).toThrow(/line \d+, column \d+/);
});

test.each([
  ["uint16_t id; float x", 8],
  ["\ufeffconst unsigned\u00a0long int a; // é\r\nchar b[010 + 0x2u * sizeof(short)];\r", 24],
  ["#pragma once\n#include <stdint.h>\nstruct a { char a; };\nstruct b { struct a x, y; };\nenum { C };", 2],
  ["typedef struct { float x, y; } vec2; uint8_t id; vec2 at;", 12],
  ["#pragma pack(push, 1)\nchar a; int b;\n#pragma pack(pop)", 5],
  ["typedef short id; typedef int id; id a;", 2],
])("%j takes %i bytes", (declaration, size) => {
  expect(struct(declaration).size).toBe(size);
});

describe("a protocol", () => {
  const protocol = new Protocol()
    .register("ping", "")
    .register("move", "uint16_t id; float x;")
    .register("chat", struct("struct __attribute__((packed)) chat { uint8_t type; int to; char text[3]; };"));
  const packets = [{ type: "move", id: 7, x: 1.5 }, { type: "ping" }, { type: "chat", to: 2, text: "hi" }];

  test("numbers packets from 1, and reads several from one buffer", () => {
    const bytes = protocol.encodeAll(packets);
    expect(Buffer.from(bytes).toString("hex")).toBe("020007000000c03f" + "01" + "0302000000686900");
    expect(protocol.decodeAll(bytes)).toEqual(packets);
    expect(protocol.decode(bytes, protocol.sizeOf("move"))).toEqual({ type: "ping" });
  });

  test("says what is wrong", () => {
    expect(() => protocol.decodeAll(Uint8Array.of(1, 4))).toThrow("unknown packet type 4 at offset 1");
    expect(() => protocol.decode(Uint8Array.of(0))).toThrow("unknown packet type 0");
    expect(() => protocol.decode(new Uint8Array(0))).toThrow('no field "type"');
    expect(() => protocol.decodeAll(Uint8Array.of(1, 2, 0, 0, 0))).toThrow(/packet "move" .* field "x"/);
    expect(() => protocol.encode({ type: "mvoe" })).toThrow('Did you mean "move"?');
    expect(() => protocol.register("ping", "")).toThrow("already a packet");
    expect(() => protocol.register("other", "int type;")).toThrow("Rename the member");
  });

  test("holds 255 packets", () => {
    const full = new Protocol();
    for (let i = 1; i <= 255; i++) full.register(`p${i}`, "");
    expect([...full.encode({ type: "p255" })]).toEqual([255]);
    expect(() => full.register("more", "")).toThrow("at most 255");
  });
});
