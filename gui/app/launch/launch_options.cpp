#include "gui/app/launch/launch_options.hpp"

#include "core/base/text.hpp"
#include "gui/session/backstage.hpp"
#include "gui/widgets/picture.hpp"

#include <QCommandLineParser>

namespace antenna::gui {
namespace {

const QList<QCommandLineOption>& knownOptions() {
    static const QList<QCommandLineOption> all{
        {"seed", "Use this seed.", "N"},
        {"set", "Change a key, as in followers.0.speed=2.5.", "PATH=VALUE"},
        {"strategy", "Give every follower this strategy.", "TYPE"},
        {"controller", "Let this program decide for `external` followers.", "COMMAND"},
        {"controller-timeout", "The time that it may take over a tick (10).", "SECONDS"},
        {"tick", "Show this tick (0; in an exported chart, the last).", "N"},
        {"select", "Select these agents, as in T3,F7.", "NAMES"},
        {"zoom", "Enlarge the world, about the last agent selected.", "FACTOR"},
        {"show", "Draw these overlays, as in follower.radio.", "OVERLAYS"},
        {"hide", "Leave these out, as in trails,legend.", "OVERLAYS"},
        {"theme", "light or dark.", "THEME"},
        {"play", "Start playing at once."},
        {"export", "Save a .png or .svg, and open no window.", "FILE"},
        {"picture", "world, coverage, plots, timeline, sequence or sweep.", "NAME"},
        {"size", "The picture's size in pixels (800x600).", "WxH"},
        {"frames", "Export these ticks as numbered files.", "FIRST:LAST[:STEP]"},
        {"metric", "What a sweep's plot shows.", "NAME"},
        {"against", "The varied path along its x axis.", "PATH"},
        {"version", "Print the version."},
        {{"h", "help"}, "Print this help."}};
    return all;
}

[[noreturn]] void refuse(const QString& flag, const QString& value, const std::string& expected) {
    throw InputError("--" + flag.toStdString() + ": expected " + expected + ", not " +
                     inQuotes(value.toStdString()));
}

/// Empty unless every part is a whole number from `least` to `most`.
std::vector<int> wholeNumbers(const QString& text, QChar separator, std::uint64_t least, std::uint64_t most) {
    std::vector<int> numbers;
    for (const QString& part : text.split(separator)) {
        const auto number = parseUnsigned(part.toStdString());
        if (!number || *number < least || *number > most) {
            return {};
        }
        numbers.push_back(static_cast<int>(*number));
    }
    return numbers;
}

double positiveNumber(const QCommandLineParser& parser, const QString& flag) {
    const auto number = parseNumber(parser.value(flag).toStdString());
    if (!number || *number <= 0) {
        refuse(flag, parser.value(flag), "a number above 0");
    }
    return *number;
}

QStringList listed(const QCommandLineParser& parser, const QString& flag) {
    return parser.values(flag).join(',').split(',', Qt::SkipEmptyParts);
}

void readScenarioOptions(const QCommandLineParser& parser, LaunchOptions& options) {
    if (parser.positionalArguments().size() > 1) {
        throw InputError("expected one file, but " + inQuotes(parser.positionalArguments()[1].toStdString()) +
                         " is a second");
    }
    options.file = parser.positionalArguments().value(0);
    for (const QString& assignment : parser.values("set")) {
        options.overrides.assignments.push_back(Assignment::parse(assignment.toStdString()));
    }
    if (parser.isSet("seed")) {
        const auto seed = parseUnsigned(parser.value("seed").toStdString());
        if (!seed) {
            refuse("seed", parser.value("seed"), "a whole number");
        }
        options.overrides.assignments.push_back({"seed", std::to_string(*seed), "--seed"});
    }
    if (parser.isSet("strategy")) {
        options.overrides.strategy = parser.value("strategy").toStdString();
    }
    if (parser.isSet("controller")) {
        options.controller =
            Controller{.command = parser.value("controller").toStdString(), .giveUp = Backstage::abandoned};
        if (parser.isSet("controller-timeout")) {
            options.controller->timeout = positiveNumber(parser, "controller-timeout");
        }
    }
}

void readViewOptions(const QCommandLineParser& parser, LaunchOptions& options) {
    if (parser.isSet("tick")) {
        const std::vector<int> tick = wholeNumbers(parser.value("tick"), ' ', 0, limits::ticks);
        if (tick.size() != 1) {
            refuse("tick", parser.value("tick"), "a tick's number");
        }
        options.tick = tick[0];
    }
    if (parser.isSet("theme")) {
        if (parser.value("theme") != "light" && parser.value("theme") != "dark") {
            refuse("theme", parser.value("theme"), "light or dark");
        }
        options.dark = parser.value("theme") == "dark";
    }
    if (parser.isSet("zoom")) {
        options.zoom = positiveNumber(parser, "zoom");
    }
    options.selected = listed(parser, "select");
    options.shown = listed(parser, "show");
    options.hidden = listed(parser, "hide");
    options.play = parser.isSet("play");
    options.forPanels = {{"metric", parser.value("metric")}, {"against", parser.value("against")}};
}

void readExportOptions(const QCommandLineParser& parser, LaunchOptions& options) {
    options.exportPath = parser.value("export");
    options.picture = parser.value("picture");
    if (parser.isSet("export") && !options.exportPath.endsWith(".png", Qt::CaseInsensitive) &&
        !options.exportPath.endsWith(".svg", Qt::CaseInsensitive)) {
        refuse("export", options.exportPath, "a name that ends in .png or .svg");
    }
    for (const char* flag : {"picture", "size", "frames"}) {
        if (parser.isSet(flag) && !parser.isSet("export")) {
            throw InputError(std::string("--") + flag + " needs --export");
        }
    }
    if (parser.isSet("size")) {
        const std::vector<int> sides =
            wholeNumbers(parser.value("size").toLower(), 'x', 1, largestPictureSide);
        if (sides.size() != 2) {
            refuse("size", parser.value("size"),
                   "a size such as 800x600, at most " + withCommas(largestPictureSide) + " a side");
        }
        options.size = {sides[0], sides[1]};
    }
    if (parser.isSet("frames")) {
        const std::vector<int> parts = wholeNumbers(parser.value("frames"), ':', 0, limits::ticks);
        if (parts.size() < 2 || parts.size() > 3 || parts[1] < parts[0] ||
            (parts.size() == 3 && parts[2] == 0)) {
            refuse("frames", parser.value("frames"), "ticks such as 0:500 or 0:500:5");
        }
        if (options.tick) {
            throw InputError("give --tick or --frames, not both");
        }
        options.frames = TickRange{parts[0], parts[1]};
        options.stride = parts.size() == 3 ? parts[2] : 1;
    }
}

} // namespace

LaunchOptions LaunchOptions::parse(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOptions(knownOptions());
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    if (!parser.parse(arguments)) {
        if (parser.unknownOptionNames().isEmpty()) {
            throw InputError(parser.errorText().toStdString());
        }
        std::vector<std::string> names;
        for (const QCommandLineOption& option : knownOptions()) {
            names.push_back("--" + option.names().back().toStdString());
        }
        const std::string unknown = "--" + parser.unknownOptionNames().front().toStdString();
        throw InputError("unknown option " + inQuotes(unknown) + suggestion(unknown, names));
    }
    LaunchOptions options;
    options.help = parser.isSet("help");
    options.version = parser.isSet("version");
    readScenarioOptions(parser, options);
    readViewOptions(parser, options);
    readExportOptions(parser, options);
    return options;
}

QString LaunchOptions::usage() {
    QString text =
        "Usage: antenna-gui [FILE] [OPTIONS]\n\n"
        "FILE is a scenario, a built-in scenario's name, a track file, a recording or a sweep's folder.\n\n";
    for (const QCommandLineOption& option : knownOptions()) {
        text += ("  --" + option.names().back() + ' ' + option.valueName()).leftJustified(32) +
                option.description() + '\n';
    }
    return text;
}

} // namespace antenna::gui
