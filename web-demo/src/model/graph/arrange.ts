// Lays a neighbourhood out with ELK, in a worker that starts on first use.
import ELK, { type ElkNode } from "elkjs/lib/elk-api.js";
import workerUrl from "elkjs/lib/elk-worker.min.js?url";
import { at } from "../../ui/numbers.ts";
import type { Edge, Vertex } from "./surroundings.ts";

export const VERTEX = { width: 128, height: 42 };
const LABEL = { character: 6.7, height: 14 };

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Arrangement {
  readonly width: number;
  readonly height: number;
  readonly vertices: readonly (Vertex & Point)[];
  readonly edges: readonly (Edge & { points: readonly Point[]; label: Point })[];
}

let elk: InstanceType<typeof ELK> | undefined;

/** `labelLengths` holds the number of characters to leave room for beside each edge. */
export async function arrange(vertices: Vertex[], edges: Edge[], labelLengths: number[]): Promise<Arrangement> {
  elk ??= new ELK({ workerUrl });
  const idOf = (vertex: Vertex) => `vertex${vertices.indexOf(vertex)}`;
  const graph: ElkNode = await elk.layout({
    id: "graph",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "DOWN",
      "elk.padding": "[top=8,left=8,bottom=8,right=8]",
      "elk.spacing.nodeNode": "14",
      "elk.spacing.edgeLabel": "6",
      "elk.layered.spacing.nodeNodeBetweenLayers": "11",
      "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
    },
    children: [
      ...vertices.map((vertex) => ({ id: idOf(vertex), ...VERTEX })),
      ...edges.flatMap(({ to }, index) => (to ? [] : [{ id: `end${index}`, width: 1, height: 1 }])),
    ],
    edges: edges.map(({ from, to }, index) => ({
      id: `edge${index}`,
      sources: [idOf(from)],
      targets: [to ? idOf(to) : `end${index}`],
      labels: [{ text: "shape", width: at(labelLengths, index) * LABEL.character, height: LABEL.height }],
    })),
  });
  const pointOf = ({ x = 0, y = 0 }: Partial<Point> = {}) => ({ x, y });
  return {
    width: graph.width ?? 0,
    height: graph.height ?? 0,
    vertices: vertices.map((vertex, index) => ({ ...vertex, ...pointOf(graph.children?.[index]) })),
    edges: edges.map((edge, index) => {
      const { sections = [], labels = [] } = graph.edges?.[index] ?? {};
      const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
        startPoint,
        ...bendPoints,
        endPoint,
      ]);
      return { ...edge, points, label: pointOf(labels[0]) };
    }),
  };
}
