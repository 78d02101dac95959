import base64
import re
from xml.etree import ElementTree

from gazepen.demo.report.blocks import Plot, ReportSection, ReportTable
from gazepen.demo.report.outline import Report
from gazepen.demo.report.page import as_html
from gazepen.demo.report.text import as_text

TEXT = r"<b>$\x$ & 大"


def report():
    plot = Plot(TEXT, lambda figure: figure.subplots().set_title(TEXT))
    table = ReportTable(TEXT, ["Name", "n"], [[TEXT, "1"], ["other", "100"]])
    return Report(TEXT, "sub", False, [], [ReportSection(TEXT, [TEXT, table, plot])])


def test_users_text_stays_text():
    page = as_html(report())
    assert "<b>" not in page
    assert r"<th>&lt;b&gt;$\x$ &amp; 大</th>" in page
    drawing = ElementTree.fromstring(base64.b64decode(re.search('base64,(.*?)"', page)[1]))
    assert TEXT in drawing.itertext()


def test_recorded_data_is_not_marked_as_simulated():
    assert "simulated" not in as_html(report()).lower()


def test_text_tables_line_up():
    assert as_text(report()).splitlines()[-3:] == [
        "Name           n",
        f"{TEXT}    1",
        "other        100",
    ]
