#include "gui/panels/messages/message_details.hpp"

#include "gui/panels/messages/log_model.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <nlohmann/json.hpp>

namespace antenna::gui {
namespace {

constexpr int mostNamesShown = 24;
constexpr std::size_t mostRecordsShown = 200;
constexpr int mostLettersShown = 4000;

/// Short enough for a table's cell. It looks one level down and no further, whatever the nesting.
QString briefly(const Json& value, bool inside = false) {
    if (value.is_array() && !inside) {
        QStringList items;
        for (const Json& item : value) {
            items << briefly(item, true);
        }
        return items.join(", ");
    }
    return value.is_structured()     ? QString()
           : value.is_number_float() ? shortNumber(value.get<double>(), 5)
           : value.is_string()       ? qt(value.get_ref<const std::string&>())
                                     : qt(value.dump());
}

bool isFlatRecord(const Json& record) {
    const auto isPlain = [](const Json& value) { return !value.is_structured(); };
    return record.is_object() && std::ranges::all_of(record, [&](const Json& value) {
               return isPlain(value) || (value.is_array() && std::ranges::all_of(value, isPlain));
           });
}

/// A table, if the value is a list of records of plain values; else empty.
QString recordsTable(const Json& records) {
    if (!records.is_array() || records.empty() || !std::ranges::all_of(records, isFlatRecord)) {
        return {};
    }
    std::vector<std::string> keys;
    const std::size_t count = std::min(records.size(), mostRecordsShown);
    for (std::size_t place = 0; place < count; ++place) {
        for (const auto& field : records[place].items()) {
            if (std::ranges::count(keys, field.key()) == 0) {
                keys.push_back(field.key());
            }
        }
    }
    const auto cell = [](const QString& text, const QColor& colour) {
        return QStringLiteral(R"(<td style="color:%1; padding-right:12px; white-space:nowrap">%2</td>)")
            .arg(colour.name(), text.left(mostLettersShown).toHtmlEscaped());
    };
    QString html = R"(<table cellspacing=0 style="margin-top:8px"><tr>)";
    for (const std::string& key : keys) {
        html += cell(qt(key), theme().faintInk);
    }
    for (std::size_t place = 0; place < count; ++place) {
        html += "</tr><tr>";
        for (const std::string& key : keys) {
            html +=
                cell(records[place].contains(key) ? briefly(records[place][key]) : QString(), theme().ink);
        }
    }
    return html + "</tr></table>" +
           (count < records.size() ? QObject::tr("and %1 more").arg(records.size() - count) : QString());
}

} // namespace

MessageDetails::MessageDetails(Session& session, QWidget* parent) : LinkedText(session, parent) {
    setObjectName("messageDetails");
    connect(&session, &Session::loaded, this, &MessageDetails::recompose);
    connect(&session, &Session::selectionChanged, this, [this] {
        const auto& row = this->session().selection().message;
        if ((row ? row->message : noMessage) != shown_) {
            recompose();
        }
    });
    connect(&session, &Session::historyChanged, this, [this] {
        if (unsettled_) {
            recompose();
        }
    });
    recompose();
}

QString MessageDetails::compose() {
    const auto& row = session().selection().message;
    shown_ = row ? row->message : noMessage;
    unsettled_ = false;
    if (!row || !session().history()) {
        return coloured(tr("Choose a message to see its payload and what became of it."), theme().faintInk);
    }
    try {
        const auto record = findMessage(*session().history(), row->message);
        return record ? describe(*record)
                      : coloured(tr("That message is no longer in the history."), theme().faintInk);
    } catch (const std::exception& error) {
        return coloured(escaped(error.what()), theme().under);
    }
}

QString MessageDetails::describe(const MessageRecord& record) {
    const History& history = *session().history();
    const auto info = history.info();
    const SentMessage& message = record.message;
    const Tick due = message.sent + history.timeline()->longestDelay;
    unsettled_ = history.ticks().last <= due ||
                 std::ranges::count(record.rows, Outcome::InFlight, &LogRow::outcome) > 0;

    const auto agent = [&](AgentId id) { return link(escaped(info->names.of(id)), {.agents = {id}}); };
    QStringList lines{
        QStringLiteral("<b>%1</b> %2 \u2192 %3 &nbsp;%4")
            .arg(escaped(info->messageTypes[message.type]), agent(message.from),
                 message.to == nobody ? tr("all in range") : agent(message.to),
                 coloured((info->claims(info->messageTypes[message.type]) ? tr("#%1, %2 bytes claimed")
                                                                          : tr("#%1, %2 bytes"))
                              .arg(message.id)
                              .arg(message.bytes),
                          theme().faintInk)),
        tr("Sent at %1; %2")
            .arg(link(QString::number(message.sent), {.message = message.id}), outcomesOf(record, *info))};
    if (message.answers != noMessage) {
        lines << tr("Answers %1").arg(linkToMessage(message.answers, *info));
    }
    QStringList replies;
    for (const MessageId reply :
         std::span(record.replies).first(std::min<std::size_t>(record.replies.size(), mostNamesShown))) {
        replies << linkToMessage(reply, *info);
    }
    if (!replies.empty()) {
        lines << tr("Answered by %1").arg(replies.join(", "));
    }
    const QString paragraph = QStringLiteral(R"(<p style="margin:0 0 4px 0">)");
    const bool dropped = message.payload.empty() && message.bytes > Message::headerBytes;
    return paragraph + lines.join("</p>" + paragraph) + "</p>" +
           (dropped ? coloured(tr("No payload was kept. For a large world, use antenna run --record."),
                               theme().faintInk)
                    : payloadHtml(record.payload));
}

QString MessageDetails::outcomesOf(const MessageRecord& record, const RunInfo& info) {
    std::map<std::tuple<Outcome, Tick, MessageId>, QStringList> recipients;
    for (const LogRow& row : record.rows) {
        QStringList& names = recipients[{row.outcome, row.read, row.collidedWith}];
        if (record.message.to == nobody && row.to != nobody) {
            names << escaped(info.names.of(row.to));
        }
    }
    QStringList parts;
    for (const auto& [how, names] : recipients) {
        const auto [outcome, read, other] = how;
        const QString more =
            names.size() > mostNamesShown ? tr(" and %1 more").arg(names.size() - mostNamesShown) : QString();
        parts << (other != noMessage ? tr("collided with %1").arg(linkToMessage(other, info))
                  : read < 0         ? wordsFor(outcome)
                                     : tr("read at %1").arg(link(QString::number(read), {.tick = read}))) +
                     (names.empty() ? QString()
                                    : " (" + names.mid(0, mostNamesShown).join(", ") + more + ")");
    }
    return parts.join("; ");
}

QString MessageDetails::linkToMessage(MessageId id, const RunInfo& info) {
    const auto other = findMessage(*session().history(), id);
    if (!other || other->message.type >= info.messageTypes.size()) {
        return QStringLiteral("#%1").arg(id);
    }
    return link(tr("%1's %2 #%3")
                    .arg(escaped(info.names.of(other->message.from)),
                         escaped(info.messageTypes[other->message.type]), QString::number(id)),
                {.message = id});
}

QString MessageDetails::payloadHtml(const std::string& payload) {
    if (payload.empty()) {
        return coloured(tr("No payload"), theme().faintInk);
    }
    const QString table = recordsTable(Json::parse(payload, nullptr, false));
    const QString text = qt(payload);
    return !table.isEmpty() ? table
                            : "<code>" + text.left(mostLettersShown).toHtmlEscaped() +
                                  (text.size() > mostLettersShown ? "\u2026" : "") + "</code>";
}

} // namespace antenna::gui
