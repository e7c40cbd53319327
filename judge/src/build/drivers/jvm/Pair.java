class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    Pair(K key, V value) {
        super(key, value);
    }

    /** An entry's own is the same for every pair of two equal numbers. */
    @Override
    public int hashCode() {
        return 92821 * java.util.Objects.hashCode(getKey()) + java.util.Objects.hashCode(getValue());
    }
}
