import { render } from "preact";

render(<h1>Hextable</h1>, document.getElementById("app") as HTMLElement);
