// The public names of the built-in types.
export { BytesResource } from "./bytes.ts";
