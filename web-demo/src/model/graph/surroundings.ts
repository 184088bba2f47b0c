import { isConstant, type Outline, type TensorRow } from "../outline.ts";

const MOST_VERTICES = 9;
const FARTHEST = 2;

/** A node, or a tensor that no node makes: an input or a constant. */
export interface Vertex {
  readonly id: string;
  readonly op: string;
  readonly name: string;
  /** The name of the node, if it is one. */
  readonly node: string | null;
  /** The tensor that choosing it selects. */
  readonly tensor: TensorRow;
}

/** A tensor on its way to a vertex. It goes to none if it leaves the drawing. */
export interface Edge {
  readonly from: Vertex;
  readonly to: Vertex | null;
  readonly tensor: TensorRow;
}

const vertexOf = (tensor: TensorRow): Vertex => ({
  id: tensor.producer === null ? `tensor ${tensor.name}` : `node ${tensor.producer}`,
  op: tensor.op,
  name: tensor.producer ?? tensor.name,
  node: tensor.producer,
  tensor,
});

/** What makes a tensor, and the nearest vertices up and down stream. The first vertex is the tensor's own. */
export function surroundingsOf(centre: TensorRow, { nodes, tensors }: Outline): { vertices: Vertex[]; edges: Edge[] } {
  const rows = (names: readonly string[] = []) => names.flatMap((name) => tensors.get(name) ?? []);
  const inputsOf = ({ node }: Vertex) => (node === null ? [] : rows(nodes.get(node)?.inputs));
  const resultsAfter = ({ consumers }: TensorRow) =>
    consumers.flatMap((consumer) => rows(nodes.get(consumer)?.outputs).slice(0, 1));

  const first = vertexOf(centre);
  const vertices = new Map([[first.id, first]]);
  function add(found: TensorRow[]): Vertex[] {
    return found.map(vertexOf).filter((vertex) => {
      const isNew = !vertices.has(vertex.id) && vertices.size < MOST_VERTICES;
      if (isNew) vertices.set(vertex.id, vertex);
      return isNew;
    });
  }

  let [above, below] = [[first], [first]];
  for (let distance = 1; distance <= FARTHEST; distance++) {
    // Only the centre shows its constants: those of its neighbours would crowd out the path of the data.
    above = add(above.flatMap(inputsOf).filter((tensor) => distance === 1 || !isConstant(tensor)));
    below = add(below.flatMap(({ tensor }) => resultsAfter(tensor)));
  }

  const edges: Edge[] = [...vertices.values()].flatMap((to) =>
    [...new Set(inputsOf(to))].flatMap((tensor) => {
      const from = vertices.get(vertexOf(tensor).id);
      return from ? [{ from, to, tensor }] : [];
    }),
  );
  for (const from of vertices.values()) {
    if (!edges.some(({ tensor }) => tensor === from.tensor)) edges.push({ from, to: null, tensor: from.tensor });
  }
  return { vertices: [...vertices.values()], edges };
}
