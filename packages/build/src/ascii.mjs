/** Escapes every other character, so that a script means the same on a page that declares no charset. */
export const keepAscii = {
  name: "keep-ascii",
  // After the minifier, which writes escapes out again.
  generateBundle(_, bundle) {
    const escaped = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const file of Object.values(bundle))
      if (file.fileName.endsWith(".js")) file.code = file.code.replace(/[\x80-\uffff]/g, escaped);
  },
};
