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

  // As a number, an object of the heap would be NaN, which is over no limit.
  function toPrimitive(hint) {
    const value = hint === 'string' ? null : host.primitive(this);
    return value ?? (hint === 'number' ? host.refuseAsNumber(this) : this.toString());
  }

  // A misspelt property would be undefined, and a check on it would pass. So a read that finds
  // nothing along the chain of prototypes is an error, but for the names that JavaScript itself
  // probes any value for. The operator 'in' is not affected.
  const probed = new Set(['then', 'toJSON']);
  for (const prototype of [...host.foreignSamples].map(Object.getPrototypeOf)) {
    Object.setPrototypeOf(prototype, new Proxy(Object.getPrototypeOf(prototype), {
      get(parent, name, owner) {
        if (name === Symbol.toPrimitive && host.isView(owner)) {
          return toPrimitive;
        }
        if (typeof name === 'string' && !(name in parent) && !probed.has(name)) {
          host.missing(owner, name);
        }
        return Reflect.get(parent, name, owner);
      },
    }));
  }

  // A row with a large id would otherwise make JSON.stringify throw.
  BigInt.prototype.toJSON = function () { return String(this); };

  // JSON.parse would round the numbers that a double cannot hold, so those stay text.
  const parseJson = (json) => JSON.parse(json.replace(
    /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.E+-]*/g,
    (token) => (/^-?(\d{16,}$|[\d.]{20,})/.test(token) && String(Number(token)) !== token
      ? `"${token}"` : token)));

  const methodsOfMap = {
    *keys(map) { for (const [key] of map) yield key; },
    *values(map) { for (const [, value] of map) yield value; },
    *entries(map) { yield* map; },
    forEach(map, action) { for (const [key, value] of map) action(value, key, map); },
  };
  const describe = (value) => {
    if (value === null || typeof value !== 'object' || value instanceof Error) {
      return String(value);
    }
    const isCollection = value instanceof Map || value instanceof Set || value instanceof Iterator;
    return host.describe(value) ?? JSON.stringify(isCollection ? [...value] : value);
  };
  const line = (values) => values.map(describe).join(' ');
  const print = (...values) => void host.print(line(values));
  const warn = (...values) => void host.warn(line(values));
  const table = (rows) => void host.table(rows);

  const members = Object.freeze({
    file: host.file,
    params: host.params,
    vars: variables,
    query: (text, parameters = {}) => host.query(String(text), parameters),
    object: (address) => host.object(typeof address === 'string' ? BigInt(address) : address),
    define: (name, body) => void host.define(String(name), body),
    get doubts() { return host.doubts(); },
    get exitCode() { return host.getExitCode(); },
    set exitCode(code) { host.setExitCode(code); },
  });

  // Outside strict mode, a misspelt 'heap.exitCode = 1' would do nothing.
  const heap = new Proxy(members, {
    set(target, name, value) {
      if (!Reflect.set(target, name, value)) {
        throw new TypeError(`heap.${String(name)} cannot be set; only heap.exitCode can`);
      }
      return true;
    },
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
    parseJson,
    nothing: () => undefined,
    methodOfMap: (map, name) => (...args) => methodsOfMap[name](map, ...args),
    array: (iterable) => [...iterable],
    bigInt: (digits) => BigInt(digits),
    lazily: (iterable, method) => (...args) => (function* () { yield* iterable; })()[method](...args),
    fail: (message, exitCode) => {
      throw Object.assign(new Error(message), { name: 'HeapQlError', exitCode });
    },
  };
}
