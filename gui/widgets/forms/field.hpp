#pragma once

#include "gui/widgets/forms/entries.hpp"

class QWidget;

namespace antenna::gui {

/// The widget in which one entry is edited. A default is shown dimmed.
class FormField {
public:
    /// Takes the entry's new value, or null to leave its key out.
    using Edited = std::function<void(const Json& value)>;

    enum class Style { Line, Lines, Tick, Menu, Heading, Slider };

    static Style styleOf(const FormEntry& entry);
    static std::unique_ptr<FormField> make(Style style, QWidget* parent, Edited edited);

    virtual ~FormField() = default;
    /// It belongs to the parent.
    virtual QWidget* widget() = 0;
    virtual void present(const FormEntry& entry) = 0;
    /// Passes on what has been typed but not yet entered.
    virtual void finish() {}
    /// Whether there is any such text.
    virtual bool typing() const { return false; }
};

/// The entry's help, range and default, with its text escaped.
std::string tooltipOf(const FormEntry& entry);

} // namespace antenna::gui
