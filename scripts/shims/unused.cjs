// Stands in for secretlint's debug log and its profiler, which keeps every mark in memory.
const nothing = () => {};
module.exports = Object.assign(() => nothing, { secretLintProfiler: { mark: nothing } });
