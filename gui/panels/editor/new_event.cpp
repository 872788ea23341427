#include "gui/panels/editor/new_event.hpp"

#include "gui/session/document/document.hpp"
#include "gui/widgets/forms/entries.hpp"

namespace antenna::gui {
namespace {

Json likelyValue(const Parameter& action, const Document& document) {
    const Session& session = document.session();
    if (action.type == Parameter::Type::Point) {
        const Vec2 centre = document.scenario()->world().bounds().centre();
        return Json::array({jsonNumber(centre.x), jsonNumber(centre.y)});
    }
    if (action.name == "obstacle") {
        const Box& bounds = document.scenario()->world().bounds();
        return Json::object(
            {{"circle", Json::array({jsonNumber(bounds.centre().x), jsonNumber(bounds.centre().y),
                                     jsonNumber(bounds.size().y / 20)})}});
    }
    if (action.name == "remove") {
        const AgentId selected = session.selection().agent();
        return session.frame()->info->names.of(selected == nobody ? 0 : selected);
    }
    if (action.name == "set") {
        return Json::object({{"network.loss", 0.5}});
    }
    if (action.name == "add") {
        const std::vector<Section>& sections = session.catalogue().sections;
        const auto used = std::find_if(sections.rbegin(), sections.rend() - 1, [&](const Section& section) {
            return document.written().contains(section.name);
        });
        return Json::object({{used->name, Json::array({Json::object({{"count", 1}})})}});
    }
    return action.fallback ? *action.fallback : Json("");
}

} // namespace

Json newEvent(const Parameter& action, const Document& document) {
    return Json::object({{"tick", document.session().tick()}, {action.name, likelyValue(action, document)}});
}

} // namespace antenna::gui
