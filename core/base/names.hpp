#pragma once

#include "core/base/types.hpp"

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace antenna {

/// Gives out agents' ids and remembers their names, at a cost for each group and not for each agent.
class Names {
public:
    /// Agents with consecutive ids: `stem` and consecutive numbers, or one that is called `stem`.
    struct Series {
        AgentId first = 0;
        std::uint32_t count = 1;
        std::string stem;
        bool numbered = false;
        std::uint32_t firstNumber = 0;
    };

    /// Names `count` new agents, numbering on from the last with that stem. Returns the first id.
    AgentId addNumbered(std::string_view stem, std::uint32_t count);
    AgentId addExact(std::string_view name);

    std::size_t size() const { return series_.empty() ? 0 : series_.back().first + series_.back().count; }
    /// Empty for `nobody` and for ids not given out.
    std::string of(AgentId id) const;
    /// `nobody` if there is none but `except`.
    AgentId find(std::string_view name, AgentId except = nobody) const;
    /// Adding these again, in order, makes an equal directory.
    const std::vector<Series>& series() const { return series_; }

private:
    std::vector<Series> series_;
    std::map<std::string, AgentId, std::less<>> exact_;
    /// For each stem, its places in series_, by rising number.
    std::map<std::string, std::vector<std::size_t>, std::less<>> numbered_;
};

/// For a message about a name that is not one of them, as in "; there are T0 to T7, F0 to F23".
std::string namesOnOffer(const Names& names);

} // namespace antenna
