"""Sets the `local` tracker and `gospa` beside Stone Soup's: tracker.py ANTENNA [SCENARIO]...

It needs the package stonesoup. Stone Soup's tracker is tuned on other seeds than those reported, and its
estimates are cut to the follower's view, as ours are.
"""
import csv
import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from stonesoup.dataassociator.neighbour import GNNWith2DAssignment
from stonesoup.deleter.time import UpdateTimeStepsDeleter
from stonesoup.hypothesiser.distance import DistanceHypothesiser
from stonesoup.initiator.simple import MultiMeasurementInitiator
from stonesoup.measures import Mahalanobis
from stonesoup.metricgenerator.ospametric import GOSPAMetric
from stonesoup.models.measurement.linear import LinearGaussian
from stonesoup.models.transition.linear import CombinedLinearGaussianTransitionModel, ConstantVelocity
from stonesoup.predictor.kalman import KalmanPredictor
from stonesoup.tracker.simple import MultiTargetTracker
from stonesoup.types.detection import Detection
from stonesoup.types.state import GaussianState, State
from stonesoup.updater.kalman import KalmanUpdater

TICKS, RADIUS, NOISE, CUT_OFF = 400, 100, 5, 25
CHOICES = {"q": [0.1, 0.03, 0.3], "points": [4, 3, 5, 6], "tentative": [2, 1, 3], "coast": [6, 4, 8],
           "gate": [3.5, 3, 4]}
START = datetime(2000, 1, 1)


class Trial:
    """One run's points and truth."""

    def __init__(self, scenario, seed):
        with tempfile.TemporaryDirectory() as folder:
            files = {name: Path(folder, name + ".csv") for name in ("positions", "detections", "estimates")}
            command = [sys.argv[1], "run", scenario, f"--seed={seed}", f"--ticks={TICKS}", "--set=warmup=0",
                       "--strategy=linpro", "--set=followers.0.tracker=local", "--json",
                       *(f"--{name}={path}" for name, path in files.items())]
            self.result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
            self.places, self.detections, self.estimates = map(self.points_in, files.values())
        self.followers = sorted({agent for agent, _ in self.places if agent.startswith("F")})
        self.targets = {agent for agent, _ in self.places} - set(self.followers)

    @staticmethod
    def points_in(path):
        points = defaultdict(list)
        with open(path, newline="") as file:
            for row in csv.DictReader(file):
                points[row["agent"], int(row["tick"])].append((float(row["x"]), float(row["y"])))
        return points

    def in_view(self, points, follower, tick):
        return [point for point in points if math.dist(point, self.places[follower, tick][0]) <= RADIUS]

    def gospas(self, estimates, followers):
        """By Stone Soup's measure, for each follower and tick on which either set has a member."""
        metric = GOSPAMetric(c=CUT_OFF, p=2)
        for follower in followers:
            for tick in range(TICKS):
                truths = self.in_view([self.places[name, tick][0] for name in self.targets], follower, tick)
                sets = [[State(point, START) for point in each]
                        for each in (estimates[follower, tick], truths)]
                if any(sets):
                    yield metric.compute_gospa_metric(*sets)[0].value["distance"]

    def tracked(self, followers, q, points, tentative, coast, gate):
        sensor = LinearGaussian(4, (0, 2), np.eye(2) * NOISE**2)
        updater = KalmanUpdater(sensor)
        predictor = KalmanPredictor(CombinedLinearGaussianTransitionModel([ConstantVelocity(q)] * 2))
        associator = GNNWith2DAssignment(DistanceHypothesiser(predictor, updater, Mahalanobis(), gate))
        estimates = defaultdict(list)
        for follower in followers:
            scans = [(when, {Detection(point, when, sensor) for point in self.detections[follower, tick]})
                     for tick in range(TICKS) for when in [START + timedelta(seconds=tick)]]
            initiator = MultiMeasurementInitiator(
                prior_state=GaussianState([0] * 4, np.diag([0, 5, 0, 5])), measurement_model=sensor,
                deleter=UpdateTimeStepsDeleter(tentative), data_associator=associator, updater=updater,
                min_points=points)
            tracker = MultiTargetTracker(initiator, UpdateTimeStepsDeleter(coast), scans, associator, updater)
            for tick, (_, tracks) in enumerate(tracker):
                places = [(track.state_vector[0], track.state_vector[2]) for track in tracks]
                estimates[follower, tick] = self.in_view(places, follower, tick)
        return estimates


def tuned(scenario):
    """Each setting in turn takes its best value."""
    trial = Trial(scenario, 1001)
    followers, scores = trial.followers[:4], {}

    def score(settings):
        key = tuple(settings.values())
        if key not in scores:
            scores[key] = statistics.mean(trial.gospas(trial.tracked(followers, **settings), followers))
        return scores[key]

    best = {name: values[0] for name, values in CHOICES.items()}
    for name, values in [*CHOICES.items()] * 2:
        best = min(({**best, name: value} for value in values), key=score)
    return best


for name in sys.argv[2:] or ["nameless", "phantoms"]:
    settings, ours, theirs, our_seconds, their_seconds = tuned(name), [], [], 0, 0
    for seed in range(1, 21):
        trial = Trial(name, seed)
        if seed == 1:
            print(f"{name}: gospa is {trial.result['metrics']['gospa']:.9f}, and by Stone Soup",
                  f"{statistics.mean(trial.gospas(trial.estimates, trial.followers)):.9f}")
        one = trial.followers[:1]
        began = time.process_time()
        estimates = trial.tracked(one, **settings)
        their_seconds += time.process_time() - began
        our_seconds += trial.result["seconds"] / len(trial.followers)
        ours += trial.gospas(trial.estimates, one)
        theirs += trial.gospas(estimates, one)
    print(f"  ours {statistics.mean(ours):.2f}, Stone Soup's {statistics.mean(theirs):.2f} with {settings};",
          f"it took {their_seconds / our_seconds:.0f} times our whole run's time for each follower",
          flush=True)
