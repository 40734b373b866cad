"""Fits the six weights on Spark: `elbowroom extract` on each shard, then MLlib's least squares.

    spark-submit examples/spark_fit.py --tables FOLDER -o model.json SHARD...

The program, the shards and the folder must have the same paths on every worker. The weights are
those of `elbowroom fit SHARD... --loss linear --holdout 0`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from pyspark.ml.feature import VectorAssembler
from pyspark.ml.regression import LinearRegression
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

COUNTS = ["own", "empty", "teammate", "opponent", "xray", "dominated", "tempo"]


def extract(program: str, shard: str, table: str) -> None:
    run = subprocess.run([program, "extract", shard, "-o", table], capture_output=True, text=True, check=False)
    if run.returncode != 0:
        raise RuntimeError(f"cannot extract {shard}: {run.stderr}")


def usable(rows: DataFrame, max_cp: int) -> DataFrame:
    """As `fit` does, keeps the first of each board and side to move, if its score is in range."""
    board_and_turn = sql.substring_index("fen", " ", 2)
    place = sql.struct("_metadata.file_name", "_metadata.row_index")
    firsts = rows.groupBy(board_and_turn).agg(sql.min_by(sql.struct("cp", *COUNTS), place).alias("row"))
    return firsts.select("row.*").where(sql.abs("cp") <= max_cp)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shards", nargs="+", type=Path, help="scored games, in any format that `extract` reads")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model file to write")
    parser.add_argument("--tables", type=Path, required=True, help="a folder for the tables, while the job runs")
    parser.add_argument("--program", default="elbowroom")
    parser.add_argument("--max-cp", type=int, default=1000, help="leave out larger scores")
    arguments = parser.parse_args()
    if arguments.output.suffix != ".json" or not arguments.output.parent.is_dir():
        parser.error(f"{arguments.output} must end in .json, and be in a folder that exists")

    spark = SparkSession.builder.appName("elbowroom").getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    with tempfile.TemporaryDirectory(dir=arguments.tables.resolve()) as folder:
        jobs = [
            (arguments.program, str(shard.resolve()), f"{folder}/{number:08}.parquet")
            for number, shard in enumerate(arguments.shards)
        ]
        spark.sparkContext.parallelize(jobs, len(jobs)).foreach(lambda job: extract(*job))
        rows = usable(spark.read.parquet(f"file://{folder}"), arguments.max_cp).cache()
        features = VectorAssembler(inputCols=COUNTS, outputCol="features").transform(rows)
        fitted = LinearRegression(labelCol="cp", fitIntercept=False, solver="normal").fit(features)
        centipawns = dict(zip(COUNTS, fitted.coefficients.toArray().tolist(), strict=True))
        positions = rows.count()
    spark.stop()

    unit = centipawns["empty"] if centipawns["empty"] > 0 else 1.0
    weights = {name: worth / unit for name, worth in centipawns.items()}
    model = {"format": 1, "features": "six", "centipawns_per_unit": unit, "weights": weights}
    draft = arguments.output.with_suffix(".partial")
    draft.write_text(json.dumps(model, indent=2) + "\n")
    draft.replace(arguments.output)
    print(f"Fitted {positions:,} positions, and wrote {arguments.output}.", file=sys.stderr)


if __name__ == "__main__":
    main()
