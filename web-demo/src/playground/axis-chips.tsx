import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../ui/icon.tsx";
import { at, range } from "../ui/numbers.ts";
import { axisStyle } from "./drawing/colours.ts";
import type { Axis } from "./recipe/axes.ts";

export function AxisChips({ axes, faulty }: { axes: readonly Axis[]; faulty?: number | undefined }) {
  return (
    <ul class="chips">
      {axes.map((axis, position) => (
        <li class={position === faulty ? "chip faulty" : "chip"} style={axisStyle(axis)}>
          <b>{axis.name}</b> {axis.size}
          {position === faulty && <span class="unseen"> is at fault</span>}
        </li>
      ))}
    </ul>
  );
}

interface MovableProps {
  axes: readonly Axis[];
  /** Takes the present positions of the axes in their new order. It is null while they cannot be moved. */
  onReorder: ((order: number[]) => void) | null;
}

interface Drag {
  readonly from: number;
  readonly to: number;
  readonly grip: { x: number; y: number };
  readonly shift: { x: number; y: number };
  /** Where the chips were when the drag began. */
  readonly slots: readonly DOMRect[];
}

/** Chips that are put in another order by dragging, or by the left and right arrow keys. */
export function MovableAxisChips({ axes, onReorder }: MovableProps) {
  const list = useRef<HTMLUListElement>(null);
  const [drag, setDrag] = useState<Drag | null>(null);
  const toFocus = useRef<number | null>(null);
  const buttons = () => [...(list.current?.querySelectorAll("button") ?? [])];

  useLayoutEffect(() => {
    if (toFocus.current !== null) buttons()[toFocus.current]?.focus();
    toFocus.current = null;
  }, [axes]);

  function move(from: number, to: number) {
    if (to === from || to < 0 || to >= axes.length) return;
    toFocus.current = to;
    onReorder?.(range(axes.length).toSpliced(from, 1).toSpliced(to, 0, from));
  }

  function onPointerDown(event: PointerEvent, from: number) {
    if (!onReorder || event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    const slots = buttons().map((button) => button.getBoundingClientRect());
    setDrag({ from, to: from, grip: { x: event.x, y: event.y }, shift: { x: 0, y: 0 }, slots });
  }

  function onPointerMove({ x, y }: PointerEvent) {
    if (!drag) return;
    const distances = drag.slots.map((slot) => Math.hypot(slot.x + slot.width / 2 - x, slot.y + slot.height / 2 - y));
    const shift = { x: x - drag.grip.x, y: y - drag.grip.y };
    setDrag({ ...drag, to: distances.indexOf(Math.min(...distances)), shift });
  }

  /** The held chip follows the pointer, and those that it has passed make way. */
  function shiftOf(position: number): string | undefined {
    if (!drag) return undefined;
    const { from, to, shift, slots } = drag;
    if (position === from) return `${shift.x}px ${shift.y}px`;
    const isPassed = position >= Math.min(from, to) && position <= Math.max(from, to);
    return isPassed ? `${Math.sign(from - to) * (at(slots, from).width + 4)}px` : undefined;
  }

  return (
    <ul class={drag ? "chips dragging" : "chips"} ref={list}>
      {axes.map((axis, position) => (
        <li>
          <button
            type="button"
            class={position === drag?.from ? "chip held" : "chip"}
            style={{ ...axisStyle(axis), translate: shiftOf(position) }}
            title="Drag, or press the left or right arrow key, to move this axis"
            disabled={!onReorder}
            onPointerDown={(event) => onPointerDown(event, position)}
            onPointerMove={onPointerMove}
            onPointerUp={() => drag && move(drag.from, drag.to)}
            onLostPointerCapture={() => setDrag(null)}
            onKeyDown={(event) => {
              if (event.altKey || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
              event.preventDefault();
              move(position, position + (event.key === "ArrowLeft" ? -1 : 1));
            }}
          >
            <Icon name="grip" />
            <b>{axis.name}</b> {axis.size}
          </button>
        </li>
      ))}
    </ul>
  );
}
