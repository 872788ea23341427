#include "core/base/declaration.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace antenna {
namespace {

using Type = Parameter::Type;

Json listAsJson(const std::vector<double>& numbers, Type type) {
    if (type == Type::Interval && numbers.front() == numbers.back()) {
        return jsonNumber(numbers.front());
    }
    Json list = Json::array();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        list.push_back(jsonNumber(numbers[i]));
        if (type == Type::Points) {
            list.back() = Json::array({list.back(), jsonNumber(numbers[++i])});
        }
    }
    return list;
}

Json plainAsJson(const Plain& value, Type type) {
    switch (type) {
    case Type::Number:
    case Type::Whole:
        return jsonNumber(std::get<double>(value));
    case Type::Seed:
        return std::get<std::uint64_t>(value);
    case Type::Flag:
        return std::get<bool>(value);
    case Type::Text:
        return std::get<std::string>(value);
    default:
        return listAsJson(std::get<std::vector<double>>(value), type);
    }
}

void appendNumbers(const Json& value, std::vector<double>& numbers) {
    if (value.is_number()) {
        numbers.push_back(value.get<double>());
        return;
    }
    for (const Json& item : value) {
        appendNumbers(item, numbers);
    }
}

Plain jsonAsPlain(const Json& value, Type type) {
    switch (type) {
    case Type::Number:
    case Type::Whole:
        return value.get<double>();
    case Type::Seed:
        return value.get<std::uint64_t>();
    case Type::Flag:
        return value.get<bool>();
    case Type::Text:
        return value.get<std::string>();
    default:
        std::vector<double> numbers;
        appendNumbers(value, numbers);
        return numbers;
    }
}

} // namespace

const Parameter* ParameterTable::find(std::string_view name) const {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

std::vector<std::string> ParameterTable::names() const {
    std::vector<std::string> all(parameters.size());
    std::ranges::transform(parameters, all.begin(), &Parameter::name);
    return all;
}

Parameter& Declaration::describe(std::string_view name, Type type, std::string_view help) {
    if (table_ == nullptr) {
        return discarded_;
    }
    const bool isPlace = type == Type::Point || type == Type::Box || type == Type::Points;
    return table_->parameters
        .emplace_back(Parameter{.name = std::string(name), .help = std::string(help), .type = type})
        .in(isPlace ? Dimension::Length : Dimension::None);
}

const Json* Declaration::given(std::string_view name) const {
    if (values_ == nullptr) {
        return nullptr;
    }
    const auto found = values_->find(name);
    return found == values_->end() ? nullptr : &*found;
}

Parameter& Declaration::exchange(std::string_view name, Type type, Plain& value, std::string_view help) {
    Parameter& parameter = describe(name, type, help);
    if (const Json* json = given(name); json != nullptr && !json->is_null()) {
        value = jsonAsPlain(*json, type);
    } else if (table_ != nullptr && value.index() != 0) {
        parameter.fallback = std::make_shared<const Json>(plainAsJson(value, type));
    }
    return parameter;
}

Parameter& Declaration::exchangeChoice(std::string_view name, std::size_t& index,
                                       std::initializer_list<std::string_view> words, std::string_view help) {
    Parameter& parameter = describe(name, Type::Choice, help);
    if (const Json* json = given(name)) {
        const auto* word = std::ranges::find(words, json->get_ref<const std::string&>());
        index = static_cast<std::size_t>(word - words.begin());
    } else if (table_ != nullptr) {
        parameter.choices = {words.begin(), words.end()};
        parameter.fallback = std::make_shared<const Json>(parameter.choices.at(index));
    }
    return parameter;
}

Parameter& Declaration::exchangeObject(std::string_view name, bool always,
                                       const std::function<void(Declaration&)>& declare,
                                       std::string_view help) {
    Parameter& parameter = describe(name, Type::Object, help);
    if (const Json* json = given(name); json != nullptr && !json->is_null()) {
        Declaration keys(*json);
        declare(keys);
    } else if (table_ != nullptr) {
        auto table = std::make_shared<ParameterTable>();
        Declaration keys(*table);
        declare(keys);
        parameter.table = std::move(table);
        parameter.fallback = always ? std::make_shared<const Json>(Json::object()) : nullptr;
    }
    return parameter;
}

Parameter& Declaration::custom(std::string_view name, std::shared_ptr<const Json>& field,
                               Parameter::Normaliser normalise, std::string_view help) {
    Parameter& parameter = describe(name, Type::Custom, help);
    parameter.normalise = std::move(normalise);
    parameter.fallback = field;
    if (const Json* json = given(name)) {
        field = std::make_shared<const Json>(*json);
    }
    return parameter;
}

Parameter& Declaration::behaviour(std::string_view name, std::string_view family, std::string_view help) {
    Parameter& parameter = describe(name, Type::Behaviour, help);
    parameter.family = family;
    return parameter;
}

} // namespace antenna
