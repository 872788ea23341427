#include "gui/panels/editor/edit_tool.hpp"

#include "gui/panels/editor/outline.hpp"
#include "gui/session/document/document.hpp"
#include "gui/session/document/edits.hpp"
#include "gui/widgets/forms/value_text.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/world_view.hpp"

#include <QKeyEvent>
#include <QPainter>

#include <memory>

namespace antenna::gui {
namespace {

constexpr double handleReach = 8;
/// A press that moves no farther than this is a click.
constexpr double clickSlack = 3;

} // namespace

void EditTool::setMode(Mode mode) {
    mode_ = mode;
    drag_.reset();
    corners_.clear();
}

QString EditTool::hint() const {
    switch (mode_) {
    case Mode::Move:
        return tr("Drag agents, obstacles and handles. Shift+drag selects several, and Delete removes them.");
    case Mode::Place:
        return model().index ? tr("Click to place one more like %1.").arg(qt(model().name()))
                             : tr("Click to place one of the %1.").arg(qt(model().name()));
    case Mode::Waypoints:
        return takesWaypoints()
                   ? tr("Click to add a waypoint to the path of %1.").arg(qt(outline_.part().name()))
                   : tr("Click the target that is to follow waypoints.");
    case Mode::Circle:
        return tr("Drag from the centre of a round obstacle to its edge.");
    case Mode::Polygon:
        return tr("Click each corner of an obstacle, and then the first again. Esc gives up.");
    case Mode::Rect:
        break;
    }
    return tr("Drag from one corner of an obstacle to the opposite one.");
}

bool EditTool::press(const Pointer& pointer) {
    if (pointer.button != Qt::LeftButton || pointer.modifiers != Qt::NoModifier || !document_.scenario()) {
        return false;
    }
    if (!document_.valid()) {
        emit document_.session().failed(
            tr("Mend or undo this first: %1").arg(qt(document_.problems().front().message())));
        return false;
    }
    const Vec2 position = snapped(pointer.position);
    if (mode_ == Mode::Place) {
        attempt([&] { place(position); });
        return true;
    }
    if (mode_ == Mode::Waypoints) {
        if (takesWaypoints()) {
            attempt([&] { addWaypoint(position); });
        }
        return takesWaypoints();
    }
    if (mode_ == Mode::Polygon) {
        addCorner(pointer);
        return true;
    }
    if (mode_ == Mode::Move) {
        drag_ = grab(pointer);
    } else {
        const bool round = mode_ == Mode::Circle;
        drag_ = {.figure = {round ? Figure::Shape::Circle : Figure::Shape::Box,
                            {round ? "circle" : "rect"},
                            {position, position}},
                 .handle = 1,
                 .part = Part::obstacles(Part::obstacles().in(document_.written()).size())};
    }
    if (drag_) {
        drag_->firstPixel = pointer.pixel;
        drag_->last = position;
    }
    return drag_.has_value();
}

void EditTool::drag(const Pointer& pointer) {
    if (!drag_ || (!drag_->moved && QLineF(drag_->firstPixel, pointer.pixel).length() <= clickSlack)) {
        return;
    }
    const Vec2 position = snapped(pointer.position);
    if (drag_->handle) {
        drag_->figure.moveHandle(*drag_->handle, position);
    } else {
        drag_->figure.moveBy(position - drag_->last);
    }
    drag_->last = position;
    drag_->moved = true;
}

void EditTool::release(const Pointer& pointer) {
    drag(pointer);
    if (const std::optional<Drag> ended = std::exchange(drag_, {}); ended && ended->moved) {
        attempt([&] { drop(*ended); });
    }
}

bool EditTool::key(const QKeyEvent& event) {
    if (drag_) {
        return event.key() == Qt::Key_Escape && std::exchange(drag_, {});
    }
    if (!corners_.empty()) {
        if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
            closePolygon();
        } else if (event.key() == Qt::Key_Backspace || event.key() == Qt::Key_Delete) {
            corners_.pop_back();
        } else if (event.key() == Qt::Key_Escape) {
            corners_.clear();
        } else {
            return false;
        }
        return true;
    }
    if ((event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace) && document_.valid()) {
        attempt([&] { deleteChosen(); });
        return true;
    }
    return false;
}

void EditTool::paint(QPainter& painter, const Camera& camera) {
    if (!corners_.empty()) {
        Figure{.shape = Figure::Shape::Polygon, .points = corners_}.paint(painter, camera);
        return;
    }
    const bool dragging = drag_ && drag_->moved;
    for (const Figure& figure : chosenFigures()) {
        if (!dragging || drag_->part != outline_.part() || drag_->figure.path != figure.path) {
            figure.paint(painter, camera);
        }
    }
    if (!dragging) {
        return;
    }
    drag_->figure.paint(painter, camera);
    if (drag_->figure.shape == Figure::Shape::Point) {
        painter.setPen(QPen(theme().accent, 1, Qt::DashLine));
        painter.drawLine(drag_->firstPixel, camera.toPixel(drag_->last));
    }
}

Qt::CursorShape EditTool::cursor(const Pointer& pointer) const {
    if (mode_ != Mode::Move) {
        return Qt::CrossCursor;
    }
    return drag_ || pointer.agent != nobody || pointer.obstacle || handleAt(pointer) ? Qt::SizeAllCursor
                                                                                     : Qt::ArrowCursor;
}

std::vector<Figure> EditTool::chosenFigures() const {
    return document_.valid()
               ? figuresOf(outline_.part(), document_.session().catalogue(), document_.written())
               : std::vector<Figure>();
}

std::optional<EditTool::Drag> EditTool::handleAt(const Pointer& pointer) const {
    for (const Figure& figure : chosenFigures()) {
        const std::vector<Vec2> handles = figure.handles();
        for (std::size_t handle = 0; handle < handles.size(); ++handle) {
            if (QLineF(view_.camera().toPixel(handles[handle]), pointer.pixel).length() <= handleReach) {
                return Drag{figure, handle, outline_.part()};
            }
        }
    }
    return std::nullopt;
}

std::optional<EditTool::Drag> EditTool::grab(const Pointer& pointer) {
    Session& session = document_.session();
    if (const auto& selected = session.selection().agents;
        selected.size() > 1 && std::ranges::count(selected, pointer.agent) > 0) {
        session.playhead().pause();
        return Drag{.figure = {.points = {pointer.position}},
                    .handle = 0,
                    .agent = pointer.agent,
                    .withSelection = true};
    }
    std::optional<Drag> handle = handleAt(pointer);
    if (pointer.agent != nobody && (!handle || handle->figure.shape == Figure::Shape::Point)) {
        session.selectAgents({pointer.agent});
        outline_.chooseGroupOf(pointer.agent);
        // Agents that start on one spot move together, by the handle of that spot.
        handle = handle ? handle : handleAt(pointer);
    }
    if (handle) {
        return handle;
    }
    if (pointer.agent != nobody) {
        session.playhead().pause();
        return Drag{.figure = {.points = {pointer.position}}, .handle = 0, .agent = pointer.agent};
    }
    // One from the map or from an event is not in the list.
    if (!pointer.obstacle || Part::obstacles(pointer.obstacle).in(document_.written()).is_null()) {
        return std::nullopt;
    }
    session.selectAgents({});
    outline_.choose(Part::obstacles(pointer.obstacle));
    const std::vector<Figure> figures = chosenFigures();
    return figures.empty() ? std::nullopt
                           : std::optional(Drag{.figure = figures.front(), .part = outline_.part()});
}

void EditTool::moveSelection(const Drag& drag) {
    const std::shared_ptr<const Frame> frame = document_.session().frame();
    const std::vector<AgentId> agents = document_.session().selection().agents;
    const Vec2 offset = drag.last - snapped(view_.camera().toWorld(drag.firstPixel));
    Scenario scenario = *document_.scenario();
    for (const AgentId agent : agents) {
        if (const Body* body = frame->bodies.find(agent)) {
            const Json start = Figure{.points = {snapped(body->position + offset)}}.value(0);
            scenario = scenario.withDocument(withAgentAt(scenario, frame->info->names, agent, start));
        }
    }
    document_.replace(tr("move %1 agents").arg(agents.size()), scenario);
    outline_.chooseGroupOf(agents.back());
}

void EditTool::drop(const Drag& drag) {
    if (drag.withSelection) {
        moveSelection(drag);
        return;
    }
    const Json value = drag.figure.value(1 / view_.camera().scale);
    const Json& written = document_.written();
    const Catalogue& catalogue = document_.session().catalogue();
    if (drag.agent != nobody) {
        const Names names = document_.session().frame()->info->names;
        document_.editIfValid(tr("move %1").arg(qt(names.of(drag.agent))),
                              withAgentAt(*document_.scenario(), names, drag.agent, value));
        outline_.chooseGroupOf(drag.agent);
        return;
    }
    const Json& before = drag.part.in(written);
    Json after = withEntry(keysOf(drag.part, catalogue, written), catalogue, before, drag.figure.path, value);
    if (!drag.handle && after.contains("holes")) {
        const Vec2 offset = drag.last - snapped(view_.camera().toWorld(drag.firstPixel));
        for (Json& hole : after["holes"]) {
            for (Json& corner : hole) {
                corner = Figure{.points = {Vec2{corner[0], corner[1]} + offset}}.value(0);
            }
        }
    }
    document_.editIfValid((before.is_null() ? tr("add %1") : tr("move %1")).arg(qt(drag.part.name())),
                          withPart(written, drag.part, after));
    outline_.choose(drag.part);
}

Part EditTool::model() const {
    const Catalogue& catalogue = document_.session().catalogue();
    const Part& chosen = outline_.part();
    const Section* section = chosen.path.empty() ? nullptr : catalogue.section(chosen.path.front());
    if (section && chosen.index) {
        return chosen;
    }
    for (const Section& other : catalogue.sections()) {
        const std::size_t groups = valueIn(document_.written(), other.name).size();
        if (groups > 0 && (!section || section == &other)) {
            return {{other.name}, groups - 1};
        }
    }
    return {{catalogue.sections().front().name}};
}

void EditTool::place(Vec2 position) {
    const Part like = model();
    const Json& written = document_.written();
    const Section& section = *document_.session().catalogue().section(like.path.front());
    const Part added{like.path, valueIn(written, section.name).size()};
    Json group = oneLike(section, like.in(written));
    group["position"] = Json::array({jsonNumber(position.x), jsonNumber(position.y)});
    document_.editIfValid(tr("add %1").arg(qt(added.name())), withGroupAdded(written, section, group));
    document_.session().selectAgents({});
    outline_.choose(added);
}

bool EditTool::takesWaypoints() const {
    const Catalogue& catalogue = document_.session().catalogue();
    const Part& part = outline_.part();
    const Section* section = part.index ? catalogue.section(part.path.front()) : nullptr;
    const Parameter* motion = section ? section->parameters.find("motion") : nullptr;
    return motion && catalogue.behaviour(motion->family, "waypoints") &&
           !part.in(document_.written()).contains("tracks");
}

void EditTool::addWaypoint(Vec2 position) {
    const Catalogue& catalogue = document_.session().catalogue();
    const Part part = outline_.part();
    const ParameterTable keys = keysOf(part, catalogue, document_.written());
    Json group = withEntry(keys, catalogue, part.in(document_.written()), {"motion"}, "waypoints");
    Json points = valueAt(group, {"motion", "points"});
    points.push_back(Figure{.points = {position}}.value(0));
    group = withEntry(keys, catalogue, std::move(group), {"motion", "points"}, points);
    document_.editIfValid(tr("add a waypoint"), withPart(document_.written(), part, group));
}

void EditTool::addCorner(const Pointer& pointer) {
    if (corners_.size() >= 3 &&
        QLineF(view_.camera().toPixel(corners_.front()), pointer.pixel).length() <= handleReach) {
        closePolygon();
    } else {
        corners_.push_back(snapped(pointer.position));
    }
}

void EditTool::closePolygon() {
    // One that is refused stays, so that its last corners can be taken back.
    attempt([&] {
        const Part added = Part::obstacles(Part::obstacles().in(document_.written()).size());
        const Json obstacle{
            {"polygon", Figure{.shape = Figure::Shape::Polygon, .points = corners_}.value(0)}};
        document_.editIfValid(tr("add %1").arg(qt(added.name())),
                              withPart(document_.written(), added, obstacle));
        corners_.clear();
        outline_.choose(added);
    });
}

void EditTool::deleteChosen() {
    Session& session = document_.session();
    const Part part = outline_.part();
    std::vector<AgentId> agents = session.selection().agents;
    if (agents.empty()) {
        if (part.index && part.path == Part::obstacles().path) {
            document_.editIfValid(tr("delete %1").arg(qt(part.name())),
                                  withoutItem(document_.written(), part, session.catalogue()));
            outline_.choose(Part::obstacles());
        }
        return;
    }
    // From the last to the first, so that the ids and names still to come hold.
    std::ranges::sort(agents, std::greater());
    const Names& names = session.frame()->info->names;
    Scenario scenario = *document_.scenario();
    for (const AgentId agent : agents) {
        scenario = scenario.withDocument(withoutAgent(scenario, names, agent, session.tick()));
    }
    const QString what =
        agents.size() == 1 ? qt(names.of(agents.front())) : tr("%1 agents").arg(agents.size());
    session.selectAgents({});
    document_.replace(tr("delete %1").arg(what), scenario);
}

void EditTool::attempt(const std::function<void()>& edit) {
    try {
        if (document_.valid()) {
            edit();
        }
    } catch (const InputError& error) {
        emit document_.session().failed(qt(error.what()));
    }
}

Vec2 EditTool::snapped(Vec2 point) const {
    const double pixel = 1 / view_.camera().scale;
    return {rounded(point.x, pixel), rounded(point.y, pixel)};
}

} // namespace antenna::gui
