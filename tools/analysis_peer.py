"""Prints, as JSON, what SALib or EMA Workbench makes of a table of runs.

analysis_peer.py sobol|prim FILE. The file's last column is the measure, and the rest are factors.
For `sobol` its rows are in SALib's order: A, each of AB, then B, for each point.
"""

import json
import sys

import pandas


def sobol(table: pandas.DataFrame) -> dict[str, list[float]]:
    from SALib.analyze.sobol import analyze  # type: ignore[import-untyped]

    names = list(table.columns[:-1])
    problem = {"num_vars": len(names), "names": names}
    found = analyze(problem, table.iloc[:, -1].to_numpy(), calc_second_order=False, seed=1)
    return {"first": found["S1"].tolist(), "total": found["ST"].tolist()}


def prim(table: pandas.DataFrame) -> dict[str, list[float]]:
    from ema_workbench.analysis.prim import Prim  # type: ignore[import-untyped]

    box = Prim(table.iloc[:, :-1], table.iloc[:, -1].to_numpy(), threshold=0.5).find_box()
    steps = box.peeling_trajectory
    best = int((steps["coverage"] * steps["density"]).idxmax())
    limits = box.box_lims[best]
    return {
        "low": limits.iloc[0].tolist(),
        "high": limits.iloc[1].tolist(),
        "scores": [steps["coverage"][best], steps["density"][best]],
    }


if __name__ == "__main__":
    method = {"sobol": sobol, "prim": prim}[sys.argv[1]]
    print(json.dumps(method(pandas.read_csv(sys.argv[2]))))
