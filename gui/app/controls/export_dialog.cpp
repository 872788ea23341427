#include "gui/app/controls/controls.hpp"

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
    enum Form { Still, Moving, Numbered };

    ExportDialog(QWidget& parent, Session& session, const std::vector<NamedPicture>& pictures)
        : QDialog(&parent) {
        setObjectName("exportDialog");
        setWindowTitle("Export");
        for (const NamedPicture& picture : pictures) {
            which->addItem(picture.title);
        }
        form->setObjectName("exportForm");
        form->addItems({"One picture (PNG, SVG)", "A film (MP4, GIF)", "Numbered pictures"});
        form->setEnabled(session.history() != nullptr);
        const Tick final = std::max(0, session.playhead().finalTick());
        first = numberBox("firstTick", 0, final, session.left().ticks().first);
        last = numberBox("lastTick", 0, final, final);
        stride = numberBox("stride", 1, final + 1, 1);
        QWidget* ticks = rowOf({first, plainLabel("to"), last, plainLabel("every"), stride});
        QLabel* remark = plainLabel();
        remark->setObjectName("exportRemark");
        remark->setWordWrap(true);
        remark->setMinimumHeight(2 * fontMetrics().height());
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Ok)->setText("Export…");
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        const auto follow = [this, ticks, remark, buttons] {
            const bool film = form->currentIndex() == Moving;
            const bool impossible = film && !Film::canBeMade();
            const int frames = std::max(0, (last->value() - first->value()) / stride->value() + 1);
            ticks->setEnabled(form->currentIndex() != Still);
            buttons->button(QDialogButtonBox::Ok)->setEnabled(!impossible);
            remark->setText(impossible ? QString(Film::needsFfmpeg).replace(0, 1, 'A') + '.'
                            : film     ? QString("The film lasts %1 seconds.")
                                         .arg(shortNumber(1.0 * frames / Film::framesASecond, 3))
                                   : QString());
        };
        follow();
        connect(form, &QComboBox::currentIndexChanged, this, follow);
        for (QSpinBox* box : {first, last, stride}) {
            connect(box, &QSpinBox::valueChanged, this, follow);
        }
        auto* rows = new QFormLayout(this);
        rows->addRow("Show", which);
        rows->addRow("As", form);
        rows->addRow("Size", rowOf({across, plainLabel("×"), down, plainLabel("pixels")}));
        rows->addRow("Ticks", ticks);
        rows->addRow(remark);
        rows->addRow(buttons);
    }

    QComboBox* which = new QComboBox;
    QComboBox* form = new QComboBox;
    QSpinBox* across = numberBox("width", 16, largestPictureSide, 1920);
    QSpinBox* down = numberBox("height", 16, largestPictureSide, 1080);
    QSpinBox* first = nullptr;
    QSpinBox* last = nullptr;
    QSpinBox* stride = nullptr;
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
                                              : QStringList{"PNG image (*.png)", "SVG drawing (*.svg)"});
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
        const bool film = Film::isNameOfOne(pathOf(path));
        SavingProgress progress(film ? "Making the film…" : "Saving the pictures…", parent);
        progress.setMinimumDuration(0);
        const int saved =
            saveFrames(session, picture, pathOf(path), size, {dialog.first->value(), dialog.last->value()},
                       dialog.stride->value(), progress.reporter());
        emit session.noted(!film ? QString("Saved %1 pictures in %2").arg(saved).arg(QFileInfo(path).path())
                           : saved > 0 ? "Saved " + path
                                       : QString("The film was cancelled."));
    } catch (const std::exception& error) {
        emit session.failed(qt(error.what()));
    }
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
