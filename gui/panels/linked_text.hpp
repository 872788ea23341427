#pragma once

#include "gui/session/session.hpp"

#include <QTextBrowser>

namespace antenna::gui {

/// Shows a message's tick, and selects its row: the one to `recipient` if there is one.
void showMessage(Session& session, MessageId id, AgentId recipient = nobody);
void showMessage(Session& session, const LogRow& row);

/// Where a link leads. Each part may be missing.
struct Destination {
    Tick tick = -1;
    MessageId message = noMessage;
    std::vector<AgentId> agents;
};

/// Rich text whose links move the session to a tick, a message and some agents.
class LinkedText : public QTextBrowser {
    Q_OBJECT

public:
    explicit LinkedText(Session& session, QWidget* parent = nullptr);

signals:
    /// A link has led to a message.
    void messageShown();

protected:
    /// The whole text as HTML, in the present theme's colours.
    virtual QString compose() = 0;
    void recompose();
    void changeEvent(QEvent* event) override;

    /// For compose(). `html` must be escaped already.
    QString link(const QString& html, Destination destination);
    static QString escaped(std::string_view text);
    static QString coloured(const QString& html, const QColor& colour);

    Session& session() const { return session_; }
    /// Whether the session is changing because of a link.
    bool leading() const { return leading_; }

private:
    void follow(const QUrl& url);

    Session& session_;
    std::vector<Destination> destinations_;
    bool leading_ = false;
};

} // namespace antenna::gui
