#include "gui/app/controls/export_dialog.hpp"

#include "gui/session/session.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QCheckBox>
#include <QComboBox>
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
    }

    std::function<bool(double)> reporter() {
        return [this](double share) {
            setValue(qRound(share * maximum()));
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

} // namespace

void askToExport(QWidget& parent, Session& session, const std::vector<NamedPicture>& pictures) {
    session.playhead().pause();
    QDialog dialog(&parent);
    dialog.setObjectName("exportDialog");
    dialog.setWindowTitle("Export pictures");
    auto* which = new QComboBox;
    for (const NamedPicture& picture : pictures) {
        which->addItem(picture.title);
    }
    const Tick final = std::max(0, session.finalTick());
    QSpinBox* width = numberBox("width", 16, largestPictureSide, 1200);
    QSpinBox* height = numberBox("height", 16, largestPictureSide, 900);
    QSpinBox* first = numberBox("firstTick", 0, final, session.tick());
    QSpinBox* last = numberBox("lastTick", 0, final, session.tick() + 200);
    QSpinBox* stride = numberBox("stride", 1, final + 1, 1);
    auto* frames = new QCheckBox("Numbered frames, for a video");
    frames->setEnabled(session.history() != nullptr);
    QWidget* ticks = rowOf({first, plainLabel("to"), last, plainLabel("every"), stride});
    ticks->setEnabled(false);
    QObject::connect(frames, &QCheckBox::toggled, ticks, &QWidget::setEnabled);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText("Export…");
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* form = new QFormLayout(&dialog);
    form->addRow("Picture", which);
    form->addRow("Size", rowOf({width, plainLabel("×"), height, plainLabel("pixels")}));
    form->addRow("", frames);
    form->addRow("Ticks", ticks);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = askWhere(parent, "Export", session, {"PNG image (*.png)", "SVG drawing (*.svg)"});
    if (path.isEmpty()) {
        return;
    }
    Picture& picture = *pictures[static_cast<std::size_t>(which->currentIndex())].picture;
    const QSize size(width->value(), height->value());
    try {
        if (frames->isChecked()) {
            SavingProgress progress("Saving frames…", parent);
            const int saved =
                saveFrames(session, picture, pathOf(path), size, {first->value(), last->value()},
                           stride->value(), progress.reporter());
            emit session.noted(QString("Saved %1 frames in %2").arg(saved).arg(QFileInfo(path).path()));
        } else {
            savePicture(picture, pathOf(path), size);
            emit session.noted("Saved " + path);
        }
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
