#include "gui/panels/inspector/facts.hpp"

#include "gui/widgets/theme/words.hpp"

#include <QStringList>

namespace antenna::gui {
namespace {

constexpr std::size_t mostRowsInAList = 200;

void addEntries(std::vector<Fact>& facts, const std::vector<Entry>& entries) {
    for (std::size_t i = 0; i < std::min(entries.size(), mostRowsInAList); ++i) {
        facts.push_back({qt(entries[i].label), qt(entries[i].value), entries[i].lit});
        addEntries(facts.back().children, entries[i].children);
    }
    if (entries.size() > mostRowsInAList) {
        facts.push_back({QString("and %1 more").arg(entries.size() - mostRowsInAList)});
    }
}

/// The names at the `named` end of the sightings that pass the test, by rising id.
template <class Test>
QString sighted(const Frame& frame, AgentId Sighting::* named, const Test& test) {
    std::vector<AgentId> agents;
    for (const Sighting& sighting : frame.sightings) {
        if (test(sighting)) {
            agents.push_back(sighting.*named);
        }
    }
    std::sort(agents.begin(), agents.end());
    QStringList names;
    for (std::size_t i = 0; i < std::min(agents.size(), mostRowsInAList); ++i) {
        names << qt(frame.info->names.of(agents[i]));
    }
    return names.isEmpty() ? "none" : names.join(", ");
}

void addCoverFacts(std::vector<Fact>& facts, const Frame& frame, const Body& body) {
    if (body.kind == Kind::Follower) {
        facts.push_back({"Senses", sighted(frame, &Sighting::target,
                                           [&](const Sighting& seen) { return seen.follower == body.id; })});
    }
    if (body.kind != Kind::Target) {
        return;
    }
    for (const bool covers : {false, true}) {
        facts.push_back({covers ? "Really covered by" : "Only seen by",
                         sighted(frame, &Sighting::follower, [&](const Sighting& seen) {
                             return seen.target == body.id && seen.covers == covers;
                         })});
    }
}

} // namespace

std::vector<Fact> factsAbout(const Frame& frame, const Body& body, const Account* account) {
    const auto rounded = [](double value) { return shortNumber(std::round(value * 100) / 100, 5); };
    std::vector<Fact> facts{{"Position", rounded(body.position.x) + ", " + rounded(body.position.y)},
                            {"Moving", body.velocity == Vec2{}
                                           ? QString("no")
                                           : QString("%1 a tick at %2°")
                                                 .arg(shortNumber(length(body.velocity), 3))
                                                 .arg((qRound(angleOf(body.heading)) + 360) % 360)}};
    // These come last, so that the truth stands next to what the agent believes.
    addCoverFacts(facts, frame, body);
    if (account == nullptr) {
        return facts;
    }
    addEntries(facts, account->entries);
    if (!account->reasons.empty()) {
        Fact reasons{.label = "Reasons"};
        for (std::size_t i = 0; i < std::min(account->reasons.size(), mostRowsInAList); ++i) {
            const Reason& reason = account->reasons[i];
            const QString about = reason.target == nobody ? "any other target: " : "";
            reasons.children.push_back(
                {.label = about + qt(reason.text), .tick = reason.tick, .message = reason.message});
        }
        facts.push_back(std::move(reasons));
    }
    return facts;
}

} // namespace antenna::gui
