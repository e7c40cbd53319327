// Calls an author's function, in JavaScript or TypeScript. `function/wire.rs` describes the bytes.
'use strict';

const fs = require('fs');

const MOST_DEPTH = 32;
const HIGH = 2 ** 32;
const CYCLE = Symbol('cycle');

/** GeeksforGeeks and Coding Ninjas say `data` for `val`. */
class Valued {
  get data() { return this.val; }
  set data(val) { this.val = val; }
}

// An author's own declarations hide these.
const NODES = {
  ListNode: class extends Valued {
    constructor(val = 0, next = null) { super(); this.val = val; this.next = next; }
  },
  TreeNode: class extends Valued {
    constructor(val = 0, left = null, right = null) { super(); this.val = val; this.left = left; this.right = right; }
  },
  Node: class extends Valued {
    constructor(val = 0) { super(); this.val = val; this.next = this.left = this.right = null; }
  },
};

class Request {
  /** `find` gives what a name means in the author's file. */
  constructor(bytes, find) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.at = 0;
    this.find = find;
  }

  /** Gives the place of the next `size` bytes, and passes them. */
  take(size) {
    return (this.at += size) - size;
  }

  count() {
    return this.view.getUint32(this.take(4), true);
  }

  integer() {
    const at = this.take(8), low = this.view.getInt32(at, true), high = this.view.getInt32(at + 4, true);
    // Arithmetic would make a float even of a small number, and arrays of floats are slower.
    return high === low >> 31 ? low : high * HIGH + (low >>> 0);
  }

  value() {
    const tag = String.fromCharCode(this.bytes[this.take(1)]);
    switch (tag) {
      case 'i': return this.integer();
      case 'd': return this.view.getFloat64(this.take(8), true);
      case 's': return this.bytes.toString('utf8', this.take(this.count()), this.at);
      case 'I': case 'l': return this.list(tag === 'I');
      case 'L': return this.linkedList();
      case 'T': return this.tree();
      default: return tag === 'n' ? null : tag === 't';
    }
  }

  list(isPacked) {
    const items = new Array(this.count());
    for (let at = 0; at < items.length; at++) items[at] = isPacked ? this.integer() : this.value();
    return items;
  }

  nodes(name) {
    const Own = this.find(name);
    return this.value().map((number) => (number === null ? null : new Own(number)));
  }

  linkedList() {
    const nodes = this.nodes('ListNode');
    nodes.forEach((node, at) => { node.next = nodes[at + 1] || null; });
    return nodes[0] || null;
  }

  tree() {
    const nodes = this.nodes('TreeNode');
    let child = 1;
    for (const node of nodes) {
      if (!node) continue;
      node.left = nodes[child++] || null;
      node.right = nodes[child++] || null;
    }
    return nodes[0] || null;
  }
}

const isLong = (value) => Number.isInteger(value) && Math.abs(value) < 2 ** 63;
const isPowerOfTwo = (count) => (count & (count - 1)) === 0;
const valueOf = (node) => ('val' in node ? node.val : node.data);

function listValues(node) {
  const values = [];
  for (let mark = null; node; node = node.next) {
    if (node === mark) throw CYCLE;
    if (isPowerOfTwo(values.push(valueOf(node)))) mark = node;
  }
  return values;
}

/** Parents may share a child, so this is Brent's test on each path: `mark` moves at each power of two. */
function refuseCycle(node, depth, mark) {
  if (!node) return;
  if (node === mark) throw CYCLE;
  if (isPowerOfTwo(depth)) mark = node;
  refuseCycle(node.left, depth + 1, mark);
  refuseCycle(node.right, depth + 1, mark);
}

/** In level order, without nulls at the end. */
function treeValues(root) {
  refuseCycle(root, 1, null);
  const slots = [root];
  for (const node of slots) if (node) slots.push(node.left, node.right);
  while (!slots[slots.length - 1]) slots.pop();
  return slots.map((node) => (node ? valueOf(node) : null));
}

/** The items of what counts as a list; else undefined. */
function itemsOf(value) {
  if (typeof value !== 'object' || value instanceof Map) return undefined;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return value;
  if (Symbol.iterator in value) return Array.from(value);
  if (!('val' in value || 'data' in value)) return undefined;
  return value.left || value.right ? treeValues(value) : listValues(value);
}

class Reply {
  constructor() {
    this.file = fs.openSync('result', 'w');
    this.size = 0;
    this.use(Buffer.allocUnsafeSlow(1 << 16));
  }

  use(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }

  /** Writes a tag, and makes room for `size` bytes after it. */
  tag(tag, size) {
    if (this.size + size >= this.bytes.length) {
      const full = this.bytes;
      this.use(Buffer.allocUnsafeSlow(2 * full.length + size));
      full.copy(this.bytes, 0, 0, this.size);
    }
    this.bytes[this.size++] = tag.charCodeAt(0);
  }

  counted(tag, count, size) {
    this.tag(tag, 4 + size);
    this.size = this.bytes.writeUInt32LE(count, this.size);
  }

  integer(number) {
    this.view.setInt32(this.size, number | 0, true);
    this.view.setInt32(this.size + 4, Math.floor(number / HIGH), true);
    this.size += 8;
  }

  result(value) {
    const start = this.size;
    try {
      this.put(value, 0);
    } catch (error) {
      this.size = start;
      if (error !== CYCLE) throw error;
      this.tag('c', 0);
    }
  }

  put(value, depth) {
    if (depth > MOST_DEPTH) throw CYCLE;
    if (value === null || value === undefined) {
      this.tag('n', 0);
    } else if (typeof value === 'boolean') {
      this.tag(value ? 't' : 'f', 0);
    } else if (isLong(value)) {
      this.tag('i', 8);
      this.integer(value);
    } else if (typeof value === 'number') {
      this.tag('d', 8);
      this.size = this.bytes.writeDoubleLE(value, this.size);
    } else if (typeof value === 'bigint' && BigInt.asIntN(64, value) === value) {
      this.tag('i', 8);
      this.size = this.bytes.writeBigInt64LE(value, this.size);
    } else if (typeof value === 'string') {
      const size = Buffer.byteLength(value);
      this.counted('s', size, size);
      this.size += this.bytes.write(value, this.size, size);
    } else {
      this.putObject(value, depth);
    }
  }

  putObject(value, depth) {
    const items = itemsOf(value);
    if (!items) {
      this.tag('?', 0);
      return this.put(value.constructor ? value.constructor.name : typeof value, depth);
    }
    let longs = 0;
    while (isLong(items[longs])) longs++;
    if (longs === items.length) {
      this.counted('I', longs, 8 * longs);
      for (let at = 0; at < longs; at++) this.integer(items[at]);
    } else {
      this.counted('l', items.length, 0);
      for (const item of items) this.put(item, depth + 1);
    }
  }

  flush() {
    for (let at = 0; at < this.size; ) at += fs.writeSync(this.file, this.bytes, at, this.size - at);
    this.size = 0;
  }
}

function report(error) {
  if (!(error instanceof Error)) return console.error(error);
  // A bundle's own frames have no place in any source.
  const isOurs = (line) => /^\s+at (.*judge_driver|.*\/out\/main\.js:|async )/.test(line);
  console.error(String(error.stack).split('\n').filter((line) => !isOurs(line)).join('\n'));
}

/**
 * Runs the author's file, and gives a function that finds a name in it. A self-test may fail, exit or
 * miss its input; what was defined by then is still there.
 */
async function loadAuthors(load) {
  let evaluate, exported;
  // The author's file starts by calling this.
  globalThis.judge_driver = (own) => { evaluate = own; };
  const { exit } = process, exited = Symbol('exited');
  process.exit = () => { throw exited; };
  try {
    exported = await load();
  } catch (error) {
    if (error !== exited) report(error);
  }
  process.exit = exit;
  const lookUp = (name) => {
    try { return evaluate(name); } catch { return undefined; }
  };
  const found = new Map();
  return (name) => {
    if (!found.has(name)) found.set(name, lookUp(name) || (exported && exported[name]));
    return found.get(name);
  };
}

/** What has the function `name`: a new `Solution`, that class itself, or a stand-in for the file. */
function ownerOf(name, find) {
  const Solution = find('Solution');
  if (Solution && Solution.prototype && Solution.prototype[name]) return new Solution();
  if (Solution && Solution[name]) return Solution;
  if (typeof find(name) === 'function') return { [name]: find(name).bind(globalThis) };
  // A field that holds an arrow function is only in an instance.
  return typeof Solution === 'function' ? new Solution() : {};
}

function callAll(request, reply, wanted) {
  const seen = new Set();
  let made;
  for (let calls = request.count(); calls > 0; calls--) {
    const target = request.value(), name = request.value(), changed = request.value(), values = request.value();
    const owner = target === 'function' ? ownerOf(name, request.find) : made;
    const own = target === 'new' ? request.find(name) : owner[name];
    if (typeof own !== 'function') throw `error: \`${name}\` is out of reach, or no function. The problem asks for:\n\n${wanted}`;
    // JavaScript allows this, and a right solution may use a spare parameter in its recursion.
    if (own.length !== values.length && !seen.has(name)) {
      seen.add(name);
      console.error(`note: \`${name}\` has ${own.length} parameters, not ${values.length}. The problem asks for:\n\n${wanted}`);
    }
    if (target === 'new') made = new own(...values);
    reply.result(target === 'new' ? null : own.apply(owner, values));
    if (changed >= 0) reply.result(values[changed]);
    // A class may get very many calls, and only a crash asks for their results so far.
    if (target === 'function') reply.flush();
  }
}

/** `load` runs the author's file, and `wanted` is the problem's starter code. */
module.exports = async function run(load, wanted) {
  Object.assign(globalThis, NODES);
  const bytes = fs.readFileSync(0), reply = new Reply();
  try {
    callAll(new Request(bytes, await loadAuthors(load)), reply, wanted);
    process.exitCode = 0;
  } catch (error) {
    report(error);
    process.exitCode = 1;
  }
  reply.flush();
  // The author's own `main` may be waiting for an event.
  process.exit();
};
