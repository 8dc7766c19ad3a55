// The pool wraps a class's prototype in one more Proxy each time it constructs a Durable Object. After a few
// hundred objects every call crawls through that chain. One layer does the same work, so the rest are skipped.
const layers = new WeakSet();

if (!globalThis.hasFlatPrototypes) {
  globalThis.hasFlatPrototypes = true;
  globalThis.Proxy = new Proxy(Proxy, {
    construct(NativeProxy, [target, handler]) {
      if (layers.has(target)) return target;
      const proxy = new NativeProxy(target, handler);
      if (Object.hasOwn(target, "constructor") && String(handler.get).includes("getUnknownPrototypeKey")) {
        layers.add(proxy);
      }
      return proxy;
    },
  });
}
