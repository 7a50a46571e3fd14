import { defineRecord, required, text, u16, u32, unlessDefault } from "loadout/records";

/** The game's own type of record. */
export const Item = defineRecord("ITEM", {
  editorId: required("EDID", text),
  name: required("FULL", text),
  price: required("COST", u32),
  damage: unlessDefault("DMGE", u16),
});
