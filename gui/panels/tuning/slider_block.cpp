#include "gui/panels/tuning/slider_block.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/forms/parameter_form.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>

namespace antenna::gui {
namespace {

bool canBeTuned(const FormEntry& entry) {
    using enum Parameter::Type;
    const Parameter::Type type = entry.parameter.type;
    return entry.parameter.live && !entry.value().is_null() &&
           (type == Number || type == Whole || type == Interval || type == Flag || type == Choice);
}

FormField::Style tuningStyle(const FormEntry& entry) {
    return entry.hasKeys()             ? FormField::Style::Heading
           : entry.value().is_number() ? FormField::Style::Slider
                                       : FormField::styleOf(entry);
}

/// Drops the headings that have nothing under them.
void prune(std::vector<FormEntry>& entries) {
    for (std::size_t i = entries.size(); i-- > 0;) {
        const bool empty = i + 1 == entries.size() || entries[i + 1].path.size() <= entries[i].path.size();
        if (entries[i].hasKeys() && empty) {
            entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

} // namespace

SliderBlock::SliderBlock(Session& session, const std::string& name, ParameterTable table, QWidget* parent)
    : QWidget(parent), session_(session), name_(name), table_(std::move(table)), groups_(new QComboBox),
      form_(new ParameterForm([this](const KeyPath& path, const Json& value) { change(path, value); },
                              tuningStyle)) {
    setObjectName(qt("tune " + name));
    QLabel* title = plainLabel(qt(name));
    QFont bold;
    bold.setBold(true);
    title->setFont(bold);
    auto* line = new QFrame;
    line->setFrameShape(QFrame::HLine);
    line->setForegroundRole(QPalette::Mid);
    groups_->setObjectName("groups");
    groups_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    groups_->setMinimumContentsLength(10);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 4, 8, 0);
    top->setSpacing(6);
    top->addWidget(title);
    top->addWidget(line, 1);
    top->addWidget(groups_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(form_);

    sending_.setSingleShot(true);
    sending_.setInterval(120);
    connect(&sending_, &QTimer::timeout, this, &SliderBlock::sendChanges);
    connect(groups_, &QComboBox::activated, this, &SliderBlock::refresh);
    connect(&session, &Session::loaded, this, [this](LoadCause cause) {
        if (cause != LoadCause::Restarted) {
            unsent_.clear();
        }
        if (cause == LoadCause::Opened) {
            groups_->clear();
        }
    });
}

void SliderBlock::refresh() {
    const Scenario* scenario = session_.scenario();
    std::vector<FormEntry> shown;
    const bool unused = scenario && name_ == "network" && !hasFollowers(*session_.history()->info());
    if (scenario && !unused && !valueIn(scenario->resolved(), name_).empty()) {
        listGroups(scenario->resolved()[name_]);
        shown = entries();
    }
    form_->present(shown);
    setVisible(!shown.empty());
}

Tunable SliderBlock::tunable() const {
    const int chosen = groups_->currentIndex();
    return {name_, chosen > 0 ? std::optional<std::size_t>(chosen - 1) : std::nullopt};
}

void SliderBlock::listGroups(const Json& groups) {
    constexpr std::size_t mostListed = 200;
    QStringList captions{tr("all groups")};
    for (std::size_t i = 0; groups.is_array() && groups.size() > 1 && i < std::min(groups.size(), mostListed);
         ++i) {
        const Json& name = valueIn(groups[i], "name");
        captions.push_back(name.is_string() ? qt(name.get<std::string>()) : tr("group %1").arg(i));
    }
    // In place, since the list may be open.
    while (groups_->count() > captions.size()) {
        groups_->removeItem(groups_->count() - 1);
    }
    for (int i = 0; i < captions.size(); ++i) {
        if (i == groups_->count()) {
            groups_->addItem({});
        }
        groups_->setItemText(i, captions[i]);
    }
    groups_->setVisible(captions.size() > 1);
}

std::vector<FormEntry> SliderBlock::entries() const {
    const Scenario& scenario = *session_.scenario();
    const Tunable chosen = tunable();
    const Json now = tunedAt(scenario, scenario.resolved(), chosen, session_.tick() + 1);
    std::vector<FormEntry> entries = entriesOf(table_, scenario.catalogue(), chosen.in(scenario.resolved()));
    const auto sharedByAll = [&](const FormEntry& entry) {
        return chosen.isNetwork() || chosen.group ||
               std::ranges::none_of(scenario.resolved()[name_],
                                    [&](const Json& group) { return valueAt(group, entry.path).is_null(); });
    };
    // These do nothing, or are refused, without another key that cannot change in mid-run.
    const auto applies = [&](const FormEntry& entry) {
        const std::string& name = entry.parameter.name;
        return name == "false_alarms" || name == "match_radius"
                   ? valueAt(now, {"sensor", "anonymous"}) == true
                   : name != "max_yaw_rate" || valueIn(now, "drive") == "differential";
    };
    std::erase_if(entries, [&](const FormEntry& entry) {
        return !entry.hasKeys() && !(canBeTuned(entry) && sharedByAll(entry) && applies(entry));
    });
    prune(entries);
    // Here the value at the start plays the part of the default.
    for (FormEntry& entry : entries) {
        const Json& unsent = valueIn(unsent_, chosen.prefix() + dotted(entry.path));
        const Json& value = unsent.is_null() ? valueAt(now, entry.path) : unsent;
        entry.fallback = Json(entry.value());
        entry.written = entry.hasKeys() || value == entry.fallback ? Json() : value;
    }
    return entries;
}

void SliderBlock::change(const KeyPath& path, const Json& value) {
    if (!session_.scenario()) {
        return;
    }
    const Tunable chosen = tunable();
    unsent_[chosen.prefix() + dotted(path)] =
        value.is_null() ? valueAt(chosen.in(session_.scenario()->resolved()), path) : value;
    refresh();
    if (!sending_.isActive()) {
        sending_.start();
    }
}

void SliderBlock::sendChanges() {
    // While the run is paused only the end of a drag matters.
    if (!session_.playhead().playing() &&
        std::ranges::any_of(findChildren<QSlider*>(), &QSlider::isSliderDown)) {
        sending_.start();
    } else if (!unsent_.empty()) {
        session_.poke(Json::object({{"set", std::exchange(unsent_, Json::object())}}));
    }
}

} // namespace antenna::gui
