// Calls an author's function. `function/wire.rs` describes the bytes.
//
// This comes before the author's code, out of reach of its macros. It is compiled again after each
// edit, so it uses the C library where the templates of C++'s would take longer.

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace judge_driver {

// The problem's types. That of an argument is not known if the cases are ordinary text.
struct int_shape;
struct float_shape;
struct bool_shape;
struct char_shape;
struct string_shape;
struct linked_shape;
struct tree_shape;
struct any_shape { using item = any_shape; };
template <class Item> struct list_shape { using item = Item; };

// What the author's types are.

template <class A, class B> constexpr bool same = std::is_same_v<A, B>;
template <class T> constexpr bool is_c_string = same<T, char*> || same<T, const char*>;
template <class T>
constexpr bool is_string = same<T, std::string> || same<T, std::string_view> || is_c_string<T>;
template <class T> constexpr bool is_c_array = std::is_pointer_v<T> || std::is_array_v<T>;
template <class T> using c_item = std::remove_cv_t<std::remove_pointer_t<std::decay_t<T>>>;

#define JUDGE_DRIVER_TRAIT(name, expression)                  \
    template <class T, class = void> constexpr bool name = false; \
    template <class T> constexpr bool name<T, decltype(void(std::declval<T&>() expression))> = true
JUDGE_DRIVER_TRAIT(is_linked, ->next);
JUDGE_DRIVER_TRAIT(is_tree, ->left);
JUDGE_DRIVER_TRAIT(has_val, ->val);
JUDGE_DRIVER_TRAIT(is_pair, .second);
JUDGE_DRIVER_TRAIT(is_container, .begin());
JUDGE_DRIVER_TRAIT(can_resize, .resize(0));

template <class Shape, class = void> constexpr bool is_list = false;
template <class Shape> constexpr bool is_list<Shape, std::void_t<typename Shape::item>> = true;

// Whether `T` can hold a value of the problem's. A C array has no length, and so is no result.
template <class T, class Shape, bool is_result> constexpr bool fits() {
    constexpr bool any = same<Shape, any_shape>;
    if constexpr (same<T, char>) {
        return any || same<Shape, char_shape>;
    } else if constexpr (std::is_integral_v<T>) {
        return any || same<Shape, int_shape> || same<Shape, bool_shape> ||
               (is_result && same<Shape, float_shape>);
    } else if constexpr (std::is_floating_point_v<T>) {
        return any || same<Shape, float_shape>;
    } else if constexpr (is_string<T> && !same<Shape, list_shape<char_shape>>) {
        return any || same<Shape, string_shape> || same<Shape, char_shape>;
    } else if constexpr (same<Shape, linked_shape> || same<Shape, tree_shape>) {
        return same<Shape, tree_shape> ? is_tree<T> : is_linked<T>;
    } else if constexpr (!is_list<Shape> || (is_string<T> && !is_c_string<T>)) {
        return false;
    } else if constexpr (is_c_array<T>) {
        return !is_result && fits<c_item<T>, typename Shape::item, is_result>();
    } else if constexpr (is_pair<T>) {
        return fits<typename T::first_type, typename Shape::item, is_result>() &&
               fits<typename T::second_type, typename Shape::item, is_result>();
    } else if constexpr (is_container<T>) {
        return fits<typename T::value_type, typename Shape::item, is_result>();
    } else {
        return false;
    }
}

template <class Pointer> auto& value_of(Pointer node) {
    if constexpr (has_val<Pointer>) return node->val;
    else return node->data;
}

// The request.

[[noreturn]] inline void fail(const char* why) {
    std::fprintf(stderr, "%s\n", why);
    std::exit(1);
}

inline void require_fit(bool does_fit) {
    if (!does_fit) fail("an argument does not fit the type of its parameter");
}

template <class T> T load(const char* at) {
    T number;
    std::memcpy(&number, at, sizeof number);
    return number;
}

// A value in the request. One byte of a string has the tag `b`.
struct Value {
    char tag;
    const char* body;

    static Value at(const char* start) { return {*start, start + 1}; }
    size_t count() const { return load<uint32_t>(body); }
    const char* content() const { return body + 4; }

    [[gnu::noinline]] const char* end() const {
        if (tag == 'i' || tag == 'd') return body + 8;
        if (tag == 's' || tag == 'I') return content() + count() * (tag == 's' ? 1 : 8);
        if (tag == 'L' || tag == 'T') return at(body).end();
        if (tag != 'l') return body;
        const char* next = content();
        for (size_t left = count(); left > 0; left--) next = at(next).end();
        return next;
    }
};

// Walks through a list, or through the bytes of a string.
struct Items {
    char tag;
    size_t left;
    const char* next;

    explicit Items(Value list) : tag(list.tag) {
        require_fit(tag == 'I' || tag == 'l' || tag == 's');
        left = list.count();
        next = list.content();
    }

    [[gnu::noinline]] Value take() {
        require_fit(left-- > 0);
        Value item = tag == 'l' ? Value::at(next) : Value{tag == 'I' ? 'i' : 'b', next};
        next = tag == 'l' ? item.end() : next + (tag == 'I' ? 8 : 1);
        return item;
    }
};

[[gnu::noinline]] inline long long integer_of(Value value) {
    if (value.tag == 'i') return load<int64_t>(value.body);
    if (value.tag == 'b') return *value.body;
    if (value.tag == 's' && value.count() == 1) return *value.content();
    require_fit(value.tag == 't' || value.tag == 'f');
    return value.tag == 't';
}

template <class Pointer> Pointer new_node(Value value) {
    using Node = std::remove_pointer_t<Pointer>;
    if (value.tag == 'n') return nullptr;
    Pointer node;
    if constexpr (std::is_default_constructible_v<Node>) node = new Node();
    else node = new Node(0);
    value_of(node) = integer_of(value);
    if constexpr (is_linked<Pointer>) node->next = nullptr;
    if constexpr (is_tree<Pointer>) node->left = node->right = nullptr;
    return node;
}

template <class Pointer> void read_linked(Pointer& head, Items items) {
    for (Pointer* link = &head; items.left > 0; link = &(*link)->next) {
        *link = new_node<Pointer>(items.take());
    }
}

template <class Pointer> void read_tree(Pointer& root, Items items) {
    Pointer** links = new Pointer*[2 * items.left + 1];
    links[0] = &root;
    for (size_t filled = 0, known = 1; filled < known && items.left > 0; filled++) {
        if (Pointer node = *links[filled] = new_node<Pointer>(items.take())) {
            links[known++] = &node->left;
            links[known++] = &node->right;
        }
    }
    delete[] links;
}

// `target` starts as zero, or empty.
template <class Shape, class T> void read(T& target, Value value) {
    if constexpr (std::is_arithmetic_v<T>) {
        if (std::is_floating_point_v<T> && value.tag == 'd') target = load<double>(value.body);
        else target = integer_of(value);
    } else if constexpr (same<T, std::string> || same<T, std::string_view>) {
        require_fit(value.tag == 's');
        target = std::string_view(value.content(), value.count());
    } else if constexpr (is_c_string<T>) {
        Items items(value);
        char* text = new char[items.left + 1]();
        for (target = text; items.left > 0;) *text++ = integer_of(items.take());
    } else if constexpr (same<Shape, linked_shape>) {
        read_linked(target, Items(Value::at(value.body)));
    } else if constexpr (same<Shape, tree_shape>) {
        read_tree(target, Items(Value::at(value.body)));
    } else if constexpr (is_pair<T>) {
        Items items(value);
        read<typename Shape::item>(target.first, items.take());
        read<typename Shape::item>(target.second, items.take());
    } else if constexpr (is_c_array<T>) {
        Items items(value);
        c_item<T>* place;
        if constexpr (std::is_pointer_v<T>) {
            target = place = new c_item<T>[items.left]();
        } else {
            require_fit(items.left <= std::extent_v<T>);
            place = target;
        }
        while (items.left > 0) read<typename Shape::item>(*place++, items.take());
    } else {
        using Item = typename T::value_type;
        Items items(value);
        if constexpr (can_resize<T>) target = T(items.left);
        require_fit(target.size() == items.left);
        for (auto&& item : target) {
            if constexpr (!std::is_integral_v<Item>) {
                read<typename Shape::item>(item, items.take());
            } else if (items.tag == 'I') {
                item = load<int64_t>(items.next);
                items.next += 8;
            } else {
                item = integer_of(items.take());
            }
        }
    }
}

// The results.

inline FILE* results;

[[gnu::noinline]] inline void put(char tag, const void* body = "", size_t size = 0) {
    putc_unlocked(tag, results);
    std::fwrite(body, 1, size, results);
}

inline void put_count(char tag, uint32_t count) { put(tag, &count, 4); }
inline void put_integer(int64_t number) { put('i', &number, 8); }

inline void put_text(const char* text, size_t size) {
    put_count('s', size);
    std::fwrite(text, 1, size, results);
}

template <class Container> void write_integers(const Container& numbers) {
    put_count('I', numbers.size());
    int64_t block[512];
    size_t held = 0;
    for (int64_t number : numbers) {
        block[held++] = number;
        if (held == std::size(block)) std::fwrite(block, 8, std::exchange(held, 0), results);
    }
    std::fwrite(block, 8, held, results);
}

template <class Pointer> void write_linked(Pointer head) {
    size_t count = 0;
    for (Pointer node = head, slow = head; node;) {
        node = node->next;
        if (++count % 2 == 0) slow = slow->next;
        if (node == slow) return put('c');
    }
    put_count('l', count);
    for (; head; head = head->next) put_integer(value_of(head));
}

// Gives false for a cycle. Two parents may share a child, so a node is compared only with an
// ancestor: the last one at a depth that is a power of two, as in Brent's algorithm.
template <class Pointer>
[[gnu::noinline]] bool count_nodes(Pointer node, Pointer ancestor, size_t depth, size_t& count) {
    if (!node) return true;
    if (node == ancestor) return false;
    if ((depth & (depth - 1)) == 0) ancestor = node;
    count++;
    return count_nodes<Pointer>(node->left, ancestor, depth + 1, count) &&
           count_nodes<Pointer>(node->right, ancestor, depth + 1, count);
}

template <class Pointer> void write_tree(Pointer root) {
    size_t count = 0;
    if (!count_nodes<Pointer>(root, nullptr, 1, count)) return put('c');
    put_count('l', 2 * count + 1);
    Pointer* queue = new Pointer[2 * count + 1];
    queue[0] = root;
    for (size_t done = 0, known = 1; done < known; done++) {
        if (Pointer node = queue[done]) {
            put_integer(value_of(node));
            queue[known++] = node->left;
            queue[known++] = node->right;
        } else {
            put('n');
        }
    }
    delete[] queue;
}

template <class Shape, class T> void write(const T& value) {
    if constexpr (same<T, char>) {
        put_text(&value, 1);
    } else if constexpr (std::is_integral_v<T>) {
        put_integer(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        double number = value;
        put('d', &number, 8);
    } else if constexpr (is_c_string<T>) {
        value ? put_text(value, std::strlen(value)) : put('n');
    } else if constexpr (is_string<T>) {
        put_text(value.data(), value.size());
    } else if constexpr (same<Shape, linked_shape>) {
        write_linked(value);
    } else if constexpr (same<Shape, tree_shape>) {
        write_tree(value);
    } else if constexpr (is_pair<T>) {
        put_count('l', 2);
        write<typename Shape::item>(value.first);
        write<typename Shape::item>(value.second);
    } else if constexpr (same<typename Shape::item, int_shape>) {
        write_integers(value);
    } else {
        put_count('l', value.size());
        for (const typename T::value_type& item : value) write<typename Shape::item>(item);
    }
}

// A C array still has the length that it was `given`.
template <class Shape, class T> void write_changed(const T& value, Value given) {
    if constexpr (is_c_array<T> && is_list<Shape>) {
        Items items(given);
        put_count('l', items.left);
        for (size_t place = 0; items.left > 0; place++) {
            write_changed<typename Shape::item>(value[place], items.take());
        }
    } else {
        write<Shape>(value);
    }
}

// What the generated code uses.

inline const char* unread;
inline size_t calls_left;
inline Value call_name;

inline Value take_value() {
    Value value = Value::at(unread);
    unread = value.end();
    return value;
}

inline bool call_is(const char* name) {
    size_t length = std::strlen(name);
    return call_name.count() == length && !std::memcmp(call_name.content(), name, length);
}

// Ends the call before it, whose result then outlasts a crash. Stops at the first argument.
[[gnu::noinline]] inline bool next_call() {
    std::fflush(results);
    if (calls_left == 0) return false;
    calls_left--;
    // The generated code knows the target, and which argument is changed.
    take_value();
    call_name = take_value();
    take_value();
    unread = Value::at(unread).content();
    return true;
}

// The next argument. It converts to whichever type its parameter has, so the compiler chooses among
// overloads. What it makes is never freed, as the author may keep a reference to it.
template <class Shape, bool is_changed = false> struct Argument {
    Value given = take_value();
    void* made = nullptr;
    void (*write_made)(void*, Value) = nullptr;

    template <class T, class Plain = std::remove_cv_t<T>,
              class = std::enable_if_t<fits<Plain, Shape, false>()>>
    operator T&() {
        Plain* value = new Plain();
        read<Shape>(*value, given);
        if constexpr (is_changed) {
            made = value;
            write_made = [](void* own, Value old) { write_changed<Shape>(*(Plain*)own, old); };
        }
        return *value;
    }

    void write_back() { write_made(made, given); }
};

template <class Shape, class T, class = std::enable_if_t<fits<T, Shape, true>()>>
void write_result(const T& result) {
    write<Shape>(result);
}

inline void write_no_result() { put('n'); }

inline const char* read_request() {
    size_t size = 0;
    char* bytes = nullptr;
    for (size_t room = 1 << 16;; room *= 2) {
        bytes = static_cast<char*>(std::realloc(bytes, room));
        if (!bytes) fail("std::bad_alloc");
        size += std::fread(bytes + size, 1, room - size, stdin);
        if (size < room) return size < 4 ? nullptr : bytes;
    }
}

// It is generated, and makes the calls.
void serve();

}  // namespace judge_driver

int main() {
    using namespace judge_driver;
    // What the author prints before a crash is then not lost.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    const char* request = read_request();
    results = std::fopen("result", "wb");
    if (!request || !results) fail("the arguments cannot be read, or the result cannot be written");
    calls_left = load<uint32_t>(request);
    unread = request + 4;
    serve();
}

// The author's `main` becomes a template that is never used, so it need not return anything.
#define main(...) judge_driver_unused(); template <class = void> auto judge_driver_main(__VA_ARGS__)

// The sites' nodes, which differ in their names.
#define JUDGE_DRIVER_LINKED(Node, Item, value)                                         \
    struct Node {                                                                      \
        Item value;                                                                    \
        Node* next;                                                                    \
        Node(Item value = Item(), Node* next = nullptr) : value(value), next(next) {}  \
    }
#define JUDGE_DRIVER_TREE(Node, Item, value)                                           \
    struct Node {                                                                      \
        Item value;                                                                    \
        Node *left, *right;                                                            \
        Node(Item value = Item(), Node* left = nullptr, Node* right = nullptr)         \
            : value(value), left(left), right(right) {}                                \
    }
