// Runs precompile.py in Pyodide, since only the browser's version of Python can write its bytecode.
import { existsSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const archives = process.argv.slice(2);
const compiled = "web/generated/python_stdlib.zip";
const quickStart = existsSync(compiled) && !archives.includes(compiled);
const pyodide = await loadPyodide(quickStart ? { stdLibURL: compiled } : {});
pyodide.FS.mkdir("/project");
pyodide.mountNodeFS("/project", process.cwd());
pyodide.FS.chdir("/project");
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
for (const archive of archives) pyodide.globals.get("precompile")(archive);
