export { StringTable, type TableKind } from "./container/string-table.ts";
export { findStrings, type StringFiles } from "./container/strings.ts";
export type { Subrecord } from "./container/subrecords.ts";
export { type HeaderFields, TES4 } from "./games/header.ts";
export type { AlternateTexture, Model } from "./games/parts.ts";
export * from "./games/skyrim.ts";
export { type CreateOptions, createPlugin, readPlugin, writePlugin, writeStrings } from "./plugin/files.ts";
export type { PluginGroup } from "./plugin/group.ts";
export type { AddOptions, Plugin } from "./plugin/plugin.ts";
export type { PluginRecord } from "./plugin/record.ts";
export { type Game, HeaderFlag, type ReadOptions, RecordFlag } from "./plugin/source.ts";
export { type ArrayOptions, counted, packed, repeated, sparse } from "./schema/arrays.ts";
export type { Block } from "./schema/block.ts";
export { type Fields, group } from "./schema/group.ts";
export { type Efix, efix, optional, required, type SingleOptions, unlessDefault } from "./schema/presence.ts";
export { defineRecord, type FieldsOf, type Schema } from "./schema/schema.ts";
export {
  bareText,
  type Context,
  choose,
  f32,
  formId,
  i8,
  i16,
  i32,
  localizedText,
  raw,
  scalar,
  text,
  textList,
  u8,
  u16,
  u32,
  type Value,
  withFormIds,
} from "./schema/values.ts";
export {
  type Fragment,
  type Fragments,
  type Script,
  type ScriptObject,
  type ScriptProperty,
  type Scripts,
  type Vmad,
  vmad,
} from "./schema/vmad.ts";
export { LoadOrder, type MissingMaster, type Version } from "./stack/load-order.ts";
export { type PluginOptions, PluginResource, pluginLoader } from "./stack/loader.ts";
export { type MasterCycle, sortByMasters } from "./stack/masters.ts";
export { RecordView } from "./stack/view.ts";
