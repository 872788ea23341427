#include "gui/panels/why/why_panel.hpp"

#include "gui/widgets/buttons.hpp"
#include "gui/widgets/theme/theme.hpp"

#include <QAction>

namespace antenna::gui {

WhyPanel::WhyPanel(Session& session, QWidget* parent)
    : LinkedText(session, parent), ask_(makeAction(this, "why", tr("Why is it short?"), "W")) {
    setObjectName("whyText");
    connect(ask_, &QAction::triggered, this, &WhyPanel::askAboutShownTick);
    connect(&task_, &BackgroundTask::failed, &session, &Session::failed);
    connect(&task_, &BackgroundTask::finished, this, &WhyPanel::recompose);
    connect(&session, &Session::selectionChanged, this, &WhyPanel::followSelection);
    connect(&session, &Session::loaded, this, &WhyPanel::forget);
    connect(&session, &Session::historyChanged, this,
            [this, &session] { ask_->setVisible(hasTargets(*session.history()->info())); });
    connect(&session, &Session::historyCut, this, [this](Tick last) {
        if (busy() || (explanation_ &&
                       std::max(explanation_->tick, explanation_->gap.value_or(Gap()).ticks.last) > last)) {
            forget();
        }
    });
    recompose();
}

void WhyPanel::forget() {
    task_.cancel();
    explanation_.reset();
    gap_.reset();
    target_ = nobody;
    recompose();
}

AgentId WhyPanel::selectedTarget() const {
    const std::vector<AgentId>& agents = session().selection().agents;
    const auto target = std::find_if(agents.rbegin(), agents.rend(), [&](AgentId agent) {
        return session().history() && session().history()->timeline()->rows.contains(agent);
    });
    return target == agents.rend() ? nobody : *target;
}

void WhyPanel::followSelection() {
    const std::optional<Gap> gap = session().selection().gap;
    const bool newGap = std::exchange(gap_, gap) != gap && gap;
    const AgentId target = selectedTarget();
    const bool newTarget = std::exchange(target_, target) != target && target != nobody;
    const Tick tick = session().tick();
    if (newGap) {
        ask(gap->target, gap->ticks.contains(tick) ? tick : gap->ticks.first);
        emit wanted();
    } else if (newTarget && !leading() && inSight_) {
        ask(target, tick);
    }
}

void WhyPanel::setInSight(bool inSight) {
    inSight_ = inSight;
    if (inSight && !busy() && target_ != nobody && (!explanation_ || explanation_->target != target_)) {
        ask(target_, session().tick());
    }
}

/// About the selected target, or else the one explained last, or else the first that is short.
void WhyPanel::askAboutShownTick() {
    if (!session().frame()) {
        return;
    }
    session().playhead().pause();
    AgentId target = target_ == nobody && explanation_ ? explanation_->target : target_;
    const std::vector<Cover>& covers = session().frame()->covers;
    const auto needy =
        std::ranges::find_if(covers, [](const Cover& cover) { return cover.covering < cover.k; });
    if (target == nobody && needy == covers.end()) {
        emit session().noted(tr("No target is short of followers on this tick."));
        return;
    }
    ask(target == nobody ? needy->target : target, session().tick());
    emit wanted();
}

void WhyPanel::ask(AgentId target, Tick tick) {
    task_.start([this, history = session().history(), target, tick](const BackgroundTask::Reply& reply) {
        reply.post([this, answer = explain(*history, target, tick)] { explanation_ = answer; });
    });
    explanation_.reset();
    recompose();
}

QString WhyPanel::compose() {
    const auto paragraph = [](const QString& html, int below) {
        return QStringLiteral(R"(<p style="margin:0 0 %1px 0">%2</p>)").arg(QString::number(below), html);
    };
    if (!explanation_) {
        return coloured(
            busy() ? tr("Looking back\u2026")
                   : tr("Click a gap on the timeline to read why that target was short of followers. "
                        "Or select a target and press W."),
            theme().faintInk);
    }
    const Explanation& explanation = *explanation_;
    const auto tickLink = [&](const QString& text, Tick tick) {
        return link(text, {.tick = tick, .agents = {explanation.target}});
    };

    QString html = paragraph("<b>" + escaped(explanation.headline) + "</b>", 2);
    QStringList places{tickLink(tr("Go to %1").arg(explanation.tick), explanation.tick)};
    if (explanation.gap) {
        places.prepend(coloured(escaped(describeGap(explanation)) + '.', theme().faintInk));
    }
    html += paragraph(places.join(' '), 12);
    for (const Finding& finding : explanation.findings) {
        html += findingHtml(finding);
    }
    if (explanation.unlisted > 0) {
        html += paragraph(coloured(escaped(describeUnlisted(explanation)) + '.', theme().faintInk), 0);
    }
    return html;
}

QString WhyPanel::findingHtml(const Finding& finding) {
    std::vector<AgentId> agents{explanation_->target};
    if (finding.agent != nobody && finding.agent != explanation_->target) {
        agents.push_back(finding.agent);
    }
    QStringList footer{coloured(escaped(finding.cause).replace('_', ' '), theme().faintInk),
                       link(tr("tick&nbsp;%1").arg(finding.tick), {.tick = finding.tick, .agents = agents})};
    if (finding.message != noMessage) {
        footer << link(tr("message&nbsp;#%1").arg(finding.message),
                       {.message = finding.message, .agents = agents});
    }

    const std::string subject = session().history()->info()->names.of(finding.agent);
    const std::string_view text = finding.text;
    const std::size_t stressed = text.starts_with(subject) ? subject.size() : 0;
    return QStringLiteral(R"(<p style="margin:0"><b>%1</b>%2.</p><p style="margin:0 0 10px 0">%3</p>)")
        .arg(escaped(text.substr(0, stressed)), escaped(text.substr(stressed)),
             footer.join(coloured(" &middot; ", theme().faintInk)));
}

} // namespace antenna::gui
