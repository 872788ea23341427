#include "gui/app/controls/controls.hpp"

#include "core/base/stop.hpp"
#include "core/jobs/archives.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/film.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QProgressDialog>
#include <QPushButton>
#include <QSpinBox>

namespace antenna::gui {
namespace {

/// Keeps the window alive, but out of reach, during a long save.
class SavingProgress : public QProgressDialog {
public:
    SavingProgress(const QString& text, QWidget& parent) : QProgressDialog(text, "Cancel", 0, 1000, &parent) {
        setWindowModality(Qt::WindowModal);
        setMinimumDuration(300);
        setAutoReset(false);
        setObjectName("savingProgress");
    }

    std::function<bool(double)> reporter() {
        return [this](double share) {
            setValue(qRound(share * maximum()));
            if (isVisible()) {
                QCoreApplication::processEvents();
            }
            return !wasCanceled();
        };
    }
};

/// Empty if the user gives up. Each filter ends in "*.suffix)".
QString askWhere(QWidget& parent, const QString& title, const Session& session, const QStringList& filters) {
    const QString stem = QFileInfo(session.active().source()).completeBaseName();
    QFileDialog dialog(&parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto follow = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    follow(filters.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, follow);
    dialog.selectFile(stem.isEmpty() ? "antenna" : stem);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QSpinBox* numberBox(const QString& name, int least, int most, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setValue(value);
    return box;
}

QWidget* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    for (QWidget* widget : widgets) {
        layout->addWidget(widget);
    }
    layout->addStretch();
    return row;
}

class ExportDialog : public QDialog {
public:
    enum Form { Still, Moving, Numbered, WebPage };

    ExportDialog(QWidget& parent, Session& session, const std::vector<NamedPicture>& pictures)
        : QDialog(&parent) {
        setObjectName("exportDialog");
        setWindowTitle("Export");
        for (const NamedPicture& picture : pictures) {
            which->addItem(picture.title);
        }
        form->setObjectName("exportForm");
        form->addItems({"One picture (PNG, SVG, PDF)", "A film (MP4, GIF)", "Numbered pictures",
                        "A page for any browser (HTML)"});
        form->setEnabled(session.history() != nullptr);
        const Tick final = std::max(0, session.playhead().finalTick());
        first = numberBox("firstTick", 0, final, session.left().ticks().first);
        last = numberBox("lastTick", 0, final, final);
        stride = numberBox("stride", 1, final + 1, 1);
        speed = numberBox("filmSpeed", 1, 1000,
                          session.left().captions().empty() ? Film::framesASecond
                                                            : qRound(Caption::readingSpeed));
        QWidget* ticks = rowOf({first, plainLabel("to"), last, plainLabel("every"), stride});
        QLabel* remark = plainLabel();
        remark->setObjectName("exportRemark");
        remark->setWordWrap(true);
        remark->setMinimumHeight(2 * fontMetrics().height());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Ok)->setText("Export…");
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        const auto follow = [this, ticks, remark, buttons, &session] {
            const bool film = form->currentIndex() == Moving;
            const bool impossible = film && !Film::canBeMade();
            const std::vector<double> seconds =
                film ? frames().seconds(session.left()) : std::vector<double>();
            for (QWidget* field : std::initializer_list<QWidget*>{which, across, down, stride}) {
                field->setEnabled(form->currentIndex() != WebPage);
            }
            speed->setEnabled(film);
            ticks->setEnabled(form->currentIndex() != Still);
            buttons->button(QDialogButtonBox::Ok)->setEnabled(!impossible);
            remark->setText(
                impossible ? QString(Film::needsFfmpeg).replace(0, 1, 'A') + '.'
                : film     ? QString("The film lasts %1 seconds.")
                             .arg(shortNumber(std::accumulate(seconds.begin(), seconds.end(), 0.0), 3))
                       : QString());
        };
        follow();
        connect(form, &QComboBox::currentIndexChanged, this, follow);
        for (QSpinBox* box : {first, last, stride, speed}) {
            connect(box, &QSpinBox::valueChanged, this, follow);
        }
        auto* rows = new QFormLayout(this);
        rows->addRow("Show", which);
        rows->addRow("As", form);
        rows->addRow("Size", rowOf({across, plainLabel("×"), down, plainLabel("pixels")}));
        rows->addRow("Ticks", ticks);
        rows->addRow("Speed", rowOf({speed, plainLabel("pictures a second")}));
        rows->addRow(remark);
        rows->addRow(buttons);
    }

    Frames frames() const {
        return {{first->value(), last->value()}, stride->value(), 1.0 * speed->value() * stride->value()};
    }

    QComboBox* which = new QComboBox;
    QComboBox* form = new QComboBox;
    QSpinBox* across = numberBox("width", 16, largestPictureSide, 1920);
    QSpinBox* down = numberBox("height", 16, largestPictureSide, 1080);
    QSpinBox* first = nullptr;
    QSpinBox* last = nullptr;
    QSpinBox* stride = nullptr;
    QSpinBox* speed = nullptr;
};

} // namespace

void askToExport(QWidget& parent, Session& session, const std::vector<NamedPicture>& pictures) {
    session.playhead().pause();
    ExportDialog dialog(parent, session, pictures);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const int form = dialog.form->currentIndex();
    const QString path =
        askWhere(parent, "Export", session,
                 form == ExportDialog::Moving ? QStringList{"MP4 film (*.mp4)", "Animated GIF (*.gif)"}
                 : form == ExportDialog::WebPage
                     ? QStringList{"Web page (*.html)"}
                     : QStringList{"PNG image (*.png)", "SVG drawing (*.svg)", "PDF document (*.pdf)"});
    if (path.isEmpty()) {
        return;
    }
    Picture& picture = *pictures[static_cast<std::size_t>(dialog.which->currentIndex())].picture;
    const QSize size(dialog.across->value(), dialog.down->value());
    try {
        if (form == ExportDialog::Still) {
            saveStill(session, picture, pathOf(path), size);
            emit session.noted("Saved " + path);
            return;
        }
        if (form == ExportDialog::WebPage) {
            SavingProgress progress("Making the page…", parent);
            emit session.noted("Saved " + path + ". " +
                               savePage(session, pathOf(path), dialog.frames().ticks, progress.reporter()));
            return;
        }
        const bool film = Film::isNameOfOne(pathOf(path));
        SavingProgress progress(film ? "Making the film…" : "Saving the pictures…", parent);
        progress.setMinimumDuration(0);
        const int saved =
            saveFrames(session, picture, pathOf(path), size, dialog.frames(), progress.reporter());
        emit session.noted(!film ? QString("Saved %1 pictures in %2").arg(saved).arg(QFileInfo(path).path())
                           : saved > 0 ? "Saved " + path
                                       : QString("The film was cancelled."));
    } catch (const Stopped&) {
        emit session.noted("The page was cancelled.");
    } catch (const std::exception& error) {
        emit session.failed(qt(error.what()));
    }
}

void askToExportFigure(QWidget& parent, Session& session, Picture& picture) try {
    // One column of a journal: 3.5 inches wide.
    constexpr QSize column(336, 270);
    const QString path =
        askWhere(parent, "Export the figure", session, {"PDF document (*.pdf)", "SVG drawing (*.svg)"});
    if (!path.isEmpty()) {
        saveStill(session, picture, pathOf(path), column);
        emit session.noted("Saved " + path);
    }
} catch (const std::exception& error) {
    emit session.failed(qt(error.what()));
}

void askToPack(QWidget& parent, Session& session) try {
    const QString path = QFileDialog::getSaveFileName(
        &parent, "Pack into a new folder", QFileInfo(session.active().source()).completeBaseName() + "-pack");
    if (!path.isEmpty()) {
        const Pack pack = session.live() ? Pack::of(session.scenario()->writtenDocument())
                                         : packOf(session.history()->provenance(), session.catalogue());
        emit session.noted("Saved " + textOf(writePack(pack, pathOf(path))) + ", with its files.");
    }
} catch (const std::exception& error) {
    emit session.failed(qt(error.what()));
}

void askToSaveRecording(QWidget& parent, Session& session) {
    session.playhead().pause();
    const QString path = askWhere(parent, "Save as a recording", session, {"Recording (*.antenna)"});
    if (!path.isEmpty()) {
        SavingProgress progress("Saving the recording…", parent);
        session.saveRecording(path, progress.reporter());
    }
}

} // namespace antenna::gui
