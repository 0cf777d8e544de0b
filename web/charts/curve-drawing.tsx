// Lines over computed points, as SVG that needs no DOM.
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { Curve } from "../../wasm/view.ts";
import { BottomAxis, leftAxis, type Scale, widthOf } from "./frame.tsx";

const [HEIGHT, LINE] = [190, 18];

/** Lines of one role differ by their dashes, as colour alone would not do. */
function classOf({ lines }: Curve, index: number): string {
  const role = lines[index]?.role;
  const earlier = lines.slice(0, index + 1).filter((line) => line.role === role && line.label);
  return `mark ${role}${earlier.length > 1 ? " second" : ""}`;
}

function pathOf({ points }: Curve, line: number, x: Scale, y: Scale): string {
  const steps = points.map((point, index) => {
    const value = point.ys[line] ?? null;
    const isJoined = (points[index - 1]?.ys[line] ?? null) !== null;
    return value === null
      ? ""
      : `${isJoined ? "L" : "M"}${x(point.x).toFixed(1)} ${y(value).toFixed(1)}h0`;
  });
  return steps.join("");
}

/** In as many rows as the width needs. */
function legendOf(curve: Curve, width: number): { entries: JSX.Element[]; rows: number } {
  let [at, rows] = [width, 0];
  const entries = curve.lines.flatMap(({ label }, index) => {
    if (!label) return [];
    const span = widthOf([label]) + 44;
    if (at + span > width) [at, rows] = [0, rows + 1];
    at += span;
    return (
      <g key={label} transform={`translate(${at - span} ${LINE * rows - 5})`}>
        <path class={classOf(curve, index)} d="M1 -4h24" />
        <text x={31}>{label}</text>
      </g>
    );
  });
  return { entries, rows };
}

function yScaleOf({ y_range, points, target }: Curve): Scale {
  const highest = Math.max(target ?? 0, ...points.flatMap(({ ys }) => ys.map((y) => y ?? 0)));
  return scaleLinear(y_range ? [y_range.low, y_range.high] : [0, highest || 1], [0, 1]).nice(5);
}

/** `index` is that of the point to mark. */
export function drawCurve(
  curve: Curve,
  width: number,
  index = curve.marked_point ?? curve.points.length - 1,
): { svg: JSX.Element; x: Scale } {
  const { points } = curve;
  const legend = legendOf(curve, width);
  const top = LINE * legend.rows + 30;
  const bottom = top + HEIGHT;
  const y = yScaleOf(curve).range([bottom, top]);
  const { axis, left, right } = leftAxis(y, curve.y_axis, width, curve.y_suffix);
  const startsAtZero = curve.threshold === null && curve.starts_at_zero !== false;
  const x = scaleLinear(
    [startsAtZero ? 0 : (points[0]?.x ?? 0), points.at(-1)?.x ?? 1],
    [left, right],
  );
  const at = points[index] ?? { x: 0, ys: [] };
  const isWhole = points.length < 12 && points.every((point) => Number.isInteger(point.x));
  const svg = (
    <svg aria-hidden="true" width={width} viewBox={`0 0 ${width} ${bottom + 44}`}>
      {legend.entries}
      {axis}
      <BottomAxis x={x} y={bottom} top={bottom} label={curve.x_axis} isWhole={isWhole} />
      {curve.target !== null && <path class="zero" d={`M${left} ${y(curve.target)}H${right}`} />}
      {curve.threshold !== null && (
        <path class="zero" d={`M${x(curve.threshold)} ${top}V${bottom}`} />
      )}
      <path class="axis" d={`M${x(at.x)} ${top}V${bottom}`} />
      {at.ys.map((value, line) => (
        <g key={line} class={classOf(curve, line)}>
          <path d={pathOf(curve, line, x, y)} />
          {value !== null && <circle cx={x(at.x)} cy={y(value)} r={3.5} />}
        </g>
      ))}
    </svg>
  );
  return { svg, x };
}
