export const guard = () => ({ status: "ok" });
