#pragma once

#include "core/experiment/plan.hpp"
#include "core/scenario/scenario.hpp"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLineEdit;
class QSpinBox;

namespace antenna::gui {

/// What to vary in a scenario, over which seeds, and where to keep the results.
class ExperimentForm : public QWidget {
    Q_OBJECT

public:
    ExperimentForm();

    /// Offers its keys and strategies. What has been chosen stays, as far as it still can.
    void offer(const Scenario& scenario);
    /// Each is the value of a --vary.
    std::vector<std::string> varied() const;
    Seeds seeds() const;
    std::filesystem::path folder() const;
    /// Moves on to a name that is free.
    void suggestFolder();

signals:
    void changed();

private:
    struct Row {
        QComboBox* key;
        QComboBox* values;
    };

    void listKeys();

    std::optional<Scenario> scenario_;
    QGridLayout* strategyGrid_;
    std::vector<QCheckBox*> strategies_;
    std::vector<Row> rows_;
    QSpinBox* seeds_;
    QLineEdit* folder_;
};

} // namespace antenna::gui
