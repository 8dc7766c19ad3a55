import { startServer } from "../../../scripts/support/local-server.ts";

/** One real server, with the demo, for every e2e file. */
export default async function setup(project) {
  const { url, operatorKey, keys, state, stop } = await startServer();
  project.provide("server", { url, operatorKey, keys, state });
  return async () => {
    await stop();
  };
}
