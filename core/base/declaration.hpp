#pragma once

#include "core/base/json.hpp"
#include "core/base/types.hpp"
#include "core/base/units.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace antenna {

struct ParameterTable;

/// One key of a scenario. Checks, errors, `--set`, `list`, the schema, the reference page and the
/// window's forms are all made from these.
struct Parameter {
    enum class Type {
        Number,
        Whole,
        Seed,
        Flag,
        Text,
        Choice,
        Point,     ///< [x, y]
        Box,       ///< [x0, y0, x1, y1]
        Points,    ///< [[x, y], ...]
        Interval,  ///< a number or [min, max]
        Object,    ///< the keys of `table`; `true` stands for its defaults, `false` for none
        Behaviour, ///< a type from the catalogue's `family`, with that type's own keys
        Custom,    ///< whatever `normalise` accepts
    };

    /// Returns the value in its plain form, or throws InputError with paths relative to the value.
    using Normaliser = std::function<Json(const Json&)>;

    std::string name;
    std::string help;
    Type type = Type::Number;
    /// The default. Without one the key stays absent unless given.
    std::shared_ptr<const Json> fallback;
    double least = -limits::length;
    double most = limits::length;
    bool leastExcluded = false;
    /// Whether a `set` event may change it in mid-run.
    bool live = true;
    bool needed = false;
    /// Whether it acts once for its group whatever the count, as a rate of spawning does. The window leaves
    /// such a key out when it adds an agent like the group's, or splits one off.
    bool wholeGroup = false;
    /// Whether its text is a file's path from the scenario's folder. Resolving then makes it absolute, saving
    /// elsewhere rewrites it, a sweep notices an edit to the file, and no output may replace it.
    bool isFile = false;
    /// With one, each number of the value may also be text with a unit. Points and boxes are of lengths.
    Dimension dimension = Dimension::None;
    std::vector<std::string> choices;
    std::shared_ptr<const ParameterTable> table;
    /// The key of `table` that a bare string stands for.
    std::string shorthand;
    std::string family;
    Normaliser normalise;

    Parameter& in(Dimension units) { return with(dimension, units); }
    Parameter& atLeast(double value) { return with(least, value); }
    Parameter& above(double value) { return with(leastExcluded, true).atLeast(value); }
    Parameter& atMost(double value) { return with(most, value); }
    Parameter& between(double low, double high) { return atLeast(low).atMost(high); }
    Parameter& fixed() { return with(live, false); }
    Parameter& required() { return with(needed, true).with(fallback, nullptr); }
    Parameter& shortFor(std::string_view key) { return with(shorthand, key); }
    Parameter& forWholeGroup() { return with(wholeGroup, true); }
    Parameter& file() { return with(isFile, true).fixed(); }

private:
    Parameter& with(auto& field, const auto& value) {
        field = value;
        return *this;
    }
};

struct ParameterTable {
    std::vector<Parameter> parameters;
    /// Whether keys that are not declared pass through unchecked.
    bool open = false;

    const Parameter* find(std::string_view name) const;
    std::vector<std::string> names() const;
};

/// A value drawn uniformly between two ends, which may be equal.
struct Interval {
    double low = 0;
    double high = 0;
};

/// A parameter's value on its way between JSON and a field. Lists of numbers are flat.
using Plain = std::variant<std::monostate, bool, double, std::uint64_t, std::string, std::vector<double>>;

/// Tells a Declaration how to store a field of type T.
template <class T>
struct Form;

/// Binds the fields of a settings struct to scenario keys. The fields' initialisers are the defaults:
///
///     struct Settings {
///         int memory = 10;
///         void declare(Declaration& keys) { keys.add("memory", memory, "Ticks until ...").atLeast(0); }
///     };
///
/// That one function both describes the keys (tableOf) and reads them (settingsFrom).
class Declaration {
public:
    explicit Declaration(ParameterTable& table) : table_(&table) {}
    explicit Declaration(const Json& checked) : values_(&checked) {}

    template <class T>
    Parameter& add(std::string_view name, T& field, std::string_view help) {
        Plain value = Form<T>::plain(field);
        Parameter& parameter = exchange(name, Form<T>::type, value, help);
        field = Form<T>::from(value);
        return parameter;
    }

    /// A key without a default.
    template <class T>
    Parameter& add(std::string_view name, std::optional<T>& field, std::string_view help) {
        Plain value;
        Parameter& parameter = exchange(name, Form<T>::type, value, help);
        field = value.index() == 0 ? std::nullopt : std::optional(Form<T>::from(value));
        return parameter;
    }

    /// `words` spell the enum's values, in order.
    template <class Enum>
    Parameter& choice(std::string_view name, Enum& field, std::initializer_list<std::string_view> words,
                      std::string_view help) {
        auto index = static_cast<std::size_t>(field);
        Parameter& parameter = exchangeChoice(name, index, words, help);
        field = static_cast<Enum>(index);
        return parameter;
    }

    /// A nested settings struct that is always there.
    template <class Settings>
    Parameter& object(std::string_view name, Settings& field, std::string_view help) {
        return exchangeObject(name, true, [&](Declaration& keys) { field.declare(keys); }, help);
    }

    /// A nested settings struct that is there only if given.
    template <class Settings>
    Parameter& object(std::string_view name, std::optional<Settings>& field, std::string_view help) {
        return exchangeObject(name, false, [&](Declaration& keys) { field.emplace().declare(keys); }, help);
    }

    /// Any JSON. A field that starts null has no default.
    Parameter& custom(std::string_view name, std::shared_ptr<const Json>& field,
                      Parameter::Normaliser normalise, std::string_view help);

    /// A choice among the catalogue's behaviours of one family. The first of them is the default.
    Parameter& behaviour(std::string_view name, std::string_view family, std::string_view help);

private:
    Parameter& describe(std::string_view name, Parameter::Type type, std::string_view help);
    const Json* given(std::string_view name) const;
    Parameter& exchange(std::string_view name, Parameter::Type type, Plain& value, std::string_view help);
    Parameter& exchangeChoice(std::string_view name, std::size_t& index,
                              std::initializer_list<std::string_view> words, std::string_view help);
    Parameter& exchangeObject(std::string_view name, bool always,
                              const std::function<void(Declaration&)>& declare, std::string_view help);

    ParameterTable* table_ = nullptr;
    const Json* values_ = nullptr;
    /// Takes the ranges and flags that `declare` sets while values are being read.
    Parameter discarded_;
};

template <class Settings>
ParameterTable tableOf() {
    ParameterTable table;
    Declaration keys(table);
    Settings{}.declare(keys);
    return table;
}

/// `checked` must have been checked against tableOf<Settings>(), as all of a resolved scenario has.
template <class Settings>
Settings settingsFrom(const Json& checked) {
    Settings settings;
    Declaration keys(checked);
    settings.declare(keys);
    return settings;
}

struct NoSettings {
    void declare(Declaration& /*keys*/) {}
};

template <class T, class Stored, Parameter::Type Type>
struct ScalarForm {
    static constexpr Parameter::Type type = Type;
    static Plain plain(const T& field) { return static_cast<Stored>(field); }
    static T from(const Plain& value) { return static_cast<T>(std::get<Stored>(value)); }
};

template <>
struct Form<double> : ScalarForm<double, double, Parameter::Type::Number> {};
template <>
struct Form<int> : ScalarForm<int, double, Parameter::Type::Whole> {};
template <>
struct Form<std::uint64_t> : ScalarForm<std::uint64_t, std::uint64_t, Parameter::Type::Seed> {};
template <>
struct Form<bool> : ScalarForm<bool, bool, Parameter::Type::Flag> {};
template <>
struct Form<std::string> : ScalarForm<std::string, std::string, Parameter::Type::Text> {};

template <>
struct Form<Interval> {
    static constexpr Parameter::Type type = Parameter::Type::Interval;
    static Plain plain(Interval field) { return std::vector{field.low, field.high}; }
    static Interval from(const Plain& value) {
        const auto& ends = std::get<std::vector<double>>(value);
        return {ends.front(), ends.back()};
    }
};

} // namespace antenna
