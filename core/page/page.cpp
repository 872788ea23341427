#include "core/page/page.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/explain/explanation.hpp"
#include "core/history/log_export.hpp"
#include "core/history/presentation.hpp"
#include "core/page/frames.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>
#include <zlib.h>

#include <numeric>

namespace antenna {
namespace {

/// Deflated, in base64: so no user's text is ever markup.
std::string encodedForPage(const Json& json) {
    using namespace boost::archive::iterators;
    using Base64 = base64_from_binary<transform_width<const char*, 6, 8>>;
    const std::string text = jsonText(json);
    uLongf size = compressBound(text.size());
    std::string bytes(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
                 text.size()) != Z_OK) {
        throw std::bad_alloc();
    }
    return {Base64(bytes.data()), Base64(bytes.data() + size)};
}

/// Gathers one run's part of a page.
class PagedRun {
public:
    PagedRun(const History& history, const PageOptions& options, std::uint64_t room)
        : history_(history), info_(history.info()), wanted_(history.ticks().within(options.ticks)),
          kept_{wanted_.first, wanted_.first - 1}, room_(room), payloads_(info_->messageTypes.size()) {
        if (wanted_.empty()) {
            throw InputError(fmt::format("--ticks: the run has only ticks {} to {}", history.ticks().first,
                                         history.ticks().last));
        }
        for (MessageTypeId type = 0; type < info_->messageTypes.size(); ++type) {
            if (std::ranges::count(options.hiddenTypes, info_->messageTypes[type]) > 0) {
                hidden_.push_back(type);
                leftOut.push_back(
                    fmt::format("Messages of type {} are left out.", inQuotes(info_->messageTypes[type])));
            }
        }
    }

    Json json(FunctionRef<void(double)> advance) {
        // Ticks come first, but the timeline and the explanations need some room too.
        const std::uint64_t roomForTicks = room_ * 9 / 10;
        while (kept_.last < wanted_.last && addChunk(roomForTicks)) {
            advance(0.7 * kept_.size() / wanted_.size());
        }
        if (kept_.empty()) {
            throw InputError(
                "the first ticks alone are too large for a page; --hide some messages, or raise --megabytes");
        }
        if (const Tick planned = history_.provenance().plannedTicks;
            kept_.last + 1 < planned || kept_.first > history_.timeline()->first) {
            leftOut.push_back(fmt::format("Only ticks {} to {} are here; the run goes from {} to {}.",
                                          kept_.first, kept_.last, history_.timeline()->first, planned - 1));
        }
        Json head = headJson();
        head["targets"] = targetsJson([&](double share) { advance(0.7 + 0.3 * share); });
        Json payloads = payloadsWithin(room_ - std::min(room_, used_ + encodedForPage(head).size() + 1000));
        head["leftOut"] = leftOut;
        return {{"head", encodedForPage(head)}, {"chunks", chunks_}, {"payloads", std::move(payloads)}};
    }

    std::vector<std::string> leftOut;

private:
    /// One type's, for each chunk.
    struct Payloads {
        std::vector<std::string> chunks;
        std::uint64_t bytes = 0;
    };

    bool addChunk(std::uint64_t room) {
        constexpr Tick mostTicks = 64;
        constexpr std::size_t mostItems = 200'000;
        page::FrameWriter writer;
        Json frames = Json::array();
        TickRange ticks{kept_.last + 1, kept_.last};
        for (std::size_t items = 0;
             ticks.last < wanted_.last && ticks.size() < mostTicks && items < mostItems;) {
            const auto frame = history_.frame(++ticks.last);
            if (!frame) {
                throw std::runtime_error("the run moved on while it was being saved; pause it and try again");
            }
            frames.push_back(writer.next(*frame));
            items += frame->bodies.size() + frame->traffic.settled.size();
        }
        std::vector<Json> payloads(payloads_.size(), Json::array());
        std::string chunk =
            encodedForPage({{"frames", std::move(frames)}, {"log", logJson(ticks, payloads)}});
        if (used_ + chunk.size() > room) {
            return false;
        }
        used_ += chunk.size() + 8;
        chunks_.push_back(std::move(chunk));
        starts_.push_back(ticks.first);
        kept_.last = ticks.last;
        for (std::size_t type = 0; type < payloads.size(); ++type) {
            const bool worthKeeping = !payloads[type].empty() && payloads_[type].bytes <= room_;
            payloads_[type].bytes +=
                payloads_[type]
                    .chunks.emplace_back(worthKeeping ? encodedForPage(payloads[type]) : "")
                    .size() +
                3;
        }
        return true;
    }

    Json logJson(TickRange ticks, std::vector<Json>& payloads) const {
        std::array<std::vector<std::int64_t>, 9> columns;
        MessageId last = 0;
        const auto add = [&](const LogLine& line) {
            const LogRow& row = line.row;
            if (!line.payload.empty() && (columns[0].empty() || row.message != last)) {
                payloads[row.type].push_back(Json::array({row.message, line.payload}));
            }
            const std::array<std::int64_t, 9> values{
                row.message - std::exchange(last, row.message),
                row.sent - ticks.first,
                row.type,
                row.from,
                row.to == nobody ? -1 : std::int64_t{row.to},
                static_cast<int>(row.outcome),
                row.read < 0 ? -1 : row.read - row.sent,
                line.message.bytes,
                line.message.answers == noMessage ? 0 : row.message - line.message.answers};
            for (std::size_t column = 0; column < values.size(); ++column) {
                columns[column].push_back(values[column]);
            }
            return true;
        };
        forEachLogLine(history_, {.ticks = ticks, .hiddenTypes = hidden_}, true, add, [] { return true; });
        return columns;
    }

    Json payloadsWithin(std::uint64_t room) {
        std::vector<std::size_t> types(payloads_.size());
        std::iota(types.begin(), types.end(), 0);
        std::ranges::stable_sort(types, {}, [&](std::size_t type) { return payloads_[type].bytes; });
        Json kept(types.size(), Json());
        for (const std::size_t type : types) {
            if (payloads_[type].bytes <= room) {
                room -= payloads_[type].bytes;
                kept[type] = payloads_[type].chunks;
            } else {
                leftOut.push_back(
                    fmt::format("The payloads of {} are left out.", inQuotes(info_->messageTypes[type])));
            }
        }
        return kept;
    }

    Json headJson() const {
        const Provenance provenance = history_.provenance();
        const Json scenario = Json::parse(provenance.scenario, nullptr, false);
        const page::Lattice lattice(info_->world);
        const TimelineView timeline = history_.timeline();
        Json names = Json::array();
        for (const Names::Series& series : info_->names.series()) {
            names.push_back({series.count, series.stem, series.numbered ? Json(series.firstNumber) : Json()});
        }
        Json types = Json::array();
        for (MessageTypeId type = 0; type < info_->messageTypes.size(); ++type) {
            types.push_back({{"name", info_->messageTypes[type]},
                             {"colour", colourOfMessage(*info_, type)},
                             {"broadcast", type < timeline->broadcast.size() && timeline->broadcast[type]}});
        }
        Json captions = Json::array();
        for (const Caption& caption : captionsOf(scenario)) {
            captions.push_back({{"first", caption.ticks.first},
                                {"last", caption.ticks.last},
                                {"text", caption.text},
                                {"seconds", caption.secondsOfATick()}});
        }
        Json gauges = Json::array();
        for (std::size_t i = 0; i < std::min(info_->gauges.size(), timeline->readings.size()); ++i) {
            Json values = Json::array();
            for (const double value : std::span(timeline->readings[i])
                                          .subspan(static_cast<std::size_t>(kept_.first - timeline->first),
                                                   static_cast<std::size_t>(kept_.size()))) {
                values.push_back(jsonOrNull(parseNumber(fmt::format("{:.4g}", value))));
            }
            gauges.push_back({{"name", info_->gauges[i].name},
                              {"plot", info_->gauges[i].plot},
                              {"colour", info_->gauges[i].colour},
                              {"values", std::move(values)}});
        }
        return {{"title", provenance.title},
                {"strategy", strategiesOf(scenario)},
                {"colour", colourOfStrategy(strategiesOf(scenario))},
                {"madeBy", provenance.madeBy.text()},
                {"first", kept_.first},
                {"last", kept_.last},
                {"warmup", info_->warmup},
                {"starts", starts_},
                {"unit", lattice.unit},
                {"size", lattice.of(std::array{info_->world.bounds().high})},
                {"wraps", info_->world.wraps()},
                {"obstacles", page::obstaclesJson(info_->world)},
                {"names", names},
                {"types", types},
                {"outcomes", outcomeNames},
                {"captions", captions},
                {"readingSpeed", Caption::readingSpeed},
                {"gauges", gauges},
                {"counts", countsJson(*timeline)}};
    }

    /// First the totals of the counted ticks before those that are kept, and then each tick's own.
    Json countsJson(const Timeline& timeline) const {
        std::vector<std::array<std::uint64_t, 5>> rows(1);
        for (Tick tick = timeline.first; tick <= kept_.last; ++tick) {
            const Timeline::Moment& moment = timeline.at(tick);
            const std::array<std::uint64_t, 5> row{moment.counts.pairs, moment.counts.covered,
                                                   moment.counts.exact, moment.bytesSent, moment.followers};
            if (tick >= kept_.first) {
                rows.push_back(row);
            } else if (tick >= info_->warmup) {
                std::ranges::transform(rows.front(), row, rows.front().begin(), std::plus());
            }
        }
        return rows;
    }

    Json targetsJson(FunctionRef<void(double)> advance) {
        // Each takes a search of some hundreds of frames.
        constexpr std::size_t mostExplained = 1000;
        Json targets = Json::array();
        std::vector<std::tuple<Gap, std::size_t, std::size_t>> gaps;
        for (const auto rows = history_.timeline()->rows; const auto& [target, row] : rows) {
            Json& entry = targets.emplace_back(
                Json{{"id", target}, {"present", Json::array()}, {"gaps", Json::array()}});
            for (const TickRange ticks : row.present) {
                entry["present"].push_back({ticks.first, ticks.last});
            }
            for (const TickRange ticks : row.gaps) {
                if (!ticks.within(kept_).empty()) {
                    gaps.emplace_back(Gap{target, ticks}, targets.size() - 1, entry["gaps"].size());
                    entry["gaps"].push_back({{"first", ticks.first}, {"last", ticks.last}, {"text", ""}});
                }
            }
        }
        if (gaps.size() > mostExplained) {
            leftOut.push_back(fmt::format("Only the {} longest of {} are explained.",
                                          withCommas(mostExplained), counted(gaps.size(), "gap")));
            std::ranges::stable_sort(gaps, std::greater(),
                                     [](const auto& gap) { return std::get<Gap>(gap).ticks.size(); });
            gaps.resize(mostExplained);
        }
        // In order of time, so that the frames are at hand.
        std::ranges::stable_sort(gaps, {}, [](const auto& gap) { return std::get<Gap>(gap).ticks.first; });
        for (double done = 0; const auto& [gap, target, place] : gaps) {
            advance(done++ / static_cast<double>(gaps.size()));
            targets[target]["gaps"][place]["text"] =
                textOf(explain(history_, gap.target, std::max(gap.ticks.first, history_.ticks().first)));
        }
        return targets;
    }

    const History& history_;
    std::shared_ptr<const RunInfo> info_;
    TickRange wanted_;
    TickRange kept_;
    std::uint64_t room_;
    std::uint64_t used_ = 0;
    std::vector<MessageTypeId> hidden_;
    std::vector<std::string> chunks_;
    std::vector<Tick> starts_;
    std::vector<Payloads> payloads_;
};

} // namespace

Page pageOf(std::span<const std::shared_ptr<const History>> runs, const PageOptions& options,
            const std::function<bool(double)>& proceed) {
    std::vector<std::string> types;
    for (const auto& run : runs) {
        std::ranges::copy(run->info()->messageTypes, std::back_inserter(types));
    }
    for (const std::string& type : options.hiddenTypes) {
        placeAmong(types, type, "--hide: the run sent no message of type");
    }
    Page page{std::string(viewerText())};
    Json data = Json::array();
    for (const auto& run : runs) {
        PagedRun paged(*run, options,
                       (options.bytes - std::min<std::uint64_t>(options.bytes, viewerText().size())) /
                           runs.size());
        data.push_back(paged.json([&](double share) {
            if (proceed &&
                !proceed((static_cast<double>(data.size()) + share) / static_cast<double>(runs.size()))) {
                throw Stopped();
            }
        }));
        std::ranges::move(paged.leftOut, std::back_inserter(page.leftOut));
    }
    constexpr std::string_view mark = "/* data */";
    page.html.replace(page.html.find(mark), mark.size(), data.dump());
    return page;
}

} // namespace antenna
