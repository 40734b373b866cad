"""Fits a matrix from `elbowroom extract` with scikit-learn, and prints a model that plays.

python3 examples/refit.py matrix.npz > model.json
"""

import json
import sys

import numpy as np
from scipy.sparse import load_npz
from sklearn.linear_model import Ridge

matrix, arrays = load_npz(sys.argv[1]), np.load(sys.argv[1])
cp = arrays["cp"]
training = ~arrays["holdout"] & (np.abs(cp) <= 1000)
ridge = Ridge(alpha=100, fit_intercept=False).fit(matrix[training], cp[training])
model = {
    "format": 1,
    "features": str(arrays["features"]),
    "centipawns_per_unit": 1,
    "weights": dict(zip(arrays["names"].tolist(), ridge.coef_.tolist(), strict=True)),
}
json.dump(model, sys.stdout, indent=1)
