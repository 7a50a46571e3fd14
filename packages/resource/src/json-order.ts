// JavaScript lists an object's whole-number keys first, and in rising order, which would scramble an atlas with
// the frames "00" to "11". So while a file is patched, each string of digits has a "#" before it. One that
// had some before gets one more, which keeps different strings apart.

/** In valid JSON, a quote that has no backslash before it and such text after it can only open a string. */
const TO_MARK = /"(?<!\\")(?=(?:#|\\u0023)*(?:\d|\\u003\d)\d*(?:\\u003\d+)*")/g;
const MARKED = /"(?<!\\")#(?=#*\d+")/g;

export const markNumbers = (json: string): string => json.replace(TO_MARK, '"#');
export const unmarkNumbers = (json: string): string => json.replace(MARKED, '"');

/** A key as a marked document has it. */
export const markKey = (key: string): string => (/^#*\d+$/.test(key) ? `#${key}` : key);
