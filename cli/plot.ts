// The page's own charts, as a file.
import { cloneElement, h, type JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { InputError } from "../wasm/finding.ts";
import type { Section, View } from "../wasm/view.ts";
import { drawCurve } from "../web/charts/curve-drawing.tsx";
import { drawForest, widthForNames } from "../web/charts/forest.tsx";

const WIDTH = 960;
const MARGIN = 16;
const STYLE = `<style>
svg { background: #fff; font: 13px system-ui, sans-serif }
text { fill: #1b1f24 } .faint { fill: #59616b; font-size: 12px }
.grid { stroke: #dfdfd9 } .axis, .zero { stroke: #858b93 } .zero { stroke-dasharray: 4 3 }
.mark { color: #1b1f24; fill: none; stroke: currentcolor; stroke-width: 2 }
.mark circle { fill: currentcolor } .mark.aside { color: #858b93 } .mark.pass { color: #1a7f37 }
.mark.b { color: #1a7f37 } .mark.fail { color: #cf222e } .whisker { stroke-width: 1 }
.margin { fill: #dfdfd9; fill-opacity: 0.5 }
</style>`;

/** A series has its curve. Otherwise a board has its scores, and anything else all its forests. */
function sectionsToPlot({ sections }: View): Section[] {
  const whole = sections.find(({ id }) => ["curve", "history-score"].includes(id));
  if (whole) return [whole];
  const forests = sections.filter(({ id, forest }) => forest && id !== "slices");
  return forests.sort((a, b) => Number(b.id === "averages") - Number(a.id === "averages"));
}

function draw({ forest, curve, title }: Section, width: number): JSX.Element | undefined {
  return forest
    ? drawForest(forest, title, width)
    : curve
      ? drawCurve(curve, width).svg
      : undefined;
}

/** One under another, each with its title. */
export function plotSvg(view: View | undefined, path: string): string {
  const sections = view ? sectionsToPlot(view) : [];
  if (sections.length === 0)
    throw new InputError("usage", "This result has no interval or curve to draw.", path);
  const width = Math.max(
    WIDTH,
    ...sections.map(({ forest }) => (forest ? widthForNames(forest) : 0)),
  );
  let top = MARGIN;
  const charts = sections.map((section) => {
    const chart = draw(section, width);
    const height = Number(String(chart?.props.viewBox).split(" ")[3]);
    const y = top;
    top += height + 3 * MARGIN;
    return h(
      "g",
      { transform: `translate(${MARGIN} ${y})` },
      h("text", { y: MARGIN, "font-weight": 600 }, section.title),
      chart &&
        cloneElement(chart, {
          y: 1.5 * MARGIN,
          width,
          height,
          overflow: "visible",
          "aria-hidden": undefined,
        }),
    );
  });
  const size = { width: width + 2 * MARGIN, height: top };
  const whole = h(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    charts,
  );
  // XML has no way to write most control characters, and a direction mark would reorder other labels.
  const drawn = renderToString(whole).replace(/[\p{Cc}\p{Bidi_Control}\ufffe\uffff]/gu, "\ufffd");
  return `${drawn.replace(/<\/svg>$/, `${STYLE}</svg>`)}\n`;
}
