// Preloaded into a child that must not outlive its parent. The channel between the two closes however
// the parent ends, SIGKILL included, and the child then stops as it would on SIGTERM.
const GRACE_MS = 5000;

function stop() {
  if (!process.emit("SIGTERM", "SIGTERM")) process.exit(143);
  // After a failed start, wrangler takes the signal and stays.
  setTimeout(() => process.exit(143), GRACE_MS).unref();
}

if (process.send) {
  if (!process.connected) stop();
  process.once("disconnect", stop);
  process.channel?.unref();
}
