#include "core/scenario/catalogue.hpp"

#include "core/engine/world_state.hpp"
#include "core/scenario/section.hpp"
#include "core/scenario/settings.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

template <class Item, class Matches>
const Item* firstWhere(const std::vector<Item>& items, Matches matches) {
    const auto found = std::ranges::find_if(items, matches);
    return found == items.end() ? nullptr : &*found;
}

/// It is checked and built as the only one of a world.
EventType obstacleEvent() {
    const auto checked = [list = *tableOf<WorldSettings>().find("obstacles")](const Json& obstacle) {
        try {
            return list.normalise(Json::array({obstacle})).front();
        } catch (const InputError& error) {
            throw InputError(error.problems().front().text);
        }
    };
    return {{.name = "obstacle",
             .help = R"(An obstacle that appears, as in {"circle": [x, y, r]}.)",
             .type = Parameter::Type::Custom,
             .dimension = Dimension::Length,
             .normalise = checked},
            [](const Json& obstacle, WorldState& state) {
                const WorldSettings alone{.obstacles = std::make_shared<const Json>(Json::array({obstacle}))};
                state.addObstacle(alone.world({}).obstacles().front());
            }};
}

} // namespace

struct Catalogue::Contents {
    std::vector<Behaviour> behaviours;
    std::vector<Section> sections{targetSection(), followerSection()};
    std::vector<EventType> events{obstacleEvent()};
    std::vector<BuiltInScenario> scenarios;
};

Catalogue::Catalogue() : contents_(std::make_shared<Contents>()) {}

Catalogue::Contents& Catalogue::edit() {
    return *(contents_.use_count() > 1 ? contents_ = std::make_shared<Contents>(*contents_) : contents_);
}

void Catalogue::add(Behaviour behaviour) {
    std::vector<Behaviour>& all = edit().behaviours;
    const Behaviour* known = this->behaviour(behaviour.family, behaviour.name);
    (known != nullptr ? all[static_cast<std::size_t>(known - all.data())] : all.emplace_back()) =
        std::move(behaviour);
}

void Catalogue::add(Section section) {
    edit().sections.push_back(std::move(section));
}

void Catalogue::add(EventType event) {
    edit().events.push_back(std::move(event));
}

void Catalogue::add(BuiltInScenario scenario) {
    edit().scenarios.push_back(std::move(scenario));
}

const std::vector<Behaviour>& Catalogue::behaviours() const {
    return contents_->behaviours;
}

const std::vector<Section>& Catalogue::sections() const {
    return contents_->sections;
}

const std::vector<EventType>& Catalogue::events() const {
    return contents_->events;
}

const std::vector<BuiltInScenario>& Catalogue::scenarios() const {
    return contents_->scenarios;
}

const Behaviour* Catalogue::behaviour(std::string_view family, std::string_view name) const {
    return firstWhere(behaviours(),
                      [&](const Behaviour& item) { return item.name == name && item.family == family; });
}

const Section* Catalogue::section(std::string_view name) const {
    return firstWhere(sections(), [&](const Section& item) { return item.name == name; });
}

const EventType* Catalogue::event(std::string_view name) const {
    return firstWhere(events(), [&](const EventType& item) { return item.parameter.name == name; });
}

const BuiltInScenario* Catalogue::scenario(std::string_view name) const {
    return firstWhere(scenarios(), [&](const BuiltInScenario& item) { return item.name == name; });
}

const Behaviour& Catalogue::chosen(std::string_view family, const Json& settings) const {
    return *behaviour(family, settings.at("type").get_ref<const std::string&>());
}

std::vector<std::string> Catalogue::namesIn(std::string_view family) const {
    std::vector<std::string> names;
    for (const Behaviour& item : behaviours()) {
        if (item.family == family) {
            names.push_back(item.name);
        }
    }
    return names;
}

} // namespace antenna
