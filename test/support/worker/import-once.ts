// On every call to a Durable Object, the plugin imports the Worker again, which is a round trip to Vite.
// Modules do not change during a run, so the first answer stands.
const runner = globalThis.__vitest_mocker__.moduleRunner;

if (!runner.importsOnce) {
  runner.importsOnce = true;
  const importAnew = runner.import.bind(runner);
  let worker = null;
  runner.import = async (id) => {
    if (!id.endsWith("/src/index.ts")) return importAnew(id);
    worker ??= await importAnew(id);
    return worker;
  };
}
