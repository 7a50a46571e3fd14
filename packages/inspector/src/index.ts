export { type Inspector, type InspectorOptions, mountInspector } from "./mount.ts";
export { type InspectorSource, inspectorSource, type Layer, type StackedBundle } from "./source.ts";
