#include "gui/session/document/document.hpp"

#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QScopedValueRollback>

namespace antenna::gui {
namespace {

/// As in "set network.loss", "add food" and "ripple".
QString labelOfLastEvent(const Json& written) {
    const Json& events = valueIn(written, "events");
    if (events.empty()) {
        return Document::tr("the poke");
    }
    std::string label;
    for (const auto& [key, value] : events.back().items()) {
        if (key != "tick") {
            label = value.is_object() && !value.empty() ? key + " " + value.begin().key() : key;
        }
    }
    return qt(label);
}

} // namespace

/// The one stretch in which two texts differ.
struct Document::Splice {
    std::size_t start = 0;
    std::string before;
    std::string after;

    static Splice between(std::string_view from, std::string_view to) {
        const auto start = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
        from.remove_prefix(start);
        to.remove_prefix(start);
        const auto tail = static_cast<std::size_t>(
            std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin());
        return {start, std::string(from.substr(0, from.size() - tail)),
                std::string(to.substr(0, to.size() - tail))};
    }

    std::string done(std::string text) const { return text.replace(start, before.size(), after); }
    std::string undone(std::string text) const { return text.replace(start, after.size(), before); }
};

class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Splice splice, bool merges)
        : QUndoCommand(plainCaption(label)), document_(document), splice_(std::move(splice)),
          merges_(merges) {}

    void undo() override {
        undone_ = true;
        document_.restore(splice_.undone(document_.text_));
    }

    void redo() override {
        // When a step is pushed, its change has been made already.
        if (undone_) {
            document_.restore(splice_.done(document_.text_));
        }
    }

    int id() const override { return merges_ ? 1 : -1; }

    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text()) {
            return false;
        }
        const std::string& now = document_.text_;
        splice_ = Splice::between(splice_.undone(static_cast<const Step*>(next)->splice_.undone(now)), now);
        return true;
    }

private:
    Document& document_;
    Splice splice_;
    bool merges_;
    bool undone_ = false;
};

Document::Document(Session& session, QObject* parent)
    : QObject(parent), session_(session), run_(session.left()) {
    connect(&run_, &OpenRun::scenarioChanged, this, [this] { absorb(/*restarted=*/false); });
    connect(&run_, &OpenRun::loaded, this, [this](LoadCause cause) {
        if (cause == LoadCause::Opened) {
            start();
        } else if (!loading_) {
            absorb(/*restarted=*/true);
        }
    });
    start();
}

Document::~Document() {
    // The stack would announce that it is being emptied to a window that is half gone.
    steps_.blockSignals(true);
}

void Document::edit(const QString& label, const Json& written) {
    if (scenario_ && record(label, written)) {
        check();
    }
}

void Document::editIfValid(const QString& label, const Json& written) {
    if (scenario_ && jsonText(written) != text_) {
        replace(label, scenario_->withDocument(written));
    }
}

void Document::replace(const QString& label, const Scenario& scenario) {
    record(label, scenario.written());
    run(scenario);
}

void Document::relocate(const Scenario& scenario) {
    if (std::string text = jsonText(scenario.written()); text != text_) {
        // The earlier steps have paths that were relative to the old folder.
        steps_.clear();
        written_ = scenario.written();
        text_ = std::move(text);
    }
    const Tick shown = session_.tick();
    const bool playing = session_.playhead().playing();
    run(scenario);
    if (!playing && shown > 0) {
        session_.playhead().seek(shown);
    }
}

void Document::start() {
    scenario_ = run_.scenario() ? std::optional(*run_.scenario()) : std::nullopt;
    written_ = scenario_ ? scenario_->written() : Json::object();
    text_ = jsonText(written_);
    problems_.clear();
    steps_.clear();
    emit opened();
    emit changed();
}

void Document::absorb(bool restarted) {
    const Scenario* running = run_.scenario();
    if (!scenario_ || !running) {
        return;
    }
    Json written = running->written();
    if (!problems_.empty()) {
        written = written_;
        for (const std::string key : {"seed", "ticks", "events"}) {
            if (valueIn(running->written(), key) != valueIn(scenario_->written(), key)) {
                written[key] = valueIn(running->written(), key);
            }
        }
    }
    const auto differs = [&](const std::string& key) {
        return valueIn(running->written(), key) != valueIn(scenario_->written(), key);
    };
    const bool otherStrategy = strategiesOf(running->resolved()) != strategiesOf(scenario_->resolved());
    const bool poked = differs("events") && !otherStrategy;
    const QString label = otherStrategy ? tr("the strategy")
                          : poked     ? (restarted ? tr("the restart") : labelOfLastEvent(running->written()))
                          : restarted ? tr("the new seed")
                                      : tr("the longer run");
    scenario_ = *running;
    const bool clean = steps_.isClean();
    if (record(label, written, poked ? label.startsWith("set ") : !otherStrategy)) {
        // Trying seeds and strategies is not work that anyone wants to be asked about.
        if (clean && !poked) {
            steps_.setClean();
        }
        emit changed();
    }
}

bool Document::record(const QString& label, const Json& written, bool merges) {
    std::string text = jsonText(written);
    if (text == text_) {
        return false;
    }
    Splice splice = Splice::between(text_, text);
    text_ = std::move(text);
    written_ = written;
    steps_.push(new Step(*this, label, std::move(splice), merges));
    return true;
}

void Document::restore(std::string text) {
    text_ = std::move(text);
    written_ = Json::parse(text_);
    check();
}

void Document::check() {
    try {
        run(scenario_->withDocument(written_));
    } catch (const InputError& error) {
        problems_ = error.problems();
        emit changed();
    }
}

void Document::run(const Scenario& scenario) {
    const bool playing = session_.playhead().playing();
    std::string refusal;
    {
        const QScopedValueRollback ours(loading_, true);
        const QObject listener;
        connect(&run_, &OpenRun::failed, &listener, [&](const QString& why) { refusal = why.toStdString(); });
        session_.edit(scenario);
    }
    problems_.clear();
    scenario_ = *run_.scenario();
    if (!refusal.empty()) {
        problems_.push_back({.text = refusal});
    } else if (playing) {
        session_.playhead().play();
    }
    emit changed();
}

} // namespace antenna::gui
