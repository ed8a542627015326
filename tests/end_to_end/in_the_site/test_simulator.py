"""The browser's loops against the compiled ones: one script runs here and in Pyodide, and must give the same."""

import json
import subprocess

import pytest

from support.paths import ROOT

pytestmark = pytest.mark.site

RUNS = """
import hashlib, json, random
from dataclasses import asdict

import numpy as np

from blackjack_course.engine import edge_by_true_count, simulate, simulate_bankrolls
from blackjack_course.engine.simulator.compiling import BACKEND
from blackjack_course.game import ROWS, Chart, Rules
from support.simulating import random_chart, random_rules

results = {}


def keep(name, run):
    results[name] = fields = asdict(run)
    fields.pop("seconds", None)
    for field, value in fields.items():
        if isinstance(value, np.ndarray):
            fields[field] = hashlib.sha256(value.astype(float).tobytes()).hexdigest()
        elif isinstance(value, float):  # Processors add up a dot product in different orders.
            fields[field] = f"{value + 1:.10g}"


for seed in range(12):
    rng, chart = random.Random(seed), random_chart(seed)
    rules = random_rules(seed, penetration=rng.choice([None, 0.5, 0.99]))
    options = {"seed": seed, "seats": rng.choice([1, 1, 2, 7]), "slip_rate": rng.choice([0, 0, 0.3])}
    options |= {"others": random_chart(100), "switch_to": rng.choice([None, random_chart(200)])}
    money = {"bankroll": rng.choice([2, 7.5, 100]), "table_limit": rng.choice([3, 50])}
    money["betting"] = rng.choice(["flat", "martingale", "count", lambda count: 1.1 + abs(count)])
    keep(f"full shoe {seed}", simulate(chart, random_rules(seed), rounds=20_001, seed=seed))
    keep(f"flat {seed}", simulate(chart, rules, rounds=20_001, **options))
    keep(f"money {seed}", simulate_bankrolls(chart, rules, rounds=600, players=50, **money, **options))
greedy = Chart(tuple(("P" if "pair" in row else "H",) * 10 for row in ROWS))
for seats in (3, 7):
    keep(f"runs out {seats}", simulate(greedy, Rules(decks=1, penetration=0.999), rounds=5000, seats=seats, seed=1))
# These two are long enough for several blocks.
cut = Rules(penetration=0.75)
keep("crowd", simulate_bankrolls("basic", cut, betting="martingale", players=300, seed=1))
for count, edge in edge_by_true_count("basic", cut, rounds=300_000, seed=1, switch_to="mimic").items():
    keep(f"count {count}", edge)
report = json.dumps([BACKEND, results])
"""

IN_PYODIDE = """
const [folder, root, script] = process.argv.slice(1);
require(`${folder}/pyodide.js`).loadPyodide({ indexURL: folder }).then(async (pyodide) => {
  await pyodide.loadPackage("numpy", { messageCallback() {} });
  pyodide.mountNodeFS("/project", root);
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path += ['/project/course', '/project/tests']");
  pyodide.runPython(script);
  console.log(pyodide.globals.get("report"));
});
"""


def test_a_seed_gives_the_same_result_in_the_browser(pyodide):
    done = subprocess.run(
        ["node", "-e", IN_PYODIDE, pyodide, ROOT, RUNS], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr[-3000:]
    exec(RUNS, names := {})
    (backend, theirs), (our_backend, ours) = json.loads(done.stdout), json.loads(names["report"])
    assert (backend, our_backend) == ("JavaScript", "Numba")
    assert theirs == ours
