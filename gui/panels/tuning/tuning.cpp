#include "gui/panels/panels.hpp"

#include "gui/panels/tuning/poke_bar.hpp"
#include "gui/panels/tuning/slider_block.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QLabel>
#include <QScrollArea>
#include <QVBoxLayout>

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
        for (const Section& section : session.catalogue().sections) {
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
    bench.addPanel(SliderBlock::tr("Tuning"), new TuningPanel(bench.session(), bench.worldView()),
                   Workbench::Place::Right);
}

} // namespace antenna::gui
