// The parts that Skyrim's records share.
import { type Struct, struct } from "@loadout/structs";
import { counted, packed, repeated } from "../schema/arrays.ts";
import type { Block } from "../schema/block.ts";
import { group } from "../schema/group.ts";
import { optional, required } from "../schema/presence.ts";
import { sequence, shape, sizedList, sizedText, step } from "../schema/sequence.ts";
import {
  formId,
  i32,
  localizedText,
  raw,
  text,
  toValue,
  u32,
  type Value,
  withFormIds,
} from "../schema/values.ts";
import { vmad } from "../schema/vmad.ts";

type Unused = `unused${string}`;
type Sparing<T> = { [K in keyof T as K extends Unused ? never : K]: T[K] } & {
  [K in keyof T as K extends Unused ? K : never]?: T[K];
};

/** A struct in which the members whose names start with `unused` show only when they are not 0. Editors leave noise in them. */
export function sparing<T extends object>(layout: Struct<T>): Value<Sparing<T>> {
  const value = toValue(layout);
  const trim = (members: T): T =>
    Object.fromEntries(
      Object.entries(members).filter(([key, n]) => n !== 0 || !key.startsWith("unused")),
    ) as T;
  const trimmed: Value<T> = { ...value, read: (...given) => trim(value.read(...given)) };
  return trimmed as Value<unknown> as Value<Sparing<T>>;
}

/** An optional reference to another record. */
export const link = (signature: string): Block<number | undefined> => optional(signature, formId);

/** Another set of textures for one part of a model. */
export interface AlternateTexture {
  name: string;
  /** The texture set. */
  formId: number;
  index: number;
}

/** A mesh, by its path. */
export interface Model {
  path?: string;
  textureHashes?: Uint8Array;
  alternateTextures?: AlternateTexture[];
}

const alternateTextures = sequence(
  sizedList(
    step(u32),
    shape<AlternateTexture>({ name: sizedText(step(u32)), formId: step(u32), index: step(i32) }),
  ),
  () => [],
);

/** A model under one of its sets of signatures. */
export function model(path: string, hashes: string, textures: string): Block<Model | undefined> {
  return group({
    path: optional(path, text),
    textureHashes: optional(hashes, raw),
    alternateTextures: optional(textures, alternateTextures),
  });
}

/** The name by which editors and scripts know a record. */
export const editorId = optional("EDID", text);
/** The box around an object. */
export const bounds = optional("OBND", struct("int16_t x1, y1, z1, x2, y2, z2;"));
/** What every item starts with. */
export const itemStart = {
  editorId,
  scripts: optional("VMAD", vmad),
  bounds,
  name: optional("FULL", localizedText),
};
/** The inventory and message icons. */
export const icons = { icon: optional("ICON", text), smallIcon: optional("MICO", text) };
/** The sounds of taking and dropping an item. */
export const sounds = { pickUpSound: link("YNAM"), dropSound: link("ZNAM") };
/** Real files do not always sort their keywords, so the order is kept. */
export const keywords = counted("KSIZ", u32, packed("KWDA", formId));

const Stage = struct(`
  uint8_t healthPercent, index, modelStage, flags; int32_t damagePerSecond;
  uint32_t explosion, debris; int32_t debrisCount;`);

/** How an object breaks. */
export const destruction = group({
  data: optional("DEST", sparing(struct("int32_t health; uint8_t stageCount, targetable; uint16_t unused;"))),
  stages: repeated({
    data: required("DSTD", withFormIds(Stage, "explosion", "debris")),
    model: model("DMDL", "DMDT", "DMDS"),
    end: required("DSTF", raw),
  }),
});
