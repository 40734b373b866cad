"""Draws each kind's worst-placed and best-placed tenth, and prints the table of findings.md.

Usage: python3 docs/piece_ranges.py ELBOWROOM
"""

import json
import subprocess
import sys


def run(*arguments: str) -> str:
    return subprocess.check_output([sys.argv[1], *arguments], text=True)


scored = json.loads(run("score", "datasets/sample.pgn.zst", "--model", "reach", "--json"))
for kind in scored["piece_ranges"]:
    if kind["piece"] == "king":
        continue
    cells = {}
    for end in ("p10", "p90"):
        fen, square, centipawns = (kind[end][field] for field in ("fen", "square", "centipawns"))
        image = f"images/{kind['piece']}-{end}.svg"
        run("explain", fen, "--model", "reach", "--piece", square, "--force", "--svg", f"docs/{image}")
        alt = f"A {kind['piece']} on {square}"
        cells[end] = f'{centipawns:.0f}<br><img src="{image}" width="300" alt="{alt}">'
    print(f"| {kind['piece']} | {cells['p10']} | {kind['mean']:.0f} | {cells['p90']} |")
