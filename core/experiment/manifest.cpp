#include "core/experiment/manifest.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/scenario/scenario.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna {
namespace {

Manifest manifestFrom(const Json& document) {
    const Json& format = document.at("format");
    if (!format.is_number_unsigned() || format < 1) {
        throw InputError("its format must be a whole number from 1");
    }
    if (format > Manifest::newestFormat) {
        throw InputError(fmt::format("it has format {}, and this release reads up to {}; use a newer Antenna",
                                     format.get<std::uint64_t>(), Manifest::newestFormat));
    }
    const auto text = [&](const char* key) { return document.at(key).get<std::string>(); };
    Manifest manifest{.title = text("title"),
                      .plan = {.seeds = Seeds::parse(text("seeds"))},
                      .shard = Shard::parse(text("shard")),
                      .madeBy = {text("release"), document.value("commit", "")},
                      .scenarioDigest = text("scenario_digest"),
                      .controller = text("controller"),
                      .controllerDigest = text("controller_digest"),
                      .format = format.get<int>()};
    for (const Json& axis : document.at("vary")) {
        manifest.plan.axes.push_back({axis.at("path").get<std::string>(),
                                      axis.at("values").get<std::vector<std::string>>(),
                                      axis.value("not_for", std::set<std::size_t>())});
    }
    manifest.plan.check();
    return manifest;
}

std::string variedIn(const SweepPlan& plan) {
    std::string text;
    for (const Axis& axis : plan.axes) {
        text += fmt::format("{}{} over {}", text.empty() ? "" : " and ", axis.path,
                            counted(axis.values.size(), "value"));
        text += fmt::format(" ({} to {})", axis.values.front(), axis.values.back());
    }
    return text.empty() ? "nothing" : text;
}

} // namespace

Manifest Manifest::parse(const std::string& text, const std::string& source) {
    try {
        return manifestFrom(Json::parse(text));
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw InputError(Problem{.source = source,
                                 .text = fmt::format("is damaged: {}", cause.substr(cause.find(' ') + 1))});
    } catch (const InputError& error) {
        throw InputError(Problem{.source = source, .text = fmt::format("cannot be read: {}", error.what())});
    }
}

std::string Manifest::json() const {
    Json varied = Json::array();
    for (const Axis& axis : plan.axes) {
        varied.push_back({{"path", axis.path}, {"values", axis.values}});
        if (!axis.notFor.empty()) {
            varied.back()["not_for"] = axis.notFor;
        }
    }
    const Json document{
        {"format", format},         {"release", madeBy.release},
        {"commit", madeBy.commit},  {"title", title},
        {"vary", varied},           {"seeds", fmt::format("{}:{}", plan.seeds.first, plan.seeds.last())},
        {"shard", shard.text()},    {"scenario_digest", scenarioDigest},
        {"controller", controller}, {"controller_digest", controllerDigest}};
    return jsonText(document, 2) + "\n";
}

std::optional<std::string> Manifest::differenceFrom(const Manifest& wanted) const {
    if (plan.axes != wanted.plan.axes) {
        return "it varies " + variedIn(plan);
    }
    if (plan.seeds != wanted.plan.seeds) {
        return fmt::format("it has {}, not {}", plan.seeds.text(), wanted.plan.seeds.text());
    }
    if (madeBy.release != wanted.madeBy.release) {
        return fmt::format("it was run by Antenna {}, not {}", madeBy.release, wanted.madeBy.release);
    }
    if (format != wanted.format) {
        return fmt::format("it has format {}, not {}", format, wanted.format);
    }
    if (scenarioDigest != wanted.scenarioDigest) {
        return "its scenario, its settings, its map or its track files differ";
    }
    if (controller != wanted.controller) {
        return controller.empty() ? "it has no controller" : "its controller is " + inQuotes(controller);
    }
    if (controllerDigest != wanted.controllerDigest) {
        return "its controller's files have been edited";
    }
    return std::nullopt;
}

} // namespace antenna
