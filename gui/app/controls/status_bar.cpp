#include "gui/app/controls/controls.hpp"

#include "core/base/text.hpp"
#include "core/run/run.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/widgets/throttle.hpp"
#include "gui/world/world_view.hpp"

#include <QElapsedTimer>
#include <QLabel>
#include <QMainWindow>
#include <QStatusBar>

namespace antenna::gui {
namespace {

QString coverageText(const Session& session) {
    const Frame& frame = *session.frame();
    const CoverCounts total = Standing::upTo(*session.history(), frame.tick).counts;
    QStringList parts;
    if (session.comparing()) {
        parts << session.nameOf(session.active());
    }
    if (!frame.covers.empty()) {
        const auto covered = std::count_if(frame.covers.begin(), frame.covers.end(),
                                           [](const Cover& cover) { return cover.covering >= cover.k; });
        parts << qt(withCommas(static_cast<std::uint64_t>(covered)) + " of " +
                    counted(frame.covers.size(), "target") + " covered");
    }
    if (total.pairs > 0) {
        const auto share = [&](std::uint64_t part) {
            return QString::number(static_cast<double>(part) / static_cast<double>(total.pairs), 'f', 3);
        };
        parts << "k_coverage " + share(total.covered) << "exact_k " + share(total.exact);
    } else if (!frame.covers.empty()) {
        parts << QString("measured from tick %1").arg(frame.info->warmup);
    }
    return parts.join("  ·  ");
}

class RunStatus final : public QStatusBar {
public:
    explicit RunStatus(Workbench& bench) : session_(bench.session()), throttle_(100, [this] { refresh(); }) {
        setSizeGripEnabled(false);
        addWidget(prepared(tick_, "statusTick"));
        addWidget(prepared(coverage_, "statusCoverage"), 1);
        addPermanentWidget(prepared(fingerprint_, "statusFingerprint"));
        addPermanentWidget(prepared(rate_, "statusRate"));
        addPermanentWidget(prepared(agents_, "statusAgents"));
        tick_->setMinimumWidth(fontMetrics().horizontalAdvance("Tick 0000 of 0000") + 20);
        coverage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        coverage_->setToolTip(plainTip("k_coverage: " + qt(helpOfMetric("k_coverage")) +
                                       "\nexact_k: " + qt(helpOfMetric("exact_k"))));
        fingerprint_->setToolTip("A hash of the whole run, which antenna run prints too");
        fingerprint_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        rate_->setForegroundRole(QPalette::PlaceholderText);
        agents_->setForegroundRole(QPalette::PlaceholderText);

        connect(&session_, &Session::frameChanged, this,
                [this] { throttle_.request(!session_.playhead().playing()); });
        connect(&session_.playhead(), &Playhead::playingChanged, this, [this] {
            frames_ = 0;
            counting_.start();
            rate_->clear();
            throttle_.request(true);
        });
        connect(&session_, &Session::comparisonChanged, this, [this] { throttle_.request(true); });
        connect(&bench.worldView(), &WorldView::frameShown, this, [this] { ++frames_; });
    }

private:
    static QLabel* prepared(QLabel* label, const QString& name) {
        label->setObjectName(name);
        label->setContentsMargins(8, 2, 8, 2);
        return label;
    }

    void refresh() {
        if (session_.frame() == nullptr) {
            return;
        }
        tick_->setText(QString("Tick %1 of %2").arg(session_.tick()).arg(session_.finalTick()));
        coverage_->setText(coverageText(session_));
        agents_->setText(qt(counted(session_.frame()->bodies.size(), "agent")));
        const QString fingerprint = session_.active().fingerprint();
        fingerprint_->setText(fingerprint.isEmpty() ? fingerprint : "fingerprint " + fingerprint);
        if (session_.playhead().playing() && counting_.hasExpired(900)) {
            const double seconds = static_cast<double>(counting_.restart()) / 1000;
            rate_->setText(QString("%1 frames/s").arg(qRound(std::exchange(frames_, 0) / seconds)));
        }
    }

    Session& session_;
    Throttle throttle_;
    QLabel* tick_ = plainLabel();
    QLabel* coverage_ = plainLabel();
    QLabel* fingerprint_ = plainLabel();
    QLabel* rate_ = plainLabel();
    QLabel* agents_ = plainLabel();
    QElapsedTimer counting_;
    int frames_ = 0;
};

} // namespace

void addStatusBar(Workbench& bench) {
    bench.mainWindow().setStatusBar(new RunStatus(bench));
}

} // namespace antenna::gui
