// Preloaded into a child whose own children must not outlive it. It tells its parent which are running,
// so that the parent can end them if this process is killed.
import { subscribe } from "node:diagnostics_channel";

const running = new Set();

function report() {
  if (process.connected) process.send({ children: [...running].map(({ pid }) => pid) }, () => {});
}

subscribe("child_process", ({ process: child }) => {
  child.once("spawn", () => {
    running.add(child);
    report();
  });
  child.once("exit", () => {
    running.delete(child);
    report();
  });
});
