import csv
import json
import math
import shlex
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import strategies
from support import ROOT, InScratchFolder, printed_json, timeless

SITE = {"tick_seconds": 0.05, "k": 1, "world": {"width": 20, "height": 20},
        "targets": [{"strategy": "silent"}],
        "followers": [{"count": 2, "speed": "0.5 m/s", "max_acceleration": "1 m/s^2", "radius": 0.2,
                       "drive": "differential", "max_yaw_rate": "2 rad/s", "sense_radius": 5,
                       "strategy": "auction"}]}
SEEING = {"position": [5, 5], "heading": 0, "targets": [{"id": 0, "position": [8, 5]}]}


def served(name):
    return shlex.join([sys.executable, strategies.__file__, name])


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_stop(command):
    return command["velocity"] == [0, 0] and command["linear"] == command["angular"] == 0


class WithNodes(InScratchFolder):
    def setUp(self):
        super().setUp()
        Path("site.json").write_text(json.dumps(SITE))

    def start(self, *more, name="F0", listen=0, peers=None):
        addresses = ",".join(f"127.0.0.1:{port}" for port in peers or [free_port()])
        node = subprocess.Popen(
            ["antenna", "node", "site.json", "--name", name, "--listen", f"127.0.0.1:{listen}",
             "--peers", addresses, *more],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, bufsize=1)
        self.enterContext(node)
        self.addCleanup(node.kill)
        return node

    def ask(self, node, report):
        print(json.dumps(report), file=node.stdin)
        return json.loads(node.stdout.readline())

    def moving(self, *more):
        """A node on the wall clock that has just commanded a move."""
        node = self.start(*more)
        while is_stop(self.ask(node, SEEING)):
            pass
        return node

    def end_of(self, node, last_input=""):
        out, errors = node.communicate(last_input, timeout=60)
        self.assertTrue(is_stop(json.loads(out.splitlines()[-1])))
        return node.returncode, errors


class SafeByDefault(WithNodes):
    def test_an_old_pose_stops_it(self):
        node = self.moving()
        commands = [json.loads(node.stdout.readline()) for _ in range(30)]
        moves = [command["tick"] for command in commands if not is_stop(command)]
        self.assertLessEqual(len(moves), 11)
        self.assertTrue(is_stop(commands[-1]))
        self.assertAlmostEqual(commands[-1]["tick"] * 0.05, time.time(), delta=60)

    def test_a_strategy_that_hangs_stops_it(self):
        node = self.moving("--strategy=external", "--controller", served("Sleeper"))
        while not is_stop(self.ask(node, {**SEEING, "targets": []})):
            pass
        self.assertIsNone(node.poll())

    def test_a_strategy_that_fails_stops_it(self):
        node = self.start("--clock=body", "--strategy=external", "--controller", served("Sleeper"))
        self.assertFalse(is_stop(self.ask(node, {**SEEING, "tick": 0})))
        status, errors = self.end_of(node, json.dumps({**SEEING, "tick": 1, "position": [1, 1]}))
        self.assertEqual(status, 1)
        self.assertIn("ZeroDivisionError", errors)

    def test_outside_the_world_it_stops(self):
        node = self.start("--clock=body")
        stops = [is_stop(self.ask(node, {**SEEING, "tick": tick, "position": [x, 5]}))
                 for tick, x in enumerate([5, -1, -1, 5])]
        self.assertEqual(stops, [False, True, True, False])
        self.assertEqual(self.end_of(node)[1].count("outside the world"), 1)

    def test_it_stops_as_it_exits(self):
        self.assertEqual(self.end_of(self.moving())[0], 0)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            node = self.moving()
            node.send_signal(number)
            node.wait(60)
            self.assertEqual(self.end_of(node)[0], 130)

    def test_a_bad_line_stops_it_and_is_named(self):
        for line, cause in (("{oops", "is not a JSON object"), ("{}", 'lacks "position"'),
                            ('{"position": [1, null]}', "not null"),
                            ('{"position": [1, 1], "headng": 0}', 'did you mean "heading"'),
                            ('{"position": [1, 1], "detections": [[1, 2]]}', '"anonymous"'),
                            ('{"position": [1, 1], "targets": [{"id": 1, "position": [1, 1]}]}',
                             "no target whose id is 1"), (" " * 2**20 + "1", "longer than")):
            status, errors = self.end_of(self.moving(), line + "\n")
            self.assertEqual(status, 2)
            self.assertRegex(errors, r"standard input:\d+: ")
            self.assertIn(cause, errors)

    def test_commands_keep_to_the_limits_and_clear_of_what_is_near(self):
        node, x, y, heading, speed = self.start("--clock=body"), 5, 5, 3, 0
        for tick in range(300):
            command = self.ask(node, {**SEEING, "tick": tick, "position": [x, y], "heading": heading,
                                      "near": [[6.5, 4.6 + 0.1 * i] for i in range(9)]})
            self.assertTrue(0 <= command["linear"] <= 0.5 + 1e-9 and abs(command["angular"]) <= 2 + 1e-9)
            self.assertLessEqual(abs(command["linear"] - speed), 0.05 + 1e-9)
            speed, heading = command["linear"], heading + command["angular"] * 0.05
            x, y = x + speed * 0.05 * math.cos(heading), y + speed * 0.05 * math.sin(heading)
            self.assertGreater(math.hypot(x - 6.5, max(abs(y - 5) - 0.4, 0)), 0.2)
        self.assertLess(math.dist((x, y), (8, 5)), 0.2)
        self.assertEqual((command["follow"], command["target"]), ([8, 5], 0))

    def test_addresses_have_no_default_and_others_than_loopback_need_a_key(self):
        # Each is refused before a socket is made. 192.0.2.1 is kept for documents.
        for options, cause in ((["--listen=127.0.0.1:0"], "--peers"), (["--peers=127.0.0.1:9"], "--listen"),
                               (["--listen=0.0.0.0:0", "--peers=127.0.0.1:9"], "--key is needed"),
                               (["--listen=127.0.0.1:0", "--peers=192.0.2.1:9"], "--key is needed"),
                               (["--listen=127.0.0.1:0", "--peers=127.0.0.1:9", "--strategy=central"],
                                "sees the whole world")):
            done = subprocess.run(["antenna", "node", "site.json", "--name=F0", *options],
                                  stdin=subprocess.DEVNULL, capture_output=True, text=True)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)

    def test_it_sends_only_to_its_peers_and_within_its_budget(self):
        peer, stranger = (self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)) for _ in "12")
        for each in (peer, stranger):
            each.bind(("127.0.0.1", 0))
        port = free_port()
        node = self.start("--clock=body", "--set=network.budget=10", listen=port,
                          peers=[peer.getsockname()[1]])
        for tick in range(40):
            self.ask(node, {**SEEING, "tick": tick})
            stranger.sendto(bytes(64), ("127.0.0.1", port))
        self.assertIn("39 forged", self.end_of(node)[1])
        self.assertRaises(BlockingIOError, stranger.recv, 999, socket.MSG_DONTWAIT)
        counted = 0
        with self.assertRaises(BlockingIOError):
            while True:
                counted += len(peer.recv(999, socket.MSG_DONTWAIT)) - 16
        self.assertTrue(350 < counted <= 400, counted)

    def test_a_log_replaces_no_other_file(self):
        node = self.start("--log=site.json")
        self.assertIn("is not a node's log", node.communicate(timeout=60)[1])
        self.assertEqual(json.loads(Path("site.json").read_text()), SITE)


class Logs(WithNodes):
    def field_run(self):
        """F0 sees the target. F1 is killed on tick 20, and hears nothing from 10 to 14."""
        air = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        air.bind(("127.0.0.1", 0))
        port = free_port()
        options = ["--clock=body", "--set=k=2", "--set=followers.0.strategy.memory=2"]
        Path("site.json").write_text(json.dumps({**SITE, "followers": [
            {**SITE["followers"][0], "strategy": {"type": "auction"}}]}))
        teller = self.start(*options, "--log=F0.log", peers=[air.getsockname()[1]])
        named = []
        for tick in range(30):
            if tick in (0, 20):
                hearer = self.start(*options, "--log=F1.log", name="F1", listen=port)
            self.ask(teller, {**SEEING, "tick": tick})
            named.append(self.ask(hearer, {"tick": tick, "position": [15, 5], "heading": 3})["target"])
            datagram = air.recv(999)
            if not 10 <= tick < 15:
                air.sendto(datagram, ("127.0.0.1", port))
            if tick == 19:
                hearer.kill()
                hearer.wait()
                with open("F1.log", "a") as log:
                    log.write('{"tick":20,"body":[[15')
        self.end_of(teller)
        self.end_of(hearer)
        return options[1:], named

    def test_a_real_run_becomes_a_recording(self):
        options, named = self.field_run()
        self.assertEqual([tick for tick, target in enumerate(named) if target is None],
                         [0, 12, 13, 14, 15, 20])
        Path("F0.log").write_text(Path("F0.log").read_text()[:-40])
        Path("truth.csv").write_text("time,id,x,y\n0,0,8,5\n2,0,8,5\n")
        command = ["assemble", "site.json", "F0.log", "F1.log", "--record=field.antenna", *options]
        self.assertIn("own estimates", printed_json(*command)["warnings"][0])
        result = printed_json(*command, "--truth=truth.csv")
        self.assertEqual((result["ticks"], result["metrics"]["any_coverage"]), (30, 29 / 30))
        rows = subprocess.run(["antenna", "log", "field.antenna", "--from=F0", "--outcome=lost",
                               "--format=csv"], capture_output=True, text=True).stdout.splitlines()
        self.assertEqual([int(row["sent"]) for row in csv.DictReader(rows)], [10, 11, 12, 13, 14])
        finding, = printed_json("explain", "field.antenna", "--target=T0", "--tick=14")["findings"][-1:]
        self.assertEqual((finding["agent"], finding["cause"], finding["tick"]), ("F1", "message_lost", 13))
        for wrong, cause in (("--set=followers.0.strategy.memory=9", "decides otherwise"),
                             ("--set=world.width=21", "another")):
            done = subprocess.run(["antenna", *command, wrong], capture_output=True, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)


class OlderLogs(InScratchFolder):
    def test_format_one_still_opens(self):
        """Never make the fixture again."""
        folder = ROOT / "tests/fixtures/node-log-format-1"
        result = printed_json("assemble", folder / "site.json", *folder.glob("*.log"), "--record=old.antenna")
        self.assertEqual((result["ticks"], result["messages"]["bids"]["delivered"]), (3, 3))


class Rehearsals(InScratchFolder):
    def same(self, *options):
        results, logs = [], []
        for more in ([], ["--nodes"]):
            results.append(timeless(printed_json("run", *options, "--messages=log.csv", *more)))
            logs.append(Path("log.csv").read_text())
        self.assertEqual(results[0], results[1])
        self.assertEqual(logs[0], logs[1])
        self.assertTrue(results[0]["messages"])

    def test_each_strategy_gives_the_plain_run(self):
        for scenario in ("sprint", "rough", "crowded", "lab"):
            for strategy in ("blacklist", "auction", "linpro", "relay")[scenario == "lab":]:
                with self.subTest(scenario=scenario, strategy=strategy):
                    self.same(scenario, f"--strategy={strategy}", "--ticks=150", "--set=warmup=0",
                              "--set=followers.0.count=8")

    def test_a_controller_does(self):
        claim = shlex.join([sys.executable, str(ROOT / "docs/examples/python/claim.py")])
        for scenario, controller in (("lossy", claim), ("lab", claim), ("lesson", served("BlackList"))):
            with self.subTest(scenario=scenario):
                self.same(scenario, "--strategy=external", "--controller", controller, "--ticks=60",
                          "--set=warmup=0", *["--set=followers.0.count=6"][scenario == "lesson":])

    def test_the_conformance_logs_are_the_same(self):
        scenarios = sorted((ROOT / "tests/fixtures/conformance").glob("*/scenario.json"))
        self.assertTrue(scenarios)
        for scenario in scenarios:
            with self.subTest(scenario=scenario.parent.name):
                self.same(str(scenario))
