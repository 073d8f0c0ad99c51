// Adapts a C++ container that has the standard's interface for sequences, or any part of it beyond
// push_back, size, begin and end. It needs C++14.
//
//     const lf_subject listfuzz_subject = listfuzz::adapt<std::vector>("vector");
//
// The container is held to the standard's guarantees on exceptions and on iterators.
#ifndef LISTFUZZ_HPP
#define LISTFUZZ_HPP

#include "listfuzz.h"

#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace listfuzz {

// ---- Elements. Each begins with the bytes that the harness knows it by. ----

using pattern = std::uint64_t; // 0 in one that is blank: made from nothing, or moved from

struct trivial_element {
    pattern bytes;
};

// A copy fails as if it had to allocate, so `fail` reaches it.
struct failed_copy {};

template <bool moves_can_throw> class element {
  public:
    element() : element(pattern{0}) {
    }
    explicit element(pattern given) : bytes(copied(given)), self(this) {
        lf_count_blocks(1);
    }
    element(const element &other) : element(other.lend()) {
    }
    // NOLINTNEXTLINE(performance-noexcept-move-constructor,bugprone-exception-escape)
    element(element &&other) noexcept(!moves_can_throw) : bytes(other.give_up()), self(this) {
        lf_count_blocks(1);
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies before it drops
    element &operator=(const element &other) {
        return replace(copied(other.lend()));
    }
    // One that is moved to itself is left blank, as a string may be.
    // NOLINTNEXTLINE(performance-noexcept-move-constructor,bugprone-exception-escape)
    element &operator=(element &&other) noexcept(!moves_can_throw) {
        replace(other.give_up());
        return &other == this ? replace(0) : *this;
    }
    ~element() {
        replace(0);
        self = nullptr;
        lf_count_blocks(-1);
    }

  private:
    pattern bytes;
    const element *volatile self; // shows one that was never made, is destroyed, or was memcpy'd

    static pattern copied(pattern given) {
        if (given != 0) {
            lf_element_copied(&given);
        }
        return given;
    }
    pattern checked(void (*use)(const void *)) const {
        if (self != this) {
            const pattern of_no_element = ~pattern{0};
            use(&of_no_element);
        }
        return bytes;
    }
    pattern lend() const {
        if (!lf_may_allocate(0)) {
            throw failed_copy();
        }
        return checked(lf_element_copied);
    }
    pattern give_up() {
        const pattern given = moves_can_throw ? lend() : checked(lf_element_copied);
        bytes = 0;
        return given;
    }
    element &replace(pattern given) {
        if (checked(lf_element_dropped) != 0) {
            lf_element_dropped(&bytes);
        }
        bytes = given;
        return *this;
    }
};

namespace detail {

// ---- Operands ----

template <class List> using item_of = typename std::decay_t<List>::value_type;

template <class List> item_of<List> make(const List &, const void *bytes) {
    pattern given;
    std::memcpy(&given, bytes, sizeof given);
    return item_of<List>{given};
}

// The element itself if it lies in a list, and otherwise one that lasts for the call.
template <class List>
const item_of<List> &item(const List &, const void *bytes, const item_of<List> &made) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): that is its purpose
    return lf_is_own_storage(bytes) ? *static_cast<const item_of<List> *>(bytes) : made;
}

template <class List> List &other(const List &, void *source) {
    return *static_cast<List *>(source);
}

// Fresh elements, as a range that is made before anything can fail.
template <class List> class batch {
  public:
    batch(const List &list, const void *bytes, lf_index given) : count(given) {
        lf_pause_faults();
        items.reset(new item_of<List>[static_cast<std::size_t>(count)]);
        for (lf_index i = 0; i < count; i++) {
            items.get()[i] = make(list, static_cast<const pattern *>(bytes) + i);
        }
        lf_resume_faults();
    }
    const item_of<List> *begin() const {
        return items.get();
    }
    const item_of<List> *end() const {
        return items.get() + count;
    }

  private:
    std::unique_ptr<item_of<List>[]> items;
    lf_index count;
};

template <class List> auto at(List &list, lf_index index) {
    return std::next(list.begin(), index);
}

template <class Item> void look(const Item &item, void *out) {
    std::memcpy(out, static_cast<const void *>(&item), sizeof(pattern));
}

// Gives the harness a copy of the item at that end, of a list that is about to destroy its own.
template <class Item> void take(const Item &item, void *out) {
    look(item, out);
    if (!std::is_same<Item, trivial_element>::value) {
        lf_element_copied(out);
    }
}

template <class List, class... Arguments> void *create(const List *, Arguments &&...arguments) {
    return new List(std::forward<Arguments>(arguments)...);
}

inline std::size_t size(lf_index number) {
    return static_cast<std::size_t>(number);
}

// What is wrong with the last iterator that a call returned, for an invariant to tell.
inline const char *&complaint() {
    static const char *text;
    return text;
}

template <class List> struct expected_place {
    List &list;
    lf_index index;
};

template <class List> expected_place<List> gives(List &list, lf_index index) {
    return {list, index};
}

// After a call that returns nothing, the built-in comma applies.
template <class List>
void operator,(const typename List::iterator &result, expected_place<List> expected) {
    if (result != at(expected.list, expected.index)) {
        complaint() = "the call returned an iterator to another place than its change";
    }
}

// ---- What a container has ----

#define LISTFUZZ_RETURNS(...)                                                                      \
    ->decltype(__VA_ARGS__) {                                                                      \
        return __VA_ARGS__;                                                                        \
    }
#define LISTFUZZ_DOES(...) LISTFUZZ_RETURNS(void((__VA_ARGS__)))

// A call with 0 picks the first of each pair, where the container allows it.
#define LISTFUZZ_ASK(name, otherwise, ...)                                                         \
    template <class List>                                                                          \
    auto name(List &list, int) LISTFUZZ_RETURNS(__VA_ARGS__) template <class List>                 \
    auto name(List &, long) LISTFUZZ_RETURNS(otherwise)

// clang-format off
LISTFUZZ_ASK(buffer_of, nullptr, static_cast<const void *>(list.data()))
LISTFUZZ_ASK(capacity_of, LF_NOT_SHOWN, static_cast<lf_index>(list.capacity()))
LISTFUZZ_ASK(max_size_of, std::size_t{0}, std::size_t{list.max_size()})
LISTFUZZ_ASK(has_buffer, std::false_type(), (void(list.data()), std::true_type()))
LISTFUZZ_ASK(has_capacity, std::false_type(), (void(list.capacity()), std::true_type()))
LISTFUZZ_ASK(has_links, std::false_type(), (list.splice(list.end(), list), std::true_type()))
LISTFUZZ_ASK(has_at, std::false_type(), (void(list.at(0)), std::true_type()))
// clang-format on

// What an exception may leave. `basic` is any valid contents.
enum guarantee { strong, strong_unless_an_element_throws, strong_at_the_end, basic };

template <template <class...> class Container> class adapter {
    using usual = Container<element<false>>;
    static usual &sample();
    static constexpr bool is_contiguous = decltype(has_buffer(sample(), 0))::value;
    static constexpr bool is_linked = decltype(has_links(sample(), 0))::value;
    static constexpr bool is_array = is_contiguous && decltype(has_capacity(sample(), 0))::value;

    // The kind of element of the running program, which has to make a list before it can use one.
    static int &kind() {
        static int current;
        return current;
    }

    template <class Use> static auto typed(void *list, Use use) {
        return kind() == 0   ? use(static_cast<usual *>(list))
               : kind() == 1 ? use(static_cast<Container<element<true>> *>(list))
                             : use(static_cast<Container<trivial_element> *>(list));
    }

    static bool is_at_the_end(lf_index length, lf_index index, const void *) {
        return index == length;
    }
    static bool is_at_the_end(lf_index length, const lf_operands *given) {
        return given->numbers[0] == length;
    }
    template <class... Arguments> static bool is_at_the_end(lf_index, Arguments...) {
        return false;
    }

    static bool adds_one(const void *) {
        return true;
    }
    static bool adds_one(lf_index, const void *) {
        return true;
    }
    template <class... Arguments> static bool adds_one(Arguments...) {
        return false;
    }

    template <class List, class Call, class... Arguments>
    static int attempt(List &list, guarantee promise, Call &call, Arguments... arguments) {
        if (promise == strong_at_the_end &&
            is_at_the_end(static_cast<lf_index>(list.size()), arguments...)) {
            promise = strong;
        }
        const std::size_t most = max_size_of(list, 0);
        const bool may_be_full = most != 0 && most < std::size_t{1} << 20 &&
                                 (list.size() == most || !adds_one(arguments...));
        int status = may_be_full ? LF_NOT_SUPPORTED : LF_NO_MEMORY;
        try {
            call(list, arguments...);
            return LF_OK;
        } catch (const failed_copy &) {
            promise = promise == strong || (is_linked && promise != basic) ? strong : basic;
            status = LF_NO_MEMORY;
        } catch (const std::out_of_range &) {
            return LF_OUT_OF_RANGE;
        } catch (const std::length_error &) {
            status = most == 0 ? LF_NOT_SUPPORTED : status;
        } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch): `status` says it
        }
        lf_set_contract(promise == basic ? LF_ANY_VALID : LF_UNCHANGED);
        return status;
    }

    // Sets the function, if the call compiles for this container.
    template <class... Arguments, class Call>
    static auto offer(int (*&function)(void *, Arguments...), guarantee promise, Call call, int)
        -> decltype(call(sample(), std::declval<Arguments>()...)) {
        static const Call kept = call;
        static const guarantee promised = promise;
        function = [](void *list, Arguments... arguments) {
            return typed(list,
                         [&](auto *self) { return attempt(*self, promised, kept, arguments...); });
        };
    }
    template <class Function, class Call> static void offer(Function &, guarantee, Call, long) {
    }

#define LISTFUZZ_OFFER(function, promise, parameters, ...)                                         \
    offer(subject.function, promise, [] parameters LISTFUZZ_DOES(__VA_ARGS__), 0)
#define LISTFUZZ_ITEM item(list, bytes, make(list, bytes))

    // clang-format off
    static void offer_common_ops(lf_subject &subject) {
        LISTFUZZ_OFFER(append, strong, (auto &list, const void *bytes),
                       list.push_back(LISTFUZZ_ITEM));
        LISTFUZZ_OFFER(prepend, strong, (auto &list, const void *bytes),
                       list.push_front(LISTFUZZ_ITEM));
        LISTFUZZ_OFFER(insert, strong_at_the_end, (auto &list, lf_index index, const void *bytes),
                       list.insert(at(list, index), LISTFUZZ_ITEM), gives(list, index));
        LISTFUZZ_OFFER(set, strong, (auto &list, lf_index index, const void *bytes),
                       *at(list, index) = LISTFUZZ_ITEM);
        LISTFUZZ_OFFER(get, strong, (auto &list, lf_index index, void *out),
                       look(list.at(size(index)), out));
        LISTFUZZ_OFFER(pop, strong, (auto &list, void *out),
                       take(list.back(), out), list.pop_back());
        LISTFUZZ_OFFER(shift, strong, (auto &list, void *out),
                       take(list.front(), out), list.pop_front());
        LISTFUZZ_OFFER(erase, strong_unless_an_element_throws, (auto &list, lf_index index),
                       list.erase(at(list, index)), gives(list, index));
        LISTFUZZ_OFFER(erase_range, strong_unless_an_element_throws,
                       (auto &list, lf_index index, lf_index count),
                       list.erase(at(list, index), at(list, index + count)), gives(list, index));
        LISTFUZZ_OFFER(insert_many, strong_unless_an_element_throws,
                       (auto &list, lf_index index, const void *bytes, lf_index count),
                       insert_range(list, index, fresh(list, bytes, count)));
        LISTFUZZ_OFFER(extend, strong_unless_an_element_throws, (auto &list, void *source),
                       insert_range(list, static_cast<lf_index>(list.size()), other(list, source)));
        LISTFUZZ_OFFER(resize, is_array ? strong : basic, (auto &list, lf_index length),
                       list.resize(size(length)));
        LISTFUZZ_OFFER(reserve, strong, (auto &list, lf_index capacity),
                       list.reserve(size(capacity)));
        LISTFUZZ_OFFER(trim, strong, (auto &list), list.shrink_to_fit());
        LISTFUZZ_OFFER(clear, strong, (auto &list), list.clear());
        LISTFUZZ_OFFER(reverse, strong, (auto &list), list.reverse());
        LISTFUZZ_OFFER(sort, basic, (auto &list), list.sort(is_less()));
        LISTFUZZ_OFFER(copy, strong, (auto &list, void **made), *made = copy_of(list));
        LISTFUZZ_OFFER(swap, basic, (auto &list, void *source), list.swap(other(list, source)));
        LISTFUZZ_OFFER(splice, strong,
                       (auto &list, void *source, lf_index index, lf_index first, lf_index count),
                       list.splice(at(list, index), other(list, source),
                                   at(other(list, source), first),
                                   at(other(list, source), first + count)));
    }

#define LISTFUZZ_OWN_OP(usage, effect, promise, ...)                                               \
    *next = {usage, effect, nullptr};                                                              \
    offer(next->call, promise, [](auto &list, const lf_operands *given) LISTFUZZ_DOES(__VA_ARGS__), 0); \
    next += next->call != nullptr
#define LISTFUZZ_FRESH make(list, given->elements)
#define LISTFUZZ_PLACE at(list, given->numbers[0])
#define LISTFUZZ_GIVES_PLACE gives(list, given->numbers[0])

    // What may be left in a container that is moved from is not specified, so it is cleared.
    static const lf_own_op *own_ops() {
        static lf_own_op ops[LF_MAX_OWN_OPS + 1];
        lf_own_op *next = ops;
        LISTFUZZ_OWN_OP("append_moved list item", "append list item", strong,
                        list.push_back(LISTFUZZ_FRESH));
        LISTFUZZ_OWN_OP("insert_moved list index item", "insert list index item", strong_at_the_end,
                        list.insert(LISTFUZZ_PLACE, LISTFUZZ_FRESH), LISTFUZZ_GIVES_PLACE);
        LISTFUZZ_OWN_OP("emplace_back_own list index", "append_own list index", strong,
                        list.emplace_back(*LISTFUZZ_PLACE));
        LISTFUZZ_OWN_OP("emplace_own list index index2", "insert_own list index index2",
                        strong_at_the_end,
                        list.emplace(LISTFUZZ_PLACE, *at(list, given->numbers[1])),
                        LISTFUZZ_GIVES_PLACE);
        LISTFUZZ_OWN_OP("insert_three_own list index index2",
                        "insert_own list index index2; insert_own list index index; "
                        "insert_own list index index",
                        strong_unless_an_element_throws,
                        list.insert(LISTFUZZ_PLACE, size(3), *at(list, given->numbers[1])),
                        LISTFUZZ_GIVES_PLACE);
        LISTFUZZ_OWN_OP("pad_two_own list index", "append_own list index; append_own list index",
                        is_array ? strong : basic, list.resize(list.size() + 2, *LISTFUZZ_PLACE));
        LISTFUZZ_OWN_OP("subscript list index", "get list index", strong,
                        look(list[size(given->numbers[0])], given->out));
        LISTFUZZ_OWN_OP("front list", "get list 0", strong, look(list.front(), given->out));
        LISTFUZZ_OWN_OP("back list", "get list len-1", strong, look(list.back(), given->out));
        LISTFUZZ_OWN_OP("assign_itself list", "", basic, list = other(list, &list), given);
        LISTFUZZ_OWN_OP("move_to_itself list", nullptr, basic,
                        list = std::move(other(list, &list)), given);
        LISTFUZZ_OWN_OP("assign_copies list size item",
                        "clear list; append list item; multiply list size", basic,
                        list.assign(size(given->numbers[0]), LISTFUZZ_FRESH));
        LISTFUZZ_OWN_OP("assign_range list count", "clear list; insert_many list 0 count", basic,
                        assign_range(list, fresh(list, given->elements, given->numbers[0])));
        LISTFUZZ_OWN_OP("copy_assign list source", "clear list; extend list source", basic,
                        list = other(list, given->source));
        LISTFUZZ_OWN_OP("move_assign list source", "clear list; move list source", basic,
                        list = std::move(other(list, given->source)),
                        other(list, given->source).clear());
        LISTFUZZ_OWN_OP("move_construct name list", "move name list", basic,
                        *given->made = create(&list, std::move(list)), list.clear());
        *next = {};
        return ops;
    }
    // clang-format on

    struct is_less {
        template <class Item> bool operator()(const Item &left, const Item &right) const {
            return lf_order(&left, &right) < 0;
        }
    };

    // clang-format off
    template <class List, class Range>
    static auto insert_range(List &list, lf_index index, const Range &range)
        LISTFUZZ_DOES(list.insert(at(list, index), range.begin(), range.end()), gives(list, index))
    template <class List, class Range> static auto assign_range(List &list, const Range &range)
        LISTFUZZ_DOES(list.assign(range.begin(), range.end()))
    template <class List> static auto copy_of(const List &list) LISTFUZZ_RETURNS(new List(list))
    template <class List> static batch<List> fresh(List &list, const void *bytes, lf_index count) {
        return {list, bytes, count};
    }
    // clang-format on

    // ---- Iterators ----

    template <class List> struct cursor {
        List *list;
        typename List::iterator place;
        bool backward;
    };

    template <class List> static cursor<List> *as_cursor(List *, void *iterator) {
        return static_cast<cursor<List> *>(iterator);
    }

    static int iterate(void *list, bool backward, void **iterator) {
        lf_pause_faults();
        *iterator = typed(list, [&](auto *self) -> void * {
            using List = std::remove_pointer_t<decltype(self)>;
            return new cursor<List>{self, backward ? self->end() : self->begin(), backward};
        });
        lf_resume_faults();
        return LF_OK;
    }

    static int next(void *iterator, void *out) {
        return typed(nullptr, [&](auto *type) -> int {
            auto &self = *as_cursor(type, iterator);
            if (self.place == (self.backward ? self.list->begin() : self.list->end())) {
                return LF_EXHAUSTED;
            }
            look(self.backward ? *--self.place : *self.place++, out);
            return LF_OK;
        });
    }

    static void drop(void *iterator) {
        typed(nullptr, [&](auto *type) { delete as_cursor(type, iterator); });
    }

    // ---- The rest ----

    static void *create_empty(std::size_t) {
        kind() = lf_has_option("throwing_moves") + 2 * lf_has_option("trivial");
        try {
            return typed(nullptr, [](auto *type) { return create(type); });
        } catch (const std::bad_alloc &) {
            return nullptr;
        }
    }

    static void destroy(void *list) {
        typed(list, [](auto *self) { delete self; });
    }

    static void view(void *list, lf_view *view) {
        typed(list, [&](auto *self) {
            view->items = is_contiguous ? buffer_of(*self, 0) : view->items;
            view->stride = sizeof(item_of<decltype(*self)>);
            view->length = static_cast<lf_index>(self->size());
            // The standard lets data() of an empty container be anything.
            const bool hides_buffer = is_contiguous && view->length == 0 && view->items == nullptr;
            view->capacity = hides_buffer ? LF_NOT_SHOWN : capacity_of(*self, 0);
        });
    }

    static void walk(void *list) {
        typed(list, [](auto *self) {
            for (const auto &each : *self) {
                lf_show_piece(&each, 1);
            }
        });
    }

    static const lf_rule *rules() {
        const lf_validity keeps = is_linked  ? LF_KEEPS_NEIGHBOURS
                                  : is_array ? LF_KEEPS_EARLIER
                                             : LF_INVALIDATES;
        const lf_range_rule of_get =
            decltype(has_at(sample(), 0))::value ? LF_REFUSED : LF_FORBIDDEN;
        static const lf_rule all[] = {
            {"get", of_get, LF_AS_LISTED, false, nullptr, LF_BY_DEFAULT, false},
            {"append insert set swap", LF_FORBIDDEN, LF_AS_LISTED, false, nullptr, LF_BY_DEFAULT,
             true},
            {"set", LF_FORBIDDEN, LF_AS_LISTED, false, nullptr, LF_KEEPS_INDEX, false},
            {"append prepend insert insert_many extend pop shift erase erase_range resize reserve",
             LF_FORBIDDEN, LF_AS_LISTED, false, nullptr, keeps, false},
            {}};
        return all;
    }

  public:
    static lf_subject subject(const char *name) {
        lf_subject subject = {};
        subject.name = name;
        subject.elements.size = sizeof(pattern);
        subject.elements.counted = true;
        subject.elements.uncounted_with = "trivial";
        subject.options[0] = "noexcept_moves throwing_moves trivial";
        subject.rules = rules();
        subject.own_ops = own_ops();
        static const lf_invariant invariants[] = {
            {"returned-iterator", [](void *) { return complaint(); }}, {}};
        subject.invariants = invariants;
        subject.max_index = PTRDIFF_MAX;
        subject.survives_no_memory = subject.resize_zeroes = subject.stable_sort = true;
        subject.amortised = is_array;
        subject.create = create_empty;
        subject.destroy = destroy;
        subject.view = view;
        subject.walk = is_contiguous ? nullptr : walk;
        subject.iterate = iterate;
        subject.next = next;
        subject.drop = drop;
        offer_common_ops(subject);
        return subject;
    }
};

#undef LISTFUZZ_ASK
#undef LISTFUZZ_DOES
#undef LISTFUZZ_FRESH
#undef LISTFUZZ_GIVES_PLACE
#undef LISTFUZZ_ITEM
#undef LISTFUZZ_OFFER
#undef LISTFUZZ_OWN_OP
#undef LISTFUZZ_PLACE
#undef LISTFUZZ_RETURNS

} // namespace detail

// `Container<T>` must be a whole type, so fix any other parameters in an alias template. The result
// is a plain lf_subject, whose fields may be changed before it is used.
template <template <class...> class Container> lf_subject adapt(const char *name) {
    return detail::adapter<Container>::subject(name);
}

} // namespace listfuzz

#endif
