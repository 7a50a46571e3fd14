export * from "./browser.ts";
export * from "./files.ts";
export * from "./installed.ts";
export * from "./programs.ts";
export * from "./server.ts";
export * from "./webkit.ts";
