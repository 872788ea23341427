#include "core/base/names.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace antenna {

AgentId Names::addNumbered(std::string_view stem, std::uint32_t count) {
    const auto first = static_cast<AgentId>(size());
    if (count == 0) {
        return first;
    }
    auto& places = numbered_[std::string(stem)];
    if (!places.empty() && places.back() + 1 == series_.size()) {
        series_.back().count += count;
        return first;
    }
    const std::uint32_t number =
        places.empty() ? 0 : series_[places.back()].firstNumber + series_[places.back()].count;
    places.push_back(series_.size());
    series_.push_back({first, count, std::string(stem), true, number});
    return first;
}

AgentId Names::addExact(std::string_view name) {
    const auto id = static_cast<AgentId>(size());
    series_.push_back({id, 1, std::string(name)});
    exact_.emplace(name, id);
    return id;
}

std::string Names::of(AgentId id) const {
    if (id >= size()) {
        return isTrack(id) ? "track " + std::to_string(id - firstTrack) : "";
    }
    const Series& series = *std::prev(std::ranges::upper_bound(series_, id, {}, &Series::first));
    return series.numbered ? series.stem + std::to_string(series.firstNumber + (id - series.first))
                           : series.stem;
}

AgentId Names::find(std::string_view name, AgentId except) const {
    if (const auto exact = exact_.find(name); exact != exact_.end() && exact->second != except) {
        return exact->second;
    }
    // A stem may itself end in digits, so try every split.
    for (std::size_t split = name.size(); split-- > 0;) {
        const auto number = parseUnsigned(name.substr(split));
        if (!number) {
            break;
        }
        const auto places = numbered_.find(name.substr(0, split));
        if (places == numbered_.end() || (name[split] == '0' && split + 1 < name.size())) {
            continue;
        }
        const auto firstNumber = [&](std::size_t place) { return std::uint64_t{series_[place].firstNumber}; };
        const Series& series =
            series_[*std::prev(std::ranges::upper_bound(places->second, *number, {}, firstNumber))];
        const std::uint64_t index = *number - series.firstNumber;
        if (index < series.count && series.first + index != except) {
            return static_cast<AgentId>(series.first + index);
        }
    }
    return nobody;
}

std::string namesOnOffer(const Names& names) {
    constexpr std::size_t mostListed = 6;
    std::string known;
    for (std::size_t i = 0; i < names.series().size() && i < mostListed; ++i) {
        const Names::Series& series = names.series()[i];
        known += (i == 0 ? "; there are " : ", ") + names.of(series.first);
        known += series.count > 1 ? " to " + names.of(series.first + series.count - 1) : "";
    }
    return names.series().size() > mostListed ? known + " and more" : known;
}

} // namespace antenna
