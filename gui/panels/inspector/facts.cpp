#include "gui/panels/inspector/facts.hpp"

#include "core/base/text.hpp"
#include "core/run/run.hpp"
#include "gui/session/open_run.hpp"
#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/layers.hpp"

#include <QStringList>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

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

Fact metricFact(const QString& metric, const QString& value) {
    return {.label = metric, .value = value, .help = qt(helpOfMetric(metric.toStdString()))};
}

QString networkInWords(const Json& network) {
    const auto number = [&](const char* key) {
        return valueIn(network, key).is_number() ? network[key].get<double>() : 0;
    };
    QStringList parts{
        number("loss") > 0 ? shortNumber(100 * number("loss"), 3) + "% lost" : QString("no loss"),
        "delay " + shortNumber(number("latency")) +
            (number("jitter") > 0 ? " to " + shortNumber(number("latency") + number("jitter")) : "")};
    if (number("budget") > 0) {
        parts << "budget " + shortNumber(number("budget"));
    }
    for (const auto& [key, words] :
         {std::pair("burst", "bursts"), {"fading", "fading"}, {"channel", "shared channel"}}) {
        if (!valueIn(network, key).is_null() && network[key] != false) {
            parts << words;
        }
    }
    return parts.join(", ");
}

/// As the events so far have left it.
Json networkOf(const OpenRun& run) {
    Json document = Json::object({{"network", valueIn(run.played(), "network")}});
    for (const Json& event : valueIn(run.played(), "events")) {
        for (const auto& [path, value] : valueIn(event, "set").items()) {
            if (path.starts_with("network.") && valueIn(event, "tick") <= run.tick()) {
                setByPath(document, path, value);
            }
        }
    }
    return document["network"];
}

QString agentsInWords(const Frame& frame) {
    std::vector<std::uint64_t> members(frame.info->groups.size());
    for (const Body& body : frame.bodies) {
        ++members[body.group];
    }
    std::map<std::pair<Kind, std::string>, std::uint64_t> counts;
    for (std::size_t group = 0; group < members.size(); ++group) {
        counts[{frame.info->groups[group].kind, nounFor(*frame.info, frame.info->groups[group])}] +=
            members[group];
    }
    QStringList parts;
    for (const auto& [kind, count] : counts) {
        const std::string& noun = kind.second;
        parts << qt(noun == "fish" || noun == "food" ? withCommas(count) + " " + noun : counted(count, noun));
    }
    return parts.isEmpty() ? "none" : parts.join(", ");
}

void addCoverageFacts(std::vector<Fact>& facts, const OpenRun& run) {
    const Standing standing = Standing::upTo(*run.history(), run.tick());
    if (standing.counts.pairs == 0) {
        facts.push_back(metricFact("k_coverage", QString("from tick %1").arg(run.frame()->info->warmup)));
        return;
    }
    std::uint64_t gaps = 0;
    Tick longest = 0;
    const TimelineView timeline = run.history()->timeline();
    for (const auto& [target, row] : timeline->rows) {
        for (const TickRange gap : row.gaps) {
            gaps += gap.first <= run.tick() ? 1 : 0;
            longest = std::max(longest, gap.within({0, run.tick()}).size());
        }
    }
    facts.push_back(metricFact("k_coverage", QString::number(standing.coverage(), 'f', 3)));
    facts.push_back(metricFact("gaps", qt(withCommas(gaps)) +
                                           (gaps > 0 ? QString(", the longest %1").arg(longest) : "")));
    if (standing.followerTicks > 0) {
        facts.push_back(
            metricFact("bytes_per_tick", shortNumber(standing.bytesPerTick(), 3) +
                                             (run.frame()->info->claimsAny() ? ", claimed" : "")));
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

std::vector<Fact> factsAbout(const OpenRun& run) {
    const Frame& frame = *run.frame();
    const RunInfo& info = *frame.info;
    std::vector<Fact> facts;
    if (const Json& description = valueIn(run.played(), "description"); description.is_string()) {
        facts.push_back({qt(description.get<std::string>())});
    }
    if (!run.strategy().isEmpty()) {
        facts.push_back({.label = "strategy",
                         .value = run.strategy(),
                         .help = "How the followers choose and chase their targets."});
    }
    if (!frame.covers.empty()) {
        const auto [least, most] = std::ranges::minmax(frame.covers, {}, &Cover::k);
        facts.push_back(
            {.label = "K",
             .value = QString::number(least.k) + (least.k < most.k ? QString(" to %1").arg(most.k) : ""),
             .help = "The followers that each target needs."});
    }
    if (hasTargets(info)) {
        addCoverageFacts(facts, run);
    }
    if (const TimelineView timeline = run.history()->timeline();
        hasFollowers(info) && timeline->ticks().contains(run.tick())) {
        facts.push_back(metricFact(
            "messages", qt(withCommas(static_cast<std::uint64_t>(timeline->at(run.tick()).messagesSent)))));
        facts.push_back({.label = "network",
                         .value = networkInWords(networkOf(run)),
                         .help = "Its delay is in ticks, and its budget in bytes a tick."});
    }
    facts.push_back({"agents", agentsInWords(frame)});
    for (std::size_t gauge = 0; gauge < std::min(info.gauges.size(), frame.readings.size()); ++gauge) {
        if (!std::isnan(frame.readings[gauge])) {
            facts.push_back(metricFact(qt(info.gauges[gauge].name), shortNumber(frame.readings[gauge], 3)));
        }
    }
    facts.push_back({"Click an agent to see what it knows."});
    return facts;
}

} // namespace antenna::gui
