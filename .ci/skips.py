"""Fails if pytest skipped a test for a reason that is not expected: skips.py STAGE JUNIT_XML."""

import sys
from pathlib import Path
from xml.etree import ElementTree

EXPECTED = Path(__file__).with_name("expected-skips")


def main(stage: str, report: str) -> None:
    lines = (line.partition(": ") for line in EXPECTED.read_text("utf-8").splitlines())
    reasons = [reason for name, _, reason in lines if name == stage]
    tests = list(ElementTree.parse(report).iter("testcase"))
    skips = [(test, skip) for test in tests for skip in test.iter("skipped")]
    unexpected = [
        f"{test.get('classname')}.{test.get('name')}: {skip.text or skip.get('message')}"
        for test, skip in skips
        if not any(reason in f"{skip.get('message')} {skip.text}" for reason in reasons)
    ]
    if unexpected:
        sys.exit("\n".join([f"These skips are not in .ci/{EXPECTED.name}:", *unexpected]))
    if len(skips) == len(tests):
        sys.exit("No test ran.")
    print(f"{len(skips)} of {len(tests)} tests were skipped, all as expected.")


if __name__ == "__main__":
    main(*sys.argv[1:])
