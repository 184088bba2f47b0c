import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { useWidth } from "../../ui/hooks.ts";
import { Icon } from "../../ui/icon.tsx";
import { formatList } from "../../ui/text.ts";
import { AxisChips, MovableAxisChips } from "../axis-chips.tsx";
import { placeAsGrid } from "../drawing/grid.ts";
import { placeAsPixels } from "../drawing/pixels.ts";
import type { IndexTensor } from "../recipe/run.ts";
import { Flight } from "./flight.tsx";
import { type Cell, cellAt, type Journey } from "./journey.ts";
import { MemoryStrip } from "./memory-strip.tsx";
import { TensorView } from "./tensor-view.tsx";
import { Wires } from "./wires.tsx";

const GRID_HEIGHT = 340;
const PIXELS_HEIGHT = 280;
const LARGEST_CELL = 44;
const READABLE_CELL = 28;

interface Props {
  journey: Journey;
  /** The animation plays whenever this grows. */
  plays: number;
  /** Controls that share a bar with the player. */
  children: ComponentChildren;
  onReorder: ((order: number[]) => void) | null;
}

/** The input and the output of a journey, each above its memory, and the cells that fly between them. */
export function Stage({ journey, plays, children, onReorder }: Props) {
  const column = useRef<HTMLDivElement>(null);
  const canvases = { input: useRef<HTMLCanvasElement>(null), output: useRef<HTMLCanvasElement>(null) };
  const width = useWidth(column);
  const placements = useMemo(() => placeBoth(journey, width), [journey, width]);
  const [pointed, setPointed] = useState<{ journey: Journey; cell: Cell } | null>(null);
  const cell = pointed?.journey === journey ? pointed.cell : null;

  const side = (name: keyof Cell, title: string, chips: ComponentChildren) => {
    const tensor = journey[name];
    const shared = {
      tensor,
      palette: journey.palette,
      lit: cell?.[name] ?? null,
      onPoint: (offset: number | null) =>
        setPointed(offset === null ? null : { journey, cell: cellAt(journey, name, offset) }),
    };
    return (
      <section class="side" aria-label={title}>
        <div class="side-heading" ref={name === "input" ? column : undefined}>
          <h3>
            {title} <span class="shape">{formatList(tensor.shape)}</span>
          </h3>
          {chips}
        </div>
        <TensorView {...shared} title={title} placement={placements[name]} canvas={canvases[name]} />
        <MemoryStrip {...shared} />
      </section>
    );
  };

  return (
    <div class="stage">
      <Flight journey={journey} placements={placements} canvases={canvases} plays={plays} />
      <div class="options">{children}</div>
      <div class="sides">
        {side("input", "Input", <AxisChips axes={journey.input.axes} />)}
        <Icon name="arrow" />
        {side("output", "Output", <MovableAxisChips axes={journey.output.axes} onReorder={onReorder} />)}
      </div>
      <Wires journey={journey} lit={cell} />
    </div>
  );
}

/** Both sides get cells of one size, unless that would shrink them past easy reading. */
function placeBoth({ input, output }: Journey, width: number) {
  const place = ({ axes }: IndexTensor, largestCell: number) =>
    placeAsGrid(axes, { width, height: GRID_HEIGHT }, largestCell) ??
    placeAsPixels(axes, { width, height: PIXELS_HEIGHT });
  const own = { input: place(input, LARGEST_CELL), output: place(output, LARGEST_CELL) };
  const cells = [own.input, own.output].map((placement) => placement.boxOf(0).width);
  const shared = Math.max(Math.min(...cells), READABLE_CELL);
  return Math.max(...cells) <= shared ? own : { input: place(input, shared), output: place(output, shared) };
}
