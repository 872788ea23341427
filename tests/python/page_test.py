import json
import os
import shutil
import unittest
from pathlib import Path

import antenna
import strategies
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import Select, WebDriverWait
from support import InScratchFolder, command, printed, printed_json

OFFLINE = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run",
           "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
           "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1366,768"]


def chromium():
    options = webdriver.ChromeOptions()
    for flag in OFFLINE:
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


@unittest.skipUnless(shutil.which("chromedriver"), "needs Debian's chromium-driver")
class InChromium(InScratchFolder):
    @classmethod
    def setUpClass(cls):
        cls.browser = chromium()
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, moment=""):
        self.browser.get(Path("run.html").resolve().as_uri() + moment)
        self.wait_for("#tick", "Tick")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def text(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent).join('|')",
            selector)

    def wait_for(self, selector, words):
        try:
            WebDriverWait(self.browser, 30, 0.02).until(lambda _: words in self.text(selector))
        finally:
            self.assertIn(words, self.text(selector))

    def test_the_lesson_is_stepped_through_message_by_message(self):
        printed("run", "lesson", "--record=run.antenna")
        printed("page", "run.antenna", "--out=run.html")
        self.assertLess(os.path.getsize("run.html"), 300_000)
        rows = list(map(json.loads, printed("log", "run.antenna", "--format=jsonl").splitlines()[:11]))
        self.assertEqual({row["type"] for row in rows}, {"tell", "following", "doNotFollow"})
        self.open()
        self.wait_for("#caption", "T0 needs two followers")
        for row in rows:
            self.find("#next-message").click()
            self.wait_for("#details", "#{message} {type}, {from} → {to}: {outcome}".format(**row))
            self.wait_for("#tick", f"Tick {row['sent']} of 59")
            payload = self.text("#details").partition("\n")[2]
            self.assertEqual(json.loads(payload) if payload else None, row.get("payload"))
        Select(self.find("#type")).select_by_visible_text("doNotFollow")
        self.find("#next-message").click()
        self.wait_for("#details", "T0 → F0: delivered, 16 bytes, answers #23")
        self.wait_for("#caption", "F2 is nearer than F0")

    def test_a_link_shows_a_moment_with_its_figures_and_explanation(self):
        printed("run", "handoff", "--ticks=900", "--record=run.antenna")
        printed("page", "run.antenna", "--out=run.html", "--ticks=300-")
        gap = printed_json("explain", "run.antenna", "--target=T2")["gap"]
        tick = max(gap[0], 300)
        self.assertLessEqual(tick, gap[1])
        self.open(f"#tick={tick}&select=T2")
        self.assertEqual(self.text("#why"), printed("explain", "run.antenna", "--target=T2"))
        metrics = printed_json("run", "handoff", f"--ticks={tick + 1}")["metrics"]
        self.wait_for(".figures", "k_coverage {k_coverage:.3f} · exact_k {exact_k:.3f}".format(**metrics))
        self.wait_for("#notes", "Only ticks 300 to 899 are here")

    def test_two_runs_play_side_by_side(self):
        antenna.page("sprint", "run.html", compare=["blacklist", strategies.Nearest], set={"ticks": 260})
        self.open("#tick=240")
        self.assertEqual(self.text(".heading b"), "blacklist|Nearest")
        self.find("#play").click()
        self.wait_for("#tick", "Tick 259 of 259")
        for strategy in ("blacklist", strategies.Nearest):
            coverage = antenna.run("sprint", strategy=strategy, ticks=260)["metrics"]["k_coverage"]
            self.wait_for(".figures", f"k_coverage {coverage:.3f}")

    def test_strategies_to_compare_may_be_one_text(self):
        antenna.page("lesson", "run.html", compare="blacklist,greedy")
        self.open("")
        self.assertEqual(self.text(".heading b"), "blacklist|greedy")

    def test_maps_and_swarms_are_drawn(self):
        inked = """const canvas = document.querySelector('.pane canvas');
            const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
            return new Set(new Uint32Array(data.buffer)).size;"""
        for scenario in ("office", "colonies", "trails", "fish"):
            printed("page", scenario, "--out=run.html", "--ticks=0-70")
            self.browser.get("about:blank")
            self.open("#tick=66")
            self.assertGreater(self.browser.execute_script(inked), 100, scenario)

    def test_users_text_stays_text(self):
        words = "</script><img src=x onerror=alert(1)><!--"
        antenna.page({"name": words, "ticks": 3, "captions": [{"ticks": [0, 2], "text": words}],
                      "targets": [{"name": "<b>T"}], "followers": [{"name": "<i>F", "count": 2}]}, "run.html")
        self.assertNotIn("onerror", Path("run.html").read_text())
        self.open()
        self.assertEqual([self.browser.title, self.text("h1"), self.text("#caption")], [words] * 3)
        self.assertIn("<i>F0", self.text("#agent option"))
        self.assertEqual(self.browser.find_elements("css selector", "img"), [])


class Limits(InScratchFolder):
    def test_a_large_run_is_cut_to_size_and_says_so(self):
        done = command("page", "handoff", "--out=run.html", "--megabytes=0.3", "--set=ticks=1200")
        self.assertLessEqual(os.path.getsize("run.html"), 300_000)
        self.assertRegex(done.stderr, r'Only ticks 0 to \d+ are here(.|\n)*payloads of "tell" are left out')

    def test_bad_requests_name_their_cause_and_write_nothing(self):
        Path("mine.json").write_text("{}")
        for options, cause in ((["--out=mine.json"], "must end in .html"),
                               (["--ticks=70-"], "only ticks 0 to 59"),
                               (["--hide=tel"], 'did you mean "tell"'),
                               (["--compare=relay"], "two strategies"),
                               (["--megabytes=0"], "from 0.1")):
            done = command("page", "lesson", *options, *["--out=run.html"][options[0].startswith("--out"):])
            self.assertEqual((done.returncode, os.listdir()), (2, ["mine.json"]))
            self.assertIn(cause, done.stderr)
