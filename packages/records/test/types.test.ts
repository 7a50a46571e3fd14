import { join } from "node:path";
import { root } from "@loadout/testing";
import ts from "typescript";
import { expect, test } from "vitest";

test("TypeScript infers the fields of a schema", () => {
  const file = join(root, "packages/records/test/inferred.ts");
  const { config } = ts.readConfigFile(join(root, "tsconfig.base.json"), ts.sys.readFile);
  const program = ts.createProgram([file], ts.parseJsonConfigFileContent(config, ts.sys, root).options);
  // Only this file: the type check covers the source.
  const source = program.getSourceFile(file);
  const problems = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});
