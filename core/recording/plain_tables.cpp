#include "core/recording/plain_tables.hpp"

#include <fmt/format.h>

namespace antenna::recording {
namespace {

constexpr std::size_t manyRows = 64;

void bindUnless(bool null, SQLite::Statement& statement, int place, std::int64_t value) {
    if (null) {
        statement.bind(place);
    } else {
        statement.bind(place, value);
    }
}

void execute(SQLite::Statement& statement) {
    statement.exec();
    statement.reset();
}

/// `before` parameters of the statement are those of earlier rows.
void bindRow(SQLite::Statement& statement, int before, const PlainRows::Position& row) {
    statement.bind(before + 1, row.tick);
    statement.bind(before + 2, row.agent);
    statement.bind(before + 3, static_cast<int>(row.kind));
    statement.bind(before + 4, row.place.x);
    statement.bind(before + 5, row.place.y);
    bindUnless(row.following == nobody, statement, before + 6, row.following);
}

void bindRow(SQLite::Statement& statement, int before, const PlainRows::Delivery& delivery) {
    const auto& [row, settled] = delivery;
    statement.bind(before + 1, row.message);
    statement.bind(before + 2, row.sent);
    statement.bind(before + 3, row.type);
    statement.bind(before + 4, row.from);
    bindUnless(row.to == nobody, statement, before + 5, row.to);
    statement.bind(before + 6, static_cast<int>(row.outcome));
    bindUnless(row.outcome != Outcome::Delivered, statement, before + 7, settled);
    bindUnless(row.bytes == 0, statement, before + 8, row.bytes);
}

/// With OR FAIL, SQLite keeps no journal for undoing half a statement.
std::string insertion(const std::string& table, int columns, std::size_t rows) {
    const std::string row =
        fmt::format("({})", fmt::join(std::string(static_cast<std::size_t>(columns), '?'), ","));
    return fmt::format("INSERT OR FAIL INTO {} VALUES{}", table, fmt::join(std::vector(rows, row), ","));
}

} // namespace

void PlainRows::add(const Frame& frame) {
    for (const Body* body : frame.bodies.inIdOrder()) {
        positions.push_back({frame.tick, body->id, body->kind, body->following, body->position});
    }
    add(frame.traffic.settled, frame.tick);
}

void PlainRows::add(std::span<const Settlement> rows, Tick settled) {
    for (const Settlement& row : rows) {
        deliveries.push_back({row, settled});
    }
}

PlainTables::Glossary::Glossary(SQLite::Database& database, const std::string& table)
    : insert(database, "INSERT INTO " + table + " VALUES(?, ?)") {}

void PlainTables::Glossary::add(const std::string& name) {
    insert.bind(1, static_cast<std::int64_t>(size++));
    insert.bind(2, name);
    execute(insert);
}

void PlainTables::Glossary::catchUp(const std::vector<std::string>& names) {
    while (size < names.size()) {
        add(names[size]);
    }
}

PlainTables::Table::Table(SQLite::Database& database, const std::string& name, int width)
    : columns(width), one(database, insertion(name, width, 1)),
      many(database, insertion(name, width, manyRows)) {}

template <class Row>
void PlainTables::Table::add(std::span<const Row> rows) {
    while (!rows.empty()) {
        const std::size_t count = rows.size() >= manyRows ? manyRows : 1;
        SQLite::Statement& statement = count == 1 ? one : many;
        for (int before = 0; const Row& row : rows.first(count)) {
            bindRow(statement, before, row);
            before += columns;
        }
        execute(statement);
        rows = rows.subspan(count);
    }
}

PlainTables::PlainTables(SQLite::Database& database)
    : agents_(database, "agents"), kinds_(database, "kinds"), types_(database, "message_types"),
      messages_(database, "message_rows", 8), positions_(database, "position_rows", 6) {
    Glossary(database, "outcomes").catchUp({outcomeNames.begin(), outcomeNames.end()});
}

void PlainTables::addNames(const RunInfo& info) {
    kinds_.catchUp(info.kinds);
    types_.catchUp(info.messageTypes);
    while (agents_.size < info.names.size()) {
        agents_.add(info.names.of(static_cast<AgentId>(agents_.size)));
    }
}

void PlainTables::add(const PlainRows& rows) {
    positions_.add(std::span(rows.positions));
    messages_.add(std::span(rows.deliveries));
}

} // namespace antenna::recording
