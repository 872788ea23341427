#include "gui/widgets/forms/text_area.hpp"

#include <cmath>

namespace antenna::gui {

TextArea::TextArea(QWidget* parent) : QPlainTextEdit(parent) {
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    document()->setDocumentMargin(3);
    setModified(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QPlainTextEdit::textChanged, this, &TextArea::fitText);
    fitText();
}

QString TextArea::text() const {
    return started_ && shownText() == starter_ ? QString() : shownText();
}

QString TextArea::shownText() const {
    // toPlainText() would turn no-break spaces into spaces.
    return document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, '\n')
        .replace(QChar::LineSeparator, '\n');
}

void TextArea::setText(const QString& text) {
    started_ = text.isEmpty() && hasFocus();
    setPlainText(started_ ? starter_ : text);
    setModified(false);
    fitText();
}

void TextArea::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enter && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        emit editingFinished();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void TextArea::focusInEvent(QFocusEvent* event) {
    QPlainTextEdit::focusInEvent(event);
    if (document()->isEmpty() && !isModified()) {
        setText({});
    }
}

void TextArea::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason) {
        if (text().isEmpty()) {
            started_ = false;
            clear();
        }
        emit editingFinished();
    }
}

void TextArea::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitText();
}

void TextArea::fitText() {
    constexpr int mostLines = 10;
    constexpr int enoughToTell = 2000;
    const int margins = 2 * (static_cast<int>(document()->documentMargin()) + frameWidth());
    // The document lays out only the lines in view, so it cannot say how many there are.
    QTextDocument whole((document()->isEmpty() ? placeholderText() : shownText()).left(enoughToTell));
    whole.setDefaultFont(font());
    whole.setDocumentMargin(0);
    whole.setTextWidth(std::max(width() - margins, 1));
    const int wanted = static_cast<int>(std::ceil(whole.size().height()));
    const int most = mostLines * fontMetrics().lineSpacing();
    setVerticalScrollBarPolicy(wanted > most ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    setFixedHeight(std::min(wanted, most) + margins + 1);
}

} // namespace antenna::gui
