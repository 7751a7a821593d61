// The preview's page: lays out its parts, and hands each message to the view that it is for.
import { Shown, Wish } from "../src/preview/protocol";
import { Checkbox, element } from "./dom";
import { PictureView } from "./picture";
import { ShaderView } from "./shader";
import { Stage } from "./stage";

declare function acquireVsCodeApi(): { postMessage(wish: Wish): void };

const extension = acquireVsCodeApi();
let uri = "";

const stage = new Stage();
const picture = new PictureView(stage);
const shader = new ShaderView(stage, (name, values) => extension.postMessage({ type: "write", uri, name, values }));
const title = element("h1");
const approximate = element("span", { className: "badge", hidden: true, title: "The engine lights it differently." }, "approximate");
const notice = element("p", { className: "notice", role: "status", hidden: true });
const alone = new Checkbox("Layer at cursor alone", false, (isOn) => extension.postMessage({ type: "layerAlone", isOn }));
alone.root.hidden = true;

function show({ drawing, reason, ...shown }: Shown): void {
  if (shown.uri !== uri) {
    uri = shown.uri;
    picture.hide();
    shader.hide();
    stage.clear();
  }
  title.textContent = drawing?.name ?? shown.file;
  approximate.hidden = !drawing?.approximate;
  notice.hidden = !reason;
  notice.textContent = (drawing ? "Showing the last good picture. " : "") + (reason ?? "");
  notice.classList.toggle("alone", !drawing);
  alone.input.checked = shown.layerAlone;
  alone.root.hidden = !(drawing && "picture" in drawing && drawing.hasLayers);
  if (drawing && "program" in drawing) {
    picture.hide();
    shader.show(drawing.program, !reason);
  } else if (drawing) {
    shader.hide();
    void picture.show(drawing);
  }
}

// The notices lie over the stage, so that the picture stays still as errors come and go.
stage.root.append(element("div", { className: "notices" }, notice, shader.notice));
document.body.append(
  element("header", {}, title, approximate, stage.facts),
  element("nav", {}, picture.tools, alone.root, shader.tools),
  stage.root,
  shader.knobs.root,
);
window.addEventListener("message", (event: MessageEvent<Shown>) => show(event.data));
extension.postMessage({ type: "ready" });
