#pragma once

#include <QAction>
#include <QStringList>
#include <QTimer>
#include <QWidget>

class QHBoxLayout;
class QPlainTextEdit;

namespace antenna::gui {

/// Errors, warnings and notes, as plain text that can be copied. It lies over the world, so as not to move
/// it.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    enum class Level { Note, Warning, Error };

    explicit NoticeBar(QWidget* parent = nullptr);

    /// Replaces what it showed.
    void display(Level level, const QString& text, const QList<QAction*>& offers = {});
    /// A note that goes by itself.
    void displayBriefly(const QString& text);
    void clear();
    QString text() const;
    Level level() const { return level_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void fitText();

    Level level_ = Level::Note;
    QPlainTextEdit* text_;
    QHBoxLayout* offers_;
    QTimer expiry_{this};
};

} // namespace antenna::gui
