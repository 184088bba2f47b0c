import { useMemo } from "preact/hooks";
import { at } from "../../ui/numbers.ts";
import { formatCount } from "../../ui/text.ts";
import { cssColour } from "../drawing/colours.ts";
import { sampleOf } from "../drawing/paint.ts";
import type { Cell, Journey } from "./journey.ts";

const MOST_WIRES = 160;
const WIDTH = 1000;

/** A wire from each value's old offset to its new one. They hang straight for a reshape, and cross for a transpose. */
export function Wires({ journey, lit }: { journey: Journey; lit: Cell | null }) {
  const { input, destinations, palette, moved } = journey;
  const count = destinations.length;

  function path(from: number, to: number) {
    const [start, end] = [from, to].map((offset) => ((offset + 0.5) * WIDTH) / count);
    return `M${start} 0C${start} 55 ${end} 45 ${end} 100`;
  }

  const wires = useMemo(
    () => (
      <g class="all">
        {sampleOf(count, MOST_WIRES).map((offset) => (
          <path d={path(offset, at(destinations, offset))} stroke={cssColour(palette(at(input.data, offset)))} />
        ))}
      </g>
    ),
    [journey],
  );

  return (
    <figure class="wires">
      <figcaption>
        {moved === 0 ? (
          <>
            <strong>Nothing moves.</strong> Every value keeps its place in memory. Only the way it is read can change.
          </>
        ) : (
          <>
            <strong>
              {formatCount(moved)} of {formatCount(count)} values move.
            </strong>{" "}
            Each wire runs from a value's old place in memory to its new one.
          </>
        )}
      </figcaption>
      <span aria-hidden="true">before</span>
      <svg viewBox={`0 0 ${WIDTH} 100`} preserveAspectRatio="none" aria-hidden="true">
        {wires}
        {lit && <path class="lit" d={path(lit.input, lit.output)} />}
      </svg>
      <span aria-hidden="true">after</span>
    </figure>
  );
}
