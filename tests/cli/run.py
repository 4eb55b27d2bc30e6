"""Runs the command-line tests, or those whose names hold one of the arguments, on all cores."""

import io
import multiprocessing
import sys
import unittest
from pathlib import Path

loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{name}*" for name in sys.argv[1:]] or None
# A module that cannot be imported is found as one failing test, not as a suite.
CLASSES = [tests for module in loader.discover(str(Path(__file__).parent))
           for tests in (module if isinstance(module, unittest.TestSuite) else [module])
           if tests.countTestCases()]


def run_class(index):
    """Returns how many tests ran, were skipped and failed, and what the failures say."""
    report = io.StringIO()
    result = unittest.TextTestRunner(report, verbosity=0).run(CLASSES[index])
    failed = len(result.failures) + len(result.errors)
    return result.testsRun, len(result.skipped), failed, report.getvalue() if failed else ""


if __name__ == "__main__":
    ran = skipped = failed = 0
    with multiprocessing.Pool() as pool:
        for outcome in pool.imap_unordered(run_class, range(len(CLASSES))):
            ran, skipped, failed = ran + outcome[0], skipped + outcome[1], failed + outcome[2]
            print(outcome[3], end="", file=sys.stderr, flush=True)
    print(f"cli: {max(ran - skipped - failed, 0)} passed, {failed} failed, {skipped} skipped")
    sys.exit(0 if ran and not failed else 1)
