#include "gui/widgets/notice_bar.hpp"

#include "gui/widgets/buttons.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/theme.hpp"

#include <QAbstractTextDocumentLayout>
#include <QHBoxLayout>
#include <QLayoutItem>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolButton>

namespace antenna::gui {

NoticeBar::NoticeBar(QWidget* parent) : QWidget(parent), text_(new QPlainTextEdit), offers_(new QHBoxLayout) {
    setObjectName("notice");
    expiry_.setObjectName("noticeExpiry");
    expiry_.setSingleShot(true);
    expiry_.setInterval(5000);
    connect(&expiry_, &QTimer::timeout, this, &NoticeBar::clear);
    text_->setReadOnly(true);
    text_->setFrameShape(QFrame::NoFrame);
    text_->setFocusPolicy(Qt::NoFocus);
    text_->viewport()->setAutoFillBackground(false);
    auto* close = new QToolButton;
    close->setObjectName("dismiss");
    close->setIcon(icon(Icon::Close));
    close->setToolTip("Dismiss");
    close->setAutoRaise(true);
    connect(close, &QToolButton::clicked, this, &NoticeBar::clear);
    connect(text_->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &NoticeBar::fitText, Qt::QueuedConnection);
    // A change of width wraps the text anew, which that signal does not report.
    connect(text_, &QPlainTextEdit::updateRequest, this, &NoticeBar::fitText, Qt::QueuedConnection);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 3, 4, 3);
    row->addWidget(text_, 1);
    row->addLayout(offers_);
    row->addWidget(close, 0, Qt::AlignTop);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();
}

void NoticeBar::display(Level level, const QString& text, const QList<QAction*>& offers) {
    while (const QLayoutItem* item = offers_->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (QAction* offer : offers) {
        QToolButton* button = buttonFor(offer, Qt::ToolButtonTextOnly);
        button->setAutoRaise(false);
        offers_->addWidget(button);
    }
    expiry_.stop();
    level_ = level;
    text_->setPlainText(text);
    fitText();
    setVisible(!text.isEmpty());
    update();
}

void NoticeBar::displayBriefly(const QString& text) {
    display(Level::Note, text);
    expiry_.start();
}

void NoticeBar::clear() {
    display(Level::Note, {});
}

QString NoticeBar::text() const {
    return text_->toPlainText();
}

void NoticeBar::fitText() {
    constexpr int mostLines = 6;
    // A plain text document gives its height in lines.
    const int lines = std::clamp(qRound(text_->document()->size().height()), 1, mostLines);
    text_->setVerticalScrollBarPolicy(lines < mostLines ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    text_->setFixedHeight(lines * (fontMetrics().lineSpacing() + 1) + 9);
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/) {
    const QColor colour = level_ == Level::Error     ? theme().under
                          : level_ == Level::Warning ? theme().of(colours::orange)
                                                     : theme().accent;
    QPainter painter(this);
    painter.fillRect(rect(), blend(theme().paper, colour, 0.1));
    painter.fillRect(0, 0, 4, height(), colour);
    painter.fillRect(0, height() - 1, width(), 1, theme().rule);
}

} // namespace antenna::gui
