#pragma once

#include "core/recording/codec/codec.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Values as bytes. Whole numbers take seven bits a byte, signed ones zigzagged; reals are stored as they
// are; a list is its length and its items; a struct is whatever its layout() lists.
namespace antenna::codec {

static_assert(std::endian::native == std::endian::little, "recordings store reals little-endian");

class Packer {
public:
    static constexpr int format = newestFormat;

    template <class... Values>
    void operator()(const Values&... values) {
        (put(values), ...);
    }

    /// A number that is stored as its distance from one that the reader will know already.
    template <class Number>
    void relative(Number value, Number base) {
        put(static_cast<std::int64_t>(value) - static_cast<std::int64_t>(base));
    }

    std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
    std::string take() const { return std::string(bytes()); }

private:
    template <class Value>
    void put(const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            put(static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_floating_point_v<Value>) {
            append({reinterpret_cast<const char*>(&value), sizeof value});
        } else if constexpr (std::is_signed_v<Value>) {
            const auto twice = static_cast<std::uint64_t>(std::int64_t{value}) << 1U;
            put(value < 0 ? ~twice : twice);
        } else if constexpr (std::is_unsigned_v<Value>) {
            std::uint64_t rest = value;
            for (; rest >= 0x80; rest >>= 7U) {
                bytes_.push_back(static_cast<char>(rest | 0x80U));
            }
            bytes_.push_back(static_cast<char>(rest));
        } else {
            // One layout serves both directions; this one only reads through it.
            layout(*this, const_cast<Value&>(value));
        }
    }

    void put(const std::string& text) {
        put(text.size());
        append(text);
    }

    void append(std::string_view more) {
        bytes_.resize(bytes_.size() + more.size());
        more.copy(bytes_.end() - more.size(), more.size());
    }

    template <class Item>
    void put(const std::optional<Item>& item) {
        put(item.has_value());
        if (item) {
            put(*item);
        }
    }

    template <class Item>
    void put(const std::vector<Item>& items) {
        put(items.size());
        for (const Item& item : items) {
            put(item);
        }
    }

    template <class Key, class Item>
    void put(const std::map<Key, Item>& items) {
        put(items.size());
        for (const auto& [key, item] : items) {
            (*this)(key, item);
        }
    }

    /// Room for a small world's tick, without the heap.
    fmt::basic_memory_buffer<char, 32U << 10U> bytes_;
};

/// Throws Damage where the bytes are not what a Packer could have written.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes, int version = newestFormat) : format(version), rest_(bytes) {}

    const int format;

    template <class... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

    template <class Number>
    void relative(Number& value, Number base) {
        std::int64_t distance = 0;
        get(distance);
        // Unsigned, so that it wraps where it would overflow.
        value = narrowed<Number>(static_cast<std::int64_t>(static_cast<std::uint64_t>(distance) +
                                                           static_cast<std::uint64_t>(base)));
    }

    /// The length of a list. Every item takes a byte at least, which bounds it.
    std::size_t length() {
        const std::uint64_t count = whole();
        expect(count <= rest_.size(), "a list is longer than its data");
        return count;
    }

private:
    static constexpr int deepest = 256;

    template <class Narrow, class Wide>
    static Narrow narrowed(Wide wide) {
        const auto narrow = static_cast<Narrow>(wide);
        expect(static_cast<Wide>(narrow) == wide, "a number is out of range");
        return narrow;
    }

    std::string_view next(std::size_t count) {
        expect(count <= rest_.size(), "its data ends too soon");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::uint64_t whole() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64; shift += 7) {
            const auto byte = static_cast<unsigned char>(next(1).front());
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                return value;
            }
        }
        throw Damage("a number is too long");
    }

    template <class Value>
    void get(Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            value = static_cast<Value>(narrowed<std::underlying_type_t<Value>>(whole()));
        } else if constexpr (std::is_floating_point_v<Value>) {
            next(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        } else if constexpr (std::is_signed_v<Value>) {
            const std::uint64_t folded = whole();
            value = narrowed<Value>(
                static_cast<std::int64_t>((folded & 1U) != 0 ? ~(folded >> 1U) : folded >> 1U));
        } else if constexpr (std::is_unsigned_v<Value>) {
            value = narrowed<Value>(whole());
        } else {
            layout(*this, value);
        }
    }

    void get(std::string& value) { value = next(length()); }

    template <class Item>
    void get(std::optional<Item>& item) {
        if (whole() != 0) {
            get(item.emplace());
        }
    }

    template <class Item>
    void get(std::vector<Item>& items) {
        expect(++depth_ <= deepest, "lists are nested too deeply");
        const std::size_t count = length();
        // A false length must not cost memory before the items fail to turn up.
        items.reserve(std::min<std::size_t>(count, 1024));
        while (items.size() < count) {
            Item item{};
            get(item);
            items.push_back(std::move(item));
        }
        --depth_;
    }

    template <class Key, class Item>
    void get(std::map<Key, Item>& items) {
        for (std::size_t left = length(); left > 0; --left) {
            Key key{};
            get(key);
            get(items[key]);
        }
    }

    std::string_view rest_;
    int depth_ = 0;
};

} // namespace antenna::codec
