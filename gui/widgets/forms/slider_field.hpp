#pragma once

#include "gui/widgets/forms/field.hpp"

class QSlider;

namespace antenna::gui {

/// The values that a slider reaches: whole multiples of `step`.
struct SliderRange {
    double step = 1;
    int first = 0;
    int last = 100;

    /// The legal values of the same order of size as `usual`, and `current` too.
    static SliderRange around(const Parameter& parameter, double usual, double current);
};

/// A slider, beside a field that takes any number.
class SliderField : public FormField {
public:
    SliderField(QWidget* parent, const Edited& edited);

    QWidget* widget() override { return both_; }
    void present(const FormEntry& entry) override;
    void finish() override { number_->finish(); }
    bool typing() const override { return number_->typing(); }

private:
    QWidget* both_;
    QSlider* slider_;
    std::unique_ptr<FormField> number_;
};

} // namespace antenna::gui
