#pragma once

#include "core/strategy/behaviour.hpp"

namespace antenna {

struct BuiltInScenario;
struct EventType;
struct Section;

/// Everything that a scenario can name. It must outlive the scenarios made with it.
class Catalogue {
public:
    /// Starts with the sections `targets` and `followers`, and no behaviours.
    Catalogue();

    /// Replaces any behaviour of the same family and name. The first of a family is its default.
    void add(Behaviour behaviour);

    // The rest is for Antenna's own use.
    void add(Section section);
    void add(EventType event);
    void add(BuiltInScenario scenario);

    const std::vector<Behaviour>& behaviours() const;
    /// Groups are created in this order.
    const std::vector<Section>& sections() const;
    const std::vector<EventType>& events() const;
    const std::vector<BuiltInScenario>& scenarios() const;

    /// These give null if there is none.
    const Behaviour* behaviour(std::string_view family, std::string_view name) const;
    const Section* section(std::string_view name) const;
    const EventType* event(std::string_view name) const;
    const BuiltInScenario* scenario(std::string_view name) const;
    /// The behaviour that a resolved value such as a group's `strategy` names.
    const Behaviour& chosen(std::string_view family, const Json& settings) const;
    std::vector<std::string> namesIn(std::string_view family) const;

private:
    struct Contents;
    Contents& edit();

    /// Copies share it until one of them adds something.
    std::shared_ptr<Contents> contents_;
};

} // namespace antenna
