#pragma once

#include "gui/session/session.hpp"

#include <QWidget>

#include <map>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace antenna::gui {

/// The controls that filter the message log. They hold names and not ids, so they outlast a restart.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(Session& session, QWidget* parent = nullptr);

    const LogFilter& filter() const { return filter_; }
    /// What is wrong with the text that was typed, if anything.
    const QString& complaint() const { return complaint_; }

signals:
    void changed();

private:
    void reset();
    void interpret();
    void fillTypeMenu();
    void copySelection();
    std::vector<MessageTypeId> hiddenTypes(const RunInfo& info) const;
    std::vector<AgentId> typedAgents(const Names& names);

    Session& session_;
    QLineEdit* agents_;
    QPushButton* linked_;
    QPushButton* types_;
    QComboBox* outcome_;
    QLineEdit* ticks_;
    /// The types that the user has shown or hidden.
    std::map<std::string, bool> shownTypes_;
    LogFilter filter_;
    QString complaint_;
};

} // namespace antenna::gui
