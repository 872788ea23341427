#pragma once

#include "gui/session/session.hpp"

#include <nlohmann/json.hpp>

#include <QUndoStack>

namespace antenna::gui {

/// The scenario as it is written, and the steps that led to it. Pokes and new seeds are steps too. It may be
/// invalid, since some changes take two edits; the session then stays with the last valid one.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(Session& session, QObject* parent = nullptr);
    ~Document() override;

    Session& session() const { return session_; }
    /// The last valid version. Null for a recording, or with nothing open.
    const Scenario* scenario() const { return scenario_ ? &*scenario_ : nullptr; }
    const Json& written() const { return written_; }
    /// Why written() is not a valid scenario.
    const std::vector<Problem>& problems() const { return problems_; }
    bool valid() const { return scenario_ && problems_.empty(); }
    QUndoStack& steps() { return steps_; }

    /// One step, which restarts the run if the result is valid. `label` follows the word "Undo".
    void edit(const QString& label, const Json& written);
    /// The same, but throws InputError and changes nothing if the result is invalid.
    void editIfValid(const QString& label, const Json& written);
    /// The same for a scenario that was read anew.
    void replace(const QString& label, const Scenario& scenario);
    /// Carries on with the same scenario in another file.
    void relocate(const Scenario& scenario);

signals:
    /// Something else is open, or nothing that can be edited. changed() follows.
    void opened();
    void changed();

private:
    struct Splice;
    class Step;

    void start();
    /// Takes in a change that the run has had from elsewhere.
    void absorb(bool restarted);
    /// Returns false if nothing differs.
    bool record(const QString& label, const Json& written, bool merges = false);
    /// Takes the text of an undone or redone step.
    void restore(std::string text);
    void check();
    void run(const Scenario& scenario);

    Session& session_;
    /// The left one, whichever is active.
    OpenRun& run_;
    std::optional<Scenario> scenario_;
    Json written_;
    /// written_ on one line. Steps are differences between such texts, so they stay small in a large
    /// scenario.
    std::string text_;
    std::vector<Problem> problems_;
    QUndoStack steps_;
    bool loading_ = false;
};

} // namespace antenna::gui
