#pragma once

#include "gui/panels/tuning/pokes.hpp"
#include "gui/widgets/forms/entries.hpp"

#include <QTimer>
#include <QWidget>

class QComboBox;

namespace antenna::gui {

class ParameterForm;
class Session;

/// Sliders for the live parameters of the network, or of one section's groups. Moving one pokes the run.
class SliderBlock : public QWidget {
    Q_OBJECT

public:
    SliderBlock(Session& session, const std::string& name, ParameterTable table, QWidget* parent = nullptr);

    /// Shows the values that the next tick will use, or hides the block if there is nothing to tune.
    void refresh();

private:
    Tunable tunable() const;
    void listGroups(const Json& groups);
    std::vector<FormEntry> entries() const;
    void change(const KeyPath& path, const Json& value);
    void sendChanges();

    Session& session_;
    std::string name_;
    ParameterTable table_;
    QComboBox* groups_;
    ParameterForm* form_;
    /// By path. A drag is sent a few times a second, or it would fill the scenario with events.
    Json unsent_ = Json::object();
    QTimer sending_{this};
};

} // namespace antenna::gui
