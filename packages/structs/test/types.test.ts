import { join } from "node:path";
import { root, tempProject } from "@loadout/testing";
import ts from "typescript";
import { expect, test } from "vitest";

const many = Array.from({ length: 300 }, (_, i) => `  uint16_t field${i}; // number ${i}`).join("\n");

const SOURCE = `
import { type PacketOf, Protocol, type StructValue, struct } from "loadout/structs";
import { expectTypeOf } from "vitest";
declare const bytes: Uint8Array;

const Plain = struct(\`
  uint16_t id; float x, y , z[3];   // comment; int gone;
  /* int also; */ const unsigned  long long big;
\tchar name[64 / 2], initial; unsigned char label[8]; signed char small[2];
  uint8_t raw[4], grid[2][3]; bool on : 1; unsigned : 2; size_t sizes[2]
\`);
expectTypeOf<StructValue<typeof Plain>>().toEqualTypeOf<{
  id: number; x: number; y: number; z: number[]; big: bigint; name: string; initial: number; label: string;
  small: number[]; raw: Uint8Array; grid: Uint8Array[]; on: boolean; sizes: bigint[];
}>();
Plain.encode({ big: 1, z: new Float32Array(3), raw: [1] });
Plain.encode(Plain.decode(bytes));
struct("float x, y;").encode(new Float32Array(2));
// @ts-expect-error
Plain.encode({ idd: 1 });
// @ts-expect-error
Plain.encode({ name: 1 });

expectTypeOf(struct(\`${many}\`).decode(bytes).field299).toEqualTypeOf<number>();
expectTypeOf(struct("struct { int a; } b;").decode(bytes)).toEqualTypeOf<Record<string, unknown>>();
expectTypeOf(struct("typedef int id; id a;").decode(bytes)).toEqualTypeOf<Record<string, unknown>>();

interface Spawn { at: { x: number } }
const Spawn = struct<Spawn>("struct { float x; } at;");
expectTypeOf(Spawn.decode(bytes)).toEqualTypeOf<Spawn>();

const protocol = new Protocol().register("ping", "").register("chat", "char text[8];").register("spawn", Spawn);
const packet = protocol.decode(bytes);
expectTypeOf<PacketOf<typeof protocol>["type"]>().toEqualTypeOf<"ping" | "chat" | "spawn">();
if (packet.type === "chat") expectTypeOf(packet.text).toEqualTypeOf<string>();
if (packet.type === "spawn") expectTypeOf(packet.at.x).toEqualTypeOf<number>();
protocol.encode(packet);
protocol.encode({ type: "spawn", at: {} });
// @ts-expect-error
protocol.encode({ type: "ping", text: "" });
// @ts-expect-error
protocol.encode({ text: "" });

const loose = new Protocol().register("rich", "struct { int a; } b;").register("ping", "").decode(bytes);
if (loose.type === "rich") expectTypeOf(loose.b).toEqualTypeOf<unknown>();
`;

test("TypeScript infers values and packets", () => {
  const file = join(tempProject({ "main.ts": SOURCE }), "main.ts");
  const { config } = ts.readConfigFile(join(root, "tsconfig.base.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  options.paths["loadout/structs"] = ["./packages/structs/src/index.ts"];
  const program = ts.createProgram([file], { ...options, types: [] });
  // Only this file: the type check covers the source.
  const source = program.getSourceFile(file);
  const problems = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  const show = ({ file, start, messageText }) =>
    `${file?.text.slice(start, start + 60)}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
  expect(problems.map(show)).toEqual([]);
});
