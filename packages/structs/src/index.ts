export type { InferMembers, StructInput } from "./infer.ts";
export { type PacketInput, type PacketOf, Protocol } from "./protocol.ts";
export { type Field, type Struct, type StructValue, struct } from "./struct.ts";
export { type TableOptions, table } from "./table.ts";
