import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "../../ui/icon.tsx";
import { at, clamp } from "../../ui/numbers.ts";
import { cssColour } from "../drawing/colours.ts";
import { MAX_GRID_CELLS } from "../drawing/grid.ts";
import { digitsOf, freshContext, paintCell, sampleOf } from "../drawing/paint.ts";
import type { Placement } from "../drawing/placement.ts";
import type { Cell, Journey } from "./journey.ts";

const MILLISECONDS = 3200;
/** The share of the animation that one cell spends in the air. */
const AIRTIME = 0.2;
/** How many pixels a cell rises on its way. */
const LIFT = 28;
const SMALLEST_CELL = 2;

interface Props {
  journey: Journey;
  placements: Record<keyof Cell, Placement>;
  canvases: Record<keyof Cell, RefObject<HTMLCanvasElement | null>>;
  plays: number;
}

/** The player, and a canvas over the whole stage on which the cells fly, in the order that the input stores them. */
export function Flight({ journey, placements, canvases, plays }: Props) {
  const overlay = useRef<HTMLCanvasElement>(null);
  const { progress, isPlaying, play, seek } = usePlayer();
  const isUnderway = progress < 1;

  const travellers = useMemo(() => {
    const { input, destinations, palette } = journey;
    return sampleOf(destinations.length, MAX_GRID_CELLS).map((offset) => ({
      value: at(input.data, offset),
      colour: cssColour(palette(at(input.data, offset))),
      departure: ((1 - AIRTIME) * offset) / destinations.length,
      from: placements.input.boxOf(offset),
      to: placements.output.boxOf(at(destinations, offset)),
    }));
  }, [journey, placements]);

  useEffect(() => {
    if (plays > 0) play(0);
  }, [plays]);

  useLayoutEffect(() => {
    if (!overlay.current || !canvases.input.current || !canvases.output.current) return;
    const stage = overlay.current.getBoundingClientRect();
    const start = canvases.input.current.getBoundingClientRect();
    const end = canvases.output.current.getBoundingClientRect();
    const [startX, startY, endX, endY] = [start.x - stage.x, start.y - stage.y, end.x - stage.x, end.y - stage.y];
    const context = freshContext(overlay.current, stage);
    const digits = digitsOf(journey.destinations.length);
    for (const { value, colour, departure, from, to } of travellers) {
      const time = clamp((progress - departure) / AIRTIME, 0, 1);
      const eased = time * time * (3 - 2 * time);
      const between = (first: number, last: number) => first + (last - first) * eased;
      const box = {
        x: between(startX + from.x, endX + to.x),
        y: between(startY + from.y, endY + to.y) - LIFT * Math.sin(Math.PI * eased),
        width: Math.max(between(from.width, to.width), SMALLEST_CELL),
        height: Math.max(between(from.height, to.height), SMALLEST_CELL),
      };
      paintCell(context, box, colour, value, digits);
    }
  }, [progress, travellers]);

  return (
    <>
      <div class="player">
        <button type="button" class="primary" onClick={() => (isPlaying ? seek(progress) : play(progress % 1))}>
          <Icon name={isPlaying ? "pause" : "play"} />
          {isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Animation progress"
          min={0}
          max={100}
          value={Math.round(progress * 100)}
          onInput={(event) => seek(event.currentTarget.valueAsNumber / 100)}
        />
      </div>
      {isUnderway && <canvas class="flight" ref={overlay} />}
    </>
  );
}

function usePlayer() {
  const [progress, setProgress] = useState(1);
  const [playing, setPlaying] = useState<{ from: number } | null>(null);

  useEffect(() => {
    if (!playing) return;
    const started = performance.now();
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let frame = requestAnimationFrame(function advance() {
      const reached = isStill ? 1 : Math.min(playing.from + (performance.now() - started) / MILLISECONDS, 1);
      setProgress(reached);
      if (reached < 1) frame = requestAnimationFrame(advance);
      else setPlaying(null);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing]);

  return {
    progress,
    isPlaying: playing !== null,
    play: (from: number) => setPlaying({ from }),
    seek(to: number) {
      setPlaying(null);
      setProgress(to);
    },
  };
}
