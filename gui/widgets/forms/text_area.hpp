#pragma once

#include <QPlainTextEdit>

namespace antenna::gui {

/// A line edit of several lines, as high as its text. Enter finishes, and Shift+Enter breaks the line.
class TextArea : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit TextArea(QWidget* parent = nullptr);

    /// Empty while it shows the starter unchanged.
    QString text() const;
    void setText(const QString& text);
    /// What it holds on getting the focus while empty, so that a long default need not be typed again.
    void setStarter(const QString& starter) { starter_ = starter; }
    bool isModified() const { return document()->isModified(); }
    void setModified(bool modified) { document()->setModified(modified); }

signals:
    void editingFinished();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QString shownText() const;
    void fitText();

    QString starter_;
    bool started_ = false;
};

} // namespace antenna::gui
