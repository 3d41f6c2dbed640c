"""`lockstep report`, on real reports. With --browser, as headless Chromium lays the page out."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

STORED = Path(__file__).resolve().parent / "format-1"
HOSTILE = "</pre><img src=x onerror=alert(1)>'\" ``` [a](b) @someone |\n# é &lt;"
SPEC = """
name: first
args: {out: "out int64[n]", values: "in int64[offsets[n]]", offsets: "in int64[n + 1]", n: int64}
given: |
  offsets = draw_offsets(int64)
  n = len(offsets) - 1
  values = draw_content(int64, offsets)
definition: |
  for i in range(n):
      out[i] = values[offsets[i]] if offsets[i] < offsets[i + 1] else -1
tests:
  - inputs: {values: [5, 6, 7], offsets: [0, 2, 2, 3], n: 3}
    outputs: {out: [5, ANSWER, 7]}
"""
# Run by a frame around the page, since the page itself allows no script.
PROBE = """<iframe src=page.html width=WIDTH height=600></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, one = query => page.querySelector(query);
  const top = query => one(query).getBoundingClientRect().top;
  const look = query => frames[0].getComputedStyle(one(query)).background;
  document.querySelector("pre").textContent = JSON.stringify({
    tops: ["h1", ".grid", "article", "polyline", ".track div"].map(top),
    looks: [".grid .passed", ".grid .skipped", ".grid .failed"].map(look),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    lists: [...one(".inputs .list").children].map(list => [...list.children].map(x => x.innerText)),
    marked: [...page.querySelectorAll("mark")].map(x => x.innerText),
    curve: one("polyline").getBBox().height,
    bar: one(".track div").offsetWidth / one(".track").clientWidth,
    foreign: page.querySelectorAll("img, script").length,
  });
};
</script>"""


def lockstep(code: int, *words: str) -> str:
    done = subprocess.run(
        [os.environ["LOCKSTEP"], *words], capture_output=True, text=True, check=False
    )
    assert done.returncode == code, (words, done.returncode, done.stdout, done.stderr)
    return done.stdout + done.stderr


def load(name: str) -> Any:
    return json.loads(Path(name).read_text())


def save(name: str, report: Any) -> str:
    Path(name).write_text(json.dumps(report))
    return name


class Page(HTMLParser):
    def __init__(self, code: int, *reports: str) -> None:
        super().__init__()
        lockstep(code, "report", *reports, "-o", "page.html", "--markdown", "summary.md")
        self.markup = Path("page.html").read_text()
        self.summary = Path("summary.md").read_text()
        self.names: set[str] = set()
        self.text = ""
        self.feed(self.markup)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.names |= {tag, *(name for name, _ in attrs)}

    def handle_data(self, data: str) -> None:
        self.text += data


def make_reports() -> list[str]:
    """The fuzzer's and the GPU's parts are set here, since not every machine has those."""
    Path("right.yml").write_text(SPEC.replace("ANSWER", "-1"))
    Path("wrong.yml").write_text(SPEC.replace("ANSWER", "8").replace("first", "second"))
    host = ["--only", "reference", "--cases", "20"]
    lockstep(0, "check", "right.yml", *host, "--json", "right.json")
    lockstep(1, "check", "wrong.yml", *host, "--json", "wrong.json")
    lockstep(0, "coverage", "right.yml", *host, "--dir", ".", "--min-lines", "100")
    lockstep(1, "mutate", "right.yml", "--cases=0", "--no-tests", "--min-score=9", "--json=m.json")
    shapes = [
        f"--shape={shape}" for shape in ("fixed:4", "fixed:1", "fixed:16", "spread:4", "tiny")
    ]
    lockstep(
        0, "bench", "right.yml", "--cpu", "--elements", "1000", "--json", "bench.json", *shapes
    )
    bench = load("bench.json")
    bench["measurements"][0]["timings"][0]["share"] = 0.5
    save("bench.json", bench)
    for status in ("skipped", "passed"):
        verdict = {"status": status, "cases": 0, "reason": "no GPU"}
        report = load("right.json")
        report["results"][0]["implementations"]["cuda"] = verdict
        save(f"{status}.json", report)
    history = [{"seconds": t, "edges": 10 * t, "features": t * t} for t in range(5)]
    fuzz = load(str(STORED / "fuzz.json"))
    fuzz["campaign"]["history"] = history
    save("fuzz.json", fuzz)
    return ["skipped.json", "wrong.json", "coverage.json", "m.json", "bench.json", "fuzz.json"]


def spoiled(value: Any, text: Any) -> Any:
    """With `text` in place of every string but the words of a fixed set."""
    words = ("report", "status", "kind", "fate")
    if isinstance(value, dict):
        return {k: v if k in words else spoiled(v, text) for k, v in value.items()}
    if isinstance(value, list):
        return [spoiled(item, text) for item in value]
    return text if isinstance(value, str) else value


def spoil_all(reports: list[str], text: Any) -> list[str]:
    return [save(f"<b>{name}", spoiled(load(name), text)) for name in reports]


def test_speed_curves() -> None:
    bench = load("bench.json")
    for entry in bench["measurements"][:3]:
        ours = entry["timings"][0] | {"ms": {1: 10, 4: 1, 16: 100}[entry["length"]]}
        peer = {"name": "cub", "problem": "no"} if entry["length"] == 4 else ours | {"name": "cub"}
        entry |= {"floor_ms": 1, "timings": [ours, peer]}
    page = Page(0, save("curves.json", bench | {"cub_version": "3.6.0"}))
    assert page.markup.count("<figure>") == 1, "one length is no curve"
    assert re.findall(r"<path d='(.*)'/></g>", page.markup) == [
        "M56.0 240.0L246.0 240.0L436.0 240.0",
        "M56.0 140.0L246.0 240.0L436.0 40.0",
        "M56.0 140.0M436.0 40.0",
    ]
    assert "CUB 3.6.0" in page.text and "n=250" in page.text


def test_verdicts() -> None:
    assert "<h1>Passed</h1>" in Page(0, "right.json", "coverage.json").markup
    page = Page(0, "skipped.json")
    assert "<h1>Passed, but cuda was skipped</h1>" in page.markup
    assert "<td class='cell skipped'>1 skipped" in page.markup and "cuda: no GPU" in page.text
    assert "| cuda | **1 skipped** |" in page.summary
    assert "<h1>Passed</h1>" in Page(0, "passed.json", "skipped.json").markup
    page = Page(1, "right.json", "wrong.json", "m.json")
    assert "<h1>Failed: check, mutate</h1>" in page.markup and "<mark>8</mark>" in page.markup
    assert "--min-score 9 is NOT met" in page.summary and "`second` in `spec`" in page.summary
    assert "Nothing ran" in Page(2, save("none.json", load("right.json") | {"results": []})).text


def test_evidence() -> None:
    report = load("wrong.json")
    report["results"][0]["findings"][0] |= {"flaky": True, "earlier_calls": 3}
    verdicts = report["results"][0]["implementations"]
    verdicts["reference"] |= {"largest": 7, "lacks_evidence": True, "reason": "all were refused"}
    verdicts["model"] = {"status": "passed", "cases": 1, "largest": 90}
    page = Page(1, save("evidence.json", report))
    for text in (page.text, page.summary):
        assert "second lacks evidence on reference: all were refused" in text
        assert "largest array compared: 7 to 90" in text
    assert "does not happen every time" in page.text and "that it needs: 3." in page.text


def test_gaps_and_long_grids() -> None:
    Path("t.info").write_text("SF:right.yml\nDA:9,0\nBRDA:9,0,1,0\nend_of_record\n")
    lockstep(1, "coverage", "--from", "t.info", "--min-lines", "1", "--dir", "gaps")
    page = Page(1, save("gaps.json", load("gaps/coverage.json") | {"unmeasured": ["new.cu"]}))
    assert "right.yml:9: never ranfor i in range(n):" in page.text and "branch 0,1" in page.text
    assert "right.yml:9: never ran" in page.summary and "branch 0,1" not in page.summary
    assert "new.cu" in page.text and "new.cu has no record" in page.summary
    many = load("right.json")
    many["results"] = [many["results"][0] | {"kernel": f"k{i}"} for i in range(30)]
    shown, folded = Page(1, save("many.json", many), "wrong.json").markup.split("<details>")
    assert ">second</a>" in shown and "<th>k29" in folded and "<th>k29" not in shown


def test_text_stays_text(reports: list[str]) -> None:
    honest = Page(1, *reports)
    assert not honest.names & {"script", "link", "src"}
    page = Page(1, *spoil_all(reports, HOSTILE))
    assert page.names <= honest.names and HOSTILE in page.text
    outside_spans = re.sub(r"(`+)(?!`).*?(?<!`)\1(?!`)", "", page.summary)
    assert "someone" in page.summary and not re.search(r"[`<@\[]|é", outside_spans)
    for odd in ("[" * 999, "]" * 999):
        assert Page(1, *spoil_all(reports, odd)).markup.endswith("</html>\n")


def test_refusals() -> None:
    before = Path("page.html").read_text()
    right = load("right.json")
    misshapen: list[Any] = [[], {}, right | {"format": 2}, right | {"results": 1}]
    for bad in misshapen:
        assert "bad.json" in lockstep(2, "report", save("bad.json", bad), "-o", "page.html")
    Path("cut.json").write_text(json.dumps(right)[:-9])
    assert "not JSON" in lockstep(2, "report", "right.json", "cut.json", "-o", "page.html")
    lockstep(2, "report")
    lockstep(2, "report", "right.json", "-o", "./right.json")
    assert load("right.json") == right and Path("page.html").read_text() == before


def test_stored_reports() -> None:
    """They were written by the first release, so a key that came later must not be demanded."""
    page = Page(1, *sorted(map(str, STORED.iterdir())))
    assert "<h1>Failed: check, coverage, mutate</h1>" in page.markup
    assert page.markup.count("<td class='cell passed'>passed") == 2


def test_missing_keys_never_pass() -> None:
    damages: list[tuple[str, list[Any], str]] = [
        ("check", ["results", 0, "findings"], "results[0].findings"),
        ("check", ["results", 0, "implementations", "against", "status"], "against.status"),
        ("check", ["results", 0, "findings", 0, "lists"], "findings[0].lists"),
        ("check", ["results", 0, "findings", 0, "difference", "actual"], "difference.actual"),
        ("fuzz", ["campaign"], "campaign"),
        ("coverage", ["check", "failed"], "check.failed"),
        ("coverage", ["gates", 0, "met"], "gates[0].met"),
        ("mutate", ["mutants", 0, "fate"], "mutants[0].fate"),
        ("bench", ["summary", "failed"], "summary.failed"),
        ("bench", ["copy", "gb_per_s"], "copy.gb_per_s"),
    ]
    values: list[Any] = [..., None, "other", [[]] * 13]
    for name, keys, shown in damages:
        for value in values:
            owner = report = load(str(STORED / f"{name}.json"))
            for key in keys[:-1]:
                owner = owner[key]
            owner[keys[-1]] = value
            if value is ...:
                del owner[keys[-1]]
            assert shown in lockstep(2, "report", save("bad.json", report), "-o", "page.html")


def lay_out(browser: str, width: int) -> Any:
    Path("frame.html").write_text(PROBE.replace("WIDTH", str(width)))
    flags = ["--headless", "--no-sandbox", "--allow-file-access-from-files", "--dump-dom"]
    flags += ["--disable-background-networking", f"--user-data-dir={Path.cwd()}/profile"]
    done = subprocess.run(
        [browser, *flags, Path("frame.html").resolve().as_uri()],
        capture_output=True,
        text=True,
        timeout=300,
        check=True,
    )
    return json.loads(html.unescape(done.stdout.split("<pre>")[1].split("</pre>")[0]))


def test_in_browser(browser: str, reports: list[str]) -> None:
    wrong = load("wrong.json")
    wrong["results"][0]["findings"][0] |= {"detail": HOSTILE, "printed": HOSTILE + "x" * 999}
    save("wrong.json", wrong)
    Page(1, *reports)
    for width in (1100, 420):
        seen = lay_out(browser, width)
        assert seen["tops"] == sorted(seen["tops"]) and len(set(seen["looks"])) == 3, seen
        assert seen["overflow"] == 0 and seen["foreign"] == 0, seen
        assert seen["lists"] == [["5", "6"], [], ["7"]] and seen["marked"] == ["8", "-1"], seen
        assert seen["curve"] == 150 and abs(seen["bar"] - 0.5) < 0.02, seen


def main() -> int:
    browser = shutil.which("chromium")
    if "--browser" in sys.argv and not browser:
        return 77
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        reports = make_reports()
        if "--browser" in sys.argv and browser:
            test_in_browser(browser, reports)
        else:
            test_verdicts()
            test_speed_curves()
            test_evidence()
            test_gaps_and_long_grids()
            test_text_stays_text(reports)
            test_refusals()
            test_stored_reports()
            test_missing_keys_never_pass()
    return 0


if __name__ == "__main__":
    sys.exit(main())
