#pragma once

#include "core/engine/frame.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

namespace antenna::recording {

/// Some ticks' rows for the `messages` and `positions` views.
struct PlainRows {
    struct Position {
        Tick tick;
        AgentId agent;
        Kind kind;
        AgentId following;
        Vec2 place;
    };
    struct Delivery {
        Settlement row;
        Tick settled;
    };

    std::vector<Position> positions;
    std::vector<Delivery> deliveries;

    void add(const Frame& frame);
    void add(std::span<const Settlement> rows, Tick settled);
};

/// Fills the tables behind those views.
class PlainTables {
public:
    explicit PlainTables(SQLite::Database& database);

    void addNames(const RunInfo& info);
    void add(const PlainRows& rows);

private:
    /// A table of ids and names, which only grows.
    struct Glossary {
        SQLite::Statement insert;
        std::size_t size = 0;

        Glossary(SQLite::Database& database, const std::string& table);
        void add(const std::string& name);
        void catchUp(const std::vector<std::string>& names);
    };

    /// Takes many rows at a time, since a statement costs more than a row.
    struct Table {
        int columns;
        SQLite::Statement one;
        SQLite::Statement many;

        Table(SQLite::Database& database, const std::string& name, int width);
        template <class Row>
        void add(std::span<const Row> rows);
    };

    Glossary agents_;
    Glossary kinds_;
    Glossary types_;
    Table messages_;
    Table positions_;
};

} // namespace antenna::recording
