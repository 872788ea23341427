#include "gui/panels/inspector/facts.hpp"

#include "core/base/text.hpp"
#include "gui/session/open_run.hpp"
#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/metric_help.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/layers.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace antenna::gui {
namespace {

Fact metricFact(const QString& metric, const QString& value) {
    return {.label = metric, .value = value, .help = metricHelp(metric)};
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
        facts.push_back(metricFact("bytes_per_tick", shortNumber(standing.bytesPerTick(), 3)));
    }
}

} // namespace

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
