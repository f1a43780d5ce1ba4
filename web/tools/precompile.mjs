// Runs precompile.py in Pyodide, since only the browser's version of Python can write its bytecode.
import { existsSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const archives = process.argv.slice(2);
const compiled = ".build/python_stdlib.zip";
const quickStart = existsSync(compiled) && !archives.includes(compiled);
// Tracebacks keep their lines. The columns would add a fifth to the bytecode.
const env = { PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env, ...(quickStart && { stdLibURL: compiled }) });
pyodide.FS.mkdir("/project");
pyodide.mountNodeFS("/project", process.cwd());
pyodide.FS.chdir("/project");
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
try {
  for (const archive of archives) pyodide.globals.get("precompile")(archive);
} catch (error) {
  // Left uncaught, it would be printed with the line that threw it: a megabyte of Pyodide.
  console.error(error.message);
  process.exit(1);
}
