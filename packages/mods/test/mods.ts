import { zipSync } from "fflate";

export const BASE = {
  "manifest.txt": "@name base\n@version 1.0.0",
  "greeting.txt": "base",
  "motto.txt": "base",
  "items.json": '{ "sword": 1, "shield": 1 }',
};

export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));

/** The files of a mod that replaces the greeting with its name and version. */
export const filesOf = (name, { version = "1", directives = "", files = {} } = {}) => ({
  "manifest.txt": `@name ${name}\n@version ${version}\n${directives}`,
  "greeting.txt": `${name} ${version}`,
  ...files,
});

export const inFolder = (name, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]));

export const mod = (name, options) => zip(filesOf(name, options));
