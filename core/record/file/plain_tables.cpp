#include "core/record/file/plain_tables.hpp"

namespace antenna::recording {
namespace {

void bindUnless(bool null, SQLite::Statement& statement, int place, std::int64_t value) {
    if (null) {
        statement.bind(place);
    } else {
        statement.bind(place, value);
    }
}

void insertRow(SQLite::Statement& statement) {
    statement.exec();
    statement.reset();
}

} // namespace

PlainTables::Glossary::Glossary(SQLite::Database& database, const std::string& table)
    : insert(database, "INSERT INTO " + table + " VALUES(?, ?)") {}

void PlainTables::Glossary::add(const std::string& name) {
    insert.bind(1, static_cast<std::int64_t>(size++));
    insert.bind(2, name);
    insertRow(insert);
}

void PlainTables::Glossary::catchUp(const std::vector<std::string>& names) {
    while (size < names.size()) {
        add(names[size]);
    }
}

PlainTables::PlainTables(SQLite::Database& database)
    : agents_(database, "agents"), kinds_(database, "kinds"), types_(database, "message_types"),
      message_(database, "INSERT INTO message_rows VALUES(?, ?, ?, ?, ?, ?, ?, ?)"),
      position_(database, "INSERT INTO position_rows VALUES(?, ?, ?, ?, ?, ?)") {
    Glossary(database, "outcomes").catchUp({outcomeNames.begin(), outcomeNames.end()});
}

void PlainTables::add(const Frame& frame) {
    const RunInfo& info = *frame.info;
    kinds_.catchUp(info.kinds);
    types_.catchUp(info.messageTypes);
    while (agents_.size < info.names.size()) {
        agents_.add(info.names.of(static_cast<AgentId>(agents_.size)));
    }

    position_.bind(1, frame.tick);
    for (const Body* body : frame.bodies.inIdOrder()) {
        position_.bind(2, body->id);
        position_.bind(3, static_cast<int>(body->kind));
        position_.bind(4, body->position.x);
        position_.bind(5, body->position.y);
        bindUnless(body->following == nobody, position_, 6, body->following);
        insertRow(position_);
    }
    add(frame.traffic.settled, frame.tick);
}

void PlainTables::add(std::span<const Settlement> rows, Tick tick) {
    for (const Settlement& row : rows) {
        message_.bind(1, row.message);
        message_.bind(2, row.sent);
        message_.bind(3, row.type);
        message_.bind(4, row.from);
        bindUnless(row.to == nobody, message_, 5, row.to);
        message_.bind(6, static_cast<int>(row.outcome));
        bindUnless(row.outcome != Outcome::Delivered, message_, 7, tick);
        bindUnless(row.bytes == 0, message_, 8, row.bytes);
        insertRow(message_);
    }
}

} // namespace antenna::recording
