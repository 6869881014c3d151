// Runs compiler.py in Pyodide, on the folder named by the first argument.

import { loadPyodide } from "pyodide";

// A fixed hash seed makes the build reproducible. Leaving out column numbers saves a sixth.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", process.argv[2]);
pyodide.FS.chdir("/work");
try {
  pyodide.runPython(`
import sys
started_with = sorted(sys.modules)
sys.dont_write_bytecode = True
from tools.bytecode.compiler import main
main(started_with)
`);
} catch (error) {
  // Node's own report would quote a megabyte of minified Pyodide.
  console.error(error.message);
  process.exitCode = 1;
}
