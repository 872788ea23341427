#include "gui/session/document/scenario_file.hpp"

#include "core/base/output_file.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/jobs/replacing.hpp"
#include "core/scenario/document.hpp"
#include "gui/session/document/document.hpp"
#include "gui/session/worker_thread.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace antenna::gui {
namespace {

std::optional<std::string> bytesOf(const std::filesystem::path& path) {
    try {
        return readFile(path, limits::scenarioBytes, "a scenario");
    } catch (const InputError&) {
        return std::nullopt;
    }
}

struct Answer {
    QString caption;
    QMessageBox::ButtonRole role;
};

/// Returns the role of the answer chosen. The first is the default, and Escape gives RejectRole.
QMessageBox::ButtonRole ask(QWidget& window, const QString& question, std::initializer_list<Answer> answers) {
    QMessageBox box(&window);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    for (const Answer& answer : answers) {
        QPushButton* button = box.addButton(answer.caption, answer.role);
        if (!box.defaultButton()) {
            box.setDefaultButton(button);
        }
    }
    box.exec();
    return box.clickedButton() ? box.buttonRole(box.clickedButton()) : QMessageBox::RejectRole;
}

} // namespace

ScenarioFile::ScenarioFile(Document& document, QWidget& window)
    : QObject(&document), document_(document), window_(window) {
    settling_.setObjectName("fileSettling");
    settling_.setSingleShot(true);
    settling_.setInterval(100);
    const auto soon = [this] {
        if (!settling_.isActive()) {
            settling_.start();
        }
    };
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, soon);
    connect(&settling_, &QTimer::timeout, this, &ScenarioFile::reloadIfChanged);
    connect(&document, &Document::opened, this, &ScenarioFile::adopt);
    adopt();
}

bool ScenarioFile::save() {
    return path_.empty() ? saveAs() : canBeSaved() && saveTo(path_);
}

bool ScenarioFile::saveAs() {
    if (!canBeSaved()) {
        return false;
    }
    const ScenarioSource& source = document_.scenario()->source();
    const std::filesystem::path name = std::filesystem::path(source.name).stem().concat(".json");
    QFileDialog dialog(&window_, tr("Save the scenario"),
                       textOf(path_.empty() ? source.folder / name : path_), tr("Scenarios (*.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    return dialog.exec() == QDialog::Accepted && saveTo(pathOf(dialog.selectedFiles().constFirst()));
}

bool ScenarioFile::mayLeave() {
    if (document_.steps().isClean()) {
        return true;
    }
    const auto role = ask(window_, tr("%1 has edits or pokes that are not saved.").arg(shownName()),
                          {{tr("Save"), QMessageBox::AcceptRole},
                           {tr("Discard"), QMessageBox::DestructiveRole},
                           {tr("Cancel"), QMessageBox::RejectRole}});
    return role == QMessageBox::DestructiveRole || (role == QMessageBox::AcceptRole && save());
}

void ScenarioFile::adopt() {
    const Scenario* scenario = document_.scenario();
    path_ = scenario && !scenario->source().file.empty() ? std::filesystem::absolute(scenario->source().file)
                                                         : std::filesystem::path();
    // A pipe has been read once and for all.
    std::error_code missing;
    if (!std::filesystem::is_regular_file(path_, missing)) {
        path_.clear();
    }
    commented_ = scenario && scenario->hasComments();
    agreed_ = seen_ = path_.empty() ? std::nullopt : bytesOf(path_);
    watch();
}

void ScenarioFile::watch() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.empty()) {
        watcher_.removePaths(watched);
    }
    // Most editors save by renaming a new file over the old, which only the folder notices for sure.
    for (const std::filesystem::path& path : {path_, path_.parent_path()}) {
        if (QFileInfo::exists(textOf(path))) {
            watcher_.addPath(textOf(path));
        }
    }
}

void ScenarioFile::reloadIfChanged() {
    if (QApplication::activeModalWidget() || waitingPatiently()) {
        settling_.start();
        return;
    }
    watch();
    const std::optional<std::string> bytes = path_.empty() ? std::nullopt : bytesOf(path_);
    if (!bytes || std::exchange(seen_, bytes) == bytes) {
        return;
    }
    Session& session = document_.session();
    if (bytes == agreed_) {
        emit session.noted(tr("%1 is as it was again.").arg(shownName()));
        return;
    }
    try {
        const Scenario scenario =
            Scenario::parse(*bytes, session.catalogue(), {}, document_.scenario()->source());
        if (!document_.steps().isClean() &&
            ask(window_,
                tr("%1 has changed on disk, and has edits or pokes here that are not saved.")
                    .arg(shownName()),
                {{tr("Keep mine"), QMessageBox::RejectRole}, {tr("Reload"), QMessageBox::AcceptRole}}) !=
                QMessageBox::AcceptRole) {
            return;
        }
        document_.replace(tr("the reload"), scenario);
        document_.steps().setClean();
        agreed_ = bytes;
        commented_ = scenario.hasComments();
        emit session.noted(tr("Reloaded %1, which changed on disk.").arg(shownName()));
    } catch (const InputError& error) {
        emit session.failed(qt(error.what()));
    }
}

bool ScenarioFile::canBeSaved() {
    if (!document_.problems().empty()) {
        emit document_.session().failed(
            tr("Not saved; mend or undo this first: %1").arg(qt(document_.problems().front().message())));
    }
    return document_.valid();
}

bool ScenarioFile::saveTo(const std::filesystem::path& path) {
    std::error_code missing;
    if (std::filesystem::equivalent(path, path_, missing) && (commented_ || bytesOf(path_) != agreed_)) {
        const QString loss = bytesOf(path_) != agreed_ ? tr("%1 has changed on disk. Saving would undo that.")
                                                       : tr("%1 has comments. Saving would remove them.");
        const auto role = ask(window_, loss.arg(shownName()),
                              {{tr("Save as…"), QMessageBox::AcceptRole},
                               {tr("Overwrite"), QMessageBox::DestructiveRole},
                               {tr("Cancel"), QMessageBox::RejectRole}});
        if (role != QMessageBox::DestructiveRole) {
            return role == QMessageBox::AcceptRole && saveAs();
        }
    }
    try {
        write(path);
    } catch (const std::exception& error) {
        emit document_.session().failed(qt(error.what()));
        return false;
    }
    return true;
}

void ScenarioFile::write(const std::filesystem::path& path) {
    const Scenario& scenario = *document_.scenario();
    const ScenarioDocument& document = scenario.writtenDocument();
    requireReplaceable(path, OutputKind::Other, inputs(document.files()));
    std::error_code missing;
    const Json written =
        std::filesystem::equivalent(document.folder / ".", path.parent_path(), missing)
            ? document.json
            : document.movedTo(path.parent_path(), ScenarioDocument::AbsolutePaths::Keep).json;
    const std::string text = std::string(trimmed(prettyJson(written))) + "\n";
    if (path == path_) {
        saveFile(path, text);
        agreed_ = seen_ = text;
        commented_ = false;
    } else {
        const Scenario moved = Scenario::parse(text, document_.session().catalogue(), {},
                                               {path.string(), path, path.parent_path()});
        saveFile(path, text);
        document_.relocate(moved);
        adopt();
    }
    document_.steps().setClean();
    emit document_.session().noted(tr("Saved %1.").arg(textOf(path)));
}

QString ScenarioFile::shownName() const {
    return path_.empty() ? document_.session().left().title() : textOf(path_.filename());
}

} // namespace antenna::gui
