#pragma once

#include "gui/widgets/forms/field.hpp"

#include <QWidget>

class QGridLayout;
class QLabel;
class QToolButton;

namespace antenna::gui {

/// A label, a field and a reset button for each entry. It keeps no values: it reports an edit, and shows
/// what it is given next. Each field's object name is its entry's dotted path.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    /// A null value leaves the key out.
    using Edited = std::function<void(const KeyPath& path, const Json& value)>;

    using StyleOf = FormField::Style (*)(const FormEntry&);

    explicit ParameterForm(Edited edited, StyleOf styleOf = FormField::styleOf, QWidget* parent = nullptr);

    /// Fields that stay keep the focus. `faults` are dotted paths, whose entries are marked.
    void present(const std::vector<FormEntry>& entries, const std::vector<std::string>& faults = {});
    /// Reports what has been typed but not yet entered.
    void finish();
    /// The same for every form in a window.
    static void finishAllIn(const QWidget& window);
    /// Null if no entry is marked.
    QWidget* firstFaultyField() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Row {
        std::string name;
        FormField::Style style = FormField::Style::Line;
        QLabel* label = nullptr;
        std::unique_ptr<FormField> field;
        QToolButton* reset = nullptr;
    };

    Row rowFor(const FormEntry& entry);
    void fill(const Row& row, const FormEntry& entry, bool faulty);

    Edited edited_;
    StyleOf styleOf_;
    QGridLayout* grid_;
    std::vector<Row> rows_;
};

} // namespace antenna::gui
