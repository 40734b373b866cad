"""Checks the matrix, the column fits and the manual's examples against NumPy, SciPy and statsmodels.

    python3 tests/fitting/against_python.py target/debug/elbowroom

The test of the Spark example runs where PySpark is installed.
"""

import csv
import importlib.util
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, load_npz
from statsmodels.regression.linear_model import OLS

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(sys.argv.pop(1)).resolve()
SAMPLE = "datasets/sample.pgn.zst"


class Workbench(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in ["datasets", "examples"]:
            (self.folder / name).symlink_to(ROOT / name)

    def shell(self, script, given=""):
        path = os.pathsep.join([str(PROGRAM.parent), str(Path(sys.executable).parent), os.environ["PATH"]])
        run = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            cwd=self.folder,
            env={**os.environ, "PATH": path, "SPARK_LOCAL_IP": "127.0.0.1"},
            input=given,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(run.returncode, 0, f"{script}\n{run.stdout}\n{run.stderr}")
        return run.stdout

    def json(self, arguments):
        return json.loads(self.shell(f"elbowroom {arguments} --json"))

    def table(self, name):
        return list(csv.DictReader((self.folder / name).read_text().splitlines()))

    def matrix(self, arguments):
        self.shell(f"elbowroom extract {arguments} -o x.npz")
        with np.load(self.folder / "x.npz") as arrays:
            return load_npz(self.folder / "x.npz"), dict(arrays)

    def manual(self, heading):
        section = (ROOT / "docs/workbench.md").read_text().split(f"\n## {heading}\n")[1]
        return self.shell(re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1])

    def engine_scores(self, model, fens):
        """The static scores of the engine itself, over UCI."""
        commands = [f"setoption name Model value {model}", *(f"position fen {fen}\neval" for fen in fens), "quit\n"]
        said = self.shell("elbowroom uci", "\n".join(commands))
        for_mover = np.array(re.findall(r"Static evaluation: (\S+) cp", said), dtype=float)
        return for_mover * [1 if " w " in fen else -1 for fen in fens]

    def assert_matrix_gives_scores(self, path):
        model = json.loads(path.read_text())
        matrix, arrays = self.matrix(f"{SAMPLE} --limit 2000 --features {model['features']}")
        weights = np.array([model["weights"].get(name, 0) for name in arrays["names"]])
        scores = matrix @ weights * model["centipawns_per_unit"]
        self.assertTrue(matrix.has_canonical_format)
        np.testing.assert_allclose(self.engine_scores(path, arrays["fen"]), scores, rtol=0, atol=2)

    def test_the_matrix_times_the_weights_is_the_engines_score(self):
        linear = [path for path in ROOT.glob("models/*.json") if json.loads(path.read_text())["format"] == 1]
        self.assertGreaterEqual(len(linear), 7)
        for path in linear:
            with self.subTest(path.stem):
                self.assert_matrix_gives_scores(path)

    def test_the_matrix_has_the_rows_of_the_table_and_the_split_of_the_fit(self):
        for games in [f"{SAMPLE} --limit 4000", "datasets/selfplay-01.pgn.zst --limit 40000"]:
            matrix, arrays = self.matrix(f"{games} --holdout 0.2")
            self.shell(f"elbowroom extract {games} -o x.csv")
            rows = self.table("x.csv")
            self.assertEqual(arrays["fen"].tolist(), [row["fen"] for row in rows])
            for name in ["game", "cp", "result"]:
                np.testing.assert_equal(arrays[name], [float(row[name] or "nan") for row in rows])
            np.testing.assert_equal(matrix.toarray(), [[int(row[name]) for name in arrays["names"]] for row in rows])

            fit = self.json(f"fit {games} --holdout 0.2 --loss linear -o m.json")
            training = ~arrays["holdout"] & (np.abs(arrays["cp"]) <= 1000)
            self.assertEqual(training.sum(), fit["training"]["positions"]["training"])
            weights = np.linalg.lstsq(matrix[training].toarray(), arrays["cp"][training])[0]
            np.testing.assert_allclose([weight["centipawns"] for weight in fit["weights"]], weights, rtol=1e-5)

    def test_columns_fit_as_numpy_fits_them_with_the_intervals_of_statsmodels(self):
        random = np.random.default_rng(1)
        game = np.repeat(np.arange(300), random.integers(1, 30, 300))
        columns = (random.normal(size=(300, 4))[game] + random.normal(size=(len(game), 4))) * [1, 100, 0.01, 3]
        cp = columns @ [20, -0.3, 900, 0] + random.normal(0, 40, 300)[game] + random.normal(0, 20, len(game))
        table = np.column_stack([game, columns, cp])
        formats = ["%d"] + ["%.12f"] * 5
        np.savetxt(self.folder / "t.csv", table, formats, delimiter=",", header="game,a,b,c,d,cp", comments="")
        arguments = "fit t.csv --columns a,b,c,d --loss linear --holdout 0 -o m.json"
        fit, model = self.json(arguments), json.loads((self.folder / "m.json").read_text())
        found = [model["weights"][name] * model["centipawns_per_unit"] for name in "abcd"]
        np.testing.assert_allclose(found, np.linalg.lstsq(columns, cp)[0], rtol=1e-5)

        theirs = OLS(cp, columns).fit(cov_type="cluster", cov_kwds={"groups": game}, use_t=True)
        intervals = [weight["interval"] for weight in fit["weights"]]
        np.testing.assert_allclose([ends["standard_error"] for ends in intervals], theirs.bse, rtol=1e-3)
        np.testing.assert_allclose(
            [ends["high"] - ends["low"] for ends in intervals], np.ptp(theirs.conf_int(), 1), 1e-3
        )
        tie = self.json(f"{arguments} --tie b,d")["tie_test"]
        np.testing.assert_allclose(tie["f"], theirs.f_test("x2 = x4").fvalue, rtol=2e-3)

    def test_an_npz_from_numpy_is_tuned_and_its_faults_are_named(self):
        random = np.random.default_rng(2)
        matrix = csr_matrix(random.integers(-2, 3, (4000, 70)) * (random.random((4000, 70)) < 0.2))
        planted, phase = random.normal(0, 20, (2, 70)), random.random(4000)
        arrays = {
            "data": matrix.data.astype(np.int8),
            "indices": matrix.indices,
            "indptr": matrix.indptr,
            "shape": matrix.shape,
            "names": [f"t[{index}]" for index in range(70)],
            "cp": matrix @ planted[0] * phase + matrix @ planted[1] * (1 - phase),
            "phase": phase,
            "game": [f"g{row // 8}" for row in range(4000)],
        }
        for save in [np.savez, np.savez_compressed]:
            save(self.folder / "x.npz", **arrays)
            fit = self.json("fit x.npz --columns '*' --taper '*' -o m.json")
            np.testing.assert_allclose([it["centipawns"] for it in fit["weights"]], planted.T.ravel(), atol=0.1)
        for change, cause in [
            ({"names": np.array(arrays["names"], dtype=object)}, "astype"),
            ({"cp": arrays["cp"][1:]}, "`cp` has 3999 items"),
            ({"indices": matrix.indices + 1}, "column 70 has no name"),
            ({"phase": phase * 24}, "x.npz: row 0: the phase"),
            ({"format": b"csc"}, "tocsr"),
        ]:
            np.savez(self.folder / "x.npz", **arrays | change)
            self.assertIn(cause, self.shell("! elbowroom fit x.npz -o bad.json 2>&1; test ! -e bad.json"))

    def test_the_npz_of_extract_is_tuned_as_its_games_are_fitted(self):
        self.matrix(f"{SAMPLE} --limit 8000")
        fits = [self.json(f"fit {rows} -o m.json --ridge 0") for rows in ["x.npz", f"{SAMPLE} --limit 8000"]]
        np.testing.assert_allclose(*([it["centipawns"] for it in fit["weights"]] for fit in fits), atol=0.05)

    def test_exported_weights_compile_and_run_in_each_language(self):
        weights = {"psqt[2][17].opening": 4.6, "psqt[2][17].ending": -9.2, "tempo": 11, "psqt": 1, "S": 2, "fn": 3}
        weights |= {name: 0 for name in ["*/ #error", "a\nb", "9", "", "é", "a b", "a_b", "class", "self", "main"]}
        (self.folder / "w.json").write_text(json.dumps(weights))
        programs = {
            "a.c": '#include <stdio.h>\n#define S(a, b) ((a) * 100 + (b))\n#include "w.c"\n'
            'int main(void) { printf("%d %d", psqt[2][17], tempo); }',
            "a.rs": 'pub mod w;\nfn main() { let w::S(a, b) = w::psqt[2][17];'
            'print!("{} {}", a * 100 + b, w::tempo); }',
            "a.py": "import w\na, b = w.psqt[2][17]\nprint(a * 100 + b, w.tempo, end='')",
        }
        runs = [
            "cc -std=c99 -pedantic -Werror a.c -o a; ./a",
            "rustc -D warnings -A dead_code a.rs; ./a",
            "python3 a.py",
        ]
        for (name, text), language, run in zip(programs.items(), ["c", "rust", "python"], runs, strict=True):
            (self.folder / name).write_text(text)
            self.assertEqual(self.shell(f"elbowroom export w.json --to {language} > w{name[1:]}; {run}"), "491 11")

    def test_the_manual_goes_from_an_idea_to_a_verdict(self):
        self.assertIn("ideas.json predicts the labels better", self.manual("From an idea to a verdict"))

    def test_weights_from_scikit_learn_come_back_as_a_model_that_plays(self):
        self.assertIn("mine.json predicts the labels better", self.manual("The matrix, for Python"))
        self.assert_matrix_gives_scores(self.folder / "mine.json")

    @unittest.skipUnless(importlib.util.find_spec("pyspark"), "PySpark is not installed: see `just spark`")
    def test_spark_agrees_with_fit_to_four_figures(self):
        shards = "datasets/selfplay-0[123].pgn.zst"
        self.shell(f"spark-submit --master 'local[2]' examples/spark_fit.py --tables . -o spark.json {shards}")
        fit = self.json(f"fit {shards} --loss linear --holdout 0 -o m.json")
        scored = self.json(f"score --model spark.json {SAMPLE}")
        ours, theirs = ([weight["centipawns"] for weight in run["weights"]] for run in (fit, scored))
        np.testing.assert_allclose(theirs, ours, rtol=1e-5)


if __name__ == "__main__":
    unittest.main()
