import { readFile } from "node:fs/promises";
import { decodeText, wrapError } from "@loadout/common";
import { pack } from "@loadout/pack";
import { limits } from "../limits.ts";
import { bytes, count, print, printJson, type ReportOptions } from "../output.ts";
import { interruptibly, withProgress } from "../progress.ts";

interface Options extends ReportOptions {
  readonly output: string;
  readonly together?: string[];
  readonly togetherList?: string[];
}

async function readList(path: string): Promise<string[]> {
  try {
    const lines = decodeText(await readFile(path)).split(/[\r\n]/);
    return lines.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("//"));
  } catch (error) {
    throw wrapError(error, "io", `cannot read ${path} as UTF-8 text`);
  }
}

export async function packFolder(dir: string, options: Options): Promise<void> {
  const together = [
    ...(options.together ?? []),
    ...(await Promise.all((options.togetherList ?? []).map(readList))),
  ];
  const result = await interruptibly((signal) =>
    withProgress("Packing", (onProgress) =>
      pack(dir, options.output, { together, limits, signal, onProgress }),
    ),
  );
  if (options.json) printJson(result);
  else
    print([
      `${options.output}: ${count(result.files, "file")}, ${bytes(result.size)}`,
      `integrity: ${result.integrity}`,
    ]);
}
