// The page of `loadout inspect`. It is built as one file, and asks the command for everything.
import { fromBase64 } from "@loadout/common";
import { mountPanel } from "./panel/mount.ts";
import type { InspectorSource } from "./source/source.ts";

const withBytes = (_key: string, value: { base64?: string } | null): unknown =>
  value?.base64 === undefined ? value : fromBase64(value.base64);

async function call(method: string, values: unknown[]): Promise<unknown> {
  const response = await fetch(`/${method}`, { method: "POST", body: JSON.stringify(values) }).catch(() => {
    throw new Error("loadout inspect has stopped. This page goes on when it runs again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return JSON.parse(await response.text(), method.startsWith("preview") ? withBytes : undefined);
}

const source = new Proxy({} as InspectorSource, {
  get:
    (_, method: string) =>
    (...values: unknown[]) =>
      call(method, values),
});
mountPanel(source, { parent: document.body });
