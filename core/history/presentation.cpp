#include "core/history/presentation.hpp"

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna {
namespace {

std::size_t hashOfName(std::string_view name) {
    boost::crc_optimal<16, 0x1021, 0xFFFF, 0xFFFF, true, true> sum;
    sum.process_bytes(name.data(), name.size());
    return sum.checksum();
}

/// A recording's scenario may be any JSON at all.
Json listAt(const Json& object, const char* key) {
    return object.contains(key) && object[key].is_array() ? object[key] : Json::array();
}

} // namespace

Colour colourOfMessage(const RunInfo& info, MessageTypeId type) {
    constexpr std::array<Colour, 7> spare{colours::purple, colours::orange, 0x7B5CD6,     0x94705A,
                                          0x1B9AAA,        0x8A9A1B,        colours::grey};
    std::vector<Colour> used;
    for (const std::string& name :
         std::span(info.messageTypes).first(std::min<std::size_t>(type + 1, info.messageTypes.size()))) {
        const auto look = info.messageLooks.find(name);
        std::size_t place = hashOfName(name) % spare.size();
        for (std::size_t tries = 0; tries < spare.size() && std::ranges::count(used, spare[place]) > 0;
             ++tries) {
            place = (place + 1) % spare.size();
        }
        used.push_back(look != info.messageLooks.end() && look->second.colour ? *look->second.colour
                                                                              : spare[place]);
    }
    return used.empty() ? colours::grey : used.back();
}

Colour colourOfStrategy(std::string_view name) {
    static const std::map<std::string_view, Colour> builtIn{
        {"relay", colours::blue},      {"linpro", colours::orange}, {"auction", colours::green},
        {"a_cmommt", colours::purple}, {"blacklist", colours::red}, {"central", colours::sky},
        {"greedy", colours::grey}};
    constexpr std::array<Colour, 5> spare{0x7B5CD6, 0x94705A, 0x1B9AAA, 0x8A9A1B, 0xA3214F};
    return builtIn.contains(name) ? builtIn.at(name) : spare[hashOfName(name) % spare.size()];
}

std::string wordsFor(const Radius& radius) {
    return (radius.name == "radio" ? "comm" : radius.name) + " radius";
}

std::string nounFor(const RunInfo& info, const Group& group) {
    return group.kind > Kind::Follower && group.look.glyph == Glyph::Fish ? "fish" : info.nameOf(group.kind);
}

std::string strategiesOf(const Json& resolved) {
    const Json::json_pointer type("/strategy/type");
    std::vector<std::string> names;
    for (const Json& group : listAt(resolved, "followers")) {
        if (group.contains(type) && group[type].is_string() &&
            std::ranges::count(names, group[type].get<std::string>()) == 0) {
            names.push_back(group[type]);
        }
    }
    return fmt::format("{}", fmt::join(names, " + "));
}

std::vector<Caption> captionsOf(const Json& resolved) try {
    std::vector<Caption> captions;
    for (const Json& caption : listAt(resolved, "captions")) {
        const auto tickAt = [&](std::size_t end) {
            return static_cast<Tick>(std::clamp<double>(caption.at("ticks").at(end), 0, limits::ticks));
        };
        captions.push_back({{tickAt(0), std::max(tickAt(0), tickAt(1))}, caption.at("text")});
    }
    return captions;
} catch (const Json::exception&) {
    return {};
}

const Caption* captionAt(std::span<const Caption> captions, Tick tick) {
    const auto found =
        std::ranges::find_if(captions, [&](const Caption& each) { return each.ticks.contains(tick); });
    return found == captions.end() ? nullptr : &*found;
}

double secondsOfTick(std::span<const Caption> captions, Tick tick, double ticksPerSecond) {
    const Caption* caption = ticksPerSecond <= Caption::readingSpeed ? captionAt(captions, tick) : nullptr;
    return std::max(1 / ticksPerSecond, caption != nullptr ? caption->secondsOfATick() : 0);
}

} // namespace antenna
