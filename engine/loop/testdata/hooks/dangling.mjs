export { enter } from "./shared";
