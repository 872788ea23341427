#pragma once

#include "core/explain/explanation.hpp"
#include "gui/panels/linked_text.hpp"
#include "gui/session/worker_thread.hpp"

namespace antenna::gui {

/// Why a target was short of followers. It answers when a gap or a target is chosen, and then keeps its
/// answer while the user follows its links and steps about.
class WhyPanel : public LinkedText {
    Q_OBJECT

public:
    explicit WhyPanel(Session& session, QWidget* parent = nullptr);

    /// Out of sight it answers for gaps, but not for targets.
    void setInSight(bool inSight);
    bool inSight() const { return inSight_; }
    /// Explains the shown tick.
    QAction* command() const { return ask_; }
    bool busy() const { return task_.running(); }
    QSize sizeHint() const override { return {320, 300}; }

signals:
    /// It has been asked something, so it should be in sight.
    void wanted();

protected:
    QString compose() override;

private:
    void ask(AgentId target, Tick tick);
    void askAboutShownTick();
    void followSelection();
    void forget();
    AgentId selectedTarget() const;
    QString findingHtml(const Finding& finding);

    QAction* ask_;
    std::optional<Explanation> explanation_;
    /// The selection as last seen, to tell what has changed in it.
    std::optional<Gap> gap_;
    AgentId target_ = nobody;
    bool inSight_ = false;
    BackgroundTask task_;
};

} // namespace antenna::gui
