#include "gui/panels/panels.hpp"

#include "core/base/text.hpp"
#include "gui/panels/inspector/fact_tree.hpp"
#include "gui/panels/linked_text.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/widgets/throttle.hpp"
#include "gui/world/drawing/layers.hpp"
#include "gui/world/world_view.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QEvent>
#include <QLabel>
#include <QLineEdit>

namespace antenna::gui {
namespace {

/// As in "target, 1 of 2 followers".
QString standingOf(const Frame& frame, AgentId agent) {
    const Body* body = frame.bodies.find(agent);
    if (body == nullptr) {
        return "not in the world on this tick";
    }
    const QString kind = qt(nounFor(*frame.info, frame.groupOf(*body)));
    for (const Cover& cover : frame.covers) {
        if (cover.target == agent) {
            return kind + QString(", covered by %1 of %2").arg(cover.covering).arg(cover.k);
        }
    }
    if (body->following != nobody) {
        return kind + " of " + qt(frame.info->names.of(body->following));
    }
    return body->active ? kind : kind + ", inactive";
}

class Inspector final : public QWidget {
public:
    explicit Inspector(Session& session) : session_(session), throttle_(100, [this] { refresh(); }) {
        setObjectName("inspector");
        setBackgroundRole(QPalette::Base);
        setAutoFillBackground(true);
        buildWidgets();
        const auto changed = [this] { throttle_.request(!session_.playhead().playing()); };
        connect(&session, &Session::frameChanged, this, changed);
        connect(&session, &Session::selectionChanged, this, [this] { throttle_.request(true); });
        connect(finder_, &QLineEdit::returnPressed, this, [this] { selectByName(); });
        connect(tree_, &FactTree::followed, this,
                [this](Tick tick, MessageId message) { follow(tick, message); });
    }

    QSize sizeHint() const override { return {300, 320}; }

    void beginFinding() {
        finder_->setFocus();
        finder_->selectAll();
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange) {
            refresh();
        }
        return QWidget::event(event);
    }

private:
    void buildWidgets() {
        QFont bold = font();
        bold.setBold(true);
        name_->setObjectName("inspectedName");
        name_->setFont(bold);
        name_->setWordWrap(true);
        standing_->setObjectName("inspectedStanding");
        standing_->setForegroundRole(QPalette::PlaceholderText);
        for (QLabel* label : {name_, standing_}) {
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        }
        finder_->setObjectName("findAgent");
        finder_->setPlaceholderText("Find agent");
        finder_->setFixedWidth(fontMetrics().horizontalAdvance("Find agent") + 22);
        finder_->setFocusPolicy(Qt::ClickFocus);

        auto* heading = new QGridLayout;
        heading->setContentsMargins(10, 8, 8, 4);
        heading->setVerticalSpacing(1);
        heading->addWidget(name_, 0, 0);
        heading->addWidget(standing_, 1, 0);
        heading->addWidget(finder_, 0, 1, 2, 1, Qt::AlignTop);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(heading);
        column->addWidget(tree_, 1);
    }

    void refresh() {
        const Frame* frame = session_.frame().get();
        if (!isVisible()) {
            return;
        }
        const AgentId agent = session_.selection().agent();

        if (frame == nullptr) {
            return;
        }
        if (agent == nobody) {
            name_->setText(session_.active().title());
            standing_->setText(session_.live() ? QString("seed %1").arg(session_.scenario()->settings().seed)
                                               : "a recording");
            tree_->setFacts(factsAbout(session_.active()));
            return;
        }
        name_->setText(qt(session_.history()->info()->names.of(agent)));
        standing_->setText(standingOf(*frame, agent));
        const Body* body = frame->bodies.find(agent);
        tree_->setFacts(body != nullptr ? factsAbout(*frame, *body, session_.active().accountOf(agent))
                                        : std::vector<Fact>());
    }

    void selectByName() {
        if (session_.history() == nullptr || finder_->text().isEmpty()) {
            return;
        }
        const std::shared_ptr<const RunInfo> info = session_.history()->info();
        for (const QString& name : {finder_->text(), finder_->text().trimmed().toUpper()}) {
            if (const AgentId agent = info->names.find(name.toStdString()); agent != nobody) {
                session_.selectAgents({agent});
                finder_->clear();
                finder_->clearFocus();
                return;
            }
        }
        emit session_.noted("No agent is called " + qt(inQuotes(finder_->text().toStdString())) + ".");
    }

    void follow(Tick tick, MessageId message) {
        if (message != noMessage) {
            showMessage(session_, message, session_.selection().agent());
        }
        if (tick >= 0) {
            session_.playhead().seek(tick);
        }
    }

    Session& session_;
    Throttle throttle_;
    QLabel* name_ = plainLabel();
    QLabel* standing_ = plainLabel();
    QLineEdit* finder_ = new QLineEdit;
    FactTree* tree_ = new FactTree;
};

} // namespace

void addInspector(Workbench& bench) {
    auto* inspector = new Inspector(bench.session());
    QDockWidget* dock = bench.addPanel("Inspector", inspector, Workbench::Place::Right);

    QAction* find = makeAction(bench, "find", "&Find an agent", "Ctrl+F", [dock, inspector] {
        bringForward(dock);
        inspector->beginFinding();
    });
    bench.addToMenu(Workbench::Menu::View, find);
}

} // namespace antenna::gui
