#pragma once

#include "core/base/names.hpp"
#include "core/scenario/section.hpp"

#include <set>

namespace antenna {

struct TrackSet;

/// Goes through a scenario's groups in order of creation, to check their agents' names and number.
class NameChecker {
public:
    explicit NameChecker(std::vector<Problem>& problems) : problems_(&problems) {}

    /// `tracks` is null for a group without any.
    void add(const Section& section, const Json& group, const TrackSet* tracks, const std::string& path);
    /// Notes a problem unless an agent of that name is there by now, or may be born.
    void require(const std::string& name, const std::string& path) const;
    /// Notes each name that two agents share.
    void finish() const;
    const Names& names() const { return names_; }

private:
    std::vector<Problem>* problems_;
    Names names_;
    std::set<std::string, std::less<>> offspring_;
    /// The first agent of each run of names, and where it was written.
    std::vector<std::pair<AgentId, std::string>> firsts_;
    bool overfull_ = false;
};

} // namespace antenna
