#include "gui/panels/panels.hpp"

#include "gui/panels/tuning/poke_bar.hpp"
#include "gui/panels/tuning/slider_block.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QAction>
#include <QLabel>
#include <QMainWindow>
#include <QScrollArea>
#include <QVBoxLayout>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace antenna::gui {
namespace {

class TuningPanel : public QScrollArea {
public:
    TuningPanel(Session& session, WorldView& view)
        : session_(session), pokes_(new PokeBar(session, view)),
          idle_(plainLabel(SliderBlock::tr("Open a scenario to tune it. A recording cannot be changed."))) {
        auto* sheet = new QWidget;
        auto* column = new QVBoxLayout(sheet);
        column->setContentsMargins({});
        column->setSpacing(0);
        idle_->setWordWrap(true);
        idle_->setMargin(8);
        idle_->setForegroundRole(QPalette::PlaceholderText);
        column->addWidget(idle_);
        column->addWidget(pokes_);
        for (const Section& section : session.catalogue().sections()) {
            blocks_.push_back(new SliderBlock(session, section.name, section.parameters));
        }
        blocks_.push_back(new SliderBlock(session, "network", tableOf<NetworkSettings>()));
        for (SliderBlock* block : blocks_) {
            column->addWidget(block);
        }
        column->addStretch();
        setWidget(sheet);
        setWidgetResizable(true);
        setFrameShape(QFrame::NoFrame);

        connect(&session, &Session::loaded, this, &TuningPanel::refresh);
        connect(&session, &Session::scenarioChanged, this, &TuningPanel::refresh);
        // A refused value goes back to the one in force.
        connect(&session, &Session::failed, this, &TuningPanel::refresh);
        connect(&session, &Session::frameChanged, this, [this] {
            if (isVisible() && due() != shownDue_) {
                refresh();
            }
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    std::size_t due() const {
        return session_.scenario() ? eventsDue(*session_.scenario(), session_.tick() + 1) : 0;
    }

    void refresh() {
        if (!isVisible()) {
            return;
        }
        shownDue_ = due();
        idle_->setVisible(!session_.scenario());
        pokes_->setVisible(session_.scenario() != nullptr);
        for (SliderBlock* block : blocks_) {
            block->refresh();
        }
    }

    Session& session_;
    PokeBar* pokes_;
    QLabel* idle_;
    std::vector<SliderBlock*> blocks_;
    std::size_t shownDue_ = 0;
};

} // namespace

void addTuning(Workbench& bench) {
    Session& session = bench.session();
    QAction* keep =
        makeAction(bench, "restartTuned", SliderBlock::tr("Restart with the &tuned values"), "Shift+R",
                   [&session] { session.playhead().restart(&PokedScenario::withTunedStart); });
    QAction* clear = makeAction(bench, "clearPokes", SliderBlock::tr("&Clear the pokes"), "", [&session] {
        session.playhead().restart(
            [](const PokedScenario& poked) { return PokedScenario{poked.original, {}}; });
    });
    const auto enable = [&session, keep, clear] {
        bool poked = false;
        bool tuned = false;
        for (const OpenRun* run : session.runs()) {
            if (run->live()) {
                poked = poked || !run->poked().pokes.empty();
                tuned = tuned || std::ranges::any_of(run->poked().pokes,
                                                     [](const Json& poke) { return poke.contains("set"); });
            }
        }
        keep->setEnabled(tuned);
        clear->setEnabled(poked);
    };
    enable();
    QObject::connect(&session, &Session::loaded, keep, enable);
    QObject::connect(&session, &Session::comparisonChanged, keep, enable);
    QObject::connect(&session, &Session::scenarioChanged, keep, enable);
    QObject::connect(bench.mainWindow().findChild<QAction*>("restart"), &QAction::triggered, keep,
                     [&bench, keep, clear] {
                         if (clear->isEnabled()) {
                             bench.offer(SliderBlock::tr("The pokes will happen again."),
                                         keep->isEnabled() ? QList{keep, clear} : QList{clear});
                         }
                     });
    bench.addToMenu(Workbench::Menu::Run, nullptr);
    bench.addToMenu(Workbench::Menu::Run, keep);
    bench.addToMenu(Workbench::Menu::Run, clear);
    bench.offerWhen(bench.addPanel(SliderBlock::tr("Tuning"), new TuningPanel(session, bench.worldView()),
                                   Workbench::Place::Right),
                    &OpenRun::live);
}

} // namespace antenna::gui
