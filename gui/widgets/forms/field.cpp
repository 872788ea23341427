#include "gui/widgets/forms/field.hpp"

#include "gui/widgets/forms/slider_field.hpp"
#include "gui/widgets/forms/text_area.hpp"
#include "gui/widgets/forms/value_text.hpp"
#include "gui/widgets/theme/words.hpp"

#include <fmt/format.h>

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QStylePainter>
#include <QWheelEvent>

namespace antenna::gui {
namespace {

std::string_view shapeOf(Parameter::Type type) {
    using enum Parameter::Type;
    switch (type) {
    case Point:
        return "x, y";
    case Box:
        return "x0, y0, x1, y1";
    case Points:
        return "x, y on each line";
    case Interval:
        return "a number, or min, max";
    default:
        return {};
    }
}

std::string rangeOf(const Parameter& parameter) {
    const bool low = parameter.least > -limits::length;
    const bool high = parameter.most < limits::length;
    if (low && high && !parameter.leastExcluded) {
        return fmt::format("From {} to {}.", parameter.least, parameter.most);
    }
    const std::string most = high ? fmt::format("At most {}.", parameter.most) : "";
    return low ? fmt::format("{} {}. {}", parameter.leastExcluded ? "Above" : "At least", parameter.least,
                             most)
               : most;
}

std::string placeholderOf(const FormEntry& entry) {
    if (!entry.fallback.is_null()) {
        return fieldText(entry.parameter.type, entry.fallback);
    }
    if (!shapeOf(entry.parameter.type).empty()) {
        return std::string(shapeOf(entry.parameter.type));
    }
    return entry.parameter.needed ? "needed" : entry.newKey ? "name" : "not set";
}

/// Text in a QLineEdit or a TextArea, where the default is the placeholder.
template <class Editor>
class TypedField : public FormField {
public:
    TypedField(QWidget* parent, Edited edited) : editor_(new Editor(parent)), edited_(std::move(edited)) {
        finished_ = QObject::connect(editor_, &Editor::editingFinished, editor_, [this] { enter(); });
    }
    ~TypedField() override { QObject::disconnect(finished_); }

    QWidget* widget() override { return editor_; }
    void finish() override { enter(); }
    bool typing() const override { return editor_->isModified(); }

    void present(const FormEntry& entry) override {
        type_ = entry.parameter.type;
        editor_->setPlaceholderText(qt(placeholderOf(entry)));
        if constexpr (std::is_same_v<Editor, TextArea>) {
            editor_->setStarter(qt(fieldText(type_, entry.fallback)));
        }
        const QString text = qt(fieldText(type_, entry.written));
        const bool unchanged = std::exchange(shown_, text) == text;
        if (!typing() || !unchanged) {
            editor_->setText(text);
            if constexpr (std::is_same_v<Editor, QLineEdit>) {
                editor_->setCursorPosition(editor_->hasFocus() ? static_cast<int>(text.size()) : 0);
            }
        }
    }

private:
    void enter() {
        editor_->setModified(false);
        if (editor_->text() != shown_) {
            shown_ = editor_->text();
            // The edit may take this field off its form.
            const Edited edited = edited_;
            edited(fieldValue(type_, shown_.toStdString()));
        }
    }

    Editor* editor_;
    Edited edited_;
    QMetaObject::Connection finished_;
    Parameter::Type type_ = Parameter::Type::Text;
    QString shown_;
};

class TickField : public FormField {
public:
    TickField(QWidget* parent, Edited edited) : box_(new QCheckBox(parent)) {
        QObject::connect(box_, &QCheckBox::clicked, box_,
                         [edited = std::move(edited)](bool on) { edited(on); });
    }

    QWidget* widget() override { return box_; }
    void present(const FormEntry& entry) override { box_->setChecked(entry.value() == true); }

private:
    QCheckBox* box_;
};

/// Scrolling through a form must not change what passes under the pointer.
class SteadyComboBox : public QComboBox {
public:
    using QComboBox::QComboBox;

    void setDimmed(bool dimmed) {
        dimmed_ = dimmed;
        update();
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

    void paintEvent(QPaintEvent* /*event*/) override {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        option.currentText = currentIndex() < 0 ? placeholderText() : option.currentText;
        if (dimmed_) {
            option.palette.setColor(QPalette::ButtonText, palette().color(QPalette::PlaceholderText));
        }
        painter.setPen(option.palette.color(QPalette::ButtonText));
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }

private:
    bool dimmed_ = false;
};

class MenuField : public FormField {
public:
    MenuField(QWidget* parent, Edited edited) : menu_(new SteadyComboBox(parent)) {
        menu_->setFocusPolicy(Qt::StrongFocus);
        menu_->setPlaceholderText(QObject::tr("not set"));
        menu_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QObject::connect(menu_, &QComboBox::textActivated, menu_,
                         [edited = std::move(edited)](const QString& word) { edited(word.toStdString()); });
    }

    QWidget* widget() override { return menu_; }

    void present(const FormEntry& entry) override {
        menu_->clear();
        for (const std::string& word : entry.parameter.choices) {
            menu_->addItem(qt(word));
        }
        const std::string chosen = fieldText(Parameter::Type::Text, entry.value());
        menu_->setCurrentIndex(menu_->findText(qt(chosen), Qt::MatchFixedString));
        menu_->setDimmed(entry.written.is_null());
    }

private:
    SteadyComboBox* menu_;
};

class HeadingField : public FormField {
public:
    explicit HeadingField(QWidget* parent) : label_(plainLabel({}, parent)) {}

    QWidget* widget() override { return label_; }
    void present(const FormEntry& entry) override {
        label_->setText(entry.value().is_string() ? qt(entry.value().get<std::string>()) : QString());
    }

private:
    QLabel* label_;
};

} // namespace

FormField::Style FormField::styleOf(const FormEntry& entry) {
    using enum Parameter::Type;
    constexpr std::size_t longestLine = 28;
    switch (entry.parameter.type) {
    case Flag:
        return Style::Tick;
    case Object:
        return entry.fallback == true ? Style::Heading : Style::Tick;
    case Choice:
    case Behaviour:
        return Style::Menu;
    case Points:
    case Custom:
        return Style::Lines;
    case Text: {
        const std::string text = fieldText(Text, entry.written);
        return text.size() > longestLine || text.find('\n') != std::string::npos ? Style::Lines : Style::Line;
    }
    default:
        return Style::Line;
    }
}

std::unique_ptr<FormField> FormField::make(Style style, QWidget* parent, Edited edited) {
    switch (style) {
    case Style::Line:
        return std::make_unique<TypedField<QLineEdit>>(parent, std::move(edited));
    case Style::Lines:
        return std::make_unique<TypedField<TextArea>>(parent, std::move(edited));
    case Style::Tick:
        return std::make_unique<TickField>(parent, std::move(edited));
    case Style::Menu:
        return std::make_unique<MenuField>(parent, std::move(edited));
    case Style::Slider:
        return std::make_unique<SliderField>(parent, edited);
    case Style::Heading:
        break;
    }
    return std::make_unique<HeadingField>(parent);
}

std::string tooltipOf(const FormEntry& entry) {
    const Parameter& parameter = entry.parameter;
    std::string facts = rangeOf(parameter);
    if (parameter.dimension != Dimension::None) {
        facts += fmt::format(" It takes {}.", describeUnits(parameter.dimension));
    }
    if (!shapeOf(parameter.type).empty()) {
        facts += fmt::format(" Write {}.", shapeOf(parameter.type));
    }
    if (!entry.fallback.is_null() && parameter.type != Parameter::Type::Object &&
        parameter.type != Parameter::Type::Custom) {
        facts += fmt::format(" Default: {}.", fieldText(parameter.type, entry.fallback));
    }
    const auto escaped = [](const std::string& text) { return qt(text).toHtmlEscaped().toStdString(); };
    return fmt::format("<b>{}</b><br>{}{}<i>{}</i>", escaped(parameter.name), escaped(parameter.help),
                       facts.empty() ? "" : "<br>", escaped(facts));
}

} // namespace antenna::gui
