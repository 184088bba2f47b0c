import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/base.css";
import "./styles/mistake.css";
import "./styles/playground.css";
import "./styles/stage.css";

render(<App />, document.getElementById("app") as HTMLElement);
