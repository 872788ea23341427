#pragma once

#include "gui/panels/editor/edit_tool.hpp"

#include <QWidget>

#include <vector>

class QActionGroup;
class QLabel;
class QMenu;
class QScrollArea;
class QToolBar;

namespace antenna::gui {

class ParameterForm;

/// The tools for the world view, the document's outline, and the form of the part chosen there.
class EditorPanel : public QWidget {
    Q_OBJECT

public:
    EditorPanel(Document& document, WorldView& view, QWidget* parent = nullptr);

    /// Enters what has been typed into a field.
    void finishTyping();
    /// Gives the mouse to the tool that moves things, or back to the view.
    void setEditing(bool editing);
    QSize sizeHint() const override { return {300, 600}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QToolBar* makeToolBar();
    void fillAddMenu(QMenu& menu);
    void add(const KeyPath& list, const Json& item);
    void deletePart();
    void edit(const KeyPath& path, const Json& value);
    /// Whether the form speaks for several selected agents, and not for a group.
    bool editsSelection() const;
    void editSelection(const KeyPath& path, const Json& value);
    void followSelection();
    void refresh();
    void showProblems();

    Document& document_;
    WorldView& view_;
    Outline* outline_;
    ParameterForm* form_;
    QScrollArea* scroll_;
    QLabel* hint_;
    QLabel* heading_;
    QLabel* problems_;
    QActionGroup* modes_;
    QAction* delete_;
    EditTool tool_;
    /// The outline turns to an agent's group when it is selected, but not each time that the run restarts.
    AgentId followed_ = nobody;
    /// The groups of the selected agents, which a document that is invalid cannot tell.
    std::vector<Part> selectedGroups_;
};

} // namespace antenna::gui
