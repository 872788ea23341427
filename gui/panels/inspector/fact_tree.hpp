#pragma once

#include "gui/panels/inspector/facts.hpp"

#include <QSet>
#include <QTreeWidget>

namespace antenna::gui {

/// Shows facts that change on every tick, keeping its scroll position and what the user has folded.
class FactTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit FactTree(QWidget* parent = nullptr);

    void setFacts(const std::vector<Fact>& facts);

signals:
    /// The user clicked a fact that leads somewhere.
    void followed(antenna::Tick tick, antenna::MessageId message);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fill(QTreeWidgetItem& parent, const std::vector<Fact>& facts);
    void shareWidth();

    int labelWidth_ = 0;
    /// By label.
    QSet<QString> folded_;
};

} // namespace antenna::gui
