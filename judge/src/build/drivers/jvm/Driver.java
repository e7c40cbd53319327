package judge_driver;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/**
 * Calls an author's function. `function/wire.rs` describes the bytes.
 *
 * It is for Java 8 and later. Lambdas, streams and `+` on strings are slow to start, so a run that
 * goes well has none.
 */
public class Driver {
    static final int MOST_DEPTH = 32;

    /** An argument does not fit the type that the author declared. */
    static class Misfit extends Exception {}

    static class Cycle extends Exception {}

    /** The fields of a class of list or tree nodes. Those that it lacks are null. */
    static class Shape {
        Field value, next, left, right;
    }

    static final List<Class<?>> classes = new ArrayList<>();
    static final Map<String, List<Executable>> overloads = new HashMap<>();
    static final Map<Class<?>, Shape> shapes = new HashMap<>();
    static ByteBuffer in, out = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    /** The object of the problem's class. */
    static Object made;

    /** `names` are those of the author's classes, the likeliest first. */
    public static void run(String file, String wanted, String... names) throws Throwable {
        try (OutputStream results = new FileOutputStream("result")) {
            readInput();
            for (String name : names) {
                try {
                    addClass(Class.forName(name, false, Driver.class.getClassLoader()));
                } catch (ClassNotFoundException nested) {
                    // It is added with the class around it.
                }
            }
            try {
                for (int calls = in.getInt(); calls > 0; calls--) {
                    String target = text();
                    call(target, text());
                    // A class may get very many calls, and only a crash asks for their results so far.
                    if (target.equals("function")) flush(results);
                }
            } finally {
                flush(results);
            }
        } catch (Misfit misfit) {
            System.err.println(file + ": error: the parameters do not fit. The problem asks for:\n\n" + wanted);
            System.exit(1);
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            throw withoutOurFrames(wrapper.getCause());
        }
        System.out.flush();
        // The author's threads may still be waiting for work.
        Runtime.getRuntime().halt(0);
    }

    static void readInput() throws IOException {
        InputStream input = new FileInputStream(FileDescriptor.in);
        byte[] bytes = new byte[input.available() + 1];
        for (int size = 0, count; (count = input.read(bytes, size, Math.min(1 << 16, bytes.length - size))) > 0; ) {
            size += count;
            if (size == bytes.length) bytes = Arrays.copyOf(bytes, 2 * size);
        }
        in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static void flush(OutputStream results) throws IOException {
        results.write(out.array(), 0, out.position());
        out.clear();
    }

    static void addClass(Class<?> own) {
        classes.add(own);
        for (Class<?> nested : own.getDeclaredClasses()) addClass(nested);
    }

    static Throwable withoutOurFrames(Throwable error) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!frame.getClassName().matches(".*judge_driver.*|(java.lang|sun|jdk.internal).(reflect|misc|invoke).*")) {
                frames.add(frame);
            }
        }
        error.setStackTrace(frames.toArray(new StackTraceElement[0]));
        return error;
    }

    /** Calls the first overload that the arguments fit. */
    static void call(String target, String name) throws Exception {
        in.get();
        int changed = (int) in.getLong(), count = count(), start = in.position();
        for (Executable overload : overloads(target, name)) {
            Object[] arguments;
            try {
                in.position(start);
                arguments = arguments(overload, count);
            } catch (Misfit misfit) {
                continue;
            }
            Object result = null;
            if (target.equals("new")) {
                made = ((Constructor<?>) overload).newInstance(arguments);
            } else {
                boolean needsObject = target.equals("function") && !Modifier.isStatic(overload.getModifiers());
                result = ((Method) overload).invoke(needsObject ? blank(overload.getDeclaringClass()) : made, arguments);
            }
            putResult(result);
            if (changed >= 0) putResult(arguments[changed]);
            return;
        }
        throw new Misfit();
    }

    static List<Executable> overloads(String target, String name) {
        List<Executable> found = overloads.get(name);
        if (found != null) return found;
        overloads.put(name, found = new ArrayList<>());
        if (target.equals("method")) {
            for (Class<?> own = made.getClass(); own != null; own = own.getSuperclass()) {
                addOverloads(found, own.getDeclaredMethods(), name);
            }
            return found;
        }
        for (Class<?> own : classes) {
            if (target.equals("function")) addOverloads(found, own.getDeclaredMethods(), name);
            else if (own.getSimpleName().equals(name)) addOverloads(found, own.getDeclaredConstructors(), own.getName());
        }
        return found;
    }

    /** A helper with the same name is seldom as visible as the answer, so it comes later. */
    static void addOverloads(List<Executable> found, Executable[] members, String name) {
        for (int visibility : new int[] {Modifier.PUBLIC, 0, Modifier.PROTECTED, Modifier.PRIVATE}) {
            for (Executable member : members) {
                int own = member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE);
                if (own != visibility || !member.getName().equals(name) || Modifier.isAbstract(member.getModifiers())) continue;
                if (member.getDeclaringClass().getClassLoader() != null) member.setAccessible(true);
                found.add(member);
            }
        }
    }

    static Object[] arguments(Executable overload, int count) throws Exception {
        Type[] types = overload.getGenericParameterTypes();
        if (types.length != count || overload.getParameterCount() != count) throw new Misfit();
        Object[] arguments = new Object[count];
        for (int at = 0; at < count; at++) arguments[at] = value(types[at]);
        return arguments;
    }

    static Constructor<?> simplestConstructor(Class<?> own) throws Misfit {
        Constructor<?> best = null;
        for (Constructor<?> other : own.getDeclaredConstructors()) {
            if (best == null || other.getParameterCount() < best.getParameterCount()) best = other;
        }
        if (best == null) throw new Misfit();
        best.setAccessible(true);
        return best;
    }

    /** Zeros and nulls; and for an inner class, an object of the class around it. */
    static Object[] blankArguments(Constructor<?> constructor) throws Exception {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            boolean isOuter = types[at] == constructor.getDeclaringClass().getDeclaringClass();
            arguments[at] = isOuter ? blank(types[at]) : Array.get(Array.newInstance(types[at], 1), 0);
        }
        return arguments;
    }

    static Object blank(Class<?> own) throws Exception {
        Constructor<?> constructor = simplestConstructor(own);
        return constructor.newInstance(blankArguments(constructor));
    }

    /** Reads a tag and the count after it. */
    static int count() {
        in.get();
        return in.getInt();
    }

    static String text() {
        int size = count(), start = in.position();
        in.position(start + size);
        return new String(in.array(), start, size, StandardCharsets.UTF_8);
    }

    static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        return type instanceof GenericArrayType ? Array.newInstance(raw(itemOf(type)), 0).getClass() : Object.class;
    }

    static Type itemOf(Type type) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    static Object value(Type type) throws Exception {
        Class<?> own = raw(type);
        byte tag = in.get(in.position());
        if (tag == 'I' || tag == 'l') return list(own, itemOf(type), tag == 'I');
        if (tag == 's') {
            String text = text();
            if (own.isInstance(text)) return text;
            if (own == char[].class) return text.toCharArray();
            if ((own == char.class || own == Character.class) && text.length() == 1) return text.charAt(0);
            throw new Misfit();
        }
        in.get();
        if (tag == 'L' || tag == 'T') return nodes(own, tag == 'T');
        if (tag == 'i') return integer(in.getLong(), own);
        if (tag == 'd') return real(in.getDouble(), own);
        if (own == boolean.class || own.isInstance(true)) return tag == 't';
        throw new Misfit();
    }

    static Object integer(long number, Class<?> own) throws Misfit {
        if (number == (int) number && (own == int.class || own.isAssignableFrom(Integer.class))) return (int) number;
        if (own == long.class || own.isAssignableFrom(Long.class)) return number;
        return own == BigInteger.class ? BigInteger.valueOf(number) : real(number, own);
    }

    static Object real(double number, Class<?> own) throws Misfit {
        if (own == double.class || own.isAssignableFrom(Double.class)) return number;
        if (own == float.class || own == Float.class) return (float) number;
        throw new Misfit();
    }

    @SuppressWarnings("unchecked")
    static Object list(Class<?> own, Type item, boolean isPacked) throws Exception {
        int count = count();
        Class<?> itemClass = raw(item);
        if (isPacked && own == int[].class) {
            int[] numbers = new int[count];
            for (int at = 0; at < count; at++) {
                long number = in.getLong();
                if (number != (numbers[at] = (int) number)) throw new Misfit();
            }
            return numbers;
        }
        if (isPacked && own == long[].class) {
            long[] numbers = new long[count];
            for (int at = 0; at < count; at++) numbers[at] = in.getLong();
            return numbers;
        }
        List<Object> items = new ArrayList<>(count);
        for (int at = 0; at < count; at++) items.add(isPacked ? integer(in.getLong(), itemClass) : value(item));
        if (own.isInstance(items)) return items;
        if (own.isAssignableFrom(LinkedList.class)) return new LinkedList<>(items);
        if (own.isArray()) {
            Object array = Array.newInstance(itemClass, count);
            if (!itemClass.isPrimitive()) return items.toArray((Object[]) array);
            for (int at = 0; at < count; at++) Array.set(array, at, items.get(at));
            return array;
        }
        if (own.isInterface() || !Collection.class.isAssignableFrom(own)) throw new Misfit();
        Collection<Object> collection = (Collection<Object>) own.getConstructor().newInstance();
        collection.addAll(items);
        return collection;
    }

    static Shape shapeOf(Class<?> own) {
        Shape shape = shapes.get(own);
        if (shape != null) return shape;
        shapes.put(own, shape = new Shape());
        // Java's own classes are no nodes, and their fields are closed.
        if (own.getClassLoader() == null) return shape;
        for (Field field : own.getDeclaredFields()) {
            field.setAccessible(true);
            String name = field.getName();
            if (name.equals("val") || name.equals("data") || name.equals("value")) shape.value = field;
            if (name.equals("next")) shape.next = field;
            if (name.equals("left")) shape.left = field;
            if (name.equals("right")) shape.right = field;
        }
        return shape;
    }

    /** Reads a linked list or a tree, and gives its first node. */
    static Object nodes(Class<?> own, boolean isTree) throws Exception {
        Shape shape = shapeOf(own);
        if (shape.value == null || (isTree ? shape.left == null || shape.right == null : shape.next == null)) throw new Misfit();
        Constructor<?> constructor = simplestConstructor(own);
        Object[] blanks = blankArguments(constructor), nodes = new Object[count()];
        for (int at = 0; at < nodes.length; at++) {
            if (isTree && in.get() == 'n') continue;
            nodes[at] = constructor.newInstance(blanks);
            shape.value.set(nodes[at], integer(in.getLong(), shape.value.getType()));
        }
        for (int at = 0, child = 1; at < nodes.length && child < nodes.length; at++) {
            if (nodes[at] == null) continue;
            (isTree ? shape.left : shape.next).set(nodes[at], nodes[child++]);
            if (isTree && child < nodes.length) shape.right.set(nodes[at], nodes[child++]);
        }
        return nodes.length == 0 ? null : nodes[0];
    }

    /** Writes a tag, and makes room for `size` bytes after it. */
    static ByteBuffer tag(char tag, long size) {
        if (out.remaining() <= size) {
            ByteBuffer full = out;
            int capacity = (int) Math.min(Integer.MAX_VALUE, 2L * full.capacity() + size);
            out = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(full.array(), 0, full.position());
        }
        return out.put((byte) tag);
    }

    static void putResult(Object value) throws Exception {
        int start = out.position();
        try {
            put(value, 0);
        } catch (Cycle cycle) {
            out.position(start);
            tag('c', 0);
        }
    }

    static void put(Object value, int depth) throws Exception {
        if (depth > MOST_DEPTH) throw new Cycle();
        if (value == null) {
            tag('n', 0);
        } else if (value instanceof Boolean) {
            tag((Boolean) value ? 't' : 'f', 0);
        } else if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
            tag('d', 8).putDouble(((Number) value).doubleValue());
        } else if (value instanceof Number && !(value instanceof BigInteger && ((BigInteger) value).bitLength() > 63)) {
            tag('i', 8).putLong(((Number) value).longValue());
        } else if (value instanceof CharSequence || value instanceof Character) {
            byte[] text = value.toString().getBytes(StandardCharsets.UTF_8);
            tag('s', 4L + text.length).putInt(text.length).put(text);
        } else if (value instanceof int[]) {
            int[] numbers = (int[]) value;
            tag('I', 4 + 8L * numbers.length).putInt(numbers.length);
            for (int number : numbers) out.putLong(number);
        } else if (value instanceof long[]) {
            long[] numbers = (long[]) value;
            tag('I', 4 + 8L * numbers.length).putInt(numbers.length);
            for (long number : numbers) out.putLong(number);
        } else if (value instanceof Collection) {
            put(((Collection<?>) value).toArray(), depth);
        } else if (value instanceof Object[]) {
            tag('l', 4).putInt(((Object[]) value).length);
            for (Object item : (Object[]) value) put(item, depth + 1);
        } else if (value.getClass().isArray()) {
            tag('l', 4).putInt(Array.getLength(value));
            for (int at = 0; at < Array.getLength(value); at++) put(Array.get(value, at), depth + 1);
        } else {
            putObject(value, shapeOf(value.getClass()), depth);
        }
    }

    static void putObject(Object object, Shape shape, int depth) throws Exception {
        boolean hasBranches = shape.left != null && shape.right != null;
        if (shape.value == null || !hasBranches && shape.next == null) {
            tag('?', 0);
            put(object.getClass().getSimpleName(), depth);
        } else if (hasBranches && (shape.next == null || shape.next.get(object) == null)) {
            put(treeValues(object, shape), depth);
        } else {
            put(listValues(object, shape), depth);
        }
    }

    static List<Object> listValues(Object node, Shape shape) throws Exception {
        List<Object> values = new ArrayList<>();
        for (Object mark = null; node != null; node = shape.next.get(node)) {
            if (node == mark) throw new Cycle();
            values.add(shape.value.get(node));
            if (Integer.bitCount(values.size()) == 1) mark = node;
        }
        return values;
    }

    /** In level order, without nulls at the end. */
    static List<Object> treeValues(Object root, Shape shape) throws Exception {
        refuseCycle(root, shape, 1, null);
        List<Object> slots = new ArrayList<>();
        slots.add(root);
        int end = 0;
        for (int at = 0; at < slots.size(); at++) {
            Object node = slots.get(at);
            if (node == null) continue;
            slots.add(shape.left.get(node));
            slots.add(shape.right.get(node));
            slots.set(at, shape.value.get(node));
            end = at + 1;
        }
        return slots.subList(0, end);
    }

    /** Parents may share a child, so this is Brent's test on each path: `mark` moves at each power of two. */
    static void refuseCycle(Object node, Shape shape, int depth, Object mark) throws Exception {
        if (node == null) return;
        if (node == mark) throw new Cycle();
        if (Integer.bitCount(depth) == 1) mark = node;
        refuseCycle(shape.left.get(node), shape, depth + 1, mark);
        refuseCycle(shape.right.get(node), shape, depth + 1, mark);
    }
}
