import { useLayoutEffect, useRef } from "preact/hooks";
import { useWidth } from "../../ui/hooks.ts";
import { at, clamp, stridesOf } from "../../ui/numbers.ts";
import { formatList } from "../../ui/text.ts";
import { axisStyle, cssColour } from "../drawing/colours.ts";
import { digitsOf, freshContext, paintCell, paintPixels } from "../drawing/paint.ts";
import { indexOf, type ViewProps } from "./tensor-view.tsx";

const HEIGHT = 26;
/** Parts of a strip that are thinner than this many pixels are not drawn apart. */
const THINNEST = 4;

/** A tensor as it lies in memory, with a ruler for the stride of each axis, and the sum that finds a cell. */
export function MemoryStrip({ tensor, palette, lit, onPoint }: ViewProps) {
  const { data, shape, axes } = tensor;
  const canvas = useRef<HTMLCanvasElement>(null);
  const strides = stridesOf(shape);
  const index = lit === null ? null : indexOf(lit, shape);
  const share = (cells: number) => `${(100 * cells) / data.length}%`;
  const width = useWidth(canvas);
  const widthOf = (cells: number) => (width * cells) / data.length;

  useLayoutEffect(() => {
    const target = canvas.current as HTMLCanvasElement;
    if (widthOf(1) < THINNEST) return paintPixels(target, data, data.length, palette, { width: 1024, height: 1 });
    const context = freshContext(target, { width, height: HEIGHT });
    for (const [offset, value] of data.entries()) {
      const x = Math.round(widthOf(offset));
      const box = { x, y: 0, width: Math.round(widthOf(offset + 1)) - x, height: HEIGHT };
      paintCell(context, box, cssColour(palette(value)), value, digitsOf(data.length));
    }
  }, [data, palette, width]);

  function onPointer(event: PointerEvent) {
    const fraction = event.offsetX / (event.currentTarget as HTMLElement).clientWidth;
    onPoint(clamp(Math.floor(fraction * data.length), 0, data.length - 1));
  }

  return (
    <div class="memory">
      <h4>
        Memory <span class="strides">strides {formatList(strides)}</span>
      </h4>
      <div
        class="strip"
        onPointerMove={onPointer}
        onPointerDown={onPointer}
        onPointerLeave={(event) => event.pointerType === "mouse" && onPoint(null)}
      >
        <canvas ref={canvas} style={{ height: `${HEIGHT}px` }} />
        {lit !== null && <span class="ring" style={{ left: share(lit), width: share(1) }} />}
      </div>
      {axes.map((axis, position) => {
        const stride = at(strides, position);
        const start = lit === null ? 0 : lit - (lit % stride);
        return (
          <div class="ruler" style={axisStyle(axis)} aria-hidden="true">
            <b>{axis.name}</b>
            <div class="notches" style={{ "--notch": widthOf(stride) < THINNEST ? "200%" : share(stride) }}>
              <i class="stride" style={{ left: share(start), width: share(stride) }} />
            </div>
          </div>
        );
      })}
      <p class="arithmetic">
        <span class="subject">{lit === null ? "offset" : `value ${data[lit]} at`}</span>
        {index ? " " : " = "}
        {axes.map((axis, position) => (
          <>
            {position > 0 && " + "}
            <span class="term">
              <b style={axisStyle(axis)}>{index ? index[position] : axis.name}</b>×{strides[position]}
            </span>
          </>
        ))}
        {axes.length === 0 && "0"}
        {lit !== null && <strong> = {lit}</strong>}
      </p>
    </div>
  );
}
