import { render } from "preact";
import { TableScreen } from "./screen/TableScreen";
import { Shell } from "./shell/Shell";
import { boot } from "./storage";

// The table screen has no Python and no storage of its own: the GM's window serves it.
const isTableScreen = location.hash === "#screen";
if (!isTableScreen) void boot();
render(isTableScreen ? <TableScreen /> : <Shell />, document.getElementById("app") as HTMLElement);
