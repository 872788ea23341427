#include "gui/panels/editor/editor_panel.hpp"

#include "gui/panels/editor/outline.hpp"
#include "gui/panels/editor/part.hpp"
#include "gui/session/document/document.hpp"
#include "gui/session/document/edits.hpp"
#include "gui/widgets/forms/parameter_form.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/world_view.hpp"

#include <QActionGroup>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>
#include <QSplitter>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>
#include <optional>

namespace antenna::gui {
namespace {

QLabel* wrappedLabel(const char* name, QWidget* parent) {
    QLabel* label = plainLabel({}, parent);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setContentsMargins(8, 4, 8, 4);
    // A long path or name must not widen the dock.
    label->setMinimumWidth(1);
    return label;
}

void drawPin(QPainter& painter) {
    painter.drawEllipse(QPointF(12, 9), 4.5, 4.5);
    painter.drawLine(QPointF(12, 13.5), QPointF(12, 20));
}

} // namespace

EditorPanel::EditorPanel(Document& document, WorldView& view, QWidget* parent)
    : QWidget(parent), document_(document), view_(view), outline_(new Outline(document, this)),
      form_(new ParameterForm([this](const KeyPath& path, const Json& value) { edit(path, value); })),
      scroll_(new QScrollArea), hint_(wrappedLabel("hint", this)), heading_(wrappedLabel("heading", this)),
      problems_(wrappedLabel("problems", this)), modes_(new QActionGroup(this)),
      delete_(new QAction(icon(Icon::Trash), tr("Delete from the outline"), this)),
      tool_(document, *outline_, view) {
    form_->setObjectName("editorForm");
    hint_->setForegroundRole(QPalette::PlaceholderText);
    heading_->setForegroundRole(QPalette::PlaceholderText);
    problems_->setTextInteractionFlags(Qt::TextSelectableByMouse);

    auto* sheet = new QWidget;
    auto* sheetColumn = new QVBoxLayout(sheet);
    sheetColumn->setContentsMargins({});
    sheetColumn->setSpacing(0);
    sheetColumn->addWidget(heading_);
    sheetColumn->addWidget(form_, 1);
    scroll_->setWidget(sheet);
    scroll_->setWidgetResizable(true);
    scroll_->setFrameShape(QFrame::NoFrame);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(outline_);
    splitter->addWidget(scroll_);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({300, 700});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeToolBar());
    column->addWidget(hint_);
    column->addWidget(splitter, 1);
    column->addWidget(problems_);

    connect(outline_, &Outline::leaving, this, &EditorPanel::finishTyping);
    connect(outline_, &Outline::partChanged, this, &EditorPanel::refresh);
    connect(&document.session(), &Session::selectionChanged, this, &EditorPanel::followSelection);
    connect(&document.session(), &Session::loaded, this,
            [this] { followed_ = document_.session().selection().agent(); });
    connect(&view, &WorldView::toolChanged, this, [this] {
        if (view_.tool() != &tool_ && modes_->checkedAction()) {
            modes_->checkedAction()->setChecked(false);
        }
        refresh();
    });
}

void EditorPanel::finishTyping() {
    form_->finish();
}

void EditorPanel::setEditing(bool editing) {
    if (editing && view_.tool() != &tool_) {
        modes_->actions().constFirst()->setChecked(true);
        tool_.setMode(EditTool::Mode::Move);
        view_.setTool(&tool_);
    } else if (!editing && view_.tool() == &tool_) {
        view_.setTool(nullptr);
    }
}

void EditorPanel::showEvent(QShowEvent* /*event*/) {
    followSelection();
    refresh();
}

QToolBar* EditorPanel::makeToolBar() {
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    modes_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    const auto addMode = [&](EditTool::Mode mode, const QIcon& picture, const QString& name) {
        QAction* action = modes_->addAction(bar->addAction(picture, name));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, mode](bool on) {
            tool_.setMode(mode);
            view_.setTool(on ? &tool_ : nullptr);
            refresh();
        });
    };
    addMode(EditTool::Mode::Move, icon(Icon::Pointer), tr("Move"));
    addMode(EditTool::Mode::Place, drawnIcon(drawPin), tr("Place an agent"));
    addMode(EditTool::Mode::Waypoints, drawnIcon([](QPainter& painter) {
                painter.drawPolyline(QPolygonF{{3, 18}, {9, 7}, {15, 16}, {21, 5}});
            }),
            tr("Place waypoints"));
    addMode(EditTool::Mode::Circle, drawnIcon([](QPainter& painter) { painter.drawEllipse(4, 4, 16, 16); }),
            tr("Draw a circle"));
    addMode(EditTool::Mode::Rect, drawnIcon([](QPainter& painter) { painter.drawRect(4, 6, 16, 12); }),
            tr("Draw a rectangle"));
    addMode(EditTool::Mode::Polygon, drawnIcon([](QPainter& painter) {
                painter.drawPolygon(QPolygonF{{4, 10}, {13, 4}, {20, 9}, {17, 20}, {7, 18}});
            }),
            tr("Draw a polygon"));
    bar->addSeparator();

    auto* adder = new QToolButton;
    adder->setIcon(icon(Icon::Plus));
    adder->setText(tr("Add"));
    adder->setToolTip(tr("Add a group or an event"));
    adder->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    adder->setPopupMode(QToolButton::InstantPopup);
    adder->setMenu(new QMenu(adder));
    adder->menu()->setObjectName("addMenu");
    fillAddMenu(*adder->menu());
    bar->addWidget(adder);
    bar->addAction(delete_);
    connect(delete_, &QAction::triggered, this, &EditorPanel::deletePart);
    auto* key = new QAction(outline_);
    key->setShortcut(QKeySequence::Delete);
    key->setShortcutContext(Qt::WidgetShortcut);
    outline_->addAction(key);
    connect(key, &QAction::triggered, delete_, &QAction::trigger);
    return bar;
}

void EditorPanel::fillAddMenu(QMenu& menu) {
    const Catalogue& catalogue = document_.session().catalogue();
    menu.setToolTipsVisible(true);
    const auto offer = [&](const QString& caption, const std::string& help,
                           const std::function<void()>& action) {
        QAction* item = menu.addAction(plainCaption(caption));
        item->setToolTip(plainTip(qt(help)));
        connect(item, &QAction::triggered, this, action);
    };
    for (const Section& section : catalogue.sections()) {
        offer(tr("Group of %1").arg(qt(section.name)), section.help,
              [this, name = section.name] { add({name}, Json::object()); });
    }
    menu.addSeparator();
    for (const Parameter& action : eventActions(catalogue)) {
        offer(tr("Event: %1").arg(qt(action.name)), action.help,
              [this, action] { add(Part::events().path, newEvent(action, document_)); });
    }
}

void EditorPanel::add(const KeyPath& list, const Json& item) {
    finishTyping();
    const Part added{list, Part{list}.in(document_.written()).size()};
    const Section* section = document_.session().catalogue().section(list.front());
    document_.edit(tr("add %1").arg(qt(added.name())),
                   section ? withGroupAdded(document_.written(), *section, item)
                           : withPart(document_.written(), added, item));
    outline_->choose(added);
}

void EditorPanel::deletePart() {
    finishTyping();
    const Part part = outline_->part();
    if (part.index) {
        document_.session().selectAgents({});
        document_.edit(tr("delete %1").arg(qt(part.name())),
                       withoutItem(document_.written(), part, document_.session().catalogue()));
    }
}

bool EditorPanel::editsSelection() const {
    const Selection& selection = document_.session().selection();
    if (selection.agents.size() < 2 || !document_.scenario()) {
        return false;
    }
    if (!document_.valid()) {
        return std::ranges::count(selectedGroups_, outline_->part()) > 0;
    }
    const std::optional<Origin> origin = originOf(*document_.scenario(), selection.agent());
    return origin && outline_->part() == Part{{origin->section->name}, origin->group};
}

void EditorPanel::editSelection(const KeyPath& path, const Json& value) {
    Session& session = document_.session();
    const std::vector<AgentId> agents = session.selection().agents;
    SetApart apart{.written = document_.written(), .groups = selectedGroups_};
    Part shown = outline_->part();
    try {
        if (document_.valid()) {
            apart = withAgentsApart(*document_.scenario(), session.frame()->info->names, agents);
            shown.index = originOf(document_.scenario()->withDocument(apart.written), agents.back())->group;
        }
    } catch (const InputError& error) {
        emit session.failed(qt(error.what()));
        return;
    }
    selectedGroups_ = apart.groups;
    document_.edit(
        tr("change %1 of %2 agents").arg(qt(dotted(path))).arg(agents.size()),
        withEntryInEach(std::move(apart.written), apart.groups, shown, session.catalogue(), path, value));
    outline_->choose(shown);
}

void EditorPanel::edit(const KeyPath& path, const Json& value) {
    if (editsSelection()) {
        editSelection(path, value);
        refresh();
        return;
    }
    const Part part = outline_->part();
    const Json& written = document_.written();
    const Catalogue& catalogue = document_.session().catalogue();
    const Json edited = withEntry(keysOf(part, catalogue, written), catalogue, part.in(written), path, value);
    const std::string name = (part.path.empty() ? "" : part.name() + ".") + dotted(path);
    document_.edit((value.is_null() ? tr("reset %1") : tr("change %1")).arg(qt(name)),
                   withPart(written, part, edited));
    refresh();
}

void EditorPanel::followSelection() {
    const AgentId agent = document_.session().selection().agent();
    if (isVisible() && std::exchange(followed_, agent) != agent) {
        outline_->chooseGroupOf(agent);
    }
    refresh();
}

void EditorPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const Scenario* scenario = document_.scenario();
    const Catalogue& catalogue = document_.session().catalogue();
    const Part& part = outline_->part();
    const Json& written = document_.written();
    setEnabled(scenario != nullptr);
    delete_->setEnabled(part.index.has_value());
    hint_->setText(!scenario                ? tr("Open a scenario to edit it. A recording cannot be changed.")
                   : view_.tool() == &tool_ ? tool_.hint()
                                            : tr("Choose a tool to edit with the mouse."));
    const Section* section = part.path.empty() ? nullptr : catalogue.section(part.path.front());
    const bool several = editsSelection();
    heading_->setText(several ? tr("%1 selected agents: an edit changes just these.")
                                    .arg(document_.session().selection().agents.size())
                              : qt(part.index || !section ? part.name() : section->help));
    heading_->setVisible(section || part.index);

    // Events are sorted when they are resolved, and have no defaults anyway.
    static const Json unknown;
    const bool current = document_.valid() && part.path != Part::events().path;
    std::vector<FormEntry> entries =
        entriesOf(scenario ? keysOf(part, catalogue, written) : ParameterTable(), catalogue, part.in(written),
                  current ? part.in(scenario->resolved()) : unknown);
    std::erase_if(entries, [several](const FormEntry& entry) {
        return several && (entry.path == KeyPath{"count"} || entry.path == KeyPath{"name"});
    });
    form_->present(entries, faultsIn(part, document_.problems()));
    showProblems();
    view_.update();
}

void EditorPanel::showProblems() {
    constexpr std::size_t mostShown = 3;
    const std::vector<Problem>& problems = document_.problems();
    problems_->setVisible(!problems.empty());
    if (problems.empty()) {
        problems_->clear();
        return;
    }
    QStringList lines;
    for (const Problem& problem : std::span(problems).first(std::min(problems.size(), mostShown))) {
        lines << qt(Problem{.path = problem.path, .text = problem.text}.message()).left(400);
    }
    if (problems.size() > mostShown) {
        lines << tr("… and %1 more.").arg(problems.size() - mostShown);
    }
    lines << tr("The world shows the last valid version.");
    if (const QString text = lines.join('\n'); text != problems_->text()) {
        problems_->setText(text);
        // Once the message has taken its room from the form.
        QTimer::singleShot(0, this, [this] {
            layout()->activate();
            scroll_->widget()->adjustSize();
            if (QWidget* field = form_->firstFaultyField()) {
                // What it lacks may be in the rows below it.
                scroll_->ensureWidgetVisible(field, 0, 3 * field->height());
            }
        });
    }
    problems_->setStyleSheet(
        QString("QLabel { background: %1; border-top: 2px solid %2; padding: 6px; }")
            .arg(withAlpha(theme().under, 0.12).name(QColor::HexArgb), theme().under.name()));
}

} // namespace antenna::gui
