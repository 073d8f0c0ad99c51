// A vector with room for a few items inside itself, and only a part of the standard's interface.
#include "planted.h"

#include <algorithm>
#include <listfuzz.hpp>

template <class T, std::size_t inline_count> class small_vector {
  public:
    using value_type = T;
    using iterator = T *;

    small_vector() = default;
    small_vector(const small_vector &) = delete;
    small_vector &operator=(const small_vector &) = delete;
    ~small_vector() {
        end_lives(items, length);
        release(items);
    }

    T *data() {
        return items;
    }
    T *begin() {
        return items;
    }
    T *end() {
        return items + length;
    }
    T &back() {
        return items[length - 1];
    }
    std::size_t size() const {
        return length;
    }
    std::size_t capacity() const {
        return room;
    }

    void reserve(std::size_t wanted) {
        if (wanted <= room) {
            return;
        }
        if (wanted > PTRDIFF_MAX / sizeof(T)) {
            throw std::length_error("too many items");
        }
        const std::size_t old_room = room;
        room = planted("capacity-is-set-early") ? wanted : room;
        T *const moved = static_cast<T *>(::operator new(wanted * sizeof(T)));
        room = old_room;
        relocate(moved);
        release(items);
        items = moved;
        room = wanted;
    }

    void push_back(const T &item) {
        const bool skips_copy = planted("trivial-item-dangles") && std::is_trivial<T>::value;
        if (length == room && !skips_copy) {
            T saved(item);
            reserve(2 * room);
            new (end()) T(std::move(saved));
        } else {
            reserve(length == room ? 2 * room : room);
            new (end()) T(item);
        }
        length++;
    }

    void pop_back() {
        end_lives(items + --length, 1);
    }

    T *erase(T *first, T *last) {
        if (first != last || planted("empty-erase-moves-to-itself")) {
            T *const kept = std::move(last, end(), first);
            const bool skips_one = planted("erase-leaves-a-blank") && last != end();
            end_lives(kept, end() - kept - skips_one);
            length = static_cast<std::size_t>(kept - items);
        }
        return planted("erase-returns-its-end") ? last : first;
    }

  private:
    alignas(T) unsigned char inside[inline_count * sizeof(T)];
    T *items = reinterpret_cast<T *>(inside);
    std::size_t length = 0, room = inline_count;

    template <class Count> static void end_lives(T *first, Count count) {
        for (Count i = 0; i < count; i++) {
            first[i].~T();
        }
    }

    void release(T *buffer) {
        if (buffer != reinterpret_cast<T *>(inside)) {
            ::operator delete(buffer);
        }
    }

    void relocate(T *moved) {
        if (planted("relocates-by-memcpy")) {
            // NOLINTNEXTLINE(bugprone-undefined-memory-manipulation)
            std::memcpy(static_cast<void *>(moved), items, length * sizeof(T));
            return;
        }
        std::size_t count = 0;
        try {
            for (; count < length; count++) {
                if (planted("moves-what-can-throw")) {
                    new (moved + count) T(std::move(items[count]));
                } else {
                    new (moved + count) T(std::move_if_noexcept(items[count]));
                }
            }
        } catch (...) {
            end_lives(moved, planted("failed-growth-leaks-copies") ? 0 : count);
            release(moved);
            throw;
        }
        end_lives(items, length);
    }
};

template <class T> using tested = small_vector<T, 3>;

const lf_subject listfuzz_subject = listfuzz::adapt<tested>("small");
