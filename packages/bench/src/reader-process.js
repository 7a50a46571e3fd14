// One reader of the `read` suite in a process of its own, so that it meets no other's garbage or compiled code.
// It is sent a job, and then a message for each run, which it answers with the milliseconds.

import { crc32 } from "node:zlib";
import { readers } from "./archive-readers.js";

let job;

async function timeJob() {
  const { reader, archive, wanted, crcs } = job;
  const start = performance.now();
  const files = await readers[reader](archive, wanted, job);
  const ms = performance.now() - start;
  const wrong = wanted.find((_, i) => crc32(files[i]) !== crcs[i]);
  if (wrong) throw new Error(`${reader} misread ${wrong}`);
  return ms;
}

process.on("message", async (message) => {
  if (message !== "run") job = message;
  process.send(message === "run" ? await timeJob() : "ready");
});
