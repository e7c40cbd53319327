// The queues that LeetCode gives a solution, with the methods that solutions call.
'use strict';

class Deque {
  constructor(items = []) {
    this.clear();
    for (const item of items) this.pushBack(item);
  }

  static fromArray(items) { return new this(items); }

  // The items are `head` backwards, and then `tail`.
  clear() { this.head = []; this.tail = []; }
  size() { return this.head.length + this.tail.length; }
  isEmpty() { return this.size() === 0; }
  toArray() { return this.head.slice().reverse().concat(this.tail); }
  clone() { return new this.constructor(this.toArray()); }
  pushFront(item) { this.head.push(item); return this; }
  pushBack(item) { this.tail.push(item); return this; }
  front() { return this.end(this.head, this.tail); }
  back() { return this.end(this.tail, this.head); }

  end(near, far) {
    if (near.length) return near[near.length - 1];
    return far.length ? far[0] : null;
  }

  // An empty side takes half of the other, which keeps the mean cost constant.
  popFront() {
    if (!this.head.length) this.head = this.tail.splice(0, (this.tail.length + 1) >> 1).reverse();
    return this.head.length ? this.head.pop() : null;
  }

  popBack() {
    if (!this.tail.length) this.tail = this.head.splice(0, (this.head.length + 1) >> 1).reverse();
    return this.tail.length ? this.tail.pop() : null;
  }
}

class Queue extends Deque {
  enqueue(item) { return this.pushBack(item); }
  push(item) { return this.pushBack(item); }
  dequeue() { return this.popFront(); }
  pop() { return this.popFront(); }
}

/** A binary heap. `order` is a comparison as `sort` takes it, or has one as `compare`. */
class PriorityQueue {
  constructor(order, items = []) {
    this.compare = order.compare || order;
    this.heap = [];
    for (const item of items) this.insert(item);
  }

  static fromArray(items, order) { return new this(order, items); }

  clear() { this.heap = []; }
  size() { return this.heap.length; }
  isEmpty() { return this.heap.length === 0; }
  front() { return this.heap.length ? this.heap[0] : null; }
  back() { return this.heap.length ? this.heap.reduce((last, item) => (this.compare(item, last) > 0 ? item : last)) : null; }
  toArray() { return this.heap.slice().sort(this.compare); }
  contains(matches) { return this.heap.some(matches); }
  enqueue(item) { return this.insert(item); }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
  [Symbol.iterator]() { return this.toArray().values(); }

  insert(item) {
    const { heap, compare } = this;
    let at = heap.length;
    for (; at > 0 && compare(heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = item;
    return this;
  }

  dequeue() {
    const { heap, compare } = this, first = this.front(), last = heap.pop();
    if (!heap.length) return first;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
  }

  remove(matches) {
    const items = this.toArray(), removed = [];
    this.clear();
    for (const item of items) (matches(item) ? removed : this.heap).push(item);
    return removed;
  }
}

/**
 * The class of queues that are ordered by a key; `sign` is 1 if the least comes first.
 *
 * LeetCode has had two versions. The newer takes the key's function, and gives items back as they came. The
 * older takes `{ priority }`, or a priority with each item, and gives back `{ priority, element }`.
 */
function keyedQueue(sign, readsElement) {
  const byKey = (key) => (left, right) => {
    const first = key(left), second = key(right);
    return first < second ? -sign : first > second ? sign : 0;
  };
  const itself = (item) => item, byPriority = byKey((entry) => entry.priority);
  return class extends PriorityQueue {
    constructor(options, items = []) {
      const { compare, priority } = options || {};
      super(compare || byKey(typeof options === 'function' ? options : itself));
      this.priorityOf = priority || (readsElement && !options ? itself : null);
      this.takesPriorities = !options;
      for (const item of items) this.enqueue(item);
    }

    enqueue(element, priority) {
      if (priority === undefined || !(this.takesPriorities || this.priorityOf)) {
        if (!this.priorityOf) return this.insert(element);
        priority = this.priorityOf(element);
      }
      this.compare = byPriority;
      return this.insert({ priority, element });
    }
  };
}

/** `readsElement` says whether the source looks for an `element` in anything. */
module.exports = ({ readsElement }) => ({
  Deque,
  Queue,
  PriorityQueue,
  MinPriorityQueue: keyedQueue(1, readsElement),
  MaxPriorityQueue: keyedQueue(-1, readsElement),
});
