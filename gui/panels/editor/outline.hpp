#pragma once

#include "core/base/types.hpp"
#include "gui/panels/editor/part.hpp"

#include <QTreeWidget>

namespace antenna::gui {

class Document;

/// The parts of a document as a tree. An item's text is made only when it is shown.
class Outline : public QTreeWidget {
    Q_OBJECT

public:
    explicit Outline(Document& document, QWidget* parent = nullptr);

    /// Always one that the document has, or may have.
    const Part& part() const { return part_; }
    void choose(const Part& part);
    /// Does nothing for an agent that has none.
    void chooseGroupOf(AgentId agent);
    /// Null if it is not listed.
    QTreeWidgetItem* itemOf(const Part& part) const;

signals:
    /// part() is about to change at the user's wish.
    void leaving();
    void partChanged();

private:
    void follow();

    Document& document_;
    Part part_;
    bool following_ = false;
};

} // namespace antenna::gui
