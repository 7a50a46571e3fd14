import { struct } from "@loadout/structs";
import { packed, repeated } from "../schema/arrays.ts";
import { optional, required } from "../schema/presence.ts";
import { defineRecord, type FieldsOf } from "../schema/schema.ts";
import { formId, raw, text, u32 } from "../schema/values.ts";

/** The record that starts every plugin. */
export const TES4 = defineRecord("TES4", {
  data: required("HEDR", struct("float version; uint32_t count, nextObjectId;")),
  offsets: optional("OFST", raw),
  deleted: optional("DELE", raw),
  author: optional("CNAM", text),
  description: optional("SNAM", text),
  masters: repeated({
    name: required("MAST", text),
    data: required("DATA", raw, { default: new Uint8Array(8) }),
  }),
  overridden: packed("ONAM", formId),
  screenshot: optional("SCRN", raw),
  internalVersion: optional("INTV", u32),
  interiorCells: optional("INCC", u32),
});

/** The fields of a plugin's header. */
export type HeaderFields = FieldsOf<typeof TES4>;
