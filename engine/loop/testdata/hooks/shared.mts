export function enter(): string[] { return []; }
