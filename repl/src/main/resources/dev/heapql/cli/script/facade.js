// Builds the globals that scripts see from the functions of the Java side, and returns the
// helpers that the Java side needs from JavaScript.
(host) => {
  const variables = new Proxy({}, {
    has: (_, name) => typeof name === 'string' && host.hasVariable(name),
    get: (_, name) => (name in variables ? host.getVariable(name) : undefined),
    set: (_, name, value) => (host.setVariable(name, value), true),
    ownKeys: () => [...host.variableNames()],
    getOwnPropertyDescriptor: (_, name) =>
      name in variables ? { enumerable: true, configurable: true, writable: true } : undefined,
  });

  // A name that JavaScript does not know is looked up among the variables of HeapQL.
  Object.setPrototypeOf(globalThis, new Proxy({}, {
    has: (plain, name) => name in plain || name in variables,
    get: (plain, name) => (name in plain ? plain[name] : variables[name]),
  }));

  const bigIntAsText = (_, value) => (typeof value === 'bigint' ? String(value) : value);
  const describe = (value) => {
    if (value === null || typeof value !== 'object' || value instanceof Error) {
      return String(value);
    }
    const isCollection = value instanceof Map || value instanceof Set || value instanceof Iterator;
    return host.describe(value) ?? JSON.stringify(isCollection ? [...value] : value, bigIntAsText);
  };
  const line = (values) => values.map(describe).join(' ');
  const print = (...values) => void host.print(line(values));
  const warn = (...values) => void host.warn(line(values));
  const table = (rows) => void host.table(rows);

  const heap = Object.freeze({
    file: host.file,
    params: host.params,
    vars: variables,
    query: (text, parameters = {}) => host.query(String(text), parameters),
    object: (address) => host.object(typeof address === 'string' ? BigInt(address) : address),
    define: (name, body) => void host.define(String(name), body),
    get exitCode() { return host.getExitCode(); },
    set exitCode(code) { host.setExitCode(code); },
  });

  Object.assign(globalThis, {
    heap,
    print,
    table,
    printErr: warn,
    exit: (code = 0) => host.exit(code),
    console: { log: print, info: print, debug: print, warn, error: warn, table },
  });

  return {
    describe,
    array: (iterable) => [...iterable],
    bigInt: (digits) => BigInt(digits),
    lazily: (iterable, method) => (...args) => (function* () { yield* iterable; })()[method](...args),
    fail: (message, exitCode) => {
      throw Object.assign(new Error(message), { name: 'HeapQlError', exitCode });
    },
  };
}
