// Preloaded into a child that must not outlive its parent. The channel between the two closes however
// the parent ends, SIGKILL included, and the child then stops as it would on SIGTERM.
function stop() {
  if (!process.emit("SIGTERM", "SIGTERM")) process.exit(143);
}

if (process.send) {
  if (!process.connected) stop();
  process.once("disconnect", stop);
  process.channel?.unref();
}
