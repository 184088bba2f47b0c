import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useWidth } from "../../ui/hooks.ts";
import { clamp } from "../../ui/numbers.ts";
import { type Evaluation, formatCurrent, formatDims, type Outline, type TensorRow } from "../outline.ts";
import { type Arrangement, arrange, VERTEX } from "./arrange.ts";
import { surroundingsOf } from "./surroundings.ts";

/** A graph that is still too wide at this scale scrolls. */
const SMALLEST_ZOOM = 0.75;

interface Props {
  outline: Outline;
  evaluation: Evaluation;
  tensor: TensorRow;
  onSelect(name: string): void;
}

/** A graph of the nodes around a tensor, with the current shapes on its edges. */
export function Neighbourhood({ outline, evaluation, tensor, onSelect }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [arrangement, setArrangement] = useState<Arrangement | null>(null);
  const { vertices, edges } = useMemo(() => surroundingsOf(tensor, outline), [tensor]);
  const labelLengths = edges.map((edge) => formatCurrent(edge.tensor, evaluation).length);
  const { fault } = evaluation;
  const zoom = clamp(useWidth(frame) / (arrangement?.width ?? 1), SMALLEST_ZOOM, 1);

  useEffect(() => {
    let isWanted = true;
    arrange(vertices, edges, labelLengths).then((result) => isWanted && setArrangement(result));
    return () => {
      isWanted = false;
    };
  }, [vertices, String(labelLengths)]);

  useLayoutEffect(() => {
    const [element, centre] = [frame.current, arrangement?.vertices[0]];
    if (!element || !centre) return;
    element.scrollLeft = zoom * (centre.x + VERTEX.width / 2) - element.clientWidth / 2;
    element.scrollTop = zoom * (centre.y + VERTEX.height / 2) - element.clientHeight / 2;
  }, [arrangement]);

  return (
    <div class="graph" ref={frame}>
      {arrangement && (
        <div style={{ width: `${arrangement.width}px`, height: `${arrangement.height}px`, zoom }}>
          <svg role="img" aria-label="The edges between the nodes">
            <marker id="arrowhead" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5" orient="auto">
              <path d="M0 0l6 3-6 3z" />
            </marker>
            {arrangement.edges.map((edge) => (
              <g class={edge.tensor === tensor ? "edge selected" : "edge"}>
                <polyline points={edge.points.map(({ x, y }) => `${x},${y}`).join(" ")} />
                <text x={edge.label.x} y={edge.label.y + 11}>
                  <title>{`${edge.tensor.name} ${formatDims(edge.tensor.dims)}`}</title>
                  <tspan>{formatCurrent(edge.tensor, evaluation)}</tspan>
                </text>
              </g>
            ))}
          </svg>
          {arrangement.vertices.map((vertex, index) => (
            <button
              type="button"
              key={vertex.id}
              class={`vertex ${vertex.node === null ? "given" : vertex.node === fault?.node ? "failing" : ""}`}
              style={{
                left: `${vertex.x}px`,
                top: `${vertex.y}px`,
                width: `${VERTEX.width}px`,
                height: `${VERTEX.height}px`,
              }}
              title={vertex.node !== null && vertex.node === fault?.node ? fault.text : vertex.name}
              aria-current={index === 0}
              onClick={() => onSelect(vertex.tensor.name)}
            >
              <b>{vertex.op}</b>{" "}
              <span class="name">
                <bdi>{vertex.name}</bdi>
              </span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
