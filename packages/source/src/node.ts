export { DiskFolder } from "./folder.node.ts";
