// Runs before each test file. Files share a process, so a hook in any other helper would hold for the first alone.
import { afterAll } from "vitest";
import { cleanUp } from "./clean-up.ts";

// Node reads this file of certificates at every start, and the tests start hundreds of processes.
delete process.env.NODE_EXTRA_CA_CERTS;

afterAll(cleanUp);
