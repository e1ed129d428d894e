export { gone } from "./gone.mts";
