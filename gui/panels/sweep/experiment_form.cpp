#include "gui/panels/sweep/experiment_form.hpp"

#include "core/history/presentation.hpp"
#include "core/jobs/jobs.hpp"
#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::gui {
namespace {

/// Lists of values that are worth a try, as --vary takes them.
QStringList suggestionsFor(const FormEntry& entry) {
    const Parameter& parameter = entry.parameter;
    if (parameter.type == Parameter::Type::Flag) {
        return {"false,true"};
    }
    if (!parameter.choices.empty()) {
        return {qt(fmt::format("{}", fmt::join(parameter.choices, ",")))};
    }
    if (parameter.least == 0 && parameter.most == 1) {
        return {"0,0.2,0.4,0.6", "0:0.9:0.1"};
    }
    // A value with a unit is text, as in "0.5 m/s".
    const QString written =
        qt(entry.value().is_string() ? entry.value().get<std::string>() : entry.value().dump());
    const double now = written.section(' ', 0, 0).toDouble();
    QStringList lists;
    for (const std::vector<double>& factors : {std::vector{0.5, 1.0, 1.5, 2.0}, {0.25, 0.5, 1.0, 2.0, 4.0}}) {
        QStringList values;
        for (const double factor : factors) {
            const double value = now == 0 ? 10 * factor : now * factor;
            const bool whole = parameter.type == Parameter::Type::Whole && !entry.value().is_string();
            values << (shortNumber(
                           std::clamp(whole ? std::ceil(value) : value, parameter.least, parameter.most)) +
                       ' ' + written.section(' ', 1))
                          .trimmed();
        }
        values.removeDuplicates();
        lists << values.join(',');
    }
    return lists;
}

void addKeys(const std::string& parent, const ParameterTable& table, const Json& keys,
             const Catalogue& catalogue, std::vector<std::pair<QString, FormEntry>>& found) {
    using enum Parameter::Type;
    for (const FormEntry& entry : entriesOf(table, catalogue, keys, keys)) {
        const QString path = qt(pathTo(parent, dotted(entry.path)));
        const bool varies =
            std::ranges::count(std::array{Number, Whole, Flag, Choice}, entry.parameter.type) > 0;
        if (varies && !entry.newKey && path != "format" &&
            std::ranges::count(found, path, &std::pair<QString, FormEntry>::first) == 0) {
            found.emplace_back(path, entry);
        }
    }
}

} // namespace

ExperimentForm::ExperimentForm()
    : strategyGrid_(new QGridLayout), seeds_(new QSpinBox), folder_(new QLineEdit) {
    auto* form = new QFormLayout(this);
    form->addRow(tr("Strategies"), strategyGrid_);
    for (const QString number : {"1", "2", "3"}) {
        const Row row = rows_.emplace_back(Row{new QComboBox, new QComboBox});
        auto* both = new QHBoxLayout;
        for (QComboBox* menu : {row.key, row.values}) {
            menu->setObjectName((menu == row.key ? "variedKey" : "variedValues") + number);
            menu->setAccessibleName(menu == row.key ? tr("Key") : tr("Values"));
            menu->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            both->addWidget(menu, menu == row.key ? 3 : 2);
            connect(menu, &QComboBox::currentTextChanged, this, &ExperimentForm::changed);
        }
        row.key->setMaxVisibleItems(20);
        row.values->setEditable(true);
        row.values->setEnabled(false);
        row.values->setToolTip(tr("A list such as 1,2,5, or a range such as 8:32:4"));
        connect(row.key, &QComboBox::activated, this, [row](int chosen) {
            row.values->clear();
            row.values->addItems(row.key->itemData(chosen).toStringList());
            row.values->setEnabled(chosen > 0);
        });
        form->addRow(number == "1" ? tr("Vary") : tr("and"), both);
    }
    seeds_->setObjectName("seeds");
    seeds_->setRange(1, 100'000);
    seeds_->setValue(10);
    seeds_->setPrefix(tr("1 to "));
    form->addRow(tr("Seeds"), seeds_);
    folder_->setObjectName("sweepFolder");
    auto* browse = new QPushButton(tr("Choose…"));
    auto* place = new QHBoxLayout;
    place->addWidget(folder_, 1);
    place->addWidget(browse);
    form->addRow(tr("Folder"), place);
    connect(seeds_, &QSpinBox::valueChanged, this, &ExperimentForm::changed);
    connect(folder_, &QLineEdit::textChanged, this, &ExperimentForm::changed);
    connect(browse, &QPushButton::clicked, this, [this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, tr("A folder for the results"));
            !chosen.isEmpty()) {
            folder_->setText(chosen);
        }
    });
}

void ExperimentForm::offer(const Scenario& scenario) {
    const bool another = !scenario_ || scenario_->source().name != scenario.source().name;
    scenario_ = scenario;
    for (const std::string& name : strategies_.empty()
                                       ? scenario.catalogue().namesIn(families::followerStrategy)
                                       : std::vector<std::string>()) {
        auto* box = new QCheckBox(plainCaption(qt(name)));
        box->setObjectName("sweep." + qt(name));
        box->setProperty("strategy", qt(name));
        strategyGrid_->addWidget(box, static_cast<int>(strategies_.size()) / 4,
                                 static_cast<int>(strategies_.size()) % 4);
        strategies_.push_back(box);
        connect(box, &QCheckBox::clicked, this, &ExperimentForm::listKeys);
    }
    const std::string own = strategiesOf(scenario.resolved());
    for (QCheckBox* box : strategies_) {
        const QString name = box->property("strategy").toString();
        const bool possible = !own.empty() && (name != Controller::strategy || own == Controller::strategy);
        box->setEnabled(possible);
        box->setChecked(possible && (another ? name == qt(own) : box->isChecked()));
    }
    if (another) {
        suggestFolder();
    }
    listKeys();
}

void ExperimentForm::listKeys() {
    const Catalogue& catalogue = scenario_->catalogue();
    static const ParameterTable top = tableOf<ScenarioSettings>();
    std::vector<std::pair<QString, FormEntry>> keys;
    ScenarioDocument document = scenario_->resolvedDocument();
    addKeys("", top, document.json, catalogue, keys);
    std::vector<Overrides> variants;
    for (const QCheckBox* box : strategies_) {
        if (box->isChecked()) {
            variants.push_back({box->property("strategy").toString().toStdString()});
        }
    }
    for (const Overrides& variant : variants.empty() ? std::vector<Overrides>(1) : variants) {
        constexpr std::size_t mostGroups = 20;
        document.apply(variant);
        const auto groups = document.groups();
        for (const ScenarioDocument::Group& group :
             std::span(groups).first(std::min(groups.size(), mostGroups))) {
            if (group.event == nullptr) {
                addKeys(group.path, group.section->parameters, *group.keys, catalogue, keys);
            }
        }
    }
    for (const Row& row : rows_) {
        const QString chosen = row.key->currentText();
        row.key->clear();
        row.key->addItem(tr("nothing"));
        for (const auto& [path, entry] : keys) {
            row.key->addItem(path, suggestionsFor(entry));
            row.key->setItemData(row.key->count() - 1, plainTip(qt(entry.parameter.help)), Qt::ToolTipRole);
        }
        row.key->setCurrentText(chosen);
        row.values->setEnabled(row.key->currentIndex() > 0);
    }
    emit changed();
}

std::vector<std::string> ExperimentForm::varied() const {
    QStringList strategies;
    for (const QCheckBox* box : strategies_) {
        strategies << (box->isChecked() ? QStringList{box->property("strategy").toString()} : QStringList());
    }
    std::vector<std::string> options(strategies.empty() ? 0 : 1,
                                     "strategy=" + strategies.join(',').toStdString());
    for (const Row& row : rows_) {
        if (row.key->currentIndex() > 0) {
            options.push_back((row.key->currentText() + '=' + row.values->currentText()).toStdString());
        }
    }
    return options;
}

Seeds ExperimentForm::seeds() const {
    return {1, static_cast<std::uint64_t>(seeds_->value())};
}

std::filesystem::path ExperimentForm::folder() const {
    return pathOf(folder_->text());
}

void ExperimentForm::suggestFolder() {
    const ScenarioSource& source = scenario_->source();
    const std::filesystem::path stem =
        std::filesystem::absolute(source.folder / std::filesystem::path(source.name).stem().concat("-sweep"));
    QString name = textOf(stem);
    for (int number = 2; QFileInfo::exists(name); ++number) {
        name = textOf(stem) + '-' + QString::number(number);
    }
    folder_->setText(name);
}

} // namespace antenna::gui
