"""Folders of tables, and reports, as a notebook shows them."""

import html
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from _talkon import Error, InputError

from ._listener import folder_of

if TYPE_CHECKING:
    from pandas import DataFrame

    from .runs import Recording

# Columns that hold words, though one may look like a number or like "NA".
_TEXTS = ["name", "kind", "participant", "mission", "digest", "agent_digest", "setting", "change"]


@dataclass(frozen=True)
class Report:
    """A whole page. As a cell's last value it shows in a frame, cut off from the notebook."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        page = html.escape(self.html)
        style = "width:100%;height:720px;border:0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


def read_csv(path: Path) -> "DataFrame":
    import pandas

    texts = dict.fromkeys(_TEXTS, "str")
    table = pandas.read_csv(path, dtype=texts, keep_default_na=False, na_values=[""])
    # The apostrophe is only there to stop a spreadsheet from running the cell.
    return table.replace(r"^'([-=+@\t\r])", r"\1", regex=True)


class Tables:
    """A folder of results: some tables, and a report."""

    def __init__(self, folder: Path, answer: str = "") -> None:
        self.folder = folder
        self.answer = answer
        """What the command printed, unless the folder was only opened."""

    def __repr__(self) -> str:
        return self.answer.strip() or f"<talkon.{type(self).__name__} in {self.folder}>"

    @property
    def report(self) -> Report:
        return Report(self._file("report.html").read_text(encoding="utf-8"))

    def table(self, name: str) -> "DataFrame":
        """Any of the folder's CSV files, such as "sensitivity" or "trials"."""
        return read_csv(self._file(name.removesuffix(".csv") + ".csv"))

    def _file(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            tables = ", ".join(sorted(path.stem for path in self.folder.glob("*.csv")))
            remedy = f"it has the tables {tables}" if tables else "run the study again to finish it"
            raise InputError(f"{self.folder}: there is no {name}\n  help: {remedy}")
        return self.folder / name


class Study(Tables):
    """A study's folder."""

    def __init__(self, folder: Path, answer: str = "", words: tuple[str, ...] = ()) -> None:
        super().__init__(folder, answer)
        self._words = words

    @property
    def rows(self) -> "DataFrame":
        """One for each run. `table("dictionary")` explains the columns."""
        import pandas

        return pandas.read_parquet(self._file("runs.parquet"))

    @property
    def cells(self) -> "DataFrame":
        return self.table("cells")

    @property
    def comparisons(self) -> "DataFrame":
        return self.table("comparisons")

    def recording(self, cell: int, replication: int) -> "Recording":
        """Flies one row's run again. Both count from 1, as in `rows`."""
        from .runs import Recording

        if not self._words:
            raise Error("this needs the study's file: call talkon.study(FILE, out=FOLDER) again")
        run = ["--record", str(cell), str(replication)]
        return Recording(folder_of(*self._words, f"--out={self.folder}", *run)[0])
