// The stage in a downloaded page, where there is no server to ask.
import { Stage } from "./stage.js";

export function play(parent, Plotly, scene, charts) {
  const nobody = { offline: true, unanswered: {}, setValue() {}, addEvent() {} };
  new Stage(parent, Plotly, nobody).show(Stage.parse(scene), charts, []);
}
