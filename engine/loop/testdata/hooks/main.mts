import { readFile } from "node:fs/promises";
import type { Guard } from "some-package";
export * from "./shared.mts";
export const guard: Guard = async ({ file }) => ({ status: await readFile(file, "utf8") });
export const later = () => import("./not-there.mts");
throw new Error("loading a loop must not run this");
