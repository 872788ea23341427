#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace std::string_literals;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void numbersAreReadWholeOrNotAtAll() {
        QCOMPARE(parseNumber("+0.5").value(), 0.5);
        QCOMPARE(parseUnsigned("010").value(), 10U);
        for (const char* text : {"", "nan", "inf", "1e999", "1,5", "2x", "+-1"}) {
            QVERIFY2(!parseNumber(text), text);
        }
        QVERIFY(!parseUnsigned("-1"));
        QVERIFY(!parseUnsigned("18446744073709551616"));
    }

    void suggestsTheClosestWordOrListsThemAll() {
        const std::vector<std::string> known{"speed", "sense_radius", "k"};
        QCOMPARE(suggestion("sense_radus", known), "; did you mean \"sense_radius\"?"s);
        QCOMPARE(suggestion("zz", known), "; expected speed, sense_radius or k"s);
    }

    void everyEncodingGivesTheSameText() {
        const std::string expected = "é€\nx\n";
        QCOMPARE(decodeText("\xEF\xBB\xBFé€\r\nx\r\n"), expected);
        QCOMPARE(decodeText("\xE9\x80\rx\r"), expected);
        QCOMPARE(decodeText("\xFF\xFE\xE9\0\xAC\x20\n\0x\0\n\0"s), expected);
        QCOMPARE(decodeText("\0\xE9\x20\xAC\0\n\0x\0\n"s), expected);
    }

    void bytesThatMeanNothingDoNotStopTheRest() {
        QCOMPARE(decodeText("a\x81\xE9"), "a\u0081é"s);
        QCOMPARE(decodeText("\xFF\xFEx\0\0\xDCy\0z"s), "x\uFFFDy"s);
        QCOMPARE(decodeText(std::string(100'000, '\x80')).size(), 300'000U);
    }

    void aFileThatCannotBeUsedSaysWhy() {
        const test::Scratch scratch;
        const auto errorReading = [](const std::filesystem::path& path) {
            return test::errorOf([&] { readFile(path, 4, "a scenario"); });
        };
        VERIFY_CONTAINS(errorReading(scratch.path("none")), "none: cannot be read: No such file");
        VERIFY_CONTAINS(errorReading(scratch.path("")), "is a folder, not a scenario");
        VERIFY_CONTAINS(errorReading(scratch.write("big", "12345")), "a scenario may be at most 4 bytes");
        QCOMPARE(readFile(scratch.write("fits", "1234"), 4, "a scenario"), "1234"s);
    }
};

ANTENNA_TEST(TextTest)
#include "text_test.moc"
