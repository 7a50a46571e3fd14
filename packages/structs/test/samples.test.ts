import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Protocol, struct } from "@loadout/structs";
import { describeWithSamples, samples } from "@loadout/testing";
import { expect, test } from "vitest";

// The cases in which cdata wraps, cuts or drops something, and what Loadout's refusal says.
const REFUSED = {
  "narrowing 0": 'field "a"',
  "narrowing 1": 'field "e"',
  "text 2": 'field "s"',
  "text 4": 'field "s"',
  "floats 1": 'field "g"',
  "bits 1": 'field "b"',
  "either 3": "disagree",
};

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const sample = (name) => readFileSync(join(samples, "cdata", name));
const revive = (_, value) => (typeof value === "string" && /^-?\d+$/.test(value) ? BigInt(value) : value);

/** The samples give every byte array as a list of numbers. */
function inShapeOf(actual, expected) {
  if (actual instanceof Uint8Array) return Uint8Array.from(expected);
  if (typeof actual === "string") return Buffer.from(expected).toString().split("\0")[0];
  if (typeof actual !== "object" || Array.isArray(actual)) return expected;
  return Object.fromEntries(
    Object.entries(expected).map(([key, value]) => [key, inShapeOf(actual[key], value)]),
  );
}

describeWithSamples("what cdata wrote", () => {
  const load = () =>
    JSON.parse(sample("expected.json"), (key, value) => (key === "hex" ? value : revive(key, value)));

  test("every declaration has the same layout", () => {
    expect(load().structs).toHaveLength(28);
    for (const { name, declaration, sizeof, alignof, offsets, bitFields = {} } of load().structs) {
      const layout = struct(declaration);
      expect([name, layout.size, layout.alignment]).toEqual([name, sizeof, alignof]);
      for (const [path, offset] of Object.entries(offsets)) expect(layout.offsetOf(path), path).toBe(offset);
      for (const [key, bits] of Object.entries(bitFields)) {
        expect(layout.fields.find((field) => field.name === key)).toMatchObject(bits);
      }
    }
  });

  test("every case has the same bytes and values, unless cdata lost data", () => {
    let count = 0;
    for (const { name, declaration, cases } of load().structs) {
      const layout = struct(declaration);
      for (const [i, { input, error, hex: bytes, decoded }] of cases.entries()) {
        const id = `${name} ${i}`;
        count++;
        if (error) expect(() => layout.encode(input), id).toThrow(`field "${Object.keys(input)[0]}"`);
        else if (REFUSED[id]) expect(() => layout.encode(input), id).toThrow(REFUSED[id]);
        else if (id === "arrays 2") expect(layout.decode(layout.encode(input)).v).toEqual([9, 0, 0, 0]);
        else expect(hex(layout.encode(input)), id).toBe(bytes);
        if (error) continue;
        const value = layout.decode(Buffer.from(bytes, "hex"));
        const wanted = id === "floats 1" ? { ...decoded, g: Number(decoded.g) } : decoded;
        expect(value, id).toEqual(inShapeOf(value, wanted));
      }
    }
    expect(count).toBe(52);
  });

  test("a protocol numbers and lays out the packets of cdata's README", () => {
    const packets = load().structs.filter(({ file }) => file);
    const protocol = new Protocol();
    for (const { name, declaration } of packets) protocol.register(name, /type;(.*)\}/s.exec(declaration)[1]);
    for (const { name, file, cases } of packets) {
      expect(hex(protocol.encode({ ...cases[0].input, type: name }))).toBe(hex(sample(file)));
    }
    const all = protocol.decodeAll(Buffer.concat(packets.map(({ file }) => sample(file))));
    expect(all.map(({ type, id }) => [type, id])).toEqual(
      packets.map(({ name, cases }) => [name, cases[0].input.id]),
    );
  });
});
