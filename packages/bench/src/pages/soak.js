export { soak } from "../soak/scenario.js";
