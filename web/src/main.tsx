import { render } from "preact";
import { Shell } from "./shell/Shell";
import { boot } from "./storage";

void boot();
render(<Shell />, document.getElementById("app") as HTMLElement);
