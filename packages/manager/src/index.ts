export { type ErrorCode, LoadoutError } from "@loadout/errors";
export * from "@loadout/resource";
