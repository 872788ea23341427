#pragma once

#include <QStringList>
#include <QWidget>

class QPlainTextEdit;

namespace antenna::gui {

/// Errors, warnings and notes, as plain text that can be copied. It takes no room while it has none.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    enum class Level { Note, Warning, Error };

    explicit NoticeBar(QWidget* parent = nullptr);

    /// Replaces what it showed.
    void display(Level level, const QString& text);
    void clear();
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void fitText();

    Level level_ = Level::Note;
    QPlainTextEdit* text_;
};

} // namespace antenna::gui
