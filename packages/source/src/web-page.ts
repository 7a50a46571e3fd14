import { LoadoutError } from "@loadout/common";

export function looksLikeWebPage(start: Uint8Array): boolean {
  return /^\s*<(!doctype html|html|head|body|script|meta|!--)/i.test(
    new TextDecoder().decode(start.subarray(0, 256)),
  );
}

/** A page came in place of a bundle: a host's answer for a missing file, or a Wi-Fi network's login page. */
export class WebPageError extends LoadoutError {
  /** Once a bundle is open its URL is known to be right, so the fault is the network's. */
  constructor(label: string, isOpen: boolean) {
    const advice = isOpen
      ? "The network may want a login"
      : "Check the URL: many hosts answer so for a missing file";
    super(
      isOpen ? "network" : "bad-archive",
      `${label}: a web page arrived in place of a bundle. ${advice}.`,
    );
  }
}
