#pragma once

#include "gui/panels/linked_text.hpp"

namespace antenna::gui {

/// The selected message in full: its outcomes, the messages before and after it, and its payload.
class MessageDetails : public LinkedText {
    Q_OBJECT

public:
    explicit MessageDetails(Session& session, QWidget* parent = nullptr);

protected:
    QString compose() override;

private:
    QString describe(const MessageRecord& record);
    QString outcomesOf(const MessageRecord& record, const RunInfo& info);
    QString linkToMessage(MessageId id, const RunInfo& info);
    static QString payloadHtml(const std::string& payload);

    MessageId shown_ = noMessage;
    /// Whether later ticks may tell more of it.
    bool unsettled_ = false;
};

} // namespace antenna::gui
