import { signatureCode } from "../container/bytes.ts";
import { type Blocks, type Fields, Group } from "./group.ts";

declare const fields: unique symbol;

/** The fields of one type of record. Make one with `defineRecord`. */
export interface Schema<F = AnyFields> {
  /** The record's signature. */
  readonly type: string;
  /** Reads and writes the fields. */
  readonly layout: Group;
  /** Only carries the type. */
  readonly [fields]?: F;
}

/** The fields of a record whose schema TypeScript does not know. */
export type AnyFields = Record<string, unknown>;

/** The type of a schema's fields. */
export type FieldsOf<S> = S extends Schema<infer F> ? F : never;

/**
 * Defines a type of record as a list of blocks, in the order in which they are written.
 *
 * @example
 * const Potion = defineRecord("POTN", { editorId: required("EDID", text), heals: unlessDefault("HEAL", u16) });
 */
export function defineRecord<B extends Blocks>(type: string, blocks: B): Schema<Fields<B>> {
  signatureCode(type);
  return { type, layout: new Group(blocks) };
}
