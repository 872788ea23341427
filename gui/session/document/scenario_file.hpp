#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <optional>

class QWidget;

namespace antenna::gui {

class Document;

/// Keeps a document and its file in step, and asks before either would lose anything.
class ScenarioFile : public QObject {
    Q_OBJECT

public:
    /// Questions appear over `window`.
    ScenarioFile(Document& document, QWidget& window);

    /// These return whether the document is saved.
    bool save();
    bool saveAs();
    /// Whether the document may be dropped: it is saved, or the user says so.
    bool mayLeave();

private:
    void adopt();
    void watch();
    void reloadIfChanged();
    bool canBeSaved();
    bool saveTo(const std::filesystem::path& path);
    void write(const std::filesystem::path& path);
    QString shownName() const;

    Document& document_;
    QWidget& window_;
    /// Empty for a built-in scenario, or one made from a track file or a sweep.
    std::filesystem::path path_;
    /// The file's bytes when it was last read into the document or written from it.
    std::optional<std::string> agreed_;
    /// Its bytes when last looked at, so that each change is reported once.
    std::optional<std::string> seen_;
    bool commented_ = false;
    QFileSystemWatcher watcher_;
    /// Lets another program finish writing.
    QTimer settling_{this};
};

} // namespace antenna::gui
