exports.guard = () => ({ status: "ok" });
