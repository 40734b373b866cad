"""Makes a fitted model the built-in `reach`, and the linear part of `adaptive`.

Usage: python3 models/install_reach.py FITTED.json
"""

import json
import sys
from pathlib import Path
from typing import Any

# The scores that players see on Lichess run about 1.3 times as large as a fit to our labels. Half
# of that gap is made up, and no more, since the search weighs exchanges by these figures too.
TOWARD_LICHESS = 1.15

FOLDER = Path(__file__).parent


def write(name: str, model: dict[str, Any]) -> None:
    (FOLDER / name).write_text(json.dumps(model, indent=2, ensure_ascii=False) + "\n")


reach = json.loads(Path(sys.argv[1]).read_text())
reach["centipawns_per_unit"] = round(TOWARD_LICHESS * reach["centipawns_per_unit"], 4)
reach["provenance"]["scaled_by"] = TOWARD_LICHESS
write("reach.json", reach)

adaptive = json.loads((FOLDER / "adaptive.json").read_text())
adaptive.update({field: reach[field] for field in ("centipawns_per_unit", "weights")})
adaptive["provenance"]["base"] = {field: reach["provenance"][field] for field in ("inputs", "settings")}
write("adaptive.json", adaptive)
