#include "core/scenario/reading/checker.hpp"
#include "core/scenario/section.hpp"
#include "core/space/forms.hpp"
#include "gui/widgets/forms/parameter_form.hpp"
#include "gui/widgets/forms/slider_field.hpp"
#include "gui/widgets/forms/text_area.hpp"
#include "gui/widgets/forms/value_text.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QScopeGuard>

#include <clocale>

using namespace antenna;
using namespace antenna::gui;
using namespace antenna::test;

namespace {

struct Inner {
    std::optional<std::string> file;
    double weight = 2;

    void declare(Declaration& keys) {
        keys.add("file", file, "");
        keys.add("weight", weight, "");
    }
};

struct EveryType {
    double speed = 0.5;
    int count = 3;
    std::uint64_t seed = 1;
    bool loop = false;
    std::optional<std::string> name;
    Edges edges = Edges::Wall;
    std::optional<Vec2> home;
    std::optional<Box> region;
    std::optional<std::vector<Vec2>> points;
    Interval amount{0, 20};
    Inner rule;
    std::optional<Inner> extra;
    std::shared_ptr<const Json> tree;

    void declare(Declaration& keys) {
        keys.add("speed", speed, "How <fast> it goes.").between(0, 9);
        keys.add("count", count, "");
        keys.add("seed", seed, "");
        keys.add("loop", loop, "");
        keys.add("name", name, "");
        keys.choice("edges", edges, {"wall", "wrap"}, "");
        keys.add("home", home, "");
        keys.add("region", region, "");
        keys.add("points", points, "");
        keys.add("amount", amount, "");
        keys.object("rule", rule, "");
        keys.object("extra", extra, "").shortFor("file");
        keys.custom("tree", tree, [](const Json& given) { return given; }, "");
        keys.behaviour("mind", "mind", "");
    }
};

/// A form over an object that takes every edit.
struct Sheet {
    Catalogue catalogue;
    ParameterTable table = tableOf<EveryType>();
    Json written;
    ParameterForm form{[this](const KeyPath& path, const Json& value) {
        written = withEntry(table, catalogue, written, path, value);
        present();
    }};

    explicit Sheet(const char* text = "{}") : written(Json::parse(text)) {
        ParameterTable more = tableOf<Inner>();
        more.parameters.erase(more.parameters.begin());
        catalogue.add(Behaviour{"mind", "plain", "", tableOf<Inner>()});
        catalogue.add(Behaviour{"mind", "other", "", more});
        catalogue.add(Behaviour{"mind", "outside", "", {.open = true}});
        present();
        form.show();
        form.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&form));
    }

    void present() { form.present(entriesOf(table, catalogue, written)); }
    QWidget& field(const QString& name) const { return widgetIn(form, name); }
    QString text() const { return QString::fromStdString(written.dump()); }
    std::size_t mistakes() const {
        std::vector<Problem> problems;
        Checker(catalogue, problems).object(written, table, "");
        return problems.size();
    }
};

} // namespace

class FormTest : public QObject {
    Q_OBJECT

private slots:
    void typedTextBecomesAValueOfItsType_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("written");
        QTest::newRow("speed") << " 2.50" << R"({"speed":2.5})";
        QTest::newRow("count") << "1e3" << R"({"count":1000})";
        QTest::newRow("seed") << "18446744073709551615" << R"({"seed":18446744073709551615})";
        QTest::newRow("name") << "=<b>'a',&b" << R"({"name":"=<b>'a',&b"})";
        QTest::newRow("home") << "1.5, -2" << R"({"home":[1.5,-2]})";
        QTest::newRow("region") << "[0 0 3 4]" << R"({"region":[0,0,3,4]})";
        QTest::newRow("points") << "1, 2; 3, 4" << R"({"points":[[1,2],[3,4]]})";
        QTest::newRow("amount") << "7" << R"({"amount":7})";
        QTest::newRow("rule.weight") << "4" << R"({"rule":{"weight":4}})";
        QTest::newRow("tree") << R"({"a": ["b"]})" << R"({"tree":{"a":["b"]}})";
        QTest::newRow("mind.weight") << "4" << R"({"mind":{"type":"plain","weight":4}})";
    }

    void typedTextBecomesAValueOfItsType() {
        QFETCH(QString, typed);
        QFETCH(QString, written);
        const QString name = QTest::currentDataTag();
        Sheet sheet;
        enterInto(sheet.field(name), typed);
        QCOMPARE(sheet.text(), written);
        QCOMPARE(sheet.mistakes(), 0U);

        QVERIFY(sheet.field("label " + name).font().bold());
        click(sheet.field("reset " + name));
        QCOMPARE(sheet.text(), "{}");
        QVERIFY(!sheet.field("label " + name).font().bold());
        QVERIFY(!sheet.field("reset " + name).isVisible());
    }

    void whatAFieldShowsReadsBackTheSame() {
        using enum Parameter::Type;
        const std::vector<std::pair<Parameter::Type, const char*>> values{
            {Number, "0.30000000000000004"}, {Number, "1e-9"},      {Interval, "[1,2.5]"},
            {Points, "[[1,2],[3,4]]"},       {Text, R"(" 12\nx")"}, {Custom, R"("12")"},
            {Custom, R"("leaf")"},           {Number, R"("fast")"}, {Custom, R"({"a":[1,{"b":2}]})"}};
        for (const auto& [type, text] : values) {
            QCOMPARE(fieldValue(type, fieldText(type, Json::parse(text))).dump(), Json::parse(text).dump());
        }
    }

    void textThatIsNoValueIsKeptAsTyped() {
        for (const QString name : {"speed", "seed", "home", "points"}) {
            Sheet sheet;
            enterInto(sheet.field(name), "1,5 nan");
            QCOMPARE(sheet.text(), QString(R"({"%1":"1,5 nan"})").arg(name));
            QCOMPARE(sheet.mistakes(), 1U);
        }
        const std::string deep = std::string(100000, '[') + std::string(100000, ']');
        QVERIFY(fieldValue(Parameter::Type::Custom, deep).is_string());
    }

    void aDefaultIsOnlyAPlaceholderAndHelpIsEscaped() {
        const Sheet sheet(R"({"count": 3})");
        const auto& speed = widgetIn<QLineEdit>(sheet.form, "speed");
        QCOMPARE(speed.text(), "");
        QCOMPARE(speed.placeholderText(), "0.5");
        QCOMPARE(widgetIn<QLineEdit>(sheet.form, "count").text(), "3");
        VERIFY_CONTAINS(speed.toolTip().toStdString(), "How &lt;fast&gt; it goes.");
        VERIFY_CONTAINS(speed.toolTip().toStdString(), "From 0 to 9.");
    }

    void numbersIgnoreTheLocale() {
        const std::string before = std::setlocale(LC_ALL, nullptr);
        const auto restore = qScopeGuard([&] {
            QLocale::setDefault(QLocale::system());
            std::setlocale(LC_ALL, before.c_str());
        });
        QLocale::setDefault(QLocale(QLocale::German));
        std::setlocale(LC_ALL, "de_DE.UTF-8");
        Sheet sheet;
        QCOMPARE(widgetIn<QLineEdit>(sheet.form, "speed").placeholderText(), "0.5");
        enterInto(sheet.field("speed"), "1.500");
        QCOMPARE(sheet.text(), R"({"speed":1.5})");
        QCOMPARE(widgetIn<QLineEdit>(sheet.form, "speed").text(), "1.5");
    }

    void choosingTheDefaultLeavesTheKeyOut() {
        Sheet sheet;
        click(sheet.field("loop"), {6, 6});
        chooseIn(widgetIn<QComboBox>(sheet.form, "edges"), "wrap");
        QCOMPARE(sheet.text(), R"({"loop":true,"edges":"wrap"})");
        click(sheet.field("loop"), {6, 6});
        chooseIn(widgetIn<QComboBox>(sheet.form, "edges"), "wall");
        QCOMPARE(sheet.text(), "{}");
    }

    void anOptionalObjectKeepsItsShortestForm() {
        Sheet sheet;
        QVERIFY(!sheet.form.findChild<QWidget*>("extra.file"));
        click(sheet.field("extra"), {6, 6});
        QCOMPARE(sheet.text(), R"({"extra":true})");
        enterInto(sheet.field("extra.file"), "a.csv");
        QCOMPARE(sheet.text(), R"({"extra":"a.csv"})");
        enterInto(sheet.field("extra.weight"), "3");
        QCOMPARE(sheet.text(), R"({"extra":{"file":"a.csv","weight":3}})");
        click(sheet.field("extra"), {6, 6});
        QCOMPARE(sheet.text(), "{}");
    }

    void anotherTypeKeepsTheKeysThatItHasToo() {
        Sheet sheet(R"({"mind": {"file": "x", "weight": 5}})");
        chooseIn(widgetIn<QComboBox>(sheet.form, "mind"), "other");
        QCOMPARE(sheet.text(), R"({"mind":{"type":"other","weight":5}})");
        QVERIFY(!sheet.form.findChild<QWidget*>("mind.file"));
        click(sheet.field("reset mind.weight"));
        QCOMPARE(sheet.text(), R"({"mind":"other"})");
    }

    void anOpenTableTakesNewKeys() {
        Sheet sheet(R"({"mind": "outside"})");
        enterInto(sheet.field("mind+"), "greed");
        enterInto(sheet.field("mind.greed"), "[1, 2]");
        QCOMPARE(sheet.text(), R"({"mind":{"type":"outside","greed":[1,2]}})");
        QCOMPARE(widgetIn<QLineEdit>(sheet.form, "mind+").text(), "");
    }

    void tabEntersAFieldAndMovesToTheNext() {
        Sheet sheet;
        typeInto(sheet.field("speed"), "2");
        sheet.present();
        QTest::keyClick(&sheet.field("speed"), Qt::Key_Tab);
        QCOMPARE(sheet.text(), R"({"speed":2})");
        QVERIFY(sheet.field("count").hasFocus());
    }

    void everySliderOfTheCatalogueReachesItsDefaultAndOnlyLegalValues() {
        std::vector<ParameterTable> tables{tableOf<NetworkSettings>()};
        std::ranges::transform(catalogue().sections(), std::back_inserter(tables), &Section::parameters);
        std::ranges::transform(catalogue().behaviours(), std::back_inserter(tables), &Behaviour::parameters);
        int sliders = 0;
        for (const ParameterTable& table : tables) {
            for (const FormEntry& entry : entriesOf(table, catalogue(), {})) {
                if (entry.parameter.live && entry.fallback.is_number()) {
                    const auto usual = entry.fallback.get<double>();
                    const SliderRange range = SliderRange::around(entry.parameter, usual, usual);
                    const double low = rounded(range.first * range.step, range.step);
                    const double high = rounded(range.last * range.step, range.step);
                    const bool legal = low >= entry.parameter.least && high <= entry.parameter.most &&
                                       (low > entry.parameter.least || !entry.parameter.leastExcluded);
                    QVERIFY2(legal && low <= usual && usual <= high, entry.parameter.name.c_str());
                    QVERIFY(range.last - range.first >= 10);
                    ++sliders;
                }
            }
        }
        QVERIFY(sliders > 15);
    }
};

ANTENNA_TEST(FormTest)
#include "form_test.moc"
