"""Keeps the notebook and the Python pages true."""

import re
import runpy
from pathlib import Path

import nbformat
import pytest
import talkon
from conftest import ROOT
from nbclient import NotebookClient


def test_the_example_notebook_runs(desk: Path) -> None:
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": desk}}).execute()
    shown = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    assert any("<iframe" in out.get("data", {}).get("text/html", "") for out in shown)


@pytest.mark.parametrize("page", ["python.md", "learning.md"])
def test_the_pages_examples_run(page: str) -> None:
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    runnable = [example for example in examples if "sb3" not in example]
    assert runnable
    Path("examples.py").write_text("\n".join(runnable))
    runpy.run_path("examples.py")


def test_the_page_names_every_field_and_control() -> None:
    seats = talkon.Simulation("on-call").seats
    layouts = talkon.parallel_env("on-call", seats).layouts
    names = {name for layout in layouts.values() for name in layout.observation_fields}
    names |= {*talkon.StickEnv().observation_fields}
    for seat in ["Talon 1", "Anvil", "Ironwood 1"]:
        controls = talkon.MissionEnv("on-call", seat, "controls").action_names
        names |= {name for name in controls if not name.startswith("call.")}
    words = {re.sub(r"contact_\d", "contact_N", word) for name in names for word in name.split(".")}
    page = (ROOT / "docs/learning.md").read_text()
    named = {word for span in re.findall(r"`([^`\n]+)`", page) for word in span.split(".")}
    assert sorted(words - named) == []
