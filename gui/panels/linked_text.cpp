#include "gui/panels/linked_text.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QEvent>
#include <QScopedValueRollback>

namespace antenna::gui {

void showMessage(Session& session, const LogRow& row) {
    session.playhead().seek(row.sent);
    session.selectMessage(row);
}

void showMessage(Session& session, MessageId id, AgentId recipient) {
    try {
        const auto record = findMessage(*session.history(), id);
        if (!record || record->rows.empty()) {
            emit session.noted(QObject::tr("Message #%1 is older than the history that is kept.").arg(id));
            return;
        }
        const auto row = std::ranges::find(record->rows, recipient, &LogRow::to);
        showMessage(session, row != record->rows.end() ? *row : record->rows.front());
    } catch (const std::exception& error) {
        emit session.failed(qt(error.what()));
    }
}

LinkedText::LinkedText(Session& session, QWidget* parent) : QTextBrowser(parent), session_(session) {
    setOpenLinks(false);
    setFrameShape(NoFrame);
    // With the focus it would keep Space and the arrows, which play and step.
    setFocusPolicy(Qt::TabFocus);
    document()->setDocumentMargin(10);
    connect(this, &QTextBrowser::anchorClicked, this, &LinkedText::follow);
}

void LinkedText::recompose() {
    destinations_.clear();
    setHtml(compose());
}

void LinkedText::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        QMetaObject::invokeMethod(this, &LinkedText::recompose, Qt::QueuedConnection);
    }
}

QString LinkedText::link(const QString& html, Destination destination) {
    destinations_.push_back(std::move(destination));
    return QStringLiteral(R"(<a href="go:%1" style="color:%2; text-decoration:none">%3</a>)")
        .arg(QString::number(destinations_.size() - 1), theme().accent.name(), html);
}

QString LinkedText::escaped(std::string_view text) {
    return qt(text).toHtmlEscaped();
}

QString LinkedText::coloured(const QString& html, const QColor& colour) {
    return QStringLiteral(R"(<span style="color:%1">%2</span>)").arg(colour.name(), html);
}

void LinkedText::follow(const QUrl& url) {
    const std::size_t place = url.path().toULongLong();
    if (place >= destinations_.size() || !session_.history()) {
        return;
    }
    // A copy, since moving the session may compose the text again.
    const Destination destination = destinations_[place];
    const QScopedValueRollback guard(leading_, true);
    if (!destination.agents.empty()) {
        session_.selectAgents(destination.agents);
    }
    if (destination.message != noMessage) {
        showMessage(session_, destination.message, session_.selection().agent());
        emit messageShown();
    } else if (destination.tick >= 0) {
        session_.selectMessage(std::nullopt);
        session_.playhead().seek(destination.tick);
    }
}

} // namespace antenna::gui
