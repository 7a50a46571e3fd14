import { own } from "./engines-phaser.js";
import { throughServe } from "./serve-level.js";

export const served = throughServe(own);
export { own };
