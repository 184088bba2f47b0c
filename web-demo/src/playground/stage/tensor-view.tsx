import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { at, clamp, product, stridesOf } from "../../ui/numbers.ts";
import { formatList } from "../../ui/text.ts";
import { axisStyle, cssColour, type Palette } from "../drawing/colours.ts";
import { digitsOf, freshContext, paintCell, paintPixels } from "../drawing/paint.ts";
import type { Box, Placement } from "../drawing/placement.ts";
import type { Axis } from "../recipe/axes.ts";
import type { IndexTensor } from "../recipe/run.ts";

/** What every drawing of a tensor takes. */
export interface ViewProps {
  tensor: IndexTensor;
  palette: Palette;
  /** The offset of the cell that is lit. */
  lit: number | null;
  onPoint(offset: number | null): void;
}

interface Props extends ViewProps {
  title: string;
  placement: Placement;
  canvas: RefObject<HTMLCanvasElement | null>;
}

export const indexOf = (offset: number, shape: readonly number[]): number[] =>
  stridesOf(shape).map((stride, axis) => Math.floor(offset / stride) % at(shape, axis));

export function TensorView({ title, tensor, placement, palette, lit, onPoint, canvas }: Props) {
  const { data, shape } = tensor;
  const { width, height, rowLength } = placement;
  const current = lit ?? 0;

  useLayoutEffect(() => {
    const target = canvas.current as HTMLCanvasElement;
    if (width === 0) return;
    if (placement.kind === "pixels") return paintPixels(target, data, rowLength, palette, { width: 768, height: 384 });
    const context = freshContext(target, placement);
    for (const [offset, value] of data.entries()) {
      paintCell(context, placement.boxOf(offset), cssColour(palette(value)), value, digitsOf(data.length));
    }
  }, [data, placement, palette]);

  function onKeyDown(event: KeyboardEvent) {
    const block = product(shape.slice(-2));
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -rowLength,
      ArrowDown: rowLength,
      PageUp: -block,
      PageDown: block,
      Home: -data.length,
      End: data.length,
    };
    const move = moves[event.key];
    if (move === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    onPoint(clamp(current + move, 0, data.length - 1));
  }

  const onPointer = (event: PointerEvent) => onPoint(placement.offsetAt(event.offsetX, event.offsetY));
  const scaffold = useMemo(() => <Scaffold placement={placement} />, [placement]);

  return (
    <div class="tensor">
      {/* To a screen reader it is a slider over the offsets, which reads each cell out as the arrow keys reach it. */}
      <div
        class={`drawing ${placement.kind}`}
        style={{ width: `${width}px`, height: `${height}px` }}
        role="slider"
        tabIndex={0}
        aria-label={`${title} cells`}
        aria-valuemin={0}
        aria-valuemax={data.length - 1}
        aria-valuenow={current}
        aria-valuetext={`value ${data[current]} at ${formatList(indexOf(current, shape))}`}
        onPointerMove={onPointer}
        onPointerDown={onPointer}
        onPointerLeave={(event) => event.pointerType === "mouse" && onPoint(null)}
        onFocus={() => onPoint(current)}
        onBlur={() => onPoint(null)}
        onKeyDown={onKeyDown}
      >
        {scaffold}
        <canvas class="cells" ref={canvas} />
        {lit !== null && <Ring box={placement.boxOf(lit)} />}
      </div>
      <p class="compass">
        {placement.kind === "pixels" && <span>Pixel view</span>}
        <Direction arrow="↓" word="rows" axes={placement.down} />
        <Direction arrow="→" word={rowLength < (shape.at(-1) ?? 1) ? "wrapped" : "columns"} axes={placement.across} />
      </p>
    </div>
  );
}

function Scaffold({ placement }: { placement: Placement }) {
  return (
    <svg aria-hidden="true">
      {placement.levels.map(({ axis, frames }) => (
        <g class="frames" style={axisStyle(axis)}>
          {frames.map(({ label, x, y, width, height }) => (
            <rect x={x + 0.5} y={y + 0.5} width={width - 1} height={height - 1} rx={label ? 7 : 0} />
          ))}
          {frames.map(
            ({ label, x, y }) =>
              label && (
                <text x={x + 7} y={y + 15}>
                  {label}
                </text>
              ),
          )}
        </g>
      ))}
      {placement.ticks.map(({ axis, index, x, y }) => (
        <text class="tick" style={axisStyle(axis)} x={x} y={y}>
          {index}
        </text>
      ))}
    </svg>
  );
}

function Ring({ box }: { box: Box }) {
  const [width, height] = [Math.max(box.width, 7), Math.max(box.height, 7)];
  const [left, top] = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
  return (
    <span class="ring" style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }} />
  );
}

function Direction({ arrow, word, axes }: { arrow: string; word: string; axes: readonly Axis[] }) {
  if (axes.length === 0) return null;
  return (
    <span>
      {arrow} {word}
      {axes.map((axis) => (
        <b style={axisStyle(axis)}> {axis.name}</b>
      ))}
    </span>
  );
}
