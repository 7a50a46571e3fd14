import { struct } from "@loadout/structs";
import { counted, repeated, sparse } from "../schema/arrays.ts";
import { optional, required } from "../schema/presence.ts";
import { defineRecord } from "../schema/schema.ts";
import {
  bareText,
  choose,
  f32,
  formId,
  i32,
  localizedText,
  raw,
  text,
  u8,
  u16,
  u32,
  type Value,
  withFormIds,
} from "../schema/values.ts";
import {
  bounds,
  destruction,
  editorId,
  icons,
  itemStart,
  keywords,
  link,
  model,
  sounds,
  sparing,
} from "./parts.ts";

const SETTINGS: Record<string, Value<string | number>> = { s: localizedText, f: f32, i: i32 };

/** A game setting. The first letter of its editor ID gives its type: `s`, `f`, `i` or `b`. */
export const GMST = defineRecord("GMST", {
  editorId,
  value: optional(
    "DATA",
    choose<string | number>(
      u32,
      ({ fields }) => SETTINGS[String(fields.editorId).charAt(0).toLowerCase()] ?? u32,
    ),
  ),
});

/** A global variable. Its kind is `s`, `l` or `f`, and its value is a float whatever the kind. */
export const GLOB = defineRecord("GLOB", {
  editorId,
  kind: optional("FNAM", bareText),
  value: optional("FLTV", f32),
});

/** A keyword. */
export const KYWD = defineRecord("KYWD", {
  editorId,
  color: optional("CNAM", sparing(struct("uint8_t red, green, blue, unused;"))),
});

/** A list of records. */
export const FLST = defineRecord("FLST", { editorId, members: sparse("LNAM", formId) });

const worth = optional("DATA", struct("int32_t value; float weight;"));
const enchantment = { enchantment: link("EITM"), enchantmentAmount: optional("EAMT", u16) };
const handling = { equipType: link("ETYP"), blockImpacts: link("BIDS"), blockMaterial: link("BAMT") };
const description = optional("DESC", localizedText);

/** An item with no use of its own. */
export const MISC = defineRecord("MISC", {
  ...itemStart,
  model: model("MODL", "MODT", "MODS"),
  ...icons,
  destruction,
  ...sounds,
  keywords,
  data: worth,
});

/** Armour or clothing. Its `rating` is 100 times what the game shows. */
export const ARMO = defineRecord("ARMO", {
  ...itemStart,
  ...enchantment,
  maleModel: model("MOD2", "MO2T", "MO2S"),
  ...icons,
  femaleModel: model("MOD4", "MO4T", "MO4S"),
  femaleIcon: optional("ICO2", text),
  femaleSmallIcon: optional("MIC2", text),
  oldBody: optional(
    "BODT",
    sparing(struct("uint32_t slots; uint8_t flags, unused1; uint16_t unused2; uint32_t armorType;")),
  ),
  body: optional("BOD2", struct("uint32_t slots, armorType;")),
  destruction,
  ...sounds,
  ragdoll: optional("BMCT", text),
  ...handling,
  race: link("RNAM"),
  keywords,
  description,
  addons: sparse("MODL", formId),
  data: worth,
  rating: optional("DNAM", i32),
  template: link("TNAM"),
});

const WeaponData = struct<{ value: number; weight: number; damage: number }>(
  "struct __attribute__((packed)) WeaponData { uint32_t value; float weight; uint16_t damage; };",
);
const WeaponStats = struct(`
  uint8_t animationType, unused1; uint16_t unused2; float speed, reach; uint16_t flags, unused3;
  float sightFov; uint32_t unused4; uint8_t hitChance, attackAnimation, projectiles, unused5;
  float minRange, maxRange; uint32_t onHit, moreFlags; float animationMultiplier; uint32_t unused6;
  float rumbleLeft, rumbleRight, rumbleDuration; uint32_t unused7, unused8, unused9;
  int32_t skill; uint32_t unused10, unused11; int32_t resist; uint32_t unused12; float stagger;`);

const CRITICAL = "uint16_t damage, unused1; float multiplier; uint8_t onDeath, unused2; uint16_t unused3;";
const critical = withFormIds(sparing(struct(`${CRITICAL} uint32_t effect;`)), "effect");
const criticalInSe = withFormIds(sparing(struct(`${CRITICAL} uint32_t unused4, effect, unused5;`)), "effect");

/** A weapon. */
export const WEAP = defineRecord("WEAP", {
  ...itemStart,
  model: model("MODL", "MODT", "MODS"),
  ...icons,
  ...enchantment,
  destruction,
  ...handling,
  ...sounds,
  keywords,
  description,
  scopeModel: model("MOD3", "MO3T", "MO3S"),
  scopeEffect: link("EFSD"),
  embeddedNode: optional("NNAM", raw),
  impacts: link("INAM"),
  firstPersonModel: link("WNAM"),
  attackSound: link("SNAM"),
  attackSound2d: link("XNAM"),
  attackLoopSound: link("NAM7"),
  attackFailSound: link("TNAM"),
  idleSound: link("UNAM"),
  equipSound: link("NAM9"),
  unequipSound: link("NAM8"),
  data: optional("DATA", WeaponData),
  stats: optional("DNAM", sparing(WeaponStats)),
  critical: optional(
    "CRDT",
    choose(criticalInSe, ({ formVersion }, stored) =>
      (stored ? stored.length >= 24 : formVersion >= 44) ? criticalInSe : critical,
    ),
  ),
  noiseLevel: optional("VNAM", u32),
  template: link("CNAM"),
});

/** A levelled list of items. Flags: 1 all levels up to the player's, 2 roll for each, 4 use all, 8 special loot. */
export const LVLI = defineRecord("LVLI", {
  editorId,
  bounds,
  chanceOfNothing: optional("LVLD", u8),
  flags: optional("LVLF", u8),
  chanceGlobal: link("LVLG"),
  entries: counted(
    "LLCT",
    u8,
    repeated({
      data: required(
        "LVLO",
        withFormIds(
          sparing(struct("uint16_t level, unused1; uint32_t formId; uint16_t count, unused2;")),
          "formId",
        ),
      ),
      extra: optional("COED", withFormIds(struct("uint32_t owner, rankOrGlobal; float condition;"), "owner")),
    }),
    { required: true },
  ),
});
