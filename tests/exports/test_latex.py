"""Exported LaTeX holds every cell, compiles with pdfLaTeX, and stays inside the page."""

import random
import re
import shutil
import subprocess

import pytest

import core
from core.features import MAPS
from playground.exports.latex import write_latex
from playground.exports.steps import Column, Table
from tests.exports.scenes import Scene, awkward_file, uploaded

needs_pdflatex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
QUERIES = [
    "data=li_hang",
    "data=classes&classes=5&algorithm=logistic&epochs=20",
    "data=wine&more=all&negative=each&algorithm=pocket&epochs=1",
    "data=cancer&more=all&algorithm=delta&rate=9",
    "data=digits&algorithm=logistic&epochs=60",
    "data=reviews&pairs=1&algorithm=svm",
    f"data=circles&maps={','.join(MAPS)}&algorithm=newton&epochs=3",
    *(f"data=overlap&n=20&algorithm={name}&penalty=0.1&epochs=3" for name in core.ALGORITHMS),
]


def assert_fits_page(tables, directory, font_size=10):
    preamble = (
        rf"\documentclass[{font_size}pt]{{article}}\usepackage{{longtable}}\begin{{document}}"
    )
    source = "\n".join([preamble, *tables, r"\end{document}"])
    (directory / "steps.tex").write_text(source, "utf-8")
    for _ in range(2):  # a longtable has its final column widths in the second pass
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "steps.tex"]
        done = subprocess.run(command, cwd=directory, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout[-800:]
    log = (directory / "steps.log").read_text("latin-1")
    assert re.findall(r"(?:Overfull|Missing character).*", log) == []


def create_table(names):
    columns = [Column(f"w({name})", [-1.23456e-7, 0.5]) for name in names]
    return Table("Steps", [Column("step", [0, 1]), Column("class", [None, names[0]]), *columns], [])


@needs_pdflatex
@pytest.mark.parametrize("font_size", [10, 12])
def test_tables_fit_the_page(font_size, tmp_path):
    scenes = map(Scene, [*QUERIES, uploaded(awkward_file(), "epochs=2")])
    tables = [scene.text("steps_table", kind="tex", every=False) for scene in scenes]
    assert_fits_page(tables, tmp_path, font_size)


@needs_pdflatex
def test_any_names_that_get_no_warning_compile_and_fit(tmp_path):
    characters = [
        chr(code) for code in [*range(32, 0x250), *range(0x370, 0x400), *range(0x2000, 0x2300)]
    ]
    supported = [c for c in characters if not write_latex(create_table([c]))[1]]
    assert set("ęąŁðþ«„ßșµμ≤€") <= set(supported)
    generator = random.Random(0)
    latin = [c for c in supported if not write_latex(create_table([c * 2]))[1]]
    groups = [
        [c * 12 for c in latin],
        [f"{c} {c} {c}" for c in supported],
        ["W" * 300, "a b " * 60],
    ]
    groups += [
        ["".join(generator.choices(alphabet, k=generator.randint(1, 25))) for _ in range(count)]
        for alphabet in (latin, latin[:95], "il. ", "mwMW")
        for count in range(1, 13)
    ]
    assert_fits_page([write_latex(create_table(names))[0] for names in groups], tmp_path)


@pytest.mark.parametrize("name", ["рост", "身長", "ύψος", "Ħal"])
def test_characters_that_pdflatex_lacks_are_kept_and_named(name):
    text, notes = write_latex(create_table([name]))
    assert f"w({name})" in text
    assert f"pdfLaTeX lacks characters such as {name[0]}" in notes[0]


def test_a_split_table_holds_every_cell_and_repeats_the_step():
    scene = Scene("data=classes&classes=4&algorithm=logistic&epochs=5")
    reply = scene.ask("steps_table", kind="tex", every=False)
    blocks = re.findall(r"\\begin.*?\\end", reply["file"].tobytes().decode(), re.DOTALL)
    assert f"split among {len(blocks)} tables" in reply["notes"][-1]
    last_row = []
    for block in blocks:
        head, *rows = (row.split(" & ") for row in re.findall(r"^(.*) \\\\$", block, re.MULTILINE))
        assert [head[0], *(row[0] for row in rows)] == ["step", *(f"${k}$" for k in range(6))]
        last_row += [
            float(re.sub(r"[${}]", "", c).replace(r"\times10^", "e")) for c in rows[-1][1:]
        ]
    assert last_row[:-2] == pytest.approx(scene.shown(5), rel=1e-5)
