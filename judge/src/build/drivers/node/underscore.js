// The few functions of LeetCode's `_` that solutions often call.
'use strict';

/** A key is a function, the name of a property, or absent for the item itself. */
function keyOf(key) {
  if (key === undefined) return (item) => item;
  return typeof key === 'function' ? key : (item) => item[key];
}

/** How many items at the start are `isBefore`. */
function bisect(items, isBefore) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

function sortedIndexBy(items, value, key) {
  const of = keyOf(key), wanted = of(value);
  return bisect(items, (item) => of(item) < wanted);
}

function sortBy(items, ...keys) {
  const order = (keys.length ? keys.flat() : [undefined]).map(keyOf);
  return Array.from(items).sort((left, right) => {
    const of = order.find((key) => key(left) < key(right) || key(left) > key(right));
    if (!of) return 0;
    return of(left) < of(right) ? -1 : 1;
  });
}

function countBy(items, key) {
  const counts = {};
  for (const name of Array.from(items, (item) => keyOf(key)(item))) {
    counts[name] = Object.prototype.hasOwnProperty.call(counts, name) ? counts[name] + 1 : 1;
  }
  return counts;
}

module.exports = () => ({
  _: {
    countBy,
    sortBy,
    sortedIndexBy,
    sortedIndex: (items, value) => bisect(items, (item) => item < value),
    sortedLastIndex: (items, value) => bisect(items, (item) => item <= value),
    sum: (items) => items.reduce((sum, item) => sum + item, 0),
    max: (items) => items.reduce((most, item) => (item > most ? item : most), items[0]),
    min: (items) => items.reduce((least, item) => (item < least ? item : least), items[0]),
    uniq: (items) => Array.from(new Set(items)),
  },
});
