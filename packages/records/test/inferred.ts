// Compiled by types.test.ts.
import { Manager } from "@loadout/manager";
import { struct } from "@loadout/structs";
import { expectTypeOf } from "vitest";
import {
  counted,
  createPlugin,
  defineRecord,
  type Efix,
  efix,
  type FieldsOf,
  f32,
  formId,
  group,
  optional,
  packed,
  pluginLoader,
  RecordView,
  raw,
  repeated,
  required,
  sparse,
  text,
  u32,
  unlessDefault,
  WEAP,
  withFormIds,
} from "../src/index.ts";

const Spell = defineRecord("SPEL", {
  editorId: required("EDID", text),
  range: unlessDefault("RNGE", f32, { default: 10 }),
  blob: optional("BLOB", raw),
  keywords: counted("KSIZ", u32, packed("KWDA", formId, { sort: true })),
  points: sparse("PONT", struct("float x, y;"), { sort: (a, b) => a.x - b.x }),
  model: group({ path: required("MODL", text) }),
  effects: repeated({ data: required("EFIT", withFormIds(struct("uint32_t effect;"), "effect")), efix }),
});

expectTypeOf<FieldsOf<typeof Spell>>().toEqualTypeOf<{
  editorId: string;
  range: number;
  blob?: Uint8Array;
  keywords: number[];
  points: { x: number; y: number }[];
  model?: { path: string };
  effects: { data: { effect: number }; efix?: Efix }[];
}>();

const plugin = createPlugin({ name: "A.esp" });
expectTypeOf(plugin.find("A", WEAP)!.fields.stats!.speed).toEqualTypeOf<number>();
expectTypeOf(plugin.find("A", WEAP)!.fields.critical!.effect).toEqualTypeOf<number>();
expectTypeOf(plugin.records(Spell)[0]!.fields.range).toEqualTypeOf<number>();
plugin.remove(plugin.override(plugin.add(Spell, { range: 1 })));

const manager = new Manager().define("plugin", pluginLoader());
expectTypeOf((await manager.get("plugin", "A")).data).toEqualTypeOf(plugin);
expectTypeOf((await new RecordView(manager).find("A", Spell))!.fields.range).toEqualTypeOf<number>();

// @ts-expect-error: there is no such field
plugin.add(Spell, { rnage: 1 });
// @ts-expect-error: the default has the value's type
required("RNGE", f32, { default: "far" });
// @ts-expect-error: structs need a comparison
sparse("PONT", struct("float x;"), { sort: true });
// @ts-expect-error: there is no such member
withFormIds(struct("uint32_t effect;"), "owner");
