#include "core/scenario/reading/name_checker.hpp"

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/engine/placement.hpp"
#include "core/import/tracks/tracks.hpp"

#include <fmt/core.h>

namespace antenna {

void NameChecker::add(const Section& section, const Json& group, const TrackSet* tracks,
                      const std::string& path) {
    const auto placement = settingsFrom<Placement>(group);
    const std::size_t count =
        tracks != nullptr ? tracks->tracks.size() : static_cast<std::size_t>(placement.count);
    if (names_.size() + count > limits::agents && !std::exchange(overfull_, true)) {
        problems_->push_back(
            {.path = pathTo(path, "count"),
             .text = "takes the scenario past the limit of " + counted(limits::agents, "agent")});
    }
    if (overfull_) {
        return;
    }
    const std::string stem = placement.name.value_or(section.letter);
    offspring_.insert(section.offspring.begin(), section.offspring.end());
    if (!section.offspring.empty()) {
        offspring_.insert(stem);
    }
    if (tracks != nullptr) {
        for (const RecordedTrack& track : tracks->tracks) {
            firsts_.emplace_back(names_.addExact(stem + track.id), path);
        }
    } else if (count > 0) {
        firsts_.emplace_back(placement.addNames(names_, section.letter), path);
    }
}

void NameChecker::require(const std::string& name, const std::string& path) const {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const bool mayBeBorn = digits < name.size() && offspring_.contains(name.substr(0, digits));
    if (overfull_ || mayBeBorn || names_.find(name) != nobody) {
        return;
    }
    problems_->push_back(
        {.path = path,
         .text = fmt::format("no agent is named {} by then{}", inQuotes(name), namesOnOffer(names_))});
}

void NameChecker::finish() const {
    // Numbers after a stem leave no holes, so if two runs of names meet, one meets the other's first.
    std::set<std::string> reported;
    for (auto first = firsts_.rbegin(); first != firsts_.rend(); ++first) {
        const std::string name = names_.of(first->first);
        if (names_.find(name, first->first) != nobody && reported.insert(name).second) {
            problems_->push_back(
                {.path = pathTo(first->second, "name"),
                 .text = fmt::format("two agents would be named {}; give the group another name",
                                     inQuotes(name))});
        }
    }
}

} // namespace antenna
