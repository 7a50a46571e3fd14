import { LoadoutError } from "@loadout/common";
import { hex } from "../problems.ts";

/** What a plugin is called when its file's name was not given. */
export const UNNAMED = "plugin";

/** A file's name as it is compared: whatever its case or Unicode normal form. */
export function fold(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/** The low 24 bits of a FormID. */
export function objectIdOf(formId: number): number {
  return formId & 0xffffff;
}

/** A FormID from the number of a file and an object ID. In a long load order it outgrows 32 bits. */
export function formIdFrom(index: number, objectId: number): number {
  return index * 2 ** 24 + objectId;
}

/** A record's identity as text. */
export function keyFrom(owner: string, formId: number): string {
  return `${owner}:${hex(objectIdOf(formId), 6)}`;
}

/** What a caller's ID may mean. Eight hex digits are a FormID first, and then an editor ID. */
export interface ParsedId {
  formId?: number;
  key?: { owner: string; objectId: number };
  editorId?: string;
}

/** Tells FormIDs, keys and editor IDs apart. */
export function parseId(id: number | string): ParsedId {
  if (typeof id === "number") return { formId: id };
  if (typeof id !== "string") throw new LoadoutError("bad-argument", "a record's ID is a number or a string");
  const key = /^(.+):(?:0x)?([\da-f]{1,6})$/i.exec(id);
  if (key) return { key: { owner: fold(key[1]!), objectId: Number.parseInt(key[2]!, 16) }, editorId: id };
  const isHex = /^(0x[\da-f]{1,9}|[\da-f]{8,9})$/i.test(id);
  return { formId: isHex ? Number.parseInt(id, 16) : undefined, editorId: id };
}

/** The last part of a path in a bundle. */
export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
