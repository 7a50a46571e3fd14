export { DiskFolder } from "./folder.node.ts";
export { uncleared } from "./read-range.node.ts";
