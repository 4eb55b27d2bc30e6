"""Runs the command-line tests, or those whose names hold one of the arguments."""

import sys
import unittest
from pathlib import Path

loader = unittest.TestLoader()
loader.testNamePatterns = [f"*{name}*" for name in sys.argv[1:]] or None
result = unittest.TextTestRunner().run(loader.discover(str(Path(__file__).parent)))
failed = len(result.failures) + len(result.errors)
print(f"cli: {max(result.testsRun - failed, 0)} passed, {failed} failed")
sys.exit(0 if result.wasSuccessful() and result.testsRun else 1)
