"""How many new rows lie within Find formula's 95% prediction intervals, on the real tables whose output is a number.

A table of under 200 rows is cut into four folds, and each is predicted from the others. A larger one gives a quarter
of its rows to predict, and up to 1,500 of the others to learn from.
"""

import numpy as np

from benchmarks.common import REAL, design_for, header, row
from neuropro import Project, from_frame, read_table

SMALL, MOST = 200, 1500


def covered(frame):
    order, inside = np.random.default_rng(0).permutation(len(frame)), []
    folds, output = np.arange(len(frame)) % 4, frame.columns[-1]
    for fold in range(4 if len(frame) < SMALL else 1):
        old, new = frame.iloc[order[folds != fold][:MOST]], frame.iloc[order[folds == fold]]
        project = Project()
        table = project.add_table(from_frame(old))
        study = project.run("find", design=design_for(project.table(table).frame))
        answers = study.predict(from_frame(new)).beside(new.reset_index(drop=True))
        inside += answers[output].between(answers[f"{output}_low"], answers[f"{output}_high"]).tolist()
    return len(inside), float(np.mean(inside))


def main():
    header("Folder", "Table", "New rows", "Covered")
    for folder in ("experiments", "mixed", "tables"):
        shares = []
        for path in sorted((REAL.parent / folder).glob("*.csv")):
            frame = read_table(path)
            if frame.iloc[:, -1].dtype == float and frame.iloc[:, -1].nunique() > 7:
                count, share = covered(frame)
                shares.append(share)
                row(folder, path.stem, count, share)
        if shares:
            row(folder, f"Mean of {len(shares)}; least {min(shares):.3f}", "", float(np.mean(shares)))
