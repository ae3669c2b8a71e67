"""Runs a script as `opentelemetry-instrument` would, so that only the environment says where its traces go.

After offline.py has taken its own argument, the rest are the script and its instrumentors, as MODULE:CLASS.
"""

import os
import pkgutil
import runpy
import sys

from opentelemetry.instrumentation.auto_instrumentation import initialize

script, *instrumentors = sys.argv[2:]
# Two families of instrumentation are installed under the same names, and a test wants one of them.
os.environ["OTEL_PYTHON_DISABLED_INSTRUMENTATIONS"] = "*"
initialize(swallow_exceptions=False)
for name in instrumentors:
    pkgutil.resolve_name(name)().instrument(raise_exception_on_conflict=True)
runpy.run_module(script, run_name="__main__")
