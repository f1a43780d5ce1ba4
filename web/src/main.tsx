import { render } from "preact";
import { TableScreen } from "./screen/TableScreen";
import { boot } from "./session";
import { Shell } from "./shell/Shell";
import { watchInput } from "./ui/watching";

// The table screen has no Python and no storage of its own: the GM's window serves it.
const isTableScreen = location.hash === "#screen";
// In a browser that is too old, the page has taken this away.
const app = document.getElementById("app");
if (app && !isTableScreen) void boot();
watchInput();
if (app) render(isTableScreen ? <TableScreen /> : <Shell />, app);
