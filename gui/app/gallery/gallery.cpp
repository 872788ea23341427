#include "gui/app/controls/controls.hpp"

#include "core/base/text.hpp"
#include "gui/app/gallery/card.hpp"
#include "gui/panels/workbench.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/buttons.hpp"
#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QDialog>
#include <QGridLayout>
#include <QHideEvent>
#include <QLabel>
#include <QMainWindow>
#include <QScrollArea>
#include <QShowEvent>
#include <QVBoxLayout>
#include <nlohmann/json.hpp>

#include <array>
#include <deque>
#include <optional>
#include <vector>

namespace antenna::gui {
namespace {

constexpr const char* ourStrategy = "relay";
/// The scenario of the comparison that the gallery opens with, after the lesson.
constexpr const char* showpiece = "sprint";
constexpr const char* lesson = "lesson";

class Gallery final : public QDialog {
public:
    explicit Gallery(Workbench& bench)
        : QDialog(&bench.mainWindow()), bench_(bench), catalogue_(bench.session().catalogue()) {
        setObjectName("galleryDialog");
        setWindowTitle("Gallery");
        auto* sheet = new QWidget;
        grid_ = new QGridLayout(sheet);
        grid_->setContentsMargins(14, 4, 14, 14);
        grid_->setSpacing(8);
        const int start = addHeading("Start here");
        if (const BuiltInScenario* entry = catalogue_.scenario(lesson)) {
            grid_->addWidget(cardFor(*entry), start, 0, 1, 2);
        }
        addShowpiece();
        int top = 0;
        int place = 0;
        for (std::string topic; const BuiltInScenario& entry : catalogue_.scenarios()) {
            if (std::exchange(topic, entry.topic) != entry.topic) {
                top = addHeading(qt(topic));
                place = 0;
            }
            if (entry.name != lesson) {
                grid_->addWidget(cardFor(entry), top + place / 2, place % 2);
                ++place;
            }
        }

        auto* scroll = new QScrollArea;
        scroll->setWidget(sheet);
        scroll->setWidgetResizable(true);
        scroll->setFrameShape(QFrame::NoFrame);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(scroll);
        resize(QSize(980, 720).boundedTo(parentWidget()->size() - QSize(30, 30)));
    }

protected:
    /// The pictures are made only while it is open, from the top down.
    void showEvent(QShowEvent* event) override {
        QDialog::showEvent(event);
        task_.start([this, wanted = unpictured_,
                     catalogue = &catalogue_](const BackgroundTask::Reply& reply) {
            for (auto next = wanted.begin(); next != wanted.end() && !reply.cancelled(); ++next) {
                const Scenario scenario = Scenario::parse(next->entry->text, *catalogue, {next->strategy});
                reply.post([this, glimpse = Glimpse::of(scenario, reply)] {
                    unpictured_.front().card->addGlimpse(glimpse);
                    unpictured_.pop_front();
                });
            }
        });
    }

    void hideEvent(QHideEvent* /*event*/) override { task_.cancel(); }

private:
    struct Wanted {
        GalleryCard* card;
        const BuiltInScenario* entry;
        std::optional<std::string> strategy;
    };

    static Json writtenOf(const BuiltInScenario& entry) {
        return Json::parse(entry.text, nullptr, false, true);
    }
    bool canCompare() const {
        return catalogue_.behaviour(families::followerStrategy, ourStrategy) != nullptr;
    }

    /// Returns the row under it.
    int addHeading(const QString& text) {
        QLabel* label = plainLabel(text);
        QFont large = font();
        large.setBold(true);
        large.setPointSizeF(large.pointSizeF() * 1.2);
        label->setFont(large);
        label->setContentsMargins(2, 10, 0, 0);
        grid_->addWidget(label, grid_->rowCount(), 0, 1, 2);
        return grid_->rowCount();
    }

    void addShowpiece() {
        const BuiltInScenario* entry = catalogue_.scenario(showpiece);
        if (entry == nullptr || !canCompare()) {
            return;
        }
        auto* card = new GalleryCard(
            "BlackList beside relay",
            "The same targets, faster than any follower, in two worlds. On the left BlackList's followers "
            "chase what they have "
            "heard of, and clump. On the right relay's wait ahead of each target, and hand it on.",
            2);
        card->setObjectName("gallery.comparison");
        connect(card, &QAbstractButton::clicked, this, [this, entry] { choose(*entry, true); });
        unpictured_.insert(unpictured_.end(), {{card, entry, {}}, {card, entry, ourStrategy}});
        grid_->addWidget(card, grid_->rowCount(), 0, 1, 2);
    }

    GalleryCard* cardFor(const BuiltInScenario& entry) {
        const Json written = writtenOf(entry);
        const auto textAt = [&](const char* key) {
            return valueIn(written, key).is_string() ? qt(written[key].get<std::string>()) : QString();
        };
        const QString name = qt(entry.name);
        const QString title = textAt("name");
        auto* card = new GalleryCard(title.isEmpty() ? name.front().toUpper() + name.mid(1) : title,
                                     textAt("description"));
        card->setObjectName("gallery." + name);
        card->setToolTip(plainTip(textAt("description") + "\nOn the command line: " + name));
        connect(card, &QAbstractButton::clicked, this, [this, &entry] { choose(entry, false); });
        if (written.contains("followers") && canCompare() &&
            entry.text.find(inQuotes(ourStrategy)) == std::string::npos) {
            QAction* compare =
                makeAction(card, "compare." + name, QString("Compare with ") + ourStrategy, {});
            connect(compare, &QAction::triggered, this, [this, &entry] { choose(entry, true); });
            card->addLink(compare);
        }
        unpictured_.push_back({card, &entry, {}});
        return card;
    }

    void choose(const BuiltInScenario& entry, bool compared) {
        accept();
        Session& session = bench_.session();
        try {
            // Not by name, which a file in the working folder could have too.
            if (bench_.mayLeave() &&
                session.load(Scenario::parse(entry.text, catalogue_, {}, {entry.name})) && compared &&
                session.compareWithStrategy(ourStrategy)) {
                session.playhead().play();
            }
        } catch (const std::exception& error) {
            emit session.failed(qt(error.what()));
        }
    }

    Workbench& bench_;
    const Catalogue& catalogue_;
    QGridLayout* grid_ = nullptr;
    std::deque<Wanted> unpictured_;
    BackgroundTask task_;
};

} // namespace

void showGallery(Workbench& bench) {
    auto* gallery = bench.mainWindow().findChild<QDialog*>("galleryDialog");
    gallery = gallery != nullptr ? gallery : new Gallery(bench);
    gallery->show();
    gallery->raise();
    gallery->activateWindow();
}

} // namespace antenna::gui
