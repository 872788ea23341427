#include "gui/widgets/metric_help.hpp"

#include <QMap>

namespace antenna::gui {

QString metricHelp(const QString& name) {
    static const QMap<QString, QString> all{
        {"now", "The share of targets that have K followers on that tick alone."},
        {"k_coverage",
         "How often a target has at least K followers that name it and sense it, from the warm-up on."},
        {"exact_k", "How often a target has exactly K followers. More than that are wasted."},
        {"over_coverage", "How often a target has more than K followers."},
        {"any_coverage", "How often a target has at least one follower."},
        {"fill", "The mean share of a target's K places that are filled."},
        {"k_observed", "How often at least K followers sense a target, whether or not they name it."},
        {"any_observed", "How often at least one follower senses a target."},
        {"k_observed_by_tick", "k_observed, taken on each tick that has a target and then averaged."},
        {"worst_target", "The lowest k_coverage of any one target."},
        {"gaps", "The unbroken stretches in which one target had fewer than K followers."},
        {"mean_gap", "The mean length of a gap, in ticks."},
        {"longest_gap", "The longest stretch, in ticks, in which one target had fewer than K followers."},
        {"handoffs", "How often a follower left a target that a later one kept served."},
        {"follower_distance", "How far all followers moved, from the warm-up on."},
        {"bytes_per_tick", "The bytes sent, for each follower and tick, from the warm-up on."},
        {"messages", "The messages sent, warm-up included. A broadcast counts once."},
        {"bytes", "The size of all messages sent, warm-up included."},
        {"polarisation", "How well a flock is aligned: 1 if all head the same way, and near 0 in disorder."}};
    return all.value(name);
}

} // namespace antenna::gui
