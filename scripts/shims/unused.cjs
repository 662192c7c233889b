// Stands in for code that a library loads and byheart never runs:
// gray-matter's own YAML engine, and secretlint's debug log and profiler (which keeps every mark in memory).
const nothing = () => {};
module.exports = Object.assign(() => nothing, {
  safeLoad: nothing,
  safeDump: nothing,
  secretLintProfiler: { mark: nothing },
});
