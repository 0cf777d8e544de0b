// A curve in the page. Pointer and arrow keys move between the computed points.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Curve } from "../../wasm/view.ts";
import { drawCurve } from "./curve-drawing.tsx";
import { ChartFrame, type ChartNames } from "./frame.tsx";

const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

export function CurveChart({ curve, title, name }: ChartNames & { curve: Curve }): JSX.Element {
  const { points, marked_point: marked } = curve;
  // A position on an earlier curve means nothing on this one.
  const picked = useSignal<{ on: Curve; index: number } | null>(null);
  const last = points.length - 1;
  const index = picked.value?.on === curve ? picked.value.index : (marked ?? last);
  const pick = (wanted: number): void => {
    picked.value = { on: curve, index: Math.min(last, Math.max(0, wanted)) };
  };

  function draw(width: number): JSX.Element {
    const { svg, x } = drawCurve(curve, width, index);
    const at = points[index] ?? { text: "" };
    return (
      <div
        role="slider"
        tabIndex={0}
        aria-label={title}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index}
        aria-valuetext={at.text}
        onKeyDown={(event) => {
          const move = MOVES[event.key];
          if (move === undefined) return;
          event.preventDefault();
          pick(index + move);
        }}
        onPointerMove={(event) => {
          const wanted = x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left);
          const distances = points.map((point) => Math.abs(point.x - wanted));
          pick(distances.indexOf(Math.min(...distances)));
        }}
        onPointerLeave={() => pick(marked ?? last)}
      >
        {svg}
        <p class="reading">{at.text}</p>
      </div>
    );
  }
  return <ChartFrame title={title} name={name} draw={draw} />;
}
