// Each contender goes through the same 256 different values, and each decodes its own encoding of them.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { Parser } from "binary-parser";
import { struct } from "loadout/structs";
import { isNativeAccelerationEnabled, Packr } from "msgpackr";
import protobuf from "protobufjs";
import * as restructure from "restructure";
import { race, report, target } from "../measure.js";

const COUNT = 256;
// Only the latest results stay alive, as in a game that handles each packet and drops it.
const KEPT = 4;
const ROUND_MS = 30;
const FLOOR = "floor: making the result, and no more";
const each = (names, kind) => Object.fromEntries(names.map((name) => [name, kind]));
const pose = ["position", "orientation"].flatMap((name) => ["x", "y", "z"].map((axis) => `${name}_${axis}`));
const stats = Array.from({ length: 64 }, (_, i) => [`stat_${i}`, ["f32", "i32", "u16", "u8"][i >> 4]]);

// A member is a kind, or a list: [kind or members, length].
const SHAPES = {
  player_update: { type: "u8", id: "u16", ...each(pose, "f32") },
  player_create: { type: "u8", id: "u16", flags: "u8", ...each(pose, "f32"), name: "text" },
  character: Object.fromEntries(stats),
  snapshot: {
    tick: "i32",
    heights: ["f32", 256],
    entities: [{ id: "u16", health: "u16", ...each(["x", "y", "z", "angle"], "f32") }, 128],
  },
};

const KINDS = {
  u8: { c: "uint8_t", proto: "uint32", binary: "uint8", sample: (n) => n % 256 },
  u16: { c: "uint16_t", proto: "uint32", binary: "uint16le", sample: (n) => n % 65536 },
  i32: { c: "int32_t", proto: "sint32", binary: "int32le", sample: (n) => (n % 2e6) - 1e6 },
  f32: { c: "float", proto: "float", binary: "floatle", sample: (n) => Math.fround((n % 1e6) / 997) },
  text: { proto: "string", sample: (n) => `Player ${n % 1e5}` },
};

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value], i) => [key, change(value, key, i)]));

let seed = 1;
function sampleOf(shape) {
  if (Array.isArray(shape)) return Array.from({ length: shape[1] }, () => sampleOf(shape[0]));
  if (typeof shape === "object") return mapValues(shape, sampleOf);
  seed = (seed * 48271) % 2147483647;
  return KINDS[shape].sample(seed);
}

function declarationOf(members) {
  const typeOf = (shape) => KINDS[shape]?.c ?? `struct { ${declarationOf(shape)} }`;
  const line = (shape, name) => {
    if (shape === "text") return `char ${name}[64];`;
    return Array.isArray(shape) ? `${typeOf(shape[0])} ${name}[${shape[1]}];` : `${typeOf(shape)} ${name};`;
  };
  return Object.values(mapValues(members, line)).join(" ");
}

function protobufOf(members, name) {
  const type = new protobuf.Type(name);
  for (const [i, [key, shape]] of Object.entries(members).entries()) {
    const [element, rule] = Array.isArray(shape) ? [shape[0], "repeated"] : [shape];
    if (!KINDS[element]) type.add(protobufOf(element, "Element"));
    type.add(
      new protobuf.Field(key, i + 1, KINDS[element]?.proto ?? "Element", rule, undefined, { packed: true }),
    );
  }
  return type;
}

function parserOf(members) {
  const parser = new Parser();
  for (const [key, shape] of Object.entries(members)) {
    if (shape === "text") parser.string(key, { zeroTerminated: true });
    else if (!Array.isArray(shape)) parser[KINDS[shape].binary](key);
    else parser.array(key, { type: KINDS[shape[0]]?.binary ?? parserOf(shape[0]), length: shape[1] });
  }
  return parser;
}

const NUMBERS = { ...restructure };
function restructureOf(shape) {
  if (shape === "text") return new restructure.String(null, "utf8");
  if (Array.isArray(shape)) return new restructure.Array(restructureOf(shape[0]), shape[1]);
  return NUMBERS[KINDS[shape]?.binary] ?? new restructure.Struct(mapValues(shape, restructureOf));
}

/** Source that makes a value of this shape and reads no bytes: numbers come from the decoded value `from`. */
function makingOf(shape, from) {
  // The samples' strings have up to 12 characters.
  if (shape === "text")
    return `String.fromCharCode(${Array.from({ length: 12 }, (_, i) => `64 + (${from}.length & ${i})`)})`;
  if (KINDS[shape]) return from;
  if (!Array.isArray(shape))
    return `{ ${Object.entries(shape).map(([key, member]) => `${key}: ${makingOf(member, `${from}.${key}`)}`)} }`;
  if (KINDS[shape[0]]) return `${from}.slice()`;
  return `${from}.map((item) => (${makingOf(shape[0], "item")}))`;
}

/** Nanoseconds for one call. Each contender gets a loop of its own, as it would have in a game. */
async function time(contenders, check) {
  const repeats = {};
  const runs = mapValues(contenders, ([call, inputs], name) => {
    const loop = new Function(
      "call",
      "inputs",
      "results",
      "repeats",
      `// ${name} ${seed++}
      for (let r = 0; r < repeats; r++) for (let i = 0; i < ${COUNT}; i++) results[i % ${KEPT}] = call(inputs[i], i);
      return results;`,
    );
    const run = () => loop(call, inputs, new Array(KEPT), repeats[name]);
    // Warm up, and find the count of repeats at which a round is long enough to time.
    for (repeats[name] = 1; ; repeats[name] *= 2) {
      const start = performance.now();
      run();
      if (performance.now() - start > ROUND_MS) return run;
    }
  });
  const times = await race(runs, { check: (results, name) => name === FLOOR || check(results, name) });
  return mapValues(times, (ms, name) => (ms * 1e6) / COUNT / repeats[name]);
}

async function compare(title, shape) {
  const ours = struct(declarationOf(shape));
  const packr = new Packr({ structures: [], useFloat32: 1, maxSharedStructures: 32 });
  const proto = new protobuf.Root().add(protobufOf(shape, "Message")).lookupType("Message");
  const [parser, described] = [parserOf(shape), restructureOf(shape)];
  // JSON.parse gives objects the compact form that literals in a game have.
  const values = JSON.parse(JSON.stringify(Array.from({ length: COUNT }, () => sampleOf(shape))));

  const shared = new Uint8Array(COUNT * ours.size);
  const encoders = {
    "Loadout encodeInto": (value, i) => ours.encodeInto(value, shared, i * ours.size),
    "Loadout encode": (value) => ours.encode(value),
    msgpackr: (value) => packr.pack(value),
    protobufjs: (value) => proto.encode(value).finish(),
    restructure: (value) => described.toBuffer(value),
  };
  const decoders = {
    "Loadout decode": (bytes) => ours.decode(bytes),
    "Loadout decode at an offset": (_, i) => ours.decode(shared, i * ours.size),
    msgpackr: (bytes) => packr.unpack(bytes),
    protobufjs: (bytes) => proto.decode(bytes),
    "binary-parser": (bytes) => parser.parse(bytes),
    restructure: (bytes) => described.fromBuffer(bytes),
  };
  const checkValues = (results, name) => {
    for (let i = 0; i < KEPT; i++) {
      const plain = name === "protobufjs" ? proto.toObject(results[i], { defaults: true }) : results[i];
      deepStrictEqual(JSON.parse(JSON.stringify(plain)), values[COUNT - KEPT + i], name);
    }
  };

  const encoding = await time(
    { ...mapValues(encoders, (call) => [call, values]), [FLOOR]: [() => new Uint8Array(ours.size), values] },
    (results, name) => {
      const decode = name.endsWith("Into")
        ? (end) => ours.decode(shared, end - ours.size)
        : (decoders[name] ?? ours.decode);
      checkValues(
        results.map((result) => decode(result)),
        name,
      );
    },
  );
  // binary-parser cannot encode; it reads the same layout as restructure.
  const encoderFor = (name) =>
    encoders[name] ?? encoders[name === "binary-parser" ? "restructure" : "Loadout encode"];
  const packets = (name) => values.map((value) => Buffer.from(encoderFor(name)(value)));
  const decoding = await time(
    {
      ...mapValues(decoders, (call, name) => [call, packets(name)]),
      // A few values, which stay in the processor's cache.
      [FLOOR]: [
        new Function("value", `return ${makingOf(shape, "value")};`),
        values.map((_, i) => values[i % KEPT]),
      ],
    },
    checkValues,
  );

  const show = (verb, times, goals) => {
    report(`${title}, ${ours.size} bytes: ${verb}`, times, "ns");
    const best = Math.min(
      ...Object.entries(times).flatMap(([name, ns]) => (name in goals || name === FLOOR ? [] : ns)),
    );
    console.log(`  The floor is ${(best / times[FLOOR]).toPrecision(2)}x the fastest peer.`);
    for (const [name, atLeast] of Object.entries(goals))
      target(`${name} against the fastest peer`, best / times[name], { atLeast });
  };
  show("encode", encoding, { "Loadout encodeInto": 4, "Loadout encode": 2 });
  show("decode", decoding, { "Loadout decode": 4, "Loadout decode at an offset": 4 });
}

const [only] = process.argv.slice(2);
if (only) await compare(only, SHAPES[only]);
else {
  console.log(`msgpackr's native add-on is ${isNativeAccelerationEnabled ? "on" : "off"}.`);
  for (const title of Object.keys(SHAPES)) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], title], { stdio: "inherit" });
  }
}
