#include "gui/widgets/forms/parameter_form.hpp"

#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QToolButton>

namespace antenna::gui {
namespace {

constexpr int indentPerLevel = 12;

/// A fault inside a value, such as "position.0", is that value's; one inside an object is its key's.
bool isAtFault(const FormEntry& entry, const std::vector<std::string>& faults) {
    const std::string path = dotted(entry.path);
    return !entry.newKey && std::ranges::any_of(faults, [&](const std::string& fault) {
        return fault == path || (!entry.hasKeys() && fault.starts_with(path + "."));
    });
}

} // namespace

ParameterForm::ParameterForm(Edited edited, StyleOf styleOf, QWidget* parent)
    : QWidget(parent), edited_(std::move(edited)), styleOf_(styleOf), grid_(new QGridLayout) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 2, 6);
    column->addLayout(grid_);
    column->addStretch();
    grid_->setColumnStretch(1, 1);
    grid_->setColumnMinimumWidth(1, 90);
    grid_->setHorizontalSpacing(4);
    grid_->setVerticalSpacing(3);
}

void ParameterForm::present(const std::vector<FormEntry>& entries, const std::vector<std::string>& faults) {
    std::vector<Row> rows;
    rows.reserve(entries.size());
    for (const FormEntry& entry : entries) {
        rows.push_back(rowFor(entry));
    }
    for (Row& unused : std::exchange(rows_, std::move(rows))) {
        if (unused.field) {
            QWidget* editor = unused.field->widget();
            // A field that loses the focus would enter its text, into whatever the form shows now.
            unused.field.reset();
            for (QWidget* widget : std::initializer_list<QWidget*>{unused.label, editor, unused.reset}) {
                widget->setObjectName({});
                widget->hide();
                widget->deleteLater();
            }
        }
    }
    while (const QLayoutItem* item = grid_->takeAt(0)) {
        delete item;
    }
    int line = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i, ++line) {
        const Row& row = rows_[i];
        grid_->addWidget(row.label, line, 0, Qt::AlignTop);
        grid_->addWidget(row.reset, line, 2, Qt::AlignTop);
        if (row.style == FormField::Style::Lines && entries[i].parameter.type != Parameter::Type::Points) {
            grid_->addWidget(row.field->widget(), ++line, 0, 1, 2);
        } else {
            grid_->addWidget(row.field->widget(), line, 1);
        }
        fill(row, entries[i], isAtFault(entries[i], faults));
        if (i > 0) {
            setTabOrder(rows_[i - 1].field->widget(), row.field->widget());
        }
    }
}

void ParameterForm::finish() {
    // By index, since an edit changes the rows.
    for (std::size_t i = 0; i < rows_.size(); ++i) { // NOLINT(modernize-loop-convert)
        rows_[i].field->finish();
    }
}

void ParameterForm::finishAllIn(const QWidget& window) {
    const auto isTyping = [](const ParameterForm* form) {
        return std::ranges::any_of(form->rows_, [](const Row& row) { return row.field->typing(); });
    };
    // Only one can be, and its edit may delete the others.
    const QList<ParameterForm*> forms = window.findChildren<ParameterForm*>();
    if (const auto form = std::ranges::find_if(forms, isTyping); form != forms.end()) {
        (*form)->finish();
    }
}

QWidget* ParameterForm::firstFaultyField() const {
    const auto row =
        std::ranges::find_if(rows_, [](const Row& each) { return each.label->property("faulty").toBool(); });
    return row == rows_.end() ? nullptr : row->field->widget();
}

bool ParameterForm::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    // A text field claims these keys even when it has nothing to undo, which would keep them from the window.
    const auto* key = static_cast<QKeyEvent*>(event);
    return (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) &&
           std::ranges::none_of(rows_, [](const Row& row) { return row.field->typing(); });
}

ParameterForm::Row ParameterForm::rowFor(const FormEntry& entry) {
    const std::string name = dotted(entry.path) + (entry.newKey ? "+" : "");
    const FormField::Style style = styleOf_(entry);
    for (Row& row : rows_) {
        if (row.field && row.name == name && row.style == style) {
            return std::move(row);
        }
    }
    const auto edit = [this, path = entry.path, newKey = entry.newKey](const Json& value) {
        KeyPath changed = path;
        if (!newKey) {
            edited_(changed, value);
        } else if (value.is_string()) {
            changed.push_back(value.get<std::string>());
            edited_(changed, 0);
        }
    };
    Row row{name, style, new QLabel(this), FormField::make(style, this, edit), new QToolButton(this)};
    row.label->setTextFormat(Qt::PlainText);
    row.label->setMinimumHeight(fontMetrics().height() + 8);
    row.label->setIndent(indentPerLevel * (static_cast<int>(entry.path.size()) - (entry.newKey ? 0 : 1)));
    row.label->setObjectName(qt("label " + name));
    row.field->widget()->setObjectName(qt(name));
    row.field->widget()->setAccessibleName(qt(name));
    row.field->widget()->installEventFilter(this);
    if (QWidget* inner = row.field->widget()->focusProxy()) {
        inner->installEventFilter(this);
    }
    row.reset->setObjectName(qt("reset " + name));
    row.reset->setIcon(icon(Icon::Undo));
    row.reset->setIconSize({14, 14});
    row.reset->setToolTip(tr("Back to the default"));
    row.reset->setAutoRaise(true);
    row.reset->setFocusPolicy(Qt::NoFocus);
    row.reset->setFixedSize(row.label->minimumHeight(), row.label->minimumHeight());
    QSizePolicy keepsItsPlace = row.reset->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    row.reset->setSizePolicy(keepsItsPlace);
    connect(row.reset, &QToolButton::clicked, this, [edit] { edit({}); });
    return row;
}

void ParameterForm::fill(const Row& row, const FormEntry& entry, bool faulty) {
    const bool written = !entry.written.is_null();
    const QString tooltip = qt(tooltipOf(entry));
    QFont font;
    font.setBold(written);
    row.label->setFont(font);
    row.label->setText(qt(entry.parameter.name));
    row.label->setToolTip(tooltip);
    QPalette colours;
    if (faulty) {
        colours.setColor(QPalette::WindowText, theme().under);
    }
    row.label->setPalette(colours);
    row.label->setProperty("faulty", faulty);
    row.field->widget()->setToolTip(tooltip);
    row.field->present(entry);
    row.reset->setVisible(written);
}

} // namespace antenna::gui
