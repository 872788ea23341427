#pragma once

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QTest>
#include <QTimer>

namespace antenna::test {

/// While it lasts, answers modal dialogs in turn: a message box with a button's caption, and a file dialog
/// with a path. It dismisses any that it has no answer for, but lets one that shows progress be.
class Prompts {
public:
    Prompts(std::initializer_list<QString> answers = {}) : answers_(answers) {
        // Queued, since a timer waits for its slot, and an answer may open the next dialog.
        QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] { answer(); }, Qt::QueuedConnection);
        timer_.start(5);
    }

    /// The text of each message box so far, and the title of each other dialog.
    const QStringList& asked() const { return asked_; }

private:
    void answer() {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr || qobject_cast<QProgressDialog*>(dialog) != nullptr) {
            return;
        }
        const auto* box = qobject_cast<QMessageBox*>(dialog);
        const QString answer = answers_.value(asked_.size());
        asked_ << (box != nullptr ? box->text() : dialog->windowTitle());
        if (auto* files = qobject_cast<QFileDialog*>(dialog); files != nullptr && !answer.isEmpty()) {
            auto* name = files->findChild<QLineEdit*>("fileNameEdit");
            files->selectFile(answer);
            name->setText(answer);
            QTest::keyClick(name, Qt::Key_Return);
            return;
        }
        for (QPushButton* button : dialog->findChildren<QPushButton*>()) {
            if (button->text().remove('&') == answer) {
                QTest::mouseClick(button, Qt::LeftButton);
                return;
            }
        }
        dialog->reject();
    }

    QStringList answers_;
    QStringList asked_;
    QTimer timer_;
};

} // namespace antenna::test
